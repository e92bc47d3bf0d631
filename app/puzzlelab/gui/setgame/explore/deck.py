"""The whole deck to pick from, and what it has to say about the cards that are laid."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from puzzlelab.common.wording import tr
from puzzlelab.gui.setgame.grid import FillOrder
from puzzlelab.gui.setgame.marks import COMPLETES, ON_TABLE, REFUSED, THIRD
from puzzlelab.gui.setgame.painter import inks
from puzzlelab.gui.setgame.table import CardTable
from puzzlelab.gui.widgets.controls import Fold
from puzzlelab.gui.widgets.labels import Text
from puzzlelab.gui.widgets.layouts import LEFT, column, row
from puzzlelab.gui.widgets.screen_reader import announce
from puzzlelab.gui.widgets.theme import SMALL, sized
from puzzlelab.setgame.cards import DECK
from puzzlelab.setgame.challenge import Challenge, WouldMakeSetError
from puzzlelab.setgame.explore import LayoutExploration, facts_text
from puzzlelab.setgame.features import card_phrase

MAP = tuple(sorted(DECK, key=lambda card: (card.shape, card.number, card.colour, card.shading)))
"""Shape and number run across; colour and shading run down."""


class DeckMap(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.table = CardTable(tr("The whole deck"), pickable=True)
        self.table.pattern = lambda _: FillOrder(9, stoutest=0.95)
        self.advice = sized(Text(), 1.1).reserve_lines(3)
        self.advice.setAlignment(LEFT)
        self.refused_set = CardTable(tr("The set that it would make"), usual=3)
        self.refused_set.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.facts = Text(role="muted", wrap=True)
        self.fold = Fold(tr("Facts"), self.facts)
        self.fold.toggled.connect(lambda: self.facts.setText(facts_text()))
        below = row((self.advice, 1), (self.refused_set, 1))
        self.setLayout(column((self.table, 1), below, self.facts, spacing=SMALL + 2))

    def follow_table(self, exploration: LayoutExploration) -> None:
        marks = {exploration.third: THIRD} if exploration.third else {}
        self.table.show_cards(MAP, marks | dict.fromkeys(exploration.layout, ON_TABLE))
        self.advice.say(exploration.about_third(inks().words).shown())
        self.refused_set.hide()

    def follow_challenge(self, challenge: Challenge, refusal: WouldMakeSetError | None) -> None:
        refused = refusal.cards if refusal else ()
        marks = dict.fromkeys(challenge.completing, COMPLETES) | dict.fromkeys(refused, REFUSED)
        self.table.show_cards(MAP, marks | dict.fromkeys(challenge.layout, ON_TABLE))
        if refusal:
            self.advice.say(refusal.shown(), "error")
        else:
            role = "good" if challenge.is_won else "" if challenge.choices else "news"
            self.advice.say(challenge.advice.shown(), role)
        self.refused_set.show_cards(refused)
        self.refused_set.come_to_rest()
        self.refused_set.setVisible(bool(refusal))
        names = [card_phrase(card, inks().words).shown() for card in refused]
        announce(self.refused_set, ", ".join(names))
