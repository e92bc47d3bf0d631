"""A *review* is what the board shows once a round is over: the coach's debrief, laid out."""

from dataclasses import dataclass, replace

from puzzlelab.common import figures
from puzzlelab.common.wording import phrase, tr
from puzzlelab.countdown.explain.difficulty import chance_in_words
from puzzlelab.countdown.explain.guide import GUIDE
from puzzlelab.countdown.explain.solution import explain_solution
from puzzlelab.countdown.expression import Expression, Number, pretty
from puzzlelab.countdown.play.attempt import Attempt
from puzzlelab.countdown.play.coach import AnswerKind, Debrief, TextRun
from puzzlelab.countdown.play.commentary import cannot_make
from puzzlelab.countdown.puzzle import ROUND_TILES
from puzzlelab.countdown.rounds.round import Round
from puzzlelab.countdown.solving.shown import ShownSolution


@dataclass(frozen=True)
class ReviewLine:
    """One line of the player's working, with what it makes."""

    runs: tuple[TextRun, ...]
    faulty: bool = False
    """Its changed runs are what must go, and not what is new."""

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)


@dataclass(frozen=True)
class Review:
    tiles: tuple[str, ...]
    target: str
    celebrate: bool
    chance: str
    """How contestants fare, if it is a television round that can be solved."""
    headline: str = ""
    sums: tuple[ReviewLine, ...] = ()
    way: ShownSolution | None = None
    """The solution to learn from, which is shown with its idea and picture."""

    @property
    def lines(self) -> list[str]:
        way = self.way
        taught = (way.standing.shown(), way.equation, way.idea and way.idea.shown()) if way else ()
        lines = (self.headline, *(each.text for each in self.sums), *taught, self.chance)
        return [line for line in lines if line]


def review_of(attempt: Attempt, debrief: Debrief | None) -> Review:
    drawn, puzzle = attempt.round, attempt.round.puzzle
    tiles = tuple(map(figures.integer, puzzle.tiles))
    chance = drawn.solved.chance if drawn.solved else None
    said = chance_in_words(chance).shown() if chance else ""
    bare = Review(tiles, figures.integer(puzzle.target), attempt.exact, said)
    if puzzle.is_hand and drawn.distance:
        return replace(bare, headline=cannot_make(drawn))
    if debrief:
        headline, sums = _headline(attempt, debrief), _sums(attempt, debrief)
        return replace(bare, headline=headline, sums=sums, way=_way(debrief))
    if len(tiles) > ROUND_TILES:  # the coach may be a long time
        text = pretty(str(drawn.answer))
        way = ShownSolution(drawn.answer, text, puzzle.target, phrase("A solution"))
        return replace(bare, way=way)
    return bare


def review_of_example(example: Round) -> Review:
    guide, puzzle = GUIDE[example.explained.technique], example.puzzle
    return Review(
        tuple(map(figures.integer, puzzle.tiles)),
        figures.integer(puzzle.target),
        celebrate=False,
        chance="",
        headline=tr("New technique: {name}. {idea}", name=guide.name, idea=guide.description),
        way=ShownSolution.of(example.explained, puzzle.target, phrase("A worked example")),
    )


def _headline(attempt: Attempt, debrief: Debrief) -> str:
    if debrief.own and not attempt.solved:
        if attempt.answer:
            return tr("Your working was right, but it is not what you declared.")
        return tr("Your working was right, but you did not hand it in.")
    if debrief.repair:
        return f"{debrief.headline.shown()} {debrief.repair.advice.shown()}"
    if debrief.own:
        return debrief.headline.shown()
    # A miss that cannot be repaired is told the way, as if there had been no answer.
    return replace(debrief, outcome=AnswerKind.UNANSWERED).headline.shown()


def _sums(attempt: Attempt, debrief: Debrief) -> tuple[ReviewLine, ...]:
    if repair := debrief.repair:
        made = attempt.verdict.value if attempt.verdict else None
        before = repair.before if made is None else (*repair.before, _making(made))
        after = (*repair.after, _making(repair.expression.value))
        return ReviewLine(before, faulty=True), ReviewLine(after)
    return (ReviewLine(_runs(debrief.own.expression)),) if debrief.own and debrief.other else ()


def _way(debrief: Debrief) -> ShownSolution:
    target = debrief.puzzle.target
    if other := debrief.other:
        way, title = other, debrief.other_title
    elif repair := debrief.repair:
        way, title = explain_solution(repair.expression, target), phrase("The idea")
    else:
        assert debrief.own
        return ShownSolution.of(debrief.own, target, phrase("Your method"))
    named = phrase("{way}: {technique}", way=title, technique=GUIDE[way.technique].name)
    return ShownSolution.of(way, target, named)


def _runs(expression: Expression) -> tuple[TextRun, ...]:
    return TextRun(pretty(str(expression)), False), _making(expression.value)


def _making(value: Number) -> TextRun:
    return TextRun(f" = {figures.exact(value)}", False)
