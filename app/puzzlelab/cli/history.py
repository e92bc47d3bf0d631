"""`puzzlelab history`."""

import sys

import click

from puzzlelab.cli.output import Number, format_option, say, show, table
from puzzlelab.common.clock import clock_text
from puzzlelab.storage.history.file import usual_path
from puzzlelab.storage.history.reports import history_report
from puzzlelab.storage.history.store import PlayHistory

_IN_A_TABLE = 30
_LONGEST_PUZZLE = 40


@click.command()
@click.option(
    "--game",
    type=click.Choice(["set", "countdown"], case_sensitive=False),
    help="Only this game.",
)
@click.option(
    "--last",
    type=Number(1, 10**9),
    help=f"Only the latest N.  [default: {_IN_A_TABLE} in a table, otherwise all]",
)
@click.option("--clear", is_flag=True, help="Delete it instead, for good.")
@click.option("--yes", is_flag=True, help="Clear without asking.")
@format_option
def history(game: str | None, last: int | None, clear: bool, yes: bool, form: str) -> None:
    """Print the games, puzzles and rounds that you have finished in the window."""
    kept = PlayHistory(usual_path())
    count = kept.count(game)  # before anything is printed, since a bad file raises
    if clear:
        if last:
            raise click.UsageError("--clear deletes a whole history, so it takes no --last.")
        if yes or not count or _agreed(count):
            kept.clear(game)
            say(f"Cleared {_entries(count)}.")
    else:
        report = history_report(kept, game, last)
        show(form, report, lambda: _print(kept, game, last or _IN_A_TABLE, count))


def _entries(count: int) -> str:
    return "1 entry" if count == 1 else f"{count:,} entries"


def _agreed(count: int) -> bool:
    if not (sys.stdin and sys.stdin.isatty()):
        raise click.UsageError(f"Add --yes to delete {_entries(count)} for good.")
    return click.confirm(f"Delete {_entries(count)} for good?")


def _print(kept: PlayHistory, game: str | None, last: int, count: int) -> None:
    if not count:
        say("Nothing has been played yet.")
        return
    rows = (
        (
            f"{entry.finished:%Y-%m-%d %H:%M}",
            entry.game,
            entry.mode,
            _short(entry.puzzle),
            entry.outcome.value,
            "" if entry.points is None else entry.points,
            clock_text(entry.seconds),
            entry.hints,
        )
        for entry in kept.entries(game, last)
    )
    table(["Finished", "Game", "Mode", "Puzzle", "Outcome", "Points", "Time", "Hints"], rows, 5)
    if count > last:
        say(f"The latest {last:,} of {count:,}. Use --last for more.")


def _short(puzzle: str) -> str:
    return puzzle if len(puzzle) <= _LONGEST_PUZZLE else f"{puzzle[: _LONGEST_PUZZLE - 3]}..."
