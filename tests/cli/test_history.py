import csv
import io
import json
import shutil

import pytest

from puzzlelab.cli.main import run
from puzzlelab.storage.history.entries import Move, Outcome
from support.histories import entry, new_history
from support.release import RELEASED


@pytest.fixture
def path(tmp_path, monkeypatch):
    path = tmp_path / "history.sqlite"
    monkeypatch.setattr("puzzlelab.cli.history.usual_path", lambda: path)
    return path


@pytest.fixture
def history(path, capsys):
    kept = new_history(path)
    moves = (Move("75 − 6 = 69", 4.25), Move("=1+1"))
    kept.record(entry(id="a", points=10, moves=moves, details={"level": 2}))
    kept.record(entry(1, id="b", game="set", puzzle="=x", outcome=Outcome.ABANDONED, hints=3))

    def command(line="", status=0):
        assert run(["history", *line.split()]) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return command


def test_the_table_has_a_line_for_each_entry(history):
    lines = [" ".join(line.split()) for line in history().splitlines()]
    assert lines[2:] == [
        "2026-03-01 12:00 countdown free 75 4 10 6 6 2 -> 282 solved 10 0:12 0",
        "2026-03-02 12:00 set free =x abandoned 0:12 3",
    ]
    assert history("--last 1").endswith("The latest 1 of 2. Use --last for more.\n")


def test_json_has_the_moves_and_their_times(history):
    (only,) = json.loads(history("--game Countdown --format json"))["entries"]
    assert only == {
        "finished": "2026-03-01T12:00:00+00:00", "game": "countdown", "mode": "free",
        "puzzle": "75 4 10 6 6 2 -> 282", "outcome": "solved", "points": 10, "seconds": 12.5,
        "hints": 0, "mistakes": 0, "daily": None, "id": "a", "details": {"level": 2},
        "player": "Player 1",
        "moves": [{"text": "75 − 6 = 69", "seconds": 4.25}, {"text": "=1+1", "seconds": None}],
    }  # fmt: skip


def test_csv_holds_no_formula(history):
    first, second = csv.DictReader(io.StringIO(history("--format csv")))
    assert (first["moves"], first["move_seconds"]) == ("75 − 6 = 69; =1+1", "4.2; ")
    assert second["puzzle"] == "'=x"


def test_clearing_must_be_agreed_to(history):
    assert history("--clear", 2) == "puzzlelab: Add --yes to delete 2 entries for good.\n"
    assert "takes no --last" in history("--clear --yes --last 1", 2)
    assert history("--clear --game set --yes") == "Cleared 1 entry.\n"
    assert [each["id"] for each in json.loads(history("--format json"))["entries"]] == ["a"]
    history("--clear --yes")
    assert history() == "Nothing has been played yet.\n"


def test_a_damaged_file_is_named_and_left(history, path):
    path.write_bytes(b"\xff" * 9000)
    for line in ("--format json", "--clear --yes"):
        assert f"{path} is damaged, so it is left alone" in history(line, 2)
    assert path.read_bytes() == b"\xff" * 9000


@pytest.fixture
def zoe(history, path):
    kept = new_history(path)
    kept.player = kept.players.add("=Zoé[b]")
    kept.record(entry(2, id="z"))


def test_all_players_are_printed_unless_one_is_named(history, zoe):
    firsts = [line.split("  ")[0] for line in history().splitlines()[2:]]
    assert firsts == ["Player 1", "Player 1", "=Zoé[b]"]
    rows = csv.DictReader(io.StringIO(history("--format csv")))
    assert [row["player"] for row in rows] == ["Player 1", "Player 1", "'=Zoé[b]"]
    hers = json.loads(history("--player =ZOE\u0301[B] --format json"))
    assert hers["players"] == [{"name": "=Zoé[b]", "rating": 1300}]
    assert [(each["id"], each["player"]) for each in hers["entries"]] == [("z", "=Zoé[b]")]


def test_an_unknown_player_is_refused_with_the_names(history, zoe):
    said = "puzzlelab: No player is called 'Zoe'. There are: '=Zoé[b]', 'Player 1'.\n"
    assert history("--player Zoe --clear --yes", 2) == said


def test_clearing_one_player_leaves_the_others(history, zoe):
    assert "delete 3 entries of all players" in history("--clear", 2)
    assert history("--player =zoé[b] --clear --yes") == "Cleared 1 entry.\n"
    assert [each["id"] for each in json.loads(history("--format json"))["entries"]] == ["a", "b"]


def test_the_first_player_is_rated_on_what_the_last_release_kept(path, capsys):
    shutil.copy(RELEASED / "fd0ea16" / "history.sqlite", path)
    assert run(["history", "--game", "set", "--last", "1", "--format", "json"]) == 0
    assert json.loads(capsys.readouterr().out)["players"] == [{"name": "Player 1", "rating": 1565}]
