"""The card game Set. The names in `__all__` are public; see docs/python-api.md."""

from typing import TYPE_CHECKING

from puzzlelab.common.lazy import on_first_use

if TYPE_CHECKING:
    from puzzlelab.common.errors import InputError
    from puzzlelab.common.work import result_of
    from puzzlelab.setgame.cards import DECK, BorderedCard, Card
    from puzzlelab.setgame.library import deck, find_sets, is_set, missing_card, third_card
    from puzzlelab.setgame.notation import parse_cards
    from puzzlelab.setgame.play.puzzles import Puzzle, make_puzzle
    from puzzlelab.setgame.simulation.exact import ExactCounts, exact_counts
    from puzzlelab.setgame.simulation.runs import Result, SampledCounts, histogram, simulate
    from puzzlelab.setgame.simulation.tally import Tally
    from puzzlelab.setgame.variants import Variant
else:
    __getattr__, __dir__ = on_first_use(
        globals(),
        [
            "puzzlelab.common.errors",
            "puzzlelab.common.work",
            "puzzlelab.setgame.library",  # before cards, which has unchecked ones of its names
            "puzzlelab.setgame.cards",
            "puzzlelab.setgame.notation",
            "puzzlelab.setgame.play.puzzles",
            "puzzlelab.setgame.simulation.exact",
            "puzzlelab.setgame.simulation.runs",
            "puzzlelab.setgame.simulation.tally",
            "puzzlelab.setgame.variants",
        ],
    )

__all__ = [
    "DECK",
    "BorderedCard",
    "Card",
    "ExactCounts",
    "InputError",
    "Puzzle",
    "Result",
    "SampledCounts",
    "Tally",
    "Variant",
    "deck",
    "exact_counts",
    "find_sets",
    "histogram",
    "is_set",
    "make_puzzle",
    "missing_card",
    "parse_cards",
    "result_of",
    "simulate",
    "third_card",
]
