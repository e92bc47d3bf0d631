import random
import re

import pytest

from puzzlelab.common.work import result_of
from puzzlelab.countdown.expression import pretty
from puzzlelab.countdown.play.coach import AnswerKind, debrief
from puzzlelab.countdown.puzzle import GAME_24, Puzzle, Rules
from support.near_misses import BARRED, legal_value, near_misses

ROUND = Puzzle((75, 4, 10, 6, 6, 100), 282)
EASY = Puzzle((100, 25, 8, 3, 5, 6), 792)


def after(puzzle, text):
    return result_of(debrief(puzzle, text))


def marked(runs):
    return "".join(f"[{text}]" if changed else text for text, changed in runs)


@pytest.mark.parametrize(
    "text", ["75 × 4 − 10 − 6", "75*4=300\n300-10=290\n290-6=284", "75 * 4 - 10 - 6 = 282"]
)
def test_a_near_miss_is_mended_and_every_change_is_told_and_marked(text):
    told = after(ROUND, text)
    assert (told.outcome, str(told.headline)) == (AnswerKind.REPAIRED, "Two changes make 282.")
    assert str(told.repair.advice) == (
        "Take the 6 off before multiplying: (75 − 6) × 4. "
        "Add the other 6 instead of subtracting the 10."
    )
    assert marked(told.repair.before) == "75 × 4 [− 10 − 6]"
    assert marked(told.repair.after) == "[(]75 [− 6)] × 4 [+ 6]"


@pytest.mark.parametrize(
    ("tiles", "target", "text", "mended", "advice"),
    [
        ("75 4 3", 297, "75*4+3", "75 × 4 [− 3]", "Subtract the 3 instead of adding it."),
        ("75 4 3", 297, "3+75*4", "75 × 4 [− 3]", "Subtract the 3 instead of adding it."),
        ("75 4 3", 303, "75*4", "75 × 4 [+ 3]", "Add the 3 at the end."),
        ("75 4 3", 300, "75*4-3", "75 × 4", "Do not subtract the 3."),
        ("75 4 3 9", 309, "75*4+3", "75 × 4 + [9]", "Use the 9 instead of the 3."),
        (
            "75 4 3", 312, "75*4+3", "[(]75 [+ 3)] × 4",
            "Add the 3 before multiplying: (75 + 3) × 4.",
        ),
        ("75 4 3", 303, "(75+3)*4", "75 × 4 [+ 3]", "Add the 3 after multiplying, not before."),
        (
            *("75 4 3", 288, "75*4", "[(]75 [− 3)] × 4"),
            "Subtract the 3 from the 75 before multiplying.",
        ),
        ("75 4 3", 229, "75*4+3", "75 × [3] + [4]", "Swap the 4 and the 3 round."),
        ("75 4 3 5", 315, "75*4+5", "75 × 4 + 5 [× 3]", "Multiply the 5 by the 3 first."),
        (
            "75 4 3", 237, "75+4+3", "[(]75 + 4[) × 3]",
            "Work out (75 + 4) × 3 instead of 75 + 4 + 3.",
        ),
        (
            "100 9 75 25", 903, "100*9", "100 × 9 [+ 75 ÷ 25]",
            "Make 3 as 75 ÷ 25, and add it at the end.",
        ),
        (
            "100 9 75 25", 927, "100*9", "[(]100 [+ 75 ÷ 25)] × 9",
            "Make 3 as 75 ÷ 25, and add it to the 100 first.",
        ),
        (
            "100 9 4 3", 888, "100*9-4-3", "100 × 9 − 4 [× 3]",
            "Put the 4 and the 3 together, and subtract 4 × 3.",
        ),
    ],
)  # fmt: skip
def test_each_kind_of_edit_is_put_in_words(tiles, target, text, mended, advice):
    repair = after(Puzzle(tuple(map(int, tiles.split())), target), text).repair
    assert (marked(repair.after), str(repair.advice)) == (mended, advice)


def test_with_no_small_repair_the_easiest_way_is_shown():
    told = after(Puzzle((100, 75, 50, 25, 6, 3), 952), "100 * (6 + 3) + 50")
    assert str(told.headline) == "No small change to your answer makes 952."
    assert (told.repair, str(told.other_title)) == (None, "The easiest way")
    assert told.other.expression.value == 952


@pytest.mark.parametrize("text", ["", "75 *", "75 * 7", "6 / 4", "(75 - 6) * 4 + 6 = 283"])
def test_no_answer_gets_the_easiest_way(text):
    told = after(ROUND, text)
    assert (told.outcome, str(told.other.expression)) == (AnswerKind.UNANSWERED, "(75 - 6) * 4 + 6")


@pytest.mark.parametrize("text", ["100 * 8 - 5 - 3", "8 * 100 - (3 + 5)", "8*100\n5+3\n800-8"])
def test_an_exact_answer_is_named_and_its_reordering_is_not_offered(text):
    told = after(EASY, text)
    assert (str(told.headline), told.other) == ("Spot on! Your technique: Near multiple.", None)


@pytest.mark.parametrize(
    ("puzzle", "text"),
    [
        (Puzzle((50, 10, 4, 9, 8, 7), 773), "(8+7)*50+10+9+4"),
        (Puzzle((100, 25, 8, 3, 5, 6), 792), "100 * (5 + 3) - 8"),
        (Puzzle((100, 75, 50, 25, 8, 2), 802), "100 * 8 + 50 / 25"),
    ],
)
def test_no_way_is_offered_that_is_barely_easier(puzzle, text):
    told = after(puzzle, text)
    assert (told.outcome, told.other) == (AnswerKind.EXACT, None)


def test_a_really_easier_way_is_offered():
    told = after(Puzzle((100, 25, 8, 3, 5, 3), 792), "(25 + 8) * (5 + 3) * 3")
    assert (told.outcome, str(told.other_title)) == (AnswerKind.EXACT, "An easier way")
    assert str(told.other.expression) == "100 * 8 - 5 - 3"


def test_with_no_exact_answer_the_nearest_is_the_aim():
    puzzle = Puzzle((75, 4, 3), 320)
    assert str(after(puzzle, "(75 + 3) * 4").headline).startswith("Nothing gets nearer!")
    assert str(after(puzzle, "75*4+3").headline) == "320 cannot be made. One change makes 312."


def test_the_24_game_is_mended_with_every_card():
    repair = after(Puzzle((3, 3, 8, 8), 24, GAME_24), "8 / (3 + 8 / 3)").repair
    assert str(repair.advice) == "Subtract 8 ÷ 3 instead of adding it."
    repair = after(Puzzle((8, 3, 5, 5), 24, GAME_24), "8 * 3").repair
    assert sorted(repair.expression.tiles) == [3, 5, 5, 8]


@pytest.mark.parametrize("cards", [False, True])
def test_repairs_are_legal_and_reach_the_best_result(cards):
    repaired = 0
    for puzzle, best, text in near_misses(16, cards=cards):
        if repair := after(puzzle, text).repair:
            repaired += 1
            assert abs(legal_value(str(repair.expression), puzzle) - puzzle.target) == best
            assert "".join(run.text for run in repair.after) == pretty(str(repair.expression))
    assert repaired >= 5


@pytest.mark.parametrize(
    ("tiles", "target", "text", "operations", "advice"),
    [
        ((50, 9, 6, 3), 61, "50 + 9", "+-*/", "Make 2 as 6 ÷ 3, and add it at the end."),
        ((50, 9, 6, 3), 61, "50 + 9", "+-*", "Add the 3 at the end."),
        ((20, 2, 2), 24, "20", "+-", "Make 4 as 2 + 2, and add it at the end."),
    ],
)
def test_a_repair_has_only_the_rounds_operations(tiles, target, text, operations, advice):
    told = after(Puzzle(tiles, target, Rules(operations=operations)), text)
    assert str(told.repair.advice) == advice


@pytest.mark.parametrize("operations", BARRED)
def test_no_debrief_speaks_of_a_barred_operation(operations):
    chance, repaired = random.Random(1), 0
    for _ in range(40):
        a, b, c, *_ = tiles = tuple(chance.choices(range(1, 11), k=5))
        text = f"{a} {chance.choice(operations.replace('-', ''))} {b} + {c}"
        puzzle = Puzzle(tiles, chance.randint(5, 40), Rules(operations=operations))
        told = after(puzzle, text)
        said = [told.easiest.expression, told.easiest.idea]
        if told.repair:
            repaired += 1
            said += [told.repair.expression, told.repair.advice]
            best = abs(told.easiest.expression.value - puzzle.target)
            assert abs(legal_value(str(told.repair.expression), puzzle) - puzzle.target) == best
        assert not re.search(BARRED[operations], " ".join(map(str, said)))
    assert repaired >= 20
