"""Step 6: the three kinds of layout, each by its share, make the figure of step 3."""

from dataclasses import replace

from puzzlelab.common import figures
from puzzlelab.common.wording import ntr, tr
from puzzlelab.setgame.lesson.estimate import Estimate, apportioned
from puzzlelab.setgame.lesson.findings import Findings, Measure
from puzzlelab.setgame.lesson.readings import one_in, out_of, percent
from puzzlelab.setgame.lesson.record import Origin
from puzzlelab.setgame.lesson.screen import Cards, Figure, Heap, Question, Scene, Screen, Tone
from puzzlelab.setgame.lesson.situation import Situation
from puzzlelab.setgame.lesson.steps.counting import both_chances
from puzzlelab.setgame.lesson.steps.origins import NAMES


def _which_kind() -> Question:
    return Question("which-kind", tuple(NAMES[origin].shown() for origin in Origin))


def _notes(layouts: int, chance: Estimate) -> tuple[str, str]:
    return (
        ntr("{count:n} layout", "{count:n} layouts", layouts),
        tr("{percent} have no set", percent=percent(chance)),
    )


def _heaps(findings: Findings) -> tuple[Heap, ...]:
    """A thousand layouts in proportion. The rounding is shared out, so that the parts add up."""
    chances = [findings[origin] for origin in Origin]
    total = out_of(1000, findings[Measure.NO_SET_IN_PLAY])
    layouts = apportioned(1000, [chance.count for chance in chances])
    no_sets = apportioned(total, [chance.total for chance in chances])
    return tuple(
        Heap(
            NAMES[origin].shown(),
            _notes(count, chance),
            Tone.FRESH if origin is Origin.OPENING else Tone.PLAYED,
            count,
            without,
        )
        for origin, chance, count, without in zip(Origin, chances, layouts, no_sets, strict=True)
    )


def guess_which_kind(now: Situation) -> Screen:
    return Screen(
        tr("A game has three kinds of layout"),
        tr(
            "Here are 1,000 layouts from games, sorted by kind, with how often each has no set. "
            "Which kind will get the most crosses?"
        ),
        Scene.SUM,
        heaps=tuple(replace(heap, no_sets=0) for heap in _heaps(now.findings)),
        question=_which_kind(),
        onward=tr("Add them up"),
    )


def add_up(now: Situation) -> Screen:
    heaps, played = _heaps(now.findings), now.findings[Measure.NO_SET_IN_PLAY]
    parts = [heap.no_sets for heap in heaps]
    total = sum(parts)
    return Screen(
        tr("Together they make {chance}", chance=one_in(played)),
        tr(
            "That is just what we counted in step 3. "
            "If every layout were a fresh deal, there would be only {count} crosses.",
            count=out_of(1000, now.findings[Measure.NO_SET_FRESH]),
        ),
        Scene.SUM,
        heaps=(*heaps, Heap(tr("All together"), _notes(1000, played), Tone.PLAYED, total, total)),
        figures=(
            *(
                Figure(figures.integer(heap.no_sets), tr("with no set"), heap.tone)
                for heap in heaps
            ),
            Figure(figures.integer(total), tr("in every 1,000"), Tone.PLAYED),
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
            "Why do 12 cards hold no set more often during a game? "
            "Tell the person next to you, and use the word “leftovers”."
        ),
        Scene.SIDE_BY_SIDE,
        cards=_story(now, tr("First…"), tr("Then…"), tr("So…")),
        figures=both_chances(now),
        onward=tr("Show an answer"),
    )


def tell_why(now: Situation) -> Screen:
    return Screen(
        tr("A game is played with leftovers"),
        tr(
            "Players keep taking the sets away, so the table fills up with cards that do not go "
            "together. Three new cards cannot undo that."
        ),
        Scene.SIDE_BY_SIDE,
        cards=_story(now, tr("Sets get taken"), tr("Leftovers stay"), tr("Only three are new")),
        figures=both_chances(now),
    )


SCREENS = (guess_which_kind, add_up, say_why, tell_why)
