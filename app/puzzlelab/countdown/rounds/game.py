"""A *game* of Countdown is one value: its tiles, targets, rules and scoring.

Television, the 24 game and the other presets are rows of a table. *House rules* are any other.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from puzzlelab.common.errors import InputError, check_items, check_range, one_of
from puzzlelab.common.numerals import read_integer
from puzzlelab.common.seeds import Dice
from puzzlelab.common.text import tidy
from puzzlelab.common.wording import Phrase, nphrase, phrase
from puzzlelab.countdown.notation import parse_numbers, parse_target_range
from puzzlelab.countdown.puzzle import (
    GAME_24,
    HAND_TILES,
    LARGE_TILES,
    LARGEST_TARGET,
    LARGEST_TILE,
    ROUND_TARGETS,
    ROUND_TILES,
    SMALL_TILES,
    TELEVISION,
    Puzzle,
    Rules,
    Scoring,
    Tiles,
    check_tiles,
    read_operations,
)

SIZES = range(3, 9)
MOST_LARGE = 8
HIGHEST_TARGET = 100_000
PLAYING_CARDS = tuple(rank for rank in range(1, 14) for _ in range(4))

Large = int | Literal["mix", "chance"]
"""How many tiles are large: so many; a `mix`, in which every number is as likely; or as `chance`
has it, when all the tiles are in one pile."""


@dataclass(frozen=True)
class Game:
    large: Large = 1
    size: int = ROUND_TILES
    small_tiles: Tiles = SMALL_TILES
    large_tiles: Tiles = LARGE_TILES
    targets: tuple[int, int] = (ROUND_TARGETS[0], ROUND_TARGETS[-1])
    """The lowest and the highest."""
    rules: Rules = TELEVISION
    scoring: Scoring = Scoring.TELEVISION
    always_solvable: bool = False
    name: str = field(default="", compare=False)
    """That house rules were given."""

    def __post_init__(self) -> None:
        check_range(phrase("The number of tiles"), self.size, SIZES[0], SIZES[-1])
        check_range(phrase("The number of large tiles"), len(self.large_tiles), 0, MOST_LARGE)
        for tile in self.large_tiles:
            check_range(phrase("A large tile"), tile, max(SMALL_TILES) + 1, LARGEST_TILE)
        if isinstance(self.large, int):
            check_range(phrase("The number of large tiles"), self.large, 0, self.large_counts[-1])
        low = check_range(phrase("The first target"), self.targets[0], 1, HIGHEST_TARGET)
        check_range(phrase("The last target"), self.targets[1], low, HIGHEST_TARGET)
        check_tiles(self._highest_tiles())
        self.check_reach(low)

    def check_reach(self, target: int) -> None:
        """Raises InputError for a target that is plainly too high for any of its rounds."""
        highest, multiplies = self._highest_tiles(), "*" in self.rules.operations
        if target > (math.prod(tile + 1 for tile in highest) if multiplies else sum(highest)):
            raise InputError(
                phrase(
                    "Even {tiles} cannot make {target:n}. Choose lower targets, or more or "
                    "larger tiles.",
                    tiles=" ".join(map(str, highest)),
                    target=target,
                )
            )

    @property
    def large_counts(self) -> range:
        return range(min(len(self.large_tiles), self.size) + 1)

    def _highest_tiles(self) -> list[int]:
        count = self.large if isinstance(self.large, int) else self.large_counts[-1]
        large = sorted(self.large_tiles, reverse=True)[:count]
        return large + sorted(self.small_tiles, reverse=True)[: self.size - count]

    def could_draw(self, puzzle: Puzzle) -> bool:
        """Whether it could be one of its rounds, less some tiles that go unused."""
        pile, (low, high) = Counter(self.small_tiles + self.large_tiles), self.targets
        large = sum(tile in self.large_tiles for tile in puzzle.tiles)
        wanted = self.large if isinstance(self.large, int) else large
        spare = self.size - len(puzzle.tiles)
        enough = large <= wanted <= large + spare and not (spare and self.rules.use_all)
        return enough and Counter(puzzle.tiles) <= pile and low <= puzzle.target <= high

    def draws(self, dice: Dice) -> Iterator[tuple[Tiles, int]]:
        """Tiles and a target, without end. What a seed gives here must never change."""
        low, high = self.targets
        while True:
            tiles = self._draw_tiles(dice)
            target = low + dice.below(high - low + 1) if low < high else low
            # On television, 100 may be both.
            if target >= ROUND_TARGETS[0] or target not in tiles:
                yield tiles, target

    def _draw_tiles(self, dice: Dice) -> Tiles:
        if self.large == "chance":
            pile = [*self.small_tiles, *self.large_tiles]
            return tuple(pile.pop(dice.below(len(pile))) for _ in range(self.size))
        large = dice.below(len(self.large_counts)) if self.large == "mix" else self.large
        return (*dice.top(self.large_tiles, large), *dice.top(self.small_tiles, self.size - large))

    def adjusted(
        self,
        *,
        large: Large | None = None,
        size: int | None = None,
        large_tiles: Tiles | None = None,
        targets: tuple[int, int] | None = None,
        rules: Rules | None = None,
    ) -> "Game":
        """With house rules. The scoring follows the targets."""
        large_tiles = self.large_tiles if large_tiles is None else large_tiles
        if large is None:
            large = (
                self.large
                if bool(large_tiles) == bool(self.large_tiles)
                else min(1, len(large_tiles))
            )
        low, high = targets or self.targets
        if self.scoring is Scoring.EXACT and low == high:
            scoring = Scoring.EXACT
        else:
            scoring = Scoring.TELEVISION if low >= ROUND_TARGETS[0] else Scoring.PROPORTIONAL
        return replace(
            self,
            large=large,
            size=self.size if size is None else size,
            large_tiles=large_tiles,
            targets=(low, high),
            rules=rules or self.rules,
            scoring=scoring,
        )

    @property
    def preset(self) -> str | None:
        return next((key for key, (game, _) in PRESETS.items() if game == self), None)

    @property
    def label(self) -> Phrase:
        if self.name:
            return phrase("{name}", name=self.name)
        return PRESETS[key][1] if (key := self.preset) else phrase("House rules")

    @property
    def description(self) -> Phrase:
        """Enough to set it up again."""
        low, high = self.targets
        parts = [nphrase("{count:n} tile", "{count:n} tiles", self.size)]
        if self.large and self.large_tiles:
            some = so_many_large(self.large)
            parts.append(
                phrase("{some}, of {tiles}", some=some, tiles=" ".join(map(str, self.large_tiles)))
            )
        if low < high:
            parts.append(phrase("targets from {low:n} to {high:n}", low=low, high=high))
        else:
            parts.append(phrase("target {target:n}", target=low))
        if self.rules != TELEVISION:
            parts.append(self.rules.in_brief())
        return phrase("{parts:;}", parts=parts)


def read_large_tiles(text: str) -> Tiles:
    return parse_numbers(text) if text.strip() else ()


def read_targets(text: str) -> tuple[int, int]:
    """A range, or the one target of every round."""
    if (only := read_integer(tidy(text))) is not None and len(text.split()) == 1:
        return only, only
    targets = parse_target_range(text, LARGEST_TARGET)
    return targets[0], targets[-1]


def so_many_large(large: Large) -> Phrase:
    if isinstance(large, int):
        return nphrase("{count:n} large", "{count:n} large", large)
    return phrase("Any number large") if large == "mix" else phrase("Large as they come")


def _small_sums(targets: tuple[int, int], operations: str) -> Game:
    rules = Rules(operations=operations)
    return Game(0, 4, SMALL_TILES, (), targets, rules, Scoring.PROPORTIONAL, always_solvable=True)


PRESETS: dict[str, tuple[Game, Phrase]] = {
    **{str(large): (Game(large), so_many_large(large)) for large in range(len(LARGE_TILES) + 1)},
    "mix": (Game("mix"), so_many_large("mix")),
    "french": (Game("chance", targets=(101, 999)), phrase("French draw")),
    "awkward": (Game("mix", large_tiles=(12, 37, 62, 87)), phrase("Awkward tiles")),
    "24": (
        Game(0, HAND_TILES, PLAYING_CARDS, (), (24, 24), GAME_24, Scoring.EXACT),
        phrase("24 game"),
    ),
    "junior": (_small_sums((10, 99), "+-*"), phrase("Junior")),
    "starter": (_small_sums((5, 20), "+-"), phrase("Starter")),
}
"""Each with its label, by the word that commands use. A new row shows wherever games are chosen."""


def preset(key: object) -> Game:
    return PRESETS[str(key)][0]


def game_named(
    key: object,
    large_tiles: Iterable[int] | None = None,
    size: int | None = None,
    targets: tuple[int, int] | None = None,
    operations: str | None = None,
) -> Game:
    """A preset, adjusted as the arguments of a command or a public function say."""
    game = preset(one_of(phrase("The game"), str(key).casefold(), tuple(PRESETS)))
    return game.adjusted(
        size=size,
        large_tiles=None if large_tiles is None else check_items(phrase("The tiles"), large_tiles),
        targets=targets,
        rules=None
        if operations is None
        else replace(game.rules, operations=read_operations(operations)),
    )


def one_game(tiles: object, large: int | None, *, french: bool) -> object:
    """The key of a preset, which `draw` can be told in three ways. None if it is not."""
    if french and large is not None:
        raise InputError(phrase("The French draw leaves the number of large tiles to chance."))
    if large is not None:
        large = check_range(phrase("The number of large tiles"), large, 0, len(LARGE_TILES))
    short = "french" if french else large
    if tiles is not None and short is not None:
        raise InputError(phrase("Choose the tiles in one way only."))
    return short if tiles is None else tiles
