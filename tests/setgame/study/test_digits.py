import math

import pytest

from puzzlelab.common import figures
from puzzlelab.setgame.simulation.tally import GameSquares, Tally
from puzzlelab.setgame.study.plots import digits


@pytest.mark.parametrize(
    ("value", "doubt", "text"),
    [
        (29.77, 0.33, "29.8"),
        (29.9583, 0.004, "29.958"),
        (29.77, 3.4, "30"),
        (2906, 300, "2,900"),
        (27, 400, "30"),
        (27, math.inf, "30"),
        (0.0323, 0.002, "0.032"),
        (0.96, 0.5, "1.0"),
        (0.96, 5, "1"),
        (0, 1, "0"),
    ],
)
def test_the_last_digit_is_the_first_in_doubt(value, doubt, text):
    assert figures.justified(value, doubt) == text


# Wilson's intervals, worked by hand: 900:100 is 7.32 to 11.06, or 8.3% to 12.0%.
@pytest.mark.parametrize(
    ("sets", "no_sets", "odds", "likely", "chance", "words"),
    [
        (900, 100, "9:1", "7 to 11", "10%", "1 layout in 10 has no set"),
        (967_503, 32_497, "29.8:1", "29.4 to 30.1", "3.25%", "1 layout in 31 has no set"),
        (999_656, 344, "2,900:1", "2,600 to 3,200", "0.034%", "1 layout in 2,900 has no set"),
        (12_658, 987_342, "0.0128:1", "0.0126 to 0.0130", "98.73%", "1 layout in 78 has a set"),
        (97, 2, "97:2", "10 to 180", "2%", "2 of 99 had no set"),
        (173, 7, "173:7", "10 to 50", "4%", "7 of 180 had no set"),
        (247, 10, "25:1", "10 to 50", "4%", "1 layout in 26 has no set"),
        (592, 0, "592:0", "over 150", "0%", "0 of 592 had no set"),
    ],
)
def test_a_tally_in_words(sets, no_sets, odds, likely, chance, words):
    tally = Tally(12, sets, no_sets)
    assert (digits.sampled_odds(tally), digits.sampled_chance(tally)) == (odds, chance)
    assert digits.likely_range(tally, as_chance=False) == likely
    assert digits.in_plain_words(tally) == words


@pytest.mark.parametrize("no_sets", [10, 37, 400, 9000])
def test_the_plain_words_agree_with_the_figure_above_them(no_sets):
    for odds in (1.04**power for power in range(250)):
        tally = Tally(12, max(1000, round(odds * no_sets)), no_sets)
        for as_chance in (False, True):
            figure = digits.sampled(tally, as_chance=as_chance, most=2).replace(",", "")
            words = digits.in_plain_words(tally, as_chance=as_chance).replace(",", "")
            if words.endswith("has no set"):
                one_in = 100 / float(figure[:-1]) if as_chance else float(figure[:-2]) + 1
                exact = not as_chance and one_in < 100
                assert float(words.split()[3]) == pytest.approx(
                    one_in if exact else float(f"{one_in:.2g}"), rel=1e-9 if exact else 0.03
                )


def test_a_range_says_when_it_is_a_chance_or_rough():
    assert digits.likely_range(Tally(12, 900, 100), as_chance=True) == "8% to 12%"
    few = Tally(12, 90, 10, spread=GameSquares(4, 0, 0, 0))
    assert digits.likely_range(few, as_chance=False) == "about 5 to 17"


def test_an_exact_value_has_four_figures():
    said = [digits.exactly(29.958, as_chance=on) for on in (False, True)]
    assert (*said, digits.exactly(math.inf, as_chance=False)) == (
        "29.96:1",
        "3.230%",
        "always a set",
    )


def test_supersets_are_not_called_sets():
    tallies = (Tally(8, 42_000, 1000), Tally(4, 1000, 25_000), Tally(8, 9, 1))
    assert [digits.in_plain_words(tally, supersets=True) for tally in tallies] == [
        "1 layout in 43 has none",
        "1 layout in 26 has one",
        "1 of 10 had none",
    ]
