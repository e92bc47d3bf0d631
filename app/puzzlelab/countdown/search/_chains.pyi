from collections.abc import Callable, Sequence

from puzzlelab.common._kernel import Stop

def find_matches(
    tiles: Sequence[int], target: int, orders: range, stop: Stop, send: Callable[[bytes], None]
) -> None: ...
