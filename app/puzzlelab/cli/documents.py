"""`puzzlelab open` and `puzzlelab show`. What they need is imported only when they run."""

import gc
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from puzzlelab.cli.output import format_option, say, show
from puzzlelab.cli.progress import ProgressDisplay

if TYPE_CHECKING:
    from puzzlelab.documents.contents import DocumentContents


@click.command("open")
@click.argument("file", type=click.Path(path_type=Path, readable=False), required=False)
@click.pass_context
def open_file(context: click.Context, file: Path | None) -> None:
    """Open the window on a document, an export or a list of rounds."""
    if file and sys.__stderr__:  # a windowed program on Windows has only its window to tell
        _check(file)
    gc.disable()  # loading Qt leaves no garbage, and looking for it would take a tenth longer
    from puzzlelab.gui.shell.application import launch

    gc.freeze()  # or the first collection would visit it all
    gc.enable()
    context.exit(launch(file))


def _check(file: Path) -> None:
    """So that a bad file gets its one line, and no window."""
    from puzzlelab.countdown.lists.reader import ListOptions, find_tables, is_json_list
    from puzzlelab.documents.document import is_document, read_document

    if is_document(file) and not is_json_list(file):
        read_document(file)
    else:
        find_tables(file, ListOptions())  # the window asks about one that is unclear


@click.command("show")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@format_option
def show_file(file: Path, form: str) -> None:
    """Print the runs, the layout and the puzzle in a document."""
    from puzzlelab.documents.contents import DocumentContents
    from puzzlelab.documents.document import read_document

    work = DocumentContents.of(read_document(file))
    contents = ProgressDisplay().finish(work, lambda so_far: so_far.progress)
    show(form, contents.report(), lambda: _print_contents(contents))


def _print_contents(contents: "DocumentContents") -> None:
    from puzzlelab.cli.set_printing import print_results, print_sets

    for name, results in contents.runs:
        say(name or "The current run")
        print_results(results)
        say("")
    for group in contents.groups:
        say("Class group {name}: {sets:,} with a set, {no_sets:,} without".format_map(group))
    if contents.layout:
        say(f"Layout: {' '.join(map(str, contents.layout))}")
        print_sets(contents.layout)
    if puzzle := contents.puzzle:
        rules = [name.replace("_", " ") for name, on in vars(puzzle.rules).items() if on is True]
        rules += [f"only {puzzle.rules.operations}"] * puzzle.rules.bars_a_sign
        ways = ", ".join([puzzle.method.key, *rules])
        say(f"Puzzle: {' '.join(map(str, puzzle.tiles))} -> {puzzle.target} ({ways})")
