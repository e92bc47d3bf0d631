import numpy as np
from numpy.typing import NDArray

def grow(
    masks: NDArray[np.uint64], deck: int, superset: bool, grown: NDArray[np.uint64]
) -> None: ...
def count_sets(
    masks: NDArray[np.uint64],
    weights: NDArray[np.int64],
    deck: int,
    superset: bool,
    ways: NDArray[np.int64],
) -> None: ...
