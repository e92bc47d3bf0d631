"""A *question* is a puzzle and a *method* of answering it. Each method answers for itself."""

from abc import ABC, abstractmethod
from contextlib import closing
from dataclasses import dataclass
from typing import ClassVar

from msgspec import Struct

from puzzlelab.common.wording import Phrase, phrase, tr
from puzzlelab.common.work import Work
from puzzlelab.countdown.puzzle import (
    TELEVISION,
    Puzzle,
    Rules,
    Tiles,
    check_target,
    check_tile,
    check_tiles,
)
from puzzlelab.countdown.search import chains, solver
from puzzlelab.countdown.solving.results import ChainResults, SearchResults, SolutionResults


class Method(ABC):
    key: ClassVar[str]
    name: ClassVar[Phrase]
    description: ClassVar[Phrase]
    takes_rules: ClassVar[bool] = True
    """Whether it keeps to `Rules`. Only then can its solutions be ranked, filtered and mapped."""

    def check_tile(self, tile: int) -> int:
        return check_tile(tile, chains=not self.takes_rules)

    def check_tiles(self, tiles: Tiles) -> Tiles:
        return check_tiles(tiles, chains=not self.takes_rules)

    def check_target(self, target: int) -> int:
        return check_target(target, chains=not self.takes_rules)

    def in_brief(self, rules: Rules) -> Phrase:
        return rules.in_brief()

    def warning(self, question: "SolveQuestion") -> Phrase | None:
        """What must be said, and confirmed, before the search starts."""
        return None

    @abstractmethod
    def search(self, question: "SolveQuestion") -> Work[SearchResults]: ...


class DistinctMethod(Method):
    key = "distinct"
    name = phrase("Each solution once")
    description = phrase("No needless steps, and no reordering of the same sum.")
    padded = False

    def search(self, question: "SolveQuestion") -> Work[SearchResults]:
        puzzle = Puzzle(question.tiles, question.target, question.rules)
        with closing(solver.search(puzzle, padded=self.padded)) as work:
            yield from map(SolutionResults, work)


class PaddedMethod(DistinctMethod):
    key = "padded"
    name = phrase("Padded solutions too")
    description = phrase("Also those with needless steps, such as × 1, or + 10 − 5 for + 5.")
    padded = True

    def in_brief(self, rules: Rules) -> Phrase:
        return phrase("{rules}; padded too", rules=super().in_brief(rules))


class ChainsMethod(Method):
    key = "chains"
    name = phrase("Chains")
    description = phrase(
        "Yacine Chaouche’s method: try every way to join all the tiles on one by one. "
        "A step may be zero or negative."
    )
    takes_rules = False

    def in_brief(self, rules: Rules) -> Phrase:
        return phrase("Chains: every tile, one at a time")

    def warning(self, question: "SolveQuestion") -> Phrase | None:
        if question.is_quick:
            return None
        duration = chains.duration_text(chains.estimate_seconds(question.tiles, question.target))
        return phrase("This takes {duration}. Press Solve again to start.", duration=duration)

    def search(self, question: "SolveQuestion") -> Work[SearchResults]:
        batches = chains.find_chains(question.tiles, question.target)
        with closing(chains.collect_chains(batches, solver.DEFAULT_LIMIT)) as work:
            yield from map(ChainResults, work)


DISTINCT, PADDED, CHAINS = DistinctMethod(), PaddedMethod(), ChainsMethod()
METHODS: dict[str, Method] = {method.key: method for method in (DISTINCT, PADDED, CHAINS)}


@dataclass(frozen=True)
class SolveQuestion:
    tiles: Tiles
    target: int
    rules: Rules = TELEVISION
    method: Method = DISTINCT

    def __post_init__(self) -> None:
        self.method.check_tiles(self.tiles)
        self.method.check_target(self.target)

    @property
    def is_quick(self) -> bool:
        return len(self.tiles) <= chains.QUICK_TILES

    @property
    def in_words(self) -> str:
        """With its rules, unless they are television's."""
        asked = tr("{tiles} → {target}", tiles=" ".join(map(str, self.tiles)), target=self.target)
        if self.rules == TELEVISION and self.method.takes_rules:
            return asked
        return f"{asked} ({self.method.in_brief(self.rules).shown()})"

    class Saved(Struct, omit_defaults=True):
        tiles: Tiles
        target: int
        rules: Rules
        method: str
        working: str = ""
        """The user's own, to be found among the solutions."""

    def saved(self, working: str = "") -> Saved:
        return self.Saved(self.tiles, self.target, self.rules, self.method.key, working)

    @classmethod
    def restored(cls, saved: Saved) -> "SolveQuestion":
        return cls(saved.tiles, saved.target, saved.rules, METHODS[saved.method])
