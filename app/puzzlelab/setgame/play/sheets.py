"""Set's part in a class pack: the puzzles, and what a sheet and the key say of each."""

from dataclasses import dataclass
from string import ascii_uppercase

from puzzlelab.common.errors import check_range, one_of
from puzzlelab.common.roster import LEVEL_WORDS
from puzzlelab.common.seeds import seeds_from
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
LEVELS: dict[int, tuple[Mode, int]] = {
    1: ("beginner", DEFAULT_SETS),
    2: ("puzzle", 3),
    3: ("puzzle", DEFAULT_SETS),
    4: ("five", DEFAULT_SETS),
    5: ("superset", DEFAULT_SETS),
}
"""For a mixed class: each level's mode, and the number of sets if that is Puzzle."""
SET_LEVEL_WORDS = LEVEL_WORDS | {
    mode: level for level, (mode, sets) in LEVELS.items() if sets == DEFAULT_SETS
}
_PATIENCE = 40
"""Repeats in a row, after which a kind of puzzle is taken to have run out."""


@dataclass(frozen=True)
class LetteredPuzzle:
    """A layout whose cards have letters, by which a pupil writes down its sets."""

    seed: int
    variant: Variant
    layout: Layout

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
class SetWorksheet:
    mode: Mode = "puzzle"
    sets: int = DEFAULT_SETS
    per_page: int = MOST_ON_A_PAGE
    level: int | None = None

    def __post_init__(self) -> None:
        one_of(phrase("The mode"), self.mode, tuple(MODES))
        check_range(phrase("The number of sets"), self.sets, 0, MOST_SETS)
        check_range(phrase("The number of puzzles"), self.per_page, 1, MOST_ON_A_PAGE)

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.mode]

    @property
    def listed(self) -> int:
        return 0

    @property
    def details(self) -> str:
        return ""

    def at_level(self, level: int) -> "SetWorksheet":
        return SetWorksheet(*LEVELS[level], self.per_page, level)

    @property
    def title(self) -> Phrase:
        return phrase("SuperSet") if self.variant.is_superset else phrase("Set")

    @property
    def instructions(self) -> list[Phrase]:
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
        return nphrase("Puzzle with {count:n} set", "Puzzle with {count:n} sets", self.sets)

    def puzzles(self, seed: int, count: int) -> Work[tuple[LetteredPuzzle, ...]]:
        found: dict[frozenset[Card], LetteredPuzzle] = {}
        repeats = 0
        while len(found) < count and repeats < _PATIENCE:
            deals = (
                deal_puzzle(self.sets, seed) if self.mode == "puzzle" else [Deal(self.mode, seed)]
            )
            for deal in deals:
                if deal:
                    layout = deal.table().layout
                    repeats = repeats + 1 if frozenset(layout) in found else 0
                    found.setdefault(frozenset(layout), LetteredPuzzle(seed, self.variant, layout))
                yield tuple(found.values())
            seed = seeds_from(seed, 2)[1]


def level_name(level: int) -> Phrase:
    mode, sets = LEVELS[level]
    name = USUAL.amount(sets) if mode == "puzzle" else MODES[mode]
    return phrase("Level {level:n}: {name}", level=level, name=name)
