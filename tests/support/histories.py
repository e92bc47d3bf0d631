"""Entries for a history, made up."""

from datetime import UTC, datetime, timedelta

from puzzlelab.storage.history.entries import Entry, Outcome, new_id

NOON = datetime(2026, 3, 1, 12, tzinfo=UTC)


def entry(days_on=0, **changes):
    usual = {
        "id": new_id(),
        "game": "countdown",
        "mode": "free",
        "puzzle": "75 4 10 6 6 2 -> 282",
        "outcome": Outcome.SOLVED,
        "seconds": 12.5,
        "finished": NOON + timedelta(days_on),
    }
    return Entry(**usual | changes)
