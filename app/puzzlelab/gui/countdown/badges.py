"""Each technique's mark: a sign on a colour, the same in the list, the map and the pictures."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap

from puzzlelab.countdown.explain.techniques import Technique
from puzzlelab.gui.widgets.canvas import rounded, write
from puzzlelab.gui.widgets.theme import DARK, colours, em

_BLUE, _ORANGE, _PINK, _GREEN, _OLIVE, _VIOLET, _TEAL, _GREY = range(8)
_MARKS = {
    Technique.SUM: ("+", _VIOLET),
    Technique.SUM_OF_PARTS: ("+×", _VIOLET),
    Technique.NEAR_MULTIPLE: ("≈", _BLUE),
    Technique.SPLIT_MULTIPLICATION: ("()", _ORANGE),
    Technique.FACTORISE: ("×", _GREEN),
    Technique.TWO_PRODUCTS: ("××", _TEAL),
    Technique.DIVIDE_DOWN: ("÷", _PINK),
    Technique.FRACTION: ("½", _PINK),
    Technique.OTHER: ("…", _GREY),
}
_TRICK = ("★", _OLIVE)
_ICON_PIXELS = 96


def colour_of(technique: Technique | None) -> str:
    more = ("#b5a1ff", "#4fd0e0") if colours() is DARK else ("#6f4fd0", "#0b7f94")
    palette = (*colours().series[:_VIOLET], *more, colours().muted)
    return palette[_MARKS.get(technique, _TRICK)[1] if technique else _GREY]


def draw_badge(painter: QPainter, box: QRectF, technique: Technique) -> None:
    rounded(painter, box, box.height() / 4, colour_of(technique))
    sign, margin = _MARKS.get(technique, _TRICK)[0], box.width() / 14
    inside = box.adjusted(margin, -margin, -margin, 0)
    write(painter, inside, sign, colours().panel, 0.75 * box.height(), bold=True)


def badge_size() -> QSize:
    return QSize(em(1.1) * 5 // 4, em(1.1))


def badge_icon(technique: Technique) -> QIcon:
    """With a margin, as Qt sets text hard against an icon."""
    pixmap = QPixmap(_ICON_PIXELS * 5 // 4, _ICON_PIXELS)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_badge(painter, QRectF(0, 0, _ICON_PIXELS, _ICON_PIXELS), technique)
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)  # or a selected row would tint it
    return icon
