"""Presses controls at random, during runs. Any exception or Qt warning fails the test."""

import os
import random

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

from puzzlelab.gui.shell.window import VIEWS
from puzzlelab.gui.shell.worker import Job
from support.hands import paste, press

ACTIONS = 1800
SEED = int(os.environ.get("PUZZLELAB_MONKEY_SEED", "1"))
TEXTS = (
    "", "0", "1", "7", "25", "952", "-3", "2.5", "1e12", "<b>x</b>", "3-21", "1 - 9999",
    "3 3 8 8 24",
    "0 0 5 -> 0", "1 2 3 5 7 9 25 50 75 100 947", "1000000 999999 999983 1000000000",
    "12 37 62 87",
    "3R=0 2R=S 1R=D", "1R@0", "1G@0 2G@0 1P@0 2P@0 1GO0", "(100 + 3) x 6", "25 + 1 = 26",
)  # fmt: skip
KEYS = "Left Right Up Down End Return Space Escape Backspace Tab Q A Z W P I O 1 4 Equal"


def poke(widget, dice):
    if isinstance(widget, QPushButton) and widget.menu():
        dice.choice(widget.menu().actions()).trigger()
    elif isinstance(widget, QAbstractButton):
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton)
    elif isinstance(widget, QLineEdit | QPlainTextEdit) and dice.random() < 0.7:
        widget.selectAll()
        paste(widget, dice.choice(TEXTS))
        press(widget, "Return")
    elif dice.random() < 0.5:
        widget.setFocus()
        press(widget, dice.choice(KEYS.split()))
    else:
        target = widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget
        point = QPoint(dice.randrange(1, target.width()), dice.randrange(1, target.height()))
        QTest.mouseClick(target, Qt.MouseButton.LeftButton, pos=point)


def test_random_use_raises_no_warning_and_no_error(window):
    dice = random.Random(SEED)
    menu = [
        action
        for name, action in window.menus.actions.items()
        if name not in ("Quit", "Presentation", "Save")
    ]
    visited, during_runs = set(), 0
    for count in range(ACTIONS):
        if count % 100 == 0:
            window.open(list(VIEWS)[count // 100 % len(VIEWS)])
        roll = dice.random()
        if roll < 0.02:
            QApplication.clipboard().setText(dice.choice(TEXTS))
            dice.choice(menu).trigger()
        elif roll < 0.03:
            window.resize(dice.randrange(900, 1500), dice.randrange(500, 900))
        elif roll < 0.04:
            window.menus.export_menu.aboutToShow.emit()
        else:
            usable = [
                widget
                for widget in (window.cover or window.view).findChildren(QWidget)
                if widget.isVisible()
                and widget.isEnabled()
                and widget.focusPolicy() != Qt.FocusPolicy.NoFocus
            ]
            poke(dice.choice(usable), dice)
        for each in (*window.findChildren(QDialog), QApplication.activePopupWidget()):
            if each:
                each.close()
        QCoreApplication.processEvents()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        visited.add(window.key)
        during_runs += any(job.running for job in window.findChildren(Job))
    assert visited == set(VIEWS)
    assert during_runs > 100
