"""Promise 1, for Countdown's seeds."""

from puzzlelab.common.pool import last
from puzzlelab.countdown.rounds import Level, draw_round
from support.release import pinned


def test_a_seed_gives_the_round_that_it_did():
    for key, released in pinned("rounds").items():
        game, level, seed = key.split()
        drawn = last(draw_round(int(seed), None if game == "24" else int(game), Level(level)))
        assert [str(drawn.puzzle), str(drawn.simplest)] == released
