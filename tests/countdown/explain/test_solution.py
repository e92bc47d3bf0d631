"""One solution at a time: its effort, its steps, its technique and its words."""

import re
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from puzzlelab.countdown.explain.difficulty import GAME_24_CUTS, TELEVISION_CUTS
from puzzlelab.countdown.explain.effort import WEIGHTS, pieces
from puzzlelab.countdown.explain.guide import GUIDE
from puzzlelab.countdown.explain.solution import explain_solution
from puzzlelab.countdown.explain.techniques import Technique
from puzzlelab.countdown.explain.terms import Form
from puzzlelab.countdown.expression import OPERATORS, Expression
from puzzlelab.countdown.parser import parse_expression
from puzzlelab.countdown.play.checker import judge
from support.ease_pairs import FITTED, GIVEN

PAGE = Path(__file__).parents[3] / "docs" / "countdown-explain.md"


def explained(text, target=None):
    expression = parse_expression(text)
    return explain_solution(expression, target or int(expression.value))


def in_order(pairs):
    return sum(explained(easier).effort < explained(harder).effort for easier, harder in pairs)


def test_the_easier_of_a_pair_takes_less_effort():
    assert in_order(GIVEN) == 12
    assert in_order(FITTED) >= 138


@pytest.mark.parametrize(
    ("text", "hundredths"),
    [
        ("7", 44),
        ("7+1", 2 * 44 + 81),
        ("7+7", 44 + 90 + 81),
        ("100*8-5-3", 4 * 44 + 83 + 2 * 90 + 2 * 81),
        ("75*6", 2 * 44 + 83 + 31 + 81),
        ("73*6", 2 * 44 + 83 + 31 + 199 + 81),
        ("73*2", 2 * 44 + 83 + 31 + 199 / 2 + 81),
        ("25*18", 2 * 44 + 83 + 31 + 199 / 2 + 81),
        ("438/6", 2 * 44 + 83 + 31 + 199 + 81),
        ("(25+2)*(10+7)", 4 * 44 + 2 * 90 + 83 + 31 + 3 * 199 + 2 * 17 + 2 * 81),
        ("6*6-12", 2 * 44 + 83 + 31 + 90 + 2 * 81 + 192 / 2),
        ("6/(1-3/4)", 4 * 44 + 2 * (83 + 31) + 199 + 86 + 2 * 70 + 3 * 81),
        ("8*3*(5/5)", 3 * 44 + 83 + 31 + 81),
        ("8*3+5-5", 3 * 44 + 83 + 31 + 81 + 98 + 90),
    ],
)
def test_effort_is_the_sum_of_its_costs(text, hundredths):
    assert explained(text).effort == int(hundredths) / 100


def test_numbers_are_multiplied_in_pieces():
    expected = {13: 1, 14: 2, 15: 1.5, 75: 1, 105: 1.5, 120: 1.5, 250: 1, 700: 1, 952: 3}
    assert {number: pieces(number) for number in expected} == expected


def test_the_page_gives_the_weights_and_the_cuts():
    page = PAGE.read_text()
    weights = re.findall(r"^\| [^|]+ \| (\d\.\d\d) \|$", page, re.MULTILINE)
    assert weights == [f"{weight / 100:.2f}" for weight in WEIGHTS.values()]
    for cuts in (TELEVISION_CUTS, GAME_24_CUTS):
        assert " | ".join(f"{cut / 100:.2f}" for cut in cuts) in page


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
        ("100", "sum", "100", "100 is one of the tiles."),
        ("100+75+8", "sum", "100 + 83", "Start from 100. Add 75 and 8."),
        ("100+4*3-2", "sum-of-parts", "100 + 10", "Start from 100. Add 12, and take off 2."),
        ("3*3+8+7", "sum-of-parts", "9 + 15", "Make 9 first. Add 8 and 7."),
        ("100/2+40+30", "sum-of-parts", "50 + 70", "Make 50 first. Add 40 and 30."),
        ("100*8-5-3", "near-multiple", "800 − 8", "800 is near. Take off 5 and 3."),
        ("75*6-5+2", "near-multiple", "450 − 3", "450 is near. Take off 5, and add 2."),
        ("25*(10+8)+7+2", "near-multiple", "450 + 9", "450 is near. Add 7 and 2."),
        ("6*6-12", "near-multiple", "36 − 12", "36 is near. Take off 12."),
        ("4*3+7+5", "near-multiple", "12 + 12", "12 is near. Add 7 and 5."),
        (
            "(75-6)*4", "split-multiplication", "69 × 4",
            "Take 6 off 75 before multiplying: 69 × 4 is 276.",
        ),
        (
            "(100+8)*7+3", "split-multiplication", "108 × 7 + 3",
            "Add 8 to 100 before multiplying: 108 × 7 is 756. Add 3.",
        ),
        (
            "(25+2)*(10+2)", "split-multiplication", "27 × 12",
            "Add 2 to 25 before multiplying: 27 × 12 is 324.",
        ),
        ("(25+2)*(10+3)", "factorise", "13 × 27", "351 is 13 × 27. Make each factor."),
        ("(10+9)*(25+4)", "factorise", "19 × 29", "551 is 19 × 29. Make each factor."),
        ("(13-1)*2", "factorise", "2 × 12", "24 is 2 × 12. Make 12 from other tiles."),
        ("8*3*1", "factorise", "3 × 8", "24 is 3 × 8. What is left over changes nothing."),
        ("100*6+75*3+2", "two-products", "600 + 227", "Make 600 and 225, and add them. Add 2."),
        (
            "100*9-75*3", "two-products", "900 − 225",
            "Make 900 and 225, and take one from the other.",
        ),
        ("9*8+50-7*6", "two-products", "72 + 8", "Make 72 and 42. Add 50, and take off 42."),
        (
            "((100+6)*75*3-50)/25", "divide-down", "23,800 ÷ 25",
            "Go up to 23,800, and divide by 25 to get 952.",
        ),
        ("100/4-1", "divide-down", "100 ÷ 4 − 1", "Divide 100 by 4 to get 25. Take off 1."),
        ("8/(3-8/3)", "fraction", "8 ÷ (1/3)", "Go through the fraction 1/3: 8 ÷ (1/3) is 24."),
        (
            "(5-1/5)*5+3", "fraction", "5 × (24/5) + 3",
            "Go through the fraction 24/5: 5 × (24/5) is 24. Add 3.",
        ),
        (
            "(7/2+5/2)*4", "fraction", "6 × 4",
            "Go through the fraction 7/2: (7/2) + (5/2) is 6. Then 6 × 4 is 24.",
        ),
        (
            "(75*25-9)/(100/50)+5", "937.5", "1,866 ÷ 2 + 5",
            "Half of 75 × 25 is 937.5. Make 1,866 in place of 1,875, and 100 ÷ 50 halves it to "
            "933. Add 5.",
        ),
        (
            "(100*50+75)/25*4", "197-203", "203 × 4",
            "The four large tiles make 203, as (100 × 50 + 75) ÷ 25. Then 203 × 4 is 812.",
        ),
        (
            "(100*75-50)/25+3", "298-302", "7,450 ÷ 25 + 3",
            "The four large tiles make 298, as (100 × 75 − 50) ÷ 25. Add 3.",
        ),
        (
            "(75*50+100)/25*6", "146-154", "154 × 6",
            "The four large tiles make 154, as (75 × 50 + 100) ÷ 25. Then 154 × 6 is 924.",
        ),
        (
            "(75*50+100)/25*5", "146-154", "3,850 ÷ 5",
            "The four large tiles make 154, as (75 × 50 + 100) ÷ 25. Then 154 × 5 is 770.",
        ),
        ("7*7-13-12", "other", "49 − 25", "Go far past, to 49. Take off 13 and 12."),
    ],
)  # fmt: skip
def test_each_has_a_technique_a_heading_and_an_idea(text, technique, heading, idea):
    found = explained(text)
    assert (found.technique, str(found.heading), str(found.idea)) == (technique, heading, idea)


def test_a_near_miss_says_how_far_off_it_is():
    idea = explained("100*8-9", 793).idea
    assert str(idea) == "800 is near. Take off 9. That is 2 away from 793."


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
