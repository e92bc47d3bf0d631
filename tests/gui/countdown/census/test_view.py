import re
from itertools import pairwise

import pytest

from puzzlelab.countdown.whole_game import SAMPLE_SIZES
from puzzlelab.gui.widgets.pictures import svg
from puzzlelab.gui.widgets.theme import colours
from support.fit import cut_off
from support.hands import click, click_at, enter, point_at, press, settle
from support.systems import LEAST


@pytest.mark.parametrize("sample_sizes", [SAMPLE_SIZES], ids=["full"])
def test_the_census_advises_and_leads_to_solve(window):
    view = window.open("countdown/census")
    handed = []
    view.handed_over.connect(lambda *sent: handed.append(sent))
    settle(view)
    assert view.answer.headline == "Pick 1 large"
    assert {column.name: column.texts for column in view.answer.columns} == {
        "Contestants": ["46%", "68%", "62%", "54%", "53%"],
        "Perfect solver": ["83.9%", "97.8%", "98.2%", "94.7%", "90.5%"],
    }
    assert [curve.x[-1] for curve in view.figure.chart.curves] == [6000] * 5
    assert "\n4 large: 90.5%\n" in view.as_text()
    assert not view.summary.isVisible()
    click(view.numbers_fold)
    assert (view.summary.isVisible(), view.summary.item(0, 3).text()) == (True, "76.7%")
    click(view.pages.buttons["hardest"])
    assert view.caption.text().startswith("The hardest target is 947")
    click_at(view.figure.viewport(), point_at(view.figure, 0))
    window.open("countdown/census")
    click(view.pages.buttons["selections"])
    press(view.among, "End")
    click(view.ends.buttons["best"])
    first = view.table.item(0, 0)
    tiles = tuple(map(int, first.text().split()))
    assert (tiles[:4], view.table.item(0, 1).text()) == ((100, 75, 50, 25), "886")
    click_at(view.table.viewport(), view.table.visualItemRect(first).toRectF().center())
    assert handed == [("countdown/solve", 947), ("countdown/solve", tiles)]


def test_the_census_can_be_stopped_and_given_other_large_tiles(window):
    view = window.open("countdown/census")
    click(view.count_button)
    assert (view.answer.headline, view.answer.columns[0].texts) == ("Stopped", [])
    enter(view.large, "12 37 62")
    assert "four different" in view.problem.text()
    enter(view.large, "12, 37, 62, 87")
    settle(view)
    assert (view.game.census.large, view.game.census.finished) == ((12, 37, 62, 87), True)
    assert [column.name for column in view.answer.columns] == ["Perfect solver"]


def test_every_page_fits_the_least_window_and_a_presentation_hides_the_setup(launch):
    window = launch(size=LEAST)
    view = window.open("countdown/census")
    for page in view.pages.buttons.values():
        click(page)
        for _ in range(2):  # a layout follows its contents one event later
            settle(window)
        assert cut_off(window) == []
    view.present(True)
    assert (view.large.isVisible(), view.answer.isVisible()) == (False, True)


@pytest.mark.parametrize("sample_sizes", [SAMPLE_SIZES], ids=["full"])
def test_each_pick_is_drawn_with_its_own_chance_and_bar(window, monkeypatch):
    view = window.open("countdown/census")
    settle(view)
    boxes = []
    monkeypatch.setattr(
        "puzzlelab.gui.countdown.census.answer.rounded",
        lambda _, box, radius, fill, *more: boxes.append((fill, box.width())),
    )
    picture = svg(view.answer, "").decode()
    drawn = re.findall(r'font-weight="(\d+)"[^<>]*>([^<]+)</text>', picture)
    texts = [text for _, text in drawn]
    start = texts.index("0 large")
    assert texts[start - 2 : start] == ["Contestants", "Perfect solver"]
    assert texts[start : start + 6] == ["0 large", "46%", "83.9%", "1 large", "68%", "97.8%"]
    bold = [text for weight, text in drawn if weight == "700"]
    assert bold == ["Pick 1 large", "1 large", "68%", "98.2%"]
    bars = [
        after / before for (fill, before), (_, after) in pairwise(boxes) if fill == colours().well
    ]
    assert [round(bar, 2) for bar in bars] == [0.46, 0.68, 0.62, 0.54, 0.53]
