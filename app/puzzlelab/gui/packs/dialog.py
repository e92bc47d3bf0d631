"""The one dialog that makes a class pack for either game."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QScrollArea, QWidget

from puzzlelab.common.errors import InputError
from puzzlelab.common.packs import Pack, Paper
from puzzlelab.common.seeds import new_seed
from puzzlelab.common.wording import ntr, tr
from puzzlelab.countdown.rounds.source import Playlist
from puzzlelab.gui.packs.forms import CountdownForm, SetForm, WorksheetForm
from puzzlelab.gui.packs.pages import PackPages, Part, local_paper
from puzzlelab.gui.packs.preview import PackPreview
from puzzlelab.gui.packs.printing import DestinationChooser, PackPrinter
from puzzlelab.gui.packs.roster_editor import RosterEditor
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.worker import stop_all
from puzzlelab.gui.widgets.controls import Fold, ProgressBar, Switch, button
from puzzlelab.gui.widgets.labels import Text
from puzzlelab.gui.widgets.layouts import column, holder, row
from puzzlelab.gui.widgets.number_box import NumberBox
from puzzlelab.gui.widgets.theme import GAP, MARGIN, appearance

_ROOMY = QSize(1300, 800)


def _puzzles_of(pack: Pack[Any]) -> str:
    kinds = dict.fromkeys(str(each.description) for each in pack.worksheets)
    return ", ".join([*kinds, str(pack.seed)])


class _Scrolling(QScrollArea):
    """As wide as its content, which scrolls if there are too many groups for the window."""

    def __init__(self, content: QWidget) -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._content = content
        self.setWidget(content)
        content.setAutoFillBackground(False)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Show):
            bar = self.verticalScrollBar().sizeHint().width()
            self.setFixedWidth(max(self.minimumWidth(), self._content.sizeHint().width() + bar))
        return super().event(event)


class PackDialog(QDialog):
    def __init__(
        self, window: QWidget, settings: Settings, game: str, playlist: Playlist | None = None
    ) -> None:
        """A playlist takes the place of the rounds that Countdown would draw."""
        super().__init__(window)
        self.setWindowTitle(tr("Class pack"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        appearance().dress(self)
        self.pages: PackPages[Any] | None = None
        """None while the choices make no pack."""
        self.game = Switch(tr("Game"), {"set": tr("Set"), "countdown": tr("Countdown")})
        countdown = CountdownForm(settings, playlist)
        self.forms = {"set": SetForm(settings), "countdown": countdown}
        self.roster = RosterEditor(settings)
        self.paper = Switch(tr("Paper"), {Paper.A4.value: "A4", Paper.LETTER.value: tr("Letter")})
        self.paper.choose(local_paper().value)
        settings.keep_choice("packs/paper", self.paper)
        self.shuffle_button = button(tr("New puzzles"), self._shuffle)
        seeds = holder(column(*(form.seed for form in self.forms.values())))
        self.fold = Fold(tr("Seed"), seeds)
        self.preview, self.printer = PackPreview(), PackPrinter(self)
        self._destinations = DestinationChooser(self, settings, self.printer)
        self.status, self.progress = Text(wrap=True), ProgressBar()
        self.print_button = button(tr("Print sheets…"), lambda: self._print("sheets"))
        self.key_button = button(tr("Print key…"), lambda: self._print("key"))
        self.save_button = button(tr("Save…"), self._save, "primary", tr("As two PDF files"))
        self.close_button = button(tr("Close"), self.reject)

        choices = column(
            self.game,
            self.roster,
            *self.forms.values(),
            row(Text(tr("Paper")), None, self.paper),
            row(self.shuffle_button, None, self.fold),
            seeds,
            None,
        )
        choices.setContentsMargins(0, 0, GAP, 0)
        self._choices = _Scrolling(holder(choices))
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
        self.roster.changed.connect(self._follow)
        self.paper.currentIndexChanged.connect(self._follow)
        for refused in (self.roster.refused, countdown.picker.refused):
            refused.connect(lambda reason: self._say(reason, "error"))
        self.preview.drawing.refused.connect(self._refuse)
        self.printer.progressed.connect(self._show_progress)
        self.printer.ended.connect(self._ended)
        self.roster.rows[0].pupils.setFocus()
        self.roster.rows[0].pupils.selectAll()

    @property
    def form(self) -> WorksheetForm:
        return self.forms[self.game.currentData()]

    def _show_game(self) -> None:
        """Hide the other game's form first, or the dialog would grow to hold both."""
        for form in sorted(self.forms.values(), key=lambda form: form is self.form):
            for part in (form, form.seed):
                part.setVisible(form is self.form)
        self._follow()

    def _shuffle(self) -> None:
        self.form.seed.setText(str(new_seed()))

    def _follow(self) -> None:
        form = self.form
        form.show_level(grouped=self.roster.has_levels)
        self.roster.show_levels(form.level_names, form.level_words)
        try:
            pack = form.pack(self.roster.roster())
        except InputError as error:
            self._refuse(error.shown())
            return
        if self.pages and self.pages.pack == pack:
            pack = self.pages.pack  # whose puzzles are already drawn
        self.pages = PackPages(pack, form.puzzle_painter(), Paper(self.paper.currentData()))
        self.preview.show_pack(self.pages)
        self.shuffle_button.setEnabled(not pack.worksheet.listed)
        self._say(self._summary(pack), "muted")

    def _summary(self, pack: Pack[Any]) -> str:
        pages = len(pack.handouts)
        if pack.worksheet.listed:
            count = ntr("{count:n} page to print.", "{count:n} pages to print.", pages)
            return " ".join(filter(None, (pack.worksheet.details, pack.shortfall, count)))
        if self.form.settings.get("used", "") == _puzzles_of(pack):
            return tr("These puzzles have been printed or saved. For others, press “New puzzles”.")
        return ntr(
            "{count:n} page, and a separate key.",
            "{count:n} pages, one for each pupil, and a separate key.",
            pages,
        )

    def _refuse(self, reason: str) -> None:
        self.pages = None
        self.preview.show_pack(None)
        self._say(reason, "error")

    def _say(self, message: str, role: str) -> None:
        busy = self.printer.busy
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

    def _settled(self) -> PackPages[Any] | None:
        """On macOS, a click on a button leaves a number that was typed unconfirmed."""
        for box in self.findChildren(NumberBox):
            box.interpretText()
            box.editingFinished.emit()
        return self.pages

    def _file_name(self, pages: PackPages[Any]) -> Path:
        game = self.game.buttons[self.game.currentData()].text()
        return Path("-".join([*game.lower().split(), f"{pages.pack.seed}.pdf"]))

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
        if self.printer.busy:
            self.printer.cancel()
        else:
            stop_all(self)
            super().reject()
