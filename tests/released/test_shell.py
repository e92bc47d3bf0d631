"""Promise 2, for the window's own settings."""

from PySide6.QtWidgets import QFileDialog

from puzzlelab.gui.widgets.theme import DARK, appearance


def test_the_window_opens_as_it_was_left(window):
    assert (window.key, window.height()) == ("countdown/play", 700)
    assert (appearance().colours, appearance().colour_blind) == (DARK, True)
    window.exporter.choose_file(window.view.exports()[0])
    assert window.findChild(QFileDialog).directory().path() == "/"
