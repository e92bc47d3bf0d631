"""A button that drops a small panel of controls over the view, so that they take no room."""

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtWidgets import QAbstractButton, QBoxLayout, QFrame, QPushButton, QStyleOptionButton

from puzzlelab.gui.widgets.theme import MARGIN, SMALL


class Dropdown(QPushButton):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.setProperty("role", "menu")
        self.setAutoDefault(True)
        self.panel = QFrame(self, Qt.WindowType.Popup)
        self.panel.setObjectName("dropdown")
        self.panel.setAccessibleName(text)
        # Or the click that closes it would open it again.
        self.panel.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
        self.clicked.connect(self.drop)

    def fill(self, layout: QBoxLayout) -> None:
        layout.setContentsMargins(*[MARGIN + SMALL] * 4)
        self.panel.setLayout(layout)

    def initStyleOption(self, option: QStyleOptionButton) -> None:
        super().initStyleOption(option)
        option.features |= QStyleOptionButton.ButtonFeature.HasMenu

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(MARGIN, 0)  # as Qt allows for a menu's arrow

    def drop(self) -> None:
        self.panel.adjustSize()
        width = self.panel.width()  # if it is fixed, Qt has wrapped the text at another
        self.panel.resize(width, max(self.panel.height(), self.panel.heightForWidth(width)))
        box, corner = self.panel.rect(), self.mapToGlobal(self.rect().bottomRight())
        box.moveTopRight(corner + QPoint(0, SMALL))
        inside = self.window().geometry().adjusted(SMALL, SMALL, -SMALL, -SMALL)
        for bounds in (inside, self.screen().availableGeometry()):
            box.moveTopLeft(_kept_within(box, bounds))
        self.panel.move(box.topLeft())
        self.panel.show()
        self.panel.focusNextChild()
        first = self.panel.focusWidget()
        group = first.group() if isinstance(first, QAbstractButton) else None
        if group and (chosen := group.checkedButton()):
            chosen.setFocus()  # a ring on another would look like the choice


def _kept_within(box: QRect, bounds: QRect) -> QPoint:
    x = max(bounds.left(), min(box.left(), bounds.right() - box.width()))
    return QPoint(x, max(bounds.top(), min(box.top(), bounds.bottom() - box.height())))
