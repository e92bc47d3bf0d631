"""The table of solutions. It holds a listing, and makes text for visible rows only."""

from functools import lru_cache
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from puzzlelab.countdown.solving.findings import Listing, Row
from puzzlelab.countdown.solving.sieve import COLUMN_TITLES, SortColumn
from puzzlelab.gui.countdown.badges import badge_icon
from puzzlelab.gui.widgets.layouts import LEFT, RIGHT
from puzzlelab.gui.widgets.theme import appearance

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_ROOT = QModelIndex()
WORKING = (SortColumn.SOLUTION, SortColumn.CHAIN)
_WORDS = (*WORKING, SortColumn.TECHNIQUE)


class SolutionsModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.listing: Listing | None = None
        self.columns: tuple[SortColumn, ...] = ()
        self._rows = 0
        self._made = lru_cache(maxsize=512)(self._make)
        self._icon = lru_cache(badge_icon)
        appearance().changed.connect(self._restyle)

    def _restyle(self) -> None:
        self._icon.cache_clear()

    def show(self, listing: Listing | None) -> None:
        """None between searches; otherwise the same search, further on or in another order."""
        before, rows = self.listing, len(listing or ())
        if before is None or listing is None or listing.findings.columns != self.columns:
            self.beginResetModel()
            self.listing, self._rows = listing, rows
            self.columns = () if listing is None else listing.findings.columns
            self._made.cache_clear()
            self.endResetModel()
            return
        if listing.findings.ranking is not before.findings.ranking:
            self._made.cache_clear()
        if rows < self._rows:
            self.beginRemoveRows(_ROOT, rows, self._rows - 1)
            self._rows = rows
            self.endRemoveRows()
        self.listing = listing
        if rows > self._rows:
            self.beginInsertRows(_ROOT, self._rows, rows - 1)
            self._rows = rows
            self.endInsertRows()
        if rows and (listing.order is not None or before.order is not None):
            # Not dataChanged, for which a view visits every row in the range.
            self.layoutAboutToBeChanged.emit()
            self.layoutChanged.emit()

    def _make(self, entry: int) -> Row:
        assert self.listing is not None
        return self.listing.findings.row(entry)

    def row_at(self, row: int) -> Row:
        assert self.listing is not None
        return self._made(self.listing.entry_at(row))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._rows

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        column = self.columns[index.column()]
        if role == Role.DisplayRole:
            return self.row_at(index.row()).cells[column]
        if role == Role.TextAlignmentRole:
            return LEFT if column in _WORDS else RIGHT
        if column is SortColumn.SOLUTION and role == Role.DecorationRole:
            return self._icon(self.row_at(index.row()).technique)
        if column is SortColumn.SOLUTION and role in (
            Role.ToolTipRole,
            Role.AccessibleDescriptionRole,
        ):
            return self.row_at(index.row()).cells[SortColumn.TECHNIQUE]
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if orientation == Qt.Orientation.Vertical or section >= len(self.columns):
            return None
        if role == Role.DisplayRole:
            return COLUMN_TITLES[self.columns[section]].shown()
        if role == Role.TextAlignmentRole:
            return LEFT if self.columns[section] in _WORDS else RIGHT
        return None
