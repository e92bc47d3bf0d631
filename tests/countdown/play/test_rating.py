import shutil
from dataclasses import replace

import pytest

from puzzlelab.countdown.explain.difficulty import chance_at
from puzzlelab.countdown.play.rating import (
    CONTESTANTS,
    Rating,
    Ratings,
    chance,
    rating_at,
)
from puzzlelab.countdown.puzzle import GAME_24, Puzzle
from puzzlelab.storage.database import Database
from puzzlelab.storage.history.store import PlayHistory
from support.player import Player, hundreds
from support.release import RELEASED


@pytest.mark.parametrize("difficulty", [800, 1100, 1346, 1500, 1900])
def test_the_contestants_rating_gives_their_fitted_chance(difficulty):
    rated = rating_at(difficulty / 100)
    assert chance(CONTESTANTS, rated) == pytest.approx(chance_at(difficulty), abs=0.002)


def test_a_rating_moves_far_at_first_and_always_a_little():
    assert Rating(1300).after(1300, got=True) == (1450, 1, 1)
    assert Rating(1300, 50, 9).after(1153, got=False) == (1272, 51, 9)
    assert Rating(1300, 50, 9).after(0, got=True) == (1301, 51, 10)


def test_a_helped_round_is_missed_and_a_chosen_repeated_or_impossible_one_is_not_rated():
    player = Player()
    player.play(hundreds(2))
    player.play(hundreds(3), hint=True)
    player.play(hundreds(3))
    player.play(hundreds(4), seed=None)
    player.play(Puzzle((1, 1, 2, 2, 3, 3), 500), "")
    results = Ratings(player.history.entries()).results["television"]
    assert [(each.got, each.change > 0) for each in results] == [(True, True), (False, False)]


def test_the_latest_entry_is_enough_for_the_rating_of_every_game():
    player = Player()
    player.play(Puzzle((1, 2, 3, 4), 24, GAME_24), "")
    for times in (2, 3):
        player.play(hundreds(times))
    entries = list(player.history.entries())
    whole = Ratings(entries).by_game
    assert {game: rating[1:] for game, rating in whole.items()} == {
        "24": (1, 0),
        "television": (2, 2),
    }
    assert Ratings(entries[-1:]).by_game == whole
    assert Ratings([replace(entries[0], details={"tiles": 7})]).by_game == {}


def test_a_released_history_is_rated_by_its_levels(tmp_path):
    path = shutil.copy(RELEASED / "fd0ea16" / "history.sqlite", tmp_path / "old.sqlite")
    assert Ratings([]).of("television").points == 1300
    # Its one drawn round is of level 3, and so rated 1,653.
    assert Ratings(PlayHistory(Database(path)).entries()).of("television").points == 1565
