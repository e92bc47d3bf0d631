from support.fit import cut_off
from support.hands import click, click_at, enter, press, settle


def test_the_census_advises_and_leads_to_solve(window):
    view = window.open("countdown/census")
    handed = []
    view.handed_over.connect(lambda *sent: handed.append(sent))
    settle(view)
    assert view.answer.headline == "Pick 2 large"
    assert view.answer.chances == ["83.9%", "97.8%", "98.2%", "94.7%", "90.5%"]
    assert "\n4 large: 90.5%\n" in view.as_text()
    click(view.pages.buttons["large"])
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
    window = launch(size=(900, 520))
    view = window.open("countdown/census")
    for page in view.pages.buttons.values():
        click(page)
        for _ in range(2):  # a layout follows its contents one event later
            settle(window)
        assert cut_off(window) == []
    view.present(True)
    assert (view.large.isVisible(), view.answer.isVisible()) == (False, True)
