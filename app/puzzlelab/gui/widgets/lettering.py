"""Text that is fitted to a box, for what lays itself out to fill a projector."""

from collections.abc import Iterable
from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter
from PySide6.QtWidgets import QApplication, QLabel, QPushButton

from puzzlelab.gui.widgets.layouts import CENTRE

_SMALLEST = 6


def pixel_font(pixels: float, *, bold: bool) -> QFont:
    font = QFont(QApplication.font())
    font.setBold(bold)
    font.setPixelSize(max(_SMALLEST, round(pixels)))
    return font


def fitted(text: str, box: QRectF, pixels: float, *, bold: bool = False) -> QFont:
    """This size, or the largest at which the text, wrapped, stays within the box."""
    font = pixel_font(pixels, bold=bold)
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


def common_size(texts: Iterable[str], box: QRectF, pixels: float, *, bold: bool = False) -> int:
    """At which each of the texts fits the box on one line."""
    unbroken = (text.replace(" ", "\N{NO-BREAK SPACE}") for text in texts)
    return min(fitted(text, box, pixels, bold=bold).pixelSize() for text in unbroken)


def width_of(text: str, pixels: float, *, bold: bool = False) -> float:
    return QFontMetricsF(pixel_font(pixels, bold=bold)).horizontalAdvance(text)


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


def place_buttons(boxes: dict[QPushButton, QRectF], pixels: float, *, bold: bool = False) -> None:
    """All in one size of text."""
    size = min(
        common_size([button.text()], box.adjusted(0, 0, -box.height() / 3, 0), pixels, bold=bold)
        for button, box in boxes.items()
    )
    for button, box in boxes.items():
        button.setFont(pixel_font(size, bold=bold))
        button.setGeometry(box.toRect())
