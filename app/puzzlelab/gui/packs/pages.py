"""The pages of a class pack, which look the same in the preview, a PDF and print."""

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Generic, Literal, Protocol, TypeVar

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QPointF, QRectF, QSizeF
from PySide6.QtGui import (
    QPagedPaintDevice,
    QPageSize,
    QPainter,
    QPdfWriter,
)

from puzzlelab.common.errors import InputError
from puzzlelab.common.packs import Exercise, Pack, Paper, Sheet, usual_paper
from puzzlelab.common.wording import phrase, tr
from puzzlelab.common.work import Work
from puzzlelab.gui.packs.ink import across, band, put, rule
from puzzlelab.gui.widgets.layouts import RIGHT

T = TypeVar("T", bound=Exercise)
T_contra = TypeVar("T_contra", bound=Exercise, contravariant=True)
Page = Callable[[QPainter], None]
Part = Literal["sheets", "key"]

_MARGIN, _HEAD, _FOOT = 40, 34, 16
_KEY_HEAD, _BLOCK_HEAD, _BLOCK_GAP = 50, 17, 9
_SIZES = {Paper.A4: QPageSize.PageSizeId.A4, Paper.LETTER: QPageSize.PageSizeId.Letter}


class Design(Protocol[T_contra]):
    """How a game's puzzles look on paper."""

    title: str
    key_note: str
    answer_height: float

    def draw_sheet(self, painter: QPainter, room: QRectF, exercises: Sequence[T_contra]) -> None:
        """The instructions and the puzzles."""

    def draw_answer(self, painter: QPainter, line: QRectF, number: int, exercise: T_contra) -> None:
        """One puzzle's line in the key."""


def local_paper() -> Paper:
    return usual_paper(QLocale.territoryToCode(QLocale().territory()))


@dataclass(frozen=True)
class Pages(Generic[T]):
    pack: Pack[T]
    design: Design[T]
    paper: Paper

    @property
    def page_size(self) -> QPageSize:
        return QPageSize(_SIZES[self.paper])

    @property
    def size(self) -> QSizeF:
        return self.page_size.size(QPageSize.Unit.Point)

    def title(self, part: Part) -> str:
        return tr("{title}: key", title=self.design.title) if part == "key" else self.design.title

    @property
    def sheets_to_a_key_page(self) -> int:
        return int((self._room.height() - _KEY_HEAD - _FOOT + _BLOCK_GAP) // self._block_height)

    def of(self, part: Part, sheets: Sequence[Sheet[T]]) -> Sequence[Page]:
        if part == "sheets":
            copies = self.pack.pupils if self.pack.same else 1
            return [partial(self._draw_sheet, sheet) for sheet in sheets] * copies
        step = self.sheets_to_a_key_page
        return [
            partial(self._draw_key, sheets[at : at + step]) for at in range(0, len(sheets), step)
        ]

    def draw(self, painter: QPainter, area: QRectF, page: Page) -> None:
        """As large as the area allows."""
        scale = min(area.width() / self.size.width(), area.height() / self.size.height())
        painter.save()
        painter.translate(area.center())
        painter.scale(scale, scale)
        painter.translate(-self.size.width() / 2, -self.size.height() / 2)
        page(painter)
        painter.restore()

    def send(self, pages: Sequence[Page], device: QPagedPaintDevice) -> Work[int]:
        """Yield the number of pages done."""
        painter = QPainter()
        if not painter.begin(device):
            raise InputError(phrase("The printer did not take the job."))
        try:
            for done, page in enumerate(pages):
                if done and not device.newPage():
                    raise InputError(phrase("The printer stopped taking pages."))
                self.draw(painter, QRectF(0, 0, device.width(), device.height()), page)
                yield done + 1
        finally:
            painter.end()

    def pdfs(
        self, sheets: Sequence[Sheet[T]], places: Mapping[Part, Path], contents: dict[Path, bytes]
    ) -> Work[float]:
        """Put each part's PDF into `contents`, under its place. Yield the share that is done."""
        parts = {part: self.of(part, sheets) for part in places}
        done, total = 0, sum(map(len, parts.values()))
        for part, pages in parts.items():
            buffer = QBuffer()
            buffer.open(QBuffer.OpenModeFlag.WriteOnly)
            writer = QPdfWriter(buffer)
            writer.setTitle(self.title(part))
            writer.setCreator("Puzzle Lab")
            writer.setPageSize(self.page_size)
            writer.setPageMargins(QMarginsF())
            with closing(self.send(pages, writer)) as sending:
                for sent in sending:
                    yield (done + sent) / total
            done += len(pages)
            contents[places[part]] = bytes(buffer.data().data())

    @property
    def _room(self) -> QRectF:
        return QRectF(QPointF(), self.size).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN + 8)

    @property
    def _block_height(self) -> float:
        return _BLOCK_HEAD + self.pack.recipe.per_page * self.design.answer_height + _BLOCK_GAP

    def _draw_sheet(self, sheet: Sheet[T], painter: QPainter) -> None:
        room = self._room
        title, name, number = across(band(room, 0, 24), 0.28, 0.52, 0.2)
        put(painter, title.adjusted(0, 0, -10, 0), self.design.title, 19, bold=True)
        start = put(painter, name.translated(0, 3), tr("Name:"), 11) + 4
        rule(painter, name.adjusted(start, 0, -6, -4), 0.7)
        put(painter, number, _sheet_name(sheet), 14, bold=True, align=RIGHT)
        self.design.draw_sheet(painter, room.adjusted(0, _HEAD, 0, -_FOOT), sheet.exercises)
        self._draw_foot(painter)

    def _draw_key(self, sheets: Sequence[Sheet[T]], painter: QPainter) -> None:
        room, height = self._room, self.design.answer_height
        put(painter, band(room, 0, 24), self.title("key"), 19, bold=True)
        step = self.sheets_to_a_key_page
        number, count = (
            math.ceil(last / step) for last in (sheets[0].number, self.pack.sheet_count)
        )
        page = tr("Page {number:n} of {count:n}", number=number, count=count)
        put(painter, band(room, 0, 24), page, 11, align=RIGHT)
        put(painter, band(room, 27, 14), self.design.key_note, 9.5)
        for place, sheet in enumerate(sheets):
            top = _KEY_HEAD + place * self._block_height
            head = band(room, top, _BLOCK_HEAD - 2)
            put(painter, head, _sheet_name(sheet), 11, bold=True)
            rule(painter, head, 0.9)
            for index, exercise in enumerate(sheet.exercises):
                line = band(room, top + _BLOCK_HEAD + index * height, height)
                self.design.draw_answer(painter, line, index + 1, exercise)
        self._draw_foot(painter)

    def _draw_foot(self, painter: QPainter) -> None:
        """The same on a sheet and its key, so that two packs are not mixed up."""
        left, right = across(band(self._room, self._room.height() - 10, 10), 0.6, 0.4)
        put(painter, left, self.pack.recipe.description.shown(), 7.5)
        made = tr("Puzzle Lab, pack {seed}", seed=self.pack.seed)
        put(painter, right, made, 7.5, align=RIGHT)


def _sheet_name(sheet: Sheet[T]) -> str:
    return tr("Sheet {number:n}", number=sheet.number)
