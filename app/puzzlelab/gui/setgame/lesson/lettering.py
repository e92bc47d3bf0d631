"""Text sized from the window, so that it fills a projector as it does a laptop."""

from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter
from PySide6.QtWidgets import QApplication, QLabel, QPushButton

from puzzlelab.gui.widgets.controls import CENTRE
from puzzlelab.gui.widgets.theme import appearance, colours
from puzzlelab.setgame.lesson.screen import Tone

_SMALLEST = 6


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
        unit, zoom = (
            min(window.height() / 31, window.width() / 54),
            getattr(appearance(), "zoom", 1.0),
        )
        return cls(unit, unit * zoom, window.height() / 8 * min(max(zoom, 1), 1.25))


def colour_of(tone: Tone) -> str:
    fresh, played, *_ = colours().series
    return {Tone.PLAIN: colours().text, Tone.FRESH: fresh, Tone.PLAYED: played}[tone]


def fitted(text: str, box: QRectF, pixels: float, *, bold: bool = False) -> QFont:
    """This size, or the largest at which the text, wrapped, stays within the box."""
    font = QFont(QApplication.font())
    font.setBold(bold)
    font.setPixelSize(max(_SMALLEST, round(pixels)))
    font.setPixelSize(_largest(text, font.toString(), int(box.width()), int(box.height())))
    return font


@lru_cache(maxsize=256)
def _largest(text: str, description: str, width: int, height: int) -> int:
    font = QFont()
    font.fromString(description)
    while font.pixelSize() > _SMALLEST:
        room = QRectF(0, 0, width, height)
        needed = QFontMetricsF(font).boundingRect(room, Qt.TextFlag.TextWordWrap, text)
        if needed.width() <= width and needed.height() <= height:
            break
        font.setPixelSize(int(0.96 * font.pixelSize()))
    return font.pixelSize()


def paragraph(
    painter: QPainter,
    box: QRectF,
    text: str,
    colour: str,
    pixels: float,
    *,
    bold: bool = False,
    align: Qt.AlignmentFlag = CENTRE,
) -> None:
    painter.setFont(fitted(text, box, pixels, bold=bold))
    painter.setPen(colour)
    painter.drawText(box, align | Qt.TextFlag.TextWordWrap | Qt.TextFlag.TextDontClip, text)


def place_label(label: QLabel, box: QRectF, pixels: float, *, bold: bool = False) -> None:
    label.setGeometry(box.toRect())
    label.setFont(fitted(label.text(), box.adjusted(0, 0, -2, 0), pixels, bold=bold))


def place_buttons(boxes: dict[QPushButton, QRectF], pixels: float, *, bold: bool) -> None:
    """All in one size of text, which is the largest at which each fits on one line."""
    font = QFont(QApplication.font())
    font.setBold(bold)
    font.setPixelSize(100)
    metrics = QFontMetricsF(font)
    for button, box in boxes.items():
        across = (box.width() - 8) / (metrics.horizontalAdvance(button.text()) + 70)
        pixels = min(pixels, 100 * across, 80 * box.height() / metrics.height())
    font.setPixelSize(max(_SMALLEST, int(pixels)))
    for button, box in boxes.items():
        button.setFont(font)
        button.setGeometry(box.toRect())
