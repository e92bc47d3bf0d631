"""A user's hands: real clicks and keys."""

import time

from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from puzzlelab.gui.selftest.hands import click, enter, settle

__all__ = [
    "choose",
    "click",
    "click_at",
    "click_card",
    "enter",
    "export",
    "hover",
    "paste",
    "press",
    "settle",
    "until",
]


def until(condition, patience=30):
    deadline = time.monotonic() + patience
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        QCoreApplication.processEvents()
        time.sleep(0.001)


def press(widget, key, modifier=Qt.KeyboardModifier.NoModifier):
    QTest.keyClick(widget, getattr(Qt.Key, f"Key_{key}"), modifier)


def paste(widget, text):
    QApplication.clipboard().setText(text)
    widget.setFocus()
    press(widget, "V", Qt.KeyboardModifier.ControlModifier)


def click_at(widget, point):
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=point.toPoint())


def hover(widget, point):
    """QTest would move the real pointer, and the system tells of that only later."""
    none, plain = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    move = QMouseEvent(QEvent.Type.MouseMove, point, widget.mapToGlobal(point), none, none, plain)
    QApplication.sendEvent(widget, move)


def click_card(table, card):
    click_at(table, table.box_of(card).center())


def choose(menu_button, label):
    (action,) = (action for action in menu_button.menu().actions() if action.text() == label)
    action.trigger()


def export(window, label, path):
    """Save what File > Export offers under this label, and give the path back."""
    (chosen,) = (each for each in window.view.exports() if each.label == f"{label}…")
    window.save(chosen, path)
    settle(window)
    return path
