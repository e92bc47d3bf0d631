"""Text sized from the window, so that it fills a projector as it does a laptop."""

from dataclasses import dataclass

from PySide6.QtCore import QSize

from puzzlelab.gui.widgets.theme import appearance, colours
from puzzlelab.setgame.lesson.screen import Tone

_MOST_ZOOM = 1.3
"""The words then span the window. Any more would only crowd out the picture."""


@dataclass(frozen=True)
class Sizes:
    """In pixels."""

    unit: float
    """What margins and controls are measured in. It depends on the window alone."""
    text: float
    """Ordinary text: the unit, zoomed."""
    figure: float
    """A headline figure, whose digits stand a twelfth of the window high at any zoom."""

    @classmethod
    def of(cls, window: QSize) -> "Sizes":
        unit = min(window.height() / 31, window.width() / 49)
        figure = min(window.height() / 8.2, window.width() / 10)
        return cls(unit, unit * min(appearance().zoom, _MOST_ZOOM), figure)


def colour_of(tone: Tone) -> str:
    fresh, played, *_ = colours().series
    return {Tone.PLAIN: colours().text, Tone.FRESH: fresh, Tone.PLAYED: played}[tone]
