"""Presses controls at random, during runs. Any exception or Qt warning fails the test.

A seed fixes the actions and the app's own dice, but not the workers' timing, so a failure lists the
last actions.
"""

import os
import random
import secrets
from collections import deque

from PySide6.QtCore import QCoreApplication, QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QDialog,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QWidget,
)
from shiboken6 import ownedByPython

from puzzlelab.gui.shell.registry import VIEWS
from puzzlelab.gui.shell.worker import Job
from support.hands import paste, press

ACTIONS = 900
SEED = int(os.environ.get("PUZZLELAB_MONKEY_SEED", "1"))
TEXTS = (
    "", "0", "1", "7", "25", "952", "-3", "2.5", "1e12", "<b>x</b>", "3-21", "1 - 9999",
    "3 3 8 8 24",
    "0 0 5 -> 0", "1 2 3 5 7 9 25 50 75 100 947", "1000000 999999 999983 1000000000",
    "12 37 62 87",
    "3R=0 2R=S 1R=D", "1R@0", "1G@0 2G@0 1P@0 2P@0 1GO0", "(100 + 3) x 6", "25 + 1 = 26",
)  # fmt: skip
SPARED = ("Quit", "Presentation", "Save")
KEYS = "Left Right Up Down End Return Space Escape Backspace Tab Q A Z W P I O 1 4 Equal"


def poke(widget, dice):
    """Gives back what it did."""
    if isinstance(widget, QPushButton) and widget.menu():
        action = dice.choice(widget.menu().actions())
        action.trigger()
        return f"chose {action.text()!r}"
    if isinstance(widget, QAbstractButton):
        label = widget.text()
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton)
        return f"clicked {label!r}"
    if isinstance(widget, QLineEdit | QPlainTextEdit) and dice.random() < 0.7:
        widget.selectAll()
        paste(widget, text := dice.choice(TEXTS))
        press(widget, "Return")
        return f"entered {text!r}"
    if dice.random() < 0.5:
        widget.setFocus()
        press(widget, key := dice.choice(KEYS.split()))
        return f"pressed {key}"
    target = widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget
    point = QPoint(dice.randrange(1, target.width()), dice.randrange(1, target.height()))
    QTest.mouseClick(target, Qt.MouseButton.LeftButton, pos=point)
    return f"clicked at {point.toTuple()}"


def act(window, dice):
    """Gives back what it did."""
    roll = dice.random()
    if roll < 0.02:
        name = dice.choice([name for name in window.menus.actions if name not in SPARED])
        QApplication.clipboard().setText(text := dice.choice(TEXTS))
        window.menus.actions[name].trigger()
        return f"chose {name!r}, with {text!r} on the clipboard"
    if roll < 0.03:
        window.resize(dice.randrange(900, 1500), dice.randrange(500, 900))
        return f"resized to {window.size().toTuple()}"
    if roll < 0.04:
        window.menus.export_menu.aboutToShow.emit()
        return "opened Export"
    usable = [
        widget
        for widget in (window.page or window.view).findChildren(QWidget)
        if widget.isVisible()
        and widget.isEnabled()
        and widget.focusPolicy() != Qt.FocusPolicy.NoFocus
    ]
    widget = dice.choice(usable)
    return f"{type(widget).__name__} {widget.accessibleName()!r}: {poke(widget, dice)}"


def return_to(window):
    for each in (*window.findChildren(QDialog), QApplication.activePopupWidget()):
        if each:
            each.close()
    QCoreApplication.processEvents()
    if not window.isActiveWindow():  # offscreen, no window manager hands the focus back
        window.activateWindow()
        QCoreApplication.processEvents()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def left_to_python():
    """Once dropped, such a widget is collected at any moment, perhaps under Qt's feet."""
    return {each for each in QApplication.topLevelWidgets() if ownedByPython(each)}


def test_random_use_raises_no_warning_and_no_error(window, qtbot, qtlog, monkeypatch):
    dice = random.Random(SEED)
    monkeypatch.setattr(secrets, "randbelow", random.Random(SEED).randrange)
    before = left_to_python()
    visited, during_runs, trail = set(), 0, deque(maxlen=12)
    for count in range(ACTIONS):
        with qtbot.captureExceptions() as errors:
            if count % 75 == 0:
                window.open(list(VIEWS)[count // 75 % len(VIEWS)])
            trail.append(f"{count} in {window.key}, {act(window, dice)}")
            return_to(window)
        warnings = [record.message for record in qtlog.records if not record.ignored]
        assert not errors + warnings, "\n".join(trail)
        visited.add(window.key)
        during_runs += any(job.running for job in window.findChildren(Job))
    assert visited == set(VIEWS)
    assert left_to_python() <= before
    assert during_runs > 100
