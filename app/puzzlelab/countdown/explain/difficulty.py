"""A round's difficulty and level, from the efforts of all its solutions.

A seeded draw turns on these, so they use no `exp` or `log`, which may round differently from one
platform to the next.
"""

from bisect import bisect_right
from functools import cache
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from puzzlelab.common.wording import phrase
from puzzlelab.countdown.puzzle import HAND_TILES, Rules
from puzzlelab.countdown.search.rows import Indexes

LEVEL_NAMES = {
    1: phrase("Very easy"),
    2: phrase("Easy"),
    3: phrase("Medium"),
    4: phrase("Hard"),
    5: phrase("Very hard"),
}
LEVELS = range(1, len(LEVEL_NAMES) + 1)
TELEVISION_CUTS = (580, 703, 816, 977)
GAME_24_CUTS = (435, 497, 559, 640)
"""The difficulties, in hundredths, at which levels 2 to 5 begin. Each level has a fifth of the
rounds, or of the hands, that can be solved."""

_CERTAIN = 2**40
"""The most solutions that a search keeps can all have this chance, and add up within 64 bits."""


@cache
def _chances() -> NDArray[np.int64]:
    """2^40 × exp(−effort) for each hundredth of effort, down to 0."""
    falling = accumulate(
        range(2800), lambda chance, _: chance * 990_049_834 // 10**9, initial=_CERTAIN
    )
    return np.array(list(falling), np.int64)


def difficulties(efforts: NDArray[np.int32], starts: Indexes) -> NDArray[np.int64]:
    """−ln Σ exp(−effort) for each round: its least effort, less a bonus for the other ways in.

    A round's efforts run from its start to the next round's, least first.
    """
    chances, least = _chances(), efforts[starts]
    beyond = efforts - np.repeat(least, np.diff(starts, append=len(efforts)))
    totals = np.add.reduceat(chances.take(beyond, mode="clip"), starts)
    bonus = np.searchsorted(-chances[1:], -(float(_CERTAIN**2) / totals), "right")
    return (least - bonus).astype(np.int64)


def level_of(difficulty: int, tile_count: int, rules: Rules) -> int:
    like_24 = rules.use_all and tile_count <= HAND_TILES
    return 1 + bisect_right(GAME_24_CUTS if like_24 else TELEVISION_CUTS, difficulty)
