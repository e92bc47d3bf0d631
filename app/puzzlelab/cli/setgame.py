"""`puzzlelab set ...`"""

import sys
from collections.abc import Sequence

import click
from click.core import ParameterSource

from puzzlelab.cli.output import (
    FREE_TEXT,
    Number,
    format_option,
    free_text,
    say,
    show,
    table,
    threads_option,
)
from puzzlelab.cli.progress import Watch, watching
from puzzlelab.common.seeds import LARGEST_SEED, seed_or_new
from puzzlelab.common.text import LONGEST_INPUT, decoded
from puzzlelab.common.wording import ntr
from puzzlelab.common.work import result_of
from puzzlelab.setgame import reports
from puzzlelab.setgame.cards import FEWEST_CARDS, MOST_CARDS, Layout, find_sets, layout_text
from puzzlelab.setgame.facts import BOOKLET_RATIOS
from puzzlelab.setgame.notation import parse_layout, parse_sizes
from puzzlelab.setgame.play.puzzles import DEFAULT_CARDS, DEFAULT_SETS, search_puzzle
from puzzlelab.setgame.simulation import runs
from puzzlelab.setgame.simulation.exact import MOST_EXACT_CARDS, exact_counts
from puzzlelab.setgame.simulation.experiments import (
    EXPERIMENT_NAMES,
    experiment_named,
)
from puzzlelab.setgame.simulation.replay import PICKS, Pick
from puzzlelab.setgame.simulation.runs import DEFAULT_TRIALS, MOST_TRIALS, Result, run, shares
from puzzlelab.setgame.simulation.tally import Tally, ratio_text

seed_option = click.option(
    "--seed", type=Number(0, LARGEST_SEED), help="Repeat a run.  [default: a new one, printed]"
)
trials_option = click.option(
    "--trials", type=Number(1, MOST_TRIALS), default=DEFAULT_TRIALS, show_default=True
)
cards_option = click.option(
    "--cards", type=Number(FEWEST_CARDS, MOST_CARDS), default=DEFAULT_CARDS, show_default=True
)


@click.group("set")
def setgame() -> None:
    """The card game Set."""


@setgame.command()
@click.option(
    "--experiment",
    type=click.Choice(EXPERIMENT_NAMES, case_sensitive=False),
    help="Run one only. Without it all three run, with one game for every 25 trials.",
)
@trials_option
@seed_option
@click.option("--sizes", default="12,15", show_default=True, help="Layout sizes; not for games.")
@click.option(
    "--pick",
    type=click.Choice(PICKS, case_sensitive=False),
    default="first",
    show_default=True,
    help="Which set a game takes when there are several.",
)
@format_option
@threads_option
def simulate(
    experiment: str | None,
    trials: int,
    seed: int | None,
    sizes: str,
    pick: Pick,
    form: str,
    threads: int | None,
) -> None:
    """Tally how often a layout holds a set."""
    seed = seed_or_new(seed)
    starts = [
        Result.start(experiment_named(name, parse_sizes(sizes), pick), seed)
        for name in ([experiment] if experiment else EXPERIMENT_NAMES)
    ]
    sizes_given = (
        click.get_current_context().get_parameter_source("sizes") != ParameterSource.DEFAULT
    )
    if sizes_given and all(start.experiment.has_turns for start in starts):
        click.echo("puzzlelab: --sizes is ignored: a game meets 12, 15, 18 or 21 cards.", err=True)
    goals = [trials] if experiment else shares(starts, trials)
    with watching() as watch:
        results = result_of(
            watch.follow(run(starts, goals, threads), lambda now: now[0].trials / goals[0])
        )
        show(form, reports.simulation_report(seed, results), lambda: _print_results(results))


def _print_results(results: Sequence[Result]) -> None:
    say(f"Seed {results[0].seed}")
    if len(results) > 1:
        claims = (f"{ratio:,}:1 for {size} cards" for size, ratio in BOOKLET_RATIOS.items())
        say(f"The booklet claims {' and '.join(claims)}.")
    for result in results:
        experiment = result.experiment
        say("", f"{experiment.label}: {experiment.amount(result.trials)}")
        table(("Size", "Sets", "NoSets", "Ratio", "95%", "Exact"), map(_row, result.tallies))
        if left := experiment.cards_left(result.counts):
            say("Cards left: " + "; ".join(f"{n} in {left[n]:,}" for n in left if left[n]))


def _row(tally: Tally) -> tuple[object, ...]:
    interval = " to ".join(map(ratio_text, tally.interval or ()))
    return (
        tally.size,
        tally.sets,
        tally.no_sets,
        ratio_text(tally.ratio),
        f"about {interval}" if interval and tally.approximate else interval,
        "" if tally.exact is None else ratio_text(tally.exact),
    )


@setgame.command(context_settings=FREE_TEXT)
@click.argument("cards", nargs=-1, metavar="CARD...")
@format_option
def find(cards: tuple[str, ...], form: str) -> None:
    """List the sets among some cards, given as 3R=0 or in words, or on standard input."""
    text = free_text(cards)
    if not cards and sys.stdin and not sys.stdin.isatty():
        text = decoded(sys.stdin.buffer.read(8 * LONGEST_INPUT))
    layout = parse_layout(text)
    show(form, reports.layout_report(layout), lambda: _print_sets(layout))


def _print_sets(layout: Layout) -> None:
    sets = find_sets(layout)
    found = ntr("{count:n} set", "{count:n} sets", len(sets)) if sets else "No set"
    say(ntr("{found} in {count} card", "{found} in {count} cards", len(layout), found=found))
    say(*map(layout_text, sets))


@setgame.command()
@cards_option
@trials_option
@seed_option
@format_option
@threads_option
def histogram(cards: int, trials: int, seed: int | None, form: str, threads: int | None) -> None:
    """Deal layouts, and count them by their number of sets."""
    work = runs.histogram(cards, trials, seed=seed, threads=threads)
    with watching() as watch:
        dealt = result_of(watch.follow(work, lambda now: now.trials / trials))
        layouts = dealt.layouts
        report = reports.histogram_report(cards, layouts, seed=dealt.seed, trials=dealt.trials)
        deals = ntr("{count:n} deal", "{count:n} deals", dealt.trials)
        title = f"{deals} of {cards} cards, seed {dealt.seed}"
        show(form, report, lambda: _print_histogram(title, layouts))


@setgame.command()
@click.option(
    "--cards", type=Number(FEWEST_CARDS, MOST_EXACT_CARDS), default=DEFAULT_CARDS, show_default=True
)
@format_option
@threads_option
def exact(cards: int, form: str, threads: int | None) -> None:
    """Count every layout by its number of sets."""
    layouts = Watch().finish(exact_counts(cards, threads=threads), lambda now: now.progress).layouts
    title = f"All {sum(layouts):,} layouts of {cards} cards"
    show(form, reports.histogram_report(cards, layouts), lambda: _print_histogram(title, layouts))


def _print_histogram(title: str, layouts: Sequence[int]) -> None:
    total = sum(layouts) or 1
    say(title)
    rows = ((sets, count, f"{100 * count / total:.4g}%") for sets, count in enumerate(layouts))
    table(("Sets", "Layouts", "Share"), rows)
    say(f"Mean: {sum(sets * count for sets, count in enumerate(layouts)) / total:.4f} sets")


@setgame.command()
@cards_option
@click.option("--sets", type=Number(0, 1080), default=DEFAULT_SETS, show_default=True)
@seed_option
@format_option
def puzzle(cards: int, sets: int, seed: int | None, form: str) -> None:
    """Make a layout with a chosen number of sets."""
    made = Watch().finish(search_puzzle(cards, sets, seed_or_new(seed)), lambda _: 0)
    assert made is not None

    def for_people() -> None:
        say(f"Seed {made.seed}", *(layout_text(made.cards[row::3]) for row in range(3)), "")
        _print_sets(made.cards)

    show(form, reports.layout_report(made.cards, seed=made.seed), for_people)


@setgame.command()
@format_option
@threads_option
def facts(form: str, threads: int | None) -> None:
    """Compute the deck's basic counts."""
    twelve, six = (result_of(exact_counts(cards, threads=threads)).layouts for cards in (12, 6))
    report = reports.facts_report(twelve, six)
    rows = [(name.replace("_", " ").capitalize(), value) for name, value in report.fields()]
    show(form, report, lambda: table(("Fact", "Count"), rows, words=1))
