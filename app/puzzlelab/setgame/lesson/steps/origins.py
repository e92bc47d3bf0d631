"""What steps 4 to 6 share: the three ways in which 12 cards come to be on the table."""

from puzzlelab.common.wording import phrase, tr
from puzzlelab.setgame.lesson.findings import Measure
from puzzlelab.setgame.lesson.readings import percent
from puzzlelab.setgame.lesson.record import Origin
from puzzlelab.setgame.lesson.screen import Bar, Bars, Tone
from puzzlelab.setgame.lesson.situation import Situation

NAMES = {
    Origin.OPENING: phrase("Opening deal"),
    Origin.REFILLED: phrase("9 left + 3 new"),
    Origin.SHRUNK: phrase("12 left from 15"),
}


def against_fresh(now: Situation, *origins: Origin) -> Bars:
    rows = [(tr("Fresh deal"), now.findings[Measure.NO_SET_FRESH], Tone.FRESH)]
    rows += [(NAMES[origin].shown(), now.findings[origin], Tone.PLAYED) for origin in origins]
    bars = tuple(Bar(label, chance.value, percent(chance), tone) for label, chance, tone in rows)
    return Bars(tr("How often 12 cards hold no set"), bars)
