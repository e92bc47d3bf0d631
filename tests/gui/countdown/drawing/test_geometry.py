"""Pictures are true: lengths are in proportion or broken, and labels are clear and in place."""

import random
from fractions import Fraction
from itertools import combinations, cycle, pairwise

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPathStroker

from puzzlelab.common.wording import phrase
from puzzlelab.common.work import result_of
from puzzlelab.countdown import solve
from puzzlelab.countdown.explain.solution import explain_solution
from puzzlelab.countdown.parser import parse_expression
from puzzlelab.countdown.puzzle import LARGE_TILES, SMALL_TILES
from puzzlelab.countdown.solving import pictures
from puzzlelab.countdown.solving.shown import ShownSolution
from puzzlelab.gui.countdown.drawing.blocks import AreaLayout, Placing, SharesLayout
from puzzlelab.gui.countdown.drawing.line import LineLayout
from puzzlelab.gui.countdown.drawing.sketch import TYPE
from puzzlelab.gui.widgets.canvas import grown

pytestmark = pytest.mark.usefixtures("qapp")

BOXES = [QRectF(0, 0, *size) for size in ((450, 130), (450, 260), (680, 400), (1400, 500))]
ROUNDS = 2000


@pytest.fixture(scope="module")
def drawn():
    """Any one solution of each round, nearest ones too, with a box to draw it in."""
    dice, found = random.Random(20), []
    for count, box in zip(range(ROUNDS), cycle(BOXES)):
        tiles = dice.sample(LARGE_TILES, count % 5) + dice.sample(SMALL_TILES, 6 - count % 5)
        target = dice.randrange(101, 1000)
        solutions = result_of(solve(tiles, target, threads=1)).solutions
        explained = explain_solution(solutions[dice.randrange(len(solutions))], target)
        found.append((ShownSolution.of(explained, target, phrase("Your method")), box))
    return found


def of_kind(drawn, kind):
    some = [(shown, box) for shown, box in drawn if isinstance(shown.picture, kind)]
    assert len(some) > 50
    return some


def assert_apart(boxes, room, name):
    assert all(grown(room, 0.5).contains(box) for box in boxes), name
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2)), name


def amount(caption):
    """The number that a caption ends in."""
    return Fraction(caption.lines[-1].text.split()[-1].replace(",", ""))


def assert_in_place(caption, name):
    part = caption.part
    for box in (line.box for line in caption.lines):
        if caption.placing is Placing.INSIDE:
            assert part.contains(box), name
        elif caption.placing is Placing.BESIDE:
            assert 0 < box.left() - part.right() < 4 * TYPE, name
        else:
            assert box.left() < part.center().x() < box.right(), name


def test_an_area_has_one_scale_and_each_label_gives_the_size_of_its_part(drawn):
    for shown, box in of_kind(drawn, pictures.AreaPicture):
        area, layout = shown.picture, AreaLayout(shown.picture, box)
        bar = layout.bar
        unit = bar.box.height() / area.rows
        *blocks, width = layout.captions
        lengths = [(each, amount(each) / area.rows) for each in blocks] + [(width, amount(width))]
        for caption, length in lengths:
            assert_in_place(caption, shown.text)
            if bar.broken and caption.part.left() == bar.box.left():
                assert bar.strip.width() < caption.part.width() < unit * length, shown.text
            else:
                assert caption.part.width() == pytest.approx(unit * length), shown.text
        lines = [line for caption in layout.captions for line in caption.lines]
        assert_apart(
            [w.box for w in (*lines, *layout.side, layout.sums[-1])], layout.room, shown.text
        )


def test_each_bar_of_a_division_is_to_scale_and_each_label_gives_the_size_of_its_part(drawn):
    for shown, box in of_kind(drawn, pictures.EqualShares):
        layout = SharesLayout(shown.picture, box)
        for bar in (layout.whole, layout.part):
            captions = [each for each in layout.captions if each.part.top() == bar.box.top()]
            units = [caption.part.width() / amount(caption) for caption in captions]
            assert len(units) >= len(bar.blocks)
            assert units == pytest.approx([units[0]] * len(units)), shown.text
        assert layout.one.width() * shown.picture.parts == pytest.approx(
            layout.whole.result.width()
        )
        for caption in layout.captions:
            assert_in_place(caption, shown.text)
        lines = [line for caption in layout.captions for line in caption.lines]
        assert_apart(
            [w.box for w in (*lines, layout.cut, layout.sums[-1])], layout.room, shown.text
        )


def test_a_number_line_is_to_scale_but_for_its_breaks_and_no_arrow_crosses_a_label(drawn):
    pen = QPainterPathStroker()
    pen.setWidth(TYPE / 7)
    for shown, box in of_kind(drawn, pictures.NumberLine):
        layout = LineLayout(shown.picture, shown.target, box)
        for axis in layout.axes:
            breaks, arrows = list(axis.breaks()), list(axis.arrows())
            for (low, left), (high, right) in pairwise(zip(axis.stops, axis.xs, strict=True)):
                if not any(left < x < right for x in breaks):
                    assert right - left == pytest.approx(axis.unit * (high - low), abs=0.5)
            stops = pairwise(zip(axis.stops, axis.xs, strict=True))
            gaps = sorted((high - low, right - left) for (low, left), (high, right) in stops)
            assert all(a[1] <= b[1] + 0.01 for a, b in pairwise(gaps)), shown.text
            assert len(breaks) < len(axis.stops) - 1, shown.text
            labels = [arrow.label.box for arrow in arrows]
            labels += [number.box for arrow in arrows for _, number in arrow.hops if number]
            assert_apart([*labels, *map(axis.pill, axis.stops)], layout.room, shown.text)
            for arrow in arrows:
                ink, reach = pen.createStroke(arrow.path), arrow.path.boundingRect()
                assert not any(map(ink.intersects, labels)), shown.text
                assert reach.left() <= arrow.label.box.center().x() <= reach.right(), shown.text


def placed(layout):
    return {each.lines[-1].text: (each.part.width(), each.placing) for each in layout.captions}


def test_the_50_of_952_is_a_sliver_with_its_label_beside_it():
    shares = pictures.shares(parse_expression("((100 + 6) * 75 * 3 - 50) / 25"))
    parts = placed(SharesLayout(shares, BOXES[2]))
    assert parts["− 50"] == (pytest.approx(parts["23,800"][0] * 50 / 23_800), Placing.BESIDE)
    assert parts["− 2"] == (pytest.approx(parts["952"][0] * 2 / 952), Placing.BESIDE)


def test_a_block_that_is_cut_is_measured_whole_and_what_is_left_has_its_own_amount():
    area = pictures.area(parse_expression("(25 - 5) * 4"))
    parts = placed(AreaLayout(area, BOXES[2]))
    whole, placing = parts["25 × 4 = 100"]
    assert placing is Placing.BELOW
    assert parts["80"] == (pytest.approx(0.8 * whole), Placing.INSIDE)
