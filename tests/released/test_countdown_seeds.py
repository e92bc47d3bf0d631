"""Promise 1, for Countdown's seeds."""

from puzzlelab.common.work import result_of
from puzzlelab.countdown.play.rounds import Game, Grade, draw_round
from support.release import pinned


def test_a_seed_gives_the_round_that_it_did():
    for key, released in pinned("rounds").items():
        game, grade, seed = key.split()
        drawn = result_of(draw_round(int(seed), Game(game), Grade(grade)))
        assert [str(drawn.puzzle), str(drawn.simplest)] == released
