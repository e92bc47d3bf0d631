import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import date, datetime, timedelta, timezone
from pathlib import Path

import pytest

from puzzlelab.storage.history import file, schema
from puzzlelab.storage.history.entries import Move, Outcome
from puzzlelab.storage.history.file import HistoryError
from puzzlelab.storage.history.store import Day, PlayHistory
from support.histories import entry
from support.systems import WINDOWS

WRITER = """
import sys
from pathlib import Path
from puzzlelab.storage.history.entries import Entry, Outcome
from puzzlelab.storage.history.store import PlayHistory
history = PlayHistory(Path(sys.argv[1]))
for n in range(int(sys.argv[3])):
    name = f"{sys.argv[2]}{n}"
    if history.record(Entry(name, "set", "game", "", Outcome.SOLVED, 1.0)):
        print(name, flush=True)
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / ("données #%" if WINDOWS else "données ?#%") / "history.sqlite"


def kept(path, game=None):
    return list(PlayHistory(path).entries(game))


def writer(path, name, count):
    command = [sys.executable, "-c", WRITER, path, name, str(count)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def test_an_entry_comes_back_whole_and_only_once(path):
    played = entry(
        moves=(Move("75 − 6 = 69", 4.25), Move("69 × 4 = 276")),
        hints=2,
        mistakes=1,
        points=7,
        daily=date(2026, 3, 1),
        measure=0.7,
        results={"exact": 12.5},
        details={"level": 3, "name": "'); DROP TABLE entries; --"},
    )
    history = PlayHistory(path)
    assert history.record(played)
    assert history.record(entry(id=played.id, points=10))
    assert kept(path) == [played]


def test_reading_and_clearing_make_no_file(path):
    history = PlayHistory(path)
    history.clear()
    assert (history.count(), history.latest("set", 5), history.trouble) == (0, [], None)
    assert not path.parent.exists()


def test_a_best_is_the_first_unaided_one_of_its_game_and_contest(path):
    history = PlayHistory(path)
    played = [
        entry(0, results={"time": 20, "match": 31}),
        entry(1, results={"time": 9}),
        entry(2, results={"time": 9, "match": 44}),
        entry(3, results={"time": 2, "match": 50}, hints=1),
        entry(4, results={"time": 1}, game="set"),
    ]
    for each in played:
        history.record(each)
    assert history.best("countdown", "time") == (9, date(2026, 3, 2), played[1].id)
    assert history.best("countdown", "match", highest=True).value == 44
    assert history.best("set", "match") is None


def test_a_day_is_the_players_own(path):
    history, sydney = PlayHistory(path), timezone(timedelta(hours=11))
    for hour, measure in ((0, 1.0), (9, None), (23, 0.5)):
        history.record(entry(finished=datetime(2026, 3, 2, hour, tzinfo=sydney), measure=measure))
    assert history.days("countdown") == [Day(date(2026, 3, 2), 3, 2, 1.5)]


def test_an_abandoned_daily_is_no_part_of_a_streak(path):
    history = PlayHistory(path)
    for day, outcome in enumerate([*Outcome, Outcome.SOLVED], 1):
        history.record(entry(daily=date(2026, 3, day), outcome=outcome))
    assert [day.day for day in history.dailies("countdown")] == [1, 2, 4]


def test_entries_come_in_order_across_pages(monkeypatch):
    monkeypatch.setattr("puzzlelab.storage.history.store._PAGE", 2)
    history = PlayHistory()
    for n in range(7):
        history.record(entry(points=n, game=("set", "countdown")[n % 2]))
    assert [each.points for each in history.entries()] == list(range(7))
    assert [each.points for each in history.entries("set", last=3)] == [2, 4, 6]
    assert [each.points for each in history.entries("countdown", last=9)] == [1, 3, 5]


def test_clearing_one_game_leaves_the_other_and_no_trace(path):
    history, other = PlayHistory(path), entry(game="set", results={"time": 3})
    history.record(other)
    history.record(entry(puzzle="a secret", results={"time": 5}))
    history.clear("countdown")
    history.record(entry(results={"time": 8}))
    assert kept(path, "set") == [other]
    assert history.best("countdown", "time").value == 8
    assert [day.played for day in history.days("countdown")] == [1]
    assert b"a secret" not in path.read_bytes()


def test_two_programs_write_a_new_file_at_once(path):
    with writer(path, "a", 25) as first, writer(path, "b", 25) as second:
        first.communicate(), second.communicate()
    assert {each.id for each in kept(path)} == {f"{w}{n}" for w in "ab" for n in range(25)}


def test_a_killed_program_loses_nothing_that_it_had_finished(path):
    with writer(path, "a", 10**6) as process:
        finished = [process.stdout.readline().strip() for _ in range(12)]
        process.send_signal(getattr(signal, "SIGKILL", signal.SIGTERM))
        finished += process.stdout.read().split()
    assert [each.id for each in kept(path)][: len(finished)] == finished
    assert PlayHistory(path).record(entry())


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as database:
        database.execute(statement)


def newer(path):
    run_sql(path, f"PRAGMA user_version = {len(schema.MIGRATIONS) + 1}")


def someone_elses(path):
    path.unlink()
    run_sql(path, "CREATE TABLE recipes (name)")


def cut_short(path):
    path.write_bytes(path.read_bytes()[:5000])


def scribbled_where_no_write_would_look(path):
    with closing(sqlite3.connect(path)) as database:
        query = "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?"
        page, size = database.execute(query, ["results"]).fetchone()
    with path.open("r+b") as opened:
        opened.seek((page - 1) * size)
        opened.write(b"\xff" * 100)


@pytest.mark.parametrize(
    ("harm", "said"),
    [
        (newer, "A newer Puzzle Lab wrote"),
        (someone_elses, "is damaged"),
        (cut_short, "is damaged"),
        (scribbled_where_no_write_would_look, "is damaged"),
        (lambda path: path.write_text("not a database at all\n" * 50), "is damaged"),
    ],
)
def test_a_bad_file_is_left_alone_and_play_goes_on(path, harm, said):
    PlayHistory(path).record(entry())
    harm(path)
    before, history, first, second = path.read_bytes(), PlayHistory(path), entry(), entry()
    assert not history.record(first)
    assert said in str(history.trouble)
    assert history.latest("countdown", 5) == [first]
    with pytest.raises(HistoryError, match=said):
        history.clear()
    assert path.read_bytes() == before
    path.rename(path.with_suffix(".old"))
    assert history.record(second)
    assert (kept(path), history.trouble) == ([first, second], None)


def test_play_goes_on_where_no_folder_can_be_made(tmp_path):
    (tmp_path / "home").touch()  # a mode would not stop root
    history, played = PlayHistory(tmp_path / "home" / "data" / "history.sqlite"), entry()
    assert not history.record(played)
    assert str(history.trouble).endswith("history.sqlite cannot be written.")
    assert history.latest("countdown", 5) == [played]


def test_what_a_held_file_refused_goes_in_later(path, monkeypatch):
    monkeypatch.setattr(file, "_PATIENCE", 0.01)
    history, played = PlayHistory(path), [entry(points=n) for n in range(3)]
    history.record(played[0])
    with closing(sqlite3.connect(path)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        assert not history.record(played[1])
        assert str(history.trouble).startswith("Another program is holding")
        assert history.count() == 2
    history.record(played[2])
    assert kept(path) == played


def test_a_migration_is_taken_whole_or_not_at_all(path, monkeypatch):
    PlayHistory(path).record(entry(points=7))
    before, doubling = path.read_bytes(), "UPDATE entries SET points = 2 * points"
    first = list(schema.MIGRATIONS)
    monkeypatch.setattr(schema, "MIGRATIONS", [*first, (doubling, "DROP TABLE absent")])
    with pytest.raises(HistoryError):
        kept(path)
    assert path.read_bytes() == before
    monkeypatch.setattr(schema, "MIGRATIONS", [*first, (doubling,)])
    assert [each.points for each in kept(path) + kept(path)] == [14, 14]


def test_the_usual_file_is_in_the_users_data_folder(monkeypatch, tmp_path):
    if sys.platform != "linux":
        pytest.skip("elsewhere the system is asked for the folder")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert file.usual_path() == Path(tmp_path, "puzzlelab", "history.sqlite")
