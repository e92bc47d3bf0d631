"""The card game Set. The names in `__all__` are public; see docs/python-api.md."""

from puzzlelab.common.errors import InputError
from puzzlelab.setgame.cards import DECK, Card, find_sets, is_set, third_card
from puzzlelab.setgame.notation import parse_cards
from puzzlelab.setgame.play.puzzles import make_puzzle
from puzzlelab.setgame.simulation.exact import exact_counts
from puzzlelab.setgame.simulation.runs import simulate

__all__ = [
    "DECK",
    "Card",
    "InputError",
    "exact_counts",
    "find_sets",
    "is_set",
    "make_puzzle",
    "parse_cards",
    "simulate",
    "third_card",
]
