"""Promise 2, for the window's own settings."""

from PySide6.QtWidgets import QFileDialog

from puzzlelab.gui.widgets.theme import DARK, appearance
from support.systems import WINDOWS


def test_the_window_opens_as_it_was_left(window):
    assert window.key == "countdown/play"
    # Qt restores a size only on a screen about as wide as the one that it was stored on.
    if not WINDOWS:
        assert window.height() == 700
    assert (appearance().colours, appearance().colour_blind) == (DARK, True)
    window.exporter.choose_file(window.view.exports()[0])
    assert window.findChild(QFileDialog).directory().isRoot()
