import re

import pytest
from PySide6.QtCore import QLocale, Qt
from PySide6.QtTest import QTest

from puzzlelab.common.wording import use_localisation
from puzzlelab.countdown.play.attempt import Phase
from puzzlelab.countdown.puzzle import GAME_24, Puzzle
from puzzlelab.gui.shell.language import localisation_of
from puzzlelab.gui.widgets.pictures import svg
from support.fit import cut_off
from support.hands import click, enter, paste, press, settle, until
from support.playing import begin, hints, own_clock, pick_game, push


def test_the_target_is_hidden_until_the_clock_starts(play):
    assert (play.stage.target, play.as_text()) == ("?", "")
    click(play.desk.action_button)
    assert play.stage.target == str(play.match.attempt.round.puzzle.target)


def test_an_answer_is_built_by_clicking_with_undo(play, window):
    begin(play)
    assert play.area.hint.words.toPlainText() == ""
    push(play, "100 + 6 * 3")
    click(play.desk.undo_button)
    push(play, "106 / 3")
    assert play.desk.problem.text() == "106 ÷ 3 is not a whole number."
    push(play, "* 3 * 75 - 50 / 25")
    click(play.desk.action_button)
    assert play.desk.prompt.text() == "That makes 952 exactly.\nYou score 10."
    handed = []
    play.handed_over.connect(lambda _, puzzle: handed.append(puzzle))
    click(play.desk.solutions_button)
    settle(window)
    assert window.key == "countdown/solve"
    assert handed == [Puzzle((25, 50, 75, 100, 3, 6), 952)]


def test_at_zero_the_player_declares_and_the_score_runs_on(play):
    begin(play)
    now = own_clock(play)
    now[0] = 30.2
    until(play.desk.declaration.isVisible)
    enter(play.desk.declaration, "927")  # an Enter that was meant for the working
    assert (play.desk.editor.isReadOnly(), play.match.attempt.declared) == (True, None)
    now[0] = 32
    enter(play.desk.declaration, "954")
    now[0] = 1000
    QTest.keyClicks(play.desk.editor, "(100+6) x 3 x 75 /")
    click(play.desk.action_button)
    assert (play.desk.problem.text(), play.match.attempt.phase) == (
        "A number is missing at the end.",
        Phase.SHOWING,
    )
    QTest.keyClicks(play.desk.editor, "25")
    click(play.desk.action_button)
    begin(play, "1 1 2 2 3 3 500")
    click(play.desk.give_up_button)
    settle(play)
    assert play.desk.score.text() == "Score 7 of 10"
    assert play.area.review.review.headline == "500 cannot be made. Here is how to make 81."


def test_a_fault_is_explained_as_it_is_typed(play):
    begin(play)
    QTest.keyClicks(play.desk.editor, "100 + 100")
    assert play.desk.problem.text() == "100 is used too often: it can be used once."


def test_changing_the_level_leaves_a_round_in_play_alone(play):
    begin(play)
    push(play, "100 + 6")
    press(play.setup.picker.level, "Down")
    settle(play)
    assert (play.stage.target, play.desk.editor.toPlainText()) == ("952", "100 + 6 = 106")


def test_the_clock_can_be_changed_or_turned_off(play):
    click(play.setup.fold)
    play.setup.seconds.setValue(90)
    assert play.match.attempt.seconds_left == 90
    click(play.setup.timed)
    assert play.match.attempt.seconds is None


def test_the_24_game(play):
    pick_game(play.setup.picker, "24 game")
    begin(play, "3 3 8 8 24")
    push(play, "8 / 3 3 - 8/3 8 / 1/3")
    click(play.desk.action_button)
    assert play.desk.score.text() == "Score 10 of 10"


def test_a_seed_gives_a_series_of_rounds(play):
    click(play.setup.fold)
    rounds = []
    for seed in ("7", None, "8"):
        enter(play.setup.seed, seed) if seed else click(play.desk.action_button)
        settle(play)
        rounds.append(play.match.attempt.round)
        click(play.desk.give_up_button)
    assert rounds[0] != rounds[1] == rounds[2]


def test_the_edit_menu_undoes_and_redoes_from_inside_the_working(play, window):
    def offered():
        return [window.menus.actions[name].isEnabled() for name in ("Undo", "Redo")]

    begin(play)
    assert offered() == [False, False]
    push(play, "100 + 6")
    QTest.keyClicks(play.desk.editor, "; 106 x 3")
    QTest.keyClick(window.windowHandle(), Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert (play.desk.editor.toPlainText(), offered()) == ("100 + 6 = 106", [True, True])
    click(play.desk.redo_button)
    assert [piece.text() for piece in play.stage.places[:6]] == ["25", "50", "75", "", "318", ""]
    click(play.desk.action_button)
    assert offered() == [False, False]


@pytest.mark.parametrize(
    ("locale", "grouped"),
    [("fr_FR", "7\u202f500"), ("de_DE", "7.500"), ("en_GB", "7,500"), ("ar_EG", "٧٬٥٠٠")],
)
def test_hints_and_the_declaration_are_read_back_as_they_are_shown(play, locale, grouped):
    use_localisation(localisation_of(QLocale(locale)))
    begin(play, "100 75 25 1 = 7525")
    now = own_clock(play)
    steps = hints(play, 4)[-1]
    assert grouped in steps
    paste(play.desk.editor, steps)
    now[0] = 40
    until(play.desk.declaration.isVisible)
    assert play.desk.declaration.text() == play.stage.target == QLocale(locale).toString(7525)
    for _ in range(2):
        click(play.desk.action_button)
    assert (play.match.attempt.declared, play.match.score) == (7525, (10, 10))


def test_a_puzzle_that_is_handed_over_is_played_under_its_own_rules(play):
    play.receive(Puzzle((3, 3, 8, 8), 24, GAME_24))
    settle(play)
    assert (play.stage.target, play.desk.editor.hasFocus()) == ("24", True)
    assert "fractions are allowed" in play.desk.prompt.text()


def test_all_of_it_fits_the_least_window(launch):
    window = launch(size=(900, 520))
    play = window.open("countdown/play")
    begin(play)
    click(play.setup.fold)
    hints(play, 5)
    QTest.keyClicks(play.desk.editor, "100 + 100")
    settle(window)
    assert cut_off(window) == []
    click(play.desk.give_up_button)
    settle(window)
    assert cut_off(window) == []


def test_a_saved_match_comes_back_with_its_clock_waiting(play, window, launch):
    begin(play, "1 2 3 6")
    push(play, "2 * 3")
    click(play.desk.action_button)
    pick_game(play.setup.picker, "2 large")
    begin(play)
    push(play, "100 + 6")
    window.close()
    again = launch().open("countdown/play")
    settle(again)
    assert (again.desk.score.text(), again.stage.target) == ("Score 10 of 10", "?")
    assert (again.setup.picker.game.text(), again.desk.action_button.text()) == (
        "Television, 2 large",
        "Go on",
    )
    click(again.desk.action_button)
    assert (again.stage.target, again.desk.editor.toPlainText()) == ("952", "100 + 6 = 106")


def test_a_presentation_hides_the_setup_but_not_its_faults(play):
    play.present(True)
    play.paste("25 50 x")
    assert not play.setup.isVisible()
    assert play.desk.problem.isVisible()


def test_the_stage_shows_the_clock_the_pick_and_the_seed(play):
    enter(play.setup.seed, "7")
    settle(play)
    assert play.setup.round_seed.text() == "this round: 7"
    begin(play)
    now = own_clock(play)
    now[0] = 17.5
    push(play, "100 + 6 50 *")
    lit = [piece.text() for piece in (*play.stage.places, *play.stage.signs.values()) if piece.lit]
    assert lit == ["50", "×"]
    drawn = re.findall(r">([^<]+)</text>", svg(play.stage, "").decode())
    assert drawn == ["952", "13", "25", "50", "75", "3", "106"]
    click(play.desk.give_up_button)
    assert play.desk.prompt.property("role") == "error"
