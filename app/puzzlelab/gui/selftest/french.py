"""The catalogues, both ours and Qt's, are in the build."""

from PySide6.QtGui import QKeySequence

from puzzlelab.gui.selftest.hands import Snap, expect
from puzzlelab.gui.shell.language import ENGLISH
from puzzlelab.gui.shell.view import View
from puzzlelab.gui.shell.window import MainWindow


def check(view: View, snap: Snap) -> None:
    window = view.window()
    assert isinstance(window, MainWindow)
    window.change_language("fr")
    try:
        snap("french")
        expect(window.header.tabs.tabText(1) == "Le compte est bon", "the window in French")
        shift = QKeySequence("Shift+A").toString(QKeySequence.SequenceFormat.NativeText)
        expect(shift in ("Maj+A", "⇧A"), "Qt's own words in French")
    finally:
        window.change_language(ENGLISH)
