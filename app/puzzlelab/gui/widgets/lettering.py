"""Text fitted to a box: it shrinks until it fits, and is cut short rather than made illegible."""

from collections.abc import Iterable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter
from PySide6.QtWidgets import QApplication, QLabel, QPushButton

from puzzlelab.gui.widgets.layouts import CENTRE

LEGIBLE = 9
"""The smallest text on a screen, in pixels."""


def pixel_font(pixels: float, *, bold: bool) -> QFont:
    font = QFont(QApplication.font())
    font.setBold(bold)
    font.setPixelSize(max(LEGIBLE, round(pixels)))
    return font


def _fits(font: QFont, text: str, box: QRectF, *, wrap: bool) -> bool:
    metrics = QFontMetricsF(font)
    if not wrap:
        return metrics.horizontalAdvance(text) <= box.width()
    needed = metrics.boundingRect(box, Qt.TextFlag.TextWordWrap, text)
    return needed.width() <= box.width() and needed.height() <= box.height()


def fitted(font: QFont, text: str, box: QRectF, *, wrap: bool, least: int = LEGIBLE) -> QFont:
    """The font, made as much smaller as the text needs to fit, down to `least` pixels."""
    font = QFont(font)
    while font.pixelSize() > least and not _fits(font, text, box, wrap=wrap):
        font.setPixelSize(max(least, int(0.96 * font.pixelSize())))
    return font


def cut_to_fit(font: QFont, text: str, box: QRectF, *, wrap: bool) -> str:
    """The text, ending in an ellipsis if it is too long. A lone number is never cut."""
    wrap = wrap and box.height() >= 2 * QFontMetricsF(font).lineSpacing()
    is_number = " " not in text and not any(map(str.isalpha, text))
    if is_number or _fits(font, text, box, wrap=wrap):
        return text
    shorter = (f"{text[:length].rstrip()}…" for length in range(len(text) - 1, 0, -1))
    return next((each for each in shorter if _fits(font, each, box, wrap=wrap)), text[:1])


def common_size(texts: Iterable[str], box: QRectF, pixels: float, *, bold: bool = False) -> int:
    """The largest size, up to `pixels`, at which each of the texts fits the box on one line."""
    font = pixel_font(pixels, bold=bold)
    for text in texts:
        for line in text.splitlines():
            font = fitted(font, line, box, wrap=False)
        font = fitted(font, text, box, wrap=True)  # for its height
    return font.pixelSize()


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
    """Wrapped text, fitted to the box."""
    font = fitted(pixel_font(pixels, bold=bold), text, box, wrap=True)
    text = cut_to_fit(font, text, box, wrap=True)
    painter.setFont(font)
    painter.setPen(colour)
    painter.drawText(box, align | Qt.TextFlag.TextWordWrap | Qt.TextFlag.TextDontClip, text)


def place_label(label: QLabel, box: QRectF, pixels: float, *, bold: bool = False) -> None:
    label.setGeometry(box.toRect())
    font = pixel_font(pixels, bold=bold)
    label.setFont(fitted(font, label.text(), box.adjusted(0, 0, -2, 0), wrap=True))


def place_buttons(boxes: dict[QPushButton, QRectF], pixels: float, *, bold: bool = False) -> None:
    """Put each button in its box, all with one size of text."""
    size = min(
        common_size([button.text()], box.adjusted(0, 0, -box.height() / 3, 0), pixels, bold=bold)
        for button, box in boxes.items()
    )
    for button, box in boxes.items():
        button.setFont(pixel_font(size, bold=bold))
        button.setGeometry(box.toRect())
