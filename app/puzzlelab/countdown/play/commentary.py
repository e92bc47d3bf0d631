"""What is said to the player of a match."""

from dataclasses import replace
from datetime import date

from puzzlelab.common import figures
from puzzlelab.common.wording import ntr, phrase, tr
from puzzlelab.countdown.expression import OPERATORS, pretty
from puzzlelab.countdown.play.attempt import Attempt, Phase
from puzzlelab.countdown.play.match import KEPT_IN_TRAIN, Match, Mode
from puzzlelab.countdown.play.matches import outdated
from puzzlelab.countdown.play.rating import SETTLED_AFTER, Ratings, rated_game
from puzzlelab.countdown.play.training import Trainee
from puzzlelab.countdown.puzzle import TELEVISION, Scoring
from puzzlelab.countdown.rounds.round import Round

HIDDEN = "?"
_ACTIONS = {
    Phase.READY: phrase("Start"),
    Phase.THINKING: phrase("Hand in"),
    Phase.DECLARING: phrase("Declare"),
    Phase.SHOWING: phrase("Hand in"),
    Phase.SCORED: phrase("Next round"),
}


def score_line(match: Match) -> str:
    if standing := match.standing:
        return standing.so_far().shown()
    points, best = match.score
    if not match.scored:
        return tr("No score yet")
    return tr("Score {points:n} of {best:n}", points=points, best=best)


def rating_line(match: Match, ratings: Ratings) -> str:
    """In the game on show, with what the round on show did to it."""
    attempt, game = match.attempt, match.setup.source.game
    puzzle = attempt.round.puzzle if attempt else None
    key = (
        rated_game(len(puzzle.tiles), puzzle.rules) if puzzle else rated_game(game.size, game.rules)
    )
    rating, results = ratings.of(key).points, ratings.results[key]
    if attempt and results and results[-1].id == attempt.id:
        change = results[-1].change
        signed = ("+" if change > 0 else "−") + figures.integer(abs(change))
        line = tr("Rating {rating:n} ({change})", rating=rating, change=signed)
        settled = ratings.of(key).played >= SETTLED_AFTER
        return line if settled else f"{line}, {tr('still settling')}"
    return tr("Rating {rating:n}", rating=rating)


def guidance(match: Match) -> str:
    """The prompt for the round on show."""
    attempt = match.attempt
    if not attempt:
        return ""
    if match.example:
        return tr("This is a worked example. Press Start for a round of your own.")
    # Against the computer, the points wait for its declaration.
    return attempt.verdict.shown() if attempt.verdict and match.opponent else prompt(attempt)


def afterword(match: Match, trainee: Trainee) -> str:
    """Under the player's working: the computer's, or what Train will do about a miss."""
    attempt = match.attempt
    if attempt and (points := match.head_to_head(attempt)):
        reply = match.replies[attempt.id]
        said = reply.declaration(attempt.round).shown(), _in_a_row(reply.steps)
        return "\n".join(filter(None, (*said, points.after_round().shown())))
    game = trainee.ratings.latest_game
    for result in trainee.ratings.results[game][-1:]:
        missed = attempt and result.id == attempt.id and not result.got
        if missed and match.adapts and result.technique in trainee.opened(game):
            return tr("This idea will come back in new numbers.")
    return ""


def _in_a_row(steps: list[str]) -> str:
    """A line may break between steps, but not inside one."""
    return ";   ".join(step.replace(" ", "\N{NO-BREAK SPACE}") for step in steps)


def caption(match: Match) -> str:
    """Which round this is. Its level waits for the end, since having none would give it away."""
    parts, attempt = [], match.attempt
    source = match.setup.source
    if source.playlist:
        parts.append(source.label.shown())
    elif match.draws and source.selection.technique:
        parts.append(source.selection.label.shown())
    if match.day:
        parts.append(match.day.isoformat())
    elif match.length:
        number = max(1, len(match.attempts))
        parts.append(tr("Round {number:n} of {count:n}", number=number, count=match.length))
    elif len(match.scored) >= KEPT_IN_TRAIN:
        parts.append(tr("Latest {count:n} rounds", count=KEPT_IN_TRAIN))
    if attempt and attempt.verdict and attempt.round.level:
        parts.append(tr("A level {level:n} round", level=attempt.round.level))
    if helped := sum(bool(each.hints) for each in match.attempts):
        parts.append(ntr("{count:n} round helped", "{count:n} rounds helped", helped))
    return " · ".join(filter(None, parts))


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
    if match.mode is Mode.DAILY:
        return tr("Go to Train")
    return (
        tr("Back to your match") if match.set_aside and match.set_aside.played else tr("New match")
    )


def way_out(match: Match) -> str:
    """What leaving the match is called, if it can be left."""
    begun = match.played or not match.draws
    return tr("End match") if match.mode is Mode.MATCH and begun and not match.over else ""


def target_text(attempt: Attempt) -> str:
    hidden = attempt.phase is Phase.READY and not attempt.round.puzzle.is_hand
    return HIDDEN if hidden else figures.integer(attempt.round.puzzle.target)


def hand_is_hidden(attempt: Attempt) -> bool:
    """In the 24 game everyone knows the target, and it is the hand that must wait."""
    return attempt.phase is Phase.READY and attempt.round.puzzle.is_hand


def prompt(attempt: Attempt) -> str:
    """What to do next, or how the round went."""
    if attempt.verdict:
        return f"{attempt.verdict.shown()}\n{_points(attempt)}"
    if attempt.phase is Phase.DECLARING:
        return tr("Time is up. What number did you get?")
    if attempt.paused and attempt.seconds_left == 0:
        return tr("Time is up. Go on, and declare your number.")
    if attempt.paused:
        return tr("This round was left unfinished. Its clock waits for you.")
    if hand_is_hidden(attempt):
        aim = tr("With + − × ÷, make {target:n} exactly.", target=attempt.round.puzzle.target)
        return f"{aim} {_special(attempt.round)} {tr('Press Start to see the hand.')}"
    if attempt.phase is Phase.READY:
        rules = attempt.round.puzzle.rules
        aim = tr(
            "With {signs}, get as near to the target as you can.",
            signs=" ".join(pretty(rules.operations)),
        )
        rule = replace(rules, operations=OPERATORS).in_full().shown()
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
    if drawn.puzzle.is_hand:
        return tr("Use all four numbers; fractions are allowed.")
    return "" if rules == TELEVISION else rules.in_full().shown()


def example(attempt: Attempt | None) -> str:
    """Of working, for an empty box."""
    if attempt and attempt.verdict:
        return ""
    if attempt and attempt.round.puzzle.is_hand:
        return tr("(7 − 3) × (4 + 2)\nor a step on each line")
    if attempt and "*" not in attempt.round.puzzle.rules.operations:
        return tr("9 + 6 − 2\nor a step on each line")
    if attempt and attempt.round.puzzle.target < 100:
        return tr("(5 + 3) × 4\nor a step on each line")
    return tr("(100 + 3) × 9\nor a step on each line")


def cannot_make(hand: Round) -> str:
    return tr("This hand cannot make {target:n}.", target=hand.puzzle.target)


def hint_given(attempt: Attempt) -> tuple[str, str]:
    """A title, and the advice with the newest of it below, while the round is in play."""
    if not attempt.hint or attempt.phase in (Phase.READY, Phase.SCORED):
        return "", ""
    if not attempt.round.best_points and attempt.round.scoring is Scoring.EXACT:  # near is no good
        return tr("Hint"), cannot_make(attempt.round)
    fresh = attempt.hinted_working == attempt.working.text
    title = tr("Hint") if fresh else tr("Hint, for your working as it was")
    lines = [line.shown() for line in attempt.hint.lines]
    newest = len(attempt.hint.told) or 1
    below = _in_a_row(lines[-newest:]) if attempt.hint.told else lines[-1]
    return title, f"{' '.join(lines[:-newest])}\n{below}".strip()
