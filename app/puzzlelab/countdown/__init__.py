"""The Countdown numbers round. The names in `__all__` are public; see docs/python-api.md."""

from typing import TYPE_CHECKING

from puzzlelab.common.lazy import on_first_use

if TYPE_CHECKING:
    from puzzlelab.common.errors import InputError
    from puzzlelab.common.work import result_of
    from puzzlelab.countdown.checker import Verdict, check
    from puzzlelab.countdown.expression import Expression, Step
    from puzzlelab.countdown.notation import parse_puzzle
    from puzzlelab.countdown.public import (
        Explanation,
        Solved,
        Technique,
        draw_rounds,
        explain_puzzle,
        solve_file,
        solve_rounds,
    )
    from puzzlelab.countdown.search.census import Census, take_census
    from puzzlelab.countdown.search.chains import ChainSearch, solve_chains
    from puzzlelab.countdown.search.solutions import Solutions
    from puzzlelab.countdown.search.solver import Search, solve
    from puzzlelab.countdown.search.targets import TargetMap, target_map
else:
    __getattr__, __dir__ = on_first_use(
        globals(),
        [
            "puzzlelab.common.errors",
            "puzzlelab.common.work",
            "puzzlelab.countdown.expression",
            "puzzlelab.countdown.notation",
            "puzzlelab.countdown.checker",
            "puzzlelab.countdown.search.census",
            "puzzlelab.countdown.search.chains",
            "puzzlelab.countdown.search.solutions",
            "puzzlelab.countdown.search.solver",
            "puzzlelab.countdown.search.targets",
            "puzzlelab.countdown.public",
        ],
    )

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
