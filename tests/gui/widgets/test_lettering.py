"""Fitted text, read back from what is painted."""

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetricsF

from puzzlelab.gui.widgets.canvas import write
from puzzlelab.gui.widgets.lettering import paragraph

SENTENCE = "Twelve cards left from fifteen hold no set more often"


class Painted:
    def setFont(self, font):
        self.size, self.metrics = font.pixelSize(), QFontMetricsF(font)

    def setPen(self, pen):
        pass

    def drawText(self, box, flags, text):
        self.text, self.box = text, self.metrics.boundingRect(box, flags, text)


def painted(draw, text, width, height):
    painter = Painted()
    draw(painter, QRectF(0, 0, width, height), text, "black", 30)
    return painter


@pytest.mark.parametrize("draw", [write, paragraph])
def test_text_shrinks_to_fit_and_is_then_cut_rather_than_made_illegible(qapp, draw):
    roomy, tight, tiny = (
        painted(draw, SENTENCE, *box) for box in ((2000, 60), (400, 30), (60, 26))
    )
    assert (roomy.size, roomy.text) == (30, SENTENCE)
    assert (9 < tight.size < 30, tight.text) == (True, SENTENCE)
    assert (tiny.size, tiny.text[:6], tiny.text[-1]) == (9, "Twelve", "…")
    assert (tight.box.width() <= 400, tiny.box.width() <= 60) == (True, True)


def test_a_number_keeps_all_its_digits(qapp):
    number = painted(write, "987,654,321", 20, 20)
    assert (number.size, number.text) == (9, "987,654,321")
