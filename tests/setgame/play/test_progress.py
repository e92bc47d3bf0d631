from datetime import date, timedelta

import pytest

from puzzlelab.common.clock import Clock
from puzzlelab.common.work import result_of
from puzzlelab.setgame import parse_cards
from puzzlelab.setgame.play.deals import Deal, deal_daily
from puzzlelab.setgame.play.game import SetGame, laps
from puzzlelab.setgame.play.progress import judge, set_progress
from support.histories import new_history
from support.set_figures import SET_FREE_15
from support.stored import as_json, from_json, reopened

TODAY = date(2026, 3, 1)


class Player:
    def __init__(self):
        self.history, self.now = new_history(), 0.0

    def sit(self, deal, calls=False):
        game = SetGame(deal, Clock(lambda: self.now))
        game.want_calls(calls)
        game.start()
        return game

    def move(self, game, seconds=1):
        self.now += seconds
        if not (sets := game.table.sets_to_find):
            game.call_no_set()
        for card in next(iter(sets), ()):
            game.pick(card)

    def play(self, deal, pace, hint=False):
        game = self.sit(deal)
        if hint:
            game.hint()
        while game.stage != "over":
            self.move(game, pace)
        self.history.record(judge(game, self.history))
        return game

    def headlines(self):
        return {
            str(label): str(figure) for figure, label in set_progress(self.history, TODAY).headlines
        }


@pytest.fixture
def player():
    return Player()


def verdict(game):
    return str(game.standing.message(game.spent.seconds).text)


def test_each_finish_is_set_against_the_best_before_it(player):
    said = [
        verdict(reopened(player.play(Deal("sprint", seed), pace, hint)))
        for seed, pace, hint in [
            *((1, 7, False), (2, 6.25, False), (3, 8, False), (4, 1, True)),
            *((1, 1, False), (5, 6.25, False)),
        ]
    ]
    assert said == [
        "Your first record: now there is a time to beat.",
        "A new best! 7.5 seconds faster than 1:10.0.",
        "17.5 seconds behind your best, 1:02.5.",
        "Helped by a hint, so it sets no record. Your best is 1:02.5.",
        "You have played this deal before, so it sets no record. Your best is 1:02.5.",
        "Level with your best.",
    ]
    assert player.headlines()["Best sprint"] == "1:02.5"


def test_given_cards_set_no_record(player):
    game = player.play(Deal.from_cards(parse_cards("1R@0 2R@0 3R@0"), "puzzle"), 1)
    assert verdict(game) == "You chose the cards, so it sets no record."
    assert "Best puzzle, 1 set" not in player.headlines()


def test_a_sets_time_runs_from_the_set_before_and_leaves_out_pauses(player):
    game = player.sit(Deal.from_cards(parse_cards(SET_FREE_15), "game"), calls=True)
    player.move(game, 2)  # no set
    game.pause()
    player.now += 100
    game.start()
    game.call_no_set()  # wrongly
    player.move(game, 3)
    game.hint()
    player.move(game, 7)
    spent = [spent for _, spent in laps(reopened(game).moves)]
    assert spent == [(5000, 0, 1), (7000, 1, 0)]


def test_an_entry_has_the_moves_and_their_times(player):
    game = player.play(Deal("sprint", 1, differing=2), 1.5, hint=True)
    (entry,) = player.history.entries()
    assert (entry.id, entry.mode, entry.seconds, entry.hints) == (game.id, "sprint 2", 15, 1)
    assert [move.seconds for move in entry.moves] == [1.5 * count for count in range(1, 11)]
    assert tuple(parse_cards(move.text) for move in entry.moves) == game.table.found
    assert entry.details["differing_and_seconds"] == [[2, 1.5]] * 9


def test_a_finish_makes_one_entry_and_stays_finished(player):
    game = player.play(Deal("sprint", 1), 1)
    assert judge(reopened(game), player.history) is None
    game.undo()
    assert (game.stage, game.can_undo, len(game.table.found)) == ("over", False, 10)


def test_only_sets_found_unaided_on_a_new_deal_show_the_players_speed(player):
    game = player.sit(Deal("sprint", 1, differing=2))
    game.hint()
    for pace in (1, *[8] * 9):
        player.move(game, pace)
    player.history.record(judge(game, player.history))
    for hint in (False, True):
        player.play(game.deal, 1, hint)
    progress = set_progress(player.history)
    assert (progress.trend.y, str(progress.breakdowns[0].spots[1].figure)) == ([8], "8.0 s")


def test_the_plot_has_the_mean_time_for_a_set(player):
    game = player.sit(Deal("sprint", 1))
    for pace in (1, 21, *[2] * 8):
        player.move(game, pace)
    player.history.record(judge(game, player.history))
    assert set_progress(player.history).trend.y == [3.8]


def test_the_plot_is_of_the_variant_that_was_played_last(player):
    plots = []
    for mode, pace in (("sprint", 7), ("beginner", 2), ("sprint", 5)):
        player.play(Deal(mode, pace), pace)
        trend = set_progress(player.history).trend
        plots.append((str(trend.title), list(trend.x), trend.y))
    assert plots[1:] == [
        ("Seconds for a set, 3 features", [1], [2]),
        ("Seconds for a set", [1, 2], [7, 5]),
    ]


def test_a_finish_that_a_crash_took_back_is_not_kept_twice(player):
    stored = as_json(player.play(Deal("sprint", 1), 1)) | {"position": 9, "standing": None}
    game = from_json(SetGame, stored)
    game.start()
    player.move(game)
    player.history.record(judge(game, player.history))
    assert (player.history.count(), game.standing.void) == (1, "again")


def test_the_weakest_spot_is_the_slowest_kind_of_set(player):
    for differing, pace in ((1, 2), (2, 4), (3, 8), (4, 5)):
        player.play(Deal("sprint", 1, differing=differing), pace)
    progress = set_progress(player.history)
    figures = [str(spot.figure) for spot in progress.breakdowns[0].spots]
    assert (figures, progress.weakest.key) == (["2.0 s", "4.0 s", "8.0 s", "5.0 s"], 3)
    assert (progress.trend.y, player.headlines()["Best, 4 features differ"]) == (
        [2, 4, 8, 5],
        "0:50.0",
    )


def test_a_kind_that_is_never_found_becomes_the_weakest(player):
    weakest = []
    for differing in (1, 2, 3):
        player.play(Deal("sprint", 1, differing=differing), differing)
        spot = set_progress(player.history).weakest
        weakest.append(spot and spot.key)
    assert weakest == [None, 2, 4]


def test_daily_puzzles_make_a_streak(player):
    for ago in (3, 1, 0):
        player.play(result_of(deal_daily(TODAY - timedelta(ago))), 5 + ago)
    headlines = player.headlines()
    assert (headlines["Daily streak"], headlines["Best puzzle, 6 sets"]) == ("2 days", "0:30.0")
