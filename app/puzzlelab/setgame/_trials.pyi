import numpy as np
from numpy.typing import NDArray

def tally_deals(
    seed: int, first: int, last: int, size: int, all_sets: bool, deals: NDArray[np.int64]
) -> None: ...
def tally_games(
    seed: int,
    first: int,
    last: int,
    at_random: bool,
    by_size: NDArray[np.int64],
    by_turn: NDArray[np.int64],
    cards_left: NDArray[np.int64],
) -> None: ...
def shuffled_deck(seed: int, trial: int, game: bool) -> list[int]: ...
def picked_set(seed: int, trial: int, turn: int, sets: int) -> int: ...
def has_avx2() -> bool: ...
