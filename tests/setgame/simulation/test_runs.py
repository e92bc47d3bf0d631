import math
from collections import Counter

import numpy as np
import pytest

from puzzlelab.common.work import result_of
from puzzlelab.setgame import InputError, exact_counts, find_sets, simulate
from puzzlelab.setgame.simulation.counts import GameCounts
from puzzlelab.setgame.simulation.experiments import (
    AfterNoSetExperiment,
    DealExperiment,
    GameExperiment,
)
from puzzlelab.setgame.simulation.replay import shuffled_deck
from puzzlelab.setgame.simulation.runs import histogram
from puzzlelab.setgame.simulation.tally import Tally
from support.set_figures import CARDS_LEFT, GAME_TALLIES, GAMES, NOTEBOOK


def assert_near(count, expected):
    """Within five standard deviations of a count of rare events."""
    assert abs(count - expected) <= 5 * math.sqrt(expected) + 1


@pytest.mark.parametrize(
    ("name", "exact"), [("opening", (29.958, 2741.09)), ("after-no-set", (8.201, 87.575))]
)
def test_deals_settle_on_the_exact_ratios(name, exact):
    tallies = result_of(simulate(name, 10**7, seed=1)).tallies
    assert [tally.exact for tally in tallies] == pytest.approx(exact, rel=5e-5)
    for tally in tallies:
        assert_near(tally.no_sets, tally.layouts / (1 + tally.exact))


@pytest.mark.parametrize("pick", ["first", "random"])
def test_games_agree_with_the_reference_simulation(pick):
    result = result_of(simulate("game", 10**6, seed=2, pick=pick))
    scale = result.trials / GAMES
    for tally in result.tallies:
        sets, no_sets = GAME_TALLIES[pick][tally.size]
        assert_near(tally.sets, sets * scale)
        assert_near(tally.no_sets, no_sets * scale)
    counts = GameCounts(result.counts)
    assert counts.cards_left[3] == 0
    for left, games in CARDS_LEFT[pick].items():
        assert_near(counts.cards_left[left], games * scale)
    if pick == "random":
        assert [tally.no_set_share for tally in counts.origins] == pytest.approx(
            [0.0323, 0.05146, 0.3004], rel=0.02
        )


@pytest.mark.parametrize("name", NOTEBOOK)
def test_the_notebooks_tallies_are_what_chance_allows(name):
    result = result_of(simulate(name, 50 * (4000 if name == "game" else 100_000), seed=3))
    for size, (sets, no_sets) in NOTEBOOK[name].items():
        assert_near(sets, result.tally(size).sets / 50)
        assert_near(no_sets, result.tally(size).no_sets / 50)


@pytest.mark.parametrize(
    ("experiment", "trials", "truth"),
    [
        (DealExperiment(), 3000, 29.958),
        (AfterNoSetExperiment(), 3000, 8.201),
        (GameExperiment("first"), 300, 430945847 / 28748176),
        (GameExperiment("random"), 300, 429191295 / 30478780),
    ],
)
def test_the_interval_holds_the_truth_19_times_in_20(experiment, trials, truth):
    intervals = [
        experiment.tallies(experiment.count(seed, 0, trials))[0].interval for seed in range(2000)
    ]
    assert 0.935 < sum(low <= truth <= high for low, high in intervals) / 2000 < 0.965


def test_wilsons_interval_has_its_textbook_value():
    low, high = Tally(12, 90, 10).interval
    assert (1 / (1 + high), 1 / (1 + low)) == pytest.approx((0.0552, 0.1744), abs=1e-4)


def test_empty_tallies_are_infinite_or_have_no_data():
    assert (Tally(21, 5, 0).ratio, Tally(21, 5, 0).interval[1]) == (math.inf, math.inf)
    assert (Tally(21, 0, 0).ratio, Tally(21, 0, 0).interval) == (None, None)
    assert (Tally(3, 0, 5).ratio, Tally(3, 0, 5).interval[0]) == (0, 0)


@pytest.mark.parametrize("name", ["opening", "game"])
def test_threads_change_no_tally(name):
    one, many = (result_of(simulate(name, 100_001, seed=4, threads=n)) for n in (1, 5))
    assert (one.tallies, one.history) == (many.tallies, many.history)


@pytest.mark.parametrize(
    "bad",
    [{"experiment": "x"}, {"trials": 0}, {"trials": 1.5}, {"sizes": [22]}, {"sizes": []},
     {"pick": "best"}, {"seed": -1}, {"threads": 0}, {"experiment": None}, {"experiment": ["game"]},
     {"pick": 1}, {"pick": np.array([1, 2])}, {"sizes": None}, {"sizes": "12"}, {"sizes": 12.0},
     {"sizes": [[12]]}, {"sizes": [12, "15"]}, {"sizes": b"\x0c"}, {"seed": "1"}, {"trials": None}],
)  # fmt: skip
def test_bad_arguments_are_refused_before_any_work(bad):
    with pytest.raises(InputError):
        simulate(**bad)


@pytest.mark.parametrize("sizes", [12, np.int8(12), np.array(12), np.array([12, 12]), {12}])
def test_one_size_may_be_given_in_any_form(sizes):
    result = result_of(simulate("opening", np.uint8(200), seed=np.uint64(1), sizes=sizes))
    assert result == result_of(simulate("opening", 200, seed=1, sizes=[12]))
    assert {type(n) for n in (result.seed, result.trials, result.tallies[0].size)} == {int}


def test_numpy_integers_do_not_overflow():
    assert result_of(histogram(np.int8(21), 50, seed=1)) == result_of(histogram(21, 50, seed=1))
    assert result_of(exact_counts(np.uint8(6))).layouts == (247615056, 71772480, 5068440, 84240)


def test_equal_results_compare_equal():
    one, same, other = (result_of(simulate("game", 99, seed=seed)) for seed in (1, 1, 2))
    assert (one == same, hash(one) == hash(same), one == other) == (True, True, False)
    assert one != one.stepped()


def test_a_histogram_counts_the_sets_of_its_deals():
    by_sets = Counter(len(find_sets(shuffled_deck(8, deal)[:9])) for deal in range(300))
    counts = result_of(histogram(9, 300, seed=8))
    assert (counts.cards, counts.seed, counts.trials) == (9, 8, 300)
    assert counts.layouts == tuple(by_sets[sets] for sets in range(max(by_sets) + 1))


@pytest.mark.parametrize("bad", [{"cards": 22}, {"cards": "12"}, {"trials": 0}, {"threads": 0}])
def test_a_histogram_refuses_bad_arguments_before_any_work(bad):
    with pytest.raises(InputError):
        histogram(**bad)
