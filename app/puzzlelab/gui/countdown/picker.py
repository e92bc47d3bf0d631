"""The one way to choose a game of Countdown and its rounds: in Solve, Play, hosting and packs."""

from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QComboBox, QMenu, QPushButton, QWidget

from puzzlelab.common.wording import ntr, tr
from puzzlelab.countdown.expression import pretty
from puzzlelab.countdown.rounds.game import PRESETS, Game, preset
from puzzlelab.countdown.rounds.source import Playlist, RoundSource, read_playlist
from puzzlelab.gui.countdown.house_rules import HouseRulesDialog
from puzzlelab.gui.countdown.lists.opening import RoundsOpener
from puzzlelab.gui.shell.exporter import file_dialog
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.worker import Job
from puzzlelab.gui.widgets.controls import choice, literal
from puzzlelab.gui.widgets.labels import plain_tip, set_plain_tip
from puzzlelab.gui.widgets.layouts import column, row
from puzzlelab.gui.widgets.theme import em

LIST_FILES = "*.txt *.csv *.tsv *.xlsx *.ods *.xls *.json *.jsonl"


@dataclass(frozen=True)
class _HouseRules:
    """Those that have been named."""

    games: tuple[Game, ...] = ()


def _is_television(game: Game) -> bool:
    return not game.name and replace(game, large=0) == preset(0)


def _difference(game: Game) -> str:
    """From television, in a few signs."""
    usual, (low, high) = preset(0), game.targets
    parts = (
        game.size != usual.size and ntr("{count:n} tile", "{count:n} tiles", game.size),
        game.large_tiles != usual.large_tiles and " ".join(map(str, game.large_tiles)),
        low < high != usual.targets[1] and f"{low}–{high}",
        game.rules.bars_a_sign and " ".join(pretty(game.rules.operations)),
    )
    return " · ".join(part for part in parts if part)


class GameChoiceMenu(QMenu):
    """The presets, any house rules that were named, and House rules…"""

    chosen = Signal(object)
    list_wanted = Signal()

    def __init__(self, parent: QWidget, settings: Settings, *, lists: bool = False) -> None:
        super().__init__(parent)
        self.game: Game | None = None
        """The one that is ticked, and from which house rules start."""
        self._owner, self._settings, self._lists = parent, settings.top(), lists
        self._group = QActionGroup(self)
        self.setToolTipsVisible(True)
        self.aboutToShow.connect(self.fill)
        self.fill()

    @property
    def _named(self) -> tuple[Game, ...]:
        return self._settings.get("countdown/house_rules", _HouseRules()).games

    def fill(self) -> None:
        self.clear()
        now = self.game and (self.game, self.game.name)
        for games in ([game for game, _ in PRESETS.values()], self._named):
            for game in games:
                action = self.addAction(
                    f"{literal(game.label.shown())}\t{_difference(game)}".strip()
                )
                action.setToolTip(plain_tip(game.description.shown()))
                action.setActionGroup(self._group)
                action.setCheckable(bool(now))
                action.setChecked((game, game.name) == now)
                action.triggered.connect(lambda _=False, game=game: self.chosen.emit(game))
            self.addSeparator()
        self.addAction(tr("House rules…")).triggered.connect(self._edit)
        if self._lists:
            self.addAction(tr("A list of rounds…")).triggered.connect(self.list_wanted)

    def _edit(self) -> None:
        dialog = HouseRulesDialog(self._owner, self.game or Game())
        dialog.agreed.connect(self._keep)
        dialog.forgotten.connect(self._forget)
        dialog.open()

    def _keep(self, game: Game, *, named: bool = True) -> None:
        if game.name:
            others = tuple(each for each in self._named if each.name != game.name)
            games = (*others, game) if named else others
            self._settings.put("countdown/house_rules", _HouseRules(games))
        self.chosen.emit(game if named else replace(game, name=""))

    def _forget(self, game: Game) -> None:
        self._keep(game, named=False)


class GamePicker(QWidget):
    changed = Signal(object)
    """With the source that the user has chosen."""
    refused = Signal(str)
    """A list could not be used."""

    def __init__(self, settings: Settings, source: RoundSource, *, stacked: bool = False) -> None:
        super().__init__()
        self._settings = settings.top()
        self.game = QPushButton()
        self.game.setProperty("role", "menu")
        self.menu = GameChoiceMenu(self, settings, lists=True)
        self.game.setMenu(self.menu)
        self.level = choice(tr("Level or drill"), {})
        self.level.setMaxVisibleItems(24)
        self.level.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.level.setMinimumContentsLength(15)
        self.opener, self.reading = RoundsOpener(self), Job(self, self._listed)
        layout = (column if stacked else row)(self.game, self.level)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        self.show_source(source)

        self.menu.chosen.connect(lambda game: self._choose(self.source.with_game(game)))
        self.menu.list_wanted.connect(self._choose_file)
        self.level.currentIndexChanged.connect(
            lambda index: self._choose(self.source.with_selection(self._selections[index]))
        )
        self.opener.opened.connect(lambda rounds: self.reading.start(read_playlist(rounds)))
        self.opener.refused.connect(self.refused)
        self.reading.refused.connect(self.refused)

    def show_source(self, source: RoundSource) -> None:
        """Quietly: `changed` is for what the user does here."""
        self.source, self.menu.game = source, None if source.playlist else source.game
        label = source.label.shown()
        if not source.playlist and _is_television(source.game):
            label = tr("Television, {large}", large=label[0].lower() + label[1:])
        about = source.playlist.summary if source.playlist else source.game.description.shown()
        self.game.setText(literal(label if len(label) <= 30 else f"{label[:29]}…"))
        self.game.setAccessibleName(tr("Game: {name}", name=label))
        set_plain_tip(self.game, about)
        self._selections = list(dict.fromkeys([*source.selections, source.selection]))
        labels = [each.label.shown() for each in self._selections]
        with QSignalBlocker(self.level):
            if labels != [self.level.itemText(index) for index in range(self.level.count())]:
                self.level.clear()
                self.level.addItems(labels)
            self.level.setCurrentIndex(self._selections.index(source.selection))
        self.level.view().setMinimumWidth(self.level.view().sizeHintForColumn(0) + em(2))
        self.level.setHidden(bool(source.playlist))

    def _choose(self, source: RoundSource) -> None:
        self.show_source(source)
        self.changed.emit(source)

    def _choose_file(self) -> None:
        kinds = f"{tr('Lists of rounds')} ({LIST_FILES});;{tr('All files')} (*)"
        dialog = file_dialog(self, self._settings, tr("Open"), kinds)
        dialog.setFileMode(dialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(lambda name: self.opener.open(Path(name)))
        dialog.open()

    def _listed(self, playlist: Playlist | None) -> None:
        if playlist:
            self._choose(self.source.with_playlist(playlist))
