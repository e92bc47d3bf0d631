"""View > Language."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu

from puzzlelab.common.wording import tr
from puzzlelab.gui.shell.language import SYSTEM, chosen_language, languages, own_name
from puzzlelab.gui.shell.settings import Settings

if TYPE_CHECKING:
    from puzzlelab.gui.shell.window import MainWindow


class LanguageMenu(QMenu):
    def __init__(self, parent: QMenu, window: "MainWindow", settings: Settings) -> None:
        super().__init__(tr("Lan&guage"), parent)
        self._window, self._settings = window, settings
        self._group = QActionGroup(self)
        self.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        self.clear()
        names = {SYSTEM: tr("&System")} | {each: own_name(each) for each in languages()}
        for language, name in names.items():
            action = self._group.addAction(self.addAction(name))
            action.setCheckable(True)
            action.setChecked(language == chosen_language(self._settings))
            action.triggered.connect(partial(self._choose, language))
        # Neither of these would outlast the change.
        hindrance = None
        if self._window.exporter.busy:
            hindrance = tr("First wait for the file to be saved")
        elif self._window.cover:
            hindrance = tr("First close this page")
        self._group.setEnabled(hindrance is None)
        if hindrance:
            self.addSeparator()
            self.addAction(hindrance).setEnabled(False)

    def _choose(self, language: str) -> None:
        if language != chosen_language(self._settings):
            # Once this menu has closed, since it is among what is replaced.
            QTimer.singleShot(0, self._window, partial(self._window.change_language, language))
