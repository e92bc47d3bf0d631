"""Works Whole game through its controls."""

from puzzlelab.gui.countdown.census.view import CensusView
from puzzlelab.gui.selftest.hands import Snap, click, expect


def check(view: CensusView, snap: Snap) -> None:
    expect(sum(view.game.census.by_large) == 10_871_986, "the published number of solvable rounds")
    expect(view.game.advice is not None and view.game.advice.pick == 1, "one large to be advised")
    for key, segment in reversed(view.pages.buttons.items()):
        click(segment)
        if key != "large":
            snap(key)
