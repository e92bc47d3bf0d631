"""The compiled scales against the plain definition."""

import random

import numpy as np
import pytest

from puzzlelab.countdown import result_of, solve
from puzzlelab.countdown.explain.ranking import rank
from puzzlelab.countdown.explain.techniques import TECHNIQUES, plan_of
from puzzlelab.countdown.explain.terms import Form
from puzzlelab.countdown.explain.ways import effort_of, written
from puzzlelab.countdown.puzzle import LARGE_TILES, SMALL_TILES

ALL, FRACTIONS, PADDED = {"use_all": True}, {"fractions": True}, {"padded": True}


def assert_they_agree(tiles, target, options, most=25):
    search = result_of(solve(tiles, target, limit=3000, threads=1, **options))
    ranking = result_of(rank(search))
    rows = np.unique(np.linspace(0, len(search.solutions) - 1, most).astype(int))
    for row in rows.tolist():
        form, weighed = Form.of(search.solutions[row]), ranking.weighed[row]
        plan = plan_of(form.core)
        assert (
            str(ranking.expression(row)),
            weighed["effort"],
            TECHNIQUES[weighed["technique"]],
            weighed["form"],
            weighed["family"],
        ) == (
            str(written(form)),
            effort_of(form),
            plan.technique,
            form.fingerprint,
            plan.family,
        ), search.solutions[row]
        assert ranking.largest[row] == pytest.approx(float(written(form).largest_step))
    return {TECHNIQUES[place] for place in ranking.technique[rows]}


@pytest.mark.parametrize("options", [{}, PADDED, ALL, FRACTIONS, ALL | FRACTIONS], ids=str)
def test_on_television_rounds(options):
    dice = random.Random(1)
    for _ in range(12):
        tiles = dice.sample(LARGE_TILES * 2 + SMALL_TILES, 6)
        assert_they_agree(
            tiles, dice.choice([dice.randint(1, 30), dice.randint(100, 999)]), options
        )


def test_on_hands_of_the_24_game():
    dice = random.Random(2)
    for _ in range(150):
        assert_they_agree(dice.choices(range(1, 14), k=4), 24, ALL | FRACTIONS)


@pytest.mark.parametrize(
    ("tiles", "target", "options"),
    [
        ((7,), 9, {}),
        ((1,) * 10, 1, ALL),
        ((1, 1, 1, 2, 2, 2, 4, 4), 8, ALL | FRACTIONS),
        ((1, 2, 3, 5, 7, 9, 25, 50, 75, 100), 947, PADDED),
        ((999_983, 1_000_000, 10_203), 10**9, FRACTIONS),
        ((12, 37, 62, 87, 3, 5), 99, {}),
        ((12, 37, 62, 87, 3, 5), 100, {}),
        ((11, 12, 13, 14, 15, 110, 1000), 1650, {}),
    ],
)
def test_at_the_edges(tiles, target, options):
    assert_they_agree(tiles, target, options, most=12)


def test_on_every_technique():
    met = assert_they_agree((75, 5, 100, 50, 25, 7), 193, {}, most=200)
    for small, target in (
        ((5, 9), 938),
        ((4, 1), 812),
        ((3, 1), 894),
        ((6, 1), 924),
        ((3, 4), 182),
    ):
        met |= assert_they_agree(LARGE_TILES + small, target, FRACTIONS, most=200)
    assert met == set(TECHNIQUES)
