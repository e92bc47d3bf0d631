"""The Countdown numbers round. The names in `__all__` are public; see docs/python-api.md."""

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

__all__ = [
    "Census",
    "ChainSearch",
    "Expression",
    "InputError",
    "Search",
    "Solutions",
    "Step",
    "TargetMap",
    "Verdict",
    "check",
    "parse_puzzle",
    "result_of",
    "solve",
    "solve_chains",
    "take_census",
    "target_map",
]
