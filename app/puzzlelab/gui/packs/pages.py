"""The pages of a class pack, which look the same in the preview, a PDF and print."""

import math
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Generic, Literal, Protocol, TypeVar

from PySide6.QtCore import QBuffer, QCoreApplication, QLocale, QMarginsF, QPointF, QRectF, QSizeF
from PySide6.QtGui import (
    QFontDatabase,
    QPagedPaintDevice,
    QPageSize,
    QPainter,
    QPdfWriter,
)
from PySide6.QtWidgets import QApplication

from puzzlelab.common.errors import InputError
from puzzlelab.common.packs import Pack, Paper, PupilSheet, usual_paper
from puzzlelab.common.wording import phrase, tr
from puzzlelab.common.work import Work
from puzzlelab.gui.packs.ink import TOP_LEFT, across, band, put, rule
from puzzlelab.gui.widgets.layouts import RIGHT

T = TypeVar("T")
Page = Callable[[QPainter], None]
Part = Literal["sheets", "key"]

_MARGIN, _HEAD, _FOOT = 40, 34, 16
_KEY_HEAD, _BLOCK_HEAD, _BLOCK_GAP = 50, 17, 9
_TWO_LINES = 200
"""Letters of the instructions."""
_SIZES = {Paper.A4: QPageSize.PageSizeId.A4, Paper.LETTER: QPageSize.PageSizeId.Letter}


class PuzzlePainter(Protocol[T]):
    """Draws one game's puzzles on paper."""

    key_note: str
    answer_height: float

    def draw_puzzles(self, painter: QPainter, room: QRectF, sheet: PupilSheet[T]) -> None:
        """Fill the part of a sheet that is under its instructions."""

    def draw_answer(self, painter: QPainter, line: QRectF, number: int, puzzle: T) -> None:
        """Draw one puzzle's line in the key."""


@cache
def start_qt() -> QCoreApplication:
    """For a command, with no display. Text needs an application for its fonts."""
    if running := QApplication.instance():
        return running
    os.environ.pop("QT_QPA_PLATFORMTHEME", None)  # GTK's would look for a display
    # Windows always has a desktop, and its offscreen platform finds no fonts.
    platform = "windows" if sys.platform == "win32" else "offscreen"
    application = QApplication(["puzzlelab", "-platform", platform])
    if not QFontDatabase.families():
        raise InputError("There is no font to print with. Install one, such as DejaVu Sans.")
    return application


def local_paper() -> Paper:
    return usual_paper(QLocale.territoryToCode(QLocale().territory()))


@dataclass(frozen=True)
class PrintOrder:
    """What the print dialog leaves to the program."""

    copies: int = 1
    collated: bool = True
    reverse: bool = False
    first: int = 1
    last: int | None = None

    def arrange(self, pages: Sequence[Page]) -> list[Page]:
        ordered = list(pages[self.first - 1 : self.last])
        if self.reverse:
            ordered.reverse()
        if self.collated:
            return ordered * self.copies
        return [page for page in ordered for _ in range(self.copies)]


ONE_COPY = PrintOrder()


@dataclass(frozen=True)
class PackPages(Generic[T]):
    pack: Pack[T]
    puzzle_painter: PuzzlePainter[T]
    paper: Paper

    @property
    def page_size(self) -> QPageSize:
        return QPageSize(_SIZES[self.paper])

    @property
    def size(self) -> QSizeF:
        return self.page_size.size(QPageSize.Unit.Point)

    def title(self, part: Part) -> str:
        title = self.pack.worksheets[0].title.shown()
        return tr("{title}: key", title=title) if part == "key" else title

    @property
    def sheets_to_a_key_page(self) -> int:
        return int((self._room.height() - _KEY_HEAD - _FOOT + _BLOCK_GAP) // self._block_height)

    def count(self, part: Part) -> int:
        if part == "sheets":
            return len(self.pack.handouts)
        return math.ceil(self.pack.sheet_count / self.sheets_to_a_key_page)

    def of(self, part: Part, sheets: Sequence[PupilSheet[T]]) -> Sequence[Page]:
        if part == "sheets":
            return [
                partial(self.draw_sheet, sheets[number - 1], name)
                for number, name in self.pack.handouts
            ]
        step = self.sheets_to_a_key_page
        return [
            partial(self._draw_key, sheets[at : at + step]) for at in range(0, len(sheets), step)
        ]

    def draw(self, painter: QPainter, area: QRectF, page: Page) -> None:
        """Draw a page as large as the area allows."""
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
        self,
        sheets: Sequence[PupilSheet[T]],
        places: Mapping[Part, Path],
        contents: dict[Path, bytes],
        order: PrintOrder = ONE_COPY,
    ) -> Work[float]:
        """Put each part's PDF into `contents`, under its place. Yield the share that is done."""
        parts = {part: order.arrange(self.of(part, sheets)) for part in places}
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
        answers = self.pack.worksheet.per_page * self.puzzle_painter.answer_height
        return _BLOCK_HEAD + answers + _BLOCK_GAP

    def draw_sheet(self, sheet: PupilSheet[T], name: str, painter: QPainter) -> None:
        room, worksheet = self._room, sheet.worksheet
        title, pupil, date, number = across(band(room, 0, 24), 0.23, 0.41, 0.22, 0.14)
        put(painter, title.adjusted(0, 0, -10, 0), worksheet.title.shown(), 18, bold=True)
        _draw_blank(painter, pupil, tr("Name:"), name)
        _draw_blank(painter, date, tr("Date:"), "")
        put(painter, number, _sheet_name(sheet), 13, bold=True, align=RIGHT)
        rules = " ".join(sentence.shown() for sentence in worksheet.instructions)
        height = 25 if len(rules) < _TWO_LINES else 37
        put(painter, band(room, _HEAD, height), rules, 9.5, align=TOP_LEFT, wrap=True)
        rest = room.adjusted(0, _HEAD + height + 6, 0, -_FOOT)
        self.puzzle_painter.draw_puzzles(painter, rest, sheet)
        self._draw_foot(painter, "", sheet.mark)

    def _draw_key(self, sheets: Sequence[PupilSheet[T]], painter: QPainter) -> None:
        room, height = self._room, self.puzzle_painter.answer_height
        put(painter, band(room, 0, 24), self.title("key"), 19, bold=True)
        number = math.ceil(sheets[0].number / self.sheets_to_a_key_page)
        page = tr("Page {number:n} of {count:n}", number=number, count=self.count("key"))
        put(painter, band(room, 0, 24), page, 11, align=RIGHT)
        put(painter, band(room, 27, 14), self.puzzle_painter.key_note, 9.5)
        for place, sheet in enumerate(sheets):
            top = _KEY_HEAD + place * self._block_height
            self._draw_key_heading(painter, band(room, top, _BLOCK_HEAD - 2), sheet)
            for index, puzzle in enumerate(sheet.puzzles):
                line = band(room, top + _BLOCK_HEAD + index * height, height)
                self.puzzle_painter.draw_answer(painter, line, sheet.first + index, puzzle)
        self._draw_foot(painter, f"{self.pack.worksheet.details} {self.pack.shortfall}".strip(), "")

    def _draw_key_heading(self, painter: QPainter, line: QRectF, sheet: PupilSheet[T]) -> None:
        names = self.pack.names_on(sheet.number)
        whose = names[0] if len(names) == 1 else ""
        left, right = across(line, 0.5, 0.5)
        put(painter, left, _dotted(_sheet_name(sheet), whose), 11, bold=True)
        put(
            painter, right, _dotted(sheet.worksheet.description.shown(), sheet.mark), 9, align=RIGHT
        )
        rule(painter, line, 0.9)

    def _draw_foot(self, painter: QPainter, note: str, mark: str) -> None:
        """A sheet and its key both name the pack, so that two packs are not mixed up."""
        left, right = across(band(self._room, self._room.height() - 10, 20), 0.72, 0.28)
        put(painter, left, note, 7.5, align=TOP_LEFT, wrap=True)
        if self.pack.worksheet.listed:
            pack = _dotted("Puzzle Lab", self.pack.worksheet.description.shown())
        else:
            pack = tr("Puzzle Lab, pack {seed}", seed=self.pack.seed)
        put(painter, band(right, 0, 10), _dotted(pack, mark), 7.5, align=RIGHT)


def _draw_blank(painter: QPainter, box: QRectF, label: str, text: str) -> None:
    start = put(painter, box.translated(0, 3), label, 10.5) + 4
    line = box.adjusted(start, 0, -8, -3)
    rule(painter, line, 0.7)
    put(painter, line.adjusted(2, 5, 0, 0), text, 12)


def _dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def _sheet_name(sheet: PupilSheet[T]) -> str:
    return tr("Sheet {number:n}", number=sheet.number)
