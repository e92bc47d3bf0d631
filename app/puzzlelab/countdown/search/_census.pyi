import numpy as np
from numpy.typing import NDArray

from puzzlelab.countdown.search._groups import Groups

class Reach:
    def __init__(self, groups: Groups, rows: NDArray[np.uint8], largest_tile: int) -> None: ...
    def mark(self, indexes: range) -> None: ...
