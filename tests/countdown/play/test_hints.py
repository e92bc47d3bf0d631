import json
import random
from fractions import Fraction
from functools import cache
from itertools import permutations

import pytest

from puzzlelab.common.errors import InputError
from puzzlelab.common.seeds import Dice
from puzzlelab.common.work import result_of
from puzzlelab.countdown import explain_puzzle
from puzzlelab.countdown.play.checker import judge
from puzzlelab.countdown.play.coach import Hint, Stage, Standing, debrief, next_hint
from puzzlelab.countdown.play.rounds import draw, draw_24
from puzzlelab.countdown.play.working import Working
from puzzlelab.countdown.puzzle import GAME_24, Puzzle, Rules

ROUND = Puzzle((75, 4, 10, 6, 6, 100), 282)
EASY = Puzzle((100, 25, 8, 3, 5, 6), 792)
HAND = Puzzle((3, 3, 8, 8), 24, GAME_24)


def hints(puzzle, *texts):
    """One for each state of the working, with a restart after each."""
    given = []
    for text in texts:
        hint = result_of(next_hint(puzzle, text, given[-1] if given else None))
        given.append(Hint.from_json(json.loads(json.dumps(hint.to_json())), puzzle))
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
        "712 is 8 × 89.",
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
    assert (hint.stage, hint.route[-1].result) == (Stage.TECHNIQUE, 792)
    assert str(hint.lines[0]) == "You can get there from your 125."


@pytest.mark.parametrize("text", ["75 - 6", "(75 - 6", "(75 - 6) *", "75-6=", "75 − 6 = 69\n69 ×"])
def test_half_written_working_is_followed(text):
    assert said(ROUND, text, text) == [
        "You can get there from your 69.",
        "Split multiplication. Adjust a large tile before multiplying, "
        "so that the multiplier works twice.",
        "282 is 276 + 6.",
    ]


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
    assert (hint.standing, hint.helps) == (Standing.DONE, True)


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
    with pytest.raises(InputError):
        Hint.from_json(hints(ROUND, "")[0].to_json() | damage, ROUND)


@cache
def reachable(numbers, rules):
    """By the plain definition."""
    values = set() if rules.use_all and numbers[1:] else set(numbers)
    for first, second in permutations(range(len(numbers)), 2):
        a, b = numbers[first], numbers[second]
        rest = [n for place, n in enumerate(numbers) if place not in (first, second)]
        for result in (a + b, a - b, a * b, *([Fraction(a, b)] if b else [])):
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
    puzzle = draw_24(dice) if seed % 2 else draw(dice, seed % 5)
    rules = puzzle.rules
    easiest = explain_puzzle(puzzle.tiles, puzzle.target, **vars(rules)).easiest
    best = abs(easiest.expression.value - puzzle.target)
    (fresh,) = hints(puzzle, "")
    assert fresh.route == easiest.steps

    working = Working(puzzle)
    for _ in range(chance.randint(1, 2) if rules.use_all else chance.randint(2, 3)):
        click_at_random(working, chance)
    left = tuple(sorted(number for number in working.rack.places if number is not None))
    aims = {aim for aim in (puzzle.target - best, puzzle.target + best) if aim > 0}
    hint = result_of(next_hint(puzzle, working.text, fresh))
    assert (hint.standing is Standing.STUCK) == (not aims & reachable(left, rules))

    lines, route = working.text.splitlines()[: len(hint.kept)], hint.route
    for _ in range(len(route) + 2):
        lines += map(str, hint.told)
        hint = result_of(next_hint(puzzle, "\n".join(lines), hint))
        assert hint.lines
        assert hint.route == route[len(route) - len(hint.route) :]
    assert judge("\n".join(lines) if route else str(hint.goal), puzzle).distance == best


def test_the_technique_is_that_of_the_whole_solution_as_the_debrief_names_it():
    puzzle = Puzzle((25, 50, 75, 100, 3, 6), 952)
    (hint,) = hints(puzzle, "100+3")
    whole = "\n".join(map(str, hint.kept + hint.route))
    assert hint.technique == result_of(debrief(puzzle, whole)).own.technique
    assert str(hint.lines[1]).startswith("Split multiplication.")


def test_a_hand_with_a_number_to_spare_is_told_what_to_do_with_it():
    assert said(Puzzle((6, 13, 1, 5), 24, GAME_24), "", "") == [
        "Sum. Add and subtract to make 24.",
        "Use up what is left as a 1, to multiply or divide by.",
        "24 is 13 + 11.",
    ]


def test_a_target_on_the_rack_needs_no_help_though_another_line_came_after():
    assert not hints(ROUND, "(75 - 6) * 4 + 6\n100 + 10")[0].helps
