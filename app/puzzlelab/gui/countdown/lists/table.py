"""Shows a list of rounds. Text is made only for the rows on screen."""

import math
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QMimeData,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QTableView, QWidget

from puzzlelab.common.wording import tr
from puzzlelab.countdown.lists.listing import ListColumn, RoundList, RowFilter
from puzzlelab.gui.widgets.labels import plain_tip
from puzzlelab.gui.widgets.layouts import LEFT, RIGHT
from puzzlelab.gui.widgets.tables import cells_data, plain_table
from puzzlelab.gui.widgets.theme import appearance, colours, em

Index = QModelIndex | QPersistentModelIndex

_ROOT = QModelIndex()
_MEASURED = 40
_DISPLAY, _TIP = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole
_ALIGNMENT, _INK = Qt.ItemDataRole.TextAlignmentRole, Qt.ItemDataRole.ForegroundRole


class Rows(QAbstractTableModel):
    def __init__(self, rounds: RoundList, parent: QTableView) -> None:
        super().__init__(parent)
        self._rounds = rounds
        self.headings = rounds.headings
        self._last: tuple[int, list[str]] = (-1, [])
        """Qt asks for a row one cell at a time."""

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self._rounds.shown)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation is not Qt.Orientation.Horizontal:
            return None
        if role == _ALIGNMENT:
            return _alignment(section)
        if role == _TIP:
            return plain_tip(self.headings[section])
        return self.headings[section] if role == _DISPLAY else None

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role == _ALIGNMENT:
            return _alignment(index.column())
        if role == _INK:
            if self._rounds.entry(index.row()).error:
                return QColor(colours().bad)
            aside = index.column() == ListColumn.ROW or index.column() >= len(ListColumn)
            return QColor(colours().muted) if aside and self._rounds.answer_at is None else None
        if role not in (_DISPLAY, _TIP):
            return None
        if self._last[0] != index.row():
            self._last = index.row(), self._rounds.cells(index.row())
        text = self._last[1][index.column()][:1000]
        return plain_tip(text) if role == _TIP and text else text

    def catch_up(self) -> None:
        self._last = (-1, [])
        if fresh := self._rounds.newly_shown():
            self.beginInsertRows(_ROOT, self.rowCount(), self.rowCount() + len(fresh) - 1)
            self._rounds.shown += fresh
            self.endInsertRows()

    def start_again(self, showing: RowFilter | int) -> None:
        self.beginResetModel()
        self._rounds.show(showing)
        self.headings, self._last = self._rounds.headings, (-1, [])
        self.endResetModel()


def _alignment(column: int) -> Qt.AlignmentFlag:
    return RIGHT if column in (ListColumn.ROW, ListColumn.TARGET, ListColumn.POINTS) else LEFT


class RoundListView(QTableView):
    chosen = Signal()

    def __init__(self, rounds: RoundList) -> None:
        super().__init__()
        self._rounds = rounds
        self.rows = Rows(rounds, self)
        self.setModel(self.rows)
        plain_table(self, tr("Rounds"))
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.setCornerWidget(QWidget())  # the style's own is an empty box
        self.doubleClicked.connect(self.chosen)
        appearance().changed.connect(self.fit_columns)

    def fit_columns(self) -> None:
        """By the first rows, and what answers usually need, so that nothing jumps as they come."""
        rounds, advance = self._rounds, self.fontMetrics().horizontalAdvance
        sample = [rounds.cells(place) for place in range(min(_MEASURED, len(rounds.shown)))]
        marking = rounds.answer_at is not None
        usual: dict[int, int] = {ListColumn.LEVEL: em(6), ListColumn.TECHNIQUE: em(8.5)}
        usual[ListColumn.ROW] = advance(str(rounds.reading.count) if marking else "0" * 6)
        widest = {ListColumn.TILES: em(28), len(self.rows.headings) - 1: em(28)}
        widest[ListColumn.EASIEST] = em(22.5)
        hidden, widths, narrowest = rounds.hidden_columns, {}, {}
        for column, (heading, *texts) in enumerate(zip(self.rows.headings, *sample, strict=True)):
            self.setColumnHidden(column, column in hidden)
            if column in hidden:
                continue
            filled = max([usual.get(column, 0), *(advance(text[:80]) for text in texts)])
            needed = min(max(filled, advance(heading[:80])), widest.get(column, em(13)))
            widths[column] = needed + em(1.5)
            if column >= len(ListColumn) or column == ListColumn.EASIEST:
                least = em(7) if column == ListColumn.EASIEST else em(5)
                narrowest[column] = min(max(filled, em(1)), least, needed) + em(1.5)
        spare = self.viewport().width() - sum(widths.values())
        if spare > 0 and ListColumn.EASIEST in widths:  # for longer solutions further down
            widths[ListColumn.EASIEST] = min(widths[ListColumn.EASIEST] + spare, em(24))
        elif spare < 0 and marking:
            self._narrow(widths, narrowest)
        for column, width in widths.items():
            self.setColumnWidth(column, width)
        self.viewport().update()

    def _narrow(self, widths: dict[int, int], narrowest: dict[int, int]) -> None:
        """To keep the verdict on screen, words give way, and then the technique that was used."""
        room = self.viewport().width()
        if sum((widths | narrowest).values()) > room:
            technique = len(self.rows.headings) - 2
            self.hideColumn(technique)
            del widths[technique], narrowest[technique]
        slack = {column: widths[column] - least for column, least in narrowest.items()}
        share = min(1, max(0, sum(widths.values()) - room) / max(sum(slack.values()), 1))
        for column in slack:
            widths[column] -= math.ceil(share * slack[column])

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._rounds.answer_at is not None and event.size().width() != event.oldSize().width():
            self.fit_columns()

    def show_answers_from(self, first: int) -> None:
        """Painting is dear, and most answers come in far from the rows on screen."""
        shown = self._rounds.shown
        top, bottom = self.rowAt(0), self.rowAt(self.viewport().height())
        if top >= 0 and shown[top] < self._rounds.answered and shown[bottom] >= first:
            self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """From Python, to hold the GIL throughout: else each cell would wait for the worker."""
        super().paintEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.chosen.emit()
        elif event.matches(QKeySequence.StandardKey.Copy):
            QApplication.clipboard().setMimeData(self.clipboard_data())
        elif event.key() == Qt.Key.Key_Escape or not event.text():
            super().keyPressEvent(event)  # but not its search as you type, which reads every row

    def clipboard_data(self) -> QMimeData:
        place = self.currentIndex().row()
        if place < 0:
            return cells_data([])
        cells = enumerate(self._rounds.cells(place))
        return cells_data([[text for column, text in cells if not self.isColumnHidden(column)]])
