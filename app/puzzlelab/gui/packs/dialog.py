"""The one dialog that makes a class pack for either game."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QWidget

from puzzlelab.common.errors import InputError
from puzzlelab.common.packs import Pack, Paper
from puzzlelab.common.seeds import new_seed
from puzzlelab.common.wording import ntr, tr
from puzzlelab.gui.packs.destinations import Destinations
from puzzlelab.gui.packs.forms import CountdownForm, Form, SetForm
from puzzlelab.gui.packs.pages import Pages, Part
from puzzlelab.gui.packs.press import Press
from puzzlelab.gui.packs.preview import Preview
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.worker import stop_all
from puzzlelab.gui.widgets.controls import Fold, Progress, Switch, button
from puzzlelab.gui.widgets.labels import Text
from puzzlelab.gui.widgets.layouts import column, holder, row
from puzzlelab.gui.widgets.theme import MARGIN, appearance

_ROOMY = QSize(1300, 800)


def _puzzles_of(pack: Pack[Any]) -> str:
    return f"{pack.recipe.description}, {pack.seed}"


class PackDialog(QDialog):
    def __init__(self, window: QWidget, settings: Settings, game: str) -> None:
        super().__init__(window)
        self.setWindowTitle(tr("Class pack"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        appearance().dress(self)
        self.pages: Pages[Any] | None = None
        """None while the choices make no pack."""
        self.game = Switch(tr("Game"), {"set": tr("Set"), "countdown": tr("Countdown")})
        self.forms = {"set": SetForm(settings), "countdown": CountdownForm(settings)}
        self.shuffle_button = button(tr("New puzzles"), self._shuffle)
        seeds = holder(column(*(form.seed for form in self.forms.values())))
        self.fold = Fold(tr("Seed"), seeds)
        self.preview, self.press = Preview(), Press(self)
        self._destinations = Destinations(self, settings, self.press)
        self.status, self.progress = Text(wrap=True), Progress()
        self.print_button = button(tr("Print sheets…"), lambda: self._print("sheets"))
        self.key_button = button(tr("Print key…"), lambda: self._print("key"))
        self.save_button = button(tr("Save…"), self._save, "primary", tr("As two PDF files"))
        self.close_button = button(tr("Close"), self.reject)

        self._choices = holder(
            column(
                self.game,
                *self.forms.values(),
                row(self.shuffle_button, None, self.fold),
                seeds,
                None,
            )
        )
        actions = (self.print_button, self.key_button, self.save_button, self.close_button)
        layout = column(
            (row(self._choices, (self.preview, 1), spacing=MARGIN), 1),
            row((column(self.status, self.progress, spacing=2), 1), *actions),
        )
        layout.setContentsMargins(*[MARGIN] * 4)
        self.setLayout(layout)
        self.resize((window.size() - QSize(3, 3) * MARGIN).boundedTo(_ROOMY * appearance().scale))

        self.game.choose(game)
        self._show_game()
        self.game.currentIndexChanged.connect(self._show_game)
        for form in self.forms.values():
            form.changed.connect(self._follow)
        self.preview.drawing.refused.connect(self._refuse)
        self.press.progressed.connect(self._show_progress)
        self.press.ended.connect(self._ended)
        self.form.pupils.setFocus()
        self.form.pupils.selectAll()

    @property
    def form(self) -> Form:
        return self.forms[self.game.currentData()]

    def _show_game(self) -> None:
        """The other goes first, or the dialog would grow to hold both."""
        for form in sorted(self.forms.values(), key=lambda form: form is self.form):
            for part in (form, form.seed):
                part.setVisible(form is self.form)
        self.form.recall_class()
        self._follow()

    def _shuffle(self) -> None:
        self.form.seed.setText(str(new_seed()))

    def _follow(self) -> None:
        try:
            pack = self.form.pack()
        except InputError as error:
            self._refuse(error.shown())
            return
        if self.pages and self.pages.pack == pack:
            pack = self.pages.pack  # whose puzzles are already drawn
        self.pages = Pages(pack, self.form.design(), Paper(self.form.paper.currentData()))
        self.preview.show_pack(self.pages)
        if self.form.settings.get("used", "") == _puzzles_of(pack):
            said = tr("These puzzles have been printed or saved. For others, press “New puzzles”.")
        else:
            said = ntr(
                "{count:n} page, and a separate key.",
                "{count:n} pages, one for each pupil, and a separate key.",
                pack.pupils,
            )
        self._say(said, "muted")

    def _refuse(self, reason: str) -> None:
        self.pages = None
        self.preview.show_pack(None)
        self._say(reason, "error")

    def _say(self, message: str, role: str) -> None:
        busy = self.press.busy
        self.status.say(message, role)
        self.progress.setVisible(busy)
        self._choices.setEnabled(not busy)
        self.close_button.setText(tr("Cancel") if busy else tr("Close"))
        for each in (self.print_button, self.key_button, self.save_button):
            each.setEnabled(self.pages is not None and not busy)

    def _show_progress(self, share: float, doing: str) -> None:
        self.progress.set_share(share)
        if self._choices.isEnabled():
            self.close_button.setFocus()
        self._say(doing, "muted")

    def _ended(self, message: str, role: str) -> None:
        if role == "good" and self.pages:
            self.form.settings.put("used", _puzzles_of(self.pages.pack))
        self._say(message, role)

    def _settled(self) -> Pages[Any] | None:
        """On macOS, a click on a button leaves a number that was typed unconfirmed."""
        self.form.confirm()
        return self.pages

    def _file_name(self, pages: Pages[Any]) -> Path:
        return Path(f"{self.game.currentData()}-{pages.pack.seed}.pdf")

    def _save(self) -> None:
        if pages := self._settled():
            self._destinations.choose_files(pages, self._file_name(pages))

    def _print(self, part: Part) -> None:
        if pages := self._settled():
            self._destinations.choose_printer(pages, part, self._file_name(pages))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in a field only confirms it."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)

    def reject(self) -> None:
        if self.press.busy:
            self.press.cancel()
        else:
            stop_all(self)
            super().reject()
