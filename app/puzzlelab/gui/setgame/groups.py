"""Small pictures of what was found: a set, or a SuperSet's two pairs about their missing card."""

import math

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from puzzlelab.common.wording import tr
from puzzlelab.gui.setgame.marks import THIRD, draw_mark
from puzzlelab.gui.setgame.painter import draw_card, inks
from puzzlelab.gui.widgets.canvas import Canvas, grown
from puzzlelab.gui.widgets.theme import GAP
from puzzlelab.setgame.cards import Group, superset_pairs, third_card
from puzzlelab.setgame.features import card_phrase
from puzzlelab.setgame.variants import Variant

_SHORT_SIDE, _GAP, _APART = 0.68, 0.07, 0.22
"""As shares of a card's long side. The missing card lies apart from both pairs."""


def place_group(area: QRectF, size: int = 3) -> list[QRectF]:
    """A row of lying cards for a group of this size. A SuperSet's has a fifth in the middle."""
    gaps = [_GAP, _GAP] if size == 3 else [_GAP, _APART, _APART, _GAP]
    span = len(gaps) + 1 + sum(gaps)
    side = max(2.0, min(area.width() / span, area.height() / _SHORT_SIDE))
    left, top = area.center().x() - span * side / 2, area.center().y() - _SHORT_SIDE * side / 2
    starts = (left + (place + sum(gaps[:place])) * side for place in range(len(gaps) + 1))
    return [QRectF(round(x), round(top), int(side), int(_SHORT_SIDE * side)) for x in starts]


def place_groups(count: int, area: QRectF, size: int) -> list[list[QRectF]]:
    """Boxes for the groups' cards, in as many columns as makes them largest."""

    def in_columns(columns: int) -> list[list[QRectF]]:
        rows = math.ceil(count / columns)
        width, height = area.width() / columns, area.height() / rows
        cells = (
            QRectF(area.left() + n // rows * width, area.top() + n % rows * height, width, height)
            for n in range(count)
        )
        return [place_group(grown(cell, -3), size) for cell in cells]

    return max(map(in_columns, (1, 2, 3)), key=lambda groups: groups[0][0].width())


def draw_group(painter: QPainter, boxes: list[QRectF], group: Group) -> None:
    pairs = superset_pairs(group)
    cards = (*pairs[0], third_card(*pairs[0]), *pairs[1]) if pairs else group
    for card, box in zip(cards, boxes, strict=True):
        draw_card(painter, box, card, inks())
    if pairs:
        draw_mark(painter, grown(boxes[2], 2.5), THIRD)  # outside it, or it could pass for a border


def group_text(group: Group) -> str:
    return tr("{cards:and}", cards=[card_phrase(card, inks().words) for card in group])


class SuperSetDiagram(Canvas):
    def __init__(self) -> None:
        super().__init__(tr("The two pairs and their missing card"))
        self.group: Group = ()

    def show_superset(self, group: Group) -> None:
        self.group = group
        self.describe(Variant(rule="superset").verdict(group, inks().words).shown())

    def draw(self, painter: QPainter) -> None:
        if self.group:
            area = QRectF(self.rect()).adjusted(1, GAP, -1, -GAP / 2)
            draw_group(painter, place_group(area, len(self.group)), self.group)
