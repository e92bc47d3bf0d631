"""Train, and a match against the computer, as a player meets them."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from puzzlelab.countdown.explain.guide import GUIDE
from puzzlelab.gui.shell.history import play_history
from support.fit import cut_off
from support.hands import click, settle
from support.playing import act, answer, begin, pick_game, select, turn_to


def reopened(play, launch):
    play.window().close()
    again = launch(size=(900, 520)).open("countdown/play")
    settle(again)
    return again


def test_each_new_technique_has_one_example_and_the_rating_outlasts_a_restart(play, launch):
    assert (play.setup.mode.currentData(), play.desk.rating.text()) == ("train", "Rating 1,300")
    met, rating = set(), 1300
    for got in (True, False, True, True, True):
        technique = play.match.attempt.round.technique
        assert play.area.review.isVisible() == (technique not in met)
        if technique not in met:
            assert str(GUIDE[technique].name) in play.area.review.review.headline
            act(play)
        met.add(technique)
        answer(play) if got else click(play.desk.give_up_button)
        before, rating = rating, play.trainee.ratings.of("television").points
        sign = "+" if got else "−"
        change = f"{sign}{abs(rating - before)}"
        assert play.desk.rating.text() == f"Rating {rating:,} ({change}), still settling"
        said = "" if got else "This idea will come back in new numbers."
        assert (rating > before, play.desk.afterword.toPlainText()) == (got, said)
        act(play)
    assert reopened(play, launch).desk.rating.text().startswith(f"Rating {rating:,}")


def test_a_worked_example_has_the_numbers_of_the_game(play):
    pick_game(play.setup.picker, "Starter")
    review = play.area.review.review
    assert (play.area.review.isVisible(), review.headline[:18]) == (True, "New technique: Sum")
    assert (len(review.tiles), max(map(int, review.tiles)) <= 10) == (4, True)
    assert 5 <= int(review.target) <= 20


def test_enter_adds_a_line_until_the_answer_is_exact(play):
    begin(play, "100 8 5 3 = 792")
    for line in ("100*8", "800-5", "795-3"):
        assert play_history().count() == 0
        QTest.keyClicks(play.desk.editor, line)
        QTest.keyClick(play.desk.editor, Qt.Key.Key_Return)
    assert play.desk.editor.toPlainText() == "100*8\n800-5\n795-3"
    assert play.desk.prompt.text() == "That makes 792 exactly.\nYou score 10."


def test_the_computer_declares_after_the_player_and_a_restart_changes_nothing(play, launch):
    play.setup.seed.setText("7")
    turn_to(play, "match")
    select(play, play.setup.opponent, play.setup.opponent.itemText(3))
    act(play)
    assert (play.desk.afterword.isVisible(), play.setup.opponent.isEnabled()) == (False, False)
    reply = play.match.replies[play.match.attempt.id]
    play = reopened(play, launch)
    act(play)
    click(play.desk.give_up_button)
    settle(play)
    declared, working, points = play.desk.afterword.toPlainText().replace("\xa0", " ").splitlines()
    assert (declared, working.split(";   ")) == (
        f"The computer gets {reply.number} exactly.",
        reply.steps,
    )
    assert points == "The computer scores 10, and you nothing."
    assert (play.desk.score.text(), cut_off(play.window())) == ("You 0, computer 10", [])
    act(play)
    answer(play)
    click(play.desk.leave_button)
    ending = reopened(play, launch).area.ending
    assert [row[4] for row in ending.summary.rows] == ["0", "10"]
    assert ending.score.text() == f"10 – {sum(int(row[6]) for row in ending.summary.rows)}"
    assert cut_off(ending.window()) == []


def test_the_smallest_window_shows_every_column_of_a_match_with_four_large(play, launch):
    play.setup.seed.setText("7")
    turn_to(play, "match")
    pick_game(play.setup.picker, "4 large")
    for _ in range(5):
        act(play)
        click(play.desk.give_up_button)
        settle(play)
    act(play)
    table = reopened(play, launch).area.ending.table
    assert (table.rowCount(), table.columnCount()) == (5, 8)
    assert not table.horizontalScrollBar().isVisible()
