"""An exported plot shows the part that is on screen."""

from xml.etree import ElementTree

import pytest

from puzzlelab.common.charts import Axis, Chart, Series
from puzzlelab.gui import export
from puzzlelab.gui.plotting.interactive import InteractivePlot
from support.hands import press

CHART = Chart(Axis("Across", 0, 100), Axis("Up", 500, 900), [Series("a", 0, [0, 100], [500, 900])])


def labelled(offer):
    """The least and greatest label across, and then up."""
    texts = ElementTree.fromstring(b"".join(offer.content())).findall(".//{*}text")
    numbers = [int(each.text) for each in texts if each.text.isdecimal()]
    axes = [n for n in numbers if n <= 100], [n for n in numbers if n > 100]
    return [(min(labels), max(labels)) for labels in axes]


@pytest.mark.parametrize("size", [None, "Square"])
def test_a_picture_keeps_the_zoom_until_the_view_is_reset(qtbot, size):
    figure = InteractivePlot("Plot")
    qtbot.addWidget(figure)
    figure.resize(640, 420)
    figure.show()
    figure.show_chart(CHART)
    (offer,) = (each for each in export.plot("Plot", figure) if each.suffix == "svg")
    offer = dict(offer.sizes)[size] if size else offer
    for _ in range(3):
        press(figure, "Plus")
    for (least, greatest), (low, high) in zip(labelled(offer), figure.zoomed, strict=True):
        assert low <= least < greatest <= high
    figure.reset_view()
    assert labelled(offer) == [(0, 100), (500, 900)]
