"""The whole deck as a map, marked for the layout being explored."""

from PySide6.QtWidgets import QCheckBox, QWidget

from puzzlelab.common import figures
from puzzlelab.common.wording import tr
from puzzlelab.gui.setgame.grid import Pattern
from puzzlelab.gui.setgame.marks import COMPLETES, PICKED, THIRD, Mark
from puzzlelab.gui.setgame.painter import inks
from puzzlelab.gui.setgame.table import CardTable
from puzzlelab.gui.widgets.controls import Fold
from puzzlelab.gui.widgets.labels import Text, heading
from puzzlelab.gui.widgets.layouts import column, row
from puzzlelab.gui.widgets.theme import SMALL
from puzzlelab.setgame.cards import DECK, Card
from puzzlelab.setgame.explore import Exploration
from puzzlelab.setgame.facts import deck_facts, layout_count

MAP = tuple(sorted(DECK, key=lambda card: (card.shape, card.number, card.colour, card.shading)))
"""Shape and number run across; colour and shading run down."""


def facts_text() -> str:
    facts = deck_facts()
    one, two, three, four = (
        tr("{sets:n} ({share})", sets=sets, share=figures.round_percent(sets / facts.sets))
        for sets in facts.sets_by_differences.values()
    )
    return tr(
        "{cards:n} cards make {sets:n} sets, and each card is in {each:n}. One feature differs in "
        "{one} of them, two in {two}, three in {three} and all four in {four}. There are "
        "{layouts:n} layouts of 12.",
        cards=facts.cards,
        sets=facts.sets,
        each=facts.sets_per_card,
        one=one,
        two=two,
        three=three,
        four=four,
        layouts=layout_count(12),
    )


class DeckMap(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.table = CardTable(tr("The whole deck"), pickable=True)
        self.table.pattern = lambda _: Pattern(9, stoutest=0.95)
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

    def follow(self, exploration: Exploration) -> None:
        marks: dict[Card, Mark] = {}
        if self.show_safe.isChecked():
            marks |= dict.fromkeys(exploration.completing, COMPLETES)
        if exploration.third:
            marks[exploration.third] = THIRD
        self.table.show_cards(MAP, marks | dict.fromkeys(exploration.layout, PICKED))
        said = (exploration.safety, exploration.about_third(inks().words))
        role = "good" if exploration.is_largest_set_free else ""
        self.advice.say(" ".join(sentence.shown() for sentence in said), role)
