"""Hosts a round for two players with a presenter's clicker, in silence."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from puzzlelab.countdown.hosting.gong import gong
from puzzlelab.gui.countdown.hosting.cover import HostCover, host
from puzzlelab.gui.selftest.hands import Snap, click, enter, expect, settle
from puzzlelab.gui.shell.view import View


def check(view: View, snap: Snap) -> None:
    host(view)
    cover = view.window().findChild(HostCover)
    expect(cover, "the hosted match to open")
    assert cover

    def go_on(times: int) -> None:
        for _ in range(times):
            QTest.keyClick(cover, Qt.Key.Key_PageDown)
            settle(view)

    click(cover.sound_button)
    cover.setup.names.setPlainText("Red table, Blue table")
    go_on(4)
    dealt = cover.match.round
    expect(dealt and cover.match.running, "four clicks to start the clock")
    assert dealt
    click(cover.end_button)
    go_on(1)
    for field, distance in zip(cover.declarations.fields, (3, 0), strict=False):
        enter(field, str(dealt.puzzle.target - distance))
    go_on(len(dealt.answer.tiles))
    expect(dealt.answer.value == dealt.puzzle.target, "working that reaches the target")
    expect([each[1:] for each in cover.match.standings] == [(1, 10), (0, 7)], "scores of 10 and 7")
    snap("hosting")
    expect(gong().startswith(b"RIFF"), "a sound for the end of the clock")
    click(cover.leave)
    expect(view.isVisible(), "Close to leave the hosted match")
