"""Goes through the whole lesson with a presenter's clicker."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from puzzlelab.gui.selftest.hands import Snap, click, expect, settle
from puzzlelab.gui.setgame.lesson.cover import LessonCover
from puzzlelab.gui.setgame.simulate.view import SimulateView
from puzzlelab.setgame.lesson.screen import Scene


def check(view: SimulateView, snap: Snap) -> None:
    click(view.lesson_button)
    cover = view.window().findChild(LessonCover)
    expect(cover, "the lesson to open")
    assert cover
    settle(cover)
    crosses = []
    while not cover.lesson.at_end:
        before = cover.stage.showing
        QTest.keyClick(cover, Qt.Key.Key_PageDown)
        screen = cover.stage.showing
        expect(screen != before, f"Page Down to move on from {before.headline!r}")
        if screen.scene is Scene.SUM and screen.figures:
            crosses = [heap.no_sets for heap in screen.heaps]
            snap("lesson")
    # A separate program found 66.4 layouts in 1,000 with no set, over two million games.
    expect(
        crosses and sum(crosses[:-1]) == crosses[-1] in (66, 67), "parts that add up to 66 or 67"
    )
    click(cover.onward)
    expect(view.isVisible(), "Finish to leave the lesson")
