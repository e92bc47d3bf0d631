from itertools import combinations
from statistics import fmean

import pytest

from puzzlelab.common.clock import Clock
from puzzlelab.setgame.cards import find_sets
from puzzlelab.setgame.play.deals import Deal
from puzzlelab.setgame.play.game import SetGame, laps
from puzzlelab.setgame.play.progress import judge, set_progress, sets_found_alone
from puzzlelab.setgame.play.race import PACES, Race, Racer, SavedRace, own_pace, restored_game
from puzzlelab.setgame.play.tables import differing
from puzzlelab.storage.values import DAMAGE, typed
from support.histories import new_history
from support.stored import as_json

ANN, BO, FAST, SLOW = Racer("Ann"), Racer(" B{o} "), Racer(pace=7), Racer(pace=30)


def begin(*racers, seed=1):
    race = Race(Deal("race", seed), racers, Clock(lambda: 0.0))
    race.start()
    return race


def wait(game, seconds):
    """Time passes for a game only while its clock runs."""
    if game.stage == "playing":
        game._clock.reset(game.seconds + seconds)
        game._clock.start()
    if isinstance(game, Race):
        game.advance()


def pick(game, cards):
    for card in cards:
        game.pick(card)


def no_set(race):
    return next(cards for cards in combinations(race.table.layout, 3) if not find_sets(cards))


def points(race):
    return [race.score(racer).points for racer in range(len(race.racers))]


def said(race):
    return str(race.message().text)


def reopen(race, **damage):
    opened = restored_game(typed(as_json(race) | damage, SavedRace))
    opened._clock._now = lambda: 0.0
    return opened


def test_the_first_to_call_picks_and_scores():
    race = begin(ANN, BO)
    cards = race.table.sets_to_find[0]
    pick(race, cards)
    assert (race.picked, said(race)) == ((), "Call “Set!” first, with the key beside your name.")
    race.call_set(1)
    race.call_set(0)
    assert said(race) == "B{o} calls “Set!”"
    wait(race, 4.999)
    pick(race, cards)
    assert (points(race), said(race), race.can_undo) == ([0, 1], "A set for B{o}!", False)


def test_a_wrong_call_or_a_slow_one_costs_a_point():
    race = begin(ANN, BO)
    race.call_set(0)
    pick(race, no_set(race))
    assert said(race).startswith("Ann loses a point. Not a set: ")
    race.call_set(0)
    pick(race, race.table.sets_to_find[0][:2])
    wait(race, 5)
    assert (points(race), said(race)) == ([-2, 0], "Too slow: Ann loses a point.")
    assert (race.picked, race.table) == ((), Deal("game", 1).table())


def test_a_lone_person_calls_by_picking_and_a_late_pick_is_no_new_call():
    race = begin(ANN, SLOW)
    first, second, _ = race.table.sets_to_find[0]
    race.pick(first)
    assert (race.call.racer, race.picked) == (0, (first,))
    race._clock.reset(5.01)
    race._clock.start()
    race.pick(second)
    assert (race.call, points(race)) == (None, [-1, 0])


def test_a_call_keeps_its_time_through_a_pause_and_a_restart():
    race = begin(ANN, BO)
    cards = race.table.sets_to_find[0]
    race.call_set(1)
    pick(race, cards[:2])
    wait(race, 4)
    race.pause()
    race = reopen(race)
    race.call_set(0)
    assert (race.stage, race.share_left) == ("paused", pytest.approx(0.2))
    race.start()
    race.pick(cards[2])
    assert points(race) == [0, 1]


def test_the_computer_shows_its_cards_and_nobody_can_touch_them():
    race = begin(ANN, FAST)
    while not race.call:
        wait(race, 0.1)
    shown = []
    for _ in range(3):
        race.pick(race.table.layout[0])
        race.undo()
        race.hint()
        shown.append(race.picked)
        wait(race, 0.5)
    (cards,) = race.table.found
    assert [set(each) for each in shown] == [set(cards[:n]) for n in (1, 2, 3)]
    assert (points(race), race.hints, said(race)) == ([0, 1], 0, "A set for Computer!")


def test_the_computer_does_not_look_while_a_person_picks():
    left_alone, held_up = begin(ANN, FAST), begin(ANN, FAST)
    held_up.call_set(0)
    for race in (left_alone, held_up):
        wait(race, 30)
    assert held_up.verdicts[1].at == left_alone.verdicts[0].at + 5000


def test_a_race_is_the_same_however_it_is_advanced_or_reopened():
    at_once, in_bits = begin(FAST, Racer(pace=8)), begin(FAST, Racer(pace=8))
    wait(at_once, 3600)
    while in_bits.stage != "over":
        wait(in_bits, 3.3)
        in_bits = reopen(in_bits)
        in_bits.start()
    assert (in_bits.verdicts, in_bits.table) == (at_once.verdicts, at_once.table)
    assert in_bits.spent == at_once.spent == at_once.moves[-1].spent
    assert min(points(at_once)) > 0


@pytest.mark.parametrize("pace", PACES.values())
def test_the_computer_keeps_its_pace_and_takes_longer_over_more_differences(pace):
    sets = []
    for seed in range(12):
        wait(race := begin(ANN, Racer(pace=pace), seed=seed), 3600)
        sets += [(differing(cards), spent.seconds) for cards, spent in laps(race.moves)]
    means = [fmean(time for kind, time in sets if kind == each) for each in (1, 2, 3, 4)]
    assert means == sorted(means)
    assert fmean(time for _, time in sets) == pytest.approx(pace, rel=0.08)
    assert own_pace(sets) == pytest.approx(pace, rel=0.08)
    assert own_pace(sets[:9]) == 15


def test_the_computer_sees_sets_that_differ_less_more_often():
    leanings = []
    for seed in range(600):
        race = begin(ANN, FAST, seed=seed)
        on_offer = fmean(map(differing, race.table.sets_to_find))
        wait(race, 16)
        leanings.append(differing(race.table.found[0]) - on_offer)
    assert fmean(leanings) < -0.03


def test_a_race_is_kept_but_changes_no_best_and_no_pace():
    history, alone = new_history(), SetGame(Deal("game", 2), Clock(lambda: 0.0))
    alone.start()
    while alone.stage != "over":
        wait(alone, 20)
        pick(alone, alone.table.sets_to_find[0])
    history.record(judge(alone, history))
    before = set_progress(history), sets_found_alone(history)
    race = begin(ANN, SLOW)
    pick(race, no_set(race))
    while race.stage != "over":
        wait(race, 1)
        pick(race, race.table.sets_to_find[0])
    history.record(entry := judge(race, history))
    assert (set_progress(history), sets_found_alone(history)) == before
    assert (str(race.result), judge(reopen(race), history)) == ("Ann wins", None)
    assert entry.details["racers"] == [
        {"name": "Ann", "pace": None, "sets": len(race.table.found), "wrong_calls": 1},
        {"name": "Computer", "pace": 30, "sets": 0, "wrong_calls": 0},
    ]


def test_racers_with_no_names_are_numbered_and_may_tie():
    assert str(begin(Racer(" "), FAST, SLOW).result) == "Player 1, Computer 2 and Computer 3 tie"


@pytest.mark.parametrize(
    "damage", [{"racers": [{}]}, {"call": [2, 0]}, {"verdicts": [[[0, 0], 1, True]]}]
)
def test_a_stored_race_that_cannot_be_is_refused(damage):
    with pytest.raises(DAMAGE):
        reopen(begin(ANN, BO), **damage)
