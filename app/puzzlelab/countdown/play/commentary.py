"""What is said to the player of a match."""

from puzzlelab.common import figures
from puzzlelab.common.wording import ntr, phrase, tr
from puzzlelab.countdown.expression import pretty
from puzzlelab.countdown.play.attempt import Attempt, Phase
from puzzlelab.countdown.play.match import Match
from puzzlelab.countdown.play.rounds import Round
from puzzlelab.countdown.puzzle import Rules

_ACTIONS = {
    Phase.READY: phrase("Start"),
    Phase.THINKING: phrase("Check answer"),
    Phase.DECLARING: phrase("Declare"),
    Phase.SHOWING: phrase("Check answer"),
    Phase.SCORED: phrase("Next round"),
}


def score_line(match: Match) -> str:
    points, best = match.score
    return tr("Score {points:n} of {best:n}", points=points, best=best)


def action(attempt: Attempt) -> str:
    """The one next thing to do."""
    return tr("Go on") if attempt.paused else _ACTIONS[attempt.phase].shown()


def target_text(attempt: Attempt) -> str:
    return "?" if attempt.phase is Phase.READY else figures.integer(attempt.round.puzzle.target)


def prompt(attempt: Attempt) -> str:
    """What to do next, or how the round went."""
    rules = attempt.round.puzzle.rules
    if attempt.verdict:
        points = tr("You score {points:n}.", points=attempt.verdict.points)
        return f"{attempt.verdict.shown()}\n{points}"
    if attempt.phase is Phase.DECLARING:
        return tr("Time is up. What number did you get?")
    if attempt.paused:
        return tr("This round was left unfinished. Its clock waits for you.")
    if attempt.phase is Phase.READY:
        aim = tr("With + − × ÷, get as near to the target as you can.")
        rule = _special(rules) or tr("Use each tile at most once.")
        return f"{aim} {rule} {tr('Press Start to see the target.')}"
    if attempt.declared is None:
        how = tr("Click a number, an operator and another number, or type your working.")
    else:
        how = tr(
            "You declared {number:n}. Now show how you made it. Take your time.",
            number=attempt.declared,
        )
    return f"{how} {_special(rules)}".strip()


def _special(rules: Rules) -> str:
    if rules.use_all and rules.fractions:
        return tr("Use every tile; fractions are allowed.")
    if rules.use_all:
        return tr("Use every tile.")
    return tr("Fractions are allowed.") if rules.fractions else ""


def help_given(attempt: Attempt) -> tuple[str, str]:
    """A title and its lines: the hints taken so far, or at the end the best answer."""
    best = attempt.round
    if attempt.verdict and best.distance:
        return tr("The best is {distance:n} away", distance=best.distance), solution_line(best)
    if attempt.verdict:
        return tr("The simplest solution"), solution_line(best)
    if not attempt.hints:
        return "", ""
    steps = [step.text(figures.exact) for step in attempt.hinted_steps]
    return ntr("Hint", "Hints", attempt.hints), "\n".join(steps) or tr("One tile is enough.")


def solution_line(best: Round) -> str:
    return f"{pretty(str(best.simplest))} = {figures.exact(best.simplest.value)}"
