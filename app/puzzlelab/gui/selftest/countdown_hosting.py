"""Hosts a round for two players with a presenter's clicker, in silence."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from puzzlelab.countdown.hosting.gong import gong
from puzzlelab.gui.countdown.hosting.page import HostingPage
from puzzlelab.gui.selftest.hands import Snap, click, enter, expect, settle
from puzzlelab.gui.shell.view import View


def check(view: View, snap: Snap) -> None:
    view.page_requested.emit("host", None)
    page = view.window().findChild(HostingPage)
    expect(page, "the hosted match to open")
    assert page

    def go_on(times: int) -> None:
        for _ in range(times):
            QTest.keyClick(page, Qt.Key.Key_PageDown)
            settle(view)

    click(page.sound_button)
    page.setup.names.setPlainText("Red table, Blue table")
    go_on(4)
    dealt = page.match.round
    expect(dealt and page.match.running, "four clicks to start the clock")
    assert dealt
    click(page.end_button)
    go_on(1)
    for field, distance in zip(page.declarations.fields, (3, 0), strict=False):
        enter(field, str(dealt.puzzle.target - distance))
    go_on(len(dealt.answer.tiles))
    expect(dealt.answer.value == dealt.puzzle.target, "working that reaches the target")
    expect([each[1:] for each in page.match.standings] == [(1, 10), (0, 7)], "scores of 10 and 7")
    snap("hosting")
    expect(gong().startswith(b"RIFF"), "a sound for the end of the clock")
    click(page.close_button)
    expect(view.isVisible(), "Close to leave the hosted match")
