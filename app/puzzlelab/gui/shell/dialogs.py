"""Small dialogs. None blocks the event loop, and each deletes itself when it closes."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6 import __version__ as pyside_version
from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLabel,
    QLayout,
    QMessageBox,
    QScrollArea,
    QWidget,
)

from puzzlelab import __version__
from puzzlelab.common.wording import phrase, tr
from puzzlelab.gui.widgets.labels import Text, heading
from puzzlelab.gui.widgets.layouts import column, holder, row
from puzzlelab.gui.widgets.theme import MARGIN, SMALL, appearance, em

Answers = Mapping[str, tuple[QMessageBox.ButtonRole, Callable[[], object]]]
"""By the text of each button: its role, and what it does."""

_ABOUT = phrase(
    "Simulate, solve and play the card game Set and the Countdown numbers round.\n\n"
    "It grew from Peter Norvig’s SET notebook and Yacine Chaouche’s Countdown solver. It is not "
    "affiliated with the owners of either game.\n\n"
    "Free software under the MIT licence. It uses Qt for Python {version} under the LGPL, "
    "pyqtgraph and NumPy.",
    version=pyside_version,
)


def show_dialog(
    parent: QWidget, title: str, content: QWidget | QLayout, size: QSize | None = None
) -> QDialog:
    dialog = QDialog(parent)
    appearance().dress(dialog)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close, dialog)
    buttons.rejected.connect(dialog.reject)
    layout = column((content, 1), buttons, spacing=MARGIN)
    layout.setContentsMargins(*[MARGIN + SMALL] * 4)
    dialog.setLayout(layout)
    if size:
        dialog.resize(size.boundedTo(parent.size()))
    dialog.show()
    return dialog


def message_box(parent: QWidget | None, title: str, message: str) -> QMessageBox:
    box = QMessageBox(QMessageBox.Icon.Information, title, message, parent=parent)
    appearance().dress(box)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def ask(parent: QWidget, title: str, question: str, answers: Answers) -> QMessageBox:
    """The first answer is the default."""
    box = message_box(parent, title, question)
    box.setIcon(QMessageBox.Icon.Question)
    buttons: dict[Any, Callable[[], object]]
    buttons = {box.addButton(text, role): then for text, (role, then) in answers.items()}
    box.setDefaultButton(next(iter(buttons)))
    box.finished.connect(lambda: buttons.get(box.clickedButton(), lambda: None)())
    box.open()
    return box


def warn(parent: QWidget | None, title: str, message: str, details: str = "") -> QMessageBox:
    box = message_box(parent, title, message)
    box.setIcon(QMessageBox.Icon.Warning)
    box.setStandardButtons(QMessageBox.StandardButton.Ok)
    box.setDetailedText(details)
    box.open()
    return box


def show_about(parent: QWidget) -> None:
    icon = QLabel()
    icon.setPixmap(QApplication.windowIcon().pixmap(96))
    text = Text(_ABOUT.shown(), wrap=True)
    text.setFixedWidth(em(25))
    words = column(heading(f"Puzzle Lab {__version__}"), text)
    show_dialog(parent, tr("About Puzzle Lab"), row(column(icon, None), words, spacing=2 * MARGIN))


def show_shortcuts(parent: QWidget, sections: Mapping[str, Mapping[str, str]]) -> None:
    form = QFormLayout()
    form.setVerticalSpacing(SMALL)
    form.setHorizontalSpacing(MARGIN)
    for title, keys in sections.items():
        name = heading(title, 1.0)
        name.setContentsMargins(0, MARGIN if form.rowCount() else 0, 0, 0)
        form.addRow(name)
        for key, meaning in keys.items():
            form.addRow(Text(key, "muted"), Text(meaning))
    page, scroll = holder(form), QScrollArea(widgetResizable=True)
    scroll.setAccessibleName(tr("Keyboard shortcuts"))
    scroll.setWidget(page)
    show_dialog(parent, tr("Keyboard shortcuts"), scroll, page.sizeHint() + QSize(4, 8) * MARGIN)
