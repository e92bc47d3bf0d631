from support.countdown_figures import CENSUS
from support.hands import click, click_at, enter, settle


def test_the_census_advises_and_leads_to_solve(window):
    view = window.open("countdown/census")
    settle(view)
    assert view.census.by_large == CENSUS["by_large"]
    assert view.advice.text().startswith("Pick 2 large: 98.2% ")
    click_at(
        view.selections.viewport(),
        view.selections.visualItemRect(view.selections.item(0, 0)).toRectF().center(),
    )
    assert window.view.input.tiles() == (3, 3, 2, 2, 1, 1)
    window.open("countdown/census")
    click(view.plot_choice.buttons["hardest"])
    click_at(view.figure.viewport(), view.figure.point_at(0))
    assert window.view.input.target.text() == "947"


def test_the_census_can_be_stopped_and_given_other_large_tiles(window):
    view = window.open("countdown/census")
    click(view.count_button)
    assert view.advice.text().startswith("Stopped")
    enter(view.large, "12 37 62")
    assert "four different" in view.problem.text()
    enter(view.large, "12, 37, 62, 87")
    settle(view)
    assert (view.census.large, view.census.finished) == ((12, 37, 62, 87), True)
