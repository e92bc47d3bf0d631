"""Tables of text."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QTableView,
    QTableWidget,
    QTableWidgetItem,
)

from puzzlelab.gui.widgets.controls import LEFT, RIGHT


def plain_table(table: QTableView, name: str) -> None:
    """Whole rows of one fixed height, which is also what keeps a million of them fast."""
    table.setAccessibleName(name)
    table.setShowGrid(False)
    table.setWordWrap(False)
    table.setTabKeyNavigation(False)
    table.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
    table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
    table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
    table.horizontalHeader().setHighlightSections(False)
    table.verticalHeader().hide()
    table.verticalHeader().setMinimumSectionSize(1)
    table.verticalHeader().setDefaultSectionSize(table.fontMetrics().height() + 6)


class TextTable(QTableWidget):
    """A short table of text. The first column is words, and the rest are numbers."""

    row_chosen = Signal(int)

    def __init__(self, name: str, visible_rows: int | None = None) -> None:
        self._columns: Sequence[str] = ()
        self._widths: Sequence[int] = ()
        super().__init__()
        plain_table(self, name)
        row_height = self.verticalHeader().defaultSectionSize()
        self.horizontalHeader().setFixedHeight(row_height + 2)
        if visible_rows:
            self.setFixedHeight((visible_rows + 1) * row_height + 4)
        self.cellClicked.connect(self.row_chosen)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)

    def show_rows(self, columns: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        if columns != self._columns:
            self._columns = columns
            self.setColumnCount(len(columns))
            for index, title in enumerate(columns):
                self.setHorizontalHeaderItem(index, self._item(title, index))
            self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setRowCount(len(rows))
        for line, cells in enumerate(rows):
            for index, text in enumerate(cells):
                if item := self.item(line, index):
                    item.setText(text)
                else:
                    self.setItem(line, index, self._item(text, index))
        advance = self.fontMetrics().horizontalAdvance
        self._widths = [max(map(advance, texts)) + 20 for texts in zip(columns, *rows, strict=True)]
        self.updateGeometries()

    def updateGeometries(self) -> None:
        """Give each column what it needs, and share out the rest. No figure is cut short."""
        if len(self._widths) == self.columnCount() > 0:
            spare = (self.viewport().width() - sum(self._widths)) // len(self._widths)
            for index, width in enumerate(self._widths):
                self.setColumnWidth(index, width + max(0, spare))
        super().updateGeometries()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentRow() >= 0:
            self.row_chosen.emit(self.currentRow())
        else:
            super().keyPressEvent(event)

    @staticmethod
    def _item(text: str, index: int) -> QTableWidgetItem:
        item = QTableWidgetItem(text)
        item.setTextAlignment(RIGHT if index else LEFT)
        return item
