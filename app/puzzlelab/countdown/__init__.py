"""The Countdown numbers round. The names in `__all__` are public; see docs/python-api.md."""

from typing import TYPE_CHECKING

from puzzlelab.common.errors import InputError
from puzzlelab.common.work import result_of
from puzzlelab.countdown.expression import Expression, Step
from puzzlelab.countdown.notation import parse_puzzle
from puzzlelab.countdown.play.checker import Verdict, check
from puzzlelab.countdown.search.census import Census, take_census
from puzzlelab.countdown.search.chains import ChainSearch, solve_chains
from puzzlelab.countdown.search.solutions import Solutions
from puzzlelab.countdown.search.solver import Search, solve
from puzzlelab.countdown.search.targets import TargetMap, target_map

if TYPE_CHECKING:
    from puzzlelab.countdown.explain.public import (
        Explanation,
        Solved,
        Technique,
        draw_rounds,
        explain_puzzle,
        solve_file,
        solve_rounds,
    )
else:

    def __getattr__(name: str) -> object:
        """Those that explain are imported on first use, so that no command waits for them."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from puzzlelab.countdown.explain import public

        return getattr(public, name)


__all__ = [
    "Census",
    "ChainSearch",
    "Explanation",
    "Expression",
    "InputError",
    "Search",
    "Solutions",
    "Solved",
    "Step",
    "TargetMap",
    "Technique",
    "Verdict",
    "check",
    "draw_rounds",
    "explain_puzzle",
    "parse_puzzle",
    "result_of",
    "solve",
    "solve_chains",
    "solve_file",
    "solve_rounds",
    "take_census",
    "target_map",
]
