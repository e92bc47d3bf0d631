from itertools import combinations, pairwise

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from puzzlelab.common.packs import Pack, Paper
from puzzlelab.common.roster import Roster
from puzzlelab.common.work import result_of
from puzzlelab.gui.packs import set_sheets
from puzzlelab.gui.packs.pages import PackPages
from puzzlelab.setgame.cards import DECK, Card
from puzzlelab.setgame.play.sheets import MODES, SetWorksheet


def photocopy(card):
    """True for black, at 72 dots to the inch and the usual size of a printed card."""
    image = QImage(80, 52, QImage.Format.Format_Grayscale8)
    image.fill("white")
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        set_sheets.draw_black_and_white(painter, QRectF(image.rect()), card)
    return np.frombuffer(image.constBits(), np.uint8).reshape(52, 80) < 128


def test_a_photocopy_has_the_colour_in_a_light_strip_and_the_shading_inside(qapp):
    inside, strip = np.s_[3:-9, 3:-3], np.s_[-9:-2, 3:-3]
    copies = {card: photocopy(card) for card in DECK}
    strips = [copies[Card(0, colour, 0, 0)][strip] for colour in range(3)]
    assert all((one != other).mean() > 0.15 for one, other in combinations(strips, 2))
    assert all(0.015 < each.sum() / (80 * 52) < 0.06 for each in strips)
    for card, copy in copies.items():
        assert (copy[strip] == strips[card.colour]).all()
        assert (copy[inside] == copies[card._replace(colour=0)][inside]).all()
    solid, unfilled, striped = (
        copies[Card(2, 0, shading, 0)][inside].sum() for shading in range(3)
    )
    assert all(darker > 1.3 * lighter for darker, lighter in pairwise((solid, striped, unfilled)))


@pytest.mark.parametrize("per_page", [1, 3])
@pytest.mark.parametrize("mode", MODES)
def test_each_card_lies_on_the_page_beside_its_letter(qapp, monkeypatch, mode, per_page):
    cards, texts, answers = [], [], []
    monkeypatch.setattr(set_sheets, "_draw_answer_box", lambda _, *drawn: answers.append(drawn))
    monkeypatch.setattr(set_sheets, "draw_black_and_white", lambda _, *drawn: cards.append(drawn))
    monkeypatch.setattr(set_sheets, "put", lambda _, box, text, *a, **k: texts.append((box, text)))
    worksheet = SetWorksheet(mode, 9, per_page)
    pages = PackPages(
        Pack(worksheet, Roster.of(1), 5), set_sheets.SetPuzzlePainter(None), Paper.LETTER
    )
    (sheet,) = result_of(pages.pack.draw())
    image = QImage(8, 8, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        pages.of("sheets", [sheet])[0](painter)
    letters = [(box, text) for box, text in texts if len(text) == 1]
    shown = [(letter, card) for (_, letter), (_, card) in zip(letters, cards, strict=True)]
    assert shown == [each for puzzle in sheet.puzzles for each in puzzle.cards.items()]
    for (label, _), (box, _) in zip(letters, cards, strict=True):
        assert label.left() < box.left() <= label.right() < box.left() + 1
        assert label.center().y() == pytest.approx(box.center().y())
        assert QRectF(36, 36, 540, 720).contains(box)
        assert sum(box.intersects(other) for other, _ in cards) == 1
    assert len(answers) == sum(max(1, len(puzzle.answers)) for puzzle in sheet.puzzles)
    for box, count in answers:
        assert min(box.width() / count, box.height()) >= 8 * 72 / 25.4  # millimetres for a letter
        assert QRectF(36, 36, 540, 720).contains(box)
        assert sum(box.intersects(other) for other, _ in cards + answers) == 1
