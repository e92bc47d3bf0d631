import shutil
from datetime import date

import pytest

from puzzlelab.common.errors import InputError
from puzzlelab.storage.games import GameChange, Key, SavedGames
from puzzlelab.storage.players import FIRST_PLAYER
from support.histories import entry, new_history
from support.release import RELEASED


@pytest.fixture
def path(tmp_path):
    return tmp_path / "history.sqlite"


def names(path):
    players = new_history(path).players
    players.read()
    return [each.name for each in players.known]


def playing(path, name):
    history = new_history(path)
    history.player = history.players.add(name)
    return history


def test_each_player_has_their_own_bests_days_and_dailies(path):
    first, ann = new_history(path), playing(path, "Ann")
    first.record(entry(results={"time": 5}, daily=date(2026, 3, 1), measure=1.0))
    ann.record(entry(results={"time": 9}, measure=0.5))
    assert [each.best("countdown", "time").value for each in (first, ann)] == [5, 9]
    assert [each.days("countdown")[0][1:] for each in (first, ann)] == [(1, 1, 1.0), (1, 1, 0.5)]
    assert [len(each.dailies("countdown")) for each in (first, ann)] == [1, 0]
    assert [each.player for each in ann.latest("countdown", 9)] == [ann.player.id]
    assert (ann.count(), ann.count(everyone=True)) == (1, 2)
    ann.clear()
    assert (ann.count(), ann.best("countdown", "time"), first.count()) == (0, None, 1)


def test_an_entry_that_waits_stays_with_whoever_played_it(path):
    history = playing(path, "Ann")
    ann, sound = history.player, path.read_bytes()
    path.write_bytes(b"\xff" * 9000)
    history.record(entry())
    history.player = FIRST_PLAYER
    path.write_bytes(sound)
    history.clear()
    history.write()
    assert (history.count(), new_history(path).of(ann).count()) == (0, 1)


def test_a_file_started_afresh_gets_the_players_back(path):
    history = playing(path, "Ann")
    path.unlink()
    history.players.read()
    assert names(path) == ["Ann", "Player 1"]


@pytest.mark.parametrize(
    "typed",
    ["zoé d'arc", " ZOÉ \u00a0D’ARC\n", "Zoe\u0301 d’Arc", "\ufeffＺoé d’Arc", "Zoé\td’Arc\u200d"],
)
def test_a_name_is_the_same_however_it_is_typed(path, typed):
    players = new_history(path).players
    zoe = players.add("  Zoe\u0301   d’Arc ")
    assert players.named(typed) == zoe
    with pytest.raises(InputError, match="There is already a player called 'Zoé d’Arc'"):
        players.add(typed)
    with pytest.raises(InputError, match="already"):
        players.rename(FIRST_PLAYER, typed)
    assert names(path) == ["Player 1", "Zoé d’Arc"]


@pytest.mark.parametrize("typed", ["", " \t", "\u200b\u200d"])
def test_a_name_has_something_to_see(path, typed):
    with pytest.raises(InputError, match="Type a name"):
        new_history(path).players.add(typed)


def test_a_player_may_respell_their_name_and_keeps_their_history(path):
    history = playing(path, "émile")
    history.record(entry())
    history.players.rename(history.player, "Émile")
    assert (names(path), history.count()) == (["Émile", "Player 1"], 1)


def test_a_removed_player_leaves_no_trace_though_another_window_plays_on(path):
    first, ann = new_history(path), playing(path, "Annabel")
    first.record(entry())

    def play():
        ann.record(entry(puzzle="a secret", results={"secret": 1}, mode="secret"))
        game = {Key(ann.player.id, "set", ""): GameChange('"a secret"', None, True)}
        SavedGames(ann.database).write(game)

    play()
    first.players.remove(ann.player)
    play()
    ann.players.rename(ann.player, "Annabel B")
    ann.players.read()
    assert (ann.players.find(ann.player), first.count(everyone=True)) == (None, 1)
    assert [word for word in (b"secret", b"Annabel") if word in path.read_bytes()] == []


def test_two_windows_cannot_remove_everyone_between_them(path):
    ann = playing(path, "Ann")
    new_history(path).players.remove(FIRST_PLAYER)
    with pytest.raises(InputError, match="The only player cannot be removed"):
        ann.players.remove(ann.player)
    assert names(path) == ["Ann"]


def test_the_history_of_the_last_release_becomes_the_first_players(path):
    shutil.copy(RELEASED / "fd0ea16" / "history.sqlite", path)
    first, before = new_history(path), path.read_bytes()
    first.database.upgrade()
    assert (names(path), path.read_bytes() == before) == (["Player 1"], False)
    assert (first.count(), first.best("set", "sprint").value) == (4, 0.116)
    assert [day.played for day in first.days("countdown")] == [3]
    assert playing(path, "Ann").count() == 0
