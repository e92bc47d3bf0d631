"""Works Solve through its controls."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from puzzlelab.gui.countdown.solve.view import SolveView
from puzzlelab.gui.selftest.hands import Snap, enter, expect, settle


def check(view: SolveView, snap: Snap) -> None:
    for field, tile in zip(view.input.fields, (1, 3, 7, 10, 25, 50), strict=False):
        field.selectAll()
        QTest.keyClicks(field, str(tile))
    enter(view.input.target, "765")
    settle(view)
    expect(view.list.rows.rowCount() == 12, "twelve solutions of Hutton's example")
    expect(view.detail.expression and view.detail.expression.value == 765, "one to be selected")
    found = view.map.grid.found
    expect(found and not found.tiles_needed[831 - 100], "the map to show 831 as out of reach")
    QTest.keyClick(view.list, Qt.Key.Key_Down)
    QTest.keyClick(view.list, Qt.Key.Key_Down)
