from datetime import date

import pytest

from puzzlelab.countdown import Technique
from puzzlelab.countdown.play.progress import progress_of
from puzzlelab.countdown.play.rating import Rating
from puzzlelab.countdown.puzzle import GAME_24, Puzzle, Rules
from puzzlelab.countdown.rounds.draw import Selection
from puzzlelab.countdown.rounds.game import Game, preset
from support.histories import new_history, rated_round
from support.player import Player, hundreds

TODAY = date(2026, 3, 1)
HAND = Puzzle((1, 2, 3, 4), 24, GAME_24)
STARTER = Puzzle((9, 6, 2, 1), 13, Rules(operations="+-"))
HOUSE = Puzzle((9, 6, 2), 56)


def progress_after(entries):
    history = new_history()
    history.waiting = list(entries)
    history.write()
    return progress_of(history, TODAY)


def lines(progress):
    return [f"{spot.label}: {spot.figure}" for spot in progress.breakdowns[0].spots]


def test_it_leads_with_the_rating_and_plots_each_change():
    shown = progress_after([rated_round(got=True), rated_round(got=False)])
    risen = Rating(1300).after(1300, got=True)
    fallen = risen.after(1300, got=False)
    figure, label = shown.headlines[0]
    assert (str(label), figure) == ("Rating, Television", f"{fallen.points:,}")
    assert (list(shown.trend.x), shown.trend.y) == ([0, 1, 2], [1300, risen.points, fallen.points])
    assert [(str(name), rating) for name, rating in shown.trend.others] == [("Contestants", 1800)]


def test_a_newcomer_is_told_where_to_begin():
    shown = progress_after([])
    assert (shown.trend.y, lines(shown), shown.weakest) == ([], [], None)
    assert (str(shown.next_step.headline), str(shown.next_step.description)) == (
        "Next to learn: Sum",
        "Only add and take away.",
    )
    assert shown.to_practise.key == Selection(technique=Technique.SUM)


def test_a_few_misses_of_one_kind_name_no_weakness():
    shown = progress_after(rated_round(got=number < 2) for number in range(5))
    assert (lines(shown), shown.weakest) == (["Near multiple: 2 of 5"], None)
    assert "weak" not in str(shown.next_step.headline)


def test_a_weakness_that_stands_out_is_marked_and_comes_next():
    techniques = 12 * ("sum", "near-multiple", "factorise")
    shown = progress_after(
        rated_round(technique=each, got=each != "factorise") for each in techniques
    )
    assert lines(shown) == ["Sum: 12 of 12", "Near multiple: 12 of 12", "Factors: 0 of 12"]
    assert [spot.length for spot in shown.breakdowns[0].spots] == [1, 1, 0]
    assert str(shown.next_step.headline) == "Your weak spot: Factors"
    assert shown.weakest.key == shown.to_practise.key == Selection(technique=Technique.FACTORISE)


@pytest.mark.parametrize(("rating", "share"), [(1300, "25%"), (1600, "50%"), (2000, "80%")])
def test_a_television_rating_is_compared_with_the_contestants(rating, share):
    def comparison(played):
        before = {"television": [rating, played, 0]}
        return str(progress_after([rated_round(rated=False, ratings_before=before)]).comparison)

    assert comparison(9).startswith("After 1 more round, you will see")
    assert comparison(10) == (
        f"At this rating, you would get about {share} of the rounds set on television. "
        "A pair of contestants gets 65%."
    )


def test_each_game_has_its_own_rating_and_records():
    player = Player()
    for puzzle, seconds in ((hundreds(2), 9), (STARTER, 2), (HOUSE, 4), (HAND, 3)):
        player.play(puzzle, seconds=seconds)

    def summary(game):
        shown = progress_of(player.history, TODAY, game)
        rating, fastest = shown.headlines[:2]
        return (
            str(rating.label),
            len(shown.trend.y[1:]),
            str(fastest.figure),
            bool(shown.comparison),
        )

    games = (None, preset(3), preset("starter"), preset("junior"), Game(size=3))
    assert list(map(summary, games)) == [
        ("Rating, 24 game", 1, "3.0 s", False),
        ("Rating, Television", 1, "9.0 s", True),
        ("Rating, Starter", 1, "2.0 s", False),
        ("Rating, Junior", 0, "", False),
        ("Rating, House rules", 1, "4.0 s", False),
    ]
