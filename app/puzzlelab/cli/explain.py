"""`puzzlelab countdown explain`, `batch` and `draw`.

Each imports its engine when it runs, so that no other command waits for that.
"""

import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import click

from puzzlelab.cli.output import (
    FREE_TEXT,
    Number,
    format_option,
    free_text,
    show,
    threads_option,
    write,
)
from puzzlelab.cli.progress import Watch, watching
from puzzlelab.cli.puzzle_options import fractions_option, puzzle_argument, use_all_option
from puzzlelab.common.errors import InputError
from puzzlelab.common.seeds import LARGEST_SEED, seed_or_new
from puzzlelab.common.wording import nphrase, phrase
from puzzlelab.countdown.notation import parse_puzzle
from puzzlelab.countdown.puzzle import LARGE_TILES, Puzzle, Rules
from puzzlelab.countdown.search.summaries import search_summary


@click.command(context_settings=FREE_TEXT)
@puzzle_argument
@click.option("--answer", metavar="TEXT", help="Your own working, to see where it stands.")
@use_all_option
@fractions_option
@format_option
@threads_option
def explain(
    words: tuple[str, ...],
    answer: str | None,
    use_all: bool,
    fractions: bool,
    form: str,
    threads: int | None,
) -> None:
    """List the solutions easiest first, by family, each with its idea."""
    from puzzlelab.cli.listings import explanation_lines
    from puzzlelab.countdown.explain.answers import place_answer, read_working
    from puzzlelab.countdown.explain.explanation import Explanation
    from puzzlelab.countdown.explain.ranking import Ranking, search_and_rank
    from puzzlelab.countdown.explain.reports import explanation_report

    puzzle = Puzzle(*parse_puzzle(free_text(words)), Rules(use_all, fractions))
    if answer is not None:
        read_working(answer, puzzle)  # to refuse it before a long search
    ranking = Watch().finish(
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
@click.option("--encoding", metavar="NAME", help="Of a text file, such as cp1251.")
@click.option("--sheet", metavar="NAME", help="Of a workbook.  [default: the first with rounds]")
@format_option
@threads_option
def batch(
    file: str,
    use_all: bool,
    fractions: bool,
    encoding: str | None,
    sheet: str | None,
    form: str,
    threads: int | None,
) -> None:
    """Solve a file of rounds: text, CSV, TSV or .xlsx, of up to 1,048,576 rows.

    Give - for standard input.
    """
    from puzzlelab.cli.listings import batch_lines
    from puzzlelab.countdown.explain.batch import Solved, solve_entries
    from puzzlelab.countdown.explain.reports import batch_report
    from puzzlelab.countdown.sheets import ListedRound, open_rounds

    read = done = failed = 0
    break_off = None

    def entries() -> Iterator[ListedRound]:
        nonlocal read
        for entry in rounds:
            read += 1
            yield entry

    def share(_: object) -> float:
        return (rounds.share or 0) * done / max(read, 1)  # the file is read some way ahead

    def rows() -> Iterator[tuple[ListedRound, Solved | None]]:
        nonlocal done, failed, break_off
        try:
            for lot in lots:
                if lot:
                    watch.make_way()
                done, failed = done + len(lot), failed + sum(not solved for _, solved in lot)
                yield from lot
        except InputError as error:  # the output is still to end in order
            break_off = error

    if file == "-" and sys.stdin is None:  # closed, or a windowed program on Windows
        raise InputError(phrase("There is no standard input to read."))
    source = sys.stdin.buffer if file == "-" else Path(file)
    with open_rounds(source, encoding=encoding, sheet=sheet) as rounds, watching() as watch:
        work = solve_entries(entries(), Rules(use_all, fractions), threads)
        following = watch.follow(work, share, lambda _: f"{done:,} done")
        with closing(following) as lots:
            report = batch_report(rows(), rounds.columns)
            show(form, report, lambda: write(batch_lines(rows(), rounds.columns)))
        errors = nphrase("{count:n} row has an error.", "{count:n} rows have errors.", failed)
        for note in [*rounds.notes, errors] if failed else rounds.notes:
            click.echo(str(note), err=True)
    if break_off:
        raise break_off


@click.command()
@click.option("--large", type=Number(0, len(LARGE_TILES)), help="Large tiles.  [default: any]")
@click.option("--french", is_flag=True, help="The French draw: six of the 24 tiles at random.")
@click.option("--level", type=Number(1, 5), help="From 1, very easy, to 5, very hard.")
@click.option("--technique", metavar="KEY", help="Of the easiest solution, such as near-multiple.")
@click.option("--count", type=Number(1, 100_000), default=1, show_default=True)
@click.option("--seed", type=Number(0, LARGEST_SEED), help="To draw the same rounds again.")
@format_option
@threads_option
def draw(
    large: int | None,
    french: bool,
    level: int | None,
    technique: str | None,
    count: int,
    seed: int | None,
    form: str,
    threads: int | None,
) -> None:
    """Draw television rounds, by level or technique."""
    from puzzlelab.cli.listings import draw_lines
    from puzzlelab.countdown.explain.draws import drawing
    from puzzlelab.countdown.explain.reports import draw_report

    chosen = seed_or_new(seed)
    work = drawing(chosen, count, large, level, technique, threads, french=french)
    rounds = Watch().finish(work, lambda so_far: len(so_far) / count)
    show(form, draw_report(chosen, rounds), lambda: write(draw_lines(chosen, rounds)))
