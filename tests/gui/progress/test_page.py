import csv
import json
from datetime import date

import pytest
from PySide6.QtWidgets import QMessageBox

from puzzlelab.gui.progress.recording import play_history
from support.fit import cut_off
from support.hands import choose, click, export, press, settle
from support.histories import entry
from support.playing import act, hints, select


@pytest.fixture
def view(launch):
    return launch((900, 520)).open("countdown/play")


def give_up_a_round(view):
    view.paste("75 4 10 6 6 = 282")
    settle(view)
    view.give_up()
    settle(view)


def answer(page, text):
    box = page.findChild(QMessageBox)
    click(next(each for each in box.buttons() if each.text() == text))
    settle(page)


def test_the_plot_has_a_point_for_each_day(view):
    for day in range(6):
        for measure in (1.0, day / 10):
            play_history().record(entry(day, measure=measure))
    click(view.pages.button)
    chart = view.pages.page.figure.chart
    assert chart.dots[0].y == pytest.approx([0.5, 0.55, 0.6, 0.65, 0.7, 0.75])
    assert chart.readout(date(2026, 3, 3).toordinal()) == [
        "3 March 2026: 2 played", "60%", "Last five: 55%",
    ]  # fmt: skip
    assert cut_off(view.window()) == []
    press(view.pages.page.back_button, "Escape")
    assert view.stage.isVisible()


def test_one_games_history_is_exported_and_cleared(view, tmp_path):
    play_history().record(entry(game="set"))
    give_up_a_round(view)
    click(view.pages.button)
    page, window = view.pages.page, view.window()
    saved = json.loads(export(window, "History as JSON", tmp_path / "h.json").read_bytes())
    assert [(each["outcome"], each["points"]) for each in saved["entries"]] == [("abandoned", 0)]
    with export(window, "History as CSV", tmp_path / "h.csv").open(encoding="utf-8-sig") as file:
        assert [row["puzzle"] for row in csv.DictReader(file)] == ["75 4 10 6 6 -> 282"]
    assert page.replay_button.text() == "Replay 1 missed round"
    choose(page.menu, "Clear…")
    answer(page, "Keep it")
    assert play_history().count() == 2
    choose(page.menu, "Clear…")
    answer(page, "Clear history")
    assert not page.replay_button.isVisible()
    assert [each.game for each in play_history().entries()] == ["set"]


def test_a_damaged_history_is_said_to_be_and_play_goes_on(view, tmp_path):
    path = tmp_path / "history.sqlite"
    path.write_bytes(b"\xff" * 9000)
    give_up_a_round(view)
    assert view.window().header.announcement.text().startswith("Not kept in your history")
    click(view.pages.button)
    assert view.pages.page.problem.text() == (
        f"{path} is damaged, so it is left alone. Move it away to start a new history. "
        "You can play on, but it will not be kept."
    )
    assert view.pages.page.replay_button.text() == "Replay 1 missed round"
    settle(view)
    assert cut_off(view.window()) == []
    assert path.read_bytes() == b"\xff" * 9000


def test_clearing_takes_the_running_score_and_missed_rounds_but_no_match_in_progress(view):
    act(view)
    hints(view, 1)
    view.give_up()
    select(view, view.setup.mode, "Match of five")
    act(view)
    view.give_up()
    click(view.pages.button)
    click(view.pages.page.replay_button)
    click(view.pages.button)
    choose(view.pages.page.menu, "Clear…")
    answer(view.pages.page, "Clear history")
    click(view.pages.button)
    assert (view.setup.mode.currentText(), view.setup.mode.findText("Missed rounds")) == (
        "Free play", -1,
    )  # fmt: skip
    assert (view.desk.score.text(), view.desk.caption.text()) == ("No score yet", "")
    select(view, view.setup.mode, "Match of five")
    assert (view.desk.score.text(), play_history().count()) == ("Score 0 of 10", 0)
