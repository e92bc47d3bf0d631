"""A layout with its sets, one at a time, each explained feature by feature."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from puzzlelab.common import figures
from puzzlelab.common.wording import phrase, tr
from puzzlelab.gui.setgame.marks import IN_SET
from puzzlelab.gui.setgame.painter import inks
from puzzlelab.gui.setgame.table import CardTable
from puzzlelab.gui.shell.view import View
from puzzlelab.gui.widgets.controls import Text, button, column, heading, menu_button, row
from puzzlelab.gui.widgets.theme import GAP, appearance
from puzzlelab.setgame.cards import Card, Layout, Triple, find_sets
from puzzlelab.setgame.features import FEATURE_TITLES, check_features

_VIEWS = {
    "set/simulate": phrase("Open in Simulate"),
    "set/play": phrase("Open in Play"),
    "set/explore": phrase("Open in Explore"),
}


def layout_menu(view: View, own_key: str, cards: CardTable) -> QPushButton:
    """Sends the cards on a table to the other views, or to the clipboard."""

    def send(key: str) -> None:
        if cards.cards and not cards.notice:
            view.handed_over.emit(key, cards.cards)

    entries = {label.shown(): partial(send, key) for key, label in _VIEWS.items() if key != own_key}
    return menu_button(
        tr("Layout"), {**entries, tr("Copy as text"): lambda: view.copy(view.as_text())}
    )


class Explanation(QWidget):
    """The four features of three cards, side by side."""

    def __init__(self) -> None:
        super().__init__()
        self._names = [Text(title.shown(), "muted") for title in FEATURE_TITLES]
        self.reasons = [Text() for _ in FEATURE_TITLES]
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(0)
        grid.setHorizontalSpacing(GAP)
        for index, labels in enumerate(zip(self._names, self.reasons, strict=True)):
            grid.addWidget(labels[0], 0, index)
            grid.addWidget(labels[1], 1, index)
            grid.setColumnStretch(index, 1)

    def show_set(self, cards: Sequence[Card] | None) -> None:
        checks = check_features(cards, inks().words) if cards else []
        reasons = [check.reason.shown() for check in checks] or ["—"] * len(self.reasons)
        for label, reason in zip(self.reasons, reasons, strict=True):
            label.say(reason, "" if cards else "muted")


class Inspector(QWidget):
    def __init__(self, table: CardTable, *extras: QWidget) -> None:
        super().__init__()
        self.table = table
        self.caption = heading("", 1.0)
        self.caption.setMinimumWidth(1)
        self.explanation = Explanation()
        self.reveal_button = button("Reveal", self._reveal, "chip", "Show this layout's sets")
        self.previous = button("‹", lambda: self._turn(-1), "chip", "Previous set")
        self.next = button("›", lambda: self._turn(+1), "chip", "Next set")
        self._page = Text()
        self._title, self._empty = "", ""
        self._layout: Layout = ()
        self.sets: list[Triple] = []
        self._index = 0
        self._hidden = False
        pager = (self.reveal_button, self.previous, self._page, self.next)
        self.setLayout(
            column((table, 1), row((self.caption, 1), *pager), row((self.explanation, 1), *extras))
        )
        appearance().changed.connect(self._refresh)

    def show_layout(
        self,
        layout: Layout,
        title: str,
        *,
        first: Triple | None = None,
        hidden: bool = False,
        empty: str = "",
    ) -> None:
        """`first` is the set to mark at first; `empty` is said if there are no cards."""
        self._layout, self._title, self._hidden, self._empty = layout, title, hidden, empty
        self.sets = find_sets(layout)
        self._index = self.sets.index(first) if first in self.sets else 0
        self._refresh()

    def _turn(self, by: int) -> None:
        self._index = (self._index + by) % len(self.sets)
        self._refresh()

    def _reveal(self) -> None:
        self._hidden = False
        self._refresh()

    def _refresh(self) -> None:
        shown = self.sets[self._index] if self.sets and not self._hidden else None
        marks = dict.fromkeys(shown or (), IN_SET)
        self.table.show_cards(self._layout, marks, "" if self._layout else self._empty)
        answer = figures.counted(len(self.sets), "set") if self.sets else "no set"
        answer = "is there a set?" if self._hidden else answer
        self.caption.setText(f"{self._title}: {answer}" if self._layout else self._title)
        self.explanation.show_set(shown)
        self._page.setText(f"{self._index + 1}/{len(self.sets)}" if shown else "–")
        self.reveal_button.setVisible(self._hidden)
        for part in (self.previous, self._page, self.next):
            part.setVisible(not self._hidden)
        for arrow in (self.previous, self.next):
            arrow.setEnabled(len(self.sets) > 1)
