"""What the pictures say, read back from SVG."""

from itertools import combinations, pairwise
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QRectF

from puzzlelab.common.wording import phrase
from puzzlelab.common.work import result_of
from puzzlelab.countdown import solve
from puzzlelab.countdown.explain.guide import GUIDE
from puzzlelab.countdown.explain.solution import explain_solution
from puzzlelab.countdown.explain.ways import Way
from puzzlelab.countdown.parser import parse_expression
from puzzlelab.countdown.solving.branches import BranchKind, TreeRoot
from puzzlelab.countdown.solving.shown import ShownSolution
from puzzlelab.gui.countdown.drawing.headline import SolutionLine
from puzzlelab.gui.countdown.drawing.scene import ExportedPicture, SolutionPicture, draw_solution
from puzzlelab.gui.countdown.drawing.sketch import WHOLE
from puzzlelab.gui.countdown.drawing.tree import CLEARANCE, lay_out
from puzzlelab.gui.countdown.solve.solution_map import MapDrawing
from puzzlelab.gui.countdown.solve.target_map import shade_colour
from puzzlelab.gui.export import svg
from puzzlelab.gui.help import TechniquesPage
from puzzlelab.gui.widgets.canvas import grown
from puzzlelab.gui.widgets.lettering import width_of
from puzzlelab.gui.widgets.theme import colours
from support.exploring import explored

pytestmark = pytest.mark.usefixtures("qapp")


def showing(working, target=None):
    expression = parse_expression(working)
    target = target or expression.value
    return ShownSolution.of(explain_solution(expression, target), target, phrase("Your method"))


def written(paint, size=(700, 420)):
    """Each text, and its colour."""
    texts = ElementTree.fromstring(svg(ExportedPicture(*size, paint), "")).findall(".//{*}text")
    return [(text.text.strip(), text.get("fill")) for text in texts]


def words(shown, form, moment=WHOLE):
    drawn = written(lambda painter, box: draw_solution(painter, box, shown, form, moment))
    return [text for text, _ in drawn]


def test_the_number_line_gains_its_labels_step_by_step():
    shown = showing("100 * 4 - 5 - 3")
    first = {"0", "100", "200", "300", "400", "100 × 4", "392"}
    assert set(words(shown, "idea", 1)) == first
    assert set(words(shown, "idea", 2)) == first | {"− 5", "395"}
    assert set(words(shown, "idea")) == first | {"− 5", "395", "− 3"}


def test_the_area_has_its_sides_and_then_its_blocks():
    shown = showing("(75 - 6) * 4 + 1")
    assert words(shown, "idea", 1) == ["75 − 6 = 69", "4"]
    assert words(shown, "idea") == [
        *("75 × 4 = 300", "6 × 4", "− 24", "276"),
        *("75 − 6 = 69", "300 − 24 + 1 = 277", "4"),
    ]


def test_the_shares_have_the_whole_above_and_one_part_below():
    assert words(showing("(100 * 50 + 75) / 25"), "idea") == [
        *("25 equal parts", "100 × 50", "5,000", "+ 75"),
        *("5,000 ÷ 25", "200", "75 ÷ 25", "+ 3", "200 + 3 = 203"),
    ]


def test_every_step_adds_something_to_the_idea():
    for working in (
        "(9 + 4) * (8 * 7) + 3",
        "(75 * 25 - 9) / (100 / 50) + 5",
        "(100 + 25 + 7) * 6",
    ):
        shown = showing(working)
        seen = [words(shown, "idea", step) for step in range(len(shown.steps) + 1)]
        assert all(set(after) - set(before) for before, after in pairwise(seen))


def test_the_tree_and_the_steps():
    shown = showing("(50 + 1) * (25 - 10)")
    assert words(shown, "tree") == ["+", "−", "×", "50", "1", "51", "25", "10", "15", "765"]
    assert words(shown, "tree", 1)[3:] == ["50", "1", "51", "25", "10"]
    assert " ".join(words(shown, "steps")) == "50 + 1 = 51 25 − 10 = 15 51 × 15 = 765"


def test_a_tall_scene_has_the_tree_and_the_steps_under_the_idea():
    scene, shown = SolutionPicture(), showing("100 * 4 - 5")
    scene.show_solution(shown)
    for height, forms in ((300, ["idea"]), (900, ["idea", "tree", "steps"])):
        scene.resize(900, height)
        said = {text for text, _ in written(lambda painter, _: scene.draw(painter))}
        assert said == {text for form in forms for text in words(shown, form)}


@pytest.mark.parametrize("target", [394, 395])
def test_only_the_target_is_gold(target):
    shown = showing("100 * 4 - 5", target)
    for form, gold in (("idea", [str(target)]), ("tree", ["395"] if target == 395 else [])):
        drawn = written(lambda painter, box, form=form: draw_solution(painter, box, shown, form))
        assert [text for text, ink in drawn if ink == colours().gold] == gold
    _, (value, ink) = written(SolutionLine(shown, 700, 30, 15).draw)
    assert (value, ink == colours().gold) == ("395", target == 395)


def test_a_long_headline_breaks_outside_brackets_and_is_never_cut():
    shown = showing("(1000 + 400 + 3) * (300 + 61) + 2000 - 50")
    assert SolutionLine(shown, 2000, 30, 20).lines == [f"{shown.text} = "]
    narrow = SolutionLine(shown, 460, 30, 20)
    assert (narrow.lines[0].count("("), "".join(narrow.lines)) == (
        narrow.lines[0].count(")"),
        f"{shown.text} = ",
    )
    assert narrow.size >= 20
    assert 0 < max(width_of(line, narrow.size, bold=True) for line in narrow.lines) < 460


@pytest.mark.parametrize("sideways", [False, True])
def test_no_two_numbers_of_a_tree_crowd(sideways):
    for solution in result_of(solve([2, 3, 5, 7, 9, 25, 50, 100], 9473)).solutions[::25]:
        boxes = lay_out(Way.of(solution), sideways=sideways).values()
        assert not any(grown(a, CLEARANCE - 1).intersects(b) for a, b in combinations(boxes, 2))


def test_the_map_writes_each_family_with_its_share_and_sizes_it_by_that():
    lines = explored("100 75 50 25 2 4 = 300").branches(12).window(0)
    drawing = MapDrawing(QRectF(0, 0, 700, 420), TreeRoot("300", True), lines)
    said = "|".join(text for text, _ in written(lambda painter, _: drawing.draw(painter)))
    heads = [line for line in lines if line.kind is BranchKind.FAMILY]
    for line in heads:
        percent = f"{line.share:.0%}" if line.share >= 0.005 else "<1%"
        assert f"{line.text}|{GUIDE[line.technique].name}|{percent}" in said
    first, second = heads[:2]
    ratio = drawing.thickness(first) / drawing.thickness(second)
    assert ratio == pytest.approx(first.share / second.share)


@pytest.mark.parametrize(
    ("puzzle", "root", "is_gold"),
    [
        ("3 3 8 8 831", "576", False),
        ("1 3 7 10 25 50 831", "830 or 832", False),
        ("3 8 24", "24", True),
    ],
)
def test_the_root_of_the_map_is_what_its_branches_make(puzzle, root, is_gold):
    drawing = MapDrawing(QRectF(0, 0, 700, 420), explored(puzzle).branches(9).root, [])
    ((text, ink),) = written(lambda painter, _: drawing.draw(painter))
    assert (text, ink == colours().gold) == (root, is_gold)


def test_a_harder_target_is_always_a_deeper_shade():
    lightness = [shade_colour(shade, 6).lightnessF() for shade in range(6)]
    assert lightness == sorted(set(lightness), reverse=True)


def test_help_works_an_example_of_each_technique(qtbot):
    page = TechniquesPage(next(iter(GUIDE)))
    qtbot.addWidget(page)
    for line, (technique, entry) in enumerate(GUIDE.items()):
        page.list.setCurrentRow(line)
        assert (page.answer.showing.technique, page.description.text()) == (
            technique,
            str(entry.description),
        )
        assert words(page.answer.showing, "idea")
    page.list.setCurrentRow(0)
    assert page.answer.standing.text() == "Make 183 from 100, 75 and 8"
