from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

class Scales:
    def __init__(
        self,
        tiles: Sequence[int],
        fractions: bool,
        padded: bool,
        weights: dict[str, int],
        small_weights: dict[str, int],
    ) -> None: ...
    def weigh(self, rows: NDArray[np.uint8], weighed: NDArray[np.uint8]) -> None: ...
    def find_steps(
        self, weighed: NDArray[np.uint8], number: int, found: NDArray[np.uint8]
    ) -> None: ...
