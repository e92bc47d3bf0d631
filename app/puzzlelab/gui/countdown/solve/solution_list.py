"""The list of solutions: columns that fit what is in view, and a selection that stays put."""

import math
from functools import lru_cache
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelection,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from puzzlelab.common.wording import tr
from puzzlelab.countdown.solving.filters import COLUMN_TITLES, Sort, SortColumn
from puzzlelab.countdown.solving.model import SolveModel
from puzzlelab.countdown.solving.results import Listing, SolutionRow
from puzzlelab.gui.countdown.badges import badge_icon, badge_size
from puzzlelab.gui.widgets.layouts import LEFT, RIGHT
from puzzlelab.gui.widgets.tables import plain_table
from puzzlelab.gui.widgets.theme import appearance, em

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
        if before is None or listing is None or listing.results.columns != self.columns:
            self.beginResetModel()
            self.listing, self._rows = listing, rows
            self.columns = () if listing is None else listing.results.columns
            self._made.cache_clear()
            self.endResetModel()
            return
        if listing.results.ranking is not before.results.ranking:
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

    def _make(self, entry: int) -> SolutionRow:
        assert self.listing is not None
        return self.listing.results.row(entry)

    def row_at(self, row: int) -> SolutionRow:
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


_SPARE = (SortColumn.TECHNIQUE, SortColumn.LARGEST, SortColumn.TILES)
"""In the order in which they make way for a long solution."""
_PADDING = 20


class SolutionList(QTableView):
    chosen = Signal(int)
    sorted = Signal()

    def __init__(self, model: SolveModel) -> None:
        super().__init__()
        plain_table(self, tr("Solutions"))
        self._model = model
        self.rows = SolutionsModel(self)
        self._moving = False
        self._needs: dict[SortColumn, int] = {}
        """The widest that each column has had to be. Scrolling never narrows one."""
        self.setModel(self.rows)
        self.setWordWrap(True)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSectionsClickable(True)
        header.sectionClicked.connect(self._sort_by)
        self.pressed.connect(self._choose)  # which may be the row that was already selected
        self.verticalScrollBar().valueChanged.connect(self._fit_columns)
        appearance().changed.connect(self._measure_afresh)

    def refresh(self) -> None:
        """A solution that the user picked keeps its height on the screen, wherever it now sorts."""
        model, scroll, before = self._model, self.verticalScrollBar(), self.currentIndex().row()
        from_top, row = before - scroll.value(), model.row
        self._moving = True
        if model.listing is not self.rows.listing:
            self.rows.show(model.listing)
        if model.listing is None:
            self._needs.clear()
        if row is None:
            self.selectionModel().clear()
        elif row != self.currentIndex().row():
            self.setCurrentIndex(self.rows.index(row, 0))
            self.updateGeometries()
            scroll.setValue(row - max(0, min(from_top, scroll.pageStep() - 1)))
        self._moving = False
        self._fit_columns()
        self.viewport().update()

    def _sort_by(self, section: int) -> None:
        self._model.sort = self._model.sort.by(self.rows.columns[section])
        self.sorted.emit()

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        if not self._moving and not selected.isEmpty():
            self._choose(selected.first().topLeft())

    def _choose(self, index: Index) -> None:
        assert self.rows.listing is not None
        self.chosen.emit(self.rows.listing.entry_at(index.row()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Digits sort, as a header takes no keys. Qt's search as you type would read every row."""
        if 0 <= (section := event.key() - Qt.Key.Key_1) < self.rows.columnCount():
            self._sort_by(section)
        elif event.text() and event.key() not in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
            event.ignore()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def minimumSizeHint(self) -> QSize:
        return QSize(em(10), em(2))

    def _measure_afresh(self) -> None:
        self._needs.clear()
        self._fit_columns()

    def _measure(self) -> None:
        """Only the rows in view. Qt's own resizing would make text for a thousand."""
        first, height = max(0, self.rowAt(0)), self.verticalHeader().defaultSectionSize()
        last = min(first + self.viewport().height() // height + 2, self.rows.rowCount())
        rows = [self.rows.row_at(row) for row in range(first, last)]
        advance, sort = self.fontMetrics().horizontalAdvance, self._model.sort
        for column in self.rows.columns:
            arrow = em(1) if column is sort.column and sort != Sort() else 0
            title = advance(COLUMN_TITLES[column].shown()) + arrow
            widest = max((advance(row.cells[column]) for row in rows), default=0)
            badge = badge_size().width() + 6 if column is SortColumn.SOLUTION else 0
            needed = max(title, widest + badge) + _PADDING
            self._needs[column] = max(needed, self._needs.get(column, 0))

    def _fit_columns(self) -> None:
        """A solution is never cut short: other columns make way, and then it takes more lines."""
        columns, sort = self.rows.columns, self._model.sort
        if self._moving or not columns or not self.isVisible():
            return
        self._measure()
        room, widths = self.viewport().width(), {each: self._needs[each] for each in columns}
        for spare in _SPARE:
            if sum(widths.values()) > room and spare is not sort.column:
                widths.pop(spare, None)
        working = next(column for column in columns if column in WORKING)
        widths[working] = max(em(6), room - sum(widths.values()) + widths[working])
        for section, column in enumerate(columns):
            self.setColumnHidden(section, column not in widths)
            if column in widths:
                self.setColumnWidth(section, widths[column])
        share = self._needs[working] / widths[working]
        lines = 1 if share <= 1 else math.ceil(1.25 * share)  # lines break between words
        if self.verticalHeader().defaultSectionSize() != em(lines + 0.5):
            self.verticalHeader().setDefaultSectionSize(em(lines + 0.5))
        self.setIconSize(badge_size())
        header, orders = self.horizontalHeader(), list(Qt.SortOrder)
        header.setSortIndicatorShown(sort.column in columns and sort != Sort())
        if sort.column in columns:
            header.setSortIndicator(columns.index(sort.column), orders[sort.descending])
