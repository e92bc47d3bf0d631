"""Widgets that draw themselves the same way on screen, in a PNG and in an SVG."""

from collections.abc import Iterable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QShowEvent
from PySide6.QtWidgets import QApplication, QWidget

from puzzlelab.gui.widgets.layouts import CENTRE
from puzzlelab.gui.widgets.lettering import cut_to_fit, fitted, pixel_font
from puzzlelab.gui.widgets.screen_reader import (
    Part,
    StandIns,
    announce,
    is_listening,
    lines_as_parts,
)
from puzzlelab.gui.widgets.theme import appearance, colours


class Canvas(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._stand_ins: StandIns | None = None
        appearance().changed.connect(self._restyle)
        if isinstance(application := QApplication.instance(), QApplication):
            # A reader may start at any time, and Qt does not say when.
            application.focusChanged.connect(self._meet_reader, Qt.ConnectionType.QueuedConnection)

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def parts(self) -> Iterable[Part]:
        """What is painted, in reading order, for a screen reader. Leave out all that is hidden.

        It is asked for after each repaint, and only while a reader runs. For example:
        `yield Part("7", box, press=partial(self.pick, 7), checked=7 in self.picked)`.
        By default they are the lines given to `describe`.
        """
        return lines_as_parts(self.accessibleDescription().splitlines(), QRectF(self.rect()))

    def describe(self, *lines: str, news: bool = False) -> None:
        """Say what is painted. If it is `news`, the lines that have changed are announced."""
        self.setAccessibleDescription(text := "\n".join(filter(None, lines)))
        announce(self, text if news else "")
        self.update()

    def showEvent(self, event: QShowEvent) -> None:
        self._meet_reader()

    def _meet_reader(self) -> None:
        if is_listening() and not self._stand_ins:
            self._stand_ins = StandIns(self)
            self._stand_ins.due.connect(self._show_parts)

    def _show_parts(self) -> None:
        if self._stand_ins:
            self._stand_ins.show_parts(self, list(self.parts()) if self.isVisible() else [])

    def on_screen(self, painter: QPainter) -> bool:
        """False in an export, which wants no cursor and no cached pixels."""
        return painter.device() is self

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.draw(painter)

    def _restyle(self) -> None:
        self.update()


def rounded(
    painter: QPainter,
    box: QRectF,
    radius: float,
    fill: str | QColor | None,
    outline: str | QColor | None = None,
    width: float = 1.0,
    style: Qt.PenStyle = Qt.PenStyle.SolidLine,
) -> None:
    painter.setPen(QPen(QColor(outline), width, style) if outline else Qt.PenStyle.NoPen)
    painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(box, radius, radius)


def show_focus(painter: QPainter, widget: QWidget) -> None:
    if widget.hasFocus():
        rounded(painter, grown(QRectF(widget.rect()), -1), 9, None, colours().link, 1.5)


def grown(box: QRectF, by: float) -> QRectF:
    return box.adjusted(-by, -by, by, by)


def write(
    painter: QPainter,
    box: QRectF,
    text: str,
    colour: str | QColor,
    pixels: float,
    *,
    bold: bool = False,
    align: Qt.AlignmentFlag = CENTRE,
) -> None:
    """One line of text, fitted to the width of the box."""
    font = fitted(pixel_font(pixels, bold=bold), text, box, wrap=False)
    text = cut_to_fit(font, text, box, wrap=False)
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(box, align | Qt.TextFlag.TextDontClip, text)
