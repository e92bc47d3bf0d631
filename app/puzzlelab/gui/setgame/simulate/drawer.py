"""A fold whose content is built when first wanted, so that the view opens and restyles sooner."""

from collections.abc import Callable
from itertools import pairwise
from typing import Generic, TypeVar

from PySide6.QtWidgets import QWidget

from puzzlelab.gui.setgame.simulate.compare import Compare
from puzzlelab.gui.setgame.simulate.options import Options
from puzzlelab.gui.widgets.controls import Fold
from puzzlelab.gui.widgets.layouts import column, holder

Content = TypeVar("Content", Options, Compare)


def tab_through(*widgets: QWidget) -> None:
    for before, after in pairwise(widgets):
        QWidget.setTabOrder(before, after)


class Drawer(Generic[Content]):
    def __init__(self, title: str, build: Callable[[], Content]) -> None:
        self._build: Callable[[], Content] = build
        self._room = column()
        self.box = holder(self._room)
        self.fold = Fold(title, self.box)
        self.built: Content | None = None
        self.fold.toggled.connect(lambda: self.content.show())

    @property
    def content(self) -> Content:
        if self.built is None:
            self.built = self._build()
            self._room.addWidget(self.built)
            tab_through(self.fold, *self.built.inputs)
        return self.built
