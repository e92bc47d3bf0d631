import math
import re
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest

from puzzlelab.common.work import result_of
from puzzlelab.setgame import InputError, exact_counts, facts, find_sets, make_puzzle
from puzzlelab.setgame.cards import layout_text
from support.set_figures import LAYOUTS_BY_SETS, SET_FREE_LAYOUTS


@cache
def layouts(cards):
    return result_of(exact_counts(cards)).layouts


@pytest.mark.parametrize("cards", LAYOUTS_BY_SETS)
def test_counts_are_the_published_ones(cards):
    assert list(layouts(cards)) == LAYOUTS_BY_SETS[cards]


@pytest.mark.parametrize("cards", range(3, 16))
def test_counts_have_the_right_sum_mean_second_moment_and_first_entry(cards):
    counts, total = layouts(cards), math.comb(81, cards)
    assert sum(counts) == total
    assert Fraction(sum(n * count for n, count in enumerate(counts)), total) == facts.mean_sets(
        cards
    )
    assert counts[0] == SET_FREE_LAYOUTS[cards]
    # Two sets share one card, and span five, or share none and span six.
    meeting = 81 * math.comb(40, 2)
    spans = {5: meeting, 6: math.comb(1080, 2) - meeting}
    pairs = sum(
        n * math.comb(81 - span, cards - span) for span, n in spans.items() if span <= cards
    )
    assert sum(math.comb(n, 2) * count for n, count in enumerate(counts)) == pairs


def test_the_table_in_the_manual_is_what_is_computed():
    page = (Path(__file__).parents[3] / "docs" / "set-exact-counts.md").read_text()
    rows = [line.split("|")[2:5] for line in page.splitlines() if re.match(r"\| \d", line)]
    for cards, column in zip((13, 14, 15), zip(*rows, strict=True), strict=True):
        assert tuple(int(cell.replace(",", "")) for cell in column if cell.strip()) == layouts(
            cards
        )


def test_the_cited_table_is_knuths():
    assert dict(enumerate(facts.SET_FREE_LAYOUTS)) == {0: 1, **SET_FREE_LAYOUTS}


def test_progress_only_rises():
    progress = [counts.progress for counts in exact_counts(12, threads=1)]
    assert progress == sorted(progress)
    assert progress[-1] == 1


@pytest.mark.parametrize("cards", [3, 6, 9, 12, 15])
def test_there_is_a_puzzle_for_every_number_of_sets_that_exists(cards):
    for sets in (sets for sets, count in enumerate(layouts(cards)) if count):
        puzzle = make_puzzle(cards, sets, seed=sets)
        assert (len(set(puzzle.cards)), len(find_sets(puzzle.cards))) == (cards, sets)


@pytest.mark.parametrize(("cards", "sets"), [(9, 7), (12, 15), (12, 100), (3, 2), (21, 0)])
def test_a_puzzle_that_cannot_exist_is_refused(cards, sets):
    with pytest.raises(InputError, match=f"No layout of {cards} cards"):
        make_puzzle(cards, sets)


def test_a_seeded_puzzle_never_changes():
    assert (
        layout_text(make_puzzle(seed=20261225).cards)
        == "1RO0 1R@0 1ROS 3R@D 2R@S 1GOS 1G@0 1GOD 2P=0 3G@0 2P=D 3RO0"
    )
