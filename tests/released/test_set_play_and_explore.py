"""Both promises, for the settings and exports of Set's Play and Explore."""

from support.hands import click, enter, settle
from support.release import assert_export_kept


def test_play_opens_on_its_puzzle(window, tmp_path):
    view = window.open("set/play")
    settle(view)
    assert view.setup.sets.value() == 4
    view.setup.sets.setValue(6)
    settle(view)
    assert_export_kept(window, tmp_path, "set puzzle", "Layout")
    click(view.setup.mode.buttons["game"])
    enter(view.setup.seed, "41")
    assert_export_kept(window, tmp_path, "set game", "Layout")


def test_explore_opens_on_its_layout(window, tmp_path):
    view = window.open("set/explore")
    assert (view.as_text(), view.in_challenge) == ("3R=0 2R=S 1R=D 1G@0", False)
    assert_export_kept(window, tmp_path, "explore", "Layout")
