"""Both promises, for the settings and exports of Countdown's Play and Whole game."""

from dataclasses import replace

from puzzlelab.common.work import result_of
from puzzlelab.countdown.puzzle import Puzzle
from puzzlelab.countdown.rounds.round import prepare_round
from support.hands import click, settle
from support.release import assert_export_kept


def test_play_keeps_its_options_and_its_export(window, tmp_path):
    view = window.view
    setup = view.setup
    settle(view)
    assert (setup.seconds.value(), setup.timed.isChecked()) == (45, False)
    assert setup.seed.text() == "9"
    assert setup.picker.level.currentText() == "Level 4: Hard"

    def deal(seed, *puzzle):
        """What that seed gave with the grade of the time."""
        view.match.lay_out(replace(result_of(prepare_round(Puzzle(*puzzle))), seed=seed))
        view.go_on()

    deal(7, (100, 50, 25, 6, 10, 5), 927)
    click(view.desk.hint_button)
    settle(view)
    view.desk.editor.setPlainText("(100 + 50) * 6 + 25 + 10 / 5")
    click(view.desk.action_button)
    deal(8, (25, 100, 75, 8, 1, 1), 130)
    settle(view)
    assert_export_kept(window, tmp_path, "rounds", "Rounds")


def test_whole_game_keeps_its_choices(window):
    view = window.open("countdown/census")
    choices = (view.pages, view.ends, view.among)
    assert [each.currentData() for each in choices] == ["hardest", "best", "2"]
    assert view.game.census.large == (12, 37, 62, 87)
