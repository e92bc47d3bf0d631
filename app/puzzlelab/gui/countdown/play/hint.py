"""The coach's hint. It lies under the board, where it takes no room from the working."""

from PySide6.QtWidgets import QFrame

from puzzlelab.common.wording import tr
from puzzlelab.gui.countdown.play.desk import Pad
from puzzlelab.gui.widgets.labels import Text
from puzzlelab.gui.widgets.layouts import column
from puzzlelab.gui.widgets.theme import MARGIN, SMALL


class HintPanel(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self.title, self.words = Text(role="muted"), Pad(tr("Hint"), 1.05)
        self.words.setProperty("role", "help")
        self.words.setReadOnly(True)
        layout = column(self.title, self.words, spacing=0)
        layout.setContentsMargins(MARGIN, SMALL, MARGIN, 0)
        self.setLayout(layout)

    def show_hint(self, title: str, words: str) -> None:
        self.title.setText(title)
        self.words.show_text(words)
        self.setVisible(bool(words))
