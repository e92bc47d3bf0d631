from itertools import pairwise

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from puzzlelab.common.packs import Pack, Paper
from puzzlelab.common.work import result_of
from puzzlelab.gui.packs import set_design
from puzzlelab.gui.packs.monochrome import draw_monochrome
from puzzlelab.gui.packs.pages import Pages
from puzzlelab.setgame.cards import DECK, Card
from puzzlelab.setgame.play.sheets import MODES, SetRecipe


def photocopy(card):
    """True for black, at 72 dots to the inch and the smallest size that a card is printed."""
    image = QImage(80, 52, QImage.Format.Format_Grayscale8)
    image.fill("white")
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_monochrome(painter, QRectF(image.rect()), card)
    return np.frombuffer(image.constBits(), np.uint8).reshape(52, 80) < 128


def test_a_photocopy_has_the_colour_in_the_frame_and_the_shading_inside(qapp):
    inside = np.zeros((52, 80), bool)
    inside[9:-9, 9:-9] = True
    frame = np.zeros_like(inside)
    frame[1:7, 1:-1] = frame[-7:-1, 1:-1] = True
    copies = {card: photocopy(card) for card in DECK}
    for card, copy in copies.items():
        assert copy[frame].mean() == pytest.approx((0, 0.5, 1)[card.colour], abs=0.1)
        assert (copy[inside] == copies[card._replace(colour=0)][inside]).all()
    solid, unfilled, striped = (
        copies[Card(2, 0, shading, 0)][inside].sum() for shading in range(3)
    )
    assert all(darker > 1.3 * lighter for darker, lighter in pairwise((solid, striped, unfilled)))


@pytest.mark.parametrize("per_page", [1, 3])
@pytest.mark.parametrize("mode", MODES)
def test_each_card_lies_on_the_page_beside_its_letter(qapp, monkeypatch, mode, per_page):
    cards, texts = [], []
    monkeypatch.setattr(set_design, "draw_monochrome", lambda _, *drawn: cards.append(drawn))
    monkeypatch.setattr(set_design, "put", lambda _, box, text, *a, **k: texts.append((box, text)))
    recipe = SetRecipe(mode, 9, per_page)
    pages = Pages(Pack(recipe, 1, 5), set_design.SetDesign(recipe, None), Paper.LETTER)
    (sheet,) = result_of(pages.pack.draw())
    image = QImage(8, 8, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        pages.of("sheets", [sheet])[0](painter)
    letters = [(box, text) for box, text in texts if len(text) == 1]
    shown = [(letter, card) for (_, letter), (_, card) in zip(letters, cards, strict=True)]
    assert shown == [each for exercise in sheet.exercises for each in exercise.cards.items()]
    for (label, _), (box, _) in zip(letters, cards, strict=True):
        assert label.left() < box.left() <= label.right() < box.left() + 1
        assert label.center().y() == pytest.approx(box.center().y())
        assert QRectF(36, 36, 540, 720).contains(box)
        assert sum(box.intersects(other) for other, _ in cards) == 1
