"""A sheet beside its page of the key, as they will be printed."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from puzzlelab.common.packs import PupilSheet
from puzzlelab.common.wording import tr
from puzzlelab.gui.packs.pages import PackPages, Page
from puzzlelab.gui.shell.worker import Job
from puzzlelab.gui.widgets.canvas import Canvas, rounded
from puzzlelab.gui.widgets.controls import button
from puzzlelab.gui.widgets.labels import Text
from puzzlelab.gui.widgets.layouts import column, row
from puzzlelab.gui.widgets.theme import MARGIN, colours


class FacingPages(Canvas):
    def __init__(self) -> None:
        super().__init__(tr("Preview of a sheet and its key"))
        self._pages: PackPages[Any] | None = None
        self._shown: Sequence[Page] = ()

    def show_pages(self, pages: PackPages[Any] | None, shown: Sequence[Page]) -> None:
        self._pages, self._shown = pages, shown
        self.update()

    def draw(self, painter: QPainter) -> None:
        rounded(painter, QRectF(self.rect()), 10, colours().felt)
        if not self._pages:
            return
        room = QSizeF((self.width() - 3 * MARGIN) / 2, self.height() - 2 * MARGIN)
        size = self._pages.size.scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
        top = (self.height() - size.height()) / 2
        lefts = ((self.width() - MARGIN) / 2 - size.width(), (self.width() + MARGIN) / 2)
        papers = [QRectF(QPointF(left, top), size) for left in lefts]
        for paper in papers:
            rounded(painter, paper, 1, "white", colours().edge)
        for paper, page in zip(papers, self._shown, strict=False):
            self._pages.draw(painter, paper, page)


class PackPreview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._pages: PackPages[Any] | None = None
        self._index = 0
        self._sheets: Sequence[PupilSheet[Any]] = ()
        self.facing, self.caption = FacingPages(), Text(role="muted")
        self.back = button("‹", lambda: self._turn(-1), tip=tr("Previous sheet"))
        self.forward = button("›", lambda: self._turn(+1), tip=tr("Next sheet"))
        self.drawing = Job(self, self._drew)
        self.setLayout(
            column((self.facing, 1), row(None, self.back, self.caption, self.forward, None))
        )

    def show_pack(self, pages: PackPages[Any] | None) -> None:
        self._pages, self._index, self._sheets = pages, 0, ()
        self.drawing.stop()
        self._turn(0)

    def _turn(self, by: int) -> None:
        """Only as many sheets are drawn as this one's page of the key needs."""
        count = self._pages.pack.sheet_count if self._pages else 1
        self._index = (self._index + by) % count
        for each in (self.back, self.forward):
            each.setEnabled(count > 1)
        if self._pages:
            step = self._pages.sheets_to_a_key_page
            needed = min(count, step * math.ceil((self._index + 1) / step))
            if needed > len(self._sheets):
                self.drawing.start(self._pages.pack.draw(needed))
        self._show()

    def _drew(self, sheets: Sequence[PupilSheet[Any]]) -> None:
        if len(sheets) > len(self._sheets):
            self._sheets = sheets
            self._show()

    def _show(self) -> None:
        pages, index = self._pages, self._index
        if pages and index < len(self._sheets):
            key = pages.of("key", self._sheets)[index // pages.sheets_to_a_key_page]
            name = pages.pack.names_on(index + 1)[0]
            sheet = partial(pages.draw_sheet, self._sheets[index], name)
            self.facing.show_pages(pages, [sheet, key])
            count = pages.pack.sheet_count
            said = tr("Sheet {number:n} of {count:n}, and its key", number=index + 1, count=count)
        else:
            self.facing.show_pages(pages, ())
            said = tr("Making the puzzles…") if pages else ""
        self.caption.setText(said)
