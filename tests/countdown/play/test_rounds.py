from collections import Counter

import pytest

from puzzlelab.common.work import result_of
from puzzlelab.countdown import solve
from puzzlelab.countdown.play.rounds import Game, Grade, draw_round, prepare_round
from puzzlelab.countdown.puzzle import GAME_24, LARGE_TILES, SMALL_TILES, Puzzle


@pytest.mark.parametrize("large", range(5))
@pytest.mark.parametrize(
    ("grade", "fewest"), [(Grade.EASY, {1, 2, 3}), (Grade.MEDIUM, {4, 5}), (Grade.HARD, {6})]
)
def test_a_round_is_drawn_as_on_television_at_its_grade(large, grade, fewest):
    drawn = result_of(draw_round(large, Game(str(large)), grade))
    tiles = drawn.puzzle.tiles
    assert (len(tiles), sum(tile > 10 for tile in tiles)) == (6, large)
    assert Counter(tiles) <= Counter(LARGE_TILES + SMALL_TILES)
    search = result_of(solve(tiles, drawn.puzzle.target))
    assert (search.distance, drawn.simplest) == (0, search.solutions.simplest_first()[0])
    assert len(drawn.simplest.tiles) in fewest


def test_a_hard_hand_of_24_has_one_solution():
    puzzle = result_of(draw_round(1, Game.TWENTY_FOUR, Grade.HARD)).puzzle
    assert len(result_of(solve(puzzle.tiles, 24, use_all=True, fractions=True)).solutions) == 1


def test_a_seeded_round_never_changes():
    rounds = (
        draw_round(1, Game.TWO_LARGE),
        draw_round(1, Game.ONE_LARGE, Grade.HARD),
        draw_round(1, Game.TWENTY_FOUR),
    )
    assert [str(result_of(drawing).puzzle) for drawing in rounds] == [
        "75 50 4 5 10 6 -> 389",
        "100 6 8 10 5 10 -> 746",
        "4 6 1 3 -> 24",
    ]


@pytest.mark.parametrize(
    ("hand", "solutions", "grade"),
    [
        ((2, 2, 2, 2), 0, Grade.ANY),
        ((2, 2, 2, 5), 1, Grade.HARD),
        ((2, 2, 2, 3), 2, Grade.MEDIUM),
        ((2, 2, 3, 3), 3, Grade.MEDIUM),
        ((2, 2, 2, 4), 4, Grade.EASY),
    ],
)
def test_a_hand_is_graded_by_its_number_of_solutions(hand, solutions, grade):
    search = result_of(solve(hand, 24, use_all=True, fractions=True))
    assert (0 if search.distance else len(search.solutions)) == solutions
    assert result_of(prepare_round(Puzzle(hand, 24, GAME_24))).grade is grade


def test_only_any_round_may_be_impossible():
    def distances(grade):
        return [result_of(draw_round(seed, Game.NO_LARGE, grade)).distance for seed in range(20)]

    assert (any(distances(Grade.ANY)), any(distances(Grade.SOLVABLE))) == (True, False)
