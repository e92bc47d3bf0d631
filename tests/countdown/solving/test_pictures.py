from fractions import Fraction

import pytest

from puzzlelab.common.wording import phrase
from puzzlelab.countdown.explain.guide import GUIDE
from puzzlelab.countdown.explain.solution import explain_solution
from puzzlelab.countdown.explain.techniques import Technique
from puzzlelab.countdown.parser import parse_expression
from puzzlelab.countdown.puzzle import GAME_24, TELEVISION
from puzzlelab.countdown.solving.pictures import (
    AreaBlock,
    AreaPicture,
    EqualShares,
    NumberLine,
    NumberLineJump,
    PictureLabel,
)
from puzzlelab.countdown.solving.shown import ShownSolution
from support.exploring import explored


def showing(working):
    expression = parse_expression(working)
    explained = explain_solution(expression, expression.value)
    return ShownSolution.of(explained, expression.value, phrase("Your method"))


def test_a_near_multiple_hops_there_and_jumps_back_close_up():
    shown = showing("100 * 8 - 5 - 3")
    assert shown.steps == ["100 × 8 = 800", "800 − 5 = 795", "795 − 3 = 792"]
    assert shown.picture == NumberLine(
        (
            NumberLineJump(0, 800, "100 × 8", hops=8, ready=1, step=1),
            NumberLineJump(800, 795, "− 5", hops=1, ready=2, step=2),
            NumberLineJump(795, 792, "− 3", hops=1, ready=3, step=3),
        ),
        far=1,
    )
    assert shown.picture.jumps[0].landing(3) == 300
    assert showing("13 + 9 + 2").picture.far == 3


def test_a_second_product_is_known_a_step_before_it_is_added():
    line = showing("100 * 6 + 75 * 3 + 2").picture
    assert (line.jumps[1], line.far) == (
        NumberLineJump(600, 825, "+ 75 × 3", 3, ready=2, step=3),
        2,
    )
    assert line.jumps[1].landing(1) == 675


@pytest.mark.parametrize(
    ("working", "start"),
    [
        ("100 * 4 - 50 - 5", 350),
        ("100 + 75 + 50 + 25 - 7 + 2", 250),
        ("75 * 10 + 50 + 25 - 4 + 3", 825),
        ("75 * 10 - 25 + 2", 750),
    ],
)
def test_the_close_up_starts_where_neither_line_is_crowded(working, start):
    line = showing(working).picture
    assert line.jumps[line.far].start == start


def test_a_small_jump_is_labelled_with_its_size_and_worked_out_above():
    shown = showing("50 * 6 + 9 * 3 + 7")
    assert [jump.text for jump in shown.picture.jumps] == ["50 × 6", "+ 27", "+ 7"]
    assert [label.text for label in shown.groundwork] == ["9 × 3 = 27"]


def test_a_split_multiplication_adds_a_strip_or_cuts_one_off():
    assert showing("(100 + 8) * 7 + 3").picture == AreaPicture(
        width=PictureLabel("100 + 8 = 108", 1),
        height=PictureLabel("7", 0),
        rows=7,
        blocks=(AreaBlock(100, "100 × 7", "700"), AreaBlock(8, "8 × 7", "+ 56")),
        step=2,
        sums=(PictureLabel("700 + 56 = 756", 2), PictureLabel("700 + 56 + 3 = 759", 3)),
    )
    cut = showing("(75 - 4 - 3) * (6 + 4) - 1").picture
    assert cut.blocks == (AreaBlock(75, "75 × 10", "750"), AreaBlock(-7, "7 × 10", "− 70"))
    assert (cut.width.text, cut.height) == ("75 − 4 − 3 = 68", PictureLabel("6 + 4 = 10", 3))


@pytest.mark.parametrize(
    ("working", "idea", "blocks"),
    [
        ("(50 + 25 - 9 + 6) * 10", "75 × 10 is 30 too many", ["75 × 10", "3 × 10"]),
        ("(75 + 50 - 8 * 2) * (100 / 25)", "125 × 4 is 64 too many", ["125 × 4", "16 × 4"]),
        ("(50 + 4 - 3) * (7 + 6)", "50 × 13 is 13 short", ["50 × 13", "1 × 13"]),
        ("(75 + 10 - 8) * 8 + 100 * 3", "75 × 8 + 300 is 16 short", ["75 × 8", "2 × 8"]),
        ("((9 + 1) * 10 - 6) * 7 + 4", "100 × 7 is 38 too many", ["100 × 7", "6 × 7"]),
        ("(100 + 50 / 25) * 9 + 75 / 5", "100 × 9 is 33 short", ["100 × 9", "2 × 9"]),
        ("(75 - 6 - 6) * 10", "630 is 63 × 10", ["63 × 10"]),
        (
            "((7 * 4 + 9) * 4 + 7) * 6",
            "930 is 155 × 6. In turn, 155 − 7 is 148, which is 37 × 4. Make 37 as 7 × 4 + 9.",
            ["155 × 6"],
        ),
    ],
)
def test_a_picture_is_split_where_its_idea_splits_and_nowhere_else(working, idea, blocks):
    shown = showing(working)
    assert str(shown.idea).startswith(idea)
    assert [block.working for block in shown.picture.blocks] == blocks


def test_factors_are_the_sides_of_one_block():
    area = showing("(10 + 9) * (25 + 4)").picture
    assert (area.width.text, area.height.text) == ("25 + 4 = 29", "10 + 9 = 19")
    assert (area.rows, area.blocks) == (19, (AreaBlock(29, "29 × 19", "551"),))


def test_a_division_shares_out_each_term():
    assert showing("(100 * 50 + 75) / 25 * 4").picture == EqualShares(
        whole=(AreaBlock(5000, "100 × 50", "5,000"), AreaBlock(75, "", "+ 75")),
        ready=(1, 2),
        parts=25,
        cut="25 equal parts",
        part=(AreaBlock(200, "5,000 ÷ 25", "200"), AreaBlock(3, "75 ÷ 25", "+ 3")),
        step=3,
        sums=(PictureLabel("200 + 3 = 203", 3), PictureLabel("(200 + 3) × 4 = 812", 4)),
    )
    halved = showing("(75 * 25 - 9) / (100 / 50) + 5").picture
    assert halved.sums[-1].text == "937.5 − 4.5 + 5 = 938"
    unsplit = showing("(100 * 50 + 1) / 3").picture
    assert [block.amount for block in (*unsplit.whole, *unsplit.part)] == ["5,001", "1,667"]


def test_dividing_by_a_fraction_counts_the_parts_of_that_size():
    shares = showing("8 / (3 - 8 / 3)").picture
    assert (shares.cut, shares.part[0].size) == ("24 equal parts", Fraction(1, 3))
    assert shares.part[0].working == "3 − (8/3)"
    assert showing("8 / (3 - 8 / 3)").groundwork == [
        PictureLabel("8 ÷ 3 = 8/3", 1),
        PictureLabel("3 − (8/3) = 1/3", 2),
    ]
    assert showing("(5 - 1 / 5) * 5").picture.sums[-1].text == "25 − 1 = 24"


def test_each_technique_has_its_kind_of_picture():
    kinds = {technique: type(showing(entry.working).picture) for technique, entry in GUIDE.items()}
    assert [technique for technique, kind in kinds.items() if kind is AreaPicture] == [
        Technique.SPLIT_MULTIPLICATION,
        Technique.FACTORISE,
        Technique.DIVIDE_DOWN,
    ]
    shared = {"fraction", "937.5", "197-203", "298-302", "146-154"}
    assert {technique for technique, kind in kinds.items() if kind is EqualShares} == shared


def comes_to(text):
    plain = text.translate(str.maketrans("−×÷", "-*/", ",")).replace(".5", "+1/2")
    return parse_expression(" ".join(f"({w})" if "+1/2" in w else w for w in plain.split())).value


@pytest.mark.parametrize(
    ("puzzle", "rules"),
    [
        ("25 50 75 100 5 9 = 938", TELEVISION),
        ("100 75 25 4 7 6 = 858", TELEVISION),
        ("50 100 6 6 10 3 = 502", TELEVISION),
        ("1 2 4 6 9 = 24", GAME_24),
    ],
)
def test_every_sum_in_every_picture_is_true_and_ends_on_the_answer(puzzle, rules):
    model = explored(puzzle, rules)
    for entry in range(len(model.results)):
        shown = model.results.showing(entry)
        picture, value = shown.picture, shown.expression.value
        if isinstance(picture, NumberLine):
            starts, ends = zip(*((jump.start, jump.end) for jump in picture.jumps), strict=True)
            assert (*starts, value) == (0, *ends)
            continue
        sides = (picture.width, picture.height) if isinstance(picture, AreaPicture) else ()
        for label in (*sides, *picture.sums):
            assert len(set(map(comes_to, label.text.split(" = ")))) == 1, shown.text
        assert picture.sums[-1].step == len(shown.steps)
        assert picture.sums[-1].text.endswith(f" = {value}")


def test_a_division_that_cancels_first_is_the_product_that_is_left():
    shown = showing("((100 + 6) * 75 * 3 - 50) / 25")
    area = shown.picture
    assert (area.width.text, area.height.text) == ("100 + 6 = 106", "75 × 3 ÷ 25 = 9")
    assert (area.blocks, area.sums[-1].text) == (
        (AreaBlock(106, "106 × 9", "954"),),
        "106 × 9 − 2 = 952",
    )
    assert shown.groundwork == []
    partly = showing("(100 * 4 - 4) * 50 / 75")
    assert (partly.picture.height.text, partly.picture.sums[-1].text) == (
        "50 ÷ 75 = 2/3",
        "396 × (2/3) = 264",
    )
    assert [label.text for label in partly.groundwork] == ["100 × 4 = 400"]
