"""`puzzlelab set ...`"""

import os
import sys
from pathlib import Path

import click

from puzzlelab.cli.groups import Commands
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
from puzzlelab.cli.progress import ProgressDisplay, watching
from puzzlelab.cli.set_printing import print_histogram, print_results, print_sets
from puzzlelab.common.errors import InputError, quoted
from puzzlelab.common.numerals import parse_number
from puzzlelab.common.seeds import LARGEST_SEED, seed_or_new
from puzzlelab.common.text import LONGEST_INPUT, decoded
from puzzlelab.common.wording import ntr, phrase
from puzzlelab.common.work import result_of
from puzzlelab.setgame import reports
from puzzlelab.setgame.cards import FEWEST_CARDS, MOST_CARDS, layout_text
from puzzlelab.setgame.notation import parse_layout, parse_sizes
from puzzlelab.setgame.play.puzzles import DEFAULT_CARDS, DEFAULT_SETS, search_puzzle
from puzzlelab.setgame.simulation import runs
from puzzlelab.setgame.simulation.exact import exact_counts, most_exact_cards
from puzzlelab.setgame.simulation.experiments import (
    EXPERIMENT_NAMES,
    experiment_named,
)
from puzzlelab.setgame.simulation.replay import PICKS, Pick
from puzzlelab.setgame.simulation.runs import DEFAULT_TRIALS, MOST_TRIALS, Result, run, shares
from puzzlelab.setgame.variants import FEATURE_COUNTS, RULES, USUAL, Rule, Variant

seed_option = click.option(
    "--seed", type=Number(0, LARGEST_SEED), help="Repeat a run.  [default: a new one, printed]"
)
trials_option = click.option(
    "--trials", type=Number(1, MOST_TRIALS), default=DEFAULT_TRIALS, show_default=True
)
cards_option = click.option(
    "--cards", metavar="N", help="In a layout.  [default: 12, or the variant's usual table]"
)
features_option = click.option(
    "--features",
    type=Number(min(FEATURE_COUNTS), max(FEATURE_COUNTS)),
    default=USUAL.features,
    show_default=True,
    help="2 to 5, for a deck of 9 to 243 cards.",
)
rule_option = click.option(
    "--rule",
    type=click.Choice(RULES, case_sensitive=False),
    default=USUAL.rule,
    show_default=True,
    help="A SuperSet is two pairs of cards that have the same third card.",
)


@click.group("set", commands=Commands(worksheet="worksheets:set_worksheet"))
def setgame() -> None:
    """The card game Set."""


@setgame.command()
@click.option(
    "--experiment",
    type=click.Choice(EXPERIMENT_NAMES, case_sensitive=False),
    help="Run one only. Without it all three run, and meet about as many layouts each.",
)
@trials_option
@seed_option
@click.option("--sizes", help="Layout sizes; not for games.  [default: the table, and 3 more]")
@click.option(
    "--pick",
    type=click.Choice(PICKS, case_sensitive=False),
    default="first",
    show_default=True,
    help="Which set a game takes when there are several.",
)
@features_option
@rule_option
@click.option(
    "--table",
    "table_size",
    metavar="N",
    help="The cards that a game fills the table up to.  [default: 12, or the variant's usual]",
)
@click.option(
    "--save",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write the run as a document.",
)
@click.option("--force", is_flag=True, help="Let --save replace a file.")
@format_option
@threads_option
def simulate(
    experiment: str | None,
    trials: int,
    seed: int | None,
    sizes: str | None,
    pick: Pick,
    features: int,
    rule: Rule,
    table_size: str | None,
    save: Path | None,
    force: bool,
    form: str,
    threads: int | None,
) -> None:
    """Tally how often a layout holds a set."""
    if save and not force and os.path.lexists(save):
        raise InputError(
            phrase(
                "{name} already exists. Choose another name, or give --force to replace it.",
                name=quoted(save.name, 80),
            )
        )
    seed, variant = seed_or_new(seed), Variant(features, rule)
    if table_size is not None:
        least, *_, most = variant.table_sizes
        variant = Variant(features, rule, parse_number(table_size, "--table", least, most))
    wanted = None if sizes is None else parse_sizes(sizes, variant.most_cards)
    starts = [
        Result.start(experiment_named(name, wanted, pick, variant), seed)
        for name in ([experiment] if experiment else EXPERIMENT_NAMES)
    ]
    if wanted and all(start.experiment.has_turns for start in starts):
        met = phrase("a game meets {sizes:or} cards", sizes=starts[0].experiment.tallied_sizes)
        click.echo(f"puzzlelab: --sizes is ignored: {met}.", err=True)
    goals = [trials] if experiment else shares(starts, trials)
    with watching() as watch:
        results = result_of(
            watch.follow(run(starts, goals, threads), lambda now: now[0].trials / goals[0])
        )
        try:
            if save:
                _save(results, save)
        finally:  # a file that cannot be written must not lose a long run
            show(form, reports.simulation_report(seed, results), lambda: print_results(results))


def _save(results: runs.Results, path: Path) -> None:
    from puzzlelab.documents.document import PARTS, Document
    from puzzlelab.setgame.study.imported import study_of_results

    parts = {"study": study_of_results(results).saved()}
    try:
        result_of(Document(parts, PARTS["study"].view).write(path))
    except OSError as error:  # which may name a temporary file
        raise OSError(error.errno, error.strerror, path) from None


@setgame.command(context_settings=FREE_TEXT)
@click.argument("cards", nargs=-1, metavar="CARD...")
@features_option
@rule_option
@format_option
def find(cards: tuple[str, ...], features: int, rule: Rule, form: str) -> None:
    """List the sets among some cards, given as 3R=0 or in words, or on standard input."""
    text = free_text(cards)
    if not cards and sys.stdin and not sys.stdin.isatty():
        text = decoded(sys.stdin.buffer.read(8 * LONGEST_INPUT))
    layout, variant = parse_layout(text, features=features), Variant(features, rule)
    show(form, reports.layout_report(layout, variant), lambda: print_sets(layout, variant))


@setgame.command()
@cards_option
@trials_option
@seed_option
@features_option
@rule_option
@format_option
@threads_option
def histogram(
    cards: str | None,
    trials: int,
    seed: int | None,
    features: int,
    rule: Rule,
    form: str,
    threads: int | None,
) -> None:
    """Deal layouts, and count them by their number of sets."""
    variant = Variant(features, rule)
    size = _cards(cards, variant, variant.most_cards)
    work = runs.histogram(size, trials, seed=seed, threads=threads, features=features, rule=rule)
    with watching() as watch:
        dealt = result_of(watch.follow(work, lambda now: now.trials / trials))
        layouts, repeated_by = dealt.layouts, {"seed": dealt.seed, "trials": dealt.trials}
        report = reports.histogram_report(size, layouts, variant, **repeated_by)
        deals = ntr("{count:n} deal", "{count:n} deals", dealt.trials)
        title = f"{deals} of {size} cards, seed {dealt.seed}"
        show(form, report, lambda: print_histogram(title, layouts, variant))


@setgame.command()
@cards_option
@features_option
@rule_option
@format_option
@threads_option
def exact(cards: str | None, features: int, rule: Rule, form: str, threads: int | None) -> None:
    """Count every layout by its number of sets.

    Up to 15 cards, or 9 for SuperSet. Two and three features have no limit, and five go up to 7.
    """
    variant = Variant(features, rule)
    size = _cards(
        cards, variant, most_exact_cards(variant), f"For exact counts of {variant.name}, "
    )
    work = exact_counts(size, threads=threads, features=features, rule=rule)
    layouts = ProgressDisplay().finish(work, lambda now: now.progress).layouts
    title = f"All {sum(layouts):,} layouts of {size} cards"
    report = reports.histogram_report(size, layouts, variant)
    show(form, report, lambda: print_histogram(title, layouts, variant))


def _cards(text: str | None, variant: Variant, most: int, context: str = "") -> int:
    """Its limit and its default depend on other options, so click cannot read it."""
    if text is None:
        return min(variant.table, most)
    name = "--cards" if variant == USUAL else f"{context}--cards"
    return parse_number(text, name, FEWEST_CARDS, most)


@setgame.command()
@click.option(
    "--cards", type=Number(FEWEST_CARDS, MOST_CARDS), default=DEFAULT_CARDS, show_default=True
)
@click.option("--sets", type=Number(0, 1080), default=DEFAULT_SETS, show_default=True)
@seed_option
@format_option
def puzzle(cards: int, sets: int, seed: int | None, form: str) -> None:
    """Make a layout with a chosen number of sets."""
    made = ProgressDisplay().finish(search_puzzle(cards, sets, seed_or_new(seed)), lambda _: 0)
    assert made is not None

    def for_people() -> None:
        say(f"Seed {made.seed}", *(layout_text(made.cards[row::3]) for row in range(3)), "")
        print_sets(made.cards)

    show(form, reports.layout_report(made.cards, seed=made.seed), for_people)


@setgame.command()
@features_option
@rule_option
@format_option
@threads_option
def facts(features: int, rule: Rule, form: str, threads: int | None) -> None:
    """Compute the deck's basic counts."""
    report = reports.facts_report(Variant(features, rule), threads)
    rows = [(name.replace("_", " ").capitalize(), value) for name, value in report.fields()]
    show(form, report, lambda: table(("Fact", "Count"), rows, words=1))
