"""The Explore view: check a table of cards for sets, or build one from the whole deck."""

from typing import ClassVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QStackedWidget, QWidget

from puzzlelab.common.errors import InputError
from puzzlelab.common.undo import History
from puzzlelab.common.wording import phrase, tr
from puzzlelab.gui import export
from puzzlelab.gui.setgame.explore.set_list import SetList
from puzzlelab.gui.setgame.grid import FillOrder
from puzzlelab.gui.setgame.inspector import SetExplanation, layout_menu
from puzzlelab.gui.setgame.marks import COMPLETES, IN_SET, PICKED, THIRD, CardMark
from puzzlelab.gui.setgame.painter import inks
from puzzlelab.gui.setgame.table import CardTable
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.view import View
from puzzlelab.gui.widgets.controls import Fold, button, field
from puzzlelab.gui.widgets.labels import Problem, Text, heading
from puzzlelab.gui.widgets.layouts import column, holder, panel, row
from puzzlelab.gui.widgets.theme import MARGIN, SMALL, appearance, em, headline, sized
from puzzlelab.setgame.cards import DECK, Card, Layout, Triple, layout_text
from puzzlelab.setgame.explore import ExploreTable, LayoutExploration, facts_text
from puzzlelab.setgame.features import DEFINITION, card_phrase
from puzzlelab.setgame.notation import parse_layout
from puzzlelab.setgame.play.places import Rows, rows_in
from puzzlelab.setgame.reports import layout_report

MAP = tuple(sorted(DECK, key=lambda card: (card.shape, card.number, card.colour, card.shading)))
"""Shape and number run across; colour and shading run down."""


class DeckMap(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.table = CardTable(tr("The whole deck"), pickable=True)
        self.table.pattern = lambda _: FillOrder(9, stoutest=0.95)
        self.show_safe = QCheckBox(tr("Cross out cards that would complete a set"))
        self.show_safe.setChecked(True)
        self.advice = Text().reserve_lines(3)
        self.facts = Text(role="muted", wrap=True)
        self.fold = Fold(tr("Facts"), self.facts)
        self.fold.toggled.connect(lambda: self.facts.setText(facts_text()))
        self.setLayout(
            column(
                row(heading(tr("The whole deck")), None, self.fold),
                (self.table, 1),
                self.advice,
                self.show_safe,
                self.facts,
                spacing=SMALL + 2,
            )
        )

    def follow(self, exploration: LayoutExploration) -> None:
        marks: dict[Card, CardMark] = {}
        if self.show_safe.isChecked():
            marks |= dict.fromkeys(exploration.completing, COMPLETES)
        if exploration.third:
            marks[exploration.third] = THIRD
        self.table.show_cards(MAP, marks | dict.fromkeys(exploration.layout, PICKED))
        said = (exploration.safety, exploration.about_third(inks().words))
        role = "good" if exploration.is_largest_set_free else ""
        self.advice.say(" ".join(sentence.shown() for sentence in said), role)


_EXAMPLE = Card(number=2, colour=0, shading=2, shape=0)


def _remembered(settings: Settings) -> ExploreTable:
    return ExploreTable.restored(
        settings.get("spread", ExploreTable().saved(), ExploreTable.restored)
    )


class ExploreView(View):
    keys: ClassVar = {
        phrase("Arrows, Space"): phrase("Move among the cards, and add or remove one"),
        phrase("Enter"): phrase("In the list of sets, take the chosen one"),
    }

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.exploration = LayoutExploration(_remembered(settings))
        self.table = CardTable(tr("Your table"), pickable=True)
        self.table.pattern = lambda _: FillOrder(self.exploration.table.across, by_rows=True)
        self.entry, self.problem = field(tr("Cards to add")), Problem()
        self.undo_button = button(tr("Undo"), self.undo)
        self.clear_button = button(tr("Clear"), self.clear)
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
        settings.keep_toggle("show_safe", self.deck.show_safe)

        menu = layout_menu(self, "set/explore", self.table)
        self.backstage += [menu, self.deck.fold, self.deck.show_safe]
        title = heading(tr("Check my table"))
        self._found = panel(
            row(self.answer, self.size_note, None, self.take_button),
            (self._results, 1),
            spacing=SMALL,
        )
        # What they hold must not change their shares of the room, or the cards would move.
        self._results.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        left = column(
            row(title, None, self.undo_button, self.clear_button, menu, spacing=SMALL),
            self.entry,
            self.problem,
            (self.table, 5),
            (self._found, 4),
            spacing=SMALL + 2,
        )
        self.arrange(row((left, 1), (self.deck, 1), spacing=MARGIN), self.deck.table)

        for cards in (self.table, self.deck.table):
            cards.picked.connect(self._toggle)
        self.sets.chosen.connect(self._choose)
        self.sets.taken.connect(self._take)
        self.entry.returnPressed.connect(self._add_typed)
        self.deck.show_safe.toggled.connect(self.refresh)
        appearance().changed.connect(self.refresh)
        self.refresh()

    @property
    def history(self) -> History[ExploreTable]:
        return self.exploration.history

    def _toggle(self, card: Card) -> None:
        self.exploration.toggle(card)
        self.refresh()

    def _choose(self, cards: Triple) -> None:
        self.exploration.choose(cards)
        self.refresh()

    def _take(self) -> None:
        self.exploration.take()
        self.refresh()

    def _add_typed(self) -> None:
        words = inks().words
        try:
            self.exploration.add(parse_layout(self.entry.text(), words), words)
        except InputError as error:
            self.problem.report(error.shown(), self.entry)
        else:
            self.entry.clear()
            self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A card can be typed wherever the focus is."""
        if event.text().isalnum() and not event.modifiers() & Qt.KeyboardModifier.AltModifier:
            self.entry.setFocus()
            self.entry.insert(event.text())
        else:
            event.ignore()

    def refresh(self) -> None:
        model, chosen = self.exploration, self.exploration.chosen
        if model.table.places != self.table.places:
            self.settings.put("spread", self.saved())
        example = {"name": card_phrase(_EXAMPLE, inks().words), "code": str(_EXAMPLE)}
        self.entry.setPlaceholderText(tr("Type a card: {name}, or {code} for short", **example))
        self._found.setMinimumHeight(em(11.4))  # for the 14 sets that 12 cards can hold
        self._found.setMaximumHeight(em(16))
        self.problem.dismiss()
        self.undo_button.setEnabled(model.history.can_undo)
        self.clear_button.setEnabled(bool(model.layout))
        self.take_button.setEnabled(chosen is not None)
        empty = "" if model.layout else tr("Click the deck. Cards go here, row by row")
        self.table.show_cards(model.table.places, dict.fromkeys(chosen or (), IN_SET), empty)
        self.answer.say(model.answer.shown(), "" if model.layout else "muted")
        self.size_note.setText(model.size.shown() if model.layout else "")
        self.sets.show_sets(model.sets, chosen)
        if chosen:
            self.explanation.show_set(chosen)
        self._results.setCurrentIndex(1 if chosen else 0)
        self.deck.follow(model)
        self.history_changed.emit()

    def saved(self) -> ExploreTable.Saved:
        return self.exploration.table.saved()

    def load(self, saved: ExploreTable.Saved) -> None:
        self.history.move_to(ExploreTable.restored(saved))
        self.refresh()

    def clear(self) -> None:
        self.receive(())

    def receive(self, item: object) -> None:
        if isinstance(item, tuple):
            self._lay_out(item)
        else:
            self.paste(str(item))

    def _lay_out(self, layout: Layout, rows: Rows = ()) -> None:
        try:
            self.exploration.lay_out(layout, rows)
        except InputError as error:
            self.problem.report(error.shown())
        else:
            self.refresh()

    def paste(self, text: str) -> None:
        try:
            layout = parse_layout(text, inks().words)
            self._lay_out(layout, rows_in(text, layout))
        except InputError as error:
            self.problem.report(error.shown())

    def as_text(self) -> str:
        return layout_text(self.exploration.layout)

    def exports(self) -> list[export.Export]:
        layout = self.exploration.layout
        return [
            *export.data(tr("Layout"), lambda: layout_report(layout)),
            *export.picture(tr("Cards"), self.table),
            *export.picture(tr("Deck"), self.deck.table),
        ]
