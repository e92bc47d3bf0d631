"""Holds a view, and scrolls only if enlarged text makes the view outgrow the window."""

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from puzzlelab.gui.widgets.theme import appearance


class ViewScroller(QScrollArea):
    """`widgetResizable` would scroll as soon as wrapped text had less than its preferred room."""

    def __init__(self, content: QWidget, parent: QWidget) -> None:
        self._content = content
        super().__init__(parent)  # now, since a later change of parent restyles all the content
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        appearance().dress(self, can_wait=True)
        self.setWidget(content)

    def _fit(self) -> None:
        size, layout = self.maximumViewportSize(), self._content.layout()
        least = self._content.minimumSizeHint()
        if layout and layout.hasHeightForWidth():
            width = max(size.width(), least.width())
            least.setHeight(max(least.height(), layout.minimumHeightForWidth(width)))
        bar = self.verticalScrollBar().sizeHint().width()
        size -= QSize(bar * (least.height() > size.height()), bar * (least.width() > size.width()))
        self._content.resize(size.expandedTo(least))

    def showEvent(self, event: QShowEvent) -> None:
        appearance().dress(self, can_wait=True)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self._content and event.type() == QEvent.Type.LayoutRequest:
            self._fit()
        return super().eventFilter(watched, event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()  # arrows and Esc are the view's or the window's
