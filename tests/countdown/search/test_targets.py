from fractions import Fraction
from functools import cache
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlelab.common.work import result_of
from puzzlelab.countdown import solve, target_map
from puzzlelab.countdown.puzzle import OPERATIONS, Rules
from puzzlelab.countdown.search.targets import map_targets
from support import brute_force


@pytest.mark.parametrize("operations", OPERATIONS)
@settings(max_examples=60)
@given(
    st.lists(st.integers(1, 30), min_size=1, max_size=4),
    st.integers(1, 300),
    st.booleans(),
    st.booleans(),
)
def test_the_map_against_brute_force(operations, tiles, first, use_all, fractions):
    forms = brute_force.forms_by_size(tiles, use_all, fractions, operations)
    needed = {brute_force.value(form): size for size in reversed(forms) for form in forms[size]}
    targets = range(first, first + 60)
    found = result_of(
        target_map(tiles, targets, use_all=use_all, fractions=fractions, operations=operations)
    )
    assert found.tiles_needed.tolist() == [needed.get(target, 0) for target in targets]
    assert found.distances.tolist() == [min(abs(value - t) for value in needed) for t in targets]


def test_the_map_of_eight_tiles_agrees_with_the_solver():
    tiles, targets = [2, 3, 5, 7, 9, 25, 50, 100], range(5_000_000, 5_000_040)
    found = result_of(map_targets(tiles, targets))
    searches = [result_of(solve(tiles, target, limit=1)) for target in targets]
    assert found.distances.tolist() == [search.distance for search in searches]
    fewest = [0 if search.distance else len(search.solutions[0].tiles) for search in searches]
    assert found.tiles_needed.tolist() == fewest
    assert 0 < found.reached < len(targets)


@cache
def made_by(tiles, rules):
    """Every value of all these tiles, by joining the values of two parts in every way."""
    values = {Fraction(tiles[0])} if len(tiles) == 1 else set()
    for size in range(1, len(tiles) // 2 + 1):
        for part in set(combinations(tiles, size)):
            rest = list(tiles)
            for tile in part:
                rest.remove(tile)
            for a in made_by(part, rules):
                for b in made_by(tuple(rest), rules):
                    values |= {a + b, abs(a - b)}
                    values |= {a * b} if "*" in rules.operations else set()
                    values |= {a / b, b / a} if "/" in rules.operations else set()
    return {value for value in values if value and (rules.fractions or value.denominator == 1)}


@pytest.mark.parametrize(
    ("tiles", "rules"),
    [
        ((2, 2, 2, 7, 7, 11), Rules(True, True)),
        ((1, 1, 3, 3, 3, 3, 7, 7), Rules(True)),
        ((1, 1, 3, 3, 3, 3, 7, 7), Rules(True, operations="+-*")),
        ((1, 3, 3, 9, 27, 40, 81, 200, 500, 1500), Rules(True, operations="+-")),
    ],
)
def test_a_sweep_past_its_tables_skips_only_what_it_has_seen(tiles, rules):
    found = result_of(map_targets(tiles, range(1, 20_000), rules))
    whole = {value for value in made_by(tiles, rules) if value.denominator == 1}
    assert set(found.tiles_needed.nonzero()[0] + 1) == whole
