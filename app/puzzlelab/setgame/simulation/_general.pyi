import numpy as np
from numpy.typing import NDArray

class Kernel:
    def __init__(self, deck: int, superset: bool, table: int) -> None: ...
    def tally_sets(
        self, seed: int, first: int, last: int, size: int, deals: NDArray[np.int64]
    ) -> None: ...
    def tally_deals(
        self, seed: int, first: int, last: int, size: int, deals: NDArray[np.int64]
    ) -> None: ...
    def tally_games(
        self,
        seed: int,
        first: int,
        last: int,
        at_random: bool,
        by_size: NDArray[np.int64],
        by_turn: NDArray[np.int64],
        cards_left: NDArray[np.int64],
    ) -> None: ...
    def shuffled_deck(self, seed: int, trial: int, game: bool) -> list[int]: ...
    def picked_set(self, seed: int, trial: int, turn: int, sets: int) -> int: ...
