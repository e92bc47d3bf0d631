"""Step 6: the three kinds of layout, each by its share, make the figure of step 3."""

from dataclasses import replace

from puzzlelab.common import figures
from puzzlelab.common.wording import ntr, tr
from puzzlelab.setgame.lesson.estimate import apportioned
from puzzlelab.setgame.lesson.findings import DOTS, Findings, Measure
from puzzlelab.setgame.lesson.readings import one_in, out_of, percent
from puzzlelab.setgame.lesson.record import Origin
from puzzlelab.setgame.lesson.screen import BigFigure, Cards, Heap, Question, Scene, Screen, Tone
from puzzlelab.setgame.lesson.situation import Situation
from puzzlelab.setgame.lesson.steps.counting import both_chances
from puzzlelab.setgame.lesson.steps.origins import NAMES


def _which_kind() -> Question:
    return Question("which-kind", tuple(NAMES[origin].shown() for origin in Origin))


def _notes(layouts: int, chance: str) -> tuple[str, str]:
    return (
        ntr("{count:n} layout", "{count:n} layouts", layouts),
        tr("{percent} have no set", percent=chance),
    )


def _heaps(findings: Findings) -> tuple[Heap, ...]:
    """A thousand layouts in proportion. The rounding is shared out, so that the parts add up."""
    chances = [findings[origin] for origin in Origin]
    total = out_of(DOTS, findings[Measure.NO_SET_IN_PLAY])
    layouts = apportioned(DOTS, [chance.count for chance in chances])
    no_sets = apportioned(total, [chance.total for chance in chances])
    # An opening is a fresh deal, whose chance is known better than these few openings tell it.
    chances[0] = findings[Measure.NO_SET_FRESH]
    return tuple(
        Heap(
            NAMES[origin].shown(),
            _notes(count, percent(chance)),
            Tone.FRESH if origin is Origin.OPENING else Tone.PLAYED,
            count,
            without,
        )
        for origin, chance, count, without in zip(Origin, chances, layouts, no_sets, strict=True)
    )


def _together(chance: str, crosses: int) -> Heap:
    return Heap(tr("All together"), _notes(DOTS, chance), Tone.PLAYED, crosses, crosses)


def guess_which_kind(now: Situation) -> Screen:
    return Screen(
        tr("A game has three kinds of layout"),
        tr(
            "Here is how {count:n} layouts from games divide up.\n"
            "Which kind will give the most layouts with no set?",
            count=DOTS,
        ),
        Scene.SUM,
        heaps=(*(replace(heap, no_sets=0) for heap in _heaps(now.findings)), _together(tr("?"), 0)),
        question=_which_kind(),
        onward=tr("Add them up"),
    )


def add_up(now: Situation) -> Screen:
    heaps, played = _heaps(now.findings), now.findings[Measure.NO_SET_IN_PLAY]
    parts = [heap.no_sets for heap in heaps]
    total = sum(parts)
    return Screen(
        tr(
            "Together: {count} in {whole:n}, which is {chance}",
            count=total,
            whole=DOTS,
            chance=one_in(played),
        ),
        tr(
            "That is just what we counted in step 3.\n"
            "If every layout were a fresh deal, there would be only {count} crosses.",
            count=out_of(DOTS, now.findings[Measure.NO_SET_FRESH]),
        ),
        Scene.SUM,
        heaps=(*heaps, _together(percent(played), total)),
        figures=(
            *(
                BigFigure(figures.integer(heap.no_sets), tr("with no set"), heap.tone)
                for heap in heaps
            ),
            BigFigure(figures.integer(total), tr("in every {count:n}", count=DOTS), Tone.PLAYED),
        ),
        aside=now.outcome(_which_kind(), parts.index(max(parts))),
    )


def _story(now: Situation, first: str, second: str, third: str) -> tuple[Cards, ...]:
    move = now.examples.spoiling_move
    return (
        Cards(move.before, first, marked=move.taken),
        Cards(move.left, second),
        Cards(move.refilled, third),
    )


def say_why(now: Situation) -> Screen:
    return Screen(
        tr("Now you say why"),
        tr(
            "Why do you get stuck more often in a game than in a fresh deal?\n"
            "Tell the person next to you, and use the word “leftovers”."
        ),
        Scene.SIDE_BY_SIDE,
        cards=_story(now, tr("First…"), tr("Then…"), tr("After that…")),
        figures=both_chances(now),
        onward=tr("Show an answer"),
    )


def tell_why(now: Situation) -> Screen:
    return Screen(
        tr("A game is played with leftovers"),
        tr(
            "Players keep taking sets, and leaving cards that do not go together.\n"
            "Three new cards cannot undo that, so you get stuck more often."
        ),
        Scene.SIDE_BY_SIDE,
        cards=_story(now, tr("Sets get taken"), tr("Leftovers stay"), tr("Only three are new")),
        figures=both_chances(now),
        aside=tr("Here, any set was taken. Simulate takes the first, so it differs a little."),
    )


SCREENS = (guess_which_kind, add_up, say_why, tell_why)
