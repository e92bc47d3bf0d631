"""A user's hands: real clicks and keys."""

import time

from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from puzzlelab.gui.selftest.hands import click, enter, settle

__all__ = [
    "answer",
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
    (action,) = (
        action for action in menu_button.menu().actions() if action.text().split("\t")[0] == label
    )
    action.trigger()


def export(window, label, path):
    """Save what File > Export offers under this label or file type, and give the path back."""
    offered = (each for entry in window.view.exports() for each in entry.choices or [entry])
    (chosen,) = (each for each in offered if each.title == label)
    window.save(chosen, path)
    settle(window)
    return path


def answer(window, text):
    """Press a button of the box that is showing, and give what the box said."""
    (box,) = (each for each in window.findChildren(QMessageBox) if each.isVisible())
    said = box.text()
    click(next(each for each in box.buttons() if each.text().replace("&", "") == text))
    settle(window)
    return said


def point_at(plot, x):
    """A place in a plot that stands for this x value."""
    point = plot.to_scene(x, plot.chart.y.low)
    point.setY(plot.plot_box.center().y())
    return point
