"""A printable worksheet: pages of puzzles, and then their answers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QRectF
from PySide6.QtGui import QPageLayout, QPageSize, QPainter, QPdfWriter

from puzzlelab.common.wording import tr
from puzzlelab.gui.export.pictures import in_memory
from puzzlelab.gui.widgets.canvas import write
from puzzlelab.gui.widgets.layouts import LEFT, RIGHT

T = TypeVar("T")

INK, GREY = "#000000", "#555555"
_RESOLUTION = 1200
_PER_POINT = _RESOLUTION / 72
_HEAD = 58


@dataclass(frozen=True)
class Section(Generic[T]):
    """Pages that each hold a grid of items. Sizes are in points."""

    title: str
    instructions: str
    columns: int
    rows: int
    draw: Callable[[QPainter, QRectF, int, T], None]


def worksheet_pdf(items: Sequence[T], puzzles: Section[T], answers: Section[T]) -> bytes:
    def make(buffer: QBuffer) -> None:
        letter = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
        writer = QPdfWriter(buffer)
        writer.setTitle(puzzles.title)
        writer.setCreator("Puzzle Lab")
        writer.setResolution(_RESOLUTION)
        writer.setPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4)
        writer.setPageMargins(QMarginsF(16, 16, 16, 16), QPageLayout.Unit.Millimeter)
        page = QRectF(0, 0, writer.width() / _PER_POINT, writer.height() / _PER_POINT)
        with QPainter(writer) as painter:
            painter.scale(_PER_POINT, _PER_POINT)
            for section in (puzzles, answers):
                for start in range(0, len(items), section.columns * section.rows):
                    if start or section is answers:
                        writer.newPage()
                    if section is puzzles:
                        name = QRectF(0, 0, page.width(), 24)
                        write(
                            painter,
                            name,
                            tr("Name: {blank}", blank="_" * 28),
                            GREY,
                            10,
                            align=RIGHT,
                        )
                    _draw_page(painter, page, section, items, start)

    return in_memory(make)


def _draw_page(
    painter: QPainter, page: QRectF, section: Section[T], items: Sequence[T], start: int
) -> None:
    write(painter, QRectF(0, 0, page.width(), 24), section.title, INK, 18, bold=True, align=LEFT)
    write(painter, QRectF(0, 28, page.width(), 16), section.instructions, INK, 10, align=LEFT)
    width, height = page.width() / section.columns, (page.height() - _HEAD) / section.rows
    for index, item in enumerate(items[start : start + section.columns * section.rows]):
        line, place = divmod(index, section.columns)
        cell = QRectF(place * width, _HEAD + line * height, width, height - 12)
        cell.adjust(8 * bool(place), 0, -8 * (place < section.columns - 1), 0)
        section.draw(painter, cell, start + index + 1, item)


def caption(painter: QPainter, cell: QRectF, title: str, seed: int | None) -> QRectF:
    """Head a cell, and give the room that is left under the heading."""
    line = QRectF(cell.left(), cell.top(), cell.width(), 16)
    write(painter, line, title, INK, 11, bold=True, align=LEFT)
    write(painter, line, tr("seed {seed}", seed=seed), GREY, 8, align=RIGHT)
    return cell.adjusted(0, 22, 0, 0)
