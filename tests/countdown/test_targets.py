from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlelab.common.pool import last
from puzzlelab.countdown import solve
from puzzlelab.countdown.census import take_census
from puzzlelab.countdown.puzzle import Rules
from puzzlelab.countdown.targets import map_targets
from support import brute_force
from support.countdown_figures import CENSUS


@settings(max_examples=60)
@given(
    st.lists(st.integers(1, 30), min_size=1, max_size=4),
    st.integers(1, 300),
    st.booleans(),
    st.booleans(),
)
def test_the_map_against_brute_force(tiles, first, use_all, fractions):
    forms = brute_force.forms_by_size(tiles, use_all, fractions)
    needed = {brute_force.value(form): size for size in reversed(forms) for form in forms[size]}
    targets = range(first, first + 60)
    found = last(map_targets(tiles, targets, Rules(use_all, fractions)))
    assert found.tiles_needed.tolist() == [needed.get(target, 0) for target in targets]
    assert found.distances.tolist() == [min(abs(value - t) for value in needed) for t in targets]


def test_the_map_of_eight_tiles_agrees_with_the_solver():
    tiles, targets = [2, 3, 5, 7, 9, 25, 50, 100], range(5_000_000, 5_000_040)
    found = last(map_targets(tiles, targets))
    searches = [last(solve(tiles, target, limit=1)) for target in targets]
    assert found.distances.tolist() == [search.distance for search in searches]
    fewest = [0 if search.distance else len(search.solutions[0].tiles) for search in searches]
    assert found.tiles_needed.tolist() == fewest
    assert 0 < found.reached < len(targets)


def test_the_census_has_its_published_figures():
    census = last(take_census())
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


def test_a_census_of_other_large_tiles_agrees_with_the_map():
    census = last(take_census([12, 37, 62, 87], threads=3))
    for selection in range(0, census.total, 331):
        assert census.reached[selection] == last(map_targets(census.tiles(selection))).reached
