"""The Explore view: check a table of cards for sets, or lay as many as can be with none."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from puzzlelab.common.errors import InputError
from puzzlelab.common.undo import Undoable
from puzzlelab.common.wording import ntr, phrase, tr
from puzzlelab.gui import export
from puzzlelab.gui.setgame.explore.deck import DeckMap
from puzzlelab.gui.setgame.explore.score import ChallengeScore
from puzzlelab.gui.setgame.explore.set_list import SetList
from puzzlelab.gui.setgame.grid import FillOrder
from puzzlelab.gui.setgame.inspector import SetExplanation, layout_menu
from puzzlelab.gui.setgame.marks import IN_SET, CardMark
from puzzlelab.gui.setgame.painter import inks
from puzzlelab.gui.setgame.table import CardTable
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.view import View
from puzzlelab.gui.widgets.controls import Switch, button, field
from puzzlelab.gui.widgets.labels import Problem, Text
from puzzlelab.gui.widgets.layouts import column, holder, panel, row
from puzzlelab.gui.widgets.screen_reader import announce
from puzzlelab.gui.widgets.theme import MARGIN, SMALL, appearance, em, headline, sized
from puzzlelab.setgame.cards import Card, Triple, layout_text
from puzzlelab.setgame.challenge import Challenge, WouldMakeSetError
from puzzlelab.setgame.explore import ExploreTable, LayoutExploration
from puzzlelab.setgame.facts import LARGEST_SET_FREE
from puzzlelab.setgame.features import DEFINITION, card_phrase
from puzzlelab.setgame.notation import parse_layout
from puzzlelab.setgame.play.places import Places, rows_in
from puzzlelab.setgame.reports import layout_report
from puzzlelab.setgame.variants import USUAL

_EXAMPLE = Card(number=2, colour=0, shading=2, shape=0)
_HISTORY_KEYS = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
_CHALLENGE_ROWS = FillOrder(5, by_rows=True)


def _remembered(settings: Settings) -> ExploreTable:
    return ExploreTable.restored(
        settings.get("spread", ExploreTable().saved(), ExploreTable.restored)
    )


class ExploreView(View):
    saved_under: ClassVar = "set challenge"
    saved_as: ClassVar = Challenge.Saved
    keys: ClassVar = {
        phrase("Arrows, Space"): phrase("Move among the cards, and add or remove one"),
        phrase("Enter"): phrase("In the list of sets, take the chosen one"),
    }

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._kept = _remembered(settings)
        """The table as this window last read it from the settings, or put it there."""
        self.exploration = LayoutExploration(self._kept)
        self.challenge = Challenge()
        self.mode = Switch(
            tr("Explore"), {"check": tr("Check my table"), "challenge": tr("No-set challenge")}
        )
        settings.keep_choice("mode", self.mode)
        self.score = ChallengeScore()
        self.table = CardTable(tr("Your table"), pickable=True)
        self.entry, self.problem = field(tr("Cards to add")), Problem()
        self.undo_button = button(tr("Undo"), self.undo)
        self.clear_button = button("", lambda: self._try(lambda: self.model.lay_out(())))
        self.answer, self.size_note = headline(Text(), 2.0), sized(Text(role="muted"), 1.15)
        self.take_button = button(
            tr("Take this set"), self._take, tip=tr("The other cards keep their places")
        )
        self.sets, self.explanation = SetList(), SetExplanation()
        definition = Text(DEFINITION.shown(), "muted", wrap=True)
        definition.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._results = QStackedWidget()
        self._results.addWidget(definition)
        self._results.addWidget(holder(column((self.sets, 1), self.explanation, spacing=0)))
        self.deck = DeckMap()

        menu = layout_menu(self, "set/explore", self.table)
        self.backstage += [menu, self.deck.fold]
        self._found = panel(
            row(self.answer, self.size_note, None, self.take_button),
            (self._results, 1),
            spacing=SMALL,
        )
        # What they hold must not change their shares of the room, or the cards would move.
        self._results.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        left = column(
            self.score,
            self.entry,
            self.problem,
            (self.table, 5),
            (self._found, 4),
            spacing=SMALL + 2,
        )
        buttons = (self.undo_button, self.clear_button, menu, self.deck.fold)
        top = row(self.mode, None, *buttons, spacing=SMALL)
        halves = row((left, 1), (self.deck, 1), spacing=MARGIN)
        self.arrange(column(top, (halves, 1), spacing=SMALL + 2), self.deck.table)

        for cards in (self.table, self.deck.table):
            cards.picked.connect(self._toggle)
        self.sets.chosen.connect(self._choose)
        self.sets.taken.connect(self._take)
        self.entry.returnPressed.connect(self._add_typed)
        self.entry.installEventFilter(self)
        self.mode.currentIndexChanged.connect(self._change_mode)
        appearance().changed.connect(self.refresh)
        self.refresh()

    @property
    def in_challenge(self) -> bool:
        return bool(self.mode.currentData() == "challenge")

    @property
    def model(self) -> LayoutExploration | Challenge:
        """The one on show. Each keeps its own cards and its own moves to undo."""
        return self.challenge if self.in_challenge else self.exploration

    @property
    def history(self) -> Undoable:
        return self.model.history

    def _change_mode(self) -> None:
        self.refresh()
        self.table.come_to_rest()

    def _try(self, move: Callable[[], object], culprit: QWidget | None = None) -> bool:
        """Make a move and show it, or show why it is refused."""
        try:
            move()
        except WouldMakeSetError as refusal:
            self.refresh(refusal)
        except InputError as error:
            self.problem.report(error.shown(), culprit)
        else:
            self.refresh()
            return True
        return False

    def _toggle(self, card: Card) -> None:
        self._try(lambda: self.model.toggle(card))

    def _choose(self, cards: Triple) -> None:
        self.exploration.choose(cards)
        self.refresh()

    def _take(self) -> None:
        self.exploration.take()
        self.refresh()

    def _add_typed(self) -> None:
        text, words = self.entry.text(), inks().words
        if self._try(lambda: self.model.add(parse_layout(text, words), words), self.entry):
            self.entry.setText("")  # which, unlike clear, the field cannot undo
        elif self.problem.isHidden():  # no slip to mend, so the next card typed replaces it
            self.entry.selectAll()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """While the field is empty, Undo and Redo are for the cards."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            return not self.entry.text() and any(map(event.matches, _HISTORY_KEYS))
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A card can be typed wherever the focus is."""
        if event.text().isalnum() and not event.modifiers() & Qt.KeyboardModifier.AltModifier:
            self.entry.setFocus()
            self.entry.insert(event.text())
        else:
            event.ignore()

    def refresh(self, refusal: WouldMakeSetError | None = None) -> None:
        example = {"name": card_phrase(_EXAMPLE, inks().words), "code": str(_EXAMPLE)}
        self.entry.setPlaceholderText(tr("Type a card: {name}, or {code} for short", **example))
        self.problem.dismiss()
        self.undo_button.setEnabled(self.history.can_undo)
        self.clear_button.setText(tr("Start again") if self.in_challenge else tr("Clear"))
        self.clear_button.setEnabled(bool(self.model.layout))
        self.score.setVisible(self.in_challenge)
        self._found.setVisible(not self.in_challenge)
        if self.in_challenge:
            self._show_challenge(refusal)
        else:
            self._show_exploration()
        self.history_changed.emit()

    def _show_challenge(self, refusal: WouldMakeSetError | None) -> None:
        self.table.usual, self.table.pattern = LARGEST_SET_FREE, lambda _: _CHALLENGE_ROWS
        marks = dict.fromkeys(refusal.cards if refusal else (), IN_SET)
        self._show_cards(self.challenge.table.places, marks)
        self.score.follow(self.challenge)
        self.deck.follow_challenge(self.challenge, refusal)
        count = ntr("{count} card", "{count} cards", len(self.challenge.layout))
        announce(self, f"{count}. {self.challenge.advice.shown()}")

    def _show_exploration(self) -> None:
        model, chosen = self.exploration, self.exploration.chosen
        if model.table != self._kept:
            self._kept = model.table
            self.settings.put("spread", self.saved())
        self._found.setMinimumHeight(em(11.4))  # for the 14 sets that 12 cards can hold
        self._found.setMaximumHeight(em(16))
        self.take_button.setEnabled(chosen is not None)
        self.table.usual = USUAL.table
        self.table.pattern = lambda _: FillOrder(model.table.across, by_rows=True)
        self._show_cards(model.table.places, dict.fromkeys(chosen or (), IN_SET))
        self.answer.say(model.answer.shown(), "" if model.layout else "muted")
        self.size_note.setText(model.size.shown() if model.layout else "")
        self.sets.show_sets(model.sets, chosen)
        if chosen:
            self.explanation.show_set(chosen)
        self._results.setCurrentIndex(1 if chosen else 0)
        self.deck.follow_table(model)
        announce(self, f"{self.answer.text()} {self.size_note.text()}")

    def _show_cards(self, places: Places, marks: Mapping[Card, CardMark]) -> None:
        empty = "" if places.cards else tr("Click the deck. Cards go here, row by row")
        self.table.show_cards(places, marks, empty)

    def saved(self) -> ExploreTable.Saved:
        return self.exploration.table.saved()

    def load(self, saved: ExploreTable.Saved) -> None:
        """A view that is only being given back its own table stays in the challenge."""
        table = ExploreTable.restored(saved)
        if table != self.exploration.table or self.isVisible():
            self.mode.choose("check")
        self.exploration.history.move_to(table)
        self.refresh()

    def saved_games(self) -> dict[str, Challenge.Saved]:
        begun = self.challenge.best or self.challenge.layout
        return {"challenge": self.challenge.saved()} if begun else {}

    def load_game(self, saved: Challenge.Saved) -> None:
        self.challenge.load(saved)
        self.refresh()

    def clear(self) -> None:
        self.receive(())

    def receive(self, item: object) -> None:
        """Another view's cards are a table to check."""
        self.mode.choose("check")
        if isinstance(item, tuple):
            self._try(lambda: self.exploration.lay_out(item))
        else:
            self.paste(str(item))

    def paste(self, text: str) -> None:
        self._try(lambda: self._lay_out(text))

    def _lay_out(self, text: str) -> None:
        layout = parse_layout(text, inks().words)
        if self.in_challenge:
            self.challenge.lay_out(layout)
        else:
            self.exploration.lay_out(layout, rows_in(text, layout))

    def as_text(self) -> str:
        return layout_text(self.model.layout)

    def exports(self) -> list[export.Export]:
        layout = self.model.layout
        return [
            *export.data(tr("Layout"), lambda: layout_report(layout)),
            *export.picture(tr("Cards"), self.table),
            *export.picture(tr("Deck"), self.deck.table),
        ]
