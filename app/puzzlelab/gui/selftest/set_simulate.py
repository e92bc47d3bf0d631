"""Works Simulate through its controls."""

from puzzlelab.gui.selftest.hands import Snap, click, enter, expect, settle
from puzzlelab.gui.setgame.simulate.view import SimulateView


def check(view: SimulateView, snap: Snap) -> None:
    # With the menu shut, since Wayland opens a popup only for a real click.
    enter(view.run_menu.seed, "2026")
    view.run_menu.pace.choose("full")
    click(view.run_button)
    settle(view)
    # 29.958 is exact; 15.0 is from twenty million games of a separate program.
    odds = [answer.figure for answer in view.plots.headline.answers]
    expect(odds == ["30:1", "15:1"], "30:1 in a fresh deal and 15:1 during a game")
    click(view.question.stepper.fewer)
    settle(view)
    # 1 in 12.2 has no set, by Knuth's count.
    expect(view.plots.headline.answers[0].figure == "11:1", "11:1 for 11 cards")
    click(view.plots.previous_button)
    click(view.plots.finding_button)
    settle(view)
    expect(view.question.cards.value() == 15, "the finding to ask about 15 cards")
    snap("stuck")
    view.question.cards.setValue(12)
    settle(view)
    for index in reversed(range(view.plot_choice.count())):
        view.plot_choice.setCurrentIndex(index)
        settle(view)
        key = view.study.options.plot
        expect(view.plots.figure.chart.stops, f"the {key} plot to have data")
        if key != "odds":
            snap(key)
    expect(view.study.exact_layouts[6] == 1_649_199_670_560, "the published count for six sets")
    click(view.plots.forget_button)
    view.undo()
    for _ in range(6):
        click(view.step_button)
    view.cards.table.come_to_rest()
    expect(len(view.cards.table.places.new) == 3, "three new cards among those that stayed")
