"""Rules and scoring."""

import msgspec
import pytest

from puzzlelab.countdown import InputError, check
from puzzlelab.countdown.checker import judge
from puzzlelab.countdown.puzzle import GAME_24, Puzzle, Rules, Scoring, read_operations


@pytest.mark.parametrize(
    ("text", "operations"),
    [
        ("+-", "+-"),
        (" − , + ", "+-"),
        ("+-x", "+-*"),
        ("X+–", "+-*"),
        ("'+-*", "+-*"),
        ("+ − × ÷", "+-*/"),
        ("＋－＊／", "+-*/"),
        (":,*,-,+", "+-*/"),
    ],
)
def test_operations_as_people_type_them(text, operations):
    assert read_operations(text) == operations


@pytest.mark.parametrize("text", ["", "+", "+-/", "*/", "+-^", "all", None, 3])
def test_other_operations_are_refused_with_the_choices(text):
    with pytest.raises(InputError, match=r"operations is \+-, \+-\* or \+-\*/, not '"):
        read_operations(text)


def test_stored_rules_are_checked():
    assert msgspec.convert({"use_all": True}, Rules) == Rules(True, False, "+-*/")
    with pytest.raises(msgspec.ValidationError, match="operations"):
        msgspec.convert({"operations": "*/"}, Rules)


@pytest.mark.parametrize(
    ("rules", "brief", "full"),
    [
        (Rules(), "Each tile at most once, in whole numbers", "Use each tile at most once."),
        (Rules(True), "Every tile, in whole numbers", "Use every tile."),
        (Rules(False, True), "Fractions allowed", "Fractions are allowed."),
        (GAME_24, "Every tile, fractions allowed", "Use every tile; fractions are allowed."),
        (Rules(False, True, "+-"), "+ − only", "Use only + and −."),
        (
            Rules(True, False, "+-*"),
            "+ − × only; every tile",
            "Use every tile, and only +, − and ×.",
        ),
    ],
)
def test_rules_in_words(rules, brief, full):
    assert (str(rules.in_brief()), str(rules.in_full())) == (brief, full)


@pytest.mark.parametrize(
    ("answer", "operations", "reason"),
    [
        ("8 / 2 + 3", "+-*", "8 ÷ 2 uses ÷, and this round allows only +, − and ×."),
        ("8 / 3", "+-*", "8 ÷ 3 uses ÷, and this round allows only +, − and ×."),
        ("8 - 3 = 5, 5 x 2 = 10", "+-", "5 × 2 uses ×, and this round allows only + and −."),
        ("2(8 - 3)", "+-", "2 × 5 uses ×, and this round allows only + and −."),
        ("2 - 3 + 8", "+-", "2 − 3 is negative; each step must be positive."),
    ],
)
@pytest.mark.parametrize("fractions", [False, True])
def test_the_checker_names_a_barred_sign(answer, operations, reason, fractions):
    verdict = check(answer, [8, 2, 3], 7, operations=operations, fractions=fractions)
    assert (verdict.legal, verdict.points, verdict.reason) == (False, 0, reason)


@pytest.mark.parametrize(
    ("scoring", "target", "points"),
    [
        (Scoring.TELEVISION, 19, [10, 7, 7, 7, 7, 7, 5, 5, 5, 5, 5, 0]),
        (Scoring.PROPORTIONAL, 952, [10, 7, 7, 7, 7, 7, 5, 5, 5, 5, 5, 0]),
        (Scoring.PROPORTIONAL, 99, [10, 7, 7, 7, 7, 5, 5, 5, 5, 5, 0, 0]),
        (Scoring.PROPORTIONAL, 20, [10, 7, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0]),
        (Scoring.PROPORTIONAL, 19, [10, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]),
        (Scoring.EXACT, 952, [10, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]),
    ],
)
def test_points_by_distance(scoring, target, points):
    assert [scoring.points(distance, target) for distance in range(12)] == points


def test_a_puzzle_is_scored_in_its_usual_way_unless_told_otherwise():
    assert check("9", [9, 1, 2, 3], 19).points == 5
    assert check("9", [9, 1, 2, 3], 19, operations="+-").points == 0
    hand = Puzzle((9, 9, 2, 3), 24, GAME_24)
    assert judge("9 + 9 + 2 + 3", hand).points == 0
    assert judge("9 + 9 + 2 + 3", hand, Scoring.TELEVISION).points == 7
    assert check("9 + 9 + 2 + 3", hand.tiles, 24, use_all=True, fractions=True).points == 7
