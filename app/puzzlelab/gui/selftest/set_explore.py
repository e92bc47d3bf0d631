"""Works Explore through its controls."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from puzzlelab.gui.selftest.hands import Snap, enter, expect
from puzzlelab.gui.setgame.explore.view import ExploreView
from puzzlelab.setgame.cards import third_card


def check(view: ExploreView, snap: Snap) -> None:
    enter(view.entry, "3R=0 2R=S 1R=D, one green striped diamond, 1R@D 2P@0 3G@0")
    expect(len(view.inspector.sets) == 1, "one set")
    box = view.deck.grid.boxes[view.deck.cards.index(third_card(*view.cards[3:5]))]
    QTest.mouseClick(view.deck, Qt.MouseButton.LeftButton, pos=box.center().toPoint())
    expect(len(view.inspector.sets) >= 2, "a clicked card to complete another set")
