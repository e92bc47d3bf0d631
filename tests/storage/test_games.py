from contextlib import suppress

import pytest
from msgspec import Struct

from puzzlelab.storage.database import Database, DatabaseError
from puzzlelab.storage.games import GameChange, Key, SavedGames


class Game(Struct):
    kind: str
    score: int
    spent: int = 0


class Window:
    saved_under, saved_as = "set", Game
    spent = 0

    def __init__(self, path, player):
        self.scores, self.games = {}, SavedGames(Database(path))
        self.games.attach(self, player)
        self.sound = self.games.take_up()

    def saved_games(self):
        return {kind: Game(kind, score, self.spent) for kind, score in self.scores.items()}

    def load_game(self, saved):
        self.scores[saved.kind] = saved.score

    def play(self, by_a_move=True, **scores):
        self.scores |= scores
        self.games.notice("set", in_use=by_a_move)
        return self

    def turn_to(self, player):
        self.games.detach("set")
        self.scores.clear()
        self.games.attach(self, player)
        with suppress(DatabaseError):
            self.games.take_up()
        return self

    def write(self):
        changes = dict(self.games.waiting)
        self.games.write(changes)
        self.games.written(changes)
        self.games.take_up()


@pytest.fixture
def window(tmp_path):
    return lambda player="ann": Window(tmp_path / "history.sqlite", player)


def test_two_windows_keep_each_others_games(window):
    one, other = window(), window()
    one.play(sprint=1).write()
    other.play(daily=2).write()
    assert other.scores == window().scores == {"sprint": 1, "daily": 2}
    assert (other.play().games.waiting, window().sound) == ({}, True)


@pytest.mark.parametrize(
    ("moves", "kept"), [([False], 2), ([True], 3), ([True, False], 4), ([False, False], 2)]
)
def test_a_move_replaces_another_windows_but_a_running_clock_does_not(window, moves, kept):
    window().play(sprint=1).write()
    slow = window()
    window().play(sprint=2).write()
    for score, by_a_move in enumerate(moves, 3):
        slow.play(by_a_move, sprint=score)
    slow.write()
    assert slow.scores == window().scores == {"sprint": kept}


def test_time_alone_is_no_move_even_in_a_window_in_use(window):
    window().play(sprint=1).write()
    slow = window()
    window().play(sprint=2).write()
    slow.spent = 30
    slow.play().write()
    assert slow.scores == window().scores == {"sprint": 2}


def test_a_running_clock_is_kept_where_nobody_else_has_played(window):
    window().play(sprint=1).write()
    window().play(False, sprint=2).write()
    assert window().scores == {"sprint": 2}


def test_a_move_made_during_a_write_still_waits(window):
    one = window().play(sprint=1)
    changes = dict(one.games.waiting)
    one.games.write(changes)
    one.play(sprint=2).games.written(changes)
    one.games.take_up()
    assert (one.scores, window().scores) == ({"sprint": 2}, {"sprint": 1})
    one.write()
    assert (one.games.waiting, window().scores) == ({}, {"sprint": 2})


def test_a_game_that_was_put_away_does_not_come_back_from_an_old_release(window):
    one = window()
    one.play(sprint=1).write()
    one.scores.clear()
    one.play().write()
    one.games.bring_in({Key("ann", "set", kind): Game(kind, 9) for kind in ("sprint", "daily")})
    one.write()
    assert (window().scores, window().sound) == ({"daily": 9}, True)


def test_a_view_that_is_built_again_gets_both_written_and_waiting_games(window):
    one = window()
    one.play(sprint=1, daily=1).write()
    one.play(daily=2).games.detach("set")
    one.scores.clear()
    one.play().games.attach(one, "ann")
    assert one.scores == {"daily": 2}
    assert (one.games.take_up(), one.scores) == (True, {"sprint": 1, "daily": 2})


def test_a_damaged_game_is_said_once_and_takes_no_other_with_it(window):
    one = window()
    one.play(sprint=1).write()
    one.games.write({Key("ann", "set", "daily"): GameChange('{"kind": 3}', None, True)})
    again = window()
    assert (again.sound, again.scores, again.games.take_up()) == (False, {"sprint": 1}, True)


def test_each_player_has_their_own_games_whether_written_or_waiting(window):
    one = window()
    one.play(sprint=1, daily=1).write()
    assert one.play(daily=2).turn_to("bob").scores == {}
    assert one.play(sprint=7).turn_to("ann").scores == {"sprint": 1, "daily": 2}
    one.turn_to("bob").write()
    assert one.scores == window("bob").scores == {"sprint": 7}
    assert one.turn_to("ann").scores == window().scores == {"sprint": 1, "daily": 2}


def test_a_player_who_comes_while_the_file_cannot_be_read_has_their_games(window, tmp_path):
    window("bob").play(sprint=7).write()
    one = window()
    (tmp_path / "history.sqlite").write_bytes(b"\xff" * 9000)
    assert one.turn_to("bob").scores == {"sprint": 7}
