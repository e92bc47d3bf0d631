"""Works Explore through its controls."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from puzzlelab.gui.selftest.hands import Snap, click, enter, expect
from puzzlelab.gui.setgame.explore.view import ExploreView
from puzzlelab.setgame.cards import third_card


def check(view: ExploreView, snap: Snap) -> None:
    enter(view.entry, "3R=0 2R=S 1R=D, one green striped diamond, 1R@D 2P@0 3G@0")
    expect(view.sets.count() == 1, "one set")
    box = view.deck.table.box_of(third_card(*view.table.cards[3:5]))
    QTest.mouseClick(view.deck.table, Qt.MouseButton.LeftButton, pos=box.center().toPoint())
    expect(view.sets.count() >= 2, "a clicked card to complete another set")
    click(view.mode.buttons["challenge"])
    for card in ("1R@0", "2R@0", "3R@0"):
        enter(view.entry, card)
    expect(view.score.count.text() == "2", "the challenge to refuse the third card of a set")
    view.entry.clear()
    click(view.mode.buttons["check"])
    expect(view.sets.count() >= 2, "the table to be as it was left")
