from fractions import Fraction
from itertools import accumulate
from math import comb

import pytest

from puzzlelab.setgame.study.luck import usual_counts
from puzzlelab.setgame.study.our_class import ClassGroup
from puzzlelab.setgame.study.plots import plot_of
from puzzlelab.setgame.variants import Variant
from support.studies import finished, look, planned


@pytest.mark.parametrize("deals", [1, 10, 50, 235, 600])
@pytest.mark.parametrize("chance", [Fraction(1, 2742), Fraction(1, 31), Fraction(78, 79), 0, 1])
def test_luck_gives_fewer_or_more_at_most_one_time_in_forty_each(deals, chance):
    each = (comb(deals, n) * chance**n * (1 - chance) ** (deals - n) for n in range(deals + 1))
    below = list(accumulate(each))
    low, high = (next(n for n, at in enumerate(below) if at >= end) for end in (0.025, 0.975))
    assert usual_counts(deals, float(chance)) == range(low, high + 1)


def test_the_largest_class_has_the_normal_range():
    counts = usual_counts(10**8, 0.5)
    assert (counts[0], counts[-1]) == pytest.approx((5e7 - 9800, 5e7 + 9800), abs=2)


@pytest.mark.parametrize(
    ("no_sets", "finding", "question"),
    [
        (
            2,
            "lower than luck would usually give",
            " Was every set a real one, and the deck well shuffled?",
        ),
        (3, "what luck would give", ""),
        (13, "what luck would give", ""),
        (14, "higher than luck would usually give", " Might some sets have been missed?"),
    ],
)
def test_a_class_is_told_whether_its_count_is_luck(no_sets, finding, question):
    study = planned()
    study.enter_class((ClassGroup("", 235 - no_sets, no_sets),))
    assert study.class_summary == (
        f"1 group: {no_sets} of 235 deals had no set. Our class's count is {finding}. "
        f"Of 235 fresh deals, expect 3 to 13 with no set.{question}"
    )
    assert plot_of(study).chart.caption.endswith(f"{finding}.")
    look(study, hide_answers=True)
    assert "luck" not in study.class_summary + plot_of(study).chart.caption


def test_with_no_exact_chance_the_verdict_waits_for_a_long_enough_run():
    for study, told in (
        (planned(variant=Variant(5)), False),
        (finished(20_000, variant=Variant(5)), True),
    ):
        study.enter_class((ClassGroup("", 87, 13),))
        assert ("what luck would give" in study.class_summary) == told
