"""Results come from people's files, so only those that could be real are taken."""

import json
import math
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlelab.setgame import Result, Variant, result_of
from puzzlelab.setgame.simulation.experiments import (
    AfterNoSetExperiment,
    DealExperiment,
    GameExperiment,
    HistogramExperiment,
    TableSizeExperiment,
)
from puzzlelab.setgame.simulation.runs import run
from support.stored import as_json, from_json, reopened

SUPERSET = Variant(3, "superset", 5)
EXPERIMENTS = [
    DealExperiment(),
    GameExperiment(),
    HistogramExperiment(),
    AfterNoSetExperiment((6, 46), Variant(5)),
    HistogramExperiment(7, SUPERSET),
    GameExperiment("random", SUPERSET),
    GameExperiment("first", Variant(2, table=8)),
    TableSizeExperiment("random", Variant(3)),
]


def run_to(result, trials):
    return result_of(run([result], [trials], 1))[0]


@cache
def text_of(experiment):
    return json.dumps(as_json(run_to(Result.start(experiment, 7), 60).stepped()))


def stored(experiment):
    return json.loads(text_of(experiment))


@pytest.mark.parametrize("experiment", EXPERIMENTS, ids=repr)
def test_a_result_comes_back_whole_and_runs_on_as_if_it_had_never_stopped(experiment):
    start = Result.start(experiment, 7)
    opened = from_json(Result, stored(experiment), 7)
    assert opened == run_to(start, 60).stepped()
    assert run_to(opened, 200) == run_to(start, 200)
    assert reopened(start, 7) == start


@pytest.mark.parametrize("experiment", EXPERIMENTS, ids=repr)
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: data["counts"].pop(), "that fit"),
        (lambda data: data.update(trials=data["trials"] + 1, turns=0), "that add up"),
        (lambda data: data["counts"].__setitem__(0, 2**63 - 1), "that add up"),
        (lambda data: data["counts"].__setitem__(-1, data["counts"][-1] + 1), "that add up"),
        (lambda data: data["counts"].__setitem__(1, -1), ">= 0"),
        (lambda data: data.update(turns=500), "a turn"),
        (lambda data: data["curve"].reverse(), "curve"),
        (lambda data: data["curve"][0].update(trials=0), "curve"),
        (lambda data: data["curve"][-1].update(trials=62), "curve"),
        (lambda data: data["curve"][-1]["tallies"][0].update(sets=10**6), "curve"),
        (lambda data: data["experiment"].update(table=99), "99"),
    ],
)
def test_a_result_that_could_not_be_real_is_refused(experiment, change, cause):
    data = stored(experiment)
    change(data)
    with pytest.raises(ValueError, match=cause):
        from_json(Result, data, 7)


@pytest.mark.parametrize("place", [2, 3, 4])
def test_a_spread_that_has_no_variance_is_refused(place):
    data = stored(GameExperiment())
    data["counts"][place] = 10**6 if place == 3 else 0
    with pytest.raises(ValueError, match="that add up"):
        from_json(Result, data, 7)


def places(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from places(value[-2:] if key == "curve" else value)


@settings(max_examples=300)
@given(st.sampled_from(EXPERIMENTS), st.data())
def test_whatever_is_accepted_can_be_read_and_run_on(experiment, source):
    data = stored(experiment)
    spots = list(places(data))
    holder, key = spots[source.draw(st.integers(0, len(spots) - 1))]
    odd = st.sampled_from([None, True, 1.5, "game", [], {}, [3], 2**63 - 1, 10**30])
    holder[key] = source.draw(st.integers(-1, 2000) | odd)
    try:
        result = from_json(Result, data, 7)
    except (ValueError, TypeError, LookupError):
        return
    for tallies in (result.tallies, *(tallies for _, tallies in result.history)):
        for low, high in filter(None, (tally.interval for tally in tallies)):
            assert 0 <= low <= high <= math.inf
    later = run_to(result, result.trials + 5)
    assert later.experiment.adds_up(later.counts, later.trials)
