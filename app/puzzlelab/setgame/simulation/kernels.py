"""Which compiled kernel runs a variant's trials.

The usual game has a tuned one, in the fastest build that this processor can run; all its builds
give the same results. Every other variant has the general one.
"""

from contextlib import suppress
from typing import TYPE_CHECKING, cast

from puzzlelab.setgame.simulation import _trials
from puzzlelab.setgame.simulation._general import Kernel
from puzzlelab.setgame.variants import USUAL, Variant

trials = _trials
if not TYPE_CHECKING and _trials.has_avx2():
    with suppress(ImportError):  # not built where the compiler serves two architectures at once
        from puzzlelab.setgame.simulation import _trials_avx2 as trials


def kernel_for(variant: Variant, *, game: bool) -> Kernel:
    """The kernel for a variant's games, or for its deals, to which table size is nothing."""
    if variant == USUAL if game else variant.has_usual_sets:
        return cast("Kernel", trials)  # a module, whose functions are a kernel's methods
    return Kernel(len(variant.deck), variant.is_superset, variant.table)
