import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlelab.common.work import result_of
from puzzlelab.countdown.search import chains
from support import brute_force
from support.countdown_figures import CHAINS


def matches(tiles, target, threads=None):
    tries = [
        n for batch in chains.find_chains(tiles, target, threads) for n in batch.tries.tolist()
    ]
    return [(chains.chain_text(chains.chain(tuple(tiles), number)), number) for number in tries]


@pytest.mark.parametrize(("tiles", "target", "expected"), CHAINS)
def test_the_reference_chains(tiles, target, expected):
    assert matches(tiles, target) == expected


def test_the_numbers_of_combinations():
    counts = [chains.combination_count(tiles) for tiles in range(2, 8)]
    assert counts == [6, 108, 2592, 77_760, 2_799_360, 117_573_120]


@settings(max_examples=40)
@given(st.lists(st.integers(0, 9), min_size=2, max_size=4), st.integers(-12, 24))
def test_chains_against_the_plain_definition(tiles, target):
    plain = list(brute_force.chains(tiles))
    assert list(chains.all_chains(tiles)) == [text for text, _ in plain]
    assert matches(tiles, target) == [
        (text, n) for n, (text, value) in enumerate(plain) if value == target
    ]


def test_seven_tiles_give_true_matches_in_order_on_any_number_of_threads():
    one, many = (matches([1, 3, 7, 10, 25, 50, 75], 831, threads) for threads in (1, 4))
    assert one == many == sorted(one, key=lambda match: match[1])
    assert {chains.evaluate(text) for text, _ in one} == {(831, None)}


def test_collecting_stops_at_the_limit():
    search = result_of(chains.collect_chains(chains.find_chains([0] * 9, 0), 5000))
    assert (len(search.tries), search.finished, search.complete) == (5000, True, False)


@pytest.mark.parametrize(
    ("text", "value", "reason"),
    [
        ("(39-(19*(29-48)))/10", 40, None),
        ("[2 − 8] ÷ 3 x 0 - 1", -1, None),
        ("7 / 2 * 2", None, "7 ÷ 2 is a fraction, not a whole number."),
        ("1 : (2 - 2)", None, "1 ÷ 0 divides by zero."),
        ("2 · 3 = 7", 6, "It is 6, not 7."),
        ("+".join("1" * 4999), 4999, None),
    ],
    ids=range(6),
)
def test_evaluating(text, value, reason):
    assert chains.evaluate(text) == (value, reason)
