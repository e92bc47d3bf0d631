"""A *deal* is how a game or puzzle begins, and all that it takes to begin the same one again."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, Literal

from puzzlelab.common.errors import InputError, check_range, quoted
from puzzlelab.common.seeds import LARGEST_SEED, Dice, seed_of_day, seed_or_new
from puzzlelab.common.wording import Phrase, nphrase, phrase
from puzzlelab.common.work import Work
from puzzlelab.setgame.cards import FEWEST_CARDS, BorderedCard, Layout, Words, layout_text
from puzzlelab.setgame.notation import parse_cards, parse_layout
from puzzlelab.setgame.play.places import Places
from puzzlelab.setgame.play.puzzles import DEFAULT_CARDS, DEFAULT_SETS, search_puzzle
from puzzlelab.setgame.play.sprints import SprintTable
from puzzlelab.setgame.play.tables import GameTable, PuzzleTable, Table
from puzzlelab.setgame.variants import USUAL, Variant

Mode = Literal["game", "beginner", "five", "superset", "sprint", "puzzle"]
VARIANTS: dict[Mode, Variant] = {
    "game": USUAL,
    "beginner": Variant(features=3),
    "five": Variant(features=5),
    "superset": Variant(rule="superset"),
    "sprint": USUAL,
    "puzzle": USUAL,
}
AIMS: dict[Mode, Phrase] = {
    "game": phrase("Take sets until the deck runs out."),
    "beginner": phrase("For beginners: take sets from the 27 solid cards."),
    "five": phrase("Take sets from 243 cards."),
    "superset": phrase("Take SuperSets."),
    "sprint": phrase("Take ten sets against the clock."),
    "puzzle": phrase("Find every set. A card may be in several."),
}
DIFFERING = range(1, USUAL.features + 1)
MOST_SETS = 14
"""In 12 cards, as `set exact --cards 12` shows."""


def sprint_kind(differing: int) -> str:
    return f"sprint {differing}" if differing else "sprint"


KINDS: dict[str, Mode] = {
    **{mode: mode for mode in VARIANTS},
    **dict.fromkeys(map(sprint_kind, DIFFERING), "sprint"),
    "daily": "puzzle",
}
"""What a player can choose, each with its mode."""


@dataclass(frozen=True)
class Deal:
    mode: Mode
    seed: int | None
    """None when the cards were given: they alone then decide all that follows."""
    opening: Layout = ()
    """The cards that were given, or a puzzle's."""
    differing: int = 0
    """In a sprint for practice, the number of features in which every set differs."""
    day: date | None = None
    """Whose daily puzzle it is."""

    @classmethod
    def of_kind(cls, kind: str, seed: int) -> "Deal":
        """A game or a sprint. A puzzle takes a search."""
        return cls(KINDS[kind], seed, differing=int(kind.partition(" ")[2] or 0))

    @classmethod
    def from_cards(cls, layout: Layout, wanted: Mode) -> "Deal":
        """A game goes on from them if one could. Otherwise their sets are to be found."""
        mode: Mode
        if any(isinstance(card, BorderedCard) for card in layout):
            mode = "five"
        elif wanted == "superset":
            mode = wanted
        else:
            mode = (
                "game" if wanted in ("game", "five", "sprint") and not len(layout) % 3 else "puzzle"
            )
        name = phrase("The number of cards to play with")
        check_range(name, len(layout), FEWEST_CARDS, VARIANTS[mode].most_cards)
        return cls(mode, None, layout)

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.mode]

    @property
    def kind(self) -> str:
        if self.day:
            return "daily"
        return sprint_kind(self.differing) if self.differing else self.mode

    @property
    def may_hold_no_set(self) -> bool:
        """A puzzle says how many sets it has, so only one of none leaves the call open."""
        if self.mode == "puzzle":
            return not self.variant.find_sets(self.opening)
        return self.mode != "sprint"

    @property
    def aim(self) -> Phrase:
        if self.differing:
            return nphrase(
                "Take ten sets. The cards of each differ in {count:n} feature.",
                "Take ten sets. The cards of each differ in {count:n} features.",
                self.differing,
            )
        return AIMS[self.mode]

    def table(self) -> Table:
        if self.mode == "puzzle":
            return PuzzleTable(Places.laid(self.opening), ())
        seed = self.seed
        if seed is None:
            seed = Dice(f"set opening {layout_text(self.opening)}", 0).below(LARGEST_SEED)
        if self.mode == "sprint":
            return SprintTable.begin(seed, self.differing)
        return GameTable.deal(seed, self.variant, opening=self.opening)

    def to_json(self) -> dict[str, Any]:
        return {
            "mode": self.mode,
            "seed": self.seed,
            "opening": layout_text(self.opening),
            "differing": self.differing,
            "day": self.day and self.day.isoformat(),
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Deal":
        mode, seed = stored["mode"], stored["seed"]
        if mode not in AIMS:
            raise InputError(phrase("{mode} is not a way to play Set.", mode=quoted(str(mode))))
        opening = parse_cards(stored["opening"], features=VARIANTS[mode].features)
        if seed is None:
            return cls.from_cards(opening, mode)
        if mode == "puzzle":
            day = date.fromisoformat(stored["day"]) if stored.get("day") else None
            return cls(mode, seed_or_new(seed), cls.from_cards(opening, mode).opening, day=day)
        if mode == "sprint":
            name = phrase("The number of features")
            differing = check_range(name, stored["differing"], 0, DIFFERING[-1])
            return cls(mode, seed_or_new(seed), differing=differing)
        return cls(mode, seed_or_new(seed))


def parse_opening(text: str, words: Words, wanted: Mode) -> Layout:
    """Cards with borders or without. A fault is told as the wanted mode's deck sees it."""
    expected, other = (5, 4) if wanted == "five" else (4, 5)
    with suppress(InputError):
        return parse_layout(text, words, features=other)
    return parse_layout(text, words, features=expected)


def deal_puzzle(sets: int, seed: int) -> Work[Deal | None]:
    """Yield None while searching, and then the deal."""
    for puzzle in search_puzzle(DEFAULT_CARDS, sets, seed):
        yield Deal("puzzle", puzzle.seed, puzzle.cards) if puzzle else None


def deal_daily(day: date) -> Work[Deal | None]:
    """The same for everyone."""
    for deal in deal_puzzle(DEFAULT_SETS, seed_of_day(day)):
        yield deal and replace(deal, day=day)
