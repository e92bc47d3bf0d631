"""Every turn of many games, and where each layout of 12 cards came from.

*Leftovers* are the nine cards that stay when a set is taken from twelve.
"""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
from numpy.typing import NDArray

from puzzlelab.setgame.lesson._record import record_games
from puzzlelab.setgame.simulation.counts import MOST_TURNS

TWELVE, NINE = 12, 9

Turns = NDArray[np.bool_]
"""Some of a record's turns."""


class Origin(Enum):
    OPENING = auto()
    REFILLED = auto()
    """Nine leftovers and three new cards."""
    SHRUNK = auto()
    """Left when a set is taken from fifteen."""


@dataclass(frozen=True)
class Record:
    """By [game, turn], for the turns at which the deck still has cards. The rest are 0."""

    sizes: NDArray[np.uint8]
    sets: NDArray[np.uint8]
    sets_left: NDArray[np.uint8]
    """Among the cards that stay when one set is taken."""

    @property
    def twelves(self) -> Turns:
        twelves: Turns = self.sizes == TWELVE
        return twelves

    def twelves_from(self, origin: Origin) -> Turns:
        size_before = {Origin.OPENING: 0, Origin.REFILLED: TWELVE, Origin.SHRUNK: TWELVE + 3}
        before = np.pad(self.sizes[:, :-1], ((0, 0), (1, 0)))
        turns: Turns = self.twelves & (before == size_before[origin])
        return turns


def record(seed: int, first: int, last: int) -> Record:
    """Games `first` to `last - 1`, in which any set is as likely to be taken as another."""
    arrays = np.zeros((3, last - first, MOST_TURNS), np.uint8)
    record_games(seed, first, *arrays)
    return Record(*arrays)
