"""The general kernel beside the tuned one, on one core."""

from functools import partial

from measure import best_seconds, heading, line, on_cores
from puzzlelab.common.work import result_of
from puzzlelab.setgame import Variant, simulate

LAYOUTS = 2_000_000
USUAL = Variant()
VARIANTS = (
    USUAL,
    *(Variant(5, table=table) for table in (15, 18, 21, 24, 30)),
    Variant(rule="superset"),
    Variant(table=9),
)


def layouts_met(variant, pick):
    games = LAYOUTS * 3 // len(variant.deck)
    result = result_of(simulate("game", games, seed=1, pick=pick, **vars(variant)))
    return sum(tally.layouts for tally in result.tallies)


def variants():
    heading("whole games", "pick", "for each layout tallied", "times the usual game")
    for pick in ("first", "random"):
        runs = [partial(layouts_met, variant, pick) for variant in VARIANTS]
        with on_cores(1):
            each = [taken / run() for taken, run in zip(best_seconds(*runs), runs, strict=True)]
        for variant, taken in zip(VARIANTS, each, strict=True):
            line(variant.title, pick, f"{1e9 * taken:.1f} ns", f"{taken / each[0]:.1f}")


if __name__ == "__main__":
    variants()
