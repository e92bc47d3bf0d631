"""A screen reader's view of the window, through Qt's accessible interfaces."""

from PySide6.QtCore import QCoreApplication, QEvent, QTimer
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QApplication

from puzzlelab.gui.widgets import screen_reader


def name(element):
    return element.text(QAccessible.Text.Name)


def detail(element):
    return element.text(QAccessible.Text.Description)


def _timers():
    for window in QApplication.topLevelWidgets():
        for timer in window.findChildren(QTimer):
            if screen_reader.__name__ in (type(timer).__module__, type(timer.parent()).__module__):
                yield timer


class Reader:
    """The `reader` fixture. Ask for it before any fixture that opens a window."""

    def __init__(self, monkeypatch):
        self.announcements = []
        announcement = screen_reader.QAccessibleAnnouncementEvent

        def overhear(widget, news):
            self.announcements.append(news)
            return announcement(widget, news)

        monkeypatch.setattr(screen_reader, "QAccessibleAnnouncementEvent", overhear)
        monkeypatch.setattr(screen_reader.QAccessible, "isActive", lambda: True)

    def catch_up(self):
        """Let all that is due reach the reader, without waiting for it."""
        QCoreApplication.processEvents()
        while due := [timer for timer in _timers() if timer.isActive()]:
            for timer in due:
                timer.stop()
                timer.timeout.emit()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def heard(self):
        """Each widget's news since it was last asked."""
        self.catch_up()
        heard = [news for each in self.announcements for news in each.split("\n\n")]
        self.announcements.clear()
        return heard

    def parts(self, widget):
        self.catch_up()
        whole = QAccessible.queryAccessibleInterface(widget)
        return [whole.child(index) for index in range(whole.childCount())]

    def names(self, widget):
        return [name(part) for part in self.parts(widget) if not part.state().invisible]

    def focus(self):
        self.catch_up()
        return QAccessible.queryAccessibleInterface(QApplication.focusWidget())
