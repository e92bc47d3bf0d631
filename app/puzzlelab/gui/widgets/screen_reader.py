"""What a screen reader gets beyond Qt's own controls: painted parts, and announcements.

A canvas lists what it paints in `Canvas.parts`. While a reader runs, each part has a real but
unseen child widget, so Qt owns all that the reader holds. A `QAccessibleInterface` written in
Python would be kept until exit, and its factory called for every object.

News goes through `announce`, or through a label made with `Text.announcing`.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QObject, QRectF, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QFocusEvent,
    QKeyEvent,
    QPaintEvent,
)
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from puzzlelab.gui.widgets.boxes import down

_SETTLING = 100
"""Milliseconds for which news must stand before it is spoken."""
_GATHERING = 150
"""Milliseconds between announcements, at least. Orca drops one that follows within 100."""
_FOLLOWING = 20
"""Milliseconds from a change on screen to its stand-ins."""
_OWN = Qt.FindChildOption.FindDirectChildrenOnly


def is_listening() -> bool:
    return QAccessible.isActive()


@dataclass(frozen=True)
class Part:
    """One painted thing, such as a card or a row of scores."""

    name: str
    """What it is, with any state that `checked` does not tell: "two red ovals (new)"."""
    box: QRectF
    detail: str = ""
    """Read after the name: its place, or its key."""
    press: Callable[[], object] | None = None
    """What a click does. A part with none is read as plain text."""
    checked: bool | None = None
    """Whether it is picked, if pressing it picks it."""
    has_cursor: bool = False
    """The reader's focus follows the keyboard's cursor, while the keys still go to the canvas."""
    take_cursor: Callable[[], object] | None = None
    """Moves the cursor here, when the reader asks for that."""

    @property
    def is_control(self) -> bool:
        return bool(self.press or self.take_cursor)


def lines_as_parts(lines: Sequence[str], room: QRectF) -> Iterator[Part]:
    """Text whose exact places do not matter, in equal rows."""
    return map(Part, lines, down(room, [1] * len(lines)))


def announce(widget: QWidget, news: str, *, first: bool = False) -> None:
    """Have a widget's news spoken, wherever the focus is. It is safe to call on every refresh.

    Only the lines that have changed are spoken, once they have settled, and only if the widget is
    then on show. Give "" when there is no news, and while a run is live. A verdict should
    come `first`, before other widgets' news of the same move.
    """
    if is_listening():
        (widget.findChild(_News, options=_OWN) or _News(widget)).offer(news, first=first)


class _Announcer(QTimer):
    """Makes one announcement of all that a window's widgets have to say."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window, singleShot=True, interval=_GATHERING)
        self._waiting: list[str] = []
        self.timeout.connect(self._speak)

    def add(self, news: str, *, first: bool) -> None:
        self._waiting.insert(0 if first else len(self._waiting), news)
        if not self.isActive():
            self.start()

    def _speak(self) -> None:
        if window := self.parent():
            event = QAccessibleAnnouncementEvent(window, "\n\n".join(self._waiting))
            QAccessible.updateAccessibility(event)
        self._waiting = []


class _News(QTimer):
    """One widget's news, and how much of it has been passed on."""

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget, singleShot=True, interval=_SETTLING)
        self._lines: list[str] = []
        self._spoken: list[str] = []
        self._first = False
        self.timeout.connect(self._pass_on)
        widget.installEventFilter(self)

    def offer(self, news: str, *, first: bool = False) -> None:
        lines = list(filter(None, news.splitlines()))
        if not lines:
            self._lines = self._spoken = []
        elif lines != self._lines:
            self._lines, self._first = lines, first
            self.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide:
            self.offer("")
        return False

    def _pass_on(self) -> None:
        widget = self.parent()
        if not (isinstance(widget, QWidget) and widget.isVisible()):
            self.offer("")
        elif news := "\n".join(line for line in self._lines if line not in self._spoken):
            window = widget.window()
            (window.findChild(_Announcer, options=_OWN) or _Announcer(window)).add(
                news, first=self._first
            )
        self._spoken = self._lines


class _Control(QAbstractButton):
    """Stands in for a part that can be pressed, or can have the cursor."""

    def __init__(self, canvas: QWidget, part: Part) -> None:
        super().__init__(canvas)
        self._part = part
        # A reader's "toggle" is no click, and its "press" is both.
        (self.clicked if part.checked is None else self.toggled).connect(self._press)
        self.setCheckable(part.checked is not None)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def follow(self, part: Part) -> None:
        self._part = part
        with QSignalBlocker(self):
            self.setChecked(bool(part.checked))

    def _press(self) -> None:
        if self._part.press:
            self._part.press()
        self._repaint_canvas()  # a press that was refused must lose its tick

    def focusInEvent(self, event: QFocusEvent) -> None:
        if self._part.take_cursor and not self._part.has_cursor:
            self._part.take_cursor()
        self._repaint_canvas()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._repaint_canvas()

    def _repaint_canvas(self) -> None:
        if canvas := self.parentWidget():
            canvas.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        pass


def stood_for(widget: QWidget | None) -> QWidget | None:
    """The canvas, if this is one of its stand-ins, and otherwise the widget itself."""
    return widget.parentWidget() if isinstance(widget, _Control) else widget


def _kind(part: Part) -> tuple[bool, bool]:
    return part.is_control, part.checked is None


class StandIns(QObject):
    """Keeps a child widget for each of a canvas's parts, for as long as the canvas is on show."""

    def __init__(self, canvas: QWidget) -> None:
        super().__init__(canvas)
        self._widgets: list[QWidget] = []
        self._kinds: list[tuple[bool, bool]] = []
        self._timer = QTimer(self, singleShot=True, interval=_FOLLOWING)
        self.due = self._timer.timeout
        """The canvas has been painted or hidden, so it is time to `show_parts`."""
        canvas.installEventFilter(self)
        self._timer.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Paint, QEvent.Type.Hide) and not self._timer.isActive():
            self._timer.start()
        return False

    def show_parts(self, canvas: QWidget, parts: Sequence[Part]) -> None:
        kinds, spare = list(map(_kind, parts)), self._widgets
        self._widgets = []
        for index, part in enumerate(parts):
            same = kinds[: index + 1] == self._kinds[: index + 1]  # a new child always comes last
            self._widgets.append(spare.pop(0) if same else _stand_in(canvas, part))
            _follow(self._widgets[-1], part)
        self._kinds = kinds
        focused = canvas.hasFocus() or any(each.hasFocus() for each in (*self._widgets, *spare))
        pairs = zip(self._widgets, parts, strict=True)
        cursor = next((each for each, part in pairs if part.has_cursor), None)
        moved = cursor is not canvas.focusProxy()
        if moved:
            self._set_proxy(canvas, cursor)
        if focused and (moved or any(each.hasFocus() for each in spare)):
            canvas.setFocus()
        for widget in spare:
            widget.hide()
            widget.deleteLater()

    def _set_proxy(self, canvas: QWidget, to: QWidget | None) -> None:
        """As its proxy, a stand-in has the canvas's focus and its place in the order of Tab."""
        before = canvas.focusProxy()
        canvas.setFocusProxy(None)  # type: ignore[arg-type]
        if before:
            before.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        if to:
            QWidget.setTabOrder(canvas, to)
            # Qt is about to move the canvas to just before its first child, so that comes here.
            first = canvas.findChildren(QWidget, options=_OWN)[0]
            policy = first.focusPolicy()
            first.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
            QWidget.setTabOrder(canvas, first)
            first.setFocusPolicy(policy)
            to.setFocusPolicy(canvas.focusPolicy())
            canvas.setFocusProxy(to)


def _stand_in(canvas: QWidget, part: Part) -> QWidget:
    made = _Control(canvas, part) if part.is_control else QLabel(canvas)
    made.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    return made


def _follow(widget: QWidget, part: Part) -> None:
    widget.setGeometry(part.box.toRect())
    if widget.accessibleName() != part.name:
        widget.setAccessibleName(part.name)
    if widget.accessibleDescription() != part.detail:
        widget.setAccessibleDescription(part.detail)
    if isinstance(widget, _Control):
        widget.follow(part)
    widget.show()
