"""Works Simulate through its controls."""

from puzzlelab.gui.selftest.hands import Snap, click, enter, expect, settle
from puzzlelab.gui.setgame.simulate.plots import GAMES
from puzzlelab.gui.setgame.simulate.view import SimulateView
from puzzlelab.setgame.simulation.experiments import Opening


def check(view: SimulateView, snap: Snap) -> None:
    click(view.options.fold)
    enter(view.options.seed, "2026")
    click(view.options.pace.buttons["full"])
    click(view.options.fold)
    click(view.run_button)
    settle(view)
    # 29.958 is exact; 15.0 is from twenty million games of a separate program.
    for experiment, ratio in ((Opening(), 29.958), (GAMES[0], 15.0)):
        tally = view.lab.result(experiment).tally(12)
        expect(tally and tally.ratio and abs(tally.ratio / ratio - 1) < 0.03, f"about {ratio}:1")
    for key, segment in reversed(view.plots.choice.buttons.items()):
        click(segment)
        settle(view)
        expect(view.plots.figure.chart.stops, f"the {key} plot to have data")
        if key != "odds":
            snap(key)
    expect(view.plots.exact[12][6] == 1_649_199_670_560, "the published count of six-set layouts")
