import random
import re
from fractions import Fraction
from functools import cache
from itertools import permutations

import pytest

from puzzlelab.common.errors import InputError
from puzzlelab.common.seeds import Dice
from puzzlelab.common.work import result_of
from puzzlelab.countdown import explain_puzzle
from puzzlelab.countdown.checker import judge
from puzzlelab.countdown.play.coach import Hint, HintDetail, WorkingState, debrief, next_hint
from puzzlelab.countdown.play.working import Working
from puzzlelab.countdown.puzzle import GAME_24, Puzzle, Rules
from puzzlelab.storage.values import DAMAGE
from support.near_misses import BARRED, thrown
from support.stored import as_json, from_json

ROUND = Puzzle((75, 4, 10, 6, 6, 100), 282)
EASY = Puzzle((100, 25, 8, 3, 5, 6), 792)
HAND = Puzzle((3, 3, 8, 8), 24, GAME_24)


def hints(puzzle, *texts):
    """One for each state of the working, with a restart after each."""
    given = []
    for text in texts:
        hint = result_of(next_hint(puzzle, text, given[-1] if given else None))
        given.append(from_json(Hint, as_json(hint), puzzle))
        assert (given[-1], given[-1].lines) == (hint, hint.lines)
    return given


def said(puzzle, *texts):
    return [str(line) for line in hints(puzzle, *texts)[-1].lines]


def newest(puzzle, *texts):
    return [str(hint.lines[-1]) for hint in hints(puzzle, *texts)]


def test_hints_go_from_the_technique_to_the_key_number_to_the_steps():
    puzzle = Puzzle((8, 9, 10, 1), 712)
    assert newest(puzzle, *[""] * 5) == [
        "Factors. Split the target into factors, and make each.",
        "712 is 89 × 8.",
        "10 × 9 = 90",
        "90 − 1 = 89",
        "89 × 8 = 712",
    ]
    *_, all_told, again = hints(puzzle, *[""] * 6)
    assert again == all_told


def test_a_hint_that_is_followed_gives_way_to_the_next():
    assert newest(ROUND, "", "", "", "75 - 6 = 69", "75 - 6 = 69\n4 x 69")[1:] == [
        "282 is 69 × 4 + 6.",
        "75 − 6 = 69",
        "69 × 4 = 276",
        "276 + 6 = 282",
    ]


def test_the_same_idea_in_another_order_does_not_start_again():
    assert newest(EASY, "", "", "100 * 8 - 3")[1:] == ["792 is 800 − 8.", "797 − 5 = 792"]


def test_another_idea_is_hinted_from_its_technique():
    *_, hint = hints(EASY, "", "", "", "100 + 25")
    assert (hint.stage, hint.route[-1].result) == (HintDetail.TECHNIQUE, 792)
    assert str(hint.lines[0]) == "You can get there from your 125."


@pytest.mark.parametrize("text", ["75 - 6", "(75 - 6", "(75 - 6) *", "75-6=", "75 − 6 = 69\n69 ×"])
def test_half_written_working_is_followed(text):
    assert said(ROUND, text, text) == ["Multiply your 69, then adjust.", "282 is 276 + 6."]


@pytest.mark.parametrize("before", [(), ("",), ("8 + 7",)])
def test_a_hint_does_not_ask_for_what_was_just_done(before):
    lines = said(Puzzle((50, 10, 4, 9, 8, 7), 773), *before, "(8+7)*50")
    steps = ["750 + 10 = 760"] if before else []
    assert lines == ["Go on from 750: you need 23 more.", *steps]


@pytest.mark.parametrize(
    ("puzzle", "text", "line"),
    [
        (EASY, "100 * 8", "Go on from 800: you need 8 less."),
        (Puzzle((25, 4, 10, 9), 551), "25 + 4", "Multiply your 29 to end on 551."),
        (Puzzle((100, 6, 75, 3), 825), "75 * 3", "Keep your 225 to add or take off at the end."),
        (
            Puzzle((8, 3, 5, 5), 24, GAME_24),
            "8 * 3",
            "You have made 24, but there are numbers left.",
        ),
    ],
)
def test_a_hint_says_what_the_players_number_is_for(puzzle, text, line):
    assert said(puzzle, text)[0] == line


def test_a_sum_that_waits_for_a_product_is_not_taken_as_done():
    assert hints(ROUND, "100 + 75 *")[0] == hints(ROUND, "")[0]


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("75 * 4 - 10 - 6", "You cannot make 282 from here.", "Start again from the tiles."),
        ("(75-6)*4+10", "You cannot make 282 from here.", "Go back one step, to 69 × 4 = 276."),
        ("(75-6)*4+10-6", "You cannot make 282 from here.", "Go back 2 steps, to 69 × 4 = 276."),
        ("75 - 6 = 68", "Your working has a mistake in it.", "Go on from 75 − 6 = 69."),
        ("(75 - 6) / 4", "Your working has a mistake in it.", "Go on from 75 − 6 = 69."),
        ("75-6\n69*4.5", "Your working has a mistake in it.", "Go on from 75 − 6 = 69."),
        ("75 * 7", "Your working has a mistake in it.", "Start again from the tiles."),
        ("75-6\nhm?", "The hints cannot follow all of your working.", "Go on from 75 − 6 = 69."),
    ],
)
def test_working_that_cannot_go_on_is_told_how_far_to_go_back(text, first, second):
    assert said(ROUND, text)[:2] == [first, second]


def test_a_number_that_is_of_no_use_is_left_aside():
    assert said(Puzzle((100, 7, 9, 9), 700), "9 * 9") == [
        "You can still get there, without your 81.",
        "One step will do it.",
    ]


def test_a_target_that_is_a_tile_or_was_passed():
    assert said(Puzzle((100, 1, 2), 100), "") == [
        "100 is one of the tiles. Give it alone as your answer."
    ]
    assert said(ROUND, "(75 - 6) * 4 + 6 + 10")[1:] == [
        "Go back one step, to 276 + 6 = 282.",
        "You have already made 282. End your working there.",
    ]


def test_exact_working_needs_no_help():
    (hint,) = hints(ROUND, "(75 - 6) * 4 + 6")
    assert (str(*hint.lines), hint.helps) == ("Your working already makes 282. Hand it in.", False)


def test_with_no_exact_answer_the_nearest_is_the_aim():
    puzzle = Puzzle((1, 2, 3), 100)
    assert said(puzzle, "")[0] == "100 cannot be made. Aim for 9."
    (hint,) = hints(puzzle, "(1 + 2) * 3")
    assert (hint.standing, hint.helps) == (WorkingState.DONE, True)


def test_the_24_game_goes_through_fractions_and_uses_every_card():
    assert newest(HAND, "8/3", "8/3", "8/3", "8/3\n3 - (8/3) = 1/3") == [
        "Go through a fraction, which a later step turns whole again.",
        "24 is 8 ÷ (1/3).",
        "3 − (8/3) = 1/3",
        "8 ÷ (1/3) = 24",
    ]
    assert said(HAND, "3 * 8")[0] == "You cannot make 24 from here."
    assert hints(Puzzle((8, 3, 5, 5), 24, GAME_24), "3 * 8")[0].route[-1].result == 24


def test_a_large_rack_with_a_fraction_is_not_called_hopeless():
    puzzle = Puzzle((1, 2, 3, 4, 5, 6, 7), 28, Rules(fractions=True))
    assert said(puzzle, "1 / 7")[0] == "The hints cannot follow all of your working."


@pytest.mark.parametrize(
    "damage",
    [{"goal": 283}, {"kept": [["75", "/", "0"]]}, {"kept": [["9", "+", "9"]]}, {"known": 1}],
)
def test_a_stored_hint_must_fit_its_round(damage):
    with pytest.raises(DAMAGE):
        from_json(Hint, as_json(hints(ROUND, "")[0]) | damage, ROUND)


@cache
def reachable(numbers, rules):
    """By the plain definition."""
    values = set() if rules.use_all and numbers[1:] else set(numbers)
    for first, second in permutations(range(len(numbers)), 2):
        a, b = numbers[first], numbers[second]
        rest = [n for place, n in enumerate(numbers) if place not in (first, second)]
        results = (a + b, a - b, a * b, *([Fraction(a, b)] if b else []))
        for result in results[: len(rules.operations)]:
            if rules.fractions or (result > 0 and result.denominator == 1):
                values |= reachable(tuple(sorted([*rest, result])), rules)
    return values


def click_at_random(working, chance):
    places = [place for place, number in enumerate(working.rack.places) if number is not None]
    left, right = chance.sample(places, 2)
    try:
        if working.picked_place != left:
            working.picked_sign = None
            working.pick_place(left)
        working.pick_sign(chance.choice("+-*/"))
        working.pick_place(right)
    except InputError:
        click_at_random(working, chance)


@pytest.mark.parametrize("seed", range(24))
def test_after_any_clicks_the_hints_are_true_and_lead_to_the_best_result(seed):
    chance, dice = random.Random(seed), Dice("hints", seed)
    puzzle = thrown(24 if seed % 2 else seed % 5, dice)
    rules = {"use_all": puzzle.rules.use_all, "fractions": puzzle.rules.fractions}
    easiest = explain_puzzle(puzzle.tiles, puzzle.target, **rules).easiest
    assert_hints_are_true(puzzle, easiest, chance)


@pytest.mark.parametrize("operations", ["+-", "+-*"])
@pytest.mark.parametrize("seed", range(16))
def test_hints_keep_to_the_operations(seed, operations):
    chance = random.Random(seed)
    tiles = tuple(chance.choices(range(1, 11), k=5))
    target = chance.randint(5, 30 if operations == "+-" else 200)
    puzzle = Puzzle(tiles, target, Rules(seed % 2 == 1, False, operations))
    easiest = result_of(debrief(puzzle, "")).easiest
    least = min(abs(value - target) for value in reachable(tuple(sorted(tiles)), puzzle.rules))
    assert abs(easiest.expression.value - target) == least
    assert_hints_are_true(puzzle, easiest, chance)


def test_hints_from_a_number_too_large_for_a_tile_keep_to_the_operations():
    def standing(operations):
        puzzle = Puzzle((2000, 1000, 500, 2), 1_000_000, Rules(operations=operations))
        return hints(puzzle, "2000 * 1000")[0].standing

    assert (standing("+-*"), standing("+-*/")) == (WorkingState.STUCK, WorkingState.OPEN)


def test_a_barred_sign_is_a_mistake():
    (hint,) = hints(Puzzle((8, 2, 3, 1), 7, Rules(operations="+-*")), "8 / 2 = 4")
    assert (hint.standing, hint.kept) == (WorkingState.MISTAKEN, ())


def assert_hints_are_true(puzzle, easiest, chance):
    rules = puzzle.rules
    best = abs(easiest.expression.value - puzzle.target)
    (fresh,) = hints(puzzle, "")
    assert fresh.route == easiest.steps

    working = Working(puzzle)
    for _ in range(chance.randint(1, 2) if rules.use_all else chance.randint(2, 3)):
        click_at_random(working, chance)
    left = tuple(sorted(number for number in working.rack.places if number is not None))
    aims = {aim for aim in (puzzle.target - best, puzzle.target + best) if aim > 0}
    hint = result_of(next_hint(puzzle, working.text, fresh))
    assert (hint.standing is WorkingState.STUCK) == (not aims & reachable(left, rules))
    if hint.standing is WorkingState.DONE:  # by luck
        assert hint.goal in aims & set(left)
        return

    lines, route = working.text.splitlines()[: len(hint.kept)], hint.route
    for _ in range(len(route) + 2):
        lines += map(str, hint.told)
        hint = result_of(next_hint(puzzle, "\n".join(lines), hint))
        assert hint.lines
        told = " ".join(map(str, hint.lines))
        assert not (rules.bars_a_sign and re.search(BARRED[rules.operations], told))
        assert hint.route == route[len(route) - len(hint.route) :]
    assert judge("\n".join(lines) if route else str(hint.goal), puzzle).distance == best


def test_the_technique_is_that_of_the_whole_solution_as_the_debrief_names_it():
    puzzle = Puzzle((25, 50, 75, 100, 3, 6), 952)
    (hint,) = hints(puzzle, "100+3")
    whole = "\n".join(map(str, hint.kept + hint.route))
    assert hint.technique == result_of(debrief(puzzle, whole)).own.technique
    assert hint.technique == "split-multiplication"


def test_a_hand_with_a_number_to_spare_is_told_what_to_do_with_it():
    assert said(Puzzle((6, 13, 1, 5), 24, GAME_24), "", "") == [
        "Sum. Add and subtract to make 24.",
        "Use up what is left as a 1, and multiply by it.",
        "24 is 13 + 11.",
    ]


def test_a_target_on_the_rack_needs_no_help_though_another_line_came_after():
    assert not hints(ROUND, "(75 - 6) * 4 + 6\n100 + 10")[0].helps
