"""Text and lines on paper. Sizes are in points, and the ink is black: a photocopier loses grey."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter
from PySide6.QtWidgets import QApplication

from puzzlelab.common.wording import tr
from puzzlelab.gui.widgets.layouts import LEFT, RIGHT
from puzzlelab.gui.widgets.lettering import cut_to_fit, fitted

INK = "#000000"
TOP_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop
_LEGIBLE_POINTS = 5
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
    """Draw a line along the bottom of the box."""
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
    font.setPixelSize(round(points * _FINENESS))
    room = QRectF(QPointF(), box.size() * _FINENESS)
    font = fitted(font, text, room, wrap=wrap, least=_LEGIBLE_POINTS * _FINENESS)
    text = cut_to_fit(font, text, room, wrap=wrap)
    needed = QFontMetricsF(font).boundingRect(room, flags, text)
    painter.save()
    painter.translate(box.topLeft())
    painter.scale(1 / _FINENESS, 1 / _FINENESS)
    painter.setFont(font)
    painter.setPen(QColor(ink))
    painter.drawText(room, flags, text)
    painter.restore()
    return needed.width() / _FINENESS


def caption(painter: QPainter, cell: QRectF, title: str) -> QRectF:
    """Head a puzzle, and give the room that is left under the heading."""
    put(painter, band(cell, 0, 15), title, 11, bold=True)
    return cell.adjusted(0, 19, 0, 0)


def put_seed(painter: QPainter, box: QRectF, seed: int | None) -> None:
    if seed is not None:
        put(painter, box, tr("seed {seed}", seed=seed), 7.5, align=RIGHT)
