"""The Play view: the solo game and the puzzle."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, ClassVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QKeyEvent, QMouseEvent, QShowEvent
from PySide6.QtWidgets import QPushButton

from puzzlelab.common.clock import clock_text
from puzzlelab.common.errors import InputError
from puzzlelab.common.wording import phrase, tr
from puzzlelab.gui import export
from puzzlelab.gui.keyboard.keys import Letter, keyboard
from puzzlelab.gui.setgame.grid import Pattern
from puzzlelab.gui.setgame.groups import MissingCard
from puzzlelab.gui.setgame.inspector import layout_menu
from puzzlelab.gui.setgame.marks import HINTED, PICKED, WRONG
from puzzlelab.gui.setgame.painter import inks
from puzzlelab.gui.setgame.play.found import FoundSets
from puzzlelab.gui.setgame.play.setup import PlaySetup
from puzzlelab.gui.setgame.table import CardTable
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.view import View
from puzzlelab.gui.widgets.controls import button
from puzzlelab.gui.widgets.labels import Problem, Text, heading
from puzzlelab.gui.widgets.layouts import column, panel, row
from puzzlelab.gui.widgets.theme import MARGIN, SMALL, appearance, headline, sized
from puzzlelab.setgame.cards import Card, layout_text
from puzzlelab.setgame.play.deals import Deal, Mode
from puzzlelab.setgame.play.sitting import Sitting

_KEYBOARD = ("QWERTYU", "ASDFGHJ", "ZXCVBNM")
_PAUSE, _HINT, _NO_SET = "PIO"
"""Positions, like the cards', so that they lie beside them on every layout."""
_MOST_IN_TWO_ROWS = 12

_NEXT = {
    "ready": phrase("Start"),
    "playing": phrase("Pause"),
    "paused": phrase("Resume"),
    "over": phrase("Again"),
}
_NOTICES = {"ready": phrase("Press Start"), "paused": phrase("Paused")}


class _OnceButton(QPushButton):
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second half of a double click must not deal again."""


class PlayView(View):
    keys: ClassVar = {
        phrase("Letters"): phrase("Pick the card that shows the letter"),
        phrase("Arrows, Space"): phrase("Move among the cards, and pick one"),
        phrase("{key}", key=Letter(_PAUSE)): phrase("Start, pause or resume"),
        phrase("{key}", key=Letter(_HINT)): phrase("Hint"),
        phrase("{key}", key=Letter(_NO_SET)): phrase("No set here"),
        phrase("Backspace"): phrase("Undo"),
    }

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.sitting = Sitting(Deal("game", 0))  # face down, until the real deal comes
        self._latest: dict[Mode, Sitting] = {}
        """So that a change of mode ends no game."""
        self.problem = Problem()
        self.setup = PlaySetup(settings, self.problem)
        self.cards = CardTable(tr("Cards in play"), pickable=True)
        self.missing_card = MissingCard()
        self.score, self.remaining = headline(Text(), 2.6), Text(role="muted")
        self.clock = heading("", 1.6)
        self.message = sized(Text(), 1.15).reserve_lines(2)
        self.pause_button = button("", self._pause_or_resume, "primary")
        self.hint_button = button(tr("Hint"), self._hint)
        self.undo_button = button(tr("Undo"), self.undo, tip=tr("Key: Backspace"))
        self.no_set_button = _OnceButton(tr("No set here"))
        self.no_set_button.clicked.connect(self._call_no_set)
        self.found = FoundSets()
        self._ticker = QTimer(self, interval=250)
        self._ticker.timeout.connect(self._show_clock)
        self._positions = ""
        self._lookout = QTimer(self, interval=1000)
        self._lookout.timeout.connect(keyboard().look)
        keyboard().changed.connect(self._name_keys)

        menu = layout_menu(self, "set/play", self.cards)
        self.backstage += [self.setup, menu]
        side = panel(
            column(self.score, self.remaining, spacing=0),
            row(self.clock, None, self.pause_button),
            row(self.hint_button, self.undo_button, (self.no_set_button, 1), spacing=SMALL),
            (self.found, 1),
            row(None, menu),
        )
        table = column((self.cards, 1), row((self.message, 1), (self.missing_card, 1)))
        self.arrange(
            column(self.setup, self.problem, (row((table, 14), (side, 5), spacing=MARGIN), 1)),
            self.pause_button,
        )

        self.cards.picked.connect(self._pick)
        self.cards.notice_clicked.connect(self._turn_up)
        self.setup.dealt.connect(self._sit_down)
        self.setup.mode.currentIndexChanged.connect(self._follow_mode)
        self.setup.sets.valueChanged.connect(self._follow_sets)
        self.setup.pack_requested.connect(self.pack_requested)
        appearance().changed.connect(self.refresh)
        self.refresh()
        self.setup.lay_out()

    @property
    def history(self) -> Sitting:
        return self.sitting

    def _sit_down(self, deal: Deal, start: bool) -> None:
        self.sitting = self._latest[deal.mode] = Sitting(deal)
        self._lay_table(deal)
        if start and self.isVisible():
            self.sitting.start()
            self.cards.setFocus()
        self.refresh()

    def _lay_table(self, deal: Deal) -> None:
        """The cards lie as their letters do on the keyboard."""
        variant = deal.variant
        rows = 2 if variant.is_superset and len(deal.opening) <= _MOST_IN_TWO_ROWS else 3
        self.cards.pattern, self.cards.usual = (lambda _: Pattern(rows)), variant.table
        self._positions = "".join(map("".join, zip(*_KEYBOARD[:rows], strict=True)))
        self._name_keys()
        self.no_set_button.setText(tr("None here") if variant.is_superset else tr("No set here"))
        # A message that grew by a line would move the cards.
        self.message.reserve_lines(3 if deal.mode in ("five", "superset") else 2)

    def _name_keys(self) -> None:
        letter = keyboard().letter
        self.cards.letters = [letter(position) for position in self._positions]
        self.cards.update()
        self.pause_button.setToolTip(tr("Key: {key}", key=letter(_PAUSE)))
        self.hint_button.setToolTip(tr("One more card of a set. Key: {key}", key=letter(_HINT)))
        self.no_set_button.setToolTip(
            tr("Deals three more cards, if you are right. Key: {key}", key=letter(_NO_SET))
        )

    def _turn_up(self) -> None:
        if not self.sitting.face_up:
            self._pause_or_resume()

    def _follow_mode(self) -> None:
        self.stop()
        waiting = self._latest.get(self.setup.mode.currentData())
        if waiting and waiting.stage == "paused":
            self._return_to(waiting)
        else:
            self.setup.lay_out()

    def _return_to(self, sitting: Sitting) -> None:
        self.setup.adopt(sitting.deal, start=False)
        self.sitting = self._latest[sitting.deal.mode] = sitting
        self.refresh()

    def _follow_sets(self) -> None:
        """A turn of the wheel must not end a puzzle that has begun."""
        if self.sitting.stage in ("ready", "over") or self.setup.making.running:
            self.setup.lay_out()

    def _pause_or_resume(self) -> None:
        if self.sitting.stage == "over":
            self.setup.deal()
        elif self.sitting.stage == "playing":
            self.sitting.pause()
        else:
            self.sitting.start()
            self.cards.setFocus()
        self.refresh()

    def _pick(self, card: Card) -> None:
        self.sitting.pick(card)
        self.refresh()

    def _call_no_set(self) -> None:
        self.sitting.call_no_set()
        self.refresh()

    def _hint(self) -> None:
        self.sitting.hint()
        self.refresh()

    def refresh(self) -> None:
        sitting, table, stage = self.sitting, self.sitting.table, self.sitting.stage
        marks = (
            dict.fromkeys(sitting.hinted, HINTED)
            | dict.fromkeys(sitting.wrong, WRONG)
            | dict.fromkeys(sitting.picked, PICKED)
        )
        notice = _NOTICES.get(stage, None if table.layout else phrase("Every card taken!"))
        self.cards.show_cards(table.places, marks, notice.shown() if notice else "")
        self.pause_button.setText(_NEXT[stage].shown())
        for control in (self.hint_button, self.no_set_button):
            control.setEnabled(stage == "playing")
        self.undo_button.setEnabled(sitting.can_undo)
        self.score.setText(table.score.shown())
        self.remaining.setText(table.remaining.shown())
        self.found.show_sets(sitting.found_on_show, table.goal, sitting.variant.set_size)
        message = sitting.message(inks().words)
        self.message.say(message.text.shown(), message.tone)
        self.missing_card.setVisible(bool(sitting.explained))
        if sitting.explained:
            self.missing_card.show_superset(sitting.explained)
        self._show_clock()
        if stage == "playing":
            self._ticker.start()
        else:
            self._ticker.stop()
        self.history_changed.emit()

    def _show_clock(self) -> None:
        self.clock.setText(clock_text(self.sitting.seconds))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Only keys that no field wanted get here."""
        commands: dict[int | str, Callable[[], None]] = {
            _PAUSE: self._pause_or_resume,
            _HINT: self._hint,
            _NO_SET: self._call_no_set,
            Qt.Key.Key_Backspace: self.undo,
        }
        for position, card in zip(self._positions, self.sitting.table.places.spots, strict=False):
            if card:
                commands[position] = partial(self._pick, card)
        chord = event.modifiers() & ~(
            Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.KeypadModifier
        )
        key = keyboard().position(event) or event.key()
        if chord or event.isAutoRepeat() or self.setup.is_typing() or key not in commands:
            event.ignore()
        else:
            commands[key]()

    def showEvent(self, event: QShowEvent) -> None:
        keyboard().look()
        self._lookout.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._lookout.stop()
        self.sitting.pause()
        self.refresh()

    def stop(self) -> None:
        self.setup.making.stop()
        self.sitting.pause()
        self.refresh()

    def saved(self) -> dict[str, Any]:
        return self.sitting.to_json()

    def load(self, data: Mapping[str, Any]) -> None:
        self._return_to(Sitting.from_json(data))

    def receive(self, item: object) -> None:
        assert isinstance(item, tuple)
        self.paste(layout_text(item))

    def paste(self, text: str) -> None:
        try:
            self.setup.deal_from(text)
        except InputError as error:
            self.problem.report(error.shown())

    def as_text(self) -> str:
        return layout_text(self.sitting.table.layout) if self.sitting.face_up else ""

    def exports(self) -> list[export.Export]:
        report = self.sitting.report()
        return [
            *export.data(tr("Layout"), lambda: report),
            *export.picture(tr("Cards"), self.cards),
        ]
