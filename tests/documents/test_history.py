from datetime import date

from puzzlelab.documents.history import history_report
from puzzlelab.storage.history.entries import Move
from support.histories import NOON, entry, new_history


def test_an_export_has_all_of_an_entry_and_only_those_asked_for():
    history, moves = new_history(), (Move("75 * 4", 2.26), Move("hint", None))
    facts = {"id": "a", "points": 7, "hints": 1, "mistakes": 2}
    history.record(entry(-1))
    history.record(
        entry(**facts, seconds=1.23456, daily=date(2026, 3, 1), moves=moves, details={"seed": 3})
    )
    history.record(entry(1, game="set"))
    shared = facts | {
        "player": "Player 1",
        "finished": NOON.isoformat(),
        "game": "countdown",
        "mode": "free",
        "puzzle": "75 4 10 6 6 2 -> 282",
        "outcome": "solved",
        "seconds": 1.235,
        "daily": "2026-03-01",
    }
    report = history_report(history, "countdown", 1)
    (in_json,), (in_csv,) = dict(report.fields())["entries"], report.records()
    timed = [{"text": "75 * 4", "seconds": 2.26}, {"text": "hint", "seconds": None}]
    assert in_json == shared | {"moves": timed, "details": {"seed": 3}}
    assert in_csv == shared | {"moves": ("75 * 4", "hint"), "move_seconds": (2.3, None)}
    assert set(report.columns) == set(in_csv)
