"""One solution at a time: its effort, its steps, its technique and its words."""

import re
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from puzzlelab.countdown.checker import judge
from puzzlelab.countdown.explain import difficulty
from puzzlelab.countdown.explain.effort import SMALL_WEIGHTS, WEIGHTS, size
from puzzlelab.countdown.explain.guide import GUIDE
from puzzlelab.countdown.explain.solution import explain_solution
from puzzlelab.countdown.explain.techniques import Technique
from puzzlelab.countdown.explain.terms import Form
from puzzlelab.countdown.explain.ways import form_charges
from puzzlelab.countdown.expression import OPERATORS, Expression
from puzzlelab.countdown.parser import parse_expression
from support.ease_pairs import CLEAR, RANDOM

PAGE = Path(__file__).parents[3] / "docs" / "countdown-methods.md"


def explained(text, target=None):
    expression = parse_expression(text)
    return explain_solution(expression, target or int(expression.value))


def in_order(pairs):
    return sum(explained(easier).effort < explained(harder).effort for easier, harder in pairs)


def test_the_easier_of_a_pair_takes_less_effort():
    assert in_order(CLEAR) == 12
    assert in_order(RANDOM) >= 133


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("7", "TILE 1"),
        ("7+7", "TILE 1, LAYER 1, GAP 3, LAST_TILE 1"),
        ("75*6", "TILE 2, LAYER 1, PRODUCT 1, MULTIPLIER 2.5, DIGIT 1"),
        ("73*6", "TILE 2, LAYER 1, PRODUCT 1, MULTIPLIER 2.5, DIGIT 2, UNROUND 1.5"),
        ("438/6", "TILE 2, LAYER 1, DIVISION 1, MULTIPLIER 2.5, DIGIT 2, UNROUND 1.5"),
        (
            "100*8-5-3",
            "TILE 4, LAYER 2, FALL 1, GAP 5.125, LAST_TILE 1, PRODUCT 1, MULTIPLIER 1.5",
        ),
        (
            "(100+8)*7+3",
            "TILE 4, LAYER 3, GAP 2, LAST_TILE 1, AIM 5/64, SUM 1, ADDEND 3, PRODUCT 1, "
            "MULTIPLIER 2.75, DIGIT 2, MADE_FACTOR 1",
        ),
        (
            "(25+2)*(10+7)",
            "TILE 4, LAYER 2, AIM 55/64, SUM 2, ADDEND 3.75, PRODUCT 1, MULTIPLIER 4.0625, "
            "DIGIT 2, UNROUND 1.5, MADE_FACTOR 2",
        ),
        (
            "25*(9*3)",
            "TILE 3, LAYER 1, PRODUCT 2, MULTIPLIER 6.0625, DIGIT 2",
        ),
        (
            "(9*8+1)*6",
            "TILE 4, LAYER 3, SUM 1, PRODUCT 2, MULTIPLIER 5.5, DIGIT 2, UNROUND 1.5, "
            "MADE_FACTOR 1, NO_LARGE_TILE 1",
        ),
        (
            "(100-25)*5+3/3",
            "TILE 4, LAYER 3, FALL 1, GAP 1, AIM 47/64, SUM 1, PRODUCT 1, MULTIPLIER 2.25, "
            "DIGIT 2, MADE_FACTOR 1, ONE 1",
        ),
        (
            "(75*10+6)/2",
            "TILE 4, LAYER 3, SUM 1, ADDEND 2.5, PRODUCT 1, DIVISION 1, MULTIPLIER 2.625, "
            "DIGIT 2, UNROUND 2, MADE_DIVIDEND 1",
        ),
        ("6/(1-3/4)", "TILE 4, LAYER 3, FALL 1, FRACTION 2, SUM 1, DIVISION 2"),
        ("8*3*(5/5)", "TILE 3, LAYER 1, PRODUCT 1, MULTIPLIER 1.5, ONE 1"),
        ("8*3+5-5", "TILE 3, LAYER 1, SUM 1, PRODUCT 1, MULTIPLIER 1.5"),
    ],
)
def test_each_cost_is_counted_as_the_page_says(text, counts):
    found = Counter()
    for cost, count in form_charges(Form.of(parse_expression(text))):
        found[cost.name] += count
    assert +found == {name: Fraction(count) for name, count in map(str.split, counts.split(","))}


def test_values_below_100_have_weights_of_their_own():
    assert [explained(text).effort for text in ("99", "100", "100*8-5-3")] == [0.6, 0.08, 6.61]


def test_size_counts_doublings():
    expected = {0: 0, 1: 0, 2: 1, 3: 1.5, 9: 3.125, 1000: 9.9375, 2**59: 59, Fraction(9, 2): 2}
    assert {number: size(number) for number in expected} == expected


def test_the_page_gives_the_weights_and_the_cuts():
    page = PAGE.read_text()
    weights = re.findall(r"^\| [^|]+ \| (\d\.\d\d) \| (\d\.\d\d) \|$", page, re.MULTILINE)
    assert weights == [
        (f"{WEIGHTS[cost] / 100:.2f}", f"{SMALL_WEIGHTS[cost] / 100:.2f}") for cost in WEIGHTS
    ]
    for row in (
        difficulty.HANDICAPS,
        difficulty.TELEVISION_CUTS,
        difficulty.GAME_24_CUTS,
        difficulty.JUNIOR_CUTS,
        difficulty.STARTER_CUTS,
    ):
        assert " | ".join(f"{each / 100:.2f}" for each in row) in page
    slope, even = difficulty.SLOPE / 100, difficulty.EVEN_DIFFICULTY / 100
    assert f"exp({slope:.2f} × (difficulty − {even:.2f}))" in page


@pytest.mark.parametrize(
    ("found", "said"),
    [
        ("50-1+9", "50 + 9 - 1"),
        ("2+75*6-5", "75 * 6 - 5 + 2"),
        ("9+8-10", "9 + 8 - 10"),
        ("(75*15+1)*50/100", "(75 * 15 + 1) / (100 / 50)"),
        ("(100*50+75)*4/25", "(100 * 50 + 75) / 25 * 4"),
        ("6/50*75", "75 * 6 / 50"),
        ("8*(2/1+1)", "8 * (2 + 1) * 1"),
        ("13-13+8*3", "8 * 3 + 13 - 13"),
        ("(1-4)*(1-9)", "(9 - 1) * (4 - 1)"),
        ("(5-5)/3+12+12", "12 + 12 + (5 - 5) / 3"),
    ],
)
def test_steps_come_in_a_persons_order(found, said):
    assert str(explained(found).expression) == said


@pytest.mark.parametrize(
    ("text", "technique", "heading", "idea"),
    [
        (
            "(50*6-75+7)*4", "split-multiplication", "232 × 4",
            "225 × 4 is 28 short, and 28 is 7 × 4. So add 7 to the 225 first: 232 × 4. "
            "Make 225 as 50 × 6 − 75.",
        ),
        (
            "(25+6)*(10+7)+9", "near-multiple", "527 + 9",
            "Working back, 536 − 9 leaves 527 to make. Trying each prime in turn, 17 is the first "
            "to divide 527: it is 31 × 17. Make 31 as 25 + 6, and 17 as 10 + 7.",
        ),
        ("100", "sum", "100", "100 is one of the tiles."),
        ("100+75+8", "sum", "100 + 83", "100 + 75 is 175, which is 8 short. Add 8."),
        (
            "100+4*3-2", "sum-of-parts", "100 + 10",
            "Start from 100, which is 10 short. Add 12, and take off 2. Make 12 as 4 × 3.",
        ),
        ("3*3+8+7", "sum-of-parts", "15 + 9", "3 × 3 is 9, which is 15 short. Add 8 and 7."),
        (
            "100/2+40+30", "sum-of-parts", "70 + 50",
            "100 ÷ 2 + 40 is 90, which is 30 short. Add 30.",
        ),
        (
            "100*8-5-3", "near-multiple", "800 − 8",
            "100 × 8 is 800, which is 8 too many. Take off 5 and 3.",
        ),
        (
            "75*6-5+2", "near-multiple", "450 − 3",
            "75 × 6 is 450, which is 3 too many. Take off 5, and add 2.",
        ),
        (
            "25*(10+8)+7+2", "near-multiple", "450 + 9",
            "25 × 18 is 450, which is 9 short. Add 7 and 2. Make 18 as 10 + 8.",
        ),
        ("6*6-12", "near-multiple", "36 − 12", "6 × 6 is 36, which is 12 too many. Take off 12."),
        ("4*3+7+5", "near-multiple", "12 + 12", "4 × 3 is 12, which is 12 short. Add 7 and 5."),
        (
            "(75-6)*4", "split-multiplication", "69 × 4",
            "75 × 4 is 24 too many, and 24 is 6 × 4. So take 6 off the 75 first: 69 × 4.",
        ),
        (
            "(100+8)*7+3", "split-multiplication", "108 × 7 + 3",
            "100 × 7 is 59 short, and 59 is 8 × 7 + 3. So add 8 to the 100 first: 108 × 7 + 3.",
        ),
        (
            "(25+2)*(10+2)", "split-multiplication", "27 × 12",
            "25 × 12 is 24 short, and 24 is 2 × 12. So add 2 to the 25 first: 27 × 12. Make 12 as"
            " 10 + 2.",
        ),
        (
            "(25+4)*(10+3)", "factorise", "29 × 13",
            "Trying each prime in turn, 13 is the first to divide 377: it is 29 × 13. "
            "Make 29 as 25 + 4, and 13 as 10 + 3.",
        ),
        (
            "(10+9)*(5+4)", "factorise", "19 × 9",
            "The digits of 171 add up to 9, so 9 divides it: it is 19 × 9. Make 19 as 10 + 9, and "
            "another 9 as 5 + 4.",
        ),
        (
            "9*3*6+8+5-3", "near-multiple", "162 + 10",
            "27 × 6 is 162, which is 10 short. Add 8 and 5, and take off 3. Make 27 as 9 × 3.",
        ),
        (
            "(7+6)*(9+1)", "factorise", "13 × 10",
            "130 ends in 0: it is 13 × 10. Make 13 as 7 + 6, and 10 as 9 + 1.",
        ),
        (
            "(75+5)*9-1", "near-multiple", "720 − 1",
            "80 × 9 is 720, which is 1 too many. Take off 1. Make 80 as 75 + 5.",
        ),
        ("(13-1)*2", "factorise", "12 × 2", "24 is 12 × 2. Make 12 as 13 − 1."),
        ("8*3*1", "factorise", "8 × 3", "24 is 8 × 3. Multiplying by 1 changes nothing."),
        (
            "100*6+75*3+2", "two-products", "600 + 227",
            "100 × 6 + 225 is 825, which is 2 short. Add 2. Make 225 as 75 × 3.",
        ),
        (
            "100*9-75*3", "two-products", "900 − 225",
            "100 × 9 is 900, which is 225 too many. Make 225 as 75 × 3.",
        ),
        (
            "9*8+50-7*6", "two-products", "72 + 8",
            "9 × 8 + 50 is 122, which is 42 too many. Make 42 as 7 × 6.",
        ),
        (
            "((100+6)*75*3-50)/25", "divide-down", "23,800 ÷ 25",
            "952 is 106 × 9 − 2, where 9 is 75 × 3 ÷ 25, and 2 is 50 ÷ 25. So one division serves"
            " each part: (106 × 75 × 3 − 50) ÷ 25. Make 106 as 100 + 6.",
        ),
        (
            "100/4-1", "divide-down", "100 ÷ 4 − 1",
            "100 ÷ 4 is 25, which is 1 too many. Take off 1.",
        ),
        ("8/(3-8/3)", "fraction", "8 ÷ (1/3)", "24 is 8 ÷ (1/3). Make 1/3 as 3 − 8 ÷ 3."),
        (
            "(5-1/5)*5+3", "fraction", "5 × (24/5) + 3",
            "5 × (24/5) is 24, which is 3 short. Add 3. Make 24/5 as 5 − 1 ÷ 5.",
        ),
        ("(7/2+5/2)*4", "fraction", "6 × 4", "24 is 6 × 4. Make 6 as 7 ÷ 2 + 5 ÷ 2."),
        (
            "(75*25-9)/(100/50)+5", "937.5", "1,866 ÷ 2 + 5",
            "Working back, 938 − 5 leaves 933 to make. 75 × 50 × 25 ÷ 100 is 937.5, and 933 is "
            "4.5 less. Each 1 taken off 75 × 25 is worth 1/2, so take 9 off it.",
        ),
        (
            "(100*50+75)/25*4", "197-203", "203 × 4",
            "812 is 203 × 4. The four large tiles make 203 as (100 × 50 + 75) ÷ 25, which is 200 "
            "+ 3.",
        ),
        (
            "(100*75-50)/25+3", "298-302", "7,450 ÷ 25 + 3",
            "Working back, 301 − 3 leaves 298 to make. The four large tiles make 298 as (100 × "
            "75 − 50) ÷ 25, which is 300 − 2.",
        ),
        (
            "(75*50+100)/25*6", "146-154", "154 × 6",
            "924 is 154 × 6. The four large tiles make 154 as (75 × 50 + 100) ÷ 25, which is 150 "
            "+ 4.",
        ),
        (
            "(75*50+100)/25*5", "146-154", "3,850 ÷ 5",
            "770 is 154 × 5. The four large tiles make 154 as (75 × 50 + 100) ÷ 25, which is 150 "
            "+ 4.",
        ),
        ("7*7-13-12", "other", "49 − 25", "7 × 7 is 49, which is 25 too many. Take off 13 and 12."),
        (
            "(7*3+2)*7+3", "near-multiple", "161 + 3",
            "Try a multiple of 7: 23 × 7 is 161, which is 3 short. Add 3. Make 23 as 7 × 3 + 2.",
        ),
        (
            "75*9+50/(6+6-7)", "near-multiple", "675 + 10",
            "75 × 9 is 675, which is 10 short. Make 10 as 50 ÷ 5, and 5 as 6 + 6 − 7.",
        ),
        (
            "(100+25-10-6)*8", "split-multiplication", "109 × 8",
            "100 × 8 is 72 short, and 72 is 9 × 8. So add 9 to the 100 first: 109 × 8. Make 9 as "
            "25 − 10 − 6.",
        ),
        (
            "(50-4)*(8+7)+75", "split-multiplication", "46 × 15 + 75",
            "50 × 15 + 75 is 60 too many, and 60 is 4 × 15. So take 4 off the 50 first: 46 × 15 +"
            " 75. Make 15 as 8 + 7.",
        ),
        (
            "(50+8)*(9+5)", "factorise", "58 × 14",
            "812 is even: it is 406 × 2, and 406 is 58 × 7. So 812 is 58 × 14. Make 58 as 50 + 8,"
            " and 14 as 9 + 5.",
        ),
        (
            "(10*6-2)*(5-3)", "factorise", "58 × 2",
            "116 is even: it is 58 × 2. Make 58 as 10 × 6 − 2, and another 2 as 5 − 3.",
        ),
        (
            "(100-2)*6+50+25", "near-multiple", "588 + 75",
            "Working back, 663 − 50 − 25 is 588, which is 98 × 6. Make 98 as 100 − 2.",
        ),
        (
            "(50+8)*7*2", "factorise", "58 × 14",
            "Try dividing by the tiles: 812 ÷ 7 ÷ 2 is 58. So 812 is 58 × 14. Make 58 as 50 + 8, "
            "and 14 as 7 × 2.",
        ),
        (
            "((9+1)*8+3-3)*7", "factorise", "56 × 10",
            "560 is 80 × 7. Make 80 as (9 + 1) × 8. The rest cancels out: 3 − 3.",
        ),
        (
            "(50*25+2)*75/100", "937.5", "93,900 ÷ 100",
            "75 × 50 × 25 ÷ 100 is 937.5, and 939 is 1.5 more. Each 1 added to 50 × 25 is worth "
            "3/4, so add 2 to it.",
        ),
        (
            "(75*50-6)/(100/25)", "937.5", "3,744 ÷ 4",
            "75 × 50 × 25 ÷ 100 is 937.5, and 936 is 1.5 less. Each 1 taken off 75 × 50 is worth "
            "1/4, so take 6 off it.",
        ),
        (
            "(75*50*25+5*10)/100", "937.5", "93,800 ÷ 100",
            "75 × 50 × 25 ÷ 100 is 937.5, and 938 is 0.5 more. Each 1 added to 75 × 50 × 25 is "
            "worth 1/100, so add 50 to it. Make another 50 as 10 × 5.",
        ),
        (
            "(100-25)*10+2", "near-multiple", "750 + 2",
            "75 × 10 is 750, which is 2 short. Add 2. Make 75 as 100 − 25.",
        ),
        (
            "(100+50)*5+9+2", "near-multiple", "750 + 11",
            "150 × 5 is 750, which is 11 short. Add 9 and 2. Make 150 as 100 + 50.",
        ),
        (
            "(100-8)*5+10+1", "split-multiplication", "92 × 5 + 11",
            "100 × 5 is 29 too many, and 8 × 5 is 40, which more than covers that. So take 8 off "
            "the 100 first: 92 × 5, or 460, which is 11 short. Add 10 and 1.",
        ),
        (
            "(100+6)*7+50-3", "split-multiplication", "106 × 7 + 47",
            "100 × 7 + 50 is 39 short, and 6 × 7 is 42, which more than covers that. So add 6 to "
            "the 100 first: 106 × 7 + 50, or 792, which is 3 too many. Take off 3.",
        ),
        (
            "(75*(50+1)+100)/25*3", "factorise", "157 × 3",
            "471 is 157 × 3. In turn, 157 is 51 × 3 + 4, where 3 is 75 ÷ 25, and 4 is 100 ÷ 25. "
            "So one division serves each part: (51 × 75 + 100) ÷ 25. Make 51 as 50 + 1.",
        ),
        (
            "(75-7)*10+6", "split-multiplication", "68 × 10 + 6",
            "686 is 680 + 6, and 680 is 68 × 10. So take 7 off the 75 first: 68 × 10 + 6.",
        ),
        (
            "(7*6+5)*4+4", "near-multiple", "188 + 4",
            "Working back, 192 − 4 is 188, which is 47 × 4. Make 47 as 7 × 6 + 5.",
        ),
        (
            "(100-1)*6", "split-multiplication", "99 × 6",
            "100 × 6 is 6 too many. So take 1 off the 100 first: 99 × 6.",
        ),
        (
            "(100*4-4)*50/75", "divide-down", "19,800 ÷ 75",
            "Cancel first: 50 ÷ 75 is 2/3, and 396 × (2/3) is 264. Make 396 as 100 × 4 − 4.",
        ),
        (
            "(75*25-3)/2", "divide-down", "1,872 ÷ 2",
            "To get 936 by dividing by 2, you need 1,872. Make 1,872 as 75 × 25 − 3.",
        ),
    ],
)  # fmt: skip
def test_each_has_a_technique_a_heading_and_an_idea(text, technique, heading, idea):
    found = explained(text)
    assert (found.technique, str(found.heading), str(found.idea)) == (technique, heading, idea)


def test_a_near_miss_says_how_far_off_it_is():
    idea = explained("100*8-9", 793).idea
    assert (
        str(idea)
        == "Aim for 791, which is 2 away. 100 × 8 is 800, which is 9 too many. Take off 9."
    )


@pytest.mark.parametrize("technique", Technique)
def test_the_guide_teaches_each_technique_by_a_true_example(technique):
    entry = GUIDE[technique]
    assert entry.example.technique is technique
    assert judge(str(entry.example.expression), entry.puzzle).points == 10
    assert f"| `{technique}` |" in PAGE.read_text()


@pytest.mark.parametrize(
    ("one", "other", "mirrored"),
    [
        ("9+(5+3)/8", "9+8/(5+3)", True),
        ("9+2*3/6", "9+6/2/3", True),
        ("8*(2+1)/1", "8*(2+1*1)", True),
        ("11+13*5/5", "(11+13)*(5/5)", True),
        ("4*6*(2+2)/4", "4*4*6/(2+2)", True),
        ("9+(5+3)/8", "9+(8-3)/5", False),
        ("8*3+13-13", "8*(3+13-13)", False),
        ("(2+2)*6", "2*2*6", False),
        ("9+5-3-2", "9+3+2-5", False),
    ],
)
def test_mirror_images_are_one_form(one, other, mirrored):
    forms = [Form.of(parse_expression(text)) for text in (one, other)]
    assert (forms[0].fingerprint == forms[1].fingerprint) == mirrored
    assert not mirrored or explained(one) == explained(other)


workings = st.recursive(
    st.sampled_from([1, 1, 2, 3, 4, 6, 25, 50, 75, 100]).map(lambda tile: (tile,)),
    lambda inner: st.builds(
        lambda a, b, sign: (*a, *b, sign), inner, inner, st.sampled_from(OPERATORS)
    ),
    max_leaves=7,
)


@given(workings.map(Expression))
def test_any_working_keeps_its_tiles_and_value_however_it_strays(working):
    try:
        value = working.value
    except ZeroDivisionError:
        value = 0
    assume(value > 0 and value.denominator == 1)
    found = explain_solution(working, 24)
    assert (found.expression.value, Counter(found.expression.tiles)) == (
        value,
        Counter(working.tiles),
    )
    assert str(found.idea).endswith(".")
    if all(step.result > 0 and step.result.denominator == 1 for step in working.steps()):
        assert all(step.result > 0 and step.result.denominator == 1 for step in found.steps)
