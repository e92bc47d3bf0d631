"""The whole game: a census, the *advice* that follows from it, and the part that is looked at."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Self

from puzzlelab.common import figures
from puzzlelab.common.wording import Phrase, nphrase, phrase
from puzzlelab.countdown.notation import parse_numbers
from puzzlelab.countdown.puzzle import LARGE_TILES, ROUND_TARGETS, Tiles
from puzzlelab.countdown.search.census import LARGE_COUNTS, Census, check_large

SPECIAL_TILES = (12, 37, 62, 87)
HARDEST_TARGETS = 10
LISTED_SELECTIONS = 30


class Page(StrEnum):
    TARGETS = "targets"
    LARGE = "large"
    HARDEST = "hardest"
    SELECTIONS = "selections"


class End(StrEnum):
    WORST = "worst"
    BEST = "best"


def parse_large(text: str) -> Tiles:
    return check_large(parse_numbers(text))


@dataclass(frozen=True)
class Advice:
    chances: list[float]
    """That a real draw can be solved, by its number of large tiles."""

    @property
    def order(self) -> list[int]:
        """The numbers of large tiles, from best to worst."""
        return sorted(LARGE_COUNTS, key=lambda large: -self.chances[large])

    @property
    def headline(self) -> Phrase:
        return nphrase("Pick {count:n} large", "Pick {count:n} large", self.order[0])

    @property
    def reason(self) -> Phrase:
        best, *_, worst = self.order
        return phrase(
            "{chance} of those rounds can be solved.\nWith {worst:n} large, only {least}.",
            chance=figures.percent(self.chances[best]),
            worst=worst,
            least=figures.percent(self.chances[worst]),
        )


@dataclass
class WholeGame:
    census: Census = field(default_factory=lambda: Census.empty(LARGE_TILES))
    page: Page = Page.TARGETS
    end: End = End.WORST
    among: int | None = None
    """The number of large tiles in the selections that are listed; None for any."""

    @property
    def advice(self) -> Advice | None:
        """None until the census ends: its first selections are no fair sample."""
        return Advice(self.census.chance_by_large) if self.census.finished else None

    @property
    def extent(self) -> Phrase:
        """How much has been counted."""
        return phrase(
            "{selections:n} selections × {targets:n} targets = {rounds:n} rounds",
            selections=self.census.selections,
            targets=len(ROUND_TARGETS),
            rounds=self.census.selections * len(ROUND_TARGETS),
        )

    @property
    def listed(self) -> list[tuple[Tiles, int]]:
        """Selections from the chosen end of the ranking, and how many targets each reaches."""
        ranking = self.census.ranking(self.among)
        chosen = (ranking if self.end is End.WORST else ranking[::-1])[:LISTED_SELECTIONS]
        return [(self.census.tiles(each), int(self.census.reached[each])) for each in chosen]

    @property
    def hardest(self) -> list[tuple[int, int]]:
        """Targets, each with the number of selections that reach it."""
        return self.census.hardest_targets(HARDEST_TARGETS)

    def target_at(self, x: float) -> int:
        """On the present page's plot."""
        return self.hardest[round(x)][0] if self.page is Page.HARDEST else round(x)

    def to_json(self) -> dict[str, Any]:
        choices = {"page": self.page.value, "end": self.end.value, "among": self.among}
        return {"census": self.census.to_json(), **choices}

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> Self:
        census = Census.from_json(saved["census"])
        return cls(census, Page(saved["page"]), End(saved["end"]), saved["among"])
