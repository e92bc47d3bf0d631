import pytest

from puzzlelab.common.errors import InputError
from puzzlelab.common.work import result_of
from puzzlelab.countdown.explain.solution import explain_solution
from puzzlelab.countdown.explain.techniques import Technique
from puzzlelab.countdown.play.rounds import Game, Grade
from puzzlelab.countdown.play.selection import Selection
from puzzlelab.countdown.play.worksheet import CountdownRecipe


def test_the_key_gives_the_sum_and_the_idea():
    exercise = result_of(CountdownRecipe().draw(102))
    assert (exercise.puzzle.tiles, exercise.working) == (
        (50, 6, 2, 9, 8, 1),
        "50 × (8 + 6 − 1) = 650",
    )
    assert str(exercise.idea) == "Factors: 650 is 13 × 50. Make 13 from other tiles."


def test_a_target_that_cannot_be_made_says_so():
    recipe = CountdownRecipe(Game.TWENTY_FOUR, Selection(Grade.ANY))
    exercises = [result_of(recipe.draw(seed)) for seed in range(12)]
    missed = [not each.working.endswith("= 24") for each in exercises]
    assert any(missed)
    assert [str(each.idea).startswith("It cannot be made exactly.") for each in exercises] == missed


def test_a_technique_needs_its_tiles():
    with pytest.raises(InputError, match="need four large tiles"):
        CountdownRecipe(Game.ONE_LARGE, Selection(technique=Technique.TRICK_937))


@pytest.mark.parametrize("selection", [Selection(), Selection(level=5)])
def test_a_long_pack_has_the_rounds_of_play_once_it_shares_its_tables(selection):
    recipe = CountdownRecipe(selection=selection)
    for seed in range(200 if selection.level is None else 30):
        result_of(recipe.draw(seed))
    assert recipe._sieve._shared
    for seed in range(8):
        printed, played = result_of(recipe.draw(seed)), result_of(selection.draw(seed, recipe.game))
        assert printed.puzzle == played.puzzle
        assert printed.easiest == explain_solution(played.easiest, played.puzzle.target)
