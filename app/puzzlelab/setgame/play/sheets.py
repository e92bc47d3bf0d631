"""Set's part in a class pack: the puzzles, and what a sheet and the key say of each."""

from dataclasses import dataclass
from string import ascii_uppercase

from puzzlelab.common.errors import check_range, one_of
from puzzlelab.common.wording import Phrase, nphrase, phrase
from puzzlelab.common.work import Work
from puzzlelab.setgame.cards import Card, Layout
from puzzlelab.setgame.play.deals import MOST_SETS, VARIANTS, Deal, Mode, deal_puzzle
from puzzlelab.setgame.play.puzzles import DEFAULT_SETS
from puzzlelab.setgame.variants import USUAL, Variant

MOST_ON_A_PAGE = 3
MODES: dict[Mode, Phrase] = {
    "beginner": phrase("3 features"),
    "puzzle": phrase("Puzzle"),
    "five": phrase("5 features"),
    "superset": phrase("SuperSet"),
}
"""Easiest first. All but Puzzle print the first layout of a game, with whatever sets it has."""


@dataclass(frozen=True)
class Exercise:
    seed: int
    variant: Variant
    layout: Layout

    @property
    def identity(self) -> frozenset[Card]:
        return frozenset(self.layout)

    @property
    def cards(self) -> dict[str, Card]:
        """By their letters, in the order in which they lie."""
        return dict(zip(ascii_uppercase, self.layout, strict=False))

    @property
    def answers(self) -> tuple[str, ...]:
        """Each set's letters."""
        letters = {card: letter for letter, card in self.cards.items()}
        sets = self.variant.find_sets(self.layout)
        return tuple("".join(sorted(letters[card] for card in cards)) for cards in sets)

    def task(self, number: int) -> Phrase:
        count = len(self.answers)
        if not count and self.variant.is_superset:
            return phrase("{number:n}. Is there a SuperSet?", number=number)
        if not count:
            return phrase("{number:n}. Is there a set?", number=number)
        return phrase("{number:n}. Find {sets}", number=number, sets=self.variant.amount(count))


@dataclass(frozen=True)
class SetRecipe:
    mode: Mode = "puzzle"
    sets: int = DEFAULT_SETS
    per_page: int = MOST_ON_A_PAGE

    def __post_init__(self) -> None:
        one_of(phrase("The mode"), self.mode, tuple(MODES))
        check_range(phrase("The number of sets"), self.sets, 0, MOST_SETS)
        check_range(phrase("The number of puzzles"), self.per_page, 1, MOST_ON_A_PAGE)

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.mode]

    @property
    def rules(self) -> list[Phrase]:
        sentences = [USUAL.definition] if self.variant.is_superset else []
        sentences.append(self.variant.definition)
        if self.mode == "five":
            sentences.append(
                phrase("The border is the plain, dotted or wavy line round the symbols.")
            )
        sentences.append(
            phrase("A card may be used more than once. Write the letters of each answer.")
        )
        return sentences

    @property
    def description(self) -> Phrase:
        if self.mode != "puzzle":
            return MODES[self.mode]
        if not self.sets:  # which the sheet must not give away
            return MODES["puzzle"]
        return nphrase("Puzzle with {count:n} set", "Puzzle with {count:n} sets", self.sets)

    def draw(self, seed: int) -> Work[Exercise | None]:
        deals = deal_puzzle(self.sets, seed) if self.mode == "puzzle" else [Deal(self.mode, seed)]
        for deal in deals:
            yield Exercise(seed, self.variant, deal.table().layout) if deal else None
