"""The large figures, read back from what is painted."""

from xml.etree import ElementTree

import pytest

from puzzlelab.gui.plotting.items import series_colour
from puzzlelab.gui.setgame.simulate.plot_panel import HeadlineFigures
from puzzlelab.gui.widgets.pictures import svg
from puzzlelab.setgame.study.plots.page import HeadlineFigure

ANSWERS = [
    HeadlineFigure("Fresh", 0, "2,600:1", "seldom"),
    HeadlineFigure("Game", 1, "15:1", "often"),
    HeadlineFigure("Random", 2, "6.4%", "likewise"),
]


@pytest.mark.parametrize("third", [300, 120])
def test_each_figure_stands_between_its_own_name_and_words_in_its_own_colour(qtbot, third):
    headline = HeadlineFigures()
    qtbot.addWidget(headline)
    headline.set_digit_height(40)
    headline.resize(3 * third, headline.sizeHint().height())
    headline.show_answers(ANSWERS)
    columns = [[], [], []]
    texts = ElementTree.fromstring(svg(headline, "")).findall(".//{*}text")
    for text in sorted(texts, key=lambda text: float(text.get("y"))):
        said = "".join(text.text.split())
        columns[int(float(text.get("x")) // third)].append((said, text.get("fill")))
    for answer, (name, figure, words) in zip(ANSWERS, columns, strict=True):
        colour = series_colour(answer.style).name()
        assert (name, figure) == ((answer.name, colour), (answer.figure, colour))
        assert words[0] == answer.plain_words
