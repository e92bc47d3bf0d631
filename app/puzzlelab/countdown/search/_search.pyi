from collections.abc import Callable, Sequence

from puzzlelab.common._kernel import Stop
from puzzlelab.countdown.search._groups import Groups
from puzzlelab.countdown.search._outlines import Outlines

class Lister:
    def __init__(
        self,
        groups: Groups,
        padded: bool,
        stop: Stop,
        send: Callable[[bytes], None],
        outlines: Outlines | None = None,
    ) -> None: ...
    def run(self, value: int, size: int, share: int, shares: int) -> None: ...
    def run_rounds(
        self, groups: Sequence[int], targets: Sequence[int], use_all: bool, reach: int
    ) -> list[int]: ...
