"""All of a layout's sets side by side, one of them chosen."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QListWidget, QStyledItemDelegate, QStyleOptionViewItem

from puzzlelab.common.wording import tr
from puzzlelab.gui.setgame.groups import place_group
from puzzlelab.gui.setgame.marks import IN_SET, draw_mark
from puzzlelab.gui.setgame.painter import inks
from puzzlelab.gui.setgame.table import draw_face
from puzzlelab.gui.widgets.canvas import grown
from puzzlelab.setgame.cards import Triple
from puzzlelab.setgame.features import card_phrase

_FEWEST_ACROSS, _MOST_ACROSS, _NARROWEST = 2, 12, 75
"""A set narrower than that many pixels cannot be read, so the list scrolls instead."""

Index = QModelIndex | QPersistentModelIndex


class SetList(QListWidget):
    chosen = Signal(object)
    taken = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.sets: Sequence[Triple] = ()
        self._words = inks().words
        self.setAccessibleName(tr("Sets on your table"))
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setWrapping(True)
        self.setUniformItemSizes(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_ThreeCards(self))
        self.currentRowChanged.connect(lambda row: self.chosen.emit(self.sets[row]))

    def show_sets(self, sets: Sequence[Triple], chosen: Triple | None) -> None:
        self.blockSignals(True)
        if (sets, inks().words) != (self.sets, self._words):
            self.sets, self._words = sets, inks().words
            self.clear()
            names = {card: card_phrase(card, self._words).shown() for card in set().union(*sets)}
            self.addItems([", ".join(names[card] for card in cards) for cards in sets])
            self._fit()
        if chosen:
            self.setCurrentRow(sets.index(chosen))
        self.blockSignals(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.taken.emit()
        elif event.text().isalnum():  # a card being typed, and no search of the list
            event.ignore()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)

    def _fit(self) -> None:
        """The largest cells in which all the sets show at once."""
        room = self.contentsRect().size() - QSize(
            self.verticalScrollBar().sizeHint().width() + 2, 0
        )

        def cell(across: int) -> QSize:
            rows = max(1, math.ceil(len(self.sets) / across))
            return QSize(room.width() // across, max(room.height() // rows, _NARROWEST // 3))

        def card_area(size: QSize) -> float:
            box = _boxes(QRectF(0, 0, size.width(), size.height()))[0]
            return box.width() * box.height()

        most = min(max(room.width() // _NARROWEST, _FEWEST_ACROSS), _MOST_ACROSS)
        cells = {across: cell(across) for across in range(_FEWEST_ACROSS, most + 1)}
        whole = [
            size
            for across, size in cells.items()
            if across * (room.height() // size.height()) >= len(self.sets)
        ]
        self.setGridSize(max(whole or [cells[most]], key=card_area))


def _boxes(cell: QRectF) -> list[QRectF]:
    return place_group(grown(cell, -(3 + min(cell.width() / 25, cell.height() / 12))))


class _ThreeCards(QStyledItemDelegate):
    def __init__(self, view: SetList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._view.gridSize()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        boxes = _boxes(QRectF(option.rect))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for card, box in zip(self._view.sets[index.row()], boxes, strict=True):
            draw_face(painter, box, card, box.size(), self._view.devicePixelRatio())
        if index.row() == self._view.currentRow():
            draw_mark(painter, grown(boxes[0].united(boxes[2]), 2), IN_SET, boxes[0])
        painter.restore()
