"""The table of solutions. It holds index arrays, and makes text for visible rows only."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from puzzlelab.common import figures
from puzzlelab.countdown.expression import Expression, pretty
from puzzlelab.countdown.search.chains import ChainSearch, chain, chain_text
from puzzlelab.countdown.search.solutions import Filter, Indexes, SortKey
from puzzlelab.countdown.search.solver import Search
from puzzlelab.gui.widgets.controls import LEFT, RIGHT

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


class Listing(ABC):
    """What a search has found so far. An entry's number is its place in the order of finding."""

    columns: Sequence[str]

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def expression(self, entry: int) -> Expression: ...

    @abstractmethod
    def cells(self, entry: int) -> Sequence[str]: ...

    @abstractmethod
    def arrange(self, column: int, descending: bool, only: Filter) -> Indexes:
        """Slow for a million entries, so it must not need the GUI thread."""


class SolutionListing(Listing):
    columns = ("Solution", "Makes", "Tiles", "Largest step")
    _KEYS: tuple[SortKey, ...] = ("tiles", "value", "tiles", "largest")

    def __init__(self, search: Search) -> None:
        self._solutions = search.solutions

    def __len__(self) -> int:
        return len(self._solutions)

    def expression(self, entry: int) -> Expression:
        return self._solutions[entry]

    def cells(self, entry: int) -> Sequence[str]:
        found = self.expression(entry)
        columns = (found.value, len(found.tiles), found.largest_step)
        return (pretty(str(found)), *map(figures.exact, columns))

    def arrange(self, column: int, descending: bool, only: Filter) -> Indexes:
        return self._solutions.arrange(self._KEYS[column], descending=descending, only=only)


class ChainListing(Listing):
    columns = ("Chain", "Try")

    def __init__(self, search: ChainSearch) -> None:
        self._search = search

    def __len__(self) -> int:
        return len(self._search.tries)

    def expression(self, entry: int) -> Expression:
        return chain(self._search.tiles, int(self._search.tries[entry]))

    def cells(self, entry: int) -> Sequence[str]:
        return pretty(chain_text(self.expression(entry))), figures.integer(
            self._search.tries[entry]
        )

    def arrange(self, column: int, descending: bool, only: Filter) -> Indexes:
        return np.arange(len(self))[:: -1 if descending else 1]


class SolutionsModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.listing: Listing | None = None
        self._order: Indexes | None = None
        self._rows = 0
        self._columns: Sequence[str] = SolutionListing.columns
        self._cells = lru_cache(maxsize=256)(self._make_cells)

    def clear(self, columns: Sequence[str]) -> None:
        self.beginResetModel()
        self.listing, self._order, self._rows, self._columns = None, None, 0, columns
        self._cells.cache_clear()
        self.endResetModel()

    def show(self, listing: Listing, order: Indexes | None) -> None:
        """The same search, further on or in another order. With no order, as found."""
        rows = len(listing if order is None else order)
        reordered = order is not None or self._order is not None
        if rows < self._rows:
            self.beginRemoveRows(_ROOT, rows, self._rows - 1)
            self._rows = rows
            self.endRemoveRows()
        self.listing, self._order = listing, order
        if rows > self._rows:
            self.beginInsertRows(_ROOT, self._rows, rows - 1)
            self._rows = rows
            self.endInsertRows()
        if reordered and rows:
            # Not dataChanged, for which a view visits every row in the range.
            self.layoutAboutToBeChanged.emit()
            self.layoutChanged.emit()

    def entry_at(self, row: int) -> int:
        return row if self._order is None else int(self._order[row])

    def row_of(self, entry: int) -> int | None:
        if self._order is None:
            return entry
        return next(iter(np.flatnonzero(self._order == entry).tolist()), None)

    def _make_cells(self, entry: int) -> Sequence[str]:
        assert self.listing is not None
        return self.listing.cells(entry)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._rows

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._columns)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        # A long solution is cut short in its cell, so its tip has the whole.
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return self._cells(self.entry_at(index.row()))[index.column()]
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return RIGHT if index.column() else LEFT
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        if orientation == Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole:
            return self._columns[section]
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return RIGHT if section else LEFT
        return None
