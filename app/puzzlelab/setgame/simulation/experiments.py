"""Every experiment, and how to get one by its name or from JSON."""

from collections.abc import Iterable, Mapping
from typing import Any

from puzzlelab.common.errors import one_of
from puzzlelab.common.wording import phrase
from puzzlelab.setgame.facts import most_sets_bound
from puzzlelab.setgame.simulation.by_table import ByTable
from puzzlelab.setgame.simulation.checks import check_sizes
from puzzlelab.setgame.simulation.deals import (
    DEFAULT_SIZES,
    AfterNoSet,
    Histogram,
    Opening,
    default_sizes,
)
from puzzlelab.setgame.simulation.experiment import Experiment
from puzzlelab.setgame.simulation.games import Game
from puzzlelab.setgame.simulation.replay import Pick
from puzzlelab.setgame.variants import USUAL, Variant

__all__ = [
    "DEFAULT_SIZES",
    "EXPERIMENT_NAMES",
    "AfterNoSet",
    "ByTable",
    "Experiment",
    "Game",
    "Histogram",
    "Opening",
    "default_sizes",
    "experiment_from_json",
    "experiment_named",
    "most_sets_bound",
]

EXPERIMENT_NAMES = (Opening.name, Game.name, AfterNoSet.name)


def experiment_named(
    name: str, sizes: Iterable[int] | int | None, pick: Pick, variant: Variant = USUAL
) -> Experiment:
    """With no sizes, it has the variant's own."""
    in_order = default_sizes(variant) if sizes is None else check_sizes(sizes, variant.most_cards)
    offered = (Opening(in_order, variant), Game(pick, variant), AfterNoSet(in_order, variant))
    named = {each.name: each for each in offered}
    return named[one_of(phrase("The experiment"), name, EXPERIMENT_NAMES)]


def experiment_from_json(stored: Mapping[str, Any]) -> Experiment:
    name, variant = stored["name"], Variant.in_record(stored)
    if name == Histogram.name:
        return Histogram(stored["size"], variant)
    if name == ByTable.name:
        return ByTable(stored["pick"], variant)
    return experiment_named(name, stored.get("sizes"), stored.get("pick", "first"), variant)
