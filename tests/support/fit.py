"""What a user would see cut off."""

from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QAbstractScrollArea, QCheckBox, QLabel, QPushButton, QWidget

from puzzlelab.gui.shell.frame import ViewScroller
from puzzlelab.gui.widgets.labels import Line


def _scrolled(widget):
    while widget := widget.parentWidget():
        if isinstance(widget, QAbstractScrollArea) and not isinstance(widget, ViewScroller):
            return True
    return False


def _too_small(widget):
    if isinstance(widget, QLabel) and widget.wordWrap():
        return widget.heightForWidth(widget.width()) > widget.height()
    if isinstance(widget, QLabel | QPushButton | QCheckBox) and not isinstance(widget, Line):
        needed = widget.sizeHint()
        return widget.text() and (
            needed.width() > widget.width() or needed.height() > widget.height() + 2
        )
    return False


def cut_off(window):
    """The text or name of each visible part that leaves the window, or has too little room."""
    return [
        widget.property("text") or widget.accessibleName() or type(widget).__name__
        for widget in window.findChildren(QWidget)
        if widget.isVisible() and widget.window() is window and not _scrolled(widget)
        if not widget.size().isEmpty()
        if _too_small(widget)
        or not window.rect().contains(QRect(widget.mapTo(window, QPoint()), widget.size()))
    ]
