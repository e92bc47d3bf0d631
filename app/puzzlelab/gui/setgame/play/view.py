"""The Play view: games, sprints and puzzles, and the player's Progress."""

from collections.abc import Callable, Mapping
from datetime import date
from functools import partial
from typing import Any, ClassVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent

from puzzlelab.common.wording import phrase, tr
from puzzlelab.gui import export
from puzzlelab.gui.keyboard.keys import keyboard
from puzzlelab.gui.progress.pages import ProgressPages
from puzzlelab.gui.progress.recording import play_history, record
from puzzlelab.gui.setgame.grid import Pattern
from puzzlelab.gui.setgame.groups import MissingCard
from puzzlelab.gui.setgame.inspector import layout_menu
from puzzlelab.gui.setgame.marks import HINTED, PICKED, WRONG
from puzzlelab.gui.setgame.painter import inks
from puzzlelab.gui.setgame.play.keys import HINT, KEYS, NO_SET, PAUSE, card_positions
from puzzlelab.gui.setgame.play.setup import PlaySetup
from puzzlelab.gui.setgame.play.side import Side
from puzzlelab.gui.setgame.play.summary import Summary
from puzzlelab.gui.setgame.table import CardTable
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.view import View
from puzzlelab.gui.widgets.labels import Line, Problem, Text
from puzzlelab.gui.widgets.layouts import column, holder, row
from puzzlelab.gui.widgets.theme import MARGIN, appearance, sized
from puzzlelab.setgame.cards import layout_text
from puzzlelab.setgame.play.deals import Deal, sprint_kind
from puzzlelab.setgame.play.progress import GAME, judge, set_progress
from puzzlelab.setgame.play.sitting import Sitting
from puzzlelab.setgame.play.sittings import Sittings

_MOST_IN_TWO_ROWS = 12
_NOTICES = {"ready": phrase("Press Start"), "paused": phrase("Paused")}


class PlayView(View):
    keys: ClassVar = KEYS

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.sittings = Sittings(Sitting(Deal("game", 0)))  # face down, until the real deal comes
        self._laid: Sitting | None = None
        self._positions = ""
        self.problem = Problem()
        self.cards = CardTable(tr("Cards in play"), pickable=True)
        self.summary, self.missing_card = Summary(), MissingCard()
        self.message = sized(Text(), 1.15).reserve_lines(2)
        menu = layout_menu(self, "set/play", self.cards)
        seed = Line(role="muted")
        self.side = side = Side(self.sittings, seed, menu)
        said = row((self.message, 1), (self.missing_card, 1))
        table = column((self.cards, 1), (self.summary, 1), said)
        playing_area = holder(row((table, 14), (side, 5), spacing=MARGIN))
        self.pages = ProgressPages(self, GAME, playing_area, set_progress)
        self.setup = PlaySetup(settings, self.problem, self.pages.button, seed)
        self.backstage += [self.setup, seed, menu]
        self.arrange(column(self.setup, self.problem, (self.pages, 1)), side.pause_button)
        self._lookout = QTimer(self, interval=1000)

        self._lookout.timeout.connect(self._look_at_keyboard)
        keyboard().changed.connect(self._name_keys)
        self.cards.picked.connect(lambda card: self._do(Sitting.pick, card))
        self.cards.notice_clicked.connect(self._turn_up)
        side.pause_button.clicked.connect(self._pause_or_resume)
        side.hint_button.clicked.connect(lambda: self._do(Sitting.hint))
        side.no_set_button.clicked.connect(lambda: self._do(Sitting.call_no_set))
        side.undo_button.clicked.connect(self.undo)
        side.cards_button.clicked.connect(self.refresh)
        self.pages.opened.connect(self.pause_clock)
        self.pages.button.toggled.connect(self.history_changed)
        self.pages.practise.connect(self._practise)
        self.setup.dealt.connect(self._sit_down)
        self.setup.kind_chosen.connect(self._follow_kind)
        self.setup.sets.valueChanged.connect(self._follow_sets)
        self.setup.pack_requested.connect(self.pack_requested)
        appearance().changed.connect(self.refresh)
        self._draw()
        self.setup.lay_out()

    @property
    def sitting(self) -> Sitting:
        return self.sittings.current

    @property
    def history(self) -> Sittings | None:
        return None if self.pages.showing_progress else self.sittings

    def _sit_down(self, deal: Deal, start: bool) -> None:
        self.sittings.begin(deal)
        if self.sittings.can_go_back:
            self.announced.emit(tr("Undo brings back the deal that you left"))
        if start and self.isVisible():
            self._start()
        self.refresh()

    def _start(self) -> None:
        self.pages.show_play()
        self.sitting.start()
        self.refresh()
        self.cards.setFocus()

    def _follow_kind(self) -> None:
        self.stop()
        self.pages.show_play()
        if waiting := self.sittings.waiting(self.setup.kind, date.today()):
            self.sittings.turn_to(waiting)
            self.setup.show_deal(waiting.deal)
            self.refresh()
        else:
            self.setup.lay_out()

    def _follow_sets(self) -> None:
        """A turn of the wheel must not end a puzzle that has begun."""
        if not self.sitting.unfinished or self.setup.making.running:
            self.setup.lay_out()

    def _follow_day(self) -> None:
        if self.sitting.deal.day not in (None, date.today()) and not self.sitting.unfinished:
            self.setup.lay_out()

    def _practise(self, differing: int) -> None:
        self.setup.choose(sprint_kind(differing))
        self._follow_kind()
        if self.sitting.stage == "over":
            self.setup.deal()
        else:
            self._start()

    def _turn_up(self) -> None:
        if not self.sitting.face_up:
            self._start()

    def pause_clock(self) -> None:
        self._do(Sitting.pause)

    def _pause_or_resume(self) -> None:
        if self.sitting.stage == "over":
            self.setup.deal()
        elif self.sitting.stage == "playing":
            self.pause_clock()
        else:
            self._start()

    def _do(self, act: Callable[..., None], *arguments: object) -> None:
        act(self.sitting, *arguments)
        self.refresh()

    def undo(self) -> None:
        before = self.sitting
        super().undo()
        if self.sitting is not before:
            self.setup.show_deal(self.sitting.deal)

    def refresh(self) -> None:
        if entry := judge(self.sitting, play_history()):
            record(self, entry)
        self._draw()
        self.history_changed.emit()

    def _lay_table(self, deal: Deal) -> None:
        """The cards lie as their letters do on the keyboard."""
        variant = deal.variant
        rows = 2 if variant.is_superset and len(deal.opening) <= _MOST_IN_TWO_ROWS else 3
        self.cards.pattern, self.cards.usual = (lambda _: Pattern(rows)), variant.table
        self._positions = card_positions(rows)
        self._name_keys()
        # A message that grew by a line would move the cards.
        self.message.reserve_lines(4 if deal.mode == "five" else 3)
        self.side.cards_button.setChecked(False)

    def _look_at_keyboard(self) -> None:
        if self.isActiveWindow():  # Wayland tells no other window which layout is in use
            keyboard().look()

    def _name_keys(self) -> None:
        self.cards.letters = [keyboard().letter(position) for position in self._positions]
        self.cards.update()
        self.side.name_keys()

    def _draw(self) -> None:
        sitting, table, stage = self.sitting, self.sitting.table, self.sitting.stage
        if sitting is not self._laid:
            self._laid = sitting
            self._lay_table(sitting.deal)
        marks = (
            dict.fromkeys(sitting.hinted, HINTED)
            | dict.fromkeys(sitting.wrong, WRONG)
            | dict.fromkeys(sitting.picked, PICKED)
        )
        notice = _NOTICES.get(stage, None if table.layout else phrase("Every card taken!"))
        self.cards.show_cards(table.places, marks, notice.shown() if notice else "")
        self._show_summary(stage == "over" and not self.side.cards_button.isChecked())
        self.side.refresh()
        message = sitting.message(inks().words)
        self.message.say(message.text.shown(), message.tone)
        self.missing_card.setVisible(bool(sitting.explained))
        if sitting.explained:
            self.missing_card.show_superset(sitting.explained)

    def _show_summary(self, shown: bool) -> None:
        """It takes the keyboard, lest a last Space press Again and sweep it away."""
        old, new = (self.cards, self.summary) if shown else (self.summary, self.cards)
        if shown:
            self.summary.show_sitting(self.sitting)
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
            HINT: partial(self._do, Sitting.hint),
            NO_SET: partial(self._do, Sitting.call_no_set),
            Qt.Key.Key_Backspace: self.undo,
        }
        for position, card in zip(self._positions, self.sitting.table.places.spots, strict=False):
            if card:
                commands[position] = partial(self._do, Sitting.pick, card)
        chord = event.modifiers() & ~(
            Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.KeypadModifier
        )
        key = keyboard().position(event) or event.key()
        elsewhere = self.setup.is_typing() or self.pages.showing_progress
        if chord or event.isAutoRepeat() or elsewhere or key not in commands:
            event.ignore()
        else:
            commands[key]()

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

    def saved(self) -> dict[str, Any]:
        return self.sittings.to_json()

    def load(self, data: Mapping[str, Any]) -> None:
        self.sittings.load(data)
        self.setup.show_deal(self.sitting.deal)
        self.refresh()
        self._follow_day()

    def receive(self, item: object) -> None:
        assert isinstance(item, tuple)
        self.paste(layout_text(item))

    def paste(self, text: str) -> None:
        self.setup.deal_from(text)

    def as_text(self) -> str:
        return layout_text(self.sitting.table.layout) if self.sitting.face_up else ""

    def exports(self) -> list[export.Export]:
        report = self.sitting.report()
        return self.pages.exports() or [
            *export.data(tr("Layout"), lambda: report),
            *export.picture(tr("Cards"), self.cards),
        ]
