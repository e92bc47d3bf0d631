import math
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations

import pytest

from puzzlelab.setgame import InputError, Variant, exact_counts, result_of, simulate
from puzzlelab.setgame.facts import deck_facts, mean_sets
from puzzlelab.setgame.simulation.exact import known_chance_of_no_set, most_exact_cards
from puzzlelab.setgame.simulation.experiments import AfterNoSetExperiment, DealExperiment
from puzzlelab.setgame.variants import RULES
from support.set_figures import (
    NINE_OF_THREE_FEATURES_BY_SETS,
    VARIANT_DECKS,
    VARIANT_SET_FREE_LAYOUTS,
)

COUNTED = [*((features, rule) for features in (2, 3, 5) for rule in RULES), (4, "superset")]


@cache
def layouts(cards, features, rule):
    return result_of(exact_counts(cards, features=features, rule=rule)).layouts


@pytest.mark.parametrize(("features", "rule"), VARIANT_SET_FREE_LAYOUTS)
def test_set_free_layouts_are_the_reference_ones(features, rule):
    variant = Variant(features, rule)
    for cards, free in VARIANT_SET_FREE_LAYOUTS[features, rule].items():
        assert known_chance_of_no_set(cards, variant) * math.comb(3**features, cards) == free
        assert cards > most_exact_cards(variant) or layouts(cards, features, rule)[0] == free


def test_nine_cards_of_three_features_are_the_reference_ones():
    assert list(layouts(9, 3, "set")) == NINE_OF_THREE_FEATURES_BY_SETS


@pytest.mark.parametrize(("features", "rule"), VARIANT_DECKS)
def test_decks_are_the_reference_ones(features, rule):
    variant, (sets, largest_free) = Variant(features, rule), VARIANT_DECKS[features, rule]
    found, facts = variant.find_sets(variant.deck), deck_facts(variant)
    assert len(found) == facts.sets == sets
    assert facts.sets_per_card == sum(variant.deck[5] in group for group in found)
    kinds = (sum(len(set(values)) > 1 for values in zip(*group, strict=True)) for group in found)
    assert facts.sets_by_differences == Counter(kinds)
    assert variant.set_free_bound == largest_free


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("features", [2, 3])
def test_the_largest_set_free_layout_of_a_small_deck_is_its_bound(features, rule):
    bound = Variant(features, rule).set_free_bound
    assert layouts(bound, features, rule)[0] > layouts(bound + 1, features, rule)[0] == 0


def test_the_bound_for_supersets_of_five_features_is_where_differences_run_out():
    fits = [cards for cards in range(99) if cards * (cards - 1) - 4 * (cards // 3) <= 242]
    assert Variant(5, "superset").set_free_bound == max(fits)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize(("features", "cards"), [*((2, n) for n in range(3, 10)), (3, 4), (3, 26)])
def test_counts_are_those_of_looking_at_every_layout(features, cards, rule):
    variant = Variant(features, rule)
    seen = Counter(len(variant.find_sets(each)) for each in combinations(variant.deck, cards))
    assert +Counter(dict(enumerate(layouts(cards, features, rule)))) == seen


@pytest.mark.parametrize(("features", "rule"), COUNTED)
def test_counts_have_the_right_sum_and_mean(features, rule):
    variant = Variant(features, rule)
    most = most_exact_cards(variant)
    for cards in {*range(3, min(most, 13)), most}:
        counts, total = layouts(cards, features, rule), math.comb(3**features, cards)
        assert sum(counts) == total
        sets = sum(n * count for n, count in enumerate(counts))
        assert Fraction(sets, total) == mean_sets(cards, variant)


@pytest.mark.parametrize(
    ("features", "rule", "most"),
    [(2, "set", 9), (3, "superset", 27), (5, "set", 7), (5, "superset", 7), (4, "superset", 9)],
)
def test_a_count_past_the_limit_is_refused(features, rule, most):
    with pytest.raises(InputError, match=f"{features} features go up to {most} cards, not"):
        exact_counts(most + 1, features=features, rule=rule)


def test_tallies_have_their_exact_ratios_wherever_they_are_known():
    def exact(experiment):
        return [tally.exact for tally in experiment.tallies(experiment.count(1, 0, 0))]

    free = VARIANT_SET_FREE_LAYOUTS[5, "set"][7] / math.comb(243, 7)
    assert exact(DealExperiment((7, 8, 45, 46), Variant(5))) == pytest.approx(
        [1 / free - 1, None, None, math.inf]
    )
    assert exact(DealExperiment((3, 10), Variant(rule="superset"))) == [0, math.inf]
    assert exact(AfterNoSetExperiment((10, 12, 13), Variant(3))) == [math.inf, math.inf, None]
    assert exact(AfterNoSetExperiment((8, 10), Variant(5))) == [None, None]


@pytest.mark.parametrize("name", ["opening", "after-no-set"])
@pytest.mark.parametrize(("features", "rule"), COUNTED)
def test_deals_settle_on_the_exact_ratios(name, features, rule):
    size = min(7, Variant(features, rule).set_free_bound)
    work = simulate(name, 200_000, seed=1, sizes=size, features=features, rule=rule)
    (tally,) = result_of(work).tallies
    expected = tally.layouts / (1 + tally.exact)
    assert abs(tally.no_sets - expected) < 5 * math.sqrt(expected)
