import json
from datetime import date, timedelta

import pytest

from puzzlelab.common.clock import Clock
from puzzlelab.common.work import result_of
from puzzlelab.setgame import parse_cards
from puzzlelab.setgame.play.deals import Deal, deal_daily
from puzzlelab.setgame.play.finishes import laps
from puzzlelab.setgame.play.progress import judge, set_progress
from puzzlelab.setgame.play.sitting import Sitting
from puzzlelab.setgame.play.sittings import Sittings
from puzzlelab.storage.history.store import PlayHistory
from support.set_figures import SET_FREE_15

TODAY = date(2026, 3, 1)


class Player:
    def __init__(self):
        self.history, self.now = PlayHistory(), 0.0

    def sit(self, deal):
        sitting = Sitting(deal, Clock(lambda: self.now))
        sitting.start()
        return sitting

    def move(self, sitting, seconds=1):
        self.now += seconds
        if not (sets := sitting.table.sets_to_find):
            sitting.call_no_set()
        for card in next(iter(sets), ()):
            sitting.pick(card)

    def play(self, deal, pace, hint=False):
        sitting = self.sit(deal)
        if hint:
            sitting.hint()
        while sitting.stage != "over":
            self.move(sitting, pace)
        self.history.record(judge(sitting, self.history))
        return sitting

    def headlines(self):
        return {
            str(label): str(figure) for figure, label in set_progress(self.history, TODAY).headlines
        }


@pytest.fixture
def player():
    return Player()


def verdict(sitting):
    return str(sitting.standing.message(sitting.spent.seconds).text)


def reopened(sitting):
    return Sitting.from_json(json.loads(json.dumps(sitting.to_json())))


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
    sitting = player.play(Deal.from_cards(parse_cards("1R@0 2R@0 3R@0"), "puzzle"), 1)
    assert verdict(sitting) == "You chose the cards, so it sets no record."
    assert "Best puzzle, 1 set" not in player.headlines()


def test_a_sets_time_runs_from_the_set_before_and_leaves_out_pauses(player):
    sitting = player.sit(Deal.from_cards(parse_cards(SET_FREE_15), "game"))
    player.move(sitting, 2)  # no set
    sitting.pause()
    player.now += 100
    sitting.start()
    sitting.call_no_set()  # wrongly
    player.move(sitting, 3)
    sitting.hint()
    player.move(sitting, 7)
    spent = [spent for _, spent in laps(reopened(sitting).moves)]
    assert spent == [(5000, 0, 1), (7000, 1, 0)]


def test_an_entry_has_the_moves_and_their_times(player):
    sitting = player.play(Deal("sprint", 1, differing=2), 1.5, hint=True)
    (entry,) = player.history.entries()
    assert (entry.id, entry.mode, entry.seconds, entry.hints) == (sitting.id, "sprint 2", 15, 1)
    assert [move.seconds for move in entry.moves] == [1.5 * count for count in range(1, 11)]
    assert tuple(parse_cards(move.text) for move in entry.moves) == sitting.table.found
    assert entry.details["differing_and_seconds"] == [[2, 1.5]] * 9


def test_a_finish_makes_one_entry_and_stays_finished(player):
    sitting = player.play(Deal("sprint", 1), 1)
    assert judge(reopened(sitting), player.history) is None
    sitting.undo()
    assert (sitting.stage, sitting.can_undo, len(sitting.table.found)) == ("over", False, 10)


def test_only_sets_found_unaided_on_a_new_deal_show_the_players_speed(player):
    sitting = player.sit(Deal("sprint", 1, differing=2))
    sitting.hint()
    for pace in (1, *[8] * 9):
        player.move(sitting, pace)
    player.history.record(judge(sitting, player.history))
    for hint in (False, True):
        player.play(sitting.deal, 1, hint)
    progress = set_progress(player.history)
    assert (progress.trend.y, str(progress.weakest.figure)) == ([8], "8.0 s")


def test_the_plot_has_the_mean_time_for_a_set(player):
    sitting = player.sit(Deal("sprint", 1))
    for pace in (1, 21, *[2] * 8):
        player.move(sitting, pace)
    player.history.record(judge(sitting, player.history))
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
    stored = player.play(Deal("sprint", 1), 1).to_json() | {"position": 9, "standing": None}
    sitting = Sitting.from_json(stored)
    sitting.start()
    player.move(sitting)
    player.history.record(judge(sitting, player.history))
    assert (player.history.count(), sitting.standing.void) == (1, "again")


def test_a_game_stored_before_moves_had_times_is_finished_and_kept(player):
    stored = {
        "deal": {"mode": "puzzle", "seed": None, "opening": "1R@0 2R@0 3R@0 1G@0 1P@0"},
        "moves": ["1R@0 2R@0 3R@0"],
        "position": 1,
        "picked": "",
        "hinted": 0,
        "hints": 0,
        "mistakes": 2,
        "milliseconds": 9000,
    }
    sittings = Sittings(Sitting(Deal("game", 0)))
    sittings.load(stored)
    sitting = sittings.current
    sitting.start()
    player.move(sitting)
    entry = judge(sitting, player.history)
    assert (entry.id, entry.mistakes) == (Sitting.from_json(stored).id, 2)
    assert [move.seconds for move in entry.moves] == [None, entry.seconds]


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
        weakest.append(set_progress(player.history).weakest.key)
    assert weakest == [1, 2, 4]


def test_daily_puzzles_make_a_streak(player):
    for ago in (3, 1, 0):
        player.play(result_of(deal_daily(TODAY - timedelta(ago))), 5 + ago)
    headlines = player.headlines()
    assert (headlines["Daily streak"], headlines["Best puzzle, 6 sets"]) == ("2 days", "0:30.0")


def test_a_damaged_sitting_takes_no_other_with_it(player):
    good, bad = (player.sit(Deal(mode, 1)).to_json() for mode in ("sprint", "five"))
    sittings = Sittings(Sitting(Deal("game", 0)))
    sittings.load(sittings.to_json() | {"others": [bad | {"position": 9}, 7, good]})
    assert (sittings.waiting("five", TODAY), sittings.waiting("sprint", TODAY).id) == (
        None,
        good["id"],
    )
