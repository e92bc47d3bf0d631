"""Works Simulate through its controls."""

from puzzlelab.gui.selftest.hands import Snap, click, enter, expect, settle
from puzzlelab.gui.setgame.simulate.view import SimulateView


def check(view: SimulateView, snap: Snap) -> None:
    click(view.what_if)
    enter(view.options.seed, "2026")
    view.options.pace.setCurrentIndex(view.options.pace.findData("full"))
    click(view.what_if)
    click(view.run_button)
    settle(view)
    # 29.958 is exact; 15.0 is from twenty million games of a separate program.
    odds = [answer.figure for answer in view.plots.headline.answers]
    expect(odds == ["30:1", "15:1"], "30:1 in a fresh deal and 15:1 during a game")
    for index in reversed(range(view.plot_choice.count())):
        view.plot_choice.setCurrentIndex(index)
        settle(view)
        key = view.study.options.plot
        expect(view.plots.figure.chart.stops, f"the {key} plot to have data")
        if key != "odds":
            snap(key)
    expect(view.study.exact_layouts[6] == 1_649_199_670_560, "the published count for six sets")
    for _ in range(6):
        click(view.step_button)
    view.cards.table.come_to_rest()
    expect(len(view.cards.table.places.new) == 3, "three new cards among those that stayed")
