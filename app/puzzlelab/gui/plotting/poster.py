"""A plot to take away: with its title, its caption and its seed, at any size."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontInfo, QFontMetricsF, QPainter

from puzzlelab.gui.plotting.plot import Plot
from puzzlelab.gui.widgets.theme import GAP, colours

_WRAPPED = Qt.TextFlag.TextWordWrap
_TEXT_PIXELS = 15


class Poster:
    """With no size, the plot is as large as on screen, and the words are added around it."""

    def __init__(self, source: Plot, size: QSize | None = None) -> None:
        self._source, chart = source, source.chart
        self._font = QFont(source.font())
        if size:
            self._font.setPixelSize(_TEXT_PIXELS)
        width = (size or source.size()).width()
        self._head = self._blocks(width, (chart.title, 1.5, True), (chart.caption, 1.0, False))
        self._foot = self._blocks(width, (chart.source, 0.85, False))
        self._words = round(sum(height for _, _, height in self._head + self._foot))
        self._size = size or source.size() + QSize(0, self._words)

    def size(self) -> QSize:
        return self._size

    def logicalDpiY(self) -> int:
        return int(self._source.logicalDpiY())

    def _blocks(
        self, width: int, *parts: tuple[str, float, bool]
    ) -> list[tuple[str, QFont, float]]:
        blocks = []
        for text, scale, bold in parts:
            font = QFont(self._font)
            font.setBold(bold)
            font.setPixelSize(round(scale * QFontInfo(self._font).pixelSize()))
            box = QFontMetricsF(font).boundingRect(QRectF(0, 0, width, 1e4), _WRAPPED, text)
            if text:
                blocks.append((text, font, box.height() + GAP))
        return blocks

    def draw(self, painter: QPainter) -> None:
        self._write(painter, self._head, colours().text)
        plot = Plot(for_export=True)
        plot.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        plot.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        plot.setFont(self._font)
        plot.resize(self._size - QSize(0, self._words))
        plot.show()  # a hidden widget is not laid out
        plot.zoomed = self._source.zoomed
        plot.show_chart(self._source.chart)
        plot.draw(painter)
        painter.translate(0, plot.height() + GAP)
        plot.hide()
        plot.deleteLater()
        self._write(painter, self._foot, colours().muted)

    def _write(
        self, painter: QPainter, blocks: list[tuple[str, QFont, float]], colour: str
    ) -> None:
        painter.setClipping(False)
        painter.setPen(QColor(colour))
        for text, font, height in blocks:
            painter.setFont(font)
            painter.drawText(QRectF(0, 0, self._size.width(), height), _WRAPPED, text)
            painter.translate(0, height)
