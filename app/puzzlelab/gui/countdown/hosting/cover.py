"""A hosted match over the whole window: what the host's keys and buttons do."""

import json
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QHideEvent, QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QMessageBox, QPushButton

from puzzlelab.common.wording import tr
from puzzlelab.countdown.hosting.match import HostedMatch, Phase
from puzzlelab.countdown.hosting.programme import HostedRound, Playlist
from puzzlelab.countdown.hosting.script import scores_report
from puzzlelab.countdown.play.rounds import Game
from puzzlelab.documents.document import DAMAGE
from puzzlelab.gui import export
from puzzlelab.gui.countdown.hosting.screen import HostScreen
from puzzlelab.gui.countdown.hosting.sound import Gong
from puzzlelab.gui.shell.dialogs import ask
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.view import View

_Key = Qt.Key
_ENTER = (_Key.Key_Return, _Key.Key_Enter)
_ONWARD = (_Key.Key_Space, *_ENTER, _Key.Key_Right, _Key.Key_PageDown)
_BACK = (_Key.Key_Left, _Key.Key_PageUp)
_UP_AND_DOWN = {_Key.Key_Up: 1, _Key.Key_Down: -1}
_SHORTCUT = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
_HISTORY_KEYS = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
_GAME_KEYS = {_Key.Key_F: Game.FRENCH} | {_Key(_Key.Key_0 + n): Game(str(n)) for n in range(5)}


def host(play: View, playlist: Playlist | None = None, *, resume: bool = False) -> None:
    """The match is kept among the settings of Countdown's Play view."""
    if not playlist and any(each.isVisible() for each in play.window().findChildren(HostCover)):
        return
    cover = HostCover(play.settings)
    if playlist:
        cover.setup.play_from(playlist)
    play.cover_requested.emit(cover)
    if resume:
        cover.carry_on()


def _resumed(settings: Settings) -> tuple[HostedMatch, str]:
    """With a word of warning, if what was kept cannot be read. That is then put aside."""
    kept = settings.get("host_match", "")
    try:
        return HostedMatch.from_json(json.loads(kept)) if kept else HostedMatch(), ""
    except (*DAMAGE, RecursionError):
        settings.put("host_match_unread", kept)
        return HostedMatch(), tr("The last hosted match could not be read, so this is a new one.")


class HostCover(HostScreen):
    def __init__(self, settings: Settings) -> None:
        match, warning = _resumed(settings)
        super().__init__(match, settings)
        self._problem, self._kept_second = warning, 0
        slots: dict[QPushButton, Callable[[], object]] = {
            self.onward: self._press_onward,
            self.end_button: partial(self._do, match.end_clock),
            self.afresh_button: self._ask_afresh,
            self.export_button: self._export,
            self.back: self._go_back,
            self.undo_button: self.undo,
            self.finish_button: partial(self._do, match.finish),
            self.setup_button: self._open_setup,
            self.sound_button: self._toggle_sound,
            self.screen_button: self._toggle_full_screen,
            self.leave: self._leave,
            **{each: partial(self._choose, game) for game, each in self.choice.buttons.items()},
        }
        for each, slot in slots.items():
            each.clicked.connect(lambda _=False, slot=slot: slot())
        fields = *self.declarations.fields, *self.setup.fields
        for control in (*self.findChildren(QPushButton), *fields):
            control.installEventFilter(self)

        self.gong = Gong(self)
        self._ticker = QTimer(self, interval=40)
        self._ticker.timeout.connect(self._tick)
        self.dealing.updated.connect(self._dealt)
        self.dealing.refused.connect(self._complain)
        self.declarations.refused.connect(self._complain)
        self.declarations.left.connect(self.setFocus)
        self.declarations.changed.connect(self._changed)
        self.setup.changed.connect(self._changed)

    def _do(self, move: Callable[[], object]) -> None:
        """Any move, once the declarations that were being typed have been taken."""
        if not self.declarations.commit():
            return
        before = self.match.moment
        self.dealing.stop()
        move()
        ran_out = before.phase is Phase.CLOCK and self.match.moment.phase is Phase.TIME_UP
        if ran_out and self._audible:
            self.gong.sound()
        self.setFocus()
        self._changed()
        if self.declarations.isVisible():
            declared = self.match.sheet.declared(self.match.moment.round)
            self.declarations.move_to([*declared, None].index(None))

    def _changed(self) -> None:
        self._problem = self._news = ""
        self._keep()
        self._ticker.start() if self.match.running else self._ticker.stop()
        self.refresh()

    def _keep(self) -> None:
        self._kept_second = int(self.match.seconds_left)
        self._settings.put("host_match", json.dumps(self.match.to_json()))

    def _complain(self, message: str) -> None:
        self._problem = message
        self.refresh()

    def _press_onward(self) -> None:
        """Only the button starts a new match: one click too many on a clicker must not."""
        if self.match.finished and not self._setting_up:
            self._ask_afresh()
        else:
            self._go_on()

    def _go_on(self) -> None:
        if self._setting_up:
            if self.setup.seat():
                self._do(partial(setattr, self, "_setting_up", False))
            else:
                self.setup.names.setFocus()
        elif self.match.round or self.match.finished:
            self._do(self.match.go_on)
        elif not self.dealing.running:
            self.dealing.start(self.match.dealing())
            self.refresh()

    def _dealt(self, dealt: HostedRound | None) -> None:
        if dealt:
            self._do(partial(self.match.turn_tiles, dealt))

    def _go_back(self) -> None:
        if self._setting_up:
            return
        if self.match.can_go_back:
            self._do(self.match.go_back)
        else:
            self._open_setup()

    def _open_setup(self) -> None:
        def open_it() -> None:
            self.match.pause()
            self._setting_up = True
            self.setup.fill()

        self._do(open_it)

    def _choose(self, game: Game) -> None:
        if self.choice.isVisible() and game in self.match.programme.games:
            self._do(partial(self.match.change, game=game))

    def _nudge(self, by: int) -> None:
        programme = self.match.programme
        if self.choice.isVisible():
            games = programme.games
            self._choose(games[(games.index(programme.game) + by) % len(games)])
        elif self.stage.isVisible() and self.match.moment.phase is Phase.TARGET:
            self._do(partial(self.match.change, seconds=programme.seconds + 5 * by))

    def _tick(self) -> None:
        if self.match.seconds_left:
            self.stage.show_clock()
            if int(self.match.seconds_left) != self._kept_second:
                self._keep()
        else:
            self._do(self.match.end_clock)

    def _toggle_sound(self) -> None:
        self._settings.put("host_sound", not self._audible)
        self.gong.hush()
        self.refresh()

    def _toggle_full_screen(self) -> None:
        window = self.window()
        window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _ask_afresh(self) -> None:
        if not self.match.sheet.declarations:
            self._start_afresh()
            return
        answers = {
            tr("Keep this match"): (QMessageBox.ButtonRole.RejectRole, lambda: None),
            tr("New match"): (QMessageBox.ButtonRole.DestructiveRole, self._start_afresh),
        }
        question = tr("A new match keeps the names, and clears the scores.")
        ask(self, tr("New match"), question, answers)

    def _start_afresh(self) -> None:
        if self._setting_up:
            self.setup.seat()
        self.match.start_afresh()
        self._open_setup()

    def _export(self) -> None:
        as_csv, _ = export.data(tr("Scores"), partial(scores_report, self.match))
        self.export_requested.emit(as_csv)

    @property
    def history(self) -> HostedMatch:
        return self.match

    def undo(self) -> None:
        self._retrace(self.match.undo)

    def redo(self) -> None:
        self._retrace(self.match.redo)

    def _retrace(self, move: Callable[[], None]) -> None:
        self.declarations.discard()
        self._do(move)
        self.setup.fill()

    def _leave(self) -> None:
        if self._setting_up:
            self.setup.seat()
        self.declarations.commit()
        self.closed.emit()

    def carry_on(self) -> None:
        """Past the set-up, if the match has begun."""
        if self.match.rounds and not self._settings.get("host_names", ""):
            self._go_on()

    def showEvent(self, event: QShowEvent) -> None:
        self._settings.put("host_open", True)

    def hideEvent(self, event: QHideEvent) -> None:
        """Whatever took the match from the screen, it is kept with its clock stopped."""
        if self.isHidden():  # by itself, and not with its window
            self._settings.put("host_open", False)
        self.declarations.commit()
        self.match.pause()
        self.gong.hush()
        self._changed()

    def pause_clock(self) -> None:
        if self.match.running:
            self._do(self.match.pause)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Buttons and fields would keep the clicker's keys, and Undo, for themselves."""
        if not isinstance(event, QKeyEvent):
            return False
        fields, key = self.declarations.fields, event.key()
        player = next((at for at, field in enumerate(fields) if field is watched), None)
        typing = watched in self.setup.fields if player is None else fields[player].isModified()
        if event.type() == QEvent.Type.ShortcutOverride:
            return not typing and any(map(event.matches, _HISTORY_KEYS))
        if event.type() != QEvent.Type.KeyPress:
            return False
        if player is not None and key in (*_ENTER, *_UP_AND_DOWN):
            self.declarations.step(player, -1 if key == _Key.Key_Up else 1)
            return True
        ours = [_Key.Key_PageDown, _Key.Key_PageUp]
        ours += [] if typing else [_Key.Key_Left, _Key.Key_Right]
        ours += [] if player is None else [_Key.Key_Space]
        if key in ours:
            self.keyPressEvent(event)
        return key in ours

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if event.modifiers() & _SHORTCUT:
            event.ignore()
        elif key in _UP_AND_DOWN:
            self._nudge(_UP_AND_DOWN[_Key(key)])
        elif event.isAutoRepeat():  # a key held too long must not give the answer away
            event.accept()
        elif key == _Key.Key_Escape:
            self._toggle_full_screen() if self.window().isFullScreen() else self._leave()
        elif key in _ONWARD:
            self._go_on()
        elif key in _BACK:
            self._go_back()
        elif key in (_Key.Key_E, _Key.Key_End) and self.end_button.isVisible():
            self.end_button.click()
        elif key == _Key.Key_M:
            self._toggle_sound()
        elif key in _GAME_KEYS:
            self._choose(_GAME_KEYS[_Key(key)])
        else:
            event.ignore()
