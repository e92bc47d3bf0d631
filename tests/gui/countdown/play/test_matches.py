"""Matches, the daily round, the coach and Progress, as a player meets them."""

import re
from datetime import date
from unittest.mock import patch

from puzzlelab.countdown import Technique
from puzzlelab.countdown.rounds.draw import Selection
from puzzlelab.gui.shell.history import play_history
from puzzlelab.gui.widgets.pictures import svg
from support.fit import cut_off
from support.hands import click, enter, settle, until
from support.playing import (
    act,
    answer,
    begin,
    hints,
    own_clock,
    pick_game,
    play_alone,
    push,
    select,
    turn_to,
)


def kept():
    return [(each.mode, each.outcome, each.points) for each in play_history().entries()]


def restarted(play, launch):
    play.window().close()
    with patch(f"{type(play).__module__}.date", today=play.today):
        again = launch().open("countdown/play")
    settle(again)
    return again


def test_hints_go_from_the_idea_to_the_steps_and_follow_the_working(play):
    begin(play, "100 8 5 3 = 792")
    assert hints(play, 1) == ["Near multiple. Multiply to get near, then adjust."]
    assert hints(play, 2) == [
        "Near multiple. Multiply to get near, then adjust. 792 is 800 − 8.",
        "100 × 8 = 800",
    ]
    until(lambda: play.area.hint.words.verticalScrollBar().maximum() == 0)
    push(play, "100 + 8")
    assert hints(play, 1)[0].startswith("You cannot make 792 from here.")
    assert play.desk.editor.hasFocus()


def test_a_near_miss_is_repaired_on_the_board(play):
    begin(play, "75 4 10 6 6 = 282")
    answer(play, "75 × 4 − 10 − 6")
    board = play.area.review
    before, after = board.review.sums
    assert (before.text, after.text) == ("75 × 4 − 10 − 6 = 284", "(75 − 6) × 4 + 6 = 282")
    assert "before multiplying" in board.review.headline
    drawn = re.findall(r">([^<]+)</text>", svg(board, "").decode())
    marked = [run.text.strip() for run in after.runs if run.changed]
    assert marked
    assert set(marked) <= set(drawn)
    assert (board.isVisible(), board.review.celebrate) == (True, False)


def test_a_miss_is_shown_the_picture_of_the_idea_and_one_sentence(play):
    begin(play, "100 8 7 3 = 759")
    answer(play, "8 + 7")
    board = play.area.review
    assert board.review.lines == [
        "Here is how to make 759.",
        "The easiest way: Split multiplication",
        "(100 + 8) × 7 + 3 = 759",
        str(play.match.attempt.round.explained.idea),
    ]
    drawn = re.findall(r">([^<]+)</text>", svg(board, "").decode())
    assert {"700", "+ 56", "700 + 56 + 3 = 759"} <= set(drawn)


def test_an_exact_answer_is_celebrated_with_another_way_only_if_that_is_easier(play):
    begin(play, "100 8 5 3 = 792")
    answer(play, "100 × 8 − 3 − 5")
    review = play.area.review.review
    assert (review.celebrate, review.sums, review.way.text) == (True, (), "100 × 8 − 5 − 3")
    assert review.headline == "Spot on! Your technique: Near multiple."
    begin(play, "100 75 25 6 3 4 = 600")
    answer(play, "(75 + 25) × (6 − 4) × 3")
    review = play.area.review.review
    assert review.lines[2:] == [
        "An easier way: Factors",
        "100 × 6 = 600",
        str(review.way.idea),
        "Contestants almost always get such a round.",
    ]
    begin(play, "100 6 = 600")
    push(play, "100 * 6")
    click(play.desk.give_up_button)
    settle(play)
    review = play.area.review.review
    assert (review.celebrate, review.headline[-23:]) == (False, "you did not hand it in.")


def test_the_24_game_hides_its_hand(play):
    turn_to(play, "match")
    pick_game(play.setup.picker, "24 game")
    shown = [(piece.text(), piece.accessibleName()) for piece in play.stage.places[:4]]
    assert (play.stage.target, set(shown)) == ("24", {("?", "Hidden number")})
    act(play)
    tiles = play.match.attempt.round.puzzle.tiles
    assert tuple(int(piece.text()) for piece in play.stage.places[:4]) == tiles


def test_levels_drills_and_games_make_way_for_each_other(play, launch):
    setup = play.setup
    click(setup.fold)
    select(play, setup.picker.level, "Level 4: Hard")
    assert play.match.attempt.round.level == 4
    select(play, setup.picker.level, "Drill: The 937.5 trick")
    assert (setup.picker.game.text(), play.match.attempt.round.technique) == (
        "Television, 4 large",
        "937.5",
    )
    assert launch().open("countdown/play").setup.chosen == setup.chosen
    pick_game(setup.picker, "24 game")
    assert setup.picker.level.currentText() == "Suited to you"
    assert kept() == []


def test_a_match_survives_everything_and_ends_in_a_summary(launch):
    window = launch(size=(900, 520))
    play = window.open("countdown/play")
    play.setup.seed.setText("7")
    play_alone(play)
    for _ in range(2):
        act(play)
        answer(play)
    act(play)
    own_clock(play)[0] = 12
    push(play, f"{play.stage.places[0].text()} + {play.stage.places[1].text()}")
    working = play.desk.editor.toPlainText()
    turn_to(play, "daily")
    turn_to(play, "match")
    act(play)
    window.open("countdown/solve")
    assert play.match.attempt.paused
    window.close()
    window = launch(size=(900, 520))
    play = window.open("countdown/play")
    play.setup.seed.setText("10")
    assert (play.desk.caption.text(), play.desk.score.text()) == ("Round 3 of 5", "Score 20 of 20")
    assert (play.desk.editor.toPlainText(), play.match.attempt.seconds_left) == (working, 18)
    act(play)
    click(play.desk.give_up_button)
    for _ in range(2):
        act(play)
        answer(play)
    assert play.first.text() == "See the summary"
    act(play)
    ending = play.area.ending
    assert (ending.score.text(), ending.standing.text()) == ("40 of 50", "Your best match yet!")
    assert ending.facts.text().startswith("4 of 5 rounds exact")
    assert [cells[4] for cells in ending.summary.rows] == ["10", "10", "0", "10", "10"]
    assert [each.round.seed for each in play.match.attempts] == [7, 8, 9, 10, 11]
    assert [points for _, _, points in kept()] == [10, 10, 0, 10, 10]
    assert cut_off(window) == []

    act(play)
    assert (play.desk.caption.text(), play.desk.score.text()) == ("Round 1 of 5", "No score yet")


def test_a_match_that_is_ended_early_counts_its_last_round(play):
    play_alone(play)
    click(play.setup.fold)
    click(play.setup.rounds.buttons[10])
    act(play)
    click(play.desk.leave_button)
    assert play.area.ending.score.text() == "0 of 10"
    assert play.area.ending.standing.text() == "A match that is ended early sets no record."
    assert kept() == [("match-10", "abandoned", 0)]


def test_the_daily_round_is_the_same_for_everyone_and_comes_once_a_day(play, launch):
    play.today = lambda: date(2026, 3, 1)
    pick_game(play.setup.picker, "24 game")
    turn_to(play, "daily")
    act(play)
    assert play.as_text() == "50 25 6 5 2 9 -> 394"
    answer(play)
    play = restarted(play, launch)
    assert (play.first.text(), play.desk.leave_button.isVisible()) == ("Go to Train", False)
    play.today = lambda: date(2026, 3, 2)
    play = restarted(play, launch)
    act(play)
    assert play.setup.round_seed.text() == "this round: 20260302"
    answer(play)
    click(play.pages.button)
    figure, label = play.pages.page.progress.headlines[-1]
    assert (str(figure), str(label), len(kept())) == ("2 days", "Daily streak", 2)


def test_each_round_is_recorded_once_and_only_a_fair_one_sets_a_record(play, launch):
    enter(play.setup.seed, "7")
    settle(play)
    before_the_end = play.match.saved()
    own_clock(play)[0] = 9
    answer(play)
    assert play.desk.record.isVisible()
    play.load_game(before_the_end)  # as after a crash
    act(play)
    answer(play)
    for seed, help_taken in (("7", 0), ("8", 1)):
        enter(play.setup.seed, seed)
        settle(play)
        hints(play, help_taken)
        answer(play)
        assert not play.desk.record.isVisible()
    begin(play, "2 3 = 6")
    answer(play)
    assert (len(kept()), play_history().best("countdown", "fastest").value) == (4, 9)
    play_history().clear()
    restarted(play, launch)
    assert kept() == []


def test_practice_is_a_drill_in_train_and_alters_no_other_mode(play, launch):
    def top_row(view, mode):
        turn_to(view, mode)
        return view.setup.picker.game.text(), view.setup.picker.level.currentText()

    turn_to(play, "match")
    click(play.setup.fold)
    select(play, play.setup.picker.level, "Level 2: Easy")
    act(play)
    play.pages.practise.emit(Selection(technique=Technique.SPLIT_MULTIPLICATION))
    settle(play)
    assert play.area.review.review.headline.startswith("New technique: Split multiplication.")
    act(play)
    assert play.match.attempt.round.technique is Technique.SPLIT_MULTIPLICATION
    assert play.desk.caption.text() == "Drill: Split multiplication"
    pick_game(play.setup.picker, "3 large")
    for restart in (False, True):
        view = restarted(play, launch) if restart else play
        assert top_row(view, "train") == ("Television, 3 large", "Drill: Split multiplication")
        assert top_row(view, "match") == ("Television, 1 large", "Level 2: Easy")
    assert kept() == []


def test_other_tiles_after_a_round_or_a_match_lay_out_the_next(play):
    assert play.desk.score.text() == "No score yet"
    act(play)
    answer(play)
    pick_game(play.setup.picker, "24 game")
    assert (play.match.attempt.round.puzzle.is_hand, play.first.text()) == (True, "Start")
    assert play.desk.score.text() == "Score 10 of 10"
    assert play.desk.editor.placeholderText().startswith("(7 − 3) × (4 + 2)")
    turn_to(play, "match")
    act(play)
    click(play.desk.leave_button)
    pick_game(play.setup.picker, "2 large")
    assert (
        play.desk.caption.text(),
        sum(t > 10 for t in play.match.attempt.round.puzzle.tiles),
    ) == ("Round 1 of 5", 2)


def test_the_coach_works_from_the_number_that_was_handed_in(play):
    begin(play, "75 4 25 2 8 9 = 327")
    play.desk.editor.setPlainText("75*4\n300+25\n8+9")
    assert play.first.text() == "Hand in 325"
    act(play)
    assert play.area.review.review.lines[:3] == [
        "One change makes 327. Add the 2 at the end.", "75 × 4 + 25 = 325", "75 × 4 + 25 + 2 = 327",
    ]  # fmt: skip


def test_an_exact_answer_that_sets_no_record_is_told_why(play):
    said = []
    for _ in range(2):
        begin(play, "2 3 = 6")
        answer(play)
        said.append(play.desk.no_record.isVisible() and play.desk.no_record.text())
    assert said == [
        "You chose this round, so it sets no record.",
        "You have played this round before, so it sets no record.",
    ]


def test_the_fullest_hint_leaves_the_working_its_room(launch):
    play = launch(size=(900, 520)).open("countdown/play")
    begin(play)
    click(play.setup.fold)
    play.desk.editor.setPlainText("100+3\n25*50\n75+6")
    assert hints(play, 7)[-1].endswith("= 952")
    pads = play.desk.editor, play.area.hint.words
    until(lambda: [pad.verticalScrollBar().maximum() for pad in pads] == [0, 0])
    assert cut_off(play.window()) == []
