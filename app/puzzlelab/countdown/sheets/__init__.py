"""Files of rounds. docs/countdown-batch.md describes what is read, and how."""

from puzzlelab.countdown.sheets.reader import ListedRound, Rounds, open_rounds

__all__ = ["ListedRound", "Rounds", "open_rounds"]
