"""What docs/python-api.md promises."""

import inspect
import math
import pkgutil
from fractions import Fraction

import pytest

from puzzlelab import countdown, setgame
from support.release import pinned


@pytest.mark.parametrize(("name", "parameters"), pinned("api").items())
def test_every_name_is_still_public_and_takes_its_arguments(name, parameters):
    package, _, attribute = name.rpartition(".")
    assert attribute in pkgutil.resolve_name(package).__all__
    if parameters:
        now = [
            [each.name, each.kind.name, None if each.default is each.empty else repr(each.default)]
            for each in inspect.signature(pkgutil.resolve_name(name)).parameters.values()
        ]
        assert now[: len(parameters)] == parameters
        assert all(default is not None for _, _, default in now[len(parameters) :])


def test_one_error_serves_both_games():
    assert setgame.InputError is countdown.InputError
    assert issubclass(setgame.InputError, ValueError)


def test_a_card_is_a_named_tuple_of_four_features():
    card = setgame.Card(number=2, colour=0, shading=2, shape=0)
    assert (card, str(card), card.name()) == ((2, 0, 2, 0), "3R=0", "three red striped ovals")
    assert card._asdict() == {"number": 2, "colour": 0, "shading": 2, "shape": 0}
    assert card._replace(shape=1) == setgame.Card._make([2, 0, 2, 1])
    assert (setgame.DECK.index(card), setgame.DECK) == (60, tuple(sorted(setgame.DECK)))


def test_the_attributes_of_set_results():
    *_, result = setgame.simulate("opening", 2000, seed=3, sizes=[9, 21])
    nine, all_sets = result.tallies
    assert (result.seed, result.trials, nine.size) == (3, 2000, 9)
    assert (nine.sets + nine.no_sets, nine.ratio) == (2000, nine.sets / nine.no_sets)
    low, high = nine.interval
    assert low < nine.ratio < high
    assert nine.exact == pytest.approx(2.3644789086887945)
    assert all_sets.ratio == math.inf
    *_, counts = setgame.exact_counts(4)
    assert (counts.cards, counts.progress, counts.layouts) == (4, 1, (1_579_500, 84_240))
    puzzle = setgame.make_puzzle(9, 3, seed=1)
    assert (puzzle.seed, puzzle.sets) == (1, tuple(setgame.find_sets(puzzle.cards)))


def test_the_attributes_of_countdown_results():
    *_, search = countdown.solve([3, 3, 8, 8], 24, use_all=True, fractions=True)
    assert (search.nearest, search.distance, search.provisional) == (24, 0, False)
    assert (search.progress, search.finished, search.complete) == (1, True, True)
    (solution,) = search.solutions.simplest_first()
    assert (str(solution), solution.value) == ("8 / (3 - 8 / 3)", 24)
    assert (sorted(solution.tiles), solution.largest_step) == ([3, 3, 8, 8], 24)
    step = next(iter(solution.steps()))
    assert (step.left, step.sign, step.right, step.result) == (8, "/", 3, Fraction(8, 3))
    verdict = countdown.check("8 + 8 + 3", [3, 3, 8, 8], 24)
    assert (verdict.legal, verdict.value, verdict.distance, verdict.points) == (True, 19, 5, 7)
    assert "19" in verdict.reason
    assert countdown.parse_puzzle("3 3 8 8 = 24") == ((3, 3, 8, 8), 24)
