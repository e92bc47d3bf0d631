"""Paints a table: its felt, its gaps, and each card as it lies or moves."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from puzzlelab.gui.setgame.marks import badge_side, draw_mark, draw_new
from puzzlelab.gui.setgame.motion import Pose
from puzzlelab.gui.setgame.painter import card_pixmap, corner_radius, draw_blank, draw_card, inks
from puzzlelab.gui.widgets.canvas import grown, rounded, write
from puzzlelab.gui.widgets.layouts import CENTRE
from puzzlelab.gui.widgets.theme import GAP, LIGHT, colours, em, faded, font
from puzzlelab.setgame.cards import BorderedCard, Card


def reach(pose: Pose) -> QRect:
    """All that a card may paint on, with its marks and its shadow."""
    return grown(pose.box, 0.55 * badge_side(pose.box) + 2).toAlignedRect()


def draw_felt(painter: QPainter, room: QRectF, gaps: Sequence[QRectF]) -> None:
    rounded(painter, room, 10, colours().felt)
    for box in gaps:
        draw_gap(painter, box)


def draw_gap(painter: QPainter, box: QRectF) -> None:
    rounded(painter, grown(box, -1), corner_radius(box), faded(colours().edge, 0.3))


def draw_face(painter: QPainter, box: QRectF, card: Card, size: QSizeF, ratio: float) -> None:
    """From pixels cached at the card's `size` at rest, which are stretched while it moves."""
    face = card_pixmap(card, inks(), int(size.width()), int(size.height()), ratio)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, box.size() != size)
    painter.drawPixmap(box, face, QRectF(face.rect()))


def draw_pose(
    painter: QPainter, pose: Pose, letter: str, *, new: bool, ratio: float | None
) -> None:
    """`ratio` is the screen's, for cached pixels. An export has none, and gets paths."""
    box = pose.box
    painter.setOpacity(pose.opacity)
    if pose.lift:
        shadow = box.translated(0, 0.35 * pose.lift * badge_side(box))
        rounded(painter, shadow, corner_radius(box), faded("black", 0.22))
    if ratio is None:
        draw_card(painter, box, pose.card, inks())
    else:
        draw_face(painter, box, pose.card, pose.home.size(), ratio)
    if letter:
        side = badge_side(box)
        corner = QRectF(box.left() + 0.04 * side, box.bottom() - side, side, side)
        if isinstance(pose.card, BorderedCard):  # the border stops short of the letter
            rounded(painter, grown(corner, -2), side / 3, "white")
        size = 0.64 if letter.isalnum() else 1.0  # Dvorak's comma would be a speck
        write(painter, corner, letter, LIGHT.muted, size * side, bold=True)
    if pose.mark:
        draw_mark(painter, box, pose.mark)
    if new:
        draw_new(painter, box)
    painter.setOpacity(1)


def draw_face_down(painter: QPainter, room: QRectF, boxes: Sequence[QRectF], notice: str) -> None:
    for box in boxes:
        draw_blank(painter, box, colours().tile)
        rounded(painter, grown(box, -corner_radius(box)), 4, None, faded("white", 0.35), 1.5)
    face, wrapped = (
        font(1.7 if boxes else 1.15, bold=bool(boxes)),
        CENTRE | Qt.TextFlag.TextWordWrap,
    )
    text = QFontMetricsF(face).boundingRect(grown(room, -em(1) - GAP), wrapped, notice)
    rounded(painter, text.adjusted(-em(1), -em(0.6), em(1), em(0.6)), 10, colours().panel)
    painter.setFont(face)
    painter.setPen(colours().text)
    painter.drawText(grown(text, 1), wrapped, notice)


def draw_cursor(painter: QPainter, box: QRectF) -> None:
    dashed, clear = Qt.PenStyle.DashLine, 2 + corner_radius(box) / 4  # of any mark's ring
    rounded(painter, grown(box, clear), corner_radius(box) + clear, None, colours().text, 2, dashed)
