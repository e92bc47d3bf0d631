"""A seed gives the same round in every release."""

from puzzlelab.countdown import draw_rounds
from support.release import pinned


def test_a_seed_gives_the_round_that_it_did():
    for key, released in pinned("rounds").items():
        game, grade, seed = key.split()
        if grade in ("any", "solvable"):  # the other grades gave way to the levels
            (drawn,) = draw_rounds(tiles=game, solvable=grade == "solvable", seed=int(seed))
            assert f"{' '.join(map(str, drawn.tiles))} -> {drawn.target}" == released
