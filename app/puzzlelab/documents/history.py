"""The history of both games as JSON and CSV."""

from collections.abc import Callable, Iterable, Iterator

from puzzlelab.common.report import DataReport, InTurn, Record
from puzzlelab.storage.history.entries import Entry
from puzzlelab.storage.history.store import PlayHistory

_COLUMNS = (
    *("finished", "game", "mode", "puzzle", "outcome", "points", "seconds", "hints", "mistakes"),
    *("daily", "moves", "move_seconds", "id", "player"),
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
    times = (
        None if move.seconds is None else round(float(move.seconds), 1) for move in entry.moves
    )
    moves = InTurn(move.text for move in entry.moves)
    return {**_shared(entry), "moves": moves, "move_seconds": InTurn(times)}


def _television_rating(theirs: PlayHistory) -> int:
    # Imported late, since it brings NumPy, which only the JSON needs.
    from puzzlelab.countdown.play.rating import TELEVISION, Ratings
    from puzzlelab.countdown.play.training import GAME, REMEMBERED

    return Ratings(theirs.entries(GAME, REMEMBERED)).of(TELEVISION).points


def history_report(
    history: PlayHistory,
    game: str | None = None,
    last: int | None = None,
    *,
    everyone: bool = False,
) -> DataReport:
    """The JSON also lists the players, with their ratings."""
    history = history.of(history.player)
    players = history.players.known if everyone else [history.player]
    names = {player.id: player.name for player in players}

    def records(form: Callable[[Entry], Record]) -> Iterable[Record]:
        for entry in history.entries(game, last, everyone=everyone):
            yield {**form(entry), "player": names.get(entry.player)}

    def fields() -> Iterator[tuple[str, object]]:
        rated = ({"name": p.name, "rating": _television_rating(history.of(p))} for p in players)
        yield "players", rated
        yield "entries", records(_in_json)

    return DataReport(fields, _COLUMNS, lambda: records(_in_csv))
