"""What a study is asked: its *plan* says what to run, and its *lens* how to look at the results."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

from puzzlelab.common.errors import check_range, one_of
from puzzlelab.common.numerals import parse_number
from puzzlelab.common.seeds import seed_or_new
from puzzlelab.common.wording import phrase
from puzzlelab.setgame.cards import FEWEST_CARDS
from puzzlelab.setgame.simulation.checks import check_sizes, stored_count
from puzzlelab.setgame.simulation.experiments import (
    DEFAULT_SIZES,
    AfterNoSet,
    Experiment,
    Game,
    Opening,
    default_sizes,
)
from puzzlelab.setgame.simulation.repeats import FEWEST_DEALS, MOST_DEALS
from puzzlelab.setgame.simulation.replay import OPENING_SIZE, Pick
from puzzlelab.setgame.simulation.runs import MOST_TRIALS, check_trials
from puzzlelab.setgame.variants import USUAL, Variant

PACES = ("watch", "full")
REPEAT_PLOTS = ("repeats", "ranges")
PLOT_NAMES = ("odds", "turn", "origin", "endings", "histogram", "table", *REPEAT_PLOTS)
PICKS_BY_KEY: Mapping[str, Pick] = {"game_first": "first", "game_random": "random"}
_MOST_CARDS = Variant(5).most_cards
_MOST_BATCHES = 10**6


@dataclass(frozen=True)
class Plan:
    seed: int | None = None
    """None asks for a new one in each run."""
    trials: int = 1_000_000
    sizes: tuple[int, ...] = DEFAULT_SIZES
    ticked: frozenset[str] = frozenset({"opening", "game_first"})
    pace: str = "watch"
    variant: Variant = USUAL

    def of_variant(self, variant: Variant) -> "Plan":
        return replace(self, variant=variant, sizes=default_sizes(variant))

    @cached_property
    def offered(self) -> dict[str, Experiment]:
        """What can be ticked, by the keys that settings and files use."""
        return {
            "opening": Opening(self.sizes, self.variant),
            "game_first": Game(PICKS_BY_KEY["game_first"], self.variant),
            "after_no_set": AfterNoSet(self.sizes, self.variant),
            "game_random": Game(PICKS_BY_KEY["game_random"], self.variant),
        }

    @property
    def experiments(self) -> list[Experiment]:
        return [each for key, each in self.offered.items() if key in self.ticked]

    @property
    def tallied_sizes(self) -> list[int]:
        sizes = {size for each in self.experiments for size in each.tallied_sizes}
        return sorted(sizes or self.sizes)

    def to_json(self) -> dict[str, object]:
        return asdict(self) | {"sizes": list(self.sizes), "ticked": sorted(self.ticked)}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Plan":
        keys, variant = tuple(cls().offered), Variant.from_json(stored["variant"])
        return cls(
            None if stored["seed"] is None else seed_or_new(stored["seed"]),
            check_trials(stored["trials"]),
            check_sizes(stored["sizes"], variant.most_cards),
            frozenset(one_of(phrase("The experiment"), key, keys) for key in stored["ticked"]),
            one_of(phrase("The pace"), stored["pace"], PACES),
            variant,
        )


@dataclass(frozen=True)
class Lens:
    plot: str = "odds"
    size: int = OPENING_SIZE
    """The layouts whose odds are plotted."""
    cards: int = OPENING_SIZE
    """The layouts whose sets are counted in the histogram."""
    as_chance: bool = False
    hide_answers: bool = False
    """A class is still guessing: it is not shown exact values, conclusions or marked sets."""
    source: str = ""
    """The key of the experiment wanted on the table, if anyone has chosen."""
    deals: int = 200
    """In each of the small samples that are repeated."""
    batch: int = 0
    """How often new ones have been asked for."""

    @property
    def plots_size(self) -> bool:
        """Whether the plot is of the layouts that `size` chooses."""
        return self.plot in ("odds", *REPEAT_PLOTS)

    def to_json(self) -> dict[str, object]:
        return asdict(self)

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Lens":
        size, cards = (
            check_range(phrase("A layout size"), stored[key], FEWEST_CARDS, _MOST_CARDS)
            for key in ("size", "cards")
        )
        plot = one_of(phrase("The plot"), stored["plot"], PLOT_NAMES)
        as_chance, hide_answers = bool(stored["as_chance"]), bool(stored["hide_answers"])
        deals = check_range(
            phrase("The size of a sample"), stored["deals"], FEWEST_DEALS, MOST_DEALS
        )
        batch = stored_count(stored["batch"], _MOST_BATCHES)
        return cls(plot, size, cards, as_chance, hide_answers, str(stored["source"]), deals, batch)


def parse_trials(text: str) -> int:
    return parse_number(text, phrase("The number of deals"), 1, MOST_TRIALS)


def seed_text(seed: int | None) -> str:
    return "" if seed is None else str(seed)


def sizes_text(sizes: tuple[int, ...]) -> str:
    """'12, 15', or '9-18' for a long run of them."""
    if len(sizes) > 2 and sizes[-1] - sizes[0] == len(sizes) - 1:
        return f"{sizes[0]}-{sizes[-1]}"
    return ", ".join(map(str, sizes))
