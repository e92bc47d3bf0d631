import pytest

from puzzlelab.common.work import result_of
from puzzlelab.setgame import make_puzzle, parse_cards
from puzzlelab.setgame.play.deals import Deal
from puzzlelab.setgame.play.sheets import Exercise, SetRecipe
from puzzlelab.setgame.variants import USUAL


def test_answers_are_the_letters_of_the_cards():
    cards = parse_cards("1R@0 1GOS 2R@0 2GOS 3R@0")
    exercise = Exercise(7, USUAL, cards)
    assert (str(exercise.task(3)), exercise.answers) == ("3. Find 1 set", ("ACE",))
    assert exercise.cards == dict(zip("ABCDE", cards, strict=True))


@pytest.mark.parametrize(
    ("sets", "task", "footer"),
    [(0, "1. Is there a set?", "Puzzle"), (14, "1. Find 14 sets", "Puzzle with 14 sets")],
)
def test_a_puzzle_is_that_of_its_seed(sets, task, footer):
    recipe = SetRecipe(sets=sets)
    exercise = result_of(recipe.draw(1))
    assert exercise.layout == make_puzzle(12, sets, seed=1).cards
    assert (str(exercise.task(1)), str(recipe.description)) == (task, footer)
    assert len(set(exercise.answers)) == sets


@pytest.mark.parametrize(
    ("mode", "task"),
    [("beginner", "1. Find 3 sets"), ("five", "1. Find 1 set"), ("superset", "1. Find 1 SuperSet")],
)
def test_any_other_mode_has_the_first_layout_of_that_game(mode, task):
    exercise = result_of(SetRecipe(mode).draw(100))
    assert (exercise.layout, str(exercise.task(1))) == (Deal(mode, 100).table().layout, task)
    for answer in exercise.answers:
        assert exercise.variant.is_set([exercise.cards[letter] for letter in answer])
