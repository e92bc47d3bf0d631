"""What several steps share: the two headline figures, and bars to compare chances."""

from puzzlelab.common.wording import ntr, phrase, tr
from puzzlelab.setgame.lesson.measurements import Estimate, Measure, Origin, one_in
from puzzlelab.setgame.lesson.screen import Bar, Bars, BigFigure, LessonState, Topic


def sets_text(count: int) -> str:
    return ntr("{count} set", "{count} sets", count) if count else tr("no set")


def both_chances(state: LessonState) -> tuple[BigFigure, BigFigure]:
    fresh, played = (
        state.measurements[Measure.NO_SET_FRESH],
        state.measurements[Measure.NO_SET_IN_PLAY],
    )
    return (
        BigFigure(one_in(fresh), tr("fresh deals have no set"), Topic.FRESH),
        BigFigure(one_in(played), tr("layouts in a game have no set"), Topic.PLAYED),
    )


def bar(label: str, chance: Estimate | float, topic: Topic = Topic.PLAIN) -> Bar:
    share = chance.value if isinstance(chance, Estimate) else chance
    return Bar(label, share, one_in(chance) if share else tr("never so far"), topic)


def fresh_bar(state: LessonState) -> Bar:
    return bar(tr("Fresh deal"), state.measurements[Measure.NO_SET_FRESH], Topic.FRESH)


def compared(*bars: Bar) -> Bars:
    return Bars(tr("How often 12 cards hold no set"), bars)


NAMES = {
    Origin.OPENING: phrase("Opening deal"),
    Origin.REFILLED: phrase("9 left + 3 new"),
    Origin.SHRUNK: phrase("12 left from 15"),
}


def against_fresh(state: LessonState, *origins: Origin) -> Bars:
    played = (bar(NAMES[each].shown(), state.measurements[each], Topic.PLAYED) for each in origins)
    return compared(fresh_bar(state), *played)
