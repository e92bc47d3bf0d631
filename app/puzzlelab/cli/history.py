"""`puzzlelab history`."""

import sys

import click

from puzzlelab.cli.output import Number, format_option, say, show, table
from puzzlelab.common.clock import clock_text
from puzzlelab.documents.history import history_report
from puzzlelab.storage.database import Database, usual_path
from puzzlelab.storage.history.store import PlayHistory

_IN_A_TABLE = 30
_LONGEST_PUZZLE = 40


@click.command()
@click.option(
    "--game",
    type=click.Choice(["set", "countdown"], case_sensitive=False),
    help="Only this game.",
)
@click.option("--player", metavar="NAME", help="Only this player.  [default: all]")
@click.option(
    "--last",
    type=Number(1, 10**9),
    help=f"Only the latest N.  [default: {_IN_A_TABLE} in a table, otherwise all]",
)
@click.option("--clear", is_flag=True, help="Delete it instead, for good.")
@click.option("--yes", is_flag=True, help="Clear without asking.")
@format_option
def history(
    game: str | None, player: str | None, last: int | None, clear: bool, yes: bool, form: str
) -> None:
    """Print the games, puzzles and rounds that have been finished in the window."""
    kept, everyone = PlayHistory(Database(usual_path())), player is None
    kept.players.read()  # before anything is printed, since a bad file raises
    if player is not None:
        kept.player = kept.players.named(player)
    count = kept.count(game, everyone=everyone)
    if clear:
        if last:
            raise click.UsageError("--clear deletes a whole history, so it takes no --last.")
        what = _entries(count)
        if everyone and kept.players.known[1:]:
            what += " of all players"
        if yes or not count or _agreed(what):
            kept.clear(game, everyone=everyone)
            say(f"Cleared {what}.")
    else:
        report = history_report(kept, game, last, everyone=everyone)
        show(form, report, lambda: _print(kept, game, last or _IN_A_TABLE, count, everyone))


def _entries(count: int) -> str:
    return "1 entry" if count == 1 else f"{count:,} entries"


def _agreed(what: str) -> bool:
    if not (sys.stdin and sys.stdin.isatty()):
        raise click.UsageError(f"Add --yes to delete {what} for good.")
    return click.confirm(f"Delete {what} for good?")


def _print(kept: PlayHistory, game: str | None, last: int, count: int, everyone: bool) -> None:
    if not count:
        say("Nothing has been played yet.")
        return
    names = {player.id: player.name for player in kept.players.known}
    named = everyone and len(names) > 1
    rows = (
        (
            *([names.get(entry.player, "")] if named else []),
            f"{entry.finished:%Y-%m-%d %H:%M}",
            entry.game,
            entry.mode,
            _short(entry.puzzle),
            entry.outcome.value,
            "" if entry.points is None else entry.points,
            clock_text(entry.seconds),
            entry.hints,
        )
        for entry in kept.entries(game, last, everyone=everyone)
    )
    words = [*(["Player"] if named else []), "Finished", "Game", "Mode", "Puzzle", "Outcome"]
    table([*words, "Points", "Time", "Hints"], rows, len(words))
    if count > last:
        say(f"The latest {last:,} of {count:,}. Use --last for more.")


def _short(puzzle: str) -> str:
    return puzzle if len(puzzle) <= _LONGEST_PUZZLE else f"{puzzle[: _LONGEST_PUZZLE - 3]}..."
