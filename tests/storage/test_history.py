import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import date, datetime, timedelta, timezone
from pathlib import Path

import pytest

from puzzlelab.storage import upgrades
from puzzlelab.storage.database import Database, DatabaseError, usual_path
from puzzlelab.storage.history.entries import Move, Outcome
from puzzlelab.storage.history.store import Day, PlayHistory
from support.histories import entry, new_history
from support.systems import WINDOWS

WRITER = """
import sys
from pathlib import Path
from puzzlelab.storage.history.entries import Entry, Outcome
from puzzlelab.storage.history.store import PlayHistory
from puzzlelab.storage.database import Database
history = PlayHistory(Database(Path(sys.argv[1])))
for n in range(int(sys.argv[3])):
    name = f"{sys.argv[2]}{n}"
    history.record(Entry(name, "set", "game", "", Outcome.SOLVED, 1.0))
    if not history.waiting:
        print(name, flush=True)
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / ("données #%" if WINDOWS else "données ?#%") / "history.sqlite"


def kept(path, game=None):
    return list(new_history(path).entries(game))


def written(history, played):
    history.record(played)
    return not history.waiting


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
    history = new_history(path)
    assert written(history, played)
    assert written(history, entry(id=played.id, points=10))
    assert kept(path) == [played]


def test_reading_and_clearing_make_no_file(path):
    history = new_history(path)
    history.clear()
    assert (history.count(), history.latest("set", 5), history.trouble) == (0, [], None)
    assert not path.parent.exists()


def test_a_best_is_the_first_unaided_one_of_its_game_and_contest(path):
    history = new_history(path)
    played = [
        entry(0, puzzle="0", results={"time": 20, "match": 31}),
        entry(1, puzzle="1", results={"time": 9}),
        entry(2, puzzle="2", results={"time": 9, "match": 44}),
        entry(3, puzzle="3", results={"time": 2, "match": 50}, hints=1),
        entry(4, puzzle="4", results={"time": 1}, game="set"),
    ]
    for each in played:
        history.record(each)
    assert history.best("countdown", "time") == (9, date(2026, 3, 2), played[1].id)
    assert history.best("countdown", "match", highest=True).value == 44
    assert history.best("set", "match") is None


def test_a_day_is_the_players_own(path):
    history, sydney = new_history(path), timezone(timedelta(hours=11))
    for hour, measure in ((0, 1.0), (9, None), (23, 0.5)):
        history.record(entry(finished=datetime(2026, 3, 2, hour, tzinfo=sydney), measure=measure))
    assert history.days("countdown") == [Day(date(2026, 3, 2), 3, 2, 1.5)]


def test_an_abandoned_daily_is_no_part_of_a_streak(path):
    history = new_history(path)
    for day, outcome in enumerate([*Outcome, Outcome.SOLVED], 1):
        history.record(entry(daily=date(2026, 3, day), outcome=outcome))
    assert [day.day for day in history.dailies("countdown")] == [1, 2, 4]


def test_entries_come_in_order_across_pages(monkeypatch):
    monkeypatch.setattr("puzzlelab.storage.history.store._PAGE", 2)
    history = new_history()
    for n in range(7):
        history.record(entry(points=n, game=("set", "countdown")[n % 2]))
    assert [each.points for each in history.entries()] == list(range(7))
    assert [each.points for each in history.entries("set", last=3)] == [2, 4, 6]
    assert [each.points for each in history.entries("countdown", last=9)] == [1, 3, 5]


def test_clearing_one_game_leaves_the_other_and_no_trace(path):
    history, other = new_history(path), entry(game="set", results={"time": 3})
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
    assert written(new_history(path), entry())


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as database:
        database.execute(statement)


def newer(path):
    run_sql(path, f"PRAGMA user_version = {len(upgrades.DATABASE) + 1}")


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
    new_history(path).record(entry())
    harm(path)
    before, history, first, second = path.read_bytes(), new_history(path), entry(), entry()
    assert not written(history, first)
    assert said in str(history.trouble)
    with pytest.raises(DatabaseError, match=said):
        history.clear()
    assert path.read_bytes() == before
    path.rename(path.with_suffix(".old"))
    assert written(history, second)
    assert (kept(path), history.trouble) == ([first, second], None)


def test_play_goes_on_where_no_folder_can_be_made(tmp_path):
    (tmp_path / "home").touch()  # a mode would not stop root
    history, played = new_history(tmp_path / "home" / "data" / "history.sqlite"), entry()
    assert not written(history, played)
    assert str(history.trouble).endswith("history.sqlite cannot be written.")
    assert history.latest("countdown", 5) == [played]


@pytest.mark.parametrize(("lock", "best"), [("IMMEDIATE", 5), ("EXCLUSIVE", None)])
def test_a_held_file_gives_the_right_best_or_none_and_takes_what_waits_later(path, lock, best):
    history = PlayHistory(Database(path, patience=0.01))
    times = (("a", 5), ("b", 9), ("a", 1))
    played = [entry(puzzle=name, results={"time": time}) for name, time in times]
    history.record(played[0])
    with closing(sqlite3.connect(path)) as holder:
        holder.execute(f"BEGIN {lock}")
        assert not any([written(history, played[1]), written(history, played[2])])
        assert str(history.trouble).startswith("Another program is holding")
        found = history.best("countdown", "time")
        assert (found and found.value, bool(history.unreadable)) == (best, not best)
    history.write()
    assert (kept(path), history.trouble) == (played, None)
    assert history.best("countdown", "time").value == 5, "a puzzle played again sets no record"


def test_a_fault_of_ours_is_not_called_damage(path):
    with pytest.raises(TypeError), Database(path).writing():
        raise TypeError


def test_a_migration_is_taken_whole_or_not_at_all(path, monkeypatch):
    new_history(path).record(entry(points=7))
    before, doubling = path.read_bytes(), "UPDATE entries SET points = 2 * points"
    first = list(upgrades.DATABASE)
    monkeypatch.setattr(upgrades, "DATABASE", [*first, (doubling, "DROP TABLE absent")])
    assert not written(new_history(path), entry())
    assert path.read_bytes() == before
    monkeypatch.setattr(upgrades, "DATABASE", [*first, (doubling,)])
    assert ([each.points for each in kept(path)], path.read_bytes()) == ([14], before)
    new_history(path).record(entry(points=5))
    assert [each.points for each in kept(path)] == [14, 5]


def test_the_usual_file_is_in_the_users_data_folder(monkeypatch, tmp_path):
    if sys.platform != "linux":
        pytest.skip("elsewhere the system is asked for the folder")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert usual_path() == Path(tmp_path, "puzzlelab", "history.sqlite")
