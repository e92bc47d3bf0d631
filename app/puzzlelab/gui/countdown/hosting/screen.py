"""The parts of a hosted match's screen: which are on show at each moment, and where."""

from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QResizeEvent

from puzzlelab.common.wording import tr
from puzzlelab.countdown.hosting.match import HostedMatch, Phase
from puzzlelab.countdown.hosting.script import Cue, cue, title
from puzzlelab.gui.countdown.hosting.controls import TileChoice, host_button, place_from_right
from puzzlelab.gui.countdown.hosting.declarations import Declarations
from puzzlelab.gui.countdown.hosting.scoreboard import Scoreboard
from puzzlelab.gui.countdown.hosting.setup import Setup
from puzzlelab.gui.countdown.hosting.stage import Stage
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.view import Cover
from puzzlelab.gui.shell.worker import Job
from puzzlelab.gui.widgets.boxes import across, cut_bottom, cut_top
from puzzlelab.gui.widgets.labels import Text
from puzzlelab.gui.widgets.layouts import CENTRE
from puzzlelab.gui.widgets.lettering import place_buttons, place_label


class HostScreen(Cover):
    def __init__(self, match: HostedMatch, settings: Settings) -> None:
        super().__init__()
        self.setAccessibleName(tr("Hosted match"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.match, self._settings = match, settings
        self._setting_up, self._problem = True, ""
        self._news = ""
        self.dealing = Job(self)

        self.title, self.aside = Text(), Text(wrap=True)
        self.aside.setAlignment(CENTRE)
        self.setup, self.stage = Setup(match, settings), Stage(match)
        self.choice, self.declarations = TileChoice(), Declarations(match)
        self.scoreboard = Scoreboard(match)
        for part in (self.title, self.aside, self.setup, self.stage, self.scoreboard):
            part.setParent(self)
        self.choice.setParent(self.stage)
        self.declarations.setParent(self.stage)
        add = partial(host_button, self)
        self.onward = add("", "primary")
        self.end_button = add(tr("End the clock"), tip="E")
        self.afresh_button = add(tr("New match"))
        self.export_button = add(tr("Export scores…"))
        self.back = add(tr("Back"))
        self.undo_button = add(tr("Undo"), "step")
        self.finish_button = add(tr("Final standings"), "step")
        self.setup_button = add(tr("Set-up"), "step")
        self.sound_button = add("", "step", "M")
        self.screen_button = add(tr("Full screen"), "step", "F11")
        self.leave = add(tr("Close"), "step")

    @property
    def _audible(self) -> bool:
        return self._settings.get("host_sound", True)

    def _cue(self) -> tuple[str, Cue]:
        match = self.match
        if self._setting_up:
            begun = match.rounds or match.finished
            aside = (
                title(match)
                if begun
                else tr("Space moves on, and ← goes back. A clicker works too.")
            )
            return tr("Host a match"), Cue("", tr("Carry on") if begun else tr("Start"), aside)
        if self.dealing.running:
            return title(match), cue(match)._replace(aside=tr("Working out the answer…"))
        return title(match), cue(match)

    def announce(self, message: str) -> None:
        self._news = message
        self.refresh()

    def refresh(self) -> None:
        match, players, phase = self.match, self.match.sheet.players, self.match.moment.phase
        playing = not (self._setting_up or match.finished)
        final = match.finished and not self._setting_up
        heading, said = self._cue()
        self.title.setText(heading)
        self.onward.setText(said.onward)
        role = "error" if self._problem else "good" if self._news else "muted"
        self.aside.say(self._problem or self._news or said.aside, role)
        self.sound_button.setText(tr("Sound: on") if self._audible else tr("Sound: off"))
        self.undo_button.setEnabled(match.can_undo)
        choosing = not match.round and not match.programme.listed(match.moment.round)
        for part, shown in {
            self.setup: self._setting_up,
            self.stage: playing,
            self.choice: choosing,
            self.declarations: phase is Phase.DECLARING,
            self.scoreboard: final or (playing and players and phase is not Phase.TIME_UP),
            self.back: not self._setting_up,
            self.end_button: playing and phase in (Phase.TARGET, Phase.CLOCK),
            self.afresh_button: self._setting_up and (match.rounds or match.finished),
            self.export_button: not playing and players and match.played,
            self.undo_button: players or match.can_undo,
            self.setup_button: not self._setting_up,
            self.finish_button: playing and players,
        }.items():
            part.setVisible(bool(shown))
        for canvas in (self.stage, self.declarations, self.scoreboard):
            canvas.refresh()
        self._arrange()
        self.history_changed.emit()

    def _arrange(self) -> None:
        """By hand, since a layout would make the window grow to suit the text."""
        unit = min(self.height() / 30, self.width() / 50)
        whole = QRectF(self.rect()).adjusted(unit, 0.2 * unit, -unit, -0.6 * unit)
        header, body = cut_top(whole, 2 * unit, 0.2 * unit)
        body, footer = cut_bottom(body, 2.3 * unit, 0.6 * unit)
        tools = (self.undo_button, self.finish_button, self.setup_button, self.sound_button)
        rest = place_from_right((*tools, self.screen_button, self.leave), header, 0.85 * unit)
        place_label(self.title, rest, 1.35 * unit, bold=True)
        back, between, onward = across(footer, (5, 31, 13), unit / 2)
        place_buttons({self.back: back}, unit)
        place_buttons({self.onward: onward}, 1.1 * unit, bold=True)
        between.setLeft(footer.left() if self._setting_up else between.left())
        others = (self.export_button, self.afresh_button, self.end_button)
        place_label(self.aside, place_from_right(others, between, unit), unit)
        stage, side = across(body, (3.2, 1), 0.6 * unit)
        self.setup.setGeometry(body.toRect())
        self.stage.setGeometry((body if self.scoreboard.isHidden() else stage).toRect())
        self.scoreboard.setGeometry((body if self.match.finished else side).toRect())
        self.choice.show_choice(self.match.programme, self.stage.free)
        self.declarations.setGeometry(self.stage.free.toRect())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()
