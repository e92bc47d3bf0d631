import csv
import json
from datetime import date

import pytest
from PySide6.QtWidgets import QMessageBox

from puzzlelab.gui.shell.history import play_history
from support.fit import cut_off
from support.hands import choose, click, export, press, settle, until
from support.histories import entry, rated_round
from support.playing import act, hints, play_alone, turn_to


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


def test_it_leads_with_each_days_rating_and_what_to_learn_next(view):
    for day in range(6):
        play_history().record(rated_round(day))
        play_history().record(rated_round(day, technique="factorise", got=False))
    click(view.pages.button)
    page = view.pages.page
    chart, rating = page.figure.chart, page.headlines[0][0].text()
    assert chart.readout(date(2026, 3, 1).toordinal()) == ["1 March 2026: 2 played", "1,274"]
    assert (len(chart.curves[0].y), f"{chart.curves[0].y[-1]:,}") == (7, rating)
    assert chart.readout(date(2026, 2, 28).toordinal()) == ["Before 1 March 2026", "1,300"]
    assert [(line.label, line.value) for line in chart.guides] == [("Contestants", 1800)]
    assert "about 25% of the rounds" in page.comparison.text()
    assert page.next_step.text() == "Your weak spot: Factors"
    assert page.practise_button.text() == "Practise: Factors"
    assert cut_off(view.window()) == []
    press(view.pages.page.back_button, "Escape")
    assert view.area.isVisible()
    click(view.pages.button)
    click(page.practise_button)
    settle(view)
    assert view.match.attempt.round.technique == "factorise"


def test_sets_plot_has_each_days_mean(launch):
    view = launch((900, 520)).open("set/play")
    for day in range(6):
        for measure in (10.0, day):
            play_history().record(entry(day, game="set", mode="game", measure=measure))
    click(view.pages.button)
    chart = view.pages.page.figure.chart
    assert chart.dots[0].y == [5, 5.5, 6, 6.5, 7, 7.5]
    assert chart.readout(date(2026, 3, 3).toordinal()) == [
        "3 March 2026: 2 played", "6.0", "Last five: 5.5",
    ]  # fmt: skip
    assert not view.pages.page.next_step.isVisible()


def test_one_games_history_is_exported_and_cleared(view, tmp_path):
    play_history().record(entry(game="set"))
    give_up_a_round(view)
    click(view.pages.button)
    page, window = view.pages.page, view.window()
    saved = json.loads(export(window, "History as JSON", tmp_path / "h.json").read_bytes())
    assert [(each["outcome"], each["points"]) for each in saved["entries"]] == [("abandoned", 0)]
    assert saved["players"] == [{"name": "Player 1", "rating": 1300}]
    with export(window, "History as CSV", tmp_path / "h.csv").open(encoding="utf-8-sig") as file:
        assert [row["puzzle"] for row in csv.DictReader(file)] == ["75 4 10 6 6 -> 282"]
    choose(page.menu, "Clear…")
    assert page.findChild(QMessageBox).text().startswith("Clear all of Player 1’s past play")
    answer(page, "Keep it")
    assert play_history().count() == 2
    choose(page.menu, "Clear…")
    answer(page, "Clear history")
    assert [each.game for each in play_history().entries()] == ["set"]


def test_a_damaged_history_is_said_to_be_and_play_goes_on(view, tmp_path):
    path = tmp_path / "history.sqlite"
    path.write_bytes(b"\xff" * 9000)
    give_up_a_round(view)
    cause = f"{path} is damaged, so it is left alone. Move it away to start a new history."
    assert view.window().trouble.text() == f"Not saved. {cause} Puzzle Lab keeps trying."
    click(view.pages.button)
    assert view.pages.page.problem.text() == cause
    settle(view)
    assert cut_off(view.window()) == []
    assert path.read_bytes() == b"\xff" * 9000
    path.unlink()
    until(view.window().trouble.isHidden)
    assert play_history().count() == 1


def test_clearing_takes_the_running_score_and_rating_but_no_match_in_progress(view):
    act(view)
    hints(view, 1)
    view.give_up()
    play_alone(view)
    act(view)
    view.give_up()
    turn_to(view, "train")
    click(view.pages.button)
    assert len(view.pages.page.progress.trend.y) == 3
    choose(view.pages.page.menu, "Clear…")
    answer(view.pages.page, "Clear history")
    assert view.pages.page.progress.trend.y == []
    click(view.pages.button)
    assert (view.desk.score.text(), view.desk.rating.text()) == ("No score yet", "Rating 1,300")
    turn_to(view, "match")
    assert (view.desk.score.text(), play_history().count()) == ("Score 0 of 10", 0)
