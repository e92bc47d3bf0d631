"""How `puzzlelab set ...` prints its results for people."""

from collections.abc import Sequence

from puzzlelab.cli.output import say, table
from puzzlelab.common.wording import ntr
from puzzlelab.setgame.cards import Layout, layout_text
from puzzlelab.setgame.facts import BOOKLET_RATIOS
from puzzlelab.setgame.simulation.runs import Result
from puzzlelab.setgame.simulation.tally import Tally, ratio_text
from puzzlelab.setgame.variants import USUAL, Variant


def print_results(results: Sequence[Result]) -> None:
    """Print the results of one run."""
    variant = results[0].variant
    say(f"Seed {results[0].seed}")
    if variant != USUAL:
        say(str(variant.title))
    elif len(results) > 1:
        claims = (f"{ratio:,}:1 for {size} cards" for size, ratio in BOOKLET_RATIOS.items())
        say(f"The booklet claims {' and '.join(claims)}.")
    for result in results:
        experiment, tallies = result.experiment, result.tallies
        if experiment.has_turns and variant != USUAL:  # most of the sizes it could meet are rare
            tallies = tuple(tally for tally in tallies if tally.layouts)
        say("", f"{experiment.label}: {experiment.amount(result.trials)}")
        table(("Size", "Sets", "NoSets", "Ratio", "95%", "Exact"), map(_row, tallies))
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


def print_sets(layout: Layout, variant: Variant = USUAL) -> None:
    sets = variant.find_sets(layout)
    found = variant.amount(len(sets)) if sets else f"No {_noun(variant)}"
    say(ntr("{found} in {count} card", "{found} in {count} cards", len(layout), found=found))
    if variant.is_superset:
        say(*(f"{layout_text(four)}  missing {variant.missing_card(four)}" for four in sets))
    else:
        say(*map(layout_text, sets))


def print_histogram(title: str, layouts: Sequence[int], variant: Variant) -> None:
    total, noun = sum(layouts) or 1, _noun(variant)
    say(title if variant.has_usual_sets else f"{variant.name}: {title}")
    rows = ((sets, count, f"{100 * count / total:.4g}%") for sets, count in enumerate(layouts))
    table(("SuperSets" if variant.is_superset else "Sets", "Layouts", "Share"), rows)
    say(f"Mean: {sum(sets * count for sets, count in enumerate(layouts)) / total:.4f} {noun}s")


def _noun(variant: Variant) -> str:
    return "SuperSet" if variant.is_superset else "set"
