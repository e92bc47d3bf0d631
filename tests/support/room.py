"""Whether a view has the room that it needs."""

from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget
from superqt import QElidingLabel

from support.hands import settle

LEAST = (900, 520)


def open_in_least_window(launch, key):
    """As the first view of its window, so that no other can be what needs the room."""
    launch().open(key)
    window = launch(size=LEAST)
    settle(window)
    return window, window.view


def assert_nothing_is_cut(window, view):
    settle(window)
    assert (window.width(), window.height()) == LEAST
    for widget in view.findChildren(QWidget):
        if isinstance(widget, QLabel | QAbstractButton) and widget.isVisible() and widget.text():
            box = QRect(widget.mapTo(view, QPoint()), widget.size())
            assert view.rect().contains(box), widget.text()
            if not isinstance(widget, QElidingLabel):
                needed = widget.heightForWidth(widget.width()), widget.minimumSizeHint().width()
                assert (box.height() >= needed[0], box.width() >= needed[1]) == (True, True), (
                    widget.text()
                )
