"""`puzzlelab countdown solve`. It imports little, since that is nearly all of its time."""

import click

from puzzlelab.cli.output import (
    FREE_TEXT,
    Number,
    format_option,
    free_text,
    say,
    show,
    threads_option,
    write,
)
from puzzlelab.cli.progress import watching
from puzzlelab.cli.puzzle_options import (
    fractions_option,
    operations_option,
    puzzle_argument,
    use_all_option,
)
from puzzlelab.countdown.notation import parse_puzzle
from puzzlelab.countdown.search import solver
from puzzlelab.countdown.search.summaries import search_report, search_summary


@click.command(context_settings=FREE_TEXT)
@puzzle_argument
@use_all_option
@fractions_option
@operations_option
@click.option("--padded", is_flag=True, help="Also list solutions with needless steps.")
@click.option("--limit", type=Number(1, 10**18), default=solver.DEFAULT_LIMIT, show_default=True)
@format_option
@threads_option
def solve(
    words: tuple[str, ...],
    use_all: bool,
    fractions: bool,
    operations: str,
    padded: bool,
    limit: int,
    form: str,
    threads: int | None,
) -> None:
    """List every solution, or the nearest ones."""
    tiles, target = parse_puzzle(free_text(words))
    work = solver.solve(
        tiles,
        target,
        use_all=use_all,
        fractions=fractions,
        operations=operations,
        padded=padded,
        limit=limit,
        threads=threads,
    )
    printed = 0
    with watching() as watch:
        for search in watch.follow(work, lambda now: now.progress, _so_far):
            if form == "table" and printed < len(search.solutions):
                fresh, printed = search.solutions.since(printed), len(search.solutions)
                watch.make_way()
                write(f"{expression} = {value}\n" for expression, value in fresh.with_values())
        show(form, search_report(search), lambda: say(str(search_summary(search))))


def _so_far(search: solver.Search) -> str:
    return str(search_summary(search, running=True))
