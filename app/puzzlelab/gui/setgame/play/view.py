"""The Play view: games, races, sprints and puzzles, and the player's Progress."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import ClassVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QGraphicsOpacityEffect

from puzzlelab.common.wording import phrase, tr
from puzzlelab.gui import export
from puzzlelab.gui.keyboard.keys import keyboard
from puzzlelab.gui.progress.pages import ProgressPages
from puzzlelab.gui.setgame.grid import FillOrder
from puzzlelab.gui.setgame.groups import SuperSetDiagram
from puzzlelab.gui.setgame.inspector import layout_menu
from puzzlelab.gui.setgame.marks import HINTED, PICKED, WRONG
from puzzlelab.gui.setgame.painter import inks
from puzzlelab.gui.setgame.play.cards import PlayTable
from puzzlelab.gui.setgame.play.racers import CALL_KEYS
from puzzlelab.gui.setgame.play.score_panel import (
    HINT,
    KEYS,
    NO_SET,
    PAUSE,
    ScorePanel,
    card_positions,
)
from puzzlelab.gui.setgame.play.setup import PlaySetup
from puzzlelab.gui.setgame.play.summary import GameSummary
from puzzlelab.gui.shell.history import play_history
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.view import View
from puzzlelab.gui.widgets.controls import show_checked
from puzzlelab.gui.widgets.labels import Problem, Text
from puzzlelab.gui.widgets.layouts import column, holder, row
from puzzlelab.gui.widgets.theme import MARGIN, appearance, sized
from puzzlelab.setgame.cards import Card, layout_text
from puzzlelab.setgame.play.deals import Deal, sprint_kind
from puzzlelab.setgame.play.game import OpenGames, SetGame
from puzzlelab.setgame.play.progress import GAME, judge, set_progress
from puzzlelab.setgame.play.race import Race, SavedRace, restored_game
from puzzlelab.setgame.play.tables import SetTable

_MOST_IN_TWO_ROWS = 12
_NO_FINGER = 5
"""Nobody lets a key go and presses it again within so many milliseconds."""
_NOTICES = {"ready": phrase("Press Start"), "paused": phrase("Paused")}


class SetPlayView(View):
    keys: ClassVar = KEYS
    saved_under: ClassVar = GAME
    saved_as: ClassVar = SavedRace

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.games = OpenGames(SetGame(Deal("game", 0)))  # face down, until the real deal comes
        self._laid: SetGame | None = None
        self._shown: SetTable | None = None
        self._positions = ""
        self._released = (0, 0)
        """The last key to be let go, and when."""
        self.problem = Problem()
        self.cards = PlayTable()
        self.summary, self.missing_card = GameSummary(), SuperSetDiagram()
        self.message = sized(Text(), 1.15).reserve_lines(2)
        self._fading = QGraphicsOpacityEffect(self.message)
        self.message.setGraphicsEffect(self._fading)
        menu = layout_menu(self, "set/play", self.cards)
        self.side = side = ScorePanel(self.games)
        said = row((self.message, 1), (self.missing_card, 1))
        table = column((self.cards, 1), (self.summary, 1), said)
        playing_area = holder(row((table, 14), (side, 5), spacing=MARGIN))
        self.pages = ProgressPages(self, GAME, playing_area, set_progress)
        self.setup = PlaySetup(settings, self.problem, self.pages.button, menu)
        self.backstage.append(self.setup)
        self.arrange(column(self.setup, self.problem, (self.pages, 1)), side.pause_button)
        self._lookout = QTimer(self, interval=1000)
        self._race_timer = QTimer(self, interval=50)

        self._race_timer.timeout.connect(self._advance_race)
        self._lookout.timeout.connect(self._look_at_keyboard)
        keyboard().changed.connect(self._name_keys)
        self.cards.picked.connect(self._pick)
        side.board.called.connect(self._call_set)
        self.cards.notice_clicked.connect(self._turn_up)
        side.pause_button.clicked.connect(self._pause_or_resume)
        side.hint_button.clicked.connect(self._hint)
        side.no_set_button.clicked.connect(self._call_no_set)
        side.undo_button.clicked.connect(self.undo)
        side.cards_button.toggled.connect(self.refresh)
        self.pages.opened.connect(self.pause_clock)
        self.pages.button.toggled.connect(self.history_changed)
        self.pages.practise.connect(self._practise)
        self.setup.dealt.connect(self._begin)
        self.setup.kind_chosen.connect(self._follow_kind)
        self.setup.sets.valueChanged.connect(self._follow_choice)
        self.setup.racers.changed.connect(self._follow_choice)
        self.setup.racers.pressed.connect(self.pause_clock)
        self.setup.calls.toggled.connect(self.refresh)
        self.cards.fade.valueChanged.connect(self._show_message)
        appearance().changed.connect(self.refresh)
        self._draw()
        self.setup.lay_out()

    @property
    def game(self) -> SetGame:
        return self.games.current

    @property
    def history(self) -> OpenGames | None:
        return None if self.pages.showing_progress else self.games

    def _begin(self, deal: Deal, start: bool) -> None:
        racing = deal.mode == "race"
        self.games.begin(Race(deal, self.setup.racers.racers()) if racing else SetGame(deal))
        if self.games.can_go_back:
            self.announced.emit(tr("Undo brings back the deal that you left"))
        if start and self.isVisible():
            self._start()
        self.refresh()

    def _start(self) -> None:
        self.pages.show_play()
        self.game.want_calls(self.setup.calls.isChecked())
        self.game.start()
        self._race_timer.start()
        self.refresh()
        self.cards.setFocus()

    def _follow_kind(self) -> None:
        self.stop()
        self.pages.show_play()
        if waiting := self.games.waiting(self.setup.kind, date.today()):
            self.games.turn_to(waiting)
            self.setup.show_deal(waiting.deal)
            self.refresh()
        else:
            self.setup.lay_out()

    def _follow_choice(self) -> None:
        """A turn of the wheel must not end a puzzle or a race that has begun."""
        if not self.game.unfinished or self.setup.making.running:
            self.setup.lay_out()

    def _follow_day(self) -> None:
        if self.game.is_outdated(date.today()):
            self.setup.lay_out()

    def _practise(self, differing: int) -> None:
        self.setup.choose(sprint_kind(differing))
        self._follow_kind()
        if self.game.stage == "over":
            self.setup.deal()
        else:
            self._start()

    def _turn_up(self) -> None:
        if not self.game.face_up:
            self._start()

    def pause_clock(self) -> None:
        self.game.pause()
        self.refresh()

    def _pause_or_resume(self) -> None:
        if self.game.stage == "over":
            self.setup.deal()
        elif self.game.stage == "playing":
            self.pause_clock()
        else:
            self._start()

    def _pick(self, card: Card) -> None:
        self.game.pick(card)
        self.refresh()

    def _hint(self) -> None:
        self.game.hint()
        self.refresh()

    def _call_no_set(self) -> None:
        self.game.call_no_set()
        self.refresh()

    def _call_set(self, racer: int) -> None:
        if isinstance(self.game, Race):
            self.game.call_set(racer)
            self.refresh()

    def _advance_race(self) -> None:
        race = self.game
        if not isinstance(race, Race) or race.stage != "playing":
            self._race_timer.stop()
        elif race.advance():
            self.refresh()
        elif race.call:
            self.side.board.show_race(race)

    def undo(self) -> None:
        before = self.game
        super().undo()
        if self.game is not before:
            self.setup.show_deal(self.game.deal)

    def refresh(self) -> None:
        self.game.want_calls(self.setup.calls.isChecked())
        if entry := judge(self.game, play_history()):
            play_history().record(entry)
        self._draw()
        self.history_changed.emit()

    def _lay_table(self, deal: Deal) -> None:
        """The cards lie as their letters do on the keyboard."""
        variant = deal.variant
        rows = 2 if variant.is_superset and len(deal.opening) <= _MOST_IN_TWO_ROWS else 3
        self.cards.pattern, self.cards.usual = (lambda _: FillOrder(rows)), variant.table
        self._positions = card_positions(rows)
        self._name_keys()
        # A message that grew by a line would move the cards.
        self.message.reserve_lines(4 if deal.mode in ("five", "race") else 3)
        show_checked(self.side.cards_button, False)

    def _look_at_keyboard(self) -> None:
        if self.isActiveWindow():  # Wayland tells no other window which layout is in use
            keyboard().look()

    def _name_keys(self) -> None:
        self.cards.letters = [keyboard().letter(position) for position in self._positions]
        self.cards.update()
        self.side.name_keys()

    def _draw(self) -> None:
        game, table, stage = self.game, self.game.table, self.game.stage
        if game is not self._laid:
            self._laid = game
            self._lay_table(game.deal)
        marks = (
            dict.fromkeys(game.hinted, HINTED)
            | dict.fromkeys(game.wrong, WRONG)
            | dict.fromkeys(game.picked, PICKED)
        )
        notice = _NOTICES.get(stage, None if table.layout else phrase("Every card taken!"))
        self.cards.show_cards(table.places, marks, notice.shown() if notice else "")
        self._show_summary(stage == "over" and not self.side.cards_button.isChecked())
        self.side.refresh()
        if table is not self._shown:
            self._shown = table
            self.cards.fade.stop()
            self.cards.fade.start()
        self._show_message()
        self.missing_card.setVisible(bool(game.explained))
        if game.explained:
            self.missing_card.show_superset(game.explained)

    def _show_message(self) -> None:
        message = self.game.message(inks().words)
        opacity = self.cards.freshness if message.fleeting else 1
        self.message.announcing(self.game.face_up)
        self.message.say(message.text.shown() if opacity else "", message.tone)
        self._fading.setOpacity(opacity)
        self._fading.setEnabled(0 < opacity < 1)

    def _show_summary(self, shown: bool) -> None:
        """Swap cards and summary. The focus follows, or a last Space would press Again."""
        old, new = (self.cards, self.summary) if shown else (self.summary, self.cards)
        if shown:
            self.summary.show_game(self.game)
        if not old.isHidden():
            focused = old.hasFocus()
            if focused:
                self.setFocus()
            old.hide()
            new.show()
            if focused:
                new.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Only keys that no field wanted get here."""
        commands: dict[int | str, Callable[[], None]] = {
            PAUSE: self._pause_or_resume,
            HINT: self._hint,
            NO_SET: self._call_no_set,
            Qt.Key.Key_Backspace: self.undo,
        }
        for position, card in zip(self._positions, self.game.table.places.spots, strict=False):
            if card:
                commands[position] = partial(self._pick, card)
        people = self.game.people if isinstance(self.game, Race) else []
        for digit, racer in zip(CALL_KEYS, people, strict=False):
            # The keypad's digits have no position, and come as Qt's keys.
            commands[digit] = commands[ord(digit)] = partial(self._call_set, racer)
        chord = event.modifiers() & ~(
            Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.KeypadModifier
        )
        key = keyboard().position(event) or event.key()
        elsewhere = self.setup.is_typing() or self.pages.showing_progress
        if chord or self._is_held(event) or elsewhere or key not in commands:
            event.ignore()
        else:
            commands[key]()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self._released = event.nativeScanCode(), event.timestamp()
        event.ignore()

    def _is_held(self, press: QKeyEvent) -> bool:
        """X11 repeats a key as a release and a press, which Qt does not always recognise."""
        code, when = self._released
        timed = code and when  # a key that has passed through a screen reader has lost its time
        bounced = timed and code == press.nativeScanCode() and press.timestamp() - when < _NO_FINGER
        return press.isAutoRepeat() or bool(bounced)

    def showEvent(self, event: QShowEvent) -> None:
        keyboard().look()
        self._lookout.start()
        self._follow_day()

    def hideEvent(self, event: QHideEvent) -> None:
        self._lookout.stop()
        self.pause_clock()

    def stop(self) -> None:
        self.setup.making.stop()
        self.pause_clock()

    def saved_games(self) -> dict[str, SetGame.Saved]:
        return self.games.saved()

    def load_game(self, saved: SetGame.Saved) -> None:
        self.games.take_up(game := restored_game(saved))
        if game.deal.kind == self.setup.kind:
            self._follow_kind()

    def receive(self, item: object) -> None:
        self.paste(layout_text(item) if isinstance(item, tuple) else str(item))

    def paste(self, text: str) -> None:
        self.setup.deal_from(text)

    def as_text(self) -> str:
        return self.cards.as_text() if self.game.face_up else ""

    def exports(self) -> list[export.Export]:
        report = self.game.report()
        return self.pages.exports() or [
            *export.data(tr("Layout"), lambda: report),
            *export.picture(tr("Cards"), self.cards),
        ]
