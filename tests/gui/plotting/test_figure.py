"""What is drawn where, read back from the pixels against the axes' own labels."""

import csv
import math
from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QImage, QPainter, QWheelEvent
from PySide6.QtWidgets import QApplication

from puzzlelab.common.charts import Axis, Chart, ReferenceLine, Series
from puzzlelab.gui import export
from puzzlelab.gui.plotting.interactive import InteractivePlot
from puzzlelab.gui.plotting.items import series_colour
from puzzlelab.gui.plotting.notes import stack_apart
from support.hands import click, click_at, hover, point_at, press, until
from support.systems import WINDOWS

ODDS = Chart(
    Axis("Deals", 1, 1000, log=True),
    Axis("<b>Odds", 1, 100, log=True),
    [
        Series(
            "ten", 0, [1, 10, 1000], [math.inf, 10, 10], [(2, math.inf), (8, 12), (9, 11)], ["=10"]
        ),
        Series("fifty", 1, [1, 1000], [50, 50], labels=["fifty"]),
    ],
    guides=[ReferenceLine("three", 3, 2)],
    readout=lambda x: [f"After {x}"],
    title="How often?",
    caption="Ten to one.",
    source="Seed 7",
)
BARS = Chart(
    Axis("Hand", -0.5, 1.5, lambda x: ("left", "right")[round(x)], ticks=[0, 1]),
    Axis("Share", 0, 1),
    bars=[Series("won", 0, [0, 1], [0.2, 0.6], labels=["20%", "60%"])],
    clickable=True,
)


@pytest.fixture
def figure(qtbot):
    figure = InteractivePlot("Plot")
    qtbot.addWidget(figure)
    figure.resize(640, 500 if WINDOWS else 420)  # room for the same labels in a taller font
    figure.show()
    figure.show_chart(ODDS)
    return figure


def labels(figure, side):
    """Each label on an axis, with the pixel that it stands at."""
    axis, image = figure.axes[side], QImage(1, 1, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        _, _, texts = axis.generateDrawSpecs(painter)
    centres = {text: axis.mapToScene(box.center()) for box, _, text in texts}
    return {text: at.y() if side == "left" else at.x() for text, at in centres.items()}


def rows_of(figure, x, style):
    image, wanted = figure.grab().toImage(), series_colour(style).getRgb()
    column = (image.pixelColor(round(x), y).getRgb() for y in range(image.height()))
    return [y for y, seen in enumerate(column) if math.dist(seen, wanted) < 50 and y > 25]


def test_a_log_axis_spaces_its_decades_evenly_and_curves_lie_at_their_labels(figure):
    up, across = labels(figure, "left"), labels(figure, "bottom")
    assert up["1"] - up["10"] == pytest.approx(up["10"] - up["100"], abs=1)
    assert across["10"] - across["1"] == pytest.approx(across["1,000"] - across["100"], abs=1)
    for style, label in ((0, "10"), (1, "50")):
        rows = rows_of(figure, across["100"], style)
        assert sum(rows) / len(rows) == pytest.approx(up[label], abs=1.5)
    dashes = [y for step in range(8) for y in rows_of(figure, across["100"] + step, 2)]
    assert dashes[0] == pytest.approx(up["3"], abs=1.5)
    assert not rows_of(figure, across["10"] - 20, 0), "an infinite value is left out"


def test_bars_reach_their_values_and_are_clicked_by_them(figure):
    figure.show_chart(BARS)
    up, across, clicked = labels(figure, "left"), labels(figure, "bottom"), []
    for hand, share in (("left", "0.2"), ("right", "0.6")):
        assert rows_of(figure, across[hand] + 40, 0)[0] == pytest.approx(up[share], abs=1.5)
    assert [(note.text, round(note.box.center().x())) for note in figure.words.notes] == [
        ("20%", pytest.approx(across["left"], abs=1)),
        ("60%", pytest.approx(across["right"], abs=1)),
    ]
    figure.activated.connect(clicked.append)
    click_at(figure.viewport(), QPointF(across["right"], up["0.2"]))
    assert clicked == [1]


def test_lines_are_named_at_their_ends_and_in_the_legend(figure):
    up = labels(figure, "left")
    named = {note.text: note.box.center().y() for note in figure.words.notes}
    assert named == pytest.approx({"fifty": up["50"], "=10": up["10"], "three": up["3"]}, abs=1)
    assert figure.key.names == ["ten", "fifty", "95% band"]


def test_any_number_of_series_get_their_own_colours_and_room_for_their_names(figure):
    curves = [Series(f"run {n}", n, [1, 1000], [10, 10], labels=[f"run {n}"]) for n in range(14)]
    figure.show_chart(replace(ODDS, curves=curves, guides=[]))
    assert len({curve.opts["pen"].color().name() for curve in figure.layers.curves}) == 14
    boxes = [note.box.adjusted(0, 0.1, 0, 0) for note in figure.words.notes]
    assert not any(a.intersects(b) for a, b in combinations(boxes, 2))
    assert (len(boxes), len(figure.key.names)) == (14, 14)


@pytest.mark.parametrize(("ends", "edge"), [((0.01, 0.02), "1"), ((900, 800), "100")])
def test_the_name_of_a_line_that_leaves_the_plot_points_no_further_than_its_edge(
    figure, ends, edge
):
    curves = [Series(f"{end}", 0, [1, 1000], [10, end], labels=[f"{end}"]) for end in ends]
    figure.show_chart(replace(ODDS, curves=curves, guides=[]))
    pointed_at = [note.anchor.y() for note in figure.words.notes if note.anchor]
    assert pointed_at == [pytest.approx(labels(figure, "left")[edge], abs=1.5)]


def test_names_move_apart_as_little_as_they_can():
    assert stack_apart([(50, 10), (50, 10), (90, 10)], 0, 100) == [40, 50, 85]
    assert stack_apart([(0, 10), (2, 20), (100, 10)], 0, 100) == [0, 10, 90]


def test_it_zooms_and_pans_stays_put_as_data_arrives_and_goes_back(figure):
    home, middle = labels(figure, "bottom"), figure.plot_box.center()
    none = Qt.KeyboardModifier.NoModifier
    turn = QWheelEvent(
        middle, figure.mapToGlobal(middle.toPoint()), QPoint(), QPoint(0, 240),
        Qt.MouseButton.NoButton, none, Qt.ScrollPhase.NoScrollPhase, False,
    )  # fmt: skip
    QApplication.sendEvent(figure.viewport(), turn)
    closer = labels(figure, "bottom")
    assert closer["100"] - closer["10"] > 1.5 * (home["100"] - home["10"])
    press(figure, "Right", Qt.KeyboardModifier.ShiftModifier)
    panned = labels(figure, "bottom")
    assert panned["100"] < closer["100"] - 30
    figure.show_chart(replace(ODDS, x=replace(ODDS.x, high=10**6)))
    assert labels(figure, "bottom") == panned
    figure.show_chart(ODDS)
    click(figure.reset_button)
    assert (labels(figure, "bottom"), figure.reset_button.isVisible()) == (home, False)
    press(figure, "Plus")
    figure.show_chart(BARS)
    assert list(labels(figure, "bottom")) == ["left", "right"]


def test_the_readout_follows_the_pointer_and_the_keys(reader, figure):
    hover(figure.viewport(), point_at(figure, 12))
    assert figure.words.notes[-1].text == "After 10"
    assert reader.heard() == []
    press(figure, "Right")
    assert (figure.words.notes[-1].text, reader.heard()) == ("After 1000", ["After 1000"])


def test_a_reader_gets_the_finding_once_it_stops_changing(reader, figure):
    figure.clearFocus()
    figure.show_chart(replace(ODDS, title="Odds", caption="About 28:1"))
    assert figure.accessibleDescription() == "Odds\nAbout 28:1"
    figure.setFocus()
    until(figure.hasFocus)
    figure.show_chart(replace(ODDS, title="Odds", caption="About 30:1"))
    assert (figure.accessibleDescription(), reader.heard()) == ("Odds\nAbout 28:1", [])
    figure._settling.timeout.emit()
    assert figure.accessibleDescription() == "Odds\nAbout 30:1"


def content(offer):
    return b"".join(offer.content())


def test_an_export_has_its_words_and_a_choice_of_size(figure):
    png, svg, _ = export.plot("Plot", figure)
    sizes = {name: QImage.fromData(content(each)).size().toTuple() for name, each in png.sizes}
    assert sizes == {
        "Slide, 16:9": (1920, 1080),
        "Slide, 4:3": (1600, 1200),
        "Square": (1400, 1400),
    }
    drawing = ElementTree.fromstring(content(svg))
    words = {text.strip() for text in drawing.itertext()}
    assert words >= {"How often?", "Ten to one.", "Seed 7", "<b>Odds", "fifty", "three", "1,000"}
    # Few viewers honour a non-scaling stroke, so none may be drawn under a scale.
    for group in (each for each in drawing.iter() if each.get("transform")):
        if group.get("stroke") != "none" and any(
            part.get("vector-effect") == "non-scaling-stroke" for part in group
        ):
            assert abs(float(group.get("transform")[7:].split(",")[0])) < 2


def test_points_export_as_a_tidy_table(figure):
    def rows(*columns):
        table = csv.DictReader(
            content(export.plot("Plot", figure)[2]).decode("utf-8-sig").splitlines()
        )
        return [",".join(row[name] for name in columns) for row in table]

    assert rows("series", "kind", "x", "y", "low", "high", "source") == [
        "ten,curve,1,,2,,Seed 7",
        "ten,curve,10,10,8,12,Seed 7",
        "ten,curve,1000,10,9,11,Seed 7",
        "fifty,curve,1,50,,,Seed 7",
        "fifty,curve,1000,50,,,Seed 7",
        "three,line,,3,,,Seed 7",
    ]
    figure.show_chart(BARS)
    assert rows("x_label", "y", "y_axis") == ["left,0.2,Share", "right,0.6,Share"]


DOTS = Chart(
    Axis("Place", 0, 10),
    Axis("Share", 0, 1),
    dots=[
        Series("round", 0, [2, 5], [0.2, 0.8]),
        Series("ranged", 1, [8], [0.5], [(0.3, 0.9)], ["ours"], outline=True),
    ],
)


def test_dots_and_their_whiskers_stand_at_their_values(figure):
    figure.show_chart(DOTS)

    def inked(x, y, style):
        at = figure.to_scene(x, y)
        return round(at.y()) in rows_of(figure, at.x() - 0.5, style)

    assert [inked(2, 0.2, 0), inked(5, 0.8, 0), inked(3.5, 0.5, 0)] == [True, True, False]
    assert [inked(8, y, 1) for y in (0.25, 0.35, 0.85, 0.95)] == [False, True, True, False]
    assert (figure.key.names, DOTS.stops) == (["round", "ranged"], [2, 5, 8])
    assert "ours" in [note.text for note in figure.words.notes]
    offers = {offer.suffix: offer for offer in export.plot("Plot", figure)}
    *_, last = csv.DictReader(b"".join(offers["csv"].content()).decode("utf-8-sig").splitlines())
    assert [last[key] for key in ("kind", "x", "low", "high")] == ["dot", "8", "0.3", "0.9"]
    drawing = b"".join(offers["svg"].content())
    assert (b"<image" in drawing, series_colour(0).name().encode() in drawing) == (False, True)


def test_its_own_menu_copies_it(figure):
    QApplication.clipboard().clear()
    figure.actions()[0].trigger()
    assert QApplication.clipboard().image().width() > figure.width()
