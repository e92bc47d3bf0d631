"""The fastest build of the trial kernels that this processor can run. All give the same results."""

from contextlib import suppress
from typing import TYPE_CHECKING

from puzzlelab.setgame.simulation import _trials

trials = _trials
if not TYPE_CHECKING and _trials.has_avx2():
    with suppress(ImportError):  # not built where the compiler serves two architectures at once
        from puzzlelab.setgame.simulation import _trials_avx2 as trials

__all__ = ["trials"]
