"""A round's difficulty, level and chance, from the efforts of all its solutions.

A seeded draw turns on these, so they use no `exp` or `log`, which may round differently from one
platform to the next.
"""

from bisect import bisect_right
from collections import Counter
from functools import cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.countdown.explain.effort import LARGEST_SMALL_TILE, UNIT
from puzzlelab.countdown.puzzle import (
    HAND_TILES,
    LARGE_TILES,
    ROUND_TARGETS,
    ROUND_TILES,
    SMALL_TILES,
    TELEVISION,
    Rules,
    Tiles,
)
from puzzlelab.countdown.search.rows import Indexes

LEVEL_NAMES = {
    1: phrase("Very easy"),
    2: phrase("Easy"),
    3: phrase("Medium"),
    4: phrase("Hard"),
    5: phrase("Very hard"),
}
LEVELS = range(1, len(LEVEL_NAMES) + 1)
TELEVISION_CUTS = (988, 1153, 1310, 1512)
GAME_24_CUTS = (638, 705, 775, 863)
JUNIOR_CUTS = (542, 663, 767, 894)
STARTER_CUTS = (327, 372, 463, 541)
"""The difficulties, in hundredths, at which levels 2 to 5 begin. Each level has a fifth of the
rounds, or of the hands, that can be solved."""

HANDICAPS = (0, 188, 313, 306, 168)
"""Added to the difficulty of a round with 0, 1, 2, 3, and 4 or more large tiles. They bring in
easy solutions, but less success than that would promise."""
EVEN_DIFFICULTY = 1346
"""That of a round which a pair of contestants gets half the time."""
SLOPE = 74
"""How many hundredths the log of their odds falls for each 1 of difficulty."""

_TELEVISION_PILE = Counter(LARGE_TILES + SMALL_TILES)
_CERTAIN = 2**40
"""The most solutions that a search keeps can all have this chance, and add up within 64 bits."""


@cache
def _decay() -> NDArray[np.int64]:
    """2^40 × exp(−effort) for each hundredth of effort, down to 0."""
    falling = accumulate(
        range(2800), lambda chance, _: chance * 990_049_834 // 10**9, initial=_CERTAIN
    )
    return np.array(list(falling), np.int64)


class Rating(NamedTuple):
    difficulty: float
    level: int
    chance: float | None
    """How often a pair of television contestants gets such a round. None for other games."""


def difficulties(efforts: NDArray[np.int32], starts: Indexes) -> NDArray[np.int64]:
    """−ln Σ exp(−effort) for each round: its least effort, less a bonus for the other ways in.

    This is before any handicap. A round's efforts run from its start to the next round's, least
    first.
    """
    decay, least = _decay(), efforts[starts]
    beyond = efforts - np.repeat(least, np.diff(starts, append=len(efforts)))
    totals = np.add.reduceat(decay.take(beyond, mode="clip"), starts)
    bonus = np.searchsorted(-decay[1:], -(float(_CERTAIN**2) / totals), "right")
    return (least - bonus).astype(np.int64)


def shares(efforts: NDArray[np.int32], groups: Indexes) -> NDArray[np.float64]:
    """Of the people who solve a round, the share who take each group of its solutions."""
    # Whole numbers, whose sums are exact in any order.
    totals = np.zeros(groups.max() + 1, np.int64)
    np.add.at(totals, groups, _decay().take(efforts - efforts.min(), mode="clip"))
    return totals / float(totals.sum())


def large_count(tiles: Tiles) -> int:
    return min(sum(tile > LARGEST_SMALL_TILE for tile in tiles), len(HANDICAPS) - 1)


def rate(found: int, tiles: Tiles, target: int, rules: Rules, *, exact: bool) -> Rating:
    """`found` is what `difficulties` gave for the round, whose solutions may not be `exact`."""
    difficulty, chance = found + HANDICAPS[large_count(tiles)], None
    if _is_television(tiles, target, rules):
        chance = chance_at(difficulty) if exact else 0.0
    return Rating(difficulty / UNIT, level_of(difficulty, len(tiles), rules), chance)


def _is_television(tiles: Tiles, target: int, rules: Rules) -> bool:
    return (
        len(tiles) == ROUND_TILES
        and target in ROUND_TARGETS
        and rules == TELEVISION
        and all(tiles.count(tile) <= _TELEVISION_PILE[tile] for tile in tiles)
    )


@cache
def chance_at(difficulty: int) -> float:
    """To a thousandth, and neither 0 nor 1."""
    log_odds = SLOPE * abs(difficulty - EVEN_DIFFICULTY) // UNIT
    odds = int(_decay().take(log_odds, mode="clip"))
    lesser = max(1, round(1000 * odds / (_CERTAIN + odds)))
    return (lesser if difficulty > EVEN_DIFFICULTY else 1000 - lesser) / 1000


def chance_in_words(chance: float) -> Phrase:
    if not chance:
        return phrase("Nobody can get this round exactly.")
    if chance < 0.05:
        return phrase("Contestants almost never get such a round.")
    if chance >= 0.95:
        return phrase("Contestants almost always get such a round.")
    return phrase(
        "Contestants get about {tenths:n} in 10 such rounds.", tenths=int(10 * chance + 0.5)
    )


def level_of(difficulty: int, tile_count: int, rules: Rules) -> int:
    """Among the rounds of the preset that the puzzle is most like."""
    cuts = TELEVISION_CUTS
    if "*" not in rules.operations:
        cuts = STARTER_CUTS
    elif tile_count <= HAND_TILES and rules.bars_a_sign:
        cuts = JUNIOR_CUTS
    elif tile_count <= HAND_TILES and rules.use_all:
        cuts = GAME_24_CUTS
    return 1 + bisect_right(cuts, difficulty)
