from itertools import combinations

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from puzzlelab.gui.setgame.grid import place_cards
from puzzlelab.gui.setgame.painter import COLOUR_BLIND, STANDARD, card_pixmap
from puzzlelab.setgame import DECK, Card, parse_cards
from puzzlelab.setgame.cards import deck_of

HUES = {
    "red": (340, 360),
    "green": (100, 160),
    "purple": (260, 290),
    "orange": (25, 45),
    "blue": (200, 230),
}


@pytest.mark.parametrize("ink", [STANDARD, COLOUR_BLIND])
@pytest.mark.parametrize("size", [(60, 40), (132, 200)])
def test_all_81_cards_look_different(qapp, ink, size):
    images = [card_pixmap(card, ink, *size, 1.0).toImage() for card in DECK]
    assert len({bytes(image.constBits()) for image in images}) == 81


@pytest.mark.parametrize("ink", [STANDARD, COLOUR_BLIND])
def test_colour_words_match_what_is_drawn(qapp, ink):
    for colour in range(3):
        card = Card(0, colour, 0, 0)
        drawn = card_pixmap(card, ink, 200, 132, 1.0).toImage().pixelColor(100, 66)
        word = card.name(ink.words).split()[1]
        assert (
            drawn.lightness() < 40
            if word == "black"
            else HUES[word][0] <= drawn.hue() <= HUES[word][1]
        )


def test_colour_blind_inks_differ_in_grey_too():
    greys = sorted(
        0.3 * c.redF() + 0.59 * c.greenF() + 0.11 * c.blueF()
        for c in map(QColor, COLOUR_BLIND.colours)
    )
    assert min(greys[1] - greys[0], greys[2] - greys[1]) > 0.18


@pytest.mark.parametrize(
    "area", [QRectF(5, 5, 470, 290), QRectF(0, 0, 200, 900), QRectF(0, 0, 1800, 150)]
)
def test_cards_never_overlap_or_leave_the_table(area):
    for count in (*range(22), 40, 81):
        boxes = place_cards(count, area).boxes
        assert len(boxes) == count
        assert all(area.adjusted(-1, -1, 1, 1).contains(box) for box in boxes)
        assert not any(a.intersects(b) for a, b in combinations(boxes, 2))


@pytest.mark.parametrize("size", [(36, 24), (132, 200)])
def test_all_243_cards_look_different(qapp, size):
    images = [card_pixmap(card, COLOUR_BLIND, *size, 1.0).toImage() for card in deck_of(5)]
    assert len({bytes(image.constBits()) for image in images}) == 243


def test_border_words_match_what_is_drawn(qapp):
    def along_the_top(code):
        (card,) = parse_cards(code, features=5)
        image = card_pixmap(card, STANDARD, 200, 132, 1.0).toImage()
        inked = [
            next((y for y in range(3, 20) if image.pixelColor(x, y).lightness() < 128), None)
            for x in range(30, 170)
        ]
        return "dotted" if None in inked else "wavy" if max(inked) - min(inked) > 4 else "plain"

    for word in ("plain", "dotted", "wavy"):
        assert along_the_top(f"one red solid oval with a {word} border") == word
