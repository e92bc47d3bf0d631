"""The button that says who is playing, and its menu of players."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QMenu, QMessageBox, QPushButton, QWidget

from puzzlelab.common.errors import InputError
from puzzlelab.common.text import LONGEST_NAME
from puzzlelab.common.wording import tr
from puzzlelab.gui import export
from puzzlelab.gui.shell.dialogs import ask, warn
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.widgets.controls import field, literal
from puzzlelab.gui.widgets.labels import Problem, Text, plain_tip
from puzzlelab.gui.widgets.layouts import column, row
from puzzlelab.gui.widgets.theme import MARGIN, appearance, em
from puzzlelab.storage.database import DatabaseError
from puzzlelab.storage.history.entries import Entry
from puzzlelab.storage.history.reports import history_report
from puzzlelab.storage.history.store import PlayHistory
from puzzlelab.storage.players import FIRST_PLAYER, Player

_SETTING = "player"
_RATED_GAME = "countdown"
_WIDEST_NAME = 7
"""In ems."""


def resume_last_player(history: PlayHistory, settings: Settings) -> None:
    """The settings also have their name, so they are who plays even if the file cannot be read."""
    last, players = settings.get(_SETTING, FIRST_PLAYER), history.players
    with suppress(DatabaseError):
        history.database.upgrade()
    try:
        players.read()
    except DatabaseError:
        players.known = [last]
    history.player = players.find(last) or players.known[0]


def _rating(theirs: PlayHistory) -> int:
    from puzzlelab.countdown.play.rating import television_rating
    from puzzlelab.countdown.play.training import REMEMBERED

    return television_rating(theirs.entries(_RATED_GAME, REMEMBERED))


class NameDialog(QDialog):
    """It stays open, and says why, until `take` raises no InputError."""

    def __init__(self, parent: QWidget, title: str, name: str, take: Callable[[str], None]) -> None:
        super().__init__(parent)
        self._take = take
        appearance().dress(self)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.name, self.problem = field(tr("Name"), name), Problem()
        self.name.setMaxLength(LONGEST_NAME)
        self.name.setMinimumWidth(em(18))
        self.name.selectAll()
        standard = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(standard.Ok | standard.Cancel, self)
        buttons.accepted.connect(self._offer)
        buttons.rejected.connect(self.reject)
        layout = column(row(Text(tr("Name")), self.name), self.problem, buttons, spacing=MARGIN)
        layout.setContentsMargins(*[MARGIN] * 4)
        self.setLayout(layout)
        self.name.setFocus()

    def _offer(self) -> None:
        try:
            self.problem.read(self.name, self._take)
        except InputError:
            self.adjustSize()
        else:
            self.accept()


class PlayerButton(QPushButton):
    chosen = Signal(object)
    """The window should put away the games on show, and make this the history's player."""
    announced = Signal(str)
    export_requested = Signal(object)

    def __init__(self, history: PlayHistory, settings: Settings) -> None:
        super().__init__()
        self._history, self._players, self._settings = history, history.players, settings
        self._game: str | None = None
        self._room: int | None = None
        self._rating: int | None = None
        self._rated_up_to: list[Entry] | None = None
        """The newest entry that the rating counts, if there is one."""
        self._seen: tuple[Player, int] | None = None
        """The player, and the history's changes, when it was last read."""
        self.setProperty("role", "menu")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._menu, self._one_of = QMenu(self), QActionGroup(self)
        self._menu.aboutToShow.connect(self._fill_menu)
        self.setMenu(self._menu)
        appearance().changed.connect(self._show_name)

    def show_for(self, game: str | None) -> None:
        """Beside the Play view of this game, or with None not at all."""
        self._game = game
        self.setHidden(game is None)
        self.refresh()

    def fit_in(self, room: int | None) -> None:
        """With too few pixels for its words, it is only an arrow. None is no limit."""
        self._room = room
        self._show_name()

    def catch_up(self) -> None:
        """With what another window may have done."""
        before = self._history.player
        if player := self._players.find(before):
            self._history.player = player
            if not self._history.waiting:  # or each try at writing them would copy the file
                self._seen = None
            self.refresh()
        else:
            self._choose(self._players.known[0])
            self.announced.emit(tr("{name} has been removed", name=before.shown))

    def refresh(self) -> None:
        now = self._history.player, self._history.changes
        if self._game == _RATED_GAME and self._seen != now:
            self._seen = now
            self._rate()
        self._show_name()

    def _rate(self) -> None:
        try:
            newest = list(self._history.entries(_RATED_GAME, 1))
            if newest != self._rated_up_to:
                self._rating, self._rated_up_to = _rating(self._history), newest
        except DatabaseError:
            self._rating = self._rated_up_to = None

    def _show_name(self) -> None:
        name = self._history.player.shown
        text = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, em(_WIDEST_NAME))
        said = tr("{name} is playing.", name=name)
        if self._game == _RATED_GAME and self._rating is not None:
            text = tr("{name}: {rating:n}", name=text, rating=self._rating)
            said = tr(
                "{name} is playing, with a rating of {rating:n} for television rounds.",
                name=name,
                rating=self._rating,
            )
        self.setText(text.replace("&", "&&"))
        if self._room is not None and self.sizeHint().width() > self._room:
            self.setText("")
        self.setAccessibleName(said)
        self.setToolTip(plain_tip(said))

    def _fill_menu(self) -> None:
        menu, present = self._menu, self._history.player

        def add(text: str, slot: Callable[[], None]) -> QAction:
            action = menu.addAction(text)
            action.triggered.connect(lambda: slot())
            return action

        menu.clear()
        for player in self._players.known:
            action = add(literal(player.shown), partial(self._choose, player))
            action.setCheckable(True)
            action.setChecked(player.id == present.id)
            self._one_of.addAction(action)
        add(tr("Add a player…"), partial(self._ask_name, tr("Add a player"), "", self._add))
        menu.addSeparator()
        rename = partial(self._rename, present)
        add(tr("Rename…"), partial(self._ask_name, tr("Rename"), present.shown, rename))
        add(tr("Export history…"), self._export)
        add(tr("Remove…"), self._ask_to_remove).setEnabled(len(self._players.known) > 1)

    def _choose(self, player: Player) -> None:
        self._settings.put(_SETTING, player)
        if player.id != self._history.player.id:
            self.chosen.emit(player)

    def _ask_name(self, title: str, name: str, take: Callable[[str], None]) -> None:
        NameDialog(self.window(), title, name, take).open()

    def _add(self, name: str) -> None:
        self._choose(self._players.add(name))

    def _rename(self, player: Player, name: str) -> None:
        if name != player.shown:
            self._players.rename(player, name)
            self.catch_up()
            self._settings.put(_SETTING, self._history.player)

    def _export(self) -> None:
        report = history_report(self._history, rating=_rating)
        name = tr("{name}’s history", name=self._history.player.shown)
        (offer,) = export.any_of(name, export.data(tr("History"), lambda: report))
        self.export_requested.emit(offer)

    def _ask_to_remove(self) -> None:
        player = self._history.player
        question = tr(
            "Remove {name}, with all their history, ratings and games in progress? "
            "This cannot be undone.",
            name=player.shown,
        )
        answers = {
            tr("Cancel"): (QMessageBox.ButtonRole.RejectRole, lambda: None),
            tr("Remove"): (QMessageBox.ButtonRole.DestructiveRole, lambda: self._remove(player)),
        }
        ask(self.window(), tr("Remove a player"), question, answers)

    def _remove(self, player: Player) -> None:
        try:
            self._players.remove(player)
        except InputError as error:
            warn(self.window(), tr("Remove a player"), error.shown())
        else:
            self.catch_up()
