"""Anything that can draw itself, as a PNG or an SVG."""

import re
from collections.abc import Callable
from typing import Protocol

from PySide6.QtCore import QBuffer, QPoint, QRect, QSize
from PySide6.QtGui import QColor, QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgGenerator

from puzzlelab.common.wording import tr
from puzzlelab.gui.widgets.theme import MARGIN, colours

PNG_SCALE = 2


class Drawing(Protocol):
    def size(self) -> QSize: ...
    def logicalDpiY(self) -> int: ...
    def draw(self, painter: QPainter) -> None: ...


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


def image(drawing: Drawing) -> QImage:
    made = QImage(_framed(drawing).size() * PNG_SCALE, QImage.Format.Format_RGB32)
    made.setDevicePixelRatio(PNG_SCALE)
    _paint(drawing, made)
    return made


def png(drawing: Drawing) -> bytes:
    return in_memory(lambda buffer: QImageWriter(buffer, b"png").write(image(drawing)))


def svg(drawing: Drawing, title: str) -> bytes:
    def write(buffer: QBuffer) -> None:
        generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # 1.1 can clip
        generator.setOutputDevice(buffer)
        generator.setTitle(title)
        generator.setDescription(tr("Made with Puzzle Lab"))
        generator.setResolution(drawing.logicalDpiY())
        generator.setSize(_framed(drawing).size())
        generator.setViewBox(_framed(drawing))
        _paint(drawing, generator)

    return re.sub(rb'font-family="([^"]*)"', _font_family, in_memory(write))


def _font_family(written: re.Match[bytes]) -> bytes:
    """A viewer that lacks the font, or that does not know Qt's name for it, would choose Times."""
    name = written[1].replace(b"'", rb"\'")
    own = b"" if name.lower() in (b"", b"sans", b"sans serif", b"sans-serif") else b"'%s', " % name
    return b'font-family="%ssans-serif"' % own
