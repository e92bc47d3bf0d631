from collections import Counter

import pytest

from puzzlelab.common.clock import Clock
from puzzlelab.common.work import result_of
from puzzlelab.countdown import InputError, solve
from puzzlelab.countdown.play.attempt import Attempt, Phase, Working, total
from puzzlelab.countdown.play.rounds import Grade, draw_round, prepare_round
from puzzlelab.countdown.puzzle import GAME_24, LARGE_TILES, SMALL_TILES, Puzzle

FAMOUS = Puzzle((25, 50, 75, 100, 3, 6), 952)


@pytest.mark.parametrize("large", range(5))
@pytest.mark.parametrize(
    ("level", "fewest"), [(Grade.EASY, {1, 2, 3}), (Grade.MEDIUM, {4, 5}), (Grade.HARD, {6})]
)
def test_a_round_is_drawn_as_on_television_at_its_level(large, level, fewest):
    drawn = result_of(draw_round(large, large, level))
    tiles = drawn.puzzle.tiles
    assert (len(tiles), sum(tile > 10 for tile in tiles)) == (6, large)
    assert Counter(tiles) <= Counter(LARGE_TILES + SMALL_TILES)
    search = result_of(solve(tiles, drawn.puzzle.target))
    assert (search.distance, drawn.simplest) == (0, search.solutions.simplest_first()[0])
    assert len(drawn.simplest.tiles) in fewest


def test_a_hard_hand_of_24_has_one_solution():
    puzzle = result_of(draw_round(1, None, Grade.HARD)).puzzle
    assert len(result_of(solve(puzzle.tiles, 24, use_all=True, fractions=True)).solutions) == 1


def test_a_seeded_round_never_changes():
    rounds = (draw_round(1, 2), draw_round(1, 1, Grade.HARD), draw_round(1, None))
    assert [str(result_of(drawing).puzzle) for drawing in rounds] == [
        "75 50 4 5 10 6 -> 389",
        "100 6 8 10 5 10 -> 746",
        "4 6 1 3 -> 24",
    ]


@pytest.fixture
def late():
    """An attempt whose time has run out."""
    now = [0]
    attempt = Attempt(result_of(prepare_round(FAMOUS)), 30, Clock(lambda: now[0]))
    assert attempt.phase is Phase.READY
    attempt.clock.start()
    now[0] = 29.9
    assert attempt.phase is Phase.THINKING
    now[0] = 30
    return attempt


def test_at_zero_the_player_declares_and_then_shows_the_working(late):
    with pytest.raises(InputError, match="declare"):
        late.submit("(100 + 6) * 3 * 75 / 25")
    late.declare(954)
    with pytest.raises(InputError, match="missing"):
        late.submit("(100 + ")
    assert late.phase is Phase.SHOWING
    assert late.submit("(100 + 6) * 3 * 75 / 25").points == 7
    assert total([late]) == (7, 10)


def test_working_that_makes_another_number_scores_nothing(late):
    late.declare(952)
    verdict = late.submit("(100 + 6) * 3 * 75 / 25")
    assert (verdict.points, verdict.reason) == (0, "You declared 952, but the working makes 954.")


def test_hints_give_one_step_at_a_time(late):
    assert [str(late.hint()[-1]) for _ in range(2)] == ["75 × 6 = 450", "450 ÷ 50 = 9"]


def test_clicked_steps_can_pass_through_fractions():
    puzzle, text = Puzzle((3, 3, 8, 8), 24, GAME_24), ""
    for left, sign, right in ((2, "/", 0), (1, "-", 0), (3, "/", 0)):
        text = Working(puzzle, text).with_step(left, sign, right)
    assert text == "8 ÷ 3 = 8/3\n3 − (8/3) = 1/3\n8 ÷ (1/3) = 24"
    assert Working(puzzle, text).rack.places == [24, None, None, None]
