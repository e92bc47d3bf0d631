"""Tables of text."""

import csv
import io
from collections.abc import Iterable, Sequence

from PySide6.QtCore import QMimeData, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QTableView,
    QTableWidget,
    QTableWidgetItem,
)

from puzzlelab.common.report import as_cell
from puzzlelab.gui.widgets.layouts import LEFT, RIGHT
from puzzlelab.gui.widgets.theme import appearance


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
    _RowHeight(table)


class _RowHeight(QObject):
    """Keeps a table's rows as high as its text."""

    def __init__(self, table: QTableView) -> None:
        super().__init__(table)
        self._table = table
        appearance().changed.connect(self._fit)
        self._fit()

    def _fit(self) -> None:
        self._table.verticalHeader().setDefaultSectionSize(self._table.fontMetrics().height() + 6)


def cells_data(rows: Iterable[Sequence[str]]) -> QMimeData:
    """Text that a spreadsheet pastes as cells."""
    text = io.StringIO()
    csv.writer(text, "excel-tab", lineterminator="\n").writerows(map(as_cell, row) for row in rows)
    data = QMimeData()
    data.setText(text.getvalue())
    return data


class TextTable(QTableWidget):
    """A short table of text. The first column is words, and the rest are numbers."""

    row_chosen = Signal(int)

    def __init__(self, name: str, visible_rows: int | None = None) -> None:
        self._columns: Sequence[str] = ()
        self._rows: Sequence[Sequence[str]] = ()
        self._widths: Sequence[int] = ()
        super().__init__()
        plain_table(self, name)
        self._visible_rows = visible_rows
        appearance().changed.connect(self._measure)
        self._measure()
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
        self._rows = rows
        self._measure()

    def clipboard_data(self) -> QMimeData:
        return cells_data([self._columns, *self._rows])

    def _measure(self) -> None:
        row_height, metrics = self.verticalHeader().defaultSectionSize(), self.fontMetrics()
        self.horizontalHeader().setFixedHeight(row_height + 2)
        if self._visible_rows:
            self.setFixedHeight((self._visible_rows + 1) * row_height + 4)
        columns = zip(self._columns, *self._rows, strict=True)
        self._widths = [max(map(metrics.horizontalAdvance, texts)) + 20 for texts in columns]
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
