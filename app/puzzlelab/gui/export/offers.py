"""File > Export: what a view offers, and how each thing becomes a file."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Protocol

from PySide6.QtCore import QBuffer, QPoint, QRect, QSize
from PySide6.QtGui import QColor, QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgGenerator

from puzzlelab.common.report import Report
from puzzlelab.common.work import Work
from puzzlelab.gui.widgets.theme import MARGIN, colours

PNG_SCALE = 2


class Drawing(Protocol):
    def size(self) -> QSize: ...
    def logicalDpiY(self) -> int: ...
    def draw(self, painter: QPainter) -> None: ...


@dataclass(frozen=True)
class Export:
    name: str
    suffix: str
    content: Callable[[Any], Iterable[bytes]]
    """Called on the GUI thread, with the last snapshot of `prepare`. The pieces that it returns
    are read on a worker thread."""
    prepare: Callable[[], Work[Any]] | None = None

    @property
    def label(self) -> str:
        return f"{self.name} as {self.suffix.upper()}…"

    @property
    def file_name(self) -> str:
        return f"{self.name.lower().replace(' ', '-')}.{self.suffix}"


def data(name: str, report: Callable[[], Report]) -> list[Export]:
    return [
        Export(name, "csv", lambda _: map(str.encode, report().csv())),
        Export(name, "json", lambda _: map(str.encode, report().json())),
    ]


def picture(name: str, drawing: Drawing) -> list[Export]:
    return [
        Export(name, "png", lambda _: [png(drawing)]),
        Export(name, "svg", lambda _: [svg(drawing, name)]),
    ]


def plot(name: str, figure: Drawing) -> list[Export]:
    return picture(name, figure)


def _framed(drawing: Drawing) -> QRect:
    return QRect(QPoint(), drawing.size() + QSize(2 * MARGIN, 2 * MARGIN))


def _paint(drawing: Drawing, device: QImage | QSvgGenerator) -> None:
    with QPainter(device) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(_framed(drawing), QColor(colours().panel))
        painter.translate(MARGIN, MARGIN)
        drawing.draw(painter)


def in_memory(write: Callable[[QBuffer], object]) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    write(buffer)
    return bytes(buffer.data().data())


def png(drawing: Drawing) -> bytes:
    image = QImage(_framed(drawing).size() * PNG_SCALE, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(PNG_SCALE)
    _paint(drawing, image)
    return in_memory(lambda buffer: QImageWriter(buffer, b"png").write(image))


def svg(drawing: Drawing, title: str) -> bytes:
    def write(buffer: QBuffer) -> None:
        generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # 1.1 can clip
        generator.setOutputDevice(buffer)
        generator.setTitle(title)
        generator.setDescription("Made with Puzzle Lab")
        generator.setResolution(drawing.logicalDpiY())
        generator.setSize(_framed(drawing).size())
        generator.setViewBox(_framed(drawing))
        _paint(drawing, generator)

    return in_memory(write)
