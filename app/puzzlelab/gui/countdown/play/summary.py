"""The end of a match: its score, its rounds, and what to do next."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QHeaderView

from puzzlelab.common.wording import ntr, tr
from puzzlelab.countdown.play.summary import Summary
from puzzlelab.gui.widgets.controls import button
from puzzlelab.gui.widgets.labels import Text, heading
from puzzlelab.gui.widgets.layouts import column, row
from puzzlelab.gui.widgets.tables import TextTable
from puzzlelab.gui.widgets.theme import GAP, MARGIN, em, sized


class SummaryPage(QFrame):
    def __init__(self, go_on: Callable[[], None], replay: Callable[[], None]) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self.summary: Summary | None = None
        self.score, self.standing = heading("", 3.2), heading("", 1.2)
        self.standing.setWordWrap(True)
        self.facts = Text(role="muted", wrap=True)
        self.table = TextTable(tr("The rounds of the match"))
        sized(self.table, 1.15)
        self.table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.replay_button = button("", replay)
        self.action_button = button("", go_on, "primary", tr("Ctrl+Enter"))
        words = column(self.standing, self.facts, spacing=0)
        layout = column(
            row(self.score, (words, 1), spacing=2 * MARGIN),
            (self.table, 1),
            row(None, self.replay_button, self.action_button),
        )
        layout.setContentsMargins(MARGIN, GAP, MARGIN, MARGIN)
        self.setLayout(layout)

    def show_summary(self, summary: Summary, action: str) -> None:
        self.summary, missed = summary, summary.missed
        self.score.setText(summary.score)
        self.standing.setText(summary.standing)
        self.standing.setVisible(bool(summary.standing))
        self.facts.setText(summary.facts)
        self.table.verticalHeader().setMinimumSectionSize(em(1.4))
        self.table.verticalHeader().setMaximumSectionSize(em(3.2))
        self.table.show_rows(summary.columns, summary.rows)
        self.replay_button.setVisible(bool(missed))
        self.replay_button.setText(
            ntr("Replay {count:n} missed round", "Replay {count:n} missed rounds", missed)
        )
        self.action_button.setText(action)
