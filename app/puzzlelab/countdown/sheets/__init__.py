"""Files of rounds. docs/countdown-batch.md describes what is read, and how."""

from puzzlelab.countdown.sheets.reader import Entry, Rounds, open_rounds

__all__ = ["Entry", "Rounds", "open_rounds"]
