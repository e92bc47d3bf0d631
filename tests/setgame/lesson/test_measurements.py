"""The simulation behind the lesson, against the plain replay and a separate program's figures."""

from dataclasses import replace
from statistics import stdev

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlelab.common.work import result_of
from puzzlelab.setgame.cards import find_sets
from puzzlelab.setgame.lesson import measurements as written
from puzzlelab.setgame.lesson.measurements import (
    Estimate,
    Measure,
    Origin,
    apportioned,
    measure_games,
    nearest,
    record,
)
from puzzlelab.setgame.simulation.experiments import GameExperiment
from puzzlelab.setgame.simulation.replay import game_turns
from support.lessons import known, measurements

# From plain programs that are separate from the project: 2,000,000 games that take the first set.
# The figures for fresh cards are exact.
EXPECTED = {
    Measure.NO_SET_FRESH: 0.0323,
    Measure.NO_SET_IN_PLAY: 0.06252,
    Measure.SETS_IN_FRESH_NINE: 1.0633,
    Measure.NO_SET_IN_FRESH_NINE: 0.2972,
    Measure.SETS_IN_LEFTOVERS: 0.7238,
    Measure.NO_SET_IN_LEFTOVERS: 0.4778,
    Origin.OPENING: 0.0323,
    Origin.REFILLED: 0.04937,
    Origin.SHRUNK: 0.2825,
}
SHARES = {Origin.OPENING: 0.0435, Origin.REFILLED: 0.8968, Origin.SHRUNK: 0.0597}


def sets_left(turn):
    kept = [card for card in turn.layout if card not in (turn.taken or ())]
    return len(find_sets(kept))


@pytest.mark.parametrize(("seed", "first"), [(0, 0), (2**64 - 1, 10**12)])
def test_the_kernel_records_the_games_of_the_plain_replay(seed, first):
    games = record(seed, first, first + 150)
    assert games.sizes.max() >= 15
    for game in range(150):
        turns = [turn for turn in game_turns(seed, first + game, "first") if turn.deck_left]
        rows = np.column_stack([games.sizes[game], games.sets[game], games.sets_left[game]])
        plain = [[len(turn.layout), len(find_sets(turn.layout)), sets_left(turn)] for turn in turns]
        assert rows[: len(turns)].tolist() == plain
        assert not rows[len(turns) :].any()
        shrunk = [n for n, turn in enumerate(turns) if turn.shrunk and len(turn.layout) == 12]
        assert np.flatnonzero(games.twelves_from(Origin.SHRUNK)[game]).tolist() == shrunk


@pytest.mark.parametrize("key", EXPECTED)
def test_each_figure_agrees_with_a_separate_program(key):
    estimate = measurements()[key]
    assert estimate.margin < 0.05 * EXPECTED[key]
    assert estimate.value == pytest.approx(EXPECTED[key], abs=1.5 * estimate.margin)


def test_the_leftovers_of_the_first_turn_agree_too():
    games = record(1, 0, 40_000)
    left = games.sets_left[games.sets[:, 0] > 0, 0]
    assert left.mean() == pytest.approx(0.8516, abs=0.012)
    assert (left == 0).mean() == pytest.approx(0.4078, abs=0.008)


def test_the_three_origins_are_all_the_layouts_in_play():
    found, whole = measurements(), measurements()[Measure.NO_SET_IN_PLAY]
    assert sum(found[origin].count for origin in Origin) == whole.count
    assert sum(found[origin].total for origin in Origin) == whole.total
    assert found[Origin.OPENING].count == found.games
    shares = {origin: found[origin].count / whole.count for origin in Origin}
    assert shares == pytest.approx(SHARES, abs=0.0006)


def test_each_dot_stands_for_real_cards_in_the_order_met():
    found = measurements()
    assert [dot.trial for dot in found.deal_dots] == list(range(1000))
    met = [
        (game, index)
        for game in range(50)
        for index, turn in enumerate(game_turns(2026, game, "first"))
        if turn.deck_left and len(turn.layout) == 12
    ]
    assert [(dot.trial, dot.turn) for dot in found.turn_dots] == met[:1000]
    for dot in found.deal_dots + found.turn_dots:
        cards = dot.places(2026).cards
        assert (len(cards), len(find_sets(cards))) == (12, dot.sets)


def test_the_margin_matches_the_spread_between_seeds():
    estimates = []
    for seed in range(200):
        games = record(seed, 0, 200)
        no_sets = (games.twelves & (games.sets == 0)).sum(axis=1)
        estimates.append(Estimate.of(no_sets, games.twelves.sum(axis=1)))
    spread = stdev(estimate.value for estimate in estimates)
    assert np.mean([each.margin for each in estimates]) == pytest.approx(1.96 * spread, rel=0.12)


def test_a_few_games_prove_nothing():
    assert not result_of(measure_games(1, games=3)).conclusive
    assert measurements().conclusive
    assert known(0.3, 1000).clearly_below(known(0.37, 1000))
    assert not known(0.3, 1000).clearly_below(known(0.35, 1000))


@pytest.mark.parametrize(
    ("key", "value"),
    [
        (Measure.NO_SET_IN_PLAY, 0.03),
        (Measure.SETS_IN_LEFTOVERS, 1.1),
        (Measure.NO_SET_IN_LEFTOVERS, 0.29),
        (Origin.REFILLED, 0.03),
        (Origin.REFILLED, 0.07),
        (Origin.SHRUNK, 0.05),
    ],
)
def test_measurements_that_go_against_a_sentence_are_not_conclusive(key, value):
    estimates = {**measurements().estimates, key: known(value)}
    assert not replace(measurements(), estimates=estimates).conclusive


@pytest.mark.parametrize(("trials", "shown"), [(10**7, ("1 in 31", 32)), (10**4, ("1 in 30", 30))])
def test_only_the_digits_that_the_trials_justify_are_shown(trials, shown):
    chance = known(0.0323, trials)
    assert (written.one_in(chance), written.out_of(1000, chance)) == shown


def test_a_count_is_written_as_one_in_so_many():
    shown = [written.one_in(share) for share in (1 / 1, 2 / 10, 3 / 10, 36 / 1000, 1 / 300)]
    assert shown == ["1 in 1", "1 in 5", "1 in 3.3", "1 in 28", "1 in 300"]


def test_the_lesson_counts_the_very_games_of_simulate():
    games, ours = GameExperiment(), result_of(measure_games(5, 3000))[Measure.NO_SET_IN_PLAY]
    tally = games.read(games.count(5, 0, 3000)).tally(12)
    assert (ours.total, ours.count - ours.total) == (tally.no_sets, tally.sets)


def test_a_mean_loses_a_digit_with_few_trials():
    assert [written.mean(known(0.6725, trials)) for trials in (10**6, 1000)] == ["0.67", "0.7"]


@given(st.integers(0, 1000), st.lists(st.integers(1, 10**7), min_size=1, max_size=4))
def test_rounded_parts_add_up_and_are_each_out_by_less_than_one(whole, weights):
    parts = apportioned(whole, weights)
    assert sum(parts) == whole
    assert all(abs(p - whole * w / sum(weights)) < 1 for p, w in zip(parts, weights, strict=True))


def test_the_largest_remainder_is_rounded_up():
    assert apportioned(10, [14, 27, 59]) == [1, 3, 6]


def test_the_nearest_guess_is_by_factor():
    assert [nearest((3, 10, 30, 100), value) for value in (5, 6, 31, 60)] == [0, 1, 2, 3]
