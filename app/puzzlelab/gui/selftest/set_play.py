"""Works Set's Play through its controls."""

from collections.abc import Iterable

from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtGui import QKeyEvent

from puzzlelab.gui.selftest.hands import Snap, click, expect, settle
from puzzlelab.gui.setgame.play.view import SetPlayView
from puzzlelab.setgame.cards import Card, find_sets
from puzzlelab.setgame.play.tables import SPRINT_SETS


def _type(view: SetPlayView, cards: Iterable[Card]) -> None:
    """QTest types only ASCII, and the letters are those of the user's keyboard."""
    for card in cards:
        letter = view.cards.letters[view.cards.places.spots.index(card)]
        press = QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, letter)
        QCoreApplication.sendEvent(view.cards, press)


def check(view: SetPlayView, snap: Snap) -> None:
    click(view.side.pause_button)
    for _ in range(50):
        table = view.game.table
        if table.over:
            break
        _type(view, table.sets_to_find[0])
    expect(view.message.text().startswith("Finished"), "a game to be played to its end")
    click(view.setup.mode.buttons["race"])
    click(view.side.pause_button)
    _type(view, view.game.table.sets_to_find[0])
    expect(view.side.board.rows[0].points.text() == "1", "a point in a race")
    click(view.setup.mode.buttons["sprint"])
    click(view.side.pause_button)
    for _ in range(SPRINT_SETS):
        _type(view, view.game.table.sets_to_find[0])
    expect(view.summary.isVisible(), "a sprint to end in its summary")
    expect(len(view.summary.laps.laps) == SPRINT_SETS, "a time for each set")
    click(view.pages.button)
    page = view.pages.page
    expect(page and page.headlines[1][0].text() == view.summary.time.text(), "a best sprint")
    click(view.setup.mode.buttons["puzzle"])
    settle(view)
    click(view.side.pause_button)
    layout = view.game.table.layout
    sets = find_sets(layout)
    expect(len(sets) == 6, "a puzzle with six sets")
    _type(view, (*sets[0], *sets[1], *sets[2][:2]))
    expect(len(view.game.table.found) == 2, "two sets to be accepted")
