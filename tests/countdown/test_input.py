import pytest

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


@pytest.mark.parametrize(
    "label",
    ["R06:", "r6", "Round 6.", "Game 12, round 6:", "#6", "6:", "6.", "6)", "Q3 -", "A:",
     "Monday’s puzzle:\n", "Series 46, episode 3: Numbers:", "第六题："],
)  # fmt: skip
def test_a_label_before_the_tiles_is_passed_over(label):
    assert parse_puzzle(f"{label} 100, 10, 9, 8, 2, 6. Target: 840.") == (
        (100, 10, 9, 8, 2, 6),
        840,
    )


@pytest.mark.parametrize(
    ("text", "tiles", "target"),
    [
        ("R06: 100 10 9 840", (100, 10, 9), 840),
        ("3、8、8、9=24", (3, 8, 8, 9), 24),
        ("A 5 J K = 24", (1, 5, 11, 13), 24),
        ("a,q,j,k: 24", (1, 12, 11, 13), 24),
        ("Q 3 4 5 24", (12, 3, 4, 5), 24),
        ("3 8 A make 24", (3, 8, 1), 24),
        ("6: 7", (6,), 7),
        ("1\u202f250 3 4 = 1257", (1250, 3, 4), 1257),
        ("3 4 1\u00a0050", (3, 4), 1050),
        ("1\u202f250,3,4 = 9", (1250, 3, 4), 9),
        ("1'250 3 100", (1250, 3), 100),
        ("25\u00a075\u00a0100\u00a0175", (25, 75, 100), 175),
        ("75\u00a0100\u00a0175", (75, 100), 175),
        ("75\u202f100\u202f=\u202f175", (75, 100), 175),
        ("5 7 = 1,000,000", (5, 7), 10**6),
        ("5 7 -> 1 250.", (5, 7), 1250),
        ("1e6 2.5e3 = 1E9", (10**6, 2500), 10**9),
    ],
)
def test_other_ways_to_write_a_puzzle(text, tiles, target):
    assert parse_puzzle(text) == (tiles, target)


@pytest.mark.parametrize("target", ["Target:", "GOAL =", "Aim -", "Target number is", "Cible :"])
@pytest.mark.parametrize(
    "tiles", ["Available:", "Your six:", "nums =", "Using the numbers", "Plaques :"]
)
@pytest.mark.parametrize("between", ["\n", ", ", " ", ". ", " | "])
def test_labelled_tiles_and_target_come_in_either_order(target, tiles, between):
    parts = [f"{target} 952", f"{tiles} [25, 50, 75, 100, 3, 6]"]
    for ordered in (parts, parts[::-1]):
        assert parse_puzzle(between.join(ordered)) == ((25, 50, 75, 100, 3, 6), 952)


@pytest.mark.parametrize(
    "text",
    [
        "Target: 952\n25 50 75 100 3 6",
        "Target 952: 25 50 75 100 3 6",
        "Target:\n952\nTiles:\n25\n50\n75\n100\n3\n6",
        "Round 6. Goal: 952. Selection: 25 50 75 100 3 6",
        "Can you make 952 from 25, 50, 75, 100, 3 and 6?",
        "Use 25, 50, 75, 100, 3 and 6 to reach 952.",
        "Use 25 50 75 100 3 6 to make a total of 952",
        "Pool = 25 50 75 100 3 6; goal = 952",
        "**Target:** 952\n**Numbers:** 25 50 75 100 3 6",
        "952 from 25 50 75 100 3 6",
        "25 50 75 100 3 6 -> target 952",
        "25 50 75 100 3 6 (target 952)",
        "Large: 25 50 75 100, small: 3 6, total: 952",
        "Nombre à trouver : 952 ; tirage : 25 50 75 100 3 6",
        '{"target": 952, "nums": [25, 50, 75, 100, 3, 6]}',
        '{"numbers": [25, 50, 75, 100, 3, 6], "target": 952}',
        "2 from the top: 25 50 75 100 3 6 = 952",
    ],
)
def test_words_say_which_is_the_target(text):
    assert parse_puzzle(text) == ((25, 50, 75, 100, 3, 6), 952)


@pytest.mark.parametrize(
    "text",
    [
        "Goal: 952 25 50 75 100 3 6",
        "Episode: 952\nTiles: 25 50 75 100 3 6",
        "Target: 952\nTiles: 25 50 75 100 3 6\nTime: 30",
        "Tiles: 25 50 75 100 3 6\nTarget: 952\nTime: 30",
        "Target: 952\nTiles: 25 50 75 100 3 6\nResult: 950",
        "Target: 952\nTiles: 25 50 75 100 3 6 = 950",
        "Tiles: 25 50 75 100 3 6\nTime: 30\nTarget: 952",
        "25 50\nTarget: 952\n75 100 3 6",
        "Make 952 from two 25 50",
        "Make 952 from 6 numbers 25 50 75 100 3 6",
        "Target: 952, 2 large 4 small",
    ],
)
def test_a_number_that_no_label_explains_is_not_passed_over(text):
    with pytest.raises(InputError):
        parse_puzzle(text)


def test_commas_separate_where_nothing_else_does():
    assert parse_puzzle("75,100 = 175") == parse_puzzle("75,100,175") == ((75, 100), 175)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 2.5 3", "'2.5'"),
        ("1 25.000 3", "'25.000'"),
        ("1 abc 3", "'abc'"),
        ("5,1,000", "ambiguous"),
        ("3 4 1 050", "ambiguous"),
        ("A 5 X K: 24", "'X'"),
        ("25 5O 75: 952", "'5O'"),
        ("1e-3 5 5", "'1e-3'"),
        ("5 1,250 7", "'1,250' is ambiguous"),
        ("5 7 -> 1,25", "one number"),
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
        "9(100+3)",
        "(100+3)(9)",
        "=(100+3)*9",
        "(100➕3)✖️9",
        "(1e2 + 3) * 9",
        "100+3=103 103*9=927",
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


@pytest.mark.parametrize(
    "answer",
    [
        "25+7+9=41x8",
        "25+7=32+9=41x8",
        "25+7=(32+9)x8",
        "25+7+9=41\nx8",
        "25+7+9=41x8x2=656/2",
        "(25+7+9)x8 = 41x8 = 328",
        "(25+7+9)x8 = 41x8",
        "25+7+9 -> 41x8",
        "25+7+9=41, then 41x8=328",
    ],
)
def test_working_may_run_on_from_a_result(answer):
    assert check(answer, [2, 9, 7, 2, 8, 25], 328).points == 10


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("25+7+9=42x8", "25 + 7 + 9 is 41, not 42."),
        ("25+7=33/3", "25 + 7 is 32, not 33."),
        ("25+7+9=41x7", "7 is used too often: it can be used once."),
        ("(25+7+9)x8 = 40x8 = 328", "(25 + 7 + 9) × 8 is 328, not 40."),
    ],
)
def test_a_slip_in_running_working_is_named(answer, reason):
    assert check(answer, [9, 7, 8, 25], 328).reason == reason


@pytest.mark.parametrize(
    "mark",
    ["{}: ", "{}:", "{} : ", "{}. ", "{}.", "{}) ", "{})", "({}) ", "[{}] ", "{} - ", "{}.) ",
     "{}\t", "#{} ", "Step {}: ", "step {} - ", "Étape {} : "],
)  # fmt: skip
@pytest.mark.parametrize("between", ["\n", "; ", " "])
@pytest.mark.parametrize("steps", [("3 + 23 = 26", "26 x 2 = 52"), ("3 + 23", "26 x 2")])
def test_steps_may_be_numbered(mark, between, steps):
    answer = between.join(mark.format(number) + step for number, step in enumerate(steps, 1))
    assert check(answer, [3, 23, 2], 52, use_all=True).points == 10


@pytest.mark.parametrize("marks", [("a)", "b)"), ("(i)", "(ii)"), ("-", "-"), ("*", "*"), "①②"])
def test_steps_may_be_listed(marks):
    assert check("{} 3 + 23 = 26\n{} 26 x 2 = 52".format(*marks), [3, 23, 2], 52).points == 10


@pytest.mark.parametrize(
    ("answer", "tiles", "value"),
    [
        ("1: 3 + 23 = 26", [3, 23], 26),
        ("1: 2 * 48", [1, 2, 48], 24),
        ("1: 2 * 48 = 24", [1, 2, 48], 24),
        ("1:4*8=2\n2:2*24=24", [1, 4, 8, 2, 24], 24),
        ("1 - 3 + 9 = 7\n2 - 1 + 7 = 8", [1, 3, 9, 2, 1], 8),
        ("(1)(3 + 9)", [1, 3, 9], 12),
        ("4 * 6 = 24 / 1", [4, 6, 1], 24),
    ],
)
def test_what_looks_like_a_number_of_a_line_may_be_a_tile(answer, tiles, value):
    verdict = check(answer, tiles, 24, use_all=True, fractions=True)
    assert (verdict.legal, verdict.value) == (True, value)


@pytest.mark.parametrize(
    "grouped", ["7,500", "7.500", "7 500", "7\u00a0500", "7\u202f500", "7'500"]
)
@pytest.mark.parametrize("working", ["100 × 75 = {0}\n{0} + 25", "100 × 75 = {0} + 25 = 7525"])
@pytest.mark.parametrize("fractions", [False, True])
def test_digits_may_be_grouped_in_working(grouped, working, fractions):
    assert check(working.format(grouped), [100, 75, 25, 1], 7525, fractions=fractions).points == 10


@pytest.mark.parametrize(
    ("answer", "tiles"),
    [
        ("1/5=0.2; 5-0.2=4.8; 4.8*5=24", [1, 5, 5, 5]),
        ("1/5=0,2; 5-0,2=4,8; 4,8*5=24", [1, 5, 5, 5]),
        ("9/8 = 1.125 * 64 = 72 / 3 = 24", [9, 8, 64, 3]),
        ("9/8 = 1,125\n1,125 * 64 / 3", [9, 8, 64, 3]),
        ("2(5+4+3)", [2, 3, 4, 5]),
        ("(K - A) * (J - 9)", [1, 9, 11, 13]),
    ],
)
def test_answers_to_the_24_game(answer, tiles):
    assert check(answer, tiles, 24, use_all=True, fractions=True).points == 10


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("(5 - 0.2) * 5", "There is no tile 0.2."),
        ("1/5 = 0.25", "1 ÷ 5 is 1/5, not 0.25."),
        ("1/5 = 0.2; 0.2 + 0.2", "0.2 is used too often: it can be used once."),
        ("5*5*5*5", "5 is used too often: it can be used 3 times."),
    ],
)
def test_a_decimal_only_names_an_earlier_result(answer, reason):
    assert check(answer, [1, 5, 5, 5], 24, fractions=True).reason == reason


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
        ("9 / 3(3)", "ambiguous"),
        ("1 3 + 9", "operator is missing"),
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
    ids=range(15),
)
def test_text_that_is_no_answer_is_refused_with_its_cause(answer, cause):
    with pytest.raises(InputError, match=cause):
        check(answer, [3, 9], 12)
