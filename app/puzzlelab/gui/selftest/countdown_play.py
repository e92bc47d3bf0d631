"""Works Countdown's Play through its controls."""

from PySide6.QtTest import QTest

from puzzlelab.gui.countdown.play.view import PlayView
from puzzlelab.gui.selftest.hands import Snap, click, enter, expect, settle


def check(view: PlayView, snap: Snap) -> None:
    enter(view.setup.entry, "25 50 75 100 3 6 = 952")
    settle(view)
    places, signs = view.stage.places, view.stage.signs
    for piece in (places[3], signs["+"], places[4]):
        click(piece)
    snap("thinking")
    QTest.keyClicks(view.desk.editor, "; 103 x 75 x 6 / 50 + 25")
    click(view.desk.action_button)
    expect(view.match.score == (10, 10), "ten points for an exact answer")
