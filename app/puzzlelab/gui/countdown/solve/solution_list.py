"""The list of solutions: sorting, filtering, and a selection that stays put."""

from collections.abc import Sequence

from PySide6.QtCore import QItemSelection, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from puzzlelab.common.work import Work
from puzzlelab.countdown.search.solutions import Filter, Indexes
from puzzlelab.gui.countdown.solve.rows import Listing, SolutionListing, SolutionsModel
from puzzlelab.gui.shell.worker import Job
from puzzlelab.gui.widgets.canvas import write
from puzzlelab.gui.widgets.tables import plain_table
from puzzlelab.gui.widgets.theme import colours

_FEW = 10_000
"""So many rows sort in a millisecond or two, with no need for a thread."""


def _arranged(
    listing: Listing, column: int, descending: bool, only: Filter
) -> Work[tuple[Listing, Indexes]]:
    yield listing, listing.arrange(column, descending, only)


class SolutionList(QTableView):
    chosen = Signal(object)
    """The selected expression, or None."""
    rearranged = Signal()

    def __init__(self) -> None:
        super().__init__()
        plain_table(self, "Solutions")
        self.rows = SolutionsModel(self)
        self.only = Filter()
        self.notice = ""
        """Said while the list is empty."""
        self._latest: Listing | None = None
        self._streaming = False
        self._entry: int | None = None
        self._picked_by_hand = self._moving = False
        self.setModel(self.rows)
        self.arranging = Job(self, self._show)
        self._rest = QTimer(self, singleShot=True, interval=400)
        self._rest.timeout.connect(self._catch_up)
        self.arranging.finished.connect(self._rest.start)

        header = self.horizontalHeader()
        header.setSectionsClickable(True)
        header.setSortIndicatorShown(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorClearable(True)
        header.sortIndicatorChanged.connect(self._arrange)
        self.verticalScrollBar().valueChanged.connect(self._widen_columns)
        self.begin(SolutionListing.columns)

    def begin(self, columns: Sequence[str]) -> None:
        """Empty the list for a new search."""
        self.arranging.stop()
        self._latest, self._streaming, self._picked_by_hand, self.only = None, True, False, Filter()
        self.rows.clear(columns)
        self._choose(None)
        header = self.horizontalHeader()
        if header.sortIndicatorSection() >= len(columns):
            header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        for index, title in enumerate(columns):
            header.setSectionResizeMode(
                index,
                QHeaderView.ResizeMode.Interactive if index else QHeaderView.ResizeMode.Stretch,
            )
            header.resizeSection(index, self.fontMetrics().horizontalAdvance(title) + 36)

    def extend(self, listing: Listing) -> None:
        self._latest = listing
        self._catch_up()

    def end(self) -> None:
        """No more rows will come, so put them in their final order."""
        self._streaming = False
        self._arrange()

    def set_filter(self, only: Filter) -> None:
        self.only = only
        self._arrange()

    def _catch_up(self) -> None:
        """While rows stream in, leave the cores to the search between one sort and the next."""
        if self._latest is None or self._latest is self.rows.listing:
            return
        if len(self._latest) <= _FEW or not (self.arranging.running or self._rest.isActive()):
            self._arrange()

    def _arrange(self) -> None:
        if self._latest is None:
            return
        header = self.horizontalHeader()
        column = header.sortIndicatorSection()
        descending = column >= 0 and header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        work = _arranged(self._latest, max(column, 0), descending, self.only)
        self.arranging.stop()
        if self._streaming and column < 0 and not self.only:
            self._show((self._latest, None))
        elif len(self._latest) <= _FEW:
            self._show(next(work))
        else:
            self.arranging.start(work)

    def _show(self, arranged: tuple[Listing, Indexes | None]) -> None:
        scroll, before = self.verticalScrollBar(), self.currentIndex().row()
        from_top = before - scroll.value()
        self._moving = True
        self.rows.show(*arranged)
        kept = (
            self.rows.row_of(self._entry)
            if self._picked_by_hand and self._entry is not None
            else None
        )
        if self.rows.rowCount() and (kept or 0) != self.currentIndex().row():
            self.setCurrentIndex(self.rows.index(kept or 0, 0))
            self.updateGeometries()
            scroll.setValue((kept or 0) - from_top if kept else 0)
        self._moving = False
        self._picked_by_hand = kept is not None
        self._choose(self.rows.entry_at(kept or 0) if self.rows.rowCount() else None)
        self._widen_columns()
        self.viewport().update()
        self.rearranged.emit()

    def _choose(self, entry: int | None) -> None:
        if entry != self._entry:
            self._entry, listing = entry, self.rows.listing
            self.chosen.emit(
                None if entry is None or listing is None else listing.expression(entry)
            )

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        if not self._moving and not selected.isEmpty():
            self._picked_by_hand = True
            self._choose(self.rows.entry_at(selected.first().top()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Digits sort, as a header takes no keys. Qt's search as you type would read every row."""
        column, header = event.key() - Qt.Key.Key_1, self.horizontalHeader()
        if 0 <= column < self.rows.columnCount():
            again = (
                header.sortIndicatorSection() == column
                and header.sortIndicatorOrder() == Qt.SortOrder.AscendingOrder
            )
            header.setSortIndicator(
                column, Qt.SortOrder.DescendingOrder if again else Qt.SortOrder.AscendingOrder
            )
        elif event.text() and event.key() not in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
            event.ignore()
        else:
            super().keyPressEvent(event)

    def _widen_columns(self) -> None:
        """To fit the figures in view. Qt's own resizing would make text for a thousand rows."""
        first = max(0, self.rowAt(0))
        rows = range(
            first, min(first + self.verticalScrollBar().pageStep() + 1, self.rows.rowCount())
        )
        for column in range(1, self.rows.columnCount()):
            texts = (self.rows.index(row, column).data() for row in rows)
            needed = max(map(self.fontMetrics().horizontalAdvance, texts), default=0) + 22
            if needed > self.columnWidth(column) > 0:
                self.setColumnWidth(column, needed)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows.rowCount():
            with QPainter(self.viewport()) as painter:
                size = 0.85 * self.fontMetrics().height()
                write(painter, self.viewport().rect().toRectF(), self.notice, colours().muted, size)
