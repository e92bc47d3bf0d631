"""A round's difficulty and level, from the efforts of all its solutions.

A seeded draw turns on these, so they are worked in whole numbers: `exp` and `log` may round
differently from one platform to the next.
"""

from bisect import bisect_right
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from puzzlelab.common.wording import phrase
from puzzlelab.countdown.puzzle import Rules

UNIT = 100
"""Efforts and difficulties are counted in hundredths."""
LEVELS = range(1, 6)
LEVEL_NAMES = dict(
    zip(
        LEVELS,
        (
            phrase("Very easy"),
            phrase("Easy"),
            phrase("Medium"),
            phrase("Hard"),
            phrase("Very hard"),
        ),
        strict=True,
    )
)
TELEVISION_CUTS = (200, 300, 400, 600)
GAME_24_CUTS = (100, 150, 200, 300)

_CERTAIN = 2**40
CHANCES = np.array(
    list(
        accumulate(
            range(24 * UNIT), lambda chance, _: chance * 990049834 // 10**9, initial=_CERTAIN
        )
    )
)
"""2^40 × exp(−effort), for each hundredth of effort."""


def difficulty_of(efforts: NDArray[np.int32]) -> int:
    """−ln Σ exp(−effort): the least effort, less a bonus for every other way in."""
    least = int(efforts.min())
    beyond = efforts - least
    chance = int(CHANCES[beyond[beyond < len(CHANCES)]].sum())
    return least - int(np.count_nonzero(_CERTAIN**2 // chance <= CHANCES[1:]))


def level_of(difficulty: int, tiles: int, rules: Rules) -> int:
    like_24 = rules.use_all and tiles <= 4
    return 1 + bisect_right(GAME_24_CUTS if like_24 else TELEVISION_CUTS, difficulty)
