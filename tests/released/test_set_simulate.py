"""Both promises, for Simulate's settings and exports."""

from support.hands import click, settle
from support.release import SAMPLED, assert_export_kept
from support.simulate_view import select


def test_its_settings_open_whole(window):
    view = window.open("set/simulate")
    plan, options = view.study.plan, view.study.options
    assert (plan.seed, plan.trials, plan.sizes) == (2026, 12_345, (9, 12, 15))
    assert (len(plan.experiments), view.run_menu.pace.currentData()) == (4, "full")
    assert (view.plot_choice.currentData(), options.size, options.cards) == ("endings", 15, 9)
    assert (view.show_menu.as_chance.isChecked(), view.show_menu.hide_answers.isChecked()) == (
        True,
        True,
    )


def test_its_exports_keep_their_keys_and_columns(window, tmp_path):
    view = window.open("set/simulate")
    click(view.run_button)
    for plot in ("odds", "turn", "endings", "histogram"):
        select(view.plot_choice, plot)
        settle(view)
        assert_export_kept(window, tmp_path, f"simulate {plot}", "Tallies", SAMPLED)
    assert_export_kept(window, tmp_path, "simulate histogram", "Exact counts")
