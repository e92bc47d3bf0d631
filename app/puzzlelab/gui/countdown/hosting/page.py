"""A hosted match over the whole window: what is on show, and what the keys and buttons do."""

from collections.abc import Callable
from functools import partial
from string import digits
from typing import ClassVar

from PySide6.QtCore import QEvent, QObject, QPoint, QTimer
from PySide6.QtGui import QHideEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMenu

from puzzlelab.common.errors import InputError
from puzzlelab.common.wording import tr
from puzzlelab.countdown.expression import OPERATORS
from puzzlelab.countdown.hosting.captions import Captions, captions, reminder, scores_report, title
from puzzlelab.countdown.hosting.match import MOST_EARLIER, HostedMatch, HostingPhase, SavedMatch
from puzzlelab.countdown.hosting.working_check import WorkingCheck
from puzzlelab.countdown.puzzle import TYPED_SIGNS
from puzzlelab.countdown.rounds.round import Round
from puzzlelab.countdown.rounds.source import Playlist
from puzzlelab.gui import export
from puzzlelab.gui.countdown.hosting.declarations import DeclarationRows
from puzzlelab.gui.countdown.hosting.scoreboard import Scoreboard
from puzzlelab.gui.countdown.hosting.setup import HostingSetup
from puzzlelab.gui.countdown.hosting.sound import Gong
from puzzlelab.gui.countdown.hosting.stage import HostingStage, LargeTileButtons
from puzzlelab.gui.countdown.hosting.working_check import WorkingCheckBoard
from puzzlelab.gui.shell.full_window import ENTER, UP_AND_DOWN, FullWindowPage, Key, page_button
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.worker import Job
from puzzlelab.gui.widgets.boxes import across
from puzzlelab.gui.widgets.controls import literal
from puzzlelab.gui.widgets.labels import Text
from puzzlelab.gui.widgets.lettering import place_label

_HISTORY_KEYS = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
_STARTS_WORKING = {*digits, *"([", *OPERATORS, *TYPED_SIGNS}


class HostingPage(FullWindowPage):
    saved_under: ClassVar = "hosted match"
    saved_as: ClassVar = SavedMatch

    def __init__(self, settings: Settings) -> None:
        super().__init__(tr("Hosted match"), settings)
        self.match = match = HostedMatch()
        self._setting_up, self._saved_second = True, 0
        self._problem = self._news = ""
        self.dealing, self.gong = Job(self, self._dealt), Gong(self)
        self._ticker = QTimer(self, interval=40)

        self.aside.announcing()
        self.title, self.setup = Text().announcing(), HostingSetup(match, settings)
        self.stage, self.check_board = HostingStage(match), WorkingCheckBoard(match)
        self.scoreboard, self.declarations = Scoreboard(match), DeclarationRows(match)
        for part in (self.title, self.setup, self.stage, self.check_board, self.scoreboard):
            part.setParent(self)
        self.declarations.setParent(self.stage)
        self.choice = LargeTileButtons(self.stage)
        add = partial(page_button, self)
        self.end_button = add(tr("End the clock"), partial(self._do, match.end_clock), tip="E")
        self.afresh_button = add(tr("New match"), self._start_afresh)
        self.earlier_button = add(tr("Earlier matches…"), self._offer_earlier)
        self.earlier_menu = QMenu(self)
        self.export_button = add(tr("Export scores…"), self._export)
        self.undo_button = add(tr("Undo"), self.undo, "step")
        self.finish_button = add(tr("Final standings"), partial(self._do, match.finish), "step")
        self.setup_button = add(tr("Set-up"), self._open_setup, "step")
        self.sound_button = add("", self._toggle_sound, "step", "M")
        self.keep_clicker_working(
            *self.declarations.fields, self.check_board.field, *self.setup.fields
        )

        self._ticker.timeout.connect(self._tick)
        self.dealing.refused.connect(self._complain)
        self.choice.chosen.connect(self._choose)
        self.check_board.place_clicked.connect(
            lambda place: self._pick(lambda check: check.pick_place(place))
        )
        self.check_board.sign_clicked.connect(
            lambda sign: self._pick(lambda check: check.pick_sign(sign))
        )
        self.declarations.refused.connect(self._complain)
        self.declarations.left.connect(self.setFocus)
        self.declarations.changed.connect(self._declared)
        self.setup.changed.connect(self._changed)

    def begin(self, item: object, *, after_restart: bool) -> None:
        if isinstance(item, Playlist):
            self.setup.choose_rounds(self.match.source.with_playlist(item))
            self._open_setup()
        elif after_restart:
            if self.match.rounds and not self.setup.has_untaken_names:
                self.go_on()
        elif self.match.finished:
            self._start_afresh()
        else:
            self.setup.follow_play()

    @property
    def _audible(self) -> bool:
        return self.settings.get("host_sound", True)

    def _captions(self) -> tuple[str, Captions]:
        match = self.match
        if self._setting_up:
            begun = match.rounds or match.finished
            keys = tr("Space moves on, and ← goes back. A clicker works too.")
            aside = title(match) if begun else keys
            return tr("Host a match"), Captions("", tr("Carry on") if begun else tr("Start"), aside)
        if self.dealing.running:
            return title(match), captions(match)._replace(aside=tr("Working out the answer…"))
        return title(match), captions(match)

    def announce(self, message: str) -> None:
        self._news = message
        self.refresh()

    def refresh(self) -> None:
        match, players, phase = self.match, self.match.sheet.players, self.match.slide.phase
        playing = not (self._setting_up or match.finished)
        final = match.finished and not self._setting_up
        heading, said = self._captions()
        self.title.say(heading)
        self.onward.setText(said.onward)
        role = "error" if self._problem else "good" if self._news else "muted"
        self.aside.say(self._problem or self._news or said.aside, role)
        self.sound_button.setText(tr("Sound: on") if self._audible else tr("Sound: off"))
        self.undo_button.setEnabled(match.can_undo)
        choosing = not match.round and match.large_choices
        for part, shown in {
            self.setup: self._setting_up,
            self.stage: playing and not match.check,
            self.check_board: playing and match.check,
            self.choice: choosing,
            self.declarations: phase is HostingPhase.DECLARING,
            self.scoreboard: final or (playing and players and phase is not HostingPhase.TIME_UP),
            self.back: not self._setting_up,
            self.end_button: playing and phase in (HostingPhase.TARGET, HostingPhase.CLOCK),
            self.afresh_button: self._setting_up and (match.rounds or match.finished),
            self.earlier_button: self._setting_up and match.earlier,
            self.export_button: not playing and players and match.played,
            self.undo_button: players or match.can_undo,
            self.setup_button: not self._setting_up,
            self.finish_button: playing and players,
        }.items():
            part.setVisible(bool(shown))
        for canvas in (self.stage, self.declarations, self.check_board, self.scoreboard):
            canvas.refresh()
        self._arrange()
        self.history_changed.emit()

    def _arrange(self) -> None:
        unit = min(self.height() / 30, self.width() / 50)
        above = (self.undo_button, self.finish_button, self.setup_button, self.sound_button)
        below = (self.export_button, self.earlier_button, self.afresh_button, self.end_button)
        head, body = self.arrange_frame(unit, above, below)
        place_label(self.title, head, 1.35 * unit, bold=True)
        stage, side = across(body, (3.2, 1), 0.6 * unit)
        self.setup.setGeometry(body.toRect())
        self.stage.setGeometry((body if self.scoreboard.isHidden() else stage).toRect())
        self.check_board.setGeometry(stage.toRect())
        self.scoreboard.setGeometry((body if self.match.finished else side).toRect())
        self.choice.show_choice(self.match, self.stage.free)
        self.declarations.setGeometry(self.stage.free.toRect())

    def _do(self, move: Callable[[], object]) -> None:
        """Any move, once whatever was being typed has been taken."""
        if not self._take_typed():
            return
        before = self.match.slide
        self.dealing.stop()
        move()
        ran_out = (
            before.phase is HostingPhase.CLOCK and self.match.slide.phase is HostingPhase.TIME_UP
        )
        if ran_out and self._audible:
            self.gong.sound()
        self.setFocus()
        self._changed()
        if self.declarations.isVisible():
            declared = self.match.sheet.declared(self.match.slide.round)
            self.declarations.move_to([*declared, None].index(None))

    def _take_typed(self) -> bool:
        """Say whether it could be read."""
        field = self.check_board.field
        if self.match.check and field.text().strip():
            try:
                self.match.check.add_typed(field.text())
            except InputError as error:
                self._complain(error.shown())
                return False
        field.clear()
        return self.declarations.commit()

    def _discard_typed(self) -> None:
        self.declarations.discard()
        self.check_board.field.clear()

    def _declared(self) -> None:
        if self.match.check:  # whose board is about to hide the field
            self.setFocus()
        self._changed()

    def _pick(self, pick: Callable[[WorkingCheck], None]) -> None:
        assert self.match.check
        try:
            pick(self.match.check)
        except InputError as error:
            self._complain(error.shown())
        else:
            self._changed()

    def _changed(self) -> None:
        self._problem = self._news = ""
        self._ticker.start() if self.match.running else self._ticker.stop()
        self.refresh()

    def saved_games(self) -> dict[str, SavedMatch]:
        return {"": self.match.saved()}

    def load_game(self, saved: SavedMatch) -> None:
        self.match.load(saved)
        self.earlier_menu.close()
        self.dealing.stop()
        self._discard_typed()
        self.setup.fill()
        self._changed()

    def _complain(self, message: str) -> None:
        self._problem = message
        self.refresh()

    def press_onward(self) -> None:
        """Only the button starts a new match: one click too many on a clicker must not."""
        if self.match.finished and not self._setting_up:
            self._start_afresh()
        else:
            self.go_on()

    def go_on(self) -> None:
        if self._setting_up:
            if self.setup.take_players():
                self._do(partial(setattr, self, "_setting_up", False))
            else:
                self.setup.names.setFocus()
        elif self.match.round or self.match.finished:
            self._do(self.match.go_on)
        elif not self.dealing.running:
            self.dealing.start(self.match.dealing())
            self.refresh()

    def _dealt(self, dealt: Round | None) -> None:
        if dealt:
            self._do(partial(self.match.turn_tiles, dealt))

    def go_back(self) -> None:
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

    def _choose(self, large: int) -> None:
        if self.choice.isVisible():
            self._do(partial(self.match.choose_large, large))

    def up_or_down(self, by: int, *, held: bool) -> None:
        """Change the large tiles or the seconds, where there are any to change."""
        if self.choice.isVisible():
            choices = self.match.large_choices
            self._choose(choices[(choices.index(int(self.match.game.large)) - by) % len(choices)])
        elif self.stage.isVisible() and self.match.slide.phase is HostingPhase.TARGET:
            self._do(partial(self.match.set_seconds, self.match.seconds - 5 * by))

    def _tick(self) -> None:
        if self.match.seconds_left:
            self.stage.show_clock()
            if (second := int(self.match.seconds_left)) != self._saved_second:
                self._saved_second = second
                self.history_changed.emit()
        else:
            self._do(self.match.end_clock)

    def _toggle_sound(self) -> None:
        self.settings.put("host_sound", not self._audible)
        self.gong.hush()
        self.refresh()

    def _start_afresh(self) -> None:
        self.match.start_afresh()
        self.setup.follow_play()
        self._open_setup()

    def _offer_earlier(self) -> None:
        menu = self.earlier_menu
        menu.clear()
        for place, saved in enumerate(self.match.earlier):
            menu.addAction(literal(reminder(saved)), partial(self._return_to, place))
        menu.addSeparator()
        menu.addAction(tr("The latest {most:n} are kept", most=MOST_EARLIER)).setEnabled(False)
        corner = self.mapToGlobal(self.earlier_button.pos())
        menu.popup(corner - QPoint(0, menu.sizeHint().height()))

    def _return_to(self, place: int) -> None:
        self.setup.drop_untaken_names()
        self.match.return_to(place)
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
        self._discard_typed()
        self._do(move)
        self.setup.fill()

    def leave(self) -> None:
        if self._setting_up:
            self.setup.take_players()
        self._take_typed()
        super().leave()

    def hideEvent(self, event: QHideEvent) -> None:
        """Whatever took the match from the screen, it is kept with its clock stopped."""
        self._take_typed()
        self.match.pause()
        self.gong.hush()
        self._changed()

    def pause_clock(self) -> None:
        if self.match.running:
            self._do(self.match.pause)

    def is_typing_in(self, control: QObject) -> bool:
        if control is self.check_board.field:
            return bool(self.check_board.field.text())
        edited = (field for field in self.declarations.fields if field.isModified())
        return control in (*self.setup.fields, *edited)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Until it is typed in, a field leaves Space and Undo to the page."""
        if not isinstance(event, QKeyEvent):
            return False
        fields, key, typing = self.declarations.fields, event.key(), self.is_typing_in(watched)
        if event.type() == QEvent.Type.ShortcutOverride:
            return not typing and any(map(event.matches, _HISTORY_KEYS))
        player = next((at for at, field in enumerate(fields) if field is watched), None)
        in_check = watched is self.check_board.field
        if event.type() == QEvent.Type.KeyPress and (in_check or player is not None):
            if player is not None and key in (*ENTER, *UP_AND_DOWN):
                self.declarations.step(player, UP_AND_DOWN.get(Key(key), 1))
                return True
            if in_check and typing and key in (*ENTER, Key.Key_Escape):
                if key == Key.Key_Escape:
                    self._discard_typed()
                self._do(lambda: None)
                return True
            if key == Key.Key_Space and not typing:
                self.keyPressEvent(event)
                return True
        return super().eventFilter(watched, event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Working goes to a field, or each of its spaces would move on towards the answer."""
        parts = [each for each in (self.check_board, self.declarations) if each.isVisible()]
        if parts and event.text() in _STARTS_WORKING:
            parts[0].start_typing(event.text())
        else:
            super().keyPressEvent(event)

    def other_key(self, key: int) -> bool:
        if key in (Key.Key_E, Key.Key_End) and self.end_button.isVisible():
            self.end_button.click()
        elif key == Key.Key_M:
            self._toggle_sound()
        elif Key.Key_0 <= key <= Key.Key_9:
            self._choose(key - Key.Key_0)
        else:
            return False
        return True
