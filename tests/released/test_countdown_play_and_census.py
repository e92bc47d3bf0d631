"""Both promises, for the settings and exports of Countdown's Play and Whole game."""

import json

from puzzlelab.gui.progress.recording import play_history
from support.hands import click, enter, settle
from support.release import FOLDER, assert_export_kept


def test_play_keeps_its_options_and_its_export(window, tmp_path):
    view = window.view
    setup = view.setup
    settle(view)
    assert (setup.seconds.value(), setup.timed.isChecked()) == (45, False)
    assert setup.seed.text() == "9"
    assert setup.grade.currentText() == setup.level.currentText() == "All six tiles needed"
    enter(setup.seed, "7")
    settle(view)
    click(view.desk.hint_button)
    settle(view)
    view.desk.editor.setPlainText("(100 + 50) * 6 + 25 + 10 / 5")
    for _ in range(2):
        click(view.desk.action_button)
    settle(view)
    assert_export_kept(window, tmp_path, "rounds", "Rounds")


def test_whole_game_keeps_its_choices(window):
    view = window.open("countdown/census")
    choices = (view.pages, view.ends, view.among)
    assert [each.currentData() for each in choices] == ["hardest", "best", "2"]
    assert view.game.census.large == (12, 37, 62, 87)


def test_a_session_from_before_there_were_modes_goes_on_in_free_play(window):
    """Release 3b4b0cb's own code wrote the file."""
    view, desk = window.view, window.view.desk
    view.load(json.loads((FOLDER.parent / "3b4b0cb" / "countdown_match.json").read_text()))
    assert (view.setup.mode.currentText(), view.setup.game.currentText()) == (
        "Free play",
        "3 large",
    )
    assert (desk.score.text(), desk.caption.text()) == ("Score 7 of 10", "1 round helped")
    assert (desk.editor.toPlainText(), view.match.attempt.seconds_left) == ("100 + 50", 25)
    click(desk.action_button)
    click(desk.give_up_button)
    assert [entry.puzzle for entry in play_history().entries()] == ["100 50 25 6 10 5 -> 927"]
