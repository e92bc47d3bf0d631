"""Play's keys. They are positions, so on every layout they lie as the cards do."""

from puzzlelab.common.wording import phrase
from puzzlelab.gui.keyboard.keys import Letter
from puzzlelab.gui.shell.view import Keys

_CARD_ROWS = ("QWERTYU", "ASDFGHJ", "ZXCVBNM")
PAUSE, HINT, NO_SET = "P", "I", "O"

KEYS: Keys = {
    phrase("Letters"): phrase("Pick the card that shows the letter"),
    phrase("Arrows, Space"): phrase("Move among the cards, and pick one"),
    phrase("{key}", key=Letter(PAUSE)): phrase("Start, pause or resume"),
    phrase("{key}", key=Letter(HINT)): phrase("Hint"),
    phrase("{key}", key=Letter(NO_SET)): phrase("No set here"),
    phrase("Backspace"): phrase("Undo"),
}


def card_positions(rows: int) -> str:
    """In the order of the table's places."""
    return "".join(map("".join, zip(*_CARD_ROWS[:rows], strict=True)))
