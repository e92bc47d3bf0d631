import pytest
from PySide6.QtWidgets import QDialog

from support.fit import cut_off
from support.hands import choose, click, settle
from support.playing import act, answer, pick_game


@pytest.fixture
def play(launch):
    return launch(size=(900, 520)).open("countdown/play")


def house_rules(play):
    pick_game(play.setup.picker, "House rules…")
    return play.findChild(QDialog)


def offered(button):
    button.menu().aboutToShow.emit()
    return [each.text().split("\t")[0] for each in button.menu().actions() if each.text()]


def test_a_junior_round_has_no_division_and_only_the_drills_that_suit_it(play):
    picker = play.setup.picker
    pick_game(picker, "Junior")
    act(play)
    assert [sign for sign, piece in play.stage.signs.items() if piece.isVisible()] == list("+-*")
    assert sum(piece.isVisible() for piece in play.stage.places) == 4
    assert "Starter\t4 tiles · 5–20 · + −" in [each.text() for each in picker.menu.actions()]
    pick_game(picker, "Starter")
    levels = [picker.level.itemText(index) for index in range(picker.level.count())]
    assert levels[5:] == ["Level 5: Very hard", "Drill: Sum"]


def test_house_rules_are_tried_named_offered_everywhere_and_forgotten(play, launch):
    dialog = house_rules(play)
    dialog.tiles.choose(3)
    dialog.large_tiles.setText("12, 37")
    click(dialog.controls.fractions)
    dialog.controls.operations.choose("+-")
    assert not dialog.controls.fractions.isChecked()
    assert not dialog.controls.fractions.isEnabled()
    for targets, said in (
        ("20 to", "A target"),
        ("20-60", "cannot make 60"),
        ("200-300", "Even 37 10 10 cannot make 200"),
    ):
        dialog.targets.setText(targets)
        click(dialog.use_button)
        assert said in dialog.problem.text()
    dialog.targets.setText("20–50")
    dialog.name.setText("R&D <b>")
    settle(dialog)
    assert cut_off(dialog) == []
    click(dialog.use_button)
    settle(play)
    settle(play)
    tiles, target = (puzzle := play.match.attempt.round.puzzle).tiles, puzzle.target
    assert (len(tiles), tiles[0] in (12, 37), 20 <= target <= 50) == (3, True, True)
    assert (play.setup.picker.game.text(), play.findChild(QDialog)) == ("R&&D <b>", None)

    assert play.window().close()
    window = launch()
    solve = window.open("countdown/solve")
    assert offered(solve.draw_button)[-2:] == ["R&&D <b>", "House rules…"]
    choose(solve.draw_button, "R&&D <b>")
    settle(window)
    assert (len(solve.model.question.tiles), solve.options.brief.text()) == (3, "Rules: + − only")
    play = window.open("countdown/play")
    click(house_rules(play).forget_button)
    assert play.setup.picker.game.text() == "House rules"
    assert "R&&D <b>" not in offered(solve.draw_button)


def test_a_list_is_played_through_and_comes_back(play, launch, tmp_path):
    (tmp_path / "club.txt").write_text("2 3 = 6\n25 4 1 = 101\n")
    play.setup.picker.opener.open(tmp_path / "club.txt")
    settle(play)
    act(play)
    answer(play)
    assert play.window().close()
    play = launch().view
    act(play)
    assert (play.desk.caption.text(), play.as_text()) == (
        "club.txt · Round 2 of 2",
        "25 4 1 -> 101",
    )
    answer(play)
    act(play)
    assert play.area.ending.score.text() == "20 of 20"
    act(play)
    assert (play.desk.caption.text(), play.setup.picker.game.text()) == (
        "Round 1 of 5",
        "Television, 1 large",
    )
