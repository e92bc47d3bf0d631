"""The Play view: the solo game and the puzzle."""

from typing import ClassVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QPushButton

from puzzlelab.common import figures
from puzzlelab.common.clock import clock_text
from puzzlelab.common.errors import InputError, listed
from puzzlelab.gui import export
from puzzlelab.gui.setgame.inspector import layout_menu
from puzzlelab.gui.setgame.marks import HINTED, PICKED, WRONG
from puzzlelab.gui.setgame.painter import inks
from puzzlelab.gui.setgame.play.found import FoundSets
from puzzlelab.gui.setgame.play.setup import PlaySetup
from puzzlelab.gui.setgame.table import CardTable
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.view import View
from puzzlelab.gui.widgets.controls import Text, button, column, heading, panel, row
from puzzlelab.gui.widgets.theme import MARGIN, appearance, sized
from puzzlelab.setgame.cards import WHAT_A_SET_IS, Card, layout_text
from puzzlelab.setgame.notation import parse_layout
from puzzlelab.setgame.play.tables import GameTable, Sitting, Table, WrongCallError
from puzzlelab.setgame.reports import layout_report

LETTERS = "QAZWSXEDCRFVTGBYHNUJM"
"""Down each column of the keyboard, as the cards lie."""

_HOW = (f"{WHAT_A_SET_IS} Click three, or type their letters.", "muted")


class _OnceButton(QPushButton):
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second half of a double click must not deal again."""


class PlayView(View):
    keys: ClassVar = {
        "Letters": "Pick the card that shows the letter",
        "Arrows, Space": "Move among the cards, and pick one",
        "P": "Start, pause or resume",
        "I": "Hint",
        "O": "No set here",
        "Backspace": "Undo",
    }

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.setup = PlaySetup(settings)
        self.cards = CardTable("Cards in play", pickable=True)
        self.cards.letters = LETTERS
        self.clock, self.score = heading("", 2.4), Text(wrap=True)
        self.message = Text()
        sized(self.message, 1.15)
        self.message.reserve_lines(2)
        self.pause_button = button("Start", self._pause_or_resume, "primary", "Key: P")
        self.hint_button = button("Hint", self._hint, tip="One more card of a set. Key: I")
        self.undo_button = button("Undo", self.undo, tip="Key: Backspace")
        self.no_set_button = _OnceButton("No set here")
        self.no_set_button.setToolTip("Deals three more cards, if you are right. Key: O")
        self.no_set_button.clicked.connect(self._call_no_set)
        self.found = FoundSets()
        self._ticker = QTimer(self, interval=250)
        self._ticker.timeout.connect(self._show_clock)
        self._picked: list[Card] = []
        self._wrong: list[Card] = []

        side = panel(
            row(self.clock, None, self.pause_button),
            self.score,
            row(self.hint_button, self.undo_button, (self.no_set_button, 1)),
            (self.found, 1),
            row(None, layout_menu(self, "set/play", self.cards)),
        )
        side.setFixedWidth(max(300, side.minimumSizeHint().width()))
        table = column((self.cards, 1), self.message)
        self.arrange(
            column(self.setup, (row((table, 1), side, spacing=MARGIN), 1)), self.pause_button
        )

        self.cards.picked.connect(self._pick)
        self.setup.dealt.connect(self._sit_down)
        self.setup.worksheet_requested.connect(self.export_requested)
        appearance().changed.connect(self._refresh)
        self._sit_down(GameTable.deal(0), start=False)  # face down, until the real deal comes
        self.setup.lay_out()

    @property
    def _paused(self) -> bool:
        return not self.sitting.clock.running and not self.sitting.table.over

    def _sit_down(self, table: Table, start: bool) -> None:
        self.sitting = Sitting(table)
        if start and self.isVisible() and not table.over:
            self.sitting.clock.start()
            self.cards.setFocus()
        self._moved(*_HOW)

    def _pause_or_resume(self) -> None:
        if self.sitting.table.over:
            self.setup.deal()
        elif self._paused:
            self.sitting.clock.start()
            self.cards.setFocus()
        else:
            self.sitting.clock.stop()
        self._refresh()

    def _pick(self, card: Card) -> None:
        if not self.sitting.clock.running:
            return
        self._wrong = []
        picked = [each for each in self._picked if each != card]
        self._picked = picked if card in self._picked else [*picked, card]
        if len(self._picked) < 3:
            self._refresh()
            return
        try:
            self.sitting.take(self._picked, inks().words)
        except InputError as error:
            self._moved(
                str(error), "error", self._picked if isinstance(error, WrongCallError) else []
            )
        else:
            self._moved("A set!", "good")

    def _call_no_set(self) -> None:
        if self.sitting.clock.running:
            try:
                self.sitting.call_no_set()
            except InputError as error:
                self._moved(str(error), "error")
            else:
                self._moved("Right: there was no set. Here are three more cards.", "good")

    def _hint(self) -> None:
        if self.sitting.clock.running:
            hinted = self.sitting.hint()
            names = (card.name(inks().words) for card in hinted)
            self._moved(f"A set has {listed(names)}." if hinted else "There is no set here.", "")

    def undo(self) -> None:
        if self._picked:
            self._picked.pop()
            self._refresh()
        elif self.sitting.can_undo and not self._paused:
            self.sitting.undo()
            self._moved("Undone.", "muted")

    def _moved(self, message: str, role: str, wrong: list[Card] | None = None) -> None:
        self._picked, self._wrong = [], wrong or []
        over = self.sitting.table.over
        self._said = (self._summary(), "good") if over else (message, role)
        self._refresh()

    def _summary(self) -> str:
        sitting, table = self.sitting, self.sitting.table
        sets, seconds = len(table.found), sitting.clock.seconds
        pace = f", {figures.decimal(seconds / sets, 1)} seconds each" if sets else ""
        left = f" {figures.counted(len(table.layout), 'card')} left over." * isinstance(
            table, GameTable
        )
        return (
            f"Finished! {figures.counted(sets, 'set')} in {clock_text(seconds)}{pace}, with "
            f"{figures.counted(sitting.hints, 'hint')} and "
            f"{figures.counted(sitting.mistakes, 'mistake')}.{left}"
        )

    def _refresh(self) -> None:
        sitting, table, paused = self.sitting, self.sitting.table, self._paused
        fresh = paused and not sitting.clock.seconds
        self.setup.in_play = not fresh and not table.over
        marks = dict.fromkeys(sitting.hinted, HINTED) | dict.fromkeys(self._wrong, WRONG)
        notice = "Press Start" if fresh else "Paused" if paused else ""
        cleared = "Every card taken!" if not table.layout else ""
        self.cards.show_cards(
            table.layout, marks | dict.fromkeys(self._picked, PICKED), notice or cleared
        )
        self.pause_button.setText(
            "Again" if table.over else "Start" if fresh else "Resume" if paused else "Pause"
        )
        for control in (self.hint_button, self.no_set_button):
            control.setEnabled(sitting.clock.running)
        self.undo_button.setEnabled(not paused and bool(sitting.can_undo or self._picked))
        if isinstance(table, GameTable):
            places = 0
            found = figures.counted(len(table.found), "set")
            self.score.setText(f"{found} found · {len(table.deck)} cards in the deck")
        else:
            places = len(table.found) + len(table.sets_to_find)
            self.score.setText(f"{len(table.found)} of {figures.counted(places, 'set')} found")
        self.found.show_sets(() if paused else table.found, places)
        self.message.say(*(_HOW if paused else self._said))  # a hint would name hidden cards
        self._show_clock()
        if sitting.clock.running:
            self._ticker.start()
        else:
            self._ticker.stop()

    def _show_clock(self) -> None:
        self.clock.setText(clock_text(self.sitting.clock.seconds))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Only keys that no field wanted get here. `key` is the same whatever Caps Lock says."""
        commands = {
            Qt.Key.Key_P: self._pause_or_resume,
            Qt.Key.Key_I: self._hint,
            Qt.Key.Key_O: self._call_no_set,
            Qt.Key.Key_Backspace: self.undo,
        }
        letters = dict(zip(map(ord, LETTERS), self.sitting.table.layout, strict=False))
        chord = event.modifiers() & ~(
            Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.KeypadModifier
        )
        if chord or event.isAutoRepeat() or self.setup.is_typing():
            event.ignore()
        elif event.key() in letters:
            self._pick(letters[event.key()])
        elif command := commands.get(Qt.Key(event.key())):
            command()
        else:
            event.ignore()

    def hideEvent(self, event: QHideEvent) -> None:
        self.stop()

    def stop(self) -> None:
        self.setup.making.stop()
        self.sitting.clock.stop()
        self._refresh()

    def receive(self, item: object) -> None:
        assert isinstance(item, tuple)
        self.setup.deal_from(item)

    def paste(self, text: str) -> None:
        try:
            self.receive(parse_layout(text, inks().words))
        except InputError as error:
            self.setup.problem.report(str(error))

    def as_text(self) -> str:
        return "" if self._paused else layout_text(self.sitting.table.layout)

    def exports(self) -> list[export.Export]:
        layout, parameters = self.sitting.table.layout, self.setup.parameters
        offered = export.data("Layout", lambda: layout_report(layout, **parameters))
        return [*offered, *export.picture("Cards", self.cards), self.setup.worksheet()]
