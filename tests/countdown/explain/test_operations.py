"""Explanations and batches where an operation is barred."""

import random
import re

import pytest

from puzzlelab.common.work import result_of
from puzzlelab.countdown.explain.batch import solve_in_turn
from puzzlelab.countdown.explain.ranking import rank
from puzzlelab.countdown.puzzle import SMALL_TILES, Puzzle, Rules
from puzzlelab.countdown.search.solver import search
from support import brute_force
from support.near_misses import BARRED, legal_value

pytestmark = [
    pytest.mark.parametrize("operations", BARRED),
    pytest.mark.parametrize("use_all", [False, True]),
]


def test_rounds_on_shared_tables_against_brute_force(operations, use_all):
    chance, rules = random.Random(1), Rules(use_all, False, operations)
    rounds = [(tuple(chance.sample(SMALL_TILES, 4)), chance.randint(5, 99)) for _ in range(400)]
    solved = [each for some in solve_in_turn(rounds, rules) for each in some]
    assert len(solved) == len(rounds)
    for each in solved[:20] + solved[-60:]:
        distance, _ = brute_force.solve(each.tiles, each.target, **vars(rules))
        value = legal_value(str(each.easiest), Puzzle(each.tiles, each.target, rules))
        assert each.distance == abs(value - each.target) == distance


@pytest.mark.parametrize(("tiles", "target"), [((1, 1, 2, 2, 3), 5), ((25, 50, 75, 100, 2), 200)])
def test_no_way_is_reordered_into_a_barred_sign(tiles, target, operations, use_all):
    puzzle = Puzzle(tiles, target, Rules(use_all, False, operations))
    ranking = result_of(rank(result_of(search(puzzle, padded=True))))
    assert len(ranking.order)
    for row in ranking.order.tolist():
        way = ranking.explained(row)
        said = (ranking.expression(row), way.expression, way.idea, way.heading)
        assert not re.search(BARRED[operations], " ".join(map(str, said)))
        value = legal_value(str(way.expression), puzzle)
        assert abs(value - target) == ranking.search.distance
