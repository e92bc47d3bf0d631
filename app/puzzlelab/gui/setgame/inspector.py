"""Closer looks at a table: a set feature by feature, and the same cards in another view."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from puzzlelab.common.wording import phrase, tr
from puzzlelab.gui.setgame.painter import inks
from puzzlelab.gui.setgame.table import CardTable
from puzzlelab.gui.shell.view import View
from puzzlelab.gui.widgets.controls import Text, menu_button
from puzzlelab.gui.widgets.theme import GAP
from puzzlelab.setgame.cards import Card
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
