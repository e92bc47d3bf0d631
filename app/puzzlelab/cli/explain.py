"""`puzzlelab countdown explain` and `batch`.

Each imports its engine when it runs, so that no other command waits for that.
"""

import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from puzzlelab.cli.output import (
    FREE_TEXT,
    format_option,
    free_text,
    show,
    threads_option,
    write,
)
from puzzlelab.cli.progress import ProgressDisplay, watching
from puzzlelab.cli.puzzle_options import (
    fractions_option,
    list_options,
    operations_option,
    puzzle_argument,
    use_all_option,
)
from puzzlelab.common.errors import InputError
from puzzlelab.common.wording import nphrase, phrase
from puzzlelab.countdown.notation import parse_puzzle
from puzzlelab.countdown.puzzle import Puzzle, Rules
from puzzlelab.countdown.search.summaries import search_summary


@click.command(context_settings=FREE_TEXT)
@puzzle_argument
@click.option("--answer", metavar="TEXT", help="Your own working, to see where it stands.")
@use_all_option
@fractions_option
@operations_option
@format_option
@threads_option
def explain(
    words: tuple[str, ...],
    answer: str | None,
    use_all: bool,
    fractions: bool,
    operations: str,
    form: str,
    threads: int | None,
) -> None:
    """List the solutions easiest first, by family, each with its idea."""
    from puzzlelab.cli.listings import explanation_lines
    from puzzlelab.countdown.explain.answers import place_answer, read_working
    from puzzlelab.countdown.explain.explanation import Explanation
    from puzzlelab.countdown.explain.ranking import Ranking, search_and_rank
    from puzzlelab.countdown.explain.reports import explanation_report

    puzzle = Puzzle(*parse_puzzle(free_text(words)), Rules(use_all, fractions, operations))
    if answer is not None:
        read_working(answer, puzzle)  # to refuse it before a long search
    ranking = ProgressDisplay().finish(
        search_and_rank(puzzle, threads),
        lambda now: 1 if isinstance(now, Ranking) else now.progress,
    )
    assert isinstance(ranking, Ranking)
    explanation = Explanation(ranking, None if answer is None else place_answer(answer, ranking))
    if not ranking.search.complete:
        click.echo(str(search_summary(ranking.search)), err=True)
    show(form, explanation_report(explanation), lambda: write(explanation_lines(explanation)))


@click.command()
@click.argument("file", type=click.Path(allow_dash=True, readable=False))
@use_all_option
@fractions_option
@operations_option
@list_options
@click.option("--answer-in", metavar="COLUMN", help="Mark the working in this column.")
@format_option
@threads_option
def batch(
    file: str,
    use_all: bool,
    fractions: bool,
    operations: str,
    form: str,
    threads: int | None,
    **options: Any,
) -> None:
    """Solve a file of rounds: text, CSV, JSON or a workbook, of up to 50 MB.

    Give - for standard input. Name a column by its heading, letter or number.
    """
    from puzzlelab.countdown.lists.batch import (
        MARK_HEADINGS,
        SolvedRow,
        batch_report,
        solve_entries,
        with_marks_as_text,
    )
    from puzzlelab.countdown.lists.reader import ListOptions, open_rounds

    reached = done = failed = 0
    break_off = None

    def rows() -> Iterator[SolvedRow]:
        nonlocal reached, done, failed, break_off
        try:
            for lot in lots:
                if lot:
                    watch.make_way()
                    reached = lot[-1][0].row
                done, failed = done + len(lot), failed + sum(not solved for _, solved in lot)
                yield from lot
        except InputError as error:  # the output is still to end in order
            break_off = error

    if file == "-" and sys.stdin is None:  # closed, or a windowed program on Windows
        raise InputError(phrase("There is no standard input to read."))
    source = sys.stdin.buffer if file == "-" else Path(file)
    rounds = open_rounds(source, ListOptions(**options))
    given = click.get_current_context().get_parameter_source("operations")
    rules = rounds.rules_with(
        use_all, fractions, None if given is ParameterSource.DEFAULT else operations
    )
    marked = rounds.answer_at is not None

    def lines() -> Iterator[str]:
        from puzzlelab.cli.listings import batch_lines

        if marked:
            return batch_lines(with_marks_as_text(rows()), (*rounds.columns, *MARK_HEADINGS))
        return batch_lines(rows(), rounds.columns)

    with watching() as watch:
        work = solve_entries(rounds, rules, threads, rounds.answer_at, rounds.table.sheet.length)
        following = watch.follow(work, lambda _: rounds.share(reached), lambda _: f"{done:,} done")
        with closing(following) as lots:
            report = batch_report(rows(), rounds.columns, marked=marked)
            show(form, report, lambda: write(lines()))
        errors = nphrase("{count:n} row has an error.", "{count:n} rows have errors.", failed)
        for note in [*rounds.notes, errors] if failed else rounds.notes:
            click.echo(str(note), err=True)
    if break_off:
        raise break_off
