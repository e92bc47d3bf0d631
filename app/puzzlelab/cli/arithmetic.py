"""The Countdown commands that chain, check and count."""

from collections.abc import Iterator
from contextlib import closing, suppress
from fractions import Fraction

import click

from puzzlelab.cli.output import (
    FREE_TEXT,
    Number,
    format_option,
    free_text,
    say,
    show,
    table,
    threads_option,
    write,
)
from puzzlelab.cli.progress import ProgressDisplay, watching
from puzzlelab.cli.puzzle_options import (
    fractions_option,
    operations_option,
    puzzle_argument,
    use_all_option,
)
from puzzlelab.common.report import DataReport
from puzzlelab.common.wording import ntr
from puzzlelab.common.work import Work
from puzzlelab.countdown import checker
from puzzlelab.countdown.notation import parse_numbers, parse_puzzle
from puzzlelab.countdown.puzzle import (
    LARGE_TILES,
    LARGEST_TARGET,
    ROUND_TARGETS,
    Rules,
    target_range,
)
from puzzlelab.countdown.search import chains as chaining
from puzzlelab.countdown.search import reports
from puzzlelab.countdown.search.census import LARGE_COUNTS, Census, take_census
from puzzlelab.countdown.search.summaries import chains_summary
from puzzlelab.countdown.search.targets import TargetMap, map_targets

tiles_argument = click.argument("words", nargs=-1, metavar="TILE...")


@click.command(context_settings=FREE_TEXT)
@puzzle_argument
@format_option
@threads_option
def chains(words: tuple[str, ...], form: str, threads: int | None) -> None:
    """Try every chain of all the tiles, as Yacine Chaouche's solver does."""
    tiles, target = parse_puzzle(free_text(words))
    work = chaining.find_chains(tiles, target, threads)
    if len(tiles) > chaining.QUICK_TILES:
        seconds = chaining.estimate_seconds(tiles, target, threads, printing=True)
        click.echo(f"Estimated time: {chaining.duration_text(seconds)}.", err=True)

    def batches() -> Work[chaining.ChainSearch]:
        for batch in watch.follow(work, lambda now: now.progress):
            if len(batch.tries):
                watch.make_way()
            yield batch

    def for_people() -> None:
        matches = 0
        for batch in found:
            write(f"{text} = {target}  (try {number})\n" for text, number in batch.matches())
            matches += len(batch.tries)
        say(str(chains_summary(batch, matches)))

    with watching() as watch, closing(batches()) as found:
        show(form, reports.chains_report(tiles, target, found), for_people)


@click.command(context_settings=FREE_TEXT)
@tiles_argument
@click.option("--format", type=click.Choice(["table"]), expose_value=False, hidden=True)
def expressions(words: tuple[str, ...]) -> None:
    """Print every chain of the tiles, a line each, and then their number."""

    def lines() -> Iterator[str]:
        count = 0
        for text in chaining.all_chains(parse_numbers(free_text(words))):
            count += 1
            yield f"{text}\n"
        yield f"{count}\n"

    write(lines())


@click.command("eval", context_settings=FREE_TEXT)
@click.argument("words", nargs=-1, metavar="EXPRESSION")
@format_option
def evaluate(words: tuple[str, ...], form: str) -> None:
    """Work out an expression by the arithmetic of chains."""
    value, reason = chaining.evaluate(free_text(words))
    lines = [str(part) for part in (value, reason) if part is not None]
    show(form, reports.value_report(value, reason), lambda: say(*lines))


@click.command(context_settings=FREE_TEXT)
@click.argument("answer")
@puzzle_argument
@use_all_option
@fractions_option
@operations_option
@format_option
def check(
    answer: str, words: tuple[str, ...], use_all: bool, fractions: bool, operations: str, form: str
) -> None:
    """Check and score an expression, or steps. An illegal answer exits with 1."""
    tiles, target = parse_puzzle(free_text(words))
    verdict = checker.check(
        free_text((answer,)),
        tiles,
        target,
        use_all=use_all,
        fractions=fractions,
        operations=operations,
    )
    line = f"{'Legal' if verdict.legal else 'Illegal'}: {verdict.reason} {verdict.points} points."
    with suppress(click.exceptions.Exit):  # the status counts even if nobody reads the rest
        show(form, _verdict_report(verdict), lambda: say(line))
    if not verdict.legal:
        raise click.exceptions.Exit(1)


def _verdict_report(verdict: checker.Verdict) -> DataReport:
    names = ("legal", "value", "distance", "points", "reason")
    values = (getattr(verdict, name) for name in names)
    plain = (float(value) if isinstance(value, Fraction) else value for value in values)
    record = dict(zip(names, plain, strict=True))
    return DataReport.of(record, names, [record])


@click.command(context_settings=FREE_TEXT)
@tiles_argument
@click.option("--from", "first", type=Number(1, LARGEST_TARGET), default=100, show_default=True)
@click.option(
    "--to", "end", type=Number(1, LARGEST_TARGET), help="[default: 999, or 900 targets in all]"
)
@use_all_option
@fractions_option
@operations_option
@format_option
@threads_option
def targets(
    words: tuple[str, ...],
    first: int,
    end: int | None,
    use_all: bool,
    fractions: bool,
    operations: str,
    form: str,
    threads: int | None,
) -> None:
    """For each target in a range, the fewest tiles that make it, or how near they get."""
    tiles = parse_numbers(free_text(words))
    if end is None:
        end = ROUND_TARGETS[-1] if first <= ROUND_TARGETS[-1] else first + len(ROUND_TARGETS) - 1
        end = min(end, LARGEST_TARGET)
    rules = Rules(use_all, fractions, operations)
    work = map_targets(tiles, target_range(first, end), rules, threads)
    found = ProgressDisplay().finish(work, lambda so_far: so_far.progress)
    show(form, reports.targets_report(found), lambda: _print_targets(found))


def _print_targets(found: TargetMap) -> None:
    # Not a Rich table, which takes minutes over a million rows.
    line = "{:>10}  {:>12}  {:>10}\n".format
    write([line("Target", "Tiles needed", "Distance")])
    write(
        line(row["target"], row["tiles_needed"] or "-", row["distance"])
        for row in reports.targets_report(found).records()
    )
    say(
        ntr(
            "{made:n} of {count:n} target can be made.",
            "{made:n} of {count:n} targets can be made.",
            len(found.targets),
            made=found.reached,
        )
    )


@click.command()
@click.option(
    "--large", default=",".join(map(str, LARGE_TILES)), show_default=True, help="The large tiles."
)
@format_option
@threads_option
def census(large: str, form: str, threads: int | None) -> None:
    """Try every selection of six tiles against every target from 100 to 999."""
    work = take_census(parse_numbers(large), threads=threads)
    counts = ProgressDisplay().finish(work, lambda so_far: so_far.selections / so_far.total)
    show(form, reports.census_report(counts), lambda: _print_census(counts))


def _print_census(counts: Census) -> None:
    rows = zip(
        LARGE_COUNTS,
        counts.selections_by_large,
        counts.by_large,
        (f"{share:.2%}" for share in counts.share_by_large),
        (f"{chance:.2%}" for chance in counts.chance_by_large),
        strict=True,
    )
    table(("Large", "Selections", "Solvable", "Share", "Chance in a real draw"), rows)
    hardest, selections = counts.hardest_targets(1)[0]
    rounds = counts.selections * len(ROUND_TARGETS)
    say(
        f"{sum(counts.by_large):,} of {rounds:,} rounds are solvable.",
        f"{counts.perfect_selections:,} of {counts.selections:,} selections reach every target.",
        f"The hardest target is {hardest}, which {selections:,} selections reach.",
    )
