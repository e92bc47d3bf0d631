import numpy as np
from numpy.typing import NDArray

def record_games(
    seed: int,
    first: int,
    sizes: NDArray[np.uint8],
    sets: NDArray[np.uint8],
    sets_left: NDArray[np.uint8],
) -> None: ...
