"""Text and lines on paper. Sizes are in points, and the ink is black: a photocopier loses grey."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter
from PySide6.QtWidgets import QApplication

from puzzlelab.common.wording import tr
from puzzlelab.gui.widgets.layouts import LEFT, RIGHT

INK = "#000000"
TOP_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop
_FINENESS = 10
"""Text is laid out this much larger and scaled down, as a font's size is in whole pixels."""


def band(room: QRectF, down: float, height: float) -> QRectF:
    return QRectF(room.left(), room.top() + down, room.width(), height)


def across(room: QRectF, *shares: float) -> list[QRectF]:
    lefts = [room.left() + room.width() * sum(shares[:index]) for index in range(len(shares))]
    return [
        QRectF(left, room.top(), room.width() * share, room.height())
        for left, share in zip(lefts, shares, strict=True)
    ]


def rule(painter: QPainter, box: QRectF, weight: float = 0.5) -> None:
    """Along the bottom of the box."""
    painter.fillRect(QRectF(box.left(), box.bottom(), box.width(), weight), QColor(INK))


def put(
    painter: QPainter,
    box: QRectF,
    text: str,
    points: float,
    *,
    bold: bool = False,
    align: Qt.AlignmentFlag = LEFT,
    wrap: bool = False,
    ink: str = INK,
) -> float:
    """Text, made smaller if that is what it takes to fit. Gives the width that it took."""
    font = QFont(QApplication.font())
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    flags = int(align | Qt.TextFlag.TextDontClip) | (Qt.TextFlag.TextWordWrap if wrap else 0)
    room, size = QRectF(QPointF(), box.size() * _FINENESS), round(points * _FINENESS)
    while True:
        font.setPixelSize(size)
        needed = QFontMetricsF(font).boundingRect(room, flags, text)
        too_tall = wrap and needed.height() > room.height()
        if size <= _FINENESS or not (too_tall or needed.width() > room.width()):
            break
        size = int(0.94 * size)
    painter.save()
    painter.translate(box.topLeft())
    painter.scale(1 / _FINENESS, 1 / _FINENESS)
    painter.setFont(font)
    painter.setPen(QColor(ink))
    painter.drawText(room, flags, text)
    painter.restore()
    return needed.width() / _FINENESS


def caption(painter: QPainter, cell: QRectF, title: str, seed: int) -> QRectF:
    """Head a puzzle, and give the room that is left under the heading."""
    left, right = across(band(cell, 0, 15), 0.55, 0.45)
    put(painter, left, title, 11, bold=True)
    put(painter, right, tr("seed {seed}", seed=seed), 7.5, align=RIGHT)
    return cell.adjusted(0, 19, 0, 0)
