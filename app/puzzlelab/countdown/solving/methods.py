"""A *question* is a puzzle and a *method* of answering it. Each method answers for itself."""

from abc import ABC, abstractmethod
from contextlib import closing
from dataclasses import asdict, dataclass
from typing import Any, ClassVar

from puzzlelab.common.errors import InputError
from puzzlelab.common.wording import Phrase, phrase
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
from puzzlelab.countdown.solving.findings import ChainFindings, Findings
from puzzlelab.countdown.solving.solution_findings import SolutionFindings

_RULES_IN_BRIEF = {
    Rules(False, False): phrase("Each tile at most once, in whole numbers"),
    Rules(True, False): phrase("Every tile, in whole numbers"),
    Rules(False, True): phrase("Fractions allowed"),
    Rules(True, True): phrase("Every tile, fractions allowed"),
}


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
        return _RULES_IN_BRIEF[rules]

    def warning(self, question: "Question") -> Phrase | None:
        """What must be said, and confirmed, before the search starts."""
        return None

    @abstractmethod
    def search(self, question: "Question") -> Work[Findings]: ...


class Distinct(Method):
    key = "distinct"
    name = phrase("Each solution once")
    description = phrase("No needless steps, and no reordering of the same sum.")
    padded = False

    def search(self, question: "Question") -> Work[Findings]:
        puzzle = Puzzle(question.tiles, question.target, question.rules)
        with closing(solver.search(puzzle, padded=self.padded)) as work:
            yield from map(SolutionFindings, work)


class Padded(Distinct):
    key = "padded"
    name = phrase("Padded solutions too")
    description = phrase("Also those with needless steps, such as × 1, or + 10 − 5 for + 5.")
    padded = True

    def in_brief(self, rules: Rules) -> Phrase:
        return phrase("{rules}; padded too", rules=super().in_brief(rules))


class Chains(Method):
    key = "chains"
    name = phrase("Chains")
    description = phrase(
        "Yacine Chaouche’s method: try every way to join all the tiles on one by one. "
        "A step may be zero or negative."
    )
    takes_rules = False

    def in_brief(self, rules: Rules) -> Phrase:
        return phrase("Chains: every tile, one at a time")

    def warning(self, question: "Question") -> Phrase | None:
        if question.is_quick:
            return None
        duration = chains.duration_text(chains.estimate_seconds(question.tiles, question.target))
        return phrase("This takes {duration}. Press Solve again to start.", duration=duration)

    def search(self, question: "Question") -> Work[Findings]:
        batches = chains.find_chains(question.tiles, question.target)
        with closing(chains.collect_chains(batches, solver.DEFAULT_LIMIT)) as work:
            yield from map(ChainFindings, work)


DISTINCT, PADDED, CHAINS = Distinct(), Padded(), Chains()
METHODS: dict[str, Method] = {method.key: method for method in (DISTINCT, PADDED, CHAINS)}


@dataclass(frozen=True)
class Question:
    tiles: Tiles
    target: int
    rules: Rules = TELEVISION
    method: Method = DISTINCT

    def __post_init__(self) -> None:
        if self.rules not in _RULES_IN_BRIEF:
            raise InputError(phrase("Each rule must be true or false."))
        self.method.check_tiles(self.tiles)
        self.method.check_target(self.target)

    @property
    def is_quick(self) -> bool:
        return len(self.tiles) <= chains.QUICK_TILES

    def to_json(self) -> dict[str, Any]:
        puzzle = {"tiles": list(self.tiles), "target": self.target}
        return puzzle | {"rules": asdict(self.rules), "method": self.method.key}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Question":
        rules, method = Rules(**data["rules"]), METHODS[data["method"]]
        return cls(tuple(data["tiles"]), data["target"], rules, method)
