"""Closer looks at a table: a set feature by feature, and the same cards in another view."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from puzzlelab.common.wording import phrase, tr
from puzzlelab.gui.setgame.groups import SuperSetDiagram
from puzzlelab.gui.setgame.painter import inks
from puzzlelab.gui.setgame.table import CardTable
from puzzlelab.gui.shell.view import View
from puzzlelab.gui.widgets.controls import menu_button
from puzzlelab.gui.widgets.labels import Text
from puzzlelab.gui.widgets.layouts import holder, row
from puzzlelab.gui.widgets.theme import GAP
from puzzlelab.setgame.cards import DECK, Group
from puzzlelab.setgame.variants import USUAL, Variant

_VIEWS = {
    "set/simulate": phrase("Open in Simulate"),
    "set/play": phrase("Open in Play"),
    "set/explore": phrase("Open in Explore"),
}


def layout_menu(view: View, own_key: str, cards: CardTable) -> QPushButton:
    """Sends the cards on a table to the other views, or to the clipboard."""

    def send(key: str) -> None:
        if cards.cards and not cards.notice:
            # Play fills its columns first and Explore its rows, so an order would not do.
            in_rows = {key, own_key} == {"set/play", "set/explore"} and cards.cards[0] in DECK
            view.handed_over.emit(key, cards.as_rows() if in_rows else cards.cards)

    entries = {label.shown(): partial(send, key) for key, label in _VIEWS.items() if key != own_key}
    return menu_button(
        tr("Layout"), {**entries, tr("Copy as text"): lambda: view.copy(view.as_text())}
    )


class SetExplanation(QWidget):
    """Why cards are a set, feature by feature, or a SuperSet, by their missing card."""

    def __init__(self) -> None:
        super().__init__()
        self._names: list[Text] = []
        self.reasons: list[Text] = []
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(0)
        self._grid.setHorizontalSpacing(GAP)
        self._picture = SuperSetDiagram()
        caption = Text(tr("Each pair makes a set with the middle card."), "muted", wrap=True)
        self._missing = holder(row((caption, 1), (self._picture, 2)))
        self.setLayout(row(self._grid, self._missing, spacing=0))
        self._missing.hide()

    def show_set(self, group: Group, variant: Variant = USUAL) -> None:
        words = inks().words
        if variant.is_superset:
            self._picture.show_superset(group)
            self._say([])
        else:
            checks = variant.check_features(group, words)
            self._say(
                [(check.title.shown("short"), check.reason.shown("short")) for check in checks]
            )
        self._missing.setVisible(variant.is_superset)

    def _say(self, columns: Sequence[tuple[str, str]]) -> None:
        for index in range(len(self.reasons), len(columns)):
            self._names.append(Text(role="muted"))
            self.reasons.append(Text())
            self._grid.addWidget(self._names[index], 0, index)
            self._grid.addWidget(self.reasons[index], 1, index)
        for index, labels in enumerate(zip(self._names, self.reasons, strict=True)):
            used = index < len(columns)
            self._grid.setColumnStretch(index, int(used))
            for label, text in zip(labels, columns[index] if used else ("", ""), strict=True):
                label.setText(text)
                label.setVisible(used)
