"""The Explore view: the whole deck as a map, and a layout built from it."""

from contextlib import suppress
from typing import ClassVar

from PySide6.QtWidgets import QCheckBox

from puzzlelab.common import figures
from puzzlelab.common.errors import InputError
from puzzlelab.gui import export
from puzzlelab.gui.setgame.inspector import Inspector, layout_menu
from puzzlelab.gui.setgame.marks import COMPLETES, PICKED, THIRD
from puzzlelab.gui.setgame.painter import inks
from puzzlelab.gui.setgame.table import CardTable
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.view import View
from puzzlelab.gui.widgets.controls import Problem, Text, button, column, field, heading, panel, row
from puzzlelab.gui.widgets.tables import TextTable
from puzzlelab.gui.widgets.theme import MARGIN, SMALL, appearance
from puzzlelab.setgame.cards import (
    DECK,
    WHAT_A_SET_IS,
    Card,
    Layout,
    completing_cards,
    layout_text,
    third_card,
)
from puzzlelab.setgame.facts import LARGEST_SET_FREE, deck_facts, layout_count
from puzzlelab.setgame.notation import parse_cards, parse_layout
from puzzlelab.setgame.reports import layout_report

MAP = tuple(sorted(DECK, key=lambda card: (card.shape, card.number, card.colour, card.shading)))
"""Shape and number run across; colour and shading run down."""


class ExploreView(View):
    keys: ClassVar = {"Arrows, Space": "Move around the deck, and add or remove a card"}

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._history: list[Layout] = [parse_cards(settings.get("layout", "", parse_cards))]
        self.deck = CardTable("The whole deck", pickable=True, rows=9)
        cards = CardTable("Your layout", pickable=True)
        self.inspector = Inspector(cards)
        self.entry = field("Cards to add")
        self.problem = Problem()
        self.undo_button = button("Undo", self.undo)
        self.clear_button = button("Clear", lambda: self._change(()))
        self.show_safe = QCheckBox("Cross out cards that would complete a set")
        self.show_safe.setChecked(True)
        settings.keep_toggle("show_safe", self.show_safe)
        self.safety, self.third = Text(wrap=True), Text().reserve_lines(2)

        facts = deck_facts()
        counts = Text(
            f"{facts.cards} cards make {figures.integer(facts.sets)} sets, and each card is in "
            f"{facts.sets_per_card}. There are {figures.integer(layout_count(12))} layouts of 12.",
            "muted",
            wrap=True,
        )
        kinds = facts.sets_by_differences
        self.kinds = TextTable("The four kinds of set", 2)
        self.kinds.show_rows(
            ("Features that differ", *map(str, kinds)),
            [
                ("Sets", *map(figures.integer, kinds.values())),
                ("Share", *(figures.round_percent(sets / facts.sets) for sets in kinds.values())),
            ],
        )

        left = column(
            heading("How many cards can you pick without a set?"),
            Text(WHAT_A_SET_IS, "muted", wrap=True),
            (self.deck, 1),
            self.show_safe,
            self.safety,
        )
        right = column(
            row(
                (self.entry, 1),
                self.undo_button,
                self.clear_button,
                layout_menu(self, "set/explore", cards),
                spacing=SMALL,
            ),
            self.problem,
            (self.inspector, 1),
            self.third,
            panel(counts, self.kinds, spacing=SMALL),
        )
        self.arrange(row((left, 6), (right, 5), spacing=MARGIN), self.deck)

        self.deck.picked.connect(self._toggle)
        cards.picked.connect(self._toggle)
        self.entry.returnPressed.connect(self._add_typed)
        self.show_safe.toggled.connect(self._refresh)
        appearance().changed.connect(self._refresh)
        self._refresh()

    @property
    def cards(self) -> Layout:
        return self._history[-1]

    def _change(self, layout: Layout) -> None:
        if layout != self.cards:
            self._history.append(layout)
        self._refresh()

    def _toggle(self, card: Card) -> None:
        others = tuple(each for each in self.cards if each != card)
        self._change(others if card in self.cards else (*others, card))

    def _add_typed(self) -> None:
        with suppress(InputError):
            typed = self.problem.read(self.entry, lambda text: parse_layout(text, inks().words))
            self.entry.clear()
            self._change(tuple(dict.fromkeys(self.cards + typed)))

    def _refresh(self) -> None:
        layout, words = self.cards, inks().words
        self.settings.put("layout", layout_text(layout))
        self.entry.setPlaceholderText(f"Add: 3R=0, {DECK[0].name(words)}")
        self.problem.dismiss()
        self.undo_button.setEnabled(len(self._history) > 1)
        self.clear_button.setEnabled(bool(layout))
        title = figures.counted(len(layout), "card")
        self.inspector.show_layout(
            layout, title, empty="Click cards in the deck to lay them out here"
        )

        completing = completing_cards(layout)
        marks = dict.fromkeys(completing, COMPLETES) if self.show_safe.isChecked() else {}
        if len(layout) >= 2:
            third = third_card(*layout[-2:])
            marks[third] = THIRD
            where = "which is in the layout" if third in layout else "marked 3 in the deck"
            self.third.say(f"The last two cards make a set with {third.name(words)}, {where}.")
        else:
            self.third.say(
                "Pick any two cards: exactly one third card makes a set with them.", "muted"
            )
        self.deck.show_cards(MAP, marks | dict.fromkeys(layout, PICKED))

        safe = len(DECK) - len(layout) - len(completing)
        state = f"{len(completing)} would complete a set, which leaves {safe} safe."
        if self.inspector.sets:
            self.safety.say(f"Of the other cards, {state}")
        elif len(layout) == LARGEST_SET_FREE:
            self.safety.say(f"{title} and no set: that is the most there can be!", "good")
        else:
            most = f"the most possible is {LARGEST_SET_FREE}"
            self.safety.say(f"{title} and no set; {most}. Of the rest, {state}")

    def undo(self) -> None:
        if len(self._history) > 1:
            self._history.pop()
            self._refresh()

    def receive(self, item: object) -> None:
        assert isinstance(item, tuple)
        self._change(item)

    def paste(self, text: str) -> None:
        try:
            self._change(parse_layout(text, inks().words))
        except InputError as error:
            self.problem.report(str(error))

    def as_text(self) -> str:
        return layout_text(self.cards)

    def exports(self) -> list[export.Export]:
        layout = self.cards
        return [
            *export.data("Layout", lambda: layout_report(layout)),
            *export.picture("Cards", self.inspector.table),
            *export.picture("Deck", self.deck),
        ]
