"""A *deal* is how a game or puzzle begins, and all that it takes to begin the same one again."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from puzzlelab.common.errors import InputError, check_range, quoted
from puzzlelab.common.seeds import LARGEST_SEED, Dice, seed_or_new
from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.common.work import Work
from puzzlelab.setgame.cards import FEWEST_CARDS, MOST_CARDS, Layout, layout_text
from puzzlelab.setgame.notation import parse_cards
from puzzlelab.setgame.play.places import Places
from puzzlelab.setgame.play.puzzles import DEFAULT_CARDS, search_puzzle
from puzzlelab.setgame.play.tables import GameTable, PuzzleTable, Table

Mode = Literal["game", "beginner", "puzzle"]
AIMS: dict[Mode, Phrase] = {
    "game": phrase("Take sets until the deck runs out."),
    "beginner": phrase("Take sets from the 27 solid cards until they run out."),
    "puzzle": phrase("Find every set. A card may be in several."),
}
MOST_SETS = 14
"""In 12 cards, as `set exact --cards 12` shows."""


@dataclass(frozen=True)
class Deal:
    mode: Mode
    seed: int | None
    """None when the cards were given: they alone then decide all that follows."""
    opening: Layout = ()
    """The cards that were given, or a puzzle's."""

    @classmethod
    def from_cards(cls, layout: Layout, wanted: Mode) -> "Deal":
        """A game goes on from them if one could. Otherwise their sets are to be found."""
        name = phrase("The number of cards to play with")
        check_range(name, len(layout), FEWEST_CARDS, MOST_CARDS)
        return cls("game" if wanted == "game" and not len(layout) % 3 else "puzzle", None, layout)

    def table(self) -> Table:
        if self.mode == "puzzle":
            return PuzzleTable(Places.laid(self.opening), ())
        seed = self.seed
        if seed is None:
            seed = Dice(f"set opening {layout_text(self.opening)}", 0).below(LARGEST_SEED)
        return GameTable.deal(seed, beginner=self.mode == "beginner", opening=self.opening)

    def to_json(self) -> dict[str, Any]:
        return {"mode": self.mode, "seed": self.seed, "opening": layout_text(self.opening)}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Deal":
        mode, seed, opening = stored["mode"], stored["seed"], parse_cards(stored["opening"])
        if mode not in AIMS:
            raise InputError(phrase("{mode} is not a way to play Set.", mode=quoted(str(mode))))
        if seed is None:
            return cls.from_cards(opening, mode)
        if mode == "puzzle":
            return cls(mode, seed_or_new(seed), cls.from_cards(opening, mode).opening)
        return cls(mode, seed_or_new(seed))


def deal_puzzle(sets: int, seed: int) -> Work[Deal | None]:
    """Yield None while searching, and then the deal."""
    for puzzle in search_puzzle(DEFAULT_CARDS, sets, seed):
        yield Deal("puzzle", puzzle.seed, puzzle.cards) if puzzle else None
