"""What a study is asked: which experiments to run, and which plot to make of them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from puzzlelab.common import figures
from puzzlelab.common.numerals import parse_number
from puzzlelab.common.seeds import seed_or_new
from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.setgame.cards import FEWEST_CARDS
from puzzlelab.setgame.simulation.counts import game_sizes
from puzzlelab.setgame.simulation.experiments import (
    DEFAULT_SIZES,
    AfterNoSetExperiment,
    DealExperiment,
    Experiment,
    GameExperiment,
    TableSizeExperiment,
    check_sizes,
    default_sizes,
)
from puzzlelab.setgame.simulation.replay import OPENING_SIZE, Pick
from puzzlelab.setgame.simulation.runs import MOST_TRIALS, check_trials
from puzzlelab.setgame.study.repeats import FEWEST_DEALS, MOST_DEALS
from puzzlelab.setgame.variants import EXTRA_CARDS, USUAL, Variant
from puzzlelab.storage.values import require

PACES = ("watch", "full")
PICKS_BY_KEY: Mapping[str, Pick] = {"game_first": "first", "game_random": "random"}

_Size = Annotated[int, Meta(ge=FEWEST_CARDS, le=Variant(5).most_cards)]


class PlotKind(NamedTuple):
    title: Phrase
    function: str
    """The function in `plots/` that makes its page from a study."""
    data: Literal["odds", "whole result", "games", "histogram", "table sizes", "repeats"]
    """What a study must run for it."""


PLOTS = {
    "odds": PlotKind(phrase("Odds as they settle"), "odds:odds_plot", "odds"),
    "runs": PlotKind(phrase("Runs side by side"), "side_by_side:runs_plot", "odds"),
    "whole": PlotKind(phrase("The whole result"), "side_by_side:whole_plot", "whole result"),
    "turn": PlotKind(phrase("Turn by turn"), "games:turn_plot", "games"),
    "origin": PlotKind(phrase("How cards got there"), "games:origin_plot", "games"),
    "endings": PlotKind(phrase("How games end"), "games:endings_plot", "games"),
    "histogram": PlotKind(phrase("Sets per layout"), "histogram:histogram_plot", "histogram"),
    "table": PlotKind(phrase("Every table size"), "by_table:table_plot", "table sizes"),
    "repeats": PlotKind(phrase("Repeat 100 times"), "repeats:repeats_plot", "repeats"),
    "ranges": PlotKind(phrase("100 ranges of 95%"), "repeats:ranges_plot", "repeats"),
}
"""By the keys that settings and documents use, in the order of the menu."""


def game_with(cards: int, variant: Variant, *, as_table: bool = False) -> Variant:
    """The game of a variant's deck and rule in which to look at so many cards.

    That is its usual game if stuck players deal up to so many, as they do to 15. Otherwise, or if
    they are wanted `as_table`, it is a game that keeps so many on the table.
    """
    usual = Variant(variant.features, variant.rule)
    if cards in game_sizes(usual) and not as_table:
        return usual
    return replace(usual, table=min(usual.table_sizes, key=lambda table: abs(table - cards)))


def tables_meeting(cards: int, variant: Variant) -> list[int]:
    """The table sizes at which a game of a variant's deck and rule can come to so many cards."""
    tables = variant.table_sizes
    return [table for table in tables if cards in game_sizes(replace(variant, table=table))]


@dataclass(frozen=True)
class StudyPlan:
    """Which experiments to run, and for how long."""

    seed: int | None = None
    """None asks for a new one in each run."""
    trials: int = 1_000_000
    sizes: tuple[int, ...] = DEFAULT_SIZES
    ticked: frozenset[str] = frozenset({"opening", "game_first"})
    pace: str = "watch"
    variant: Variant = USUAL

    def __post_init__(self) -> None:
        if self.seed is not None:
            seed_or_new(self.seed)
        check_trials(self.trials)
        object.__setattr__(self, "sizes", check_sizes(self.sizes, self.variant.most_cards))
        require(self.ticked <= self.offered.keys() and self.pace in PACES, "known choices")

    def of_variant(self, variant: Variant) -> "StudyPlan":
        return replace(self, variant=variant, sizes=default_sizes(variant))

    def asking(self, cards: int, variant: Variant, *, instead_of: int) -> "StudyPlan":
        """With deals of so many cards. Sizes that the user added stay while the deck does."""
        added = set(self.sizes) - {*default_sizes(self.variant), instead_of}
        same_deck = variant.name == self.variant.name
        sizes = {*(self.sizes if added and same_deck else default_sizes(variant)), cards}
        dealt = tuple(size for size in sizes if size <= variant.most_cards)
        return replace(self, variant=variant, sizes=dealt)

    @cached_property
    def offered(self) -> dict[str, Experiment]:
        """What can be ticked, by the keys that settings and files use."""
        return {
            "opening": DealExperiment(self.sizes, self.variant),
            "game_first": GameExperiment(PICKS_BY_KEY["game_first"], self.variant),
            "after_no_set": AfterNoSetExperiment(self.sizes, self.variant),
            "game_random": GameExperiment(PICKS_BY_KEY["game_random"], self.variant),
        }

    @cached_property
    def by_table(self) -> dict[str, TableSizeExperiment]:
        """Each game that is ticked, to be played at every table size."""
        picks = ((key, pick) for key, pick in PICKS_BY_KEY.items() if key in self.ticked)
        return {key: TableSizeExperiment(pick, self.variant) for key, pick in picks}

    @cached_property
    def whole_result(self) -> dict[str, Experiment]:
        """The notebook's three experiments, at the table size and after being stuck twice."""
        variant = self.variant
        grown = (variant.table + stuck * EXTRA_CARDS for stuck in range(3))
        sizes = tuple(size for size in grown if size <= variant.most_cards)
        return {
            "opening": DealExperiment(sizes, variant),
            "game_first": self.offered["game_first"],
            "after_no_set": AfterNoSetExperiment(sizes, variant),
        }

    @property
    def experiments(self) -> list[Experiment]:
        return [each for key, each in self.offered.items() if key in self.ticked]

    @property
    def tallied_sizes(self) -> list[int]:
        sizes = {size for each in self.experiments for size in each.tallied_sizes}
        return sorted(sizes or self.sizes)


@dataclass(frozen=True)
class PlotOptions:
    """Which plot to show, and how."""

    plot: str = "odds"
    size: _Size = OPENING_SIZE
    """The layouts whose odds are plotted."""
    cards: _Size = OPENING_SIZE
    """The layouts whose sets are counted in the histogram."""
    as_chance: bool = False
    hide_answers: bool = False
    """A class is still guessing: it is not shown exact values, conclusions or marked sets."""
    source: str = ""
    """The key of the experiment whose cards are on the table, or "" for the default."""
    deals: Annotated[int, Meta(ge=FEWEST_DEALS, le=MOST_DEALS)] = 200
    """In each of the small samples that are repeated."""
    batch: Annotated[int, Meta(ge=0, le=10**6)] = 0
    """How often new samples have been asked for."""

    def __post_init__(self) -> None:
        require(self.plot in PLOTS, "a known plot")

    def suited_to(self, plan: StudyPlan) -> "PlotOptions":
        """With sizes that the plan has: the odds can be plotted only where they are tallied."""
        sizes, variant = plan.tallied_sizes, plan.variant
        size = next(size for size in (self.size, variant.table, sizes[0]) if size in sizes)
        return replace(self, size=size, cards=min(self.cards, variant.most_cards))

    @property
    def data(self) -> str:
        return PLOTS[self.plot].data

    @property
    def plots_size(self) -> bool:
        """Whether the plot is of the layouts that `size` chooses."""
        return self.data in ("odds", "whole result", "repeats")


def parse_trials(text: str) -> int:
    return parse_number(text, phrase("The number of deals"), 1, MOST_TRIALS)


def seed_text(seed: int | None) -> str:
    return "" if seed is None else str(seed)


def sizes_text(sizes: tuple[int, ...]) -> str:
    """'12, 15', or '9-18' for a long run of them."""
    if len(sizes) > 2 and sizes[-1] - sizes[0] == len(sizes) - 1:
        return f"{sizes[0]}-{sizes[-1]}"
    return ", ".join(map(str, sizes))


def sizes_shown(sizes: tuple[int, ...]) -> str:
    """Where the comma is the decimal mark, '12, 15' would read as one number."""
    text = sizes_text(sizes)
    return text.replace(",", " ;") if "," in figures.decimal(0.5, 1) else text
