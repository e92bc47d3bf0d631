"""What is said to the player of a match."""

from datetime import date

from puzzlelab.common import figures
from puzzlelab.common.wording import ntr, phrase, tr
from puzzlelab.countdown.play.attempt import Attempt, Phase
from puzzlelab.countdown.play.match import KEPT_IN_FREE_PLAY, Match, Mode
from puzzlelab.countdown.play.matches import outdated
from puzzlelab.countdown.play.rounds import Round

HIDDEN = "?"
_ACTIONS = {
    Phase.READY: phrase("Start"),
    Phase.THINKING: phrase("Hand in"),
    Phase.DECLARING: phrase("Declare"),
    Phase.SHOWING: phrase("Hand in"),
    Phase.SCORED: phrase("Next round"),
}


def score_line(match: Match) -> str:
    points, best = match.score
    if not match.scored:
        return tr("No score yet")
    return tr("Score {points:n} of {best:n}", points=points, best=best)


def caption(match: Match) -> str:
    """Which round this is. Its level waits for the end, since having none would give it away."""
    parts, attempt = [], match.attempt
    if match.day:
        parts.append(match.day.isoformat())
    elif match.length:
        number = max(1, len(match.attempts))
        parts.append(tr("Round {number:n} of {count:n}", number=number, count=match.length))
    elif len(match.scored) >= KEPT_IN_FREE_PLAY:
        parts.append(tr("Latest {count:n} rounds", count=KEPT_IN_FREE_PLAY))
    if attempt and attempt.verdict and attempt.round.level:
        parts.append(tr("Level {level:n}", level=attempt.round.level))
    if helped := sum(bool(each.hints) for each in match.attempts):
        parts.append(ntr("{count:n} round helped", "{count:n} rounds helped", helped))
    return " · ".join(parts)


def action(match: Match, today: date) -> str:
    """The one next thing to do."""
    if match.attempt and match.attempt.paused:
        return tr("Go on")
    if match.attempt and match.attempt.writing and (offer := match.attempt.offer) is not None:
        return tr("Hand in {number}", number=figures.exact(offer))
    if not match.over:
        return _ACTIONS[match.phase].shown()
    if outdated(match, today):
        return tr("Today’s round")
    if not match.closed and match.mode is not Mode.DAILY:
        return tr("See the summary")
    return tr("New match") if match.mode.draws else tr("Go to free play")


def way_out(match: Match) -> str:
    """What leaving the round or the match is called, if it can be left."""
    if match.mode.endless:
        return "" if match.in_mid_round or match.phase is Phase.SCORED else tr("New round")
    return tr("End match") if match.played and not (match.day or match.over) else ""


def target_text(attempt: Attempt) -> str:
    hidden = attempt.phase is Phase.READY and not attempt.round.is_hand
    return HIDDEN if hidden else figures.integer(attempt.round.puzzle.target)


def hand_is_hidden(attempt: Attempt) -> bool:
    """In the 24 game everyone knows the target, and it is the hand that must wait."""
    return attempt.phase is Phase.READY and attempt.round.is_hand


def prompt(attempt: Attempt) -> str:
    """What to do next, or how the round went."""
    if attempt.verdict:
        return f"{attempt.verdict.shown()}\n{_points(attempt)}"
    if attempt.phase is Phase.DECLARING:
        return tr("Time is up. What number did you get?")
    if attempt.paused:
        return tr("This round was left unfinished. Its clock waits for you.")
    if hand_is_hidden(attempt):
        aim = tr("With + − × ÷, make {target:n} exactly.", target=attempt.round.puzzle.target)
        return f"{aim} {_special(attempt.round)} {tr('Press Start to see the hand.')}"
    if attempt.phase is Phase.READY:
        aim = tr("With + − × ÷, get as near to the target as you can.")
        rule = _special(attempt.round) or tr("Use each tile at most once.")
        return f"{aim} {rule} {tr('Press Start to see the target.')}"
    if attempt.declared is not None:
        how = tr(
            "You declared {number:n}. Now show how you made it. Take your time.",
            number=attempt.declared,
        )
    else:
        how = tr("Click a number, an operator and another number, or type your working.")
    return f"{how} {_special(attempt.round)}".strip()


def _points(attempt: Attempt) -> str:
    if not attempt.hints or not attempt.points:
        return tr("You score {points:n}.", points=attempt.points)
    return ntr(
        "You score {points:n}, helped by {count:n} hint, so it sets no record.",
        "You score {points:n}, helped by {count:n} hints, so it sets no record.",
        attempt.hints,
        points=attempt.points,
    )


def _special(drawn: Round) -> str:
    rules = drawn.puzzle.rules
    if drawn.is_hand:
        return tr("Use all four numbers; fractions are allowed.")
    if rules.use_all and rules.fractions:
        return tr("Use every tile; fractions are allowed.")
    if rules.use_all:
        return tr("Use every tile.")
    return tr("Fractions are allowed.") if rules.fractions else ""


def example(attempt: Attempt | None) -> str:
    """Of working, for an empty box."""
    if attempt and attempt.verdict:
        return ""
    if attempt and attempt.round.is_hand:
        return tr("(7 − 3) × (4 + 2)\nor a step on each line")
    return tr("(100 + 3) × 9\nor a step on each line")


def cannot_make(hand: Round) -> str:
    return tr("This hand cannot make {target:n}.", target=hand.puzzle.target)


def hint_given(attempt: Attempt) -> tuple[str, str]:
    """A title, and the advice with the newest of it below, while the round is in play."""
    if not attempt.hint or attempt.phase in (Phase.READY, Phase.SCORED):
        return "", ""
    if attempt.round.is_hand and attempt.round.distance:  # near is no good
        return tr("Hint"), cannot_make(attempt.round)
    fresh = attempt.hinted_working == attempt.working.text
    title = tr("Hint") if fresh else tr("Hint, for your working as it was")
    lines = [line.shown() for line in attempt.hint.lines]
    newest = len(attempt.hint.told) or 1
    # A line may break between steps, but not inside one.
    steps = ";   ".join(line.replace(" ", "\N{NO-BREAK SPACE}") for line in lines[-newest:])
    below = steps if attempt.hint.told else lines[-1]
    return title, f"{' '.join(lines[:-newest])}\n{below}".strip()
