"""The history as JSON and CSV."""

from collections.abc import Iterator

from puzzlelab.common.report import Record, Report
from puzzlelab.storage.history.entries import Entry
from puzzlelab.storage.history.store import PlayHistory

_COLUMNS = (
    *("finished", "game", "mode", "puzzle", "outcome", "points", "seconds", "hints", "mistakes"),
    *("daily", "moves", "move_seconds", "id"),
)


def _shared(entry: Entry) -> Record:
    return {
        "finished": entry.finished.isoformat(),
        "game": entry.game,
        "mode": entry.mode,
        "puzzle": entry.puzzle,
        "outcome": entry.outcome.value,
        "points": entry.points,
        "seconds": round(entry.seconds, 3),
        "hints": entry.hints,
        "mistakes": entry.mistakes,
        "daily": entry.daily and entry.daily.isoformat(),
        "id": entry.id,
    }


def _in_json(entry: Entry) -> Record:
    moves = [move._asdict() for move in entry.moves]
    return {**_shared(entry), "moves": moves, "details": entry.details}


def _in_csv(entry: Entry) -> Record:
    times = ("" if move.seconds is None else f"{move.seconds:.1f}" for move in entry.moves)
    moves = "; ".join(move.text for move in entry.moves)
    return {**_shared(entry), "moves": moves, "move_seconds": "; ".join(times)}


def history_report(
    history: PlayHistory, game: str | None = None, last: int | None = None
) -> Report:
    def fields() -> Iterator[tuple[str, object]]:
        yield "entries", map(_in_json, history.entries(game, last))

    return Report(fields, _COLUMNS, lambda: map(_in_csv, history.entries(game, last)))
