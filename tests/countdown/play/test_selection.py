from collections import Counter

import pytest

from puzzlelab.common.errors import InputError
from puzzlelab.common.seeds import Dice
from puzzlelab.common.work import result_of
from puzzlelab.countdown import Technique, draw_rounds, explain_puzzle
from puzzlelab.countdown.play import selection
from puzzlelab.countdown.play.rounds import Game, Grade, Round, draw_round, prepare_round
from puzzlelab.countdown.play.selection import BY_LEVEL, DRILLS, Selection
from puzzlelab.countdown.puzzle import LARGE_TILES, SMALL_TILES, Puzzle

FACTORS = Selection(technique=Technique.FACTORISE)


@pytest.mark.parametrize("game", Game)
def test_every_game_has_every_level(game):
    assert [result_of(each.draw(3, game)).level for each in BY_LEVEL] == [1, 2, 3, 4, 5]


@pytest.mark.parametrize("drill", DRILLS, ids=Selection.to_json)
def test_a_drill_gives_a_round_whose_easiest_solution_has_its_technique(drill):
    drawn = result_of(drill.draw(2, drill.game_for(Game.NO_LARGE)))
    assert (drawn.technique, drawn.easiest.value) == (drill.technique, drawn.puzzle.target)


def test_a_round_has_the_level_that_solve_gives_it_even_after_storage():
    drawn = Round.from_json(result_of(BY_LEVEL[3].draw(1, Game.TWO_LARGE)).to_json())
    explained = explain_puzzle(drawn.puzzle.tiles, drawn.puzzle.target)
    assert drawn.level == explained.level == 4
    hopeless = result_of(prepare_round(Puzzle((1, 1, 2, 2, 3, 3), 999)))
    assert (hopeless.level, hopeless.technique, hopeless.easiest.value) == (None, None, 81)


def test_seeds_keep_their_rounds():
    assert str(result_of(BY_LEVEL[2].draw(7, Game.TWO_LARGE)).puzzle) == "100 25 9 6 8 9 -> 833"
    assert str(result_of(FACTORS.draw(7, Game.FRENCH)).puzzle) == "5 2 8 1 7 6 -> 266"
    assert str(result_of(draw_round(7, Game.FRENCH)).puzzle) == "8 5 75 1 7 50 -> 626"
    hard = result_of(Selection(Grade.HARD).draw(7, Game.ONE_LARGE))
    assert hard == result_of(draw_round(7, Game.ONE_LARGE, Grade.HARD))


def test_an_impossible_pairing_is_an_error(monkeypatch):
    with pytest.raises(InputError, match=r"“The 937\.5 trick” need four large tiles"):
        Selection(technique=Technique.TRICK_937).draw(1, Game.FRENCH)
    with pytest.raises(InputError, match="only one of"):
        Selection(Grade.HARD, level=2)
    monkeypatch.setattr(selection, "PATIENCE", 3)
    with pytest.raises(InputError, match="in 3 tries"):
        result_of(Selection(technique=Technique.DIVIDE_DOWN).draw(1, Game.NO_LARGE))


def test_a_selection_is_stored_as_a_word():
    every = [*map(Selection, Grade), *BY_LEVEL, *DRILLS]
    assert [Selection.from_json(each.to_json()) for each in every] == every
    assert str(Selection(Grade.HARD).label(Game.FRENCH)) == "All six tiles needed"
    assert str(Selection(Grade.HARD).label(Game.TWENTY_FOUR)) == "Only one solution"


def test_the_french_draw_takes_six_of_the_24_tiles_as_they_come():
    dice, pool = Dice("test", 1), Counter(SMALL_TILES + LARGE_TILES)
    puzzles = [Game.FRENCH.draw(dice) for _ in range(5000)]
    assert all(len(each.tiles) == 6 and Counter(each.tiles) <= pool for each in puzzles)
    targets = [each.target for each in puzzles]
    assert (min(targets), max(targets)) == (101, 999)
    none_large = sum(max(each.tiles) <= 10 for each in puzzles) / len(puzzles)
    assert none_large == pytest.approx(38760 / 134596, abs=0.02)  # C(20, 6) of C(24, 6)


def test_french_rounds_in_bulk():
    drawn = draw_rounds(300, french=True, seed=1)
    assert sum(tile > 10 for each in drawn for tile in each.tiles) == pytest.approx(300, abs=45)
    with pytest.raises(InputError, match="to chance"):
        draw_rounds(french=True, large=2)
