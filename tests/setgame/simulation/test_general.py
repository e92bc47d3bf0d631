"""The general kernel against the plain replay, and against programs that share no code with it."""

import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlelab.setgame import InputError, Variant, histogram, result_of, simulate
from puzzlelab.setgame.simulation._general import Kernel
from puzzlelab.setgame.simulation.counts import game_sizes, turns_of_every_game
from puzzlelab.setgame.simulation.experiments import (
    AfterNoSetExperiment,
    DealExperiment,
    GameExperiment,
    HistogramExperiment,
    TableSizeExperiment,
)
from puzzlelab.setgame.simulation.replay import PICKS, game_turns, shuffled_deck
from puzzlelab.setgame.simulation.tally import GameSquares, Tally
from puzzlelab.setgame.variants import FEATURE_COUNTS, RULES
from support.set_figures import VARIANT_GAMES

VARIANTS = [Variant(features, rule) for features in FEATURE_COUNTS for rule in RULES]
AT_THE_LIMITS = [
    Variant(each.features, each.rule, table)
    for each in VARIANTS
    for table in {each.table_sizes[0], each.table + 1, each.table_sizes[-1]}
]


def assert_near(share, expected, *samples):
    """Within five standard deviations for samples of these sizes, and the reference's rounding."""
    variance = expected * (1 - expected) * sum(1 / size for size in samples)
    assert share == pytest.approx(expected, abs=5 * math.sqrt(variance) + 5e-6)


@settings(max_examples=60)
@given(st.data(), st.integers(0, 2**64 - 1), st.integers(0, 10**12))
def test_deals_are_tallied_as_they_replay(data, seed, first):
    variant = data.draw(st.sampled_from(VARIANTS))
    size = data.draw(st.integers(3, variant.most_cards))
    layouts = [shuffled_deck(seed, first + trial, variant)[:size] for trial in range(8)]
    counts = HistogramExperiment(size, variant).count(seed, first, first + 8)
    by_sets = Counter(len(variant.find_sets(layout)) for layout in layouts)
    assert {sets: deals for sets, deals in enumerate(counts) if deals} == by_sets

    after = [layout for layout in layouts if not variant.find_sets(layout[:-3])]
    for kind, tallied in ((DealExperiment, layouts), (AfterNoSetExperiment, after)):
        experiment = kind((size,), variant)
        (tally,) = experiment.tallies(experiment.count(seed, first, first + 8))
        with_set = sum(bool(variant.find_sets(layout)) for layout in tallied)
        assert (tally.sets, tally.no_sets) == (with_set, len(tallied) - with_set)


@pytest.mark.parametrize("pick", PICKS)
@pytest.mark.parametrize("variant", VARIANTS + AT_THE_LIMITS, ids=lambda each: str(each.title))
def test_games_are_tallied_as_they_replay(variant, pick):
    game, first = GameExperiment(pick, variant), 10**12 - 50
    trials = range(first, first + max(1, 1200 // (len(variant.deck) * variant.table)))
    expected, endings = game.read(), Counter()
    for trial in trials:
        turns = list(game_turns(2**64 - 1, trial, pick, variant))
        expected.add_turns(turns)
        endings[len(turns[-1].layout)] += 1
        taken = [card for turn in turns for card in turn.taken or ()]
        assert sorted([*taken, *turns[-1].layout]) == sorted(variant.deck)
    counted = game.read(game.count(2**64 - 1, trials.start, trials.stop))
    assert counted.by_size.tolist() == expected.by_size.tolist()
    assert counted.by_turn.tolist() == expected.by_turn.tolist()
    assert +Counter(counted.cards_left) == endings


@pytest.mark.parametrize("each", VARIANTS, ids=lambda each: str(each.name))
def test_at_every_table_size_no_layout_goes_untallied(each):
    for table in each.table_sizes:
        game = GameExperiment("random", Variant(each.features, each.rule, table))
        counts = game.count(3, 0, 60)
        layouts = sum(tally.layouts for tally in game.tallies(counts))
        assert layouts == game.read(counts).by_size[:, :2].sum()
        assert layouts >= 60 * turns_of_every_game(game.variant)
        assert game.adds_up(counts, 60)
        assert all(tally.interval for tally in game.tallies(counts) if tally.layouts)


def test_a_game_has_room_for_every_size_that_it_could_meet():
    assert game_sizes(Variant()) == (12, 15, 18, 21)
    assert game_sizes(Variant(table=10)) == (10, 13, 16, 19, 22)
    assert game_sizes(Variant(5))[-1] == 48
    assert game_sizes(Variant(2)) == (4, 7)
    assert game_sizes(Variant(rule="superset")) == (8, 11)
    assert game_sizes(Variant(4, "superset", 6)) == (6, 7, 8, 9, 10, 11, 12)
    assert turns_of_every_game(Variant()) == 23
    assert turns_of_every_game(Variant(rule="superset")) == 19


@pytest.mark.parametrize(
    ("deck", "superset", "table"), [(243, False, 49), (81, True, 28), (9, False, 10), (729, 0, 12)]
)
def test_the_kernel_refuses_what_it_has_no_room_for(deck, superset, table):
    with pytest.raises(ValueError, match="no room"):
        Kernel(deck, superset, table)


@pytest.mark.parametrize(("features", "rule", "table"), VARIANT_GAMES)
def test_games_and_deals_agree_with_the_reference_simulation(features, rule, table):
    games, fresh, in_play = VARIANT_GAMES[features, rule, table]
    asked = {"features": features, "rule": rule, "table": table, "seed": 1}
    dealt = result_of(simulate("opening", 500_000, **asked)).tallies[0]
    result = result_of(simulate("game", 3_000_000 // 3**features, pick="random", **asked))
    played = result.tallies[0]
    assert dealt.size == played.size == table
    assert_near(dealt.no_set_share, fresh, dealt.layouts, games)
    assert_near(
        played.no_set_share, in_play, played.layouts, played.layouts * games / result.trials
    )


@pytest.mark.parametrize(
    ("features", "rule"), [(4, "set"), (3, "set"), (5, "set"), (4, "superset")]
)
def test_the_chances_by_table_size_are_the_reference_ones(features, rule):
    experiment = TableSizeExperiment("random", Variant(features, rule))
    trials = experiment.share(2_000_000)
    counts = experiment.count(1, 0, trials)
    points = {point.size: point for point in experiment.points(counts)}
    for (*deck, table), (games, fresh, in_play) in VARIANT_GAMES.items():
        if deck == [features, rule]:
            _, dealt, played = points[table]
            assert_near(dealt.no_set_share, fresh, dealt.layouts, games)
            assert_near(played.no_set_share, in_play, played.layouts, games)
            game = GameExperiment("random", Variant(features, rule, table))
            assert played == game.tallies(game.count(1, 0, trials))[0]
    in_parts = experiment.count(1, 0, 7) + experiment.count(1, 7, 9)
    assert in_parts.tolist() == experiment.count(1, 0, 9).tolist()


def test_the_table_sizes_plotted_are_those_that_can_be_measured_and_the_variants_own():
    assert TableSizeExperiment().tallied_sizes == tuple(range(3, 19))
    assert TableSizeExperiment(variant=Variant(4, "superset", 12)).tallied_sizes == (
        4,
        5,
        6,
        7,
        8,
        9,
        12,
    )


def test_every_card_is_as_likely_in_every_place():
    kernel = Kernel(27, False, 9)
    decks = np.array([kernel.shuffled_deck(3, trial, True) for trial in range(5400)])
    assert (np.sort(decks) == np.arange(27)).all()
    seen = np.array([np.bincount(place, minlength=27) for place in decks.T])
    chi_squared, freedom = ((seen - 200) ** 2 / 200).sum(), 26 * 27
    assert abs(chi_squared - freedom) < 4 * (2 * freedom) ** 0.5


@pytest.mark.parametrize("name", ["opening", "game"])
def test_threads_change_no_tally(name):
    one, many = (result_of(simulate(name, 9001, seed=4, threads=n, features=5)) for n in (1, 5))
    assert one == many
    assert (one.trials, one.variant) == (9001, Variant(5))


def test_a_long_run_stops_when_it_is_closed():
    work = simulate("game", 10**12, rule="superset", table=21)
    assert next(result for result in work if result.trials > 2000).tallies[0].sets > 2000
    work.close()


def test_another_table_size_leaves_the_deals_as_they_are():
    usual = result_of(simulate("opening", 1000, seed=1, sizes=(9, 12)))
    assert result_of(simulate("opening", 1000, seed=1, table=9)).tallies == usual.tallies
    asked = result_of(simulate("opening", 10, sizes=(12, 15), features=5))
    assert [tally.size for tally in asked.tallies] == [12, 15]


def test_a_whole_deck_is_a_layout():
    dealt = result_of(histogram(27, 5, features=3, rule="superset"))
    assert (dealt.layouts, dealt.variant) == ((0,) * 2106 + (5,), Variant(3, "superset"))
    with pytest.raises(InputError, match="from 3 to 9"):
        histogram(10, features=2)


def test_too_few_games_or_sets_give_an_approximate_interval():
    one_game = Tally(15, 40, 35, spread=GameSquares(1, 1600, 1400, 1225))
    no_sets_only = Tally(3, 0, 40, spread=GameSquares(20, 0, 0, 80))
    for tally in (one_game, no_sets_only):
        assert tally.approximate
        assert tally.interval == Tally(tally.size, tally.sets, tally.no_sets).interval
    assert not Tally(15, 30, 30, spread=GameSquares(10, 100, 80, 100)).approximate
