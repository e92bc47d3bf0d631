"""The Countdown numbers round. The names in `__all__` are public; see docs/python-api.md."""

from puzzlelab.common.errors import InputError
from puzzlelab.countdown.notation import parse_puzzle
from puzzlelab.countdown.play.checker import check
from puzzlelab.countdown.search.solver import solve

__all__ = ["InputError", "check", "parse_puzzle", "solve"]
