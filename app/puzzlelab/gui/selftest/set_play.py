"""Works Set's Play through its controls."""

from PySide6.QtTest import QTest

from puzzlelab.gui.selftest.hands import Snap, click, expect, settle
from puzzlelab.gui.setgame.play.view import PlayView
from puzzlelab.setgame.cards import find_sets


def check(view: PlayView, snap: Snap) -> None:
    click(view.pause_button)
    for _ in range(50):
        table = view.sitting.table
        if table.over:
            break
        if not table.sets_to_find:
            click(view.no_set_button)
        for card in next(iter(table.sets_to_find), ()):
            QTest.keyClicks(view.cards, view.cards.letters[table.places.spots.index(card)].lower())
    expect(view.message.text().startswith("Finished"), "a game to be played to its end")
    click(view.setup.mode.buttons["puzzle"])
    settle(view)
    click(view.pause_button)
    layout = view.sitting.table.layout
    sets = find_sets(layout)
    expect(len(sets) == 6, "a puzzle with six sets")
    for card in (*sets[0], *sets[1], *sets[2][:2]):
        QTest.keyClicks(view.cards, view.cards.letters[layout.index(card)].lower())
    expect(len(view.sitting.table.found) == 2, "two sets to be accepted")
