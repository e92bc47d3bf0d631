"""A *deal* is how a game or puzzle begins, and all that it takes to begin the same one again."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from typing import Annotated, Literal

from msgspec import Meta, Struct

from puzzlelab.common.errors import InputError, check_range
from puzzlelab.common.seeds import LARGEST_SEED, Dice, seed_of_day, seed_or_new
from puzzlelab.common.wording import Phrase, nphrase, phrase
from puzzlelab.common.work import Work
from puzzlelab.setgame.cards import FEWEST_CARDS, BorderedCard, Layout, Words, layout_text
from puzzlelab.setgame.notation import parse_cards, parse_layout
from puzzlelab.setgame.play.places import Places, as_dealt_from
from puzzlelab.setgame.play.puzzles import DEFAULT_CARDS, DEFAULT_SETS, search_puzzle
from puzzlelab.setgame.play.tables import GameTable, PuzzleTable, SetTable, SprintTable
from puzzlelab.setgame.variants import USUAL, Variant

Mode = Literal["game", "beginner", "five", "superset", "sprint", "puzzle", "race"]
VARIANTS: dict[Mode, Variant] = {
    "game": USUAL,
    "beginner": Variant(features=3),
    "five": Variant(features=5),
    "superset": Variant(rule="superset"),
    "sprint": USUAL,
    "puzzle": USUAL,
    "race": USUAL,
}
AIMS: dict[Mode, Phrase] = {
    "game": phrase("Take sets until the deck runs out."),
    "beginner": phrase("For beginners: take sets from the 27 solid cards."),
    "five": phrase("Take sets from 243 cards."),
    "superset": phrase("Take SuperSets."),
    "sprint": phrase("Take ten sets against the clock."),
    "puzzle": phrase("Find every set. A card may be in several."),
    "race": phrase("Call “Set!”, then pick. A set wins a point, and a wrong call costs one."),
}
DIFFERING = range(1, USUAL.features + 1)
MOST_SETS = 14
"""The most that 12 cards can hold, as `set exact --cards 12` shows."""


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
    """The date, if it is a daily puzzle."""

    @classmethod
    def of_kind(cls, kind: str, seed: int) -> "Deal":
        """The deal of a game or a sprint. For a puzzle, see `deal_puzzle`."""
        return cls(KINDS[kind], seed, differing=int(kind.partition(" ")[2] or 0))

    @classmethod
    def from_cards(cls, layout: Layout, wanted: Mode) -> "Deal":
        """A game that goes on from these cards if one could, or else a puzzle of their sets."""
        mode: Mode
        if any(isinstance(card, BorderedCard) for card in layout):
            mode = "five"
        elif wanted == "superset":
            mode = wanted
        else:
            goes_on = wanted in ("game", "five", "sprint", "race") and not len(layout) % 3
            mode = "game" if goes_on else "puzzle"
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

    def table(self) -> SetTable:
        if self.mode == "puzzle":
            return PuzzleTable(Places.laid(self.opening), ())
        seed = self.seed
        if seed is None:
            seed = Dice(f"set opening {layout_text(self.opening)}", 0).below(LARGEST_SEED)
        if self.mode == "sprint":
            return SprintTable.begin(seed, self.differing)
        return GameTable.deal(seed, self.variant, opening=self.opening)

    class Saved(Struct):
        mode: Mode
        seed: int | None
        opening: str
        differing: Annotated[int, Meta(ge=0, le=DIFFERING[-1])]
        day: date | None

    def saved(self) -> Saved:
        return self.Saved(self.mode, self.seed, layout_text(self.opening), self.differing, self.day)

    @classmethod
    def restored(cls, saved: Saved) -> "Deal":
        opening = parse_cards(saved.opening, features=VARIANTS[saved.mode].features)
        if saved.seed is None:
            return cls.from_cards(opening, saved.mode)
        seed = seed_or_new(saved.seed)
        if saved.mode == "puzzle":
            return replace(cls.from_cards(opening, saved.mode), seed=seed, day=saved.day)
        return cls(saved.mode, seed, differing=saved.differing if saved.mode == "sprint" else 0)


def parse_opening(text: str, words: Words, wanted: Mode) -> Layout:
    """Cards with borders or without. A fault is told as the wanted mode's deck sees it."""
    expected, other = (5, 4) if wanted == "five" else (4, 5)
    with suppress(InputError):
        return as_dealt_from(text, parse_layout(text, words, features=other))
    return as_dealt_from(text, parse_layout(text, words, features=expected))


def deal_puzzle(sets: int, seed: int) -> Work[Deal | None]:
    """Yield None while searching, and then the deal."""
    for puzzle in search_puzzle(DEFAULT_CARDS, sets, seed):
        yield Deal("puzzle", puzzle.seed, puzzle.cards) if puzzle else None


def deal_daily(day: date) -> Work[Deal | None]:
    """The day's puzzle, which is the same for everyone."""
    for deal in deal_puzzle(DEFAULT_SETS, seed_of_day(day)):
        yield deal and replace(deal, day=day)
