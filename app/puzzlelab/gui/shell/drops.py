"""Files dropped anywhere on the window."""

from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget


class FileDrops(QObject):
    dropped = Signal(object)

    def watch(self, widget: QWidget) -> None:
        """With the fields and plots inside it, which would otherwise keep a drop for themselves."""
        for each in (widget, *widget.findChildren(QWidget)):
            if each.acceptDrops():
                each.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent):
            return False
        files = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
        if files:
            event.setDropAction(Qt.DropAction.CopyAction)  # a move would delete the file
            event.accept()
            if event.type() == QEvent.Type.Drop:
                self.dropped.emit(Path(files[0]))
        return bool(files)
