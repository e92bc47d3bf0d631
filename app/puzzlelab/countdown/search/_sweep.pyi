import numpy as np
from numpy.typing import NDArray

from puzzlelab.common._kernel import Stop
from puzzlelab.countdown.search._groups import Groups

class Window:
    @property
    def closed(self) -> bool: ...

class Nearest(Window):
    def __init__(self, target: int) -> None: ...
    @property
    def value(self) -> int | None: ...

class Unmarked(Window):
    def __init__(self, marks: NDArray[np.uint8], first: int, mark: int) -> None: ...

class Sweep:
    def __init__(self, groups: Groups, window: Window, stop: Stop) -> None: ...
    def run(self, size: int, share: int, shares: int) -> None: ...
