"""A *review* is what the board shows once a round is over: the coach's debrief, laid out."""

from dataclasses import dataclass

from puzzlelab.common import figures
from puzzlelab.common.wording import tr
from puzzlelab.countdown.explain.guide import GUIDE
from puzzlelab.countdown.explain.solution import Explained
from puzzlelab.countdown.explain.techniques import Technique
from puzzlelab.countdown.explain.terms import Form
from puzzlelab.countdown.expression import Expression, Number, pretty
from puzzlelab.countdown.play.attempt import Attempt
from puzzlelab.countdown.play.coach import Debrief, Repair, Run
from puzzlelab.countdown.play.coach.hint_words import using_up
from puzzlelab.countdown.play.commentary import cannot_make
from puzzlelab.countdown.puzzle import ROUND_TILES


@dataclass(frozen=True)
class Sum:
    """One line of working, with what it makes."""

    title: str
    runs: tuple[Run, ...]
    remark: str = ""
    chief: bool = False
    """Drawn the largest."""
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
    headline: str
    sums: tuple[Sum, ...]
    tip: str
    """How to spot the easiest way next time."""

    @property
    def lines(self) -> list[str]:
        parts = (part for each in self.sums for part in (each.title, each.text, each.remark))
        return list(filter(None, (self.headline, *parts, self.tip)))


def review_of(attempt: Attempt, debrief: Debrief | None) -> Review:
    puzzle = attempt.round.puzzle
    tiles = tuple(map(figures.integer, puzzle.tiles))
    headline, sums = _told(attempt, debrief)
    tip = _tip(debrief.other) if sums and debrief else ""
    return Review(tiles, figures.integer(puzzle.target), attempt.exact, headline, sums, tip)


def _tip(way: Explained | None) -> str:
    if not way or way.technique is Technique.OTHER or not way.steps:
        return ""
    # Where there are numbers to spare, what to do with them is the thing to learn.
    advice = next(using_up(Form.of(way.expression)), GUIDE[way.technique].description)
    return tr("Tip for next time: {advice}", advice=advice)


def _told(attempt: Attempt, debrief: Debrief | None) -> tuple[str, tuple[Sum, ...]]:
    drawn = attempt.round
    if drawn.is_hand and drawn.distance:
        return cannot_make(drawn), ()
    if debrief is None:
        # With many tiles, the coach may be a long time.
        simplest = Sum(tr("The simplest solution"), _runs(drawn.simplest), chief=True)
        return "", (simplest,) if len(drawn.puzzle.tiles) > ROUND_TILES else ()
    headline, sums = debrief.headline.shown(), []
    if own := debrief.own:
        sums.append(Sum("", _runs(own.expression), own.idea.shown(), chief=True))
        if not attempt.solved:
            headline = (
                tr("Your working was right, but it is not what you declared.")
                if attempt.answer
                else tr("Your working was right, but you did not hand it in.")
            )
    elif debrief.repair:
        sums += _repaired(attempt, debrief.repair)
    if other := debrief.other:
        sums.append(_other(debrief, other, chief=not sums))
    return headline, tuple(sums)


def _repaired(attempt: Attempt, repair: Repair) -> list[Sum]:
    made = attempt.verdict.value if attempt.verdict else None
    before = repair.before if made is None else (*repair.before, _making(made))
    after = (*repair.after, _making(repair.expression.value))
    return [Sum("", before, faulty=True), Sum("", after, repair.advice.shown(), chief=True)]


def _other(debrief: Debrief, way: Explained, *, chief: bool) -> Sum:
    title = tr("{way}: {technique}", way=debrief.other_title, technique=GUIDE[way.technique].name)
    return Sum(title, _runs(way.expression), way.idea.shown() if chief else "", chief)


def _runs(expression: Expression) -> tuple[Run, ...]:
    return Run(pretty(str(expression)), False), _making(expression.value)


def _making(value: Number) -> Run:
    return Run(f" = {figures.exact(value)}", False)
