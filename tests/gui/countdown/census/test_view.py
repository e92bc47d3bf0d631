import re
from itertools import pairwise

from puzzlelab.gui.export.pictures import svg
from puzzlelab.gui.widgets.theme import colours
from support.fit import cut_off
from support.hands import click, click_at, enter, press, settle
from support.systems import LEAST


def test_the_census_advises_and_leads_to_solve(window):
    view = window.open("countdown/census")
    handed = []
    view.handed_over.connect(lambda *sent: handed.append(sent))
    settle(view)
    assert view.answer.headline == "Pick 2 large"
    assert view.answer.chances == ["83.9%", "97.8%", "98.2%", "94.7%", "90.5%"]
    assert "\n4 large: 90.5%\n" in view.as_text()
    click(view.pages.buttons["large"])
    assert not view.summary.isVisible()
    click(view.numbers_fold)
    assert (view.summary.isVisible(), view.summary.item(0, 3).text()) == (True, "76.7%")
    click(view.pages.buttons["hardest"])
    assert view.caption.text().startswith("The hardest target is 947")
    click_at(view.figure.viewport(), view.figure.point_at(0))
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
    assert (view.answer.headline, view.answer.chances) == ("Stopped", [])
    enter(view.large, "12 37 62")
    assert "four different" in view.problem.text()
    enter(view.large, "12, 37, 62, 87")
    settle(view)
    assert (view.game.census.large, view.game.census.finished) == ((12, 37, 62, 87), True)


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
    picks = ["0 large", "83.9%", "1 large", "97.8%", "2 large", "98.2%", "3 large", "94.7%"]
    assert [text for _, text in drawn[-11:-3]] == picks
    assert [text for weight, text in drawn if weight == "700"] == ["Pick 2 large", *picks[4:6]]
    bars = [
        after / before for (fill, before), (_, after) in pairwise(boxes) if fill == colours().well
    ]
    assert [round(bar, 3) for bar in bars] == [0.839, 0.978, 0.982, 0.947, 0.905]
