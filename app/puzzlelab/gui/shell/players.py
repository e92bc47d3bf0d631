"""The bar that says who is playing, and its menu of players."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QMenu, QMessageBox, QPushButton, QWidget

from puzzlelab.common.errors import InputError
from puzzlelab.common.text import LONGEST_NAME
from puzzlelab.common.wording import tr
from puzzlelab.documents.history import history_report
from puzzlelab.gui import export
from puzzlelab.gui.shell.dialogs import ask, warn
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.widgets.controls import button, field, literal
from puzzlelab.gui.widgets.labels import Problem, Text, set_plain_tip
from puzzlelab.gui.widgets.layouts import column, row
from puzzlelab.gui.widgets.theme import MARGIN, appearance, em
from puzzlelab.storage.database import DatabaseError
from puzzlelab.storage.history.store import PlayHistory
from puzzlelab.storage.players import FIRST_PLAYER, Player

_SETTING = "player"
_MOST_NAMES = 6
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
        layout.setSizeConstraint(layout.SizeConstraint.SetFixedSize)  # to grow with a problem
        self.setLayout(layout)
        self.name.setFocus()

    def _offer(self) -> None:
        try:
            self.problem.read(self.name, self._take)
        except InputError:
            self.adjustSize()
        else:
            self.accept()


class PlayerBar(QWidget):
    """The present player's name opens the menu, another's turns to them, and + adds one."""

    chosen = Signal(object)
    """The window should put away the games on show, and make this the history's player."""
    announced = Signal(str)
    export_requested = Signal(object)

    def __init__(self, history: PlayHistory, settings: Settings) -> None:
        super().__init__()
        self._history, self._players, self._settings = history, history.players, settings
        self._menu, self._one_of = QMenu(self), QActionGroup(self)
        self._menu.aboutToShow.connect(self._fill_menu)
        self.present = QPushButton()
        self.present.setProperty("role", "menu")
        self.present.setMenu(self._menu)
        self.others: list[QPushButton] = []
        self.add_button = button("+", self._ask_to_add, "quiet", tr("Add a player"))
        for each in (self.present, self.add_button):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._row = row(self.present, self.add_button, spacing=0)
        self.setLayout(self._row)
        self._room = 0
        self._listed: tuple[Player, list[Player]] | None = None
        self.refresh()
        appearance().changed.connect(self.refresh)

    def fit_in(self, room: int) -> None:
        """Short of pixels, it leaves the others to the menu, and then keeps only its arrow."""
        self._room = room
        needed = self._named_width + self.add_button.sizeHint().width()
        self.present.setText(self._label(self._history.player) if needed <= room else "")
        self.add_button.setVisible(needed <= room)
        needed += sum(each.sizeHint().width() for each in self.others)
        for each in self.others:
            each.setVisible(needed <= room)
        self._row.activate()

    def catch_up(self) -> None:
        """With what another window may have done."""
        before = self._history.player
        if player := self._players.find(before):
            self._history.player = player
            self.refresh()
        else:
            self._choose(self._players.known[0])
            self.announced.emit(tr("{name} has been removed", name=before.shown))

    def refresh(self) -> None:
        present, known = self._history.player, self._players.known
        said = tr("{name} is playing.", name=present.shown)
        self.present.setAccessibleName(said)
        set_plain_tip(self.present, said)
        self.present.setText(self._label(present))
        self._named_width = self.present.sizeHint().width()
        if self._listed != (present, known):
            self._listed = present, known
            self._list_others(present, known if len(known) <= _MOST_NAMES else [])
        self.fit_in(self._room)

    def _list_others(self, present: Player, players: list[Player]) -> None:
        """On either side of the present one, so that each name keeps its place."""
        for old in self.others:
            self._row.removeWidget(old)
            old.hide()
            old.deleteLater()
        self.others = []
        for place, player in enumerate(players):
            if player.id != present.id:
                said = tr("Play as {name}", name=player.shown)
                name = button(self._label(player), partial(self._choose, player), "quiet")
                name.setAccessibleName(said)
                set_plain_tip(name, said)
                name.setFocusPolicy(Qt.FocusPolicy.TabFocus)
                self._row.insertWidget(place, name)
                self.others.append(name)
        in_order = [*self.others, self.present, self.add_button]
        for before, after in pairwise(sorted(in_order, key=self._row.indexOf)):
            self.setTabOrder(before, after)

    def _label(self, player: Player) -> str:
        elided = self.fontMetrics().elidedText
        return literal(elided(player.shown, Qt.TextElideMode.ElideRight, em(_WIDEST_NAME)))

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
        add(tr("Add a player…"), self._ask_to_add)
        menu.addSeparator()
        rename = partial(self._rename, present)
        add(tr("Rename…"), partial(self._ask_name, tr("Rename"), present.shown, rename))
        add(tr("Export history…"), self._export)
        add(tr("Remove…"), self._ask_to_remove).setEnabled(len(self._players.known) > 1)

    def _choose(self, player: Player) -> None:
        self._settings.put(_SETTING, player)
        if player.id != self._history.player.id:
            self.chosen.emit(player)
            self.refresh()

    def _ask_name(self, title: str, name: str, take: Callable[[str], None]) -> None:
        NameDialog(self.window(), title, name, take).open()

    def _ask_to_add(self) -> None:
        self._ask_name(tr("Add a player"), "", self._add)

    def _add(self, name: str) -> None:
        self._choose(self._players.add(name))

    def _rename(self, player: Player, name: str) -> None:
        if name != player.shown:
            self._players.rename(player, name)
            self.catch_up()
            self._settings.put(_SETTING, self._history.player)

    def _export(self) -> None:
        report = history_report(self._history)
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
