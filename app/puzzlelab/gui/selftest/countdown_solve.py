"""Works Solve through its controls."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from puzzlelab.gui.countdown.solve.view import SolveView
from puzzlelab.gui.selftest.hands import Snap, click, enter, expect, settle


def check(view: SolveView, snap: Snap) -> None:
    view.first.setFocus()
    for key in "1 3 7 10 25 50 765":
        QTest.keyClicks(view.focusWidget(), key)
    QTest.keyClick(view.focusWidget(), Qt.Key.Key_Return)
    click(view.map.fold)
    settle(view)
    expect(view.results.list.rows.rowCount() == 12, "twelve solutions of Hutton's example")
    reach = view.map.grid.reach
    expect(reach and not reach.found.tiles_needed[831 - 100], "the map to have 831 out of reach")
    click(view.map.fold)
    enter(view.results.mine, "(25 - 10) x (50 + 1)")
    settle(view)
    expect("51 × 15" in view.results.verdict.text(), "my working to be placed in its family")

    view.paste("100 25 8 3 5 6 = 792")
    view.first.setFocus()
    settle(view)
    expect(view.as_text() == "100 * 8 - 5 - 3", "the easiest solution to be on show")
    expect("800 − 8" in (line.text for line in view.results.map.lines), "its family in the map")
