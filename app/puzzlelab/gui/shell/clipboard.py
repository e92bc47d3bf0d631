"""Edit > Copy takes what has the focus."""

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import Shiboken

from puzzlelab.common.wording import tr
from puzzlelab.gui.widgets.canvas import Canvas
from puzzlelab.gui.widgets.pictures import image


def _data_of(widget: QWidget | None) -> QMimeData | None:
    if offer := getattr(widget, "clipboard_data", None):
        offered: QMimeData | None = offer()
        return offered
    if isinstance(widget, Canvas):
        data = QMimeData()
        data.setImageData(image(widget))
        return data
    return None


def copy_widget(widget: QWidget | None) -> str:
    """Say what was copied; nothing, if the widget has nothing to give."""
    return "" if (data := _data_of(widget)) is None else copy_data(data)


def copy_data(data: QMimeData) -> str:
    """Say what was copied."""
    if data.hasText():
        said = tr("Copied as cells") if "\t" in data.text() else copied(data.text())
    else:
        said = tr("Copied as a picture")
    QApplication.clipboard().setMimeData(data)
    return said


def copied(text: str) -> str:
    return tr("Copied: {text}", text=" ".join(text.split()))


def let_go() -> None:
    """Qt crashes at exit if the clipboard holds an object that Python made, so swap it."""
    clipboard = QApplication.clipboard()
    if type(data := clipboard.mimeData()) is QMimeData and Shiboken.createdByPython(data):
        if data.hasText():
            clipboard.setText(data.text())
        else:
            clipboard.setImage(clipboard.image())
