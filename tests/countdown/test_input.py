import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlelab.countdown import InputError, check, parse_puzzle
from puzzlelab.countdown.notation import parse_target_range
from support.countdown_figures import ANSWERS


@pytest.mark.parametrize(
    "text",
    [
        "25 50 75 100 3 6 952",
        "25,50,75,100,3,6,952",
        "25,50,75,100,3,6 952",
        "[25, 50, 75, 100, 3, 6] -> 952",
        "25.0\t50.00\t75.0\t100.0\t3.0\t6.0\t952.0",
        "25;50;75;100;3;6=952",
        "\ufeff25\t50\u00a075\u2009100\r\n3\n6 : 952\n",
        "Numbers: 25 50 75 100 3 6\nTarget: 952.",
        "Target: 952, numbers: 25 50 75 100 3 6",
        "(25) (50) (75) (100) (3) (6) → ９５２",
    ],
)
def test_a_puzzle_is_read_as_people_write_it(text):
    assert parse_puzzle(text) == ((25, 50, 75, 100, 3, 6), 952)


def test_commas_separate_where_nothing_else_does():
    assert parse_puzzle("75,100 = 175") == parse_puzzle("75,100,175") == ((75, 100), 175)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 2.5 3", "'2.5'"),
        ("1 25.000 3", "'25.000'"),
        ("1 abc 3", "'abc'"),
        ("5,1,000", "ambiguous"),
        ("1'250 3 100", "ambiguous"),
        ("3 4 1\u00a0050", "ambiguous"),
        ("5 1,250 7", "'1,250' is ambiguous"),
        ("5 7 -> 1,250", "'1,250' is ambiguous"),
        ("5 7 ->", "target is missing"),
        ("5 -> 7 8", "one number"),
        ("5 = 6 = 7", "one target"),
        ("5", "then the target"),
    ],
)
def test_a_bad_puzzle_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_puzzle(text)


@pytest.mark.parametrize(
    "text", ["100-1000", "100 – 1,000", "100 to 1000", "100..1000", "100, 1000"]
)
def test_a_range_of_targets(text):
    assert parse_target_range(text, 10_000) == range(100, 1001)


@pytest.mark.parametrize("case", ANSWERS, ids=lambda case: case["answer"])
def test_the_reference_answers(case):
    verdict = check(
        case["answer"], case["tiles"], case["target"], use_all=case.get("use_all", False)
    )
    assert (verdict.legal, verdict.points) == (case["legal"], case.get("points", 0))


@pytest.mark.parametrize(
    "answer",
    [
        "(100+3)x9",
        "[100 + 3] × 9 = 927",
        "927 = 9 * (100 + 3)",
        "100 + 3 = 103\r\n\r\n103 X 9 = 927\r\n",
        "100 + 3\n103 · 9",
        "100+3=103, 103*9=927.",
        "100+3=103,103*9=927",
        "100 + 3 = 103 x 9 = 927",
        "1. 100 + 3 = 103\n2. 103 x 9 = 927",
        "(100 +\n3) * 9 =",
        "(100 + 3) x\r\n9",
        "(100 + 3)\n* 9",
        "100 + 3 = 103\u2028103 x 9 = 927",
    ],
)
def test_an_answer_is_read_as_people_write_it(answer):
    assert check(answer, [100, 3, 9, 1], 927).points == 10


@pytest.mark.parametrize(("target", "points"), [(927, 10), (932, 7), (921, 5), (937, 5), (938, 0)])
def test_points(target, points):
    assert check("(100 + 3) * 9", [100, 3, 9], target).points == points


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("100 + 4", "There is no tile 4."),
        ("3 * 3 * 3", "3 is used too often: it can be used twice."),
        ("3 - 9 + 100", "3 − 9 is negative; each step must be positive."),
        ("3 - 3 + 100", "3 − 3 is zero; each step must be positive."),
        ("100 / 3", "100 ÷ 3 is not a whole number."),
        ("100 + 3 = 104", "100 + 3 is 103, not 104."),
        ("100 + 3 = 103\n103 + 103 = 206", "103 is used too often: it can be used once."),
        ("100 + 3 = 103\n100 + 9 = 109", "100 is used too often: it can be used once."),
    ],
)
def test_a_fault_is_named(answer, reason):
    verdict = check(answer, [100, 3, 3, 9], 103)
    assert (verdict.legal, verdict.points, verdict.reason) == (False, 0, reason)


def test_fractions_allow_negative_steps_but_only_a_whole_number_scores():
    rules = {"fractions": True, "use_all": True}
    assert check("(1 - 5) * (2 - 8)", [1, 5, 2, 8], 24, **rules).points == 10
    assert check("8/3 = 8/3\n3 - 8/3 = 1/3\n8 / (1/3) = 24", [3, 3, 8, 8], 24, **rules).points == 10
    assert check("6/4 = 6/4; 6/4 * 2 = 3", [6, 4, 2], 3, **rules).points == 10
    assert check("7 / 2", [7, 2], 3, **rules).points == 0
    assert "leaves out 2" in check("7", [7, 2], 7, **rules).reason


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("", "no expression"),
        ("-3 + 9", "no unary minus"),
        ("3 9", "operator is missing"),
        ("3 +", "number is missing"),
        ("(3 + 9", "never closed"),
        ("(3 + 9]", "no partner"),
        ("3 ** 9", "number is missing"),
        ("3.5 + 9", "'3.5'"),
        ("3² + 9", "'²'"),
        ("exit(3)", "'exit'"),
        ("3 + 9 = twelve", "'twelve'"),
        ("(" * 101 + "3" + ")" * 101, "100 levels"),
        ("3+" * 5000 + "3", "10,000 characters"),
    ],
    ids=range(13),
)
def test_text_that_is_no_answer_is_refused_with_its_cause(answer, cause):
    with pytest.raises(InputError, match=cause):
        check(answer, [3, 9], 12)


@given(st.text("0123456789 +-*/x÷()[]=,.;:>\n²½a", max_size=14))
def test_no_text_raises_anything_but_an_input_error(text):
    for read in (parse_puzzle, lambda answer: check(answer, [1, 2, 3], 6, fractions=True)):
        try:
            assert read(text)
        except InputError:
            continue
