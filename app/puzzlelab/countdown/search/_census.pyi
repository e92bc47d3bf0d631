import numpy as np
from numpy.typing import NDArray

from puzzlelab.countdown.search._groups import Groups

def mark_reach(
    groups: Groups, indexes: range, reach: NDArray[np.uint8], targets: range
) -> None: ...
