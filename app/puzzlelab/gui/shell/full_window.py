"""A page that takes over the whole window for a room, and is driven by a presenter's clicker."""

from collections.abc import Callable, Iterable
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QPushButton, QWidget

from puzzlelab.common.wording import tr
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.view import Page
from puzzlelab.gui.widgets.boxes import across, cut_bottom, cut_top
from puzzlelab.gui.widgets.controls import button
from puzzlelab.gui.widgets.labels import Text
from puzzlelab.gui.widgets.layouts import CENTRE
from puzzlelab.gui.widgets.lettering import place_buttons, place_label, width_of

Key = Qt.Key
ENTER = (Key.Key_Return, Key.Key_Enter)
UP_AND_DOWN = {Key.Key_Up: -1, Key.Key_Down: 1}
_ONWARD = (Key.Key_Space, *ENTER, Key.Key_Right, Key.Key_PageDown)
_BACK = (Key.Key_Left, Key.Key_PageUp, Key.Key_Backspace)
_SHORTCUT = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


def page_button(
    parent: QWidget,
    text: str,
    slot: Callable[[], object],
    role: str = "",
    tip: str = "",
    *,
    checkable: bool = False,
) -> QPushButton:
    """A button that its parent sizes and places."""
    made = button(text, slot, role, tip, checkable=checkable)
    made.setParent(parent)
    made.setAccessibleName("")
    made.setProperty("fitted", True)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # so that Space still moves on after a click
    return made


def place_from_right(buttons: Iterable[QPushButton], strip: QRectF, pixels: float) -> QRectF:
    """Place those that are on show, each as wide as its words. Give the room that is left."""
    shown = [each for each in buttons if not each.isHidden()]
    if not shown:
        return strip
    widths = [width_of(each.text(), pixels) + 1.6 * pixels for each in shown]
    taken = min(sum(widths), 0.78 * strip.width())
    rest, boxes = across(strip, (strip.width() - taken, taken))
    place_buttons(dict(zip(shown, across(boxes, widths, pixels / 4), strict=True)), pixels)
    return rest.adjusted(0, 0, -pixels / 2, 0)


class FullWindowPage(Page):
    """The window deletes it once it has closed, and opens it again after a restart."""

    closed = Signal()

    def __init__(self, name: str, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.aside = Text(role="muted", wrap=True)
        """A line for the teacher, between the buttons at the foot."""
        self.aside.setAlignment(CENTRE)
        self.aside.setParent(self)
        self.onward = page_button(self, "", self.press_onward, "primary")
        self.back = page_button(self, tr("Back"), self.go_back)
        self.screen_button = page_button(
            self, tr("Full screen"), self._toggle_full_screen, "step", "F11"
        )
        self.close_button = page_button(self, tr("Close"), self.leave, "step")

    def begin(self, item: object, *, after_restart: bool) -> None:
        """It is on show with its saved game, and with whatever was handed over."""

    def go_on(self) -> None:
        raise NotImplementedError

    def go_back(self) -> None:
        raise NotImplementedError

    def press_onward(self) -> None:
        """The button may do what one click too many on a clicker must not."""
        self.go_on()

    def up_or_down(self, by: int, *, held: bool) -> None:
        """Some clickers send these in place of Left and Right."""
        if not held:
            self.go_on() if by > 0 else self.go_back()

    def other_key(self, key: int) -> bool:
        """Act on a key of this page's own, and say whether it was one."""
        return False

    def is_typing_in(self, control: QObject) -> bool:
        """Whether that control needs the arrows for itself."""
        return False

    def leave(self) -> None:
        self.closed.emit()

    def announce(self, message: str) -> None:
        """Say what the window's header would, since that is covered."""

    def _toggle_full_screen(self) -> None:
        window = self.window()
        window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen)

    def arrange_frame(
        self, unit: float, above: Iterable[QPushButton], below: Iterable[QPushButton]
    ) -> tuple[QRectF, QRectF]:
        """Place the buttons at the head and the foot. Give the rest of the head, and the body.

        This is done by hand, since a layout would make the window grow to suit the text.
        """
        whole = QRectF(self.rect()).adjusted(unit, 0, -unit, -0.5 * unit)
        head, body = cut_top(whole, 2 * unit, 0.4 * unit)
        body, foot = cut_bottom(body, 2.2 * unit, 0.6 * unit)
        head = place_from_right((*above, self.screen_button, self.close_button), head, 0.85 * unit)
        back, between, onward = across(foot, (5.5, 31, 12.5), unit / 2)
        place_buttons({self.back: back}, unit)
        place_buttons({self.onward: onward}, 1.1 * unit, bold=True)
        if self.back.isHidden():
            between.setLeft(foot.left())
        place_label(self.aside, place_from_right(below, between, unit), unit)
        return head, body

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def keep_clicker_working(self, *fields: QWidget) -> None:
        """Call it once the page is built, or fields and buttons would spend the clicker's keys.

        It also puts the frame's buttons after the page's own, in the order that Tab takes.
        """
        frame = (self.onward, self.back, self.screen_button, self.close_button)
        last = self.findChildren(QPushButton)[-1]
        for before, after in pairwise((last, *frame)):
            self.setTabOrder(before, after)
        for control in (*self.findChildren(QAbstractButton), *fields):
            control.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        ours = [Key.Key_PageDown, Key.Key_PageUp]
        if not self.is_typing_in(watched):
            ours += [Key.Key_Left, Key.Key_Right, *UP_AND_DOWN]
        if event.key() in ours:
            self.keyPressEvent(event)
        return event.key() in ours

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if event.modifiers() & _SHORTCUT:
            event.ignore()
        elif key in UP_AND_DOWN:
            self.up_or_down(UP_AND_DOWN[Key(key)], held=event.isAutoRepeat())
        elif event.isAutoRepeat():  # a key held too long must not give an answer away
            event.accept()
        elif key == Key.Key_Escape:
            self._toggle_full_screen() if self.window().isFullScreen() else self.leave()
        elif key in _ONWARD:
            self.go_on()
        elif key in _BACK:
            self.go_back()
        elif not self.other_key(key):
            event.ignore()
