import pytest
from PySide6.QtTest import QTest

from puzzlelab.common.clock import Clock
from puzzlelab.countdown.play.attempt import Phase
from support.hands import click, enter, press, settle, until


@pytest.fixture
def play(window):
    view = window.open("countdown/play")
    settle(view)
    return view


def begin(play, puzzle="25 50 75 100 3 6 = 952"):
    enter(play.setup.entry, puzzle)
    settle(play)


def push(play, keys):
    for key in keys.split():
        click(
            play.stage.signs.get(key)
            or next(p for p in play.stage.places if p.text() == key and p.isVisible())
        )


def test_the_target_is_hidden_until_the_clock_starts(play):
    assert (play.stage.target, play.as_text()) == ("?", "")
    click(play.action_button)
    assert play.stage.target == str(play.attempt.round.puzzle.target)


def test_an_answer_is_built_by_clicking_with_undo(play, window):
    begin(play)
    assert play.hints.text() == ""
    push(play, "100 + 6 * 3")
    click(play.undo_button)
    push(play, "106 / 3")
    assert play.problem.text() == "106 ÷ 3 is not a whole number."
    push(play, "* 3 * 75 - 50 / 25")
    click(play.action_button)
    assert play.prompt.text() == "That makes 952 exactly.\nYou score 10."
    assert "75 × 6 ÷ 50 × (100 + 3) + 25 = 952" in play.hints.text()
    click(play.solutions_button)
    settle(window)
    assert (window.key, window.view.status.text()) == ("countdown/solve", "2 solutions.")


def test_at_zero_the_player_declares_and_the_score_runs_on(play):
    begin(play)
    now = [0]
    play.attempt.clock = Clock(lambda: now[0])
    play.attempt.clock.start()
    now[0] = 30.2
    until(play.declaration.isVisible)
    enter(play.declaration, "927")  # an Enter that was meant for the working
    assert (play.editor.isReadOnly(), play.attempt.declared) == (True, None)
    now[0] = 32
    enter(play.declaration, "954")
    now[0] = 1000
    QTest.keyClicks(play.editor, "(100+6) x 3 x 75 /")
    click(play.action_button)
    assert (play.problem.text(), play.attempt.phase) == (
        "A number is missing at the end.",
        Phase.SHOWING,
    )
    QTest.keyClicks(play.editor, "25")
    click(play.action_button)
    begin(play, "1 1 2 2 3 3 500")
    click(play.give_up_button)
    assert play.score.text() == "Score 7 of 10"
    assert play.hints.text().startswith("The best is 419 away")


def test_a_fault_is_explained_as_it_is_typed(play):
    begin(play)
    QTest.keyClicks(play.editor, "100 + 100")
    assert play.problem.text() == "100 is used too often: it can be used once."


def test_changing_the_level_leaves_a_round_in_play_alone(play):
    begin(play)
    push(play, "100 + 6")
    press(play.setup.level, "Down")
    settle(play)
    assert (play.stage.target, play.editor.toPlainText()) == ("952", "100 + 6 = 106")


def test_the_clock_can_be_changed_or_turned_off(play):
    click(play.setup.fold)
    play.setup.seconds.setValue(90)
    assert play.attempt.seconds_left == 90
    click(play.setup.timed)
    assert play.attempt.seconds is None


def test_hints_give_one_step_at_a_time(play):
    begin(play)
    for _ in range(2):
        click(play.hint_button)
    assert play.hints.text() == "Hint:\n75 × 6 = 450\n450 ÷ 50 = 9"


def test_the_24_game(play):
    press(play.setup.game, "End")
    begin(play, "3 3 8 8 24")
    push(play, "8 / 3 3 - 8/3 8 / 1/3")
    click(play.action_button)
    assert play.score.text() == "Score 10 of 10"


def test_a_seed_gives_a_series_of_rounds(play):
    click(play.setup.fold)
    rounds = []
    for seed in ("7", None, "8"):
        enter(play.setup.seed, seed) if seed else click(play.setup.new_button)
        settle(play)
        rounds.append(play.attempt.round)
    assert rounds[0] != rounds[1] == rounds[2]
