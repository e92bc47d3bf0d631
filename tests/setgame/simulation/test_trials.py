"""The compiled trials against the plain replay, in every build that this processor can run."""

import itertools
import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlelab.setgame import DECK, find_sets
from puzzlelab.setgame.simulation import _trials, kernels
from puzzlelab.setgame.simulation.counts import GameCounts
from puzzlelab.setgame.simulation.experiments import (
    AfterNoSetExperiment,
    DealExperiment,
    GameExperiment,
    HistogramExperiment,
)
from puzzlelab.setgame.simulation.replay import game_turns, shuffled_deck

seeds = st.integers(0, 2**64 - 1)
firsts = st.integers(0, 10**12)


@pytest.fixture(scope="module", autouse=True, params=dict.fromkeys([_trials, kernels.trials]))
def build(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(kernels, "trials", request.param)
        yield request.param


@settings(max_examples=25)
@given(seeds, firsts, st.integers(0, 150), st.integers(3, 21))
def test_deals_are_tallied_as_they_replay(seed, first, count, size):
    layouts = [shuffled_deck(seed, trial)[:size] for trial in range(first, first + count)]
    by_sets = Counter(len(find_sets(layout)) for layout in layouts)
    counts = HistogramExperiment(size).count(seed, first, first + count)
    assert {sets: deals for sets, deals in enumerate(counts) if deals} == by_sets

    after = [layout for layout in layouts if not find_sets(layout[:-3])]
    for experiment, tallied in (
        (DealExperiment((size,)), layouts),
        (AfterNoSetExperiment((size,)), after),
    ):
        (tally,) = experiment.tallies(experiment.count(seed, first, first + count))
        with_set = sum(bool(find_sets(layout)) for layout in tallied)
        assert (tally.sets, tally.no_sets) == (with_set, len(tallied) - with_set)


def test_deals_that_twelve_cards_leave_unsettled_are_all_tallied():
    trials = 9000  # enough for more than one batch of them
    by_length = DealExperiment((18,)).count(5, 0, trials)
    for size in (12, 13, 15):
        assert by_length[size:].sum() == HistogramExperiment(size).count(5, 0, trials)[0]
    assert by_length.sum() == trials


def replayed_counts(seed, trials, pick):
    counts = GameCounts()
    for trial in trials:
        turns = list(game_turns(seed, trial, pick))
        counts.add_turns(turns)
        counts.endings[len(turns[-1].layout) // 3] += 1
    return counts


@settings(max_examples=6)
@given(seeds, firsts, st.integers(0, 140), st.sampled_from(["first", "random"]))
def test_games_are_tallied_as_they_replay(seed, first, count, pick):
    expected = replayed_counts(seed, range(first, first + count), pick)
    assert GameExperiment(pick).count(seed, first, first + count).tolist() == expected.flat.tolist()


def test_a_game_that_reaches_21_cards_is_tallied_as_it_replays():
    def meets_21(trials):
        return GameCounts(GameExperiment().count(1, trials.start, trials.stop)).by_size[3, 0]

    trials = next(filter(meets_21, (range(n, n + 4096) for n in range(0, 10**7, 4096))))
    trial = next(n for n in trials if meets_21(range(n, n + 1)))
    expected = replayed_counts(1, [trial], "first")
    assert GameExperiment().count(1, trial, trial + 1).tolist() == expected.flat.tolist()


def plain_shuffle(seed, trial):
    """Uniform ranks from exact big numbers, and whether a word had to be refused on the way."""

    def mixed(word):
        for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
            word %= 2**64
            word = (word ^ word >> shift) * factor
        return word

    golden, left, deck, refused = 0x9E3779B97F4A7C15, list(range(81)), [], False
    key = mixed(mixed(seed + golden) + 1)
    for first in range(14):
        outcomes = math.perm(len(left), min(6, len(left)))
        for index in itertools.count(first, 14):
            word = mixed(key + (trial * 256 + index) * golden) % 2**50
            outcome, rest = divmod(word * outcomes, 2**50)
            if rest >= 2**50 % outcomes:
                break
            refused = True
        for _ in range(min(6, len(left))):
            outcomes //= len(left)
            rank, outcome = divmod(outcome, outcomes)
            deck.append(left.pop(rank))
    return deck, refused


def test_a_shuffle_is_the_unbiased_one_that_its_words_define(build):
    decks, refusals = zip(*(plain_shuffle(11, trial) for trial in range(6000)), strict=True)
    assert [build.shuffled_deck(11, trial, False) for trial in range(6000)] == list(decks)
    assert any(refusals)


def test_every_card_is_as_likely_in_every_place(build):
    shuffles = 8100
    decks = np.array([build.shuffled_deck(3, trial, True) for trial in range(shuffles)])
    assert (np.sort(decks) == np.arange(len(DECK))).all()
    seen = np.array([np.bincount(place, minlength=81) for place in decks.T])
    chi_squared, freedom = ((seen - 100) ** 2 / 100).sum(), 80 * 81
    assert abs(chi_squared - freedom) < 4 * (2 * freedom) ** 0.5
