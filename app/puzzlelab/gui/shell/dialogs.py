"""Small dialogs. None blocks the event loop, and each deletes itself when it closes."""

from collections.abc import Mapping

from PySide6 import __version__ as pyside_version
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLabel,
    QLayout,
    QMessageBox,
    QWidget,
)

from puzzlelab import __version__
from puzzlelab.gui.widgets.controls import Text, column, heading, row
from puzzlelab.gui.widgets.theme import MARGIN, SMALL

_ABOUT = f"""Simulate, solve and play the card game Set and the Countdown numbers round.

It grew from Peter Norvig’s SET notebook and Yacine Chaouche’s Countdown solver. It is not \
affiliated with the owners of either game.

Free software under the MIT licence. It uses Qt for Python {pyside_version} under the LGPL, \
pyqtgraph and NumPy."""


def show_dialog(parent: QWidget, title: str, content: QWidget | QLayout) -> QDialog:
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.reject)
    layout = column((content, 1), buttons, spacing=MARGIN)
    layout.setContentsMargins(*[MARGIN + SMALL] * 4)
    dialog.setLayout(layout)
    dialog.show()
    return dialog


def warn(parent: QWidget | None, title: str, message: str, details: str = "") -> QMessageBox:
    box = QMessageBox(
        QMessageBox.Icon.Warning, title, message, QMessageBox.StandardButton.Ok, parent
    )
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDetailedText(details)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
    return box


def show_about(parent: QWidget) -> None:
    icon = QLabel()
    icon.setPixmap(QApplication.windowIcon().pixmap(96))
    text = Text(_ABOUT, wrap=True)
    text.setFixedWidth(400)
    words = column(heading(f"Puzzle Lab {__version__}"), text)
    show_dialog(parent, "About Puzzle Lab", row(column(icon, None), words, spacing=2 * MARGIN))


def show_shortcuts(parent: QWidget, sections: Mapping[str, Mapping[str, str]]) -> None:
    forms = [QFormLayout(), QFormLayout()]
    for index, (title, keys) in enumerate(sections.items()):
        form = forms[index > 1]
        form.setVerticalSpacing(SMALL)
        form.setHorizontalSpacing(MARGIN)
        name = heading(title, 1.0)
        name.setContentsMargins(0, MARGIN * bool(form.rowCount()), 0, 0)
        form.addRow(name)
        for key, meaning in keys.items():
            form.addRow(Text(key, "muted"), Text(meaning))
    show_dialog(parent, "Keyboard shortcuts", row(*forms, spacing=3 * MARGIN))
