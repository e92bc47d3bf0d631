"""Both promises, for Solve's settings and exports."""

from puzzlelab.countdown.solving.methods import CHAINS, PADDED
from support.hands import click, settle
from support.release import assert_export_kept


def test_solve_opens_on_its_puzzle_rules_and_map(window, tmp_path):
    view = window.open("countdown/solve")
    settle(view)
    assert view.options.methods[PADDED].isChecked()
    click(view.results.filter_button)
    click(view.results.filter_button.form.operators["/"])
    view.results.filter_button.panel.close()
    for name in ("Solutions", "Target map"):
        assert_export_kept(window, tmp_path, "solve", name)
    view.options.methods[CHAINS].setChecked(True)
    settle(view)
    assert_export_kept(window, tmp_path, "chains", "Solutions")
