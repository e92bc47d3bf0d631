"""The challenge's question, and how far the player has come."""

from PySide6.QtWidgets import QWidget

from puzzlelab.common import figures
from puzzlelab.common.wording import tr
from puzzlelab.gui.widgets.labels import Text, heading
from puzzlelab.gui.widgets.layouts import CENTRE, LEFT, column, panel, row
from puzzlelab.gui.widgets.theme import MARGIN, SMALL, headline, sized
from puzzlelab.setgame.challenge import Challenge, rarity
from puzzlelab.setgame.facts import LARGEST_SET_FREE


class ChallengeScore(QWidget):
    def __init__(self) -> None:
        super().__init__()
        question = heading(tr("How many cards can you lay with no set?"), 1.25)
        question.setWordWrap(True)
        self.count = headline(Text(), 5.0)
        self.count.setAlignment(CENTRE)
        self.record = sized(Text(), 1.1).reserve_lines(2)
        self.rarity = sized(Text(), 1.1).reserve_lines(2)
        for line in (self.record, self.rarity):
            line.setAlignment(LEFT)
        beside = column(None, self.record, self.rarity, None, spacing=0)
        figures_row = row(self.count, (beside, 1), spacing=MARGIN)
        self.setLayout(column(panel(question, figures_row, spacing=0)))

    def follow(self, challenge: Challenge) -> None:
        size = len(challenge.layout)
        widest = self.count.fontMetrics().horizontalAdvance(figures.integer(LARGEST_SET_FREE))
        self.count.setMinimumWidth(widest + SMALL)
        self.count.say(figures.integer(size), "good" if challenge.is_won else "")
        if challenge.table.copied:
            self.record.say(tr("Cards entered all at once do not count for your best."), "muted")
        else:
            self.record.say(challenge.record.shown())
        rare = rarity(size)
        self.rarity.setText(rare.shown() if rare else "")
