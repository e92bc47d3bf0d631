import subprocess
import sys

import numpy as np
import pytest

from puzzlelab.common.work import result_of
from puzzlelab.countdown import InputError
from puzzlelab.countdown.search.census import take_census
from puzzlelab.countdown.search.targets import map_targets
from support.countdown_figures import CENSUS


def test_the_census_has_its_published_figures():
    census = result_of(take_census())
    assert {
        "selections": census.selections,
        "selections_by_large": census.selections_by_large,
        "solvable": sum(census.by_target.values()),
        "by_large": census.by_large,
        "chance_by_large": [round(chance, 4) for chance in census.chance_by_large],
        "selections_that_reach_every_target": census.perfect_selections,
        "hardest_target": dict(
            zip(("target", "selections"), census.hardest_targets(1)[0], strict=True)
        ),
    } == CENSUS


@pytest.mark.parametrize("large", [(12, 37, 62, 87), (11, 999, 1998, 50_000)])
def test_a_census_of_other_large_tiles_agrees_with_the_map(large):
    census = result_of(take_census(large, threads=3))
    for selection in range(0, census.total, 199):
        assert census.reached[selection] == result_of(map_targets(census.tiles(selection))).reached


def test_equal_counts_are_equal_whatever_the_threads_and_the_type_of_integer():
    def first(large, **options):
        return next(census for census in take_census(large, **options) if census.selections)

    usual = first((25, 50, 75, 100), threads=1)
    assert usual == first(np.array([25, 50, 75, 100], np.uint8), threads=np.int64(2))
    assert usual != first((25, 50, 75, 101))
    assert hash(usual) == hash(first((25, 50, 75, 100)))


@pytest.mark.parametrize(
    ("large", "threads", "message"),
    [
        (25, None, "must be a list"),
        ("25 50 75 100", None, "must be a list"),
        ([25, 50, 75, 100.5], None, "must be a whole number"),
        ([25, 50, 75, 10], None, "must be from 11"),
        ([25, 50, 75, 75], None, "four different"),
        ([25, 50, 75, 100], "2", "threads must be a whole number"),
    ],
)
def test_wrong_arguments_are_refused_at_once(large, threads, message):
    with pytest.raises(InputError, match=message):
        take_census(large, threads=threads)


SHORT_OF_MEMORY = """
import resource
from puzzlelab.countdown import take_census

with open("/proc/self/statm") as sizes:
    used = int(sizes.read().split()[0]) * resource.getpagesize()
for megabytes in range(20, 400, 9):
    resource.setrlimit(resource.RLIMIT_AS, (used + megabytes * 2**20, resource.RLIM_INFINITY))
    try:
        next(census for census in take_census(threads=1) if census.selections)
        break
    except MemoryError:
        print("no", end=" ")
print("yes")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces this limit")
def test_memory_that_runs_out_at_any_stage_is_an_exception_and_no_abort():
    done = subprocess.run([sys.executable, "-c", SHORT_OF_MEMORY], capture_output=True, text=True)
    assert (done.returncode, done.stdout[-7:]) == (0, "no yes\n")
