"""Goes through the whole lesson with a presenter's clicker."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from puzzlelab.gui.selftest.hands import Snap, click, expect, settle
from puzzlelab.gui.setgame.lesson.page import LessonPage
from puzzlelab.gui.setgame.simulate.view import SimulateView
from puzzlelab.setgame.lesson.screen import ScreenLayout


def check(view: SimulateView, snap: Snap) -> None:
    click(view.lesson_button)
    page = view.window().findChild(LessonPage)
    expect(page, "the lesson to open")
    assert page
    settle(page)
    crosses = []
    while not page.lesson.at_end:
        before = page.stage.shown
        QTest.keyClick(page, Qt.Key.Key_PageDown)
        screen = page.stage.shown
        expect(screen != before, f"Page Down to move on from {before.headline!r}")
        if screen.layout is ScreenLayout.SUM and screen.figures:
            crosses = [heap.no_sets for heap in screen.heaps]
            snap("lesson")
    # A separate program found 62.5 layouts in 1,000 with no set, over two million games.
    expect(
        crosses and sum(crosses[:-1]) == crosses[-1] in (62, 63), "parts that add up to 62 or 63"
    )
    click(page.onward)
    expect(view.isVisible(), "Finish to leave the lesson")
