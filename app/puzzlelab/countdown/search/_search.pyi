from collections.abc import Callable

from puzzlelab.common._kernel import Stop
from puzzlelab.countdown.search._groups import Groups

class Search:
    def __init__(
        self, groups: Groups, padded: bool, stop: Stop, send: Callable[[bytes], None]
    ) -> None: ...
    def run(self, value: int, size: int, share: int, shares: int) -> None: ...
