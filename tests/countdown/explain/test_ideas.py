"""Ideas are read back as arithmetic, by code that shares nothing with what writes them."""

import random
import re
from collections import Counter
from fractions import Fraction

import pytest

from puzzlelab.countdown import result_of, solve
from puzzlelab.countdown.explain.solution import explain_solution
from puzzlelab.countdown.puzzle import LARGE_TILES, SMALL_TILES

NUMBER = r"\d+(?:[./]\d+)?"
SUM = rf"\(*{NUMBER}\)*(?: [+−×÷] \(*{NUMBER}\)*)*"


def value_of(working):
    exact = re.sub(NUMBER, lambda number: f"Fraction('{number[0]}')", working)
    return eval(exact.translate(str.maketrans("−×÷", "-*/")), {"Fraction": Fraction})


def numbers_in(text):
    return [Fraction(number) for number in re.findall(NUMBER, text)]


def signed(size, word):
    return value_of(size) * (1 if word in ("short", "more", "add", "Add") else -1)


def claims(idea, value, target):
    """Each as two things that must be equal."""
    for off in re.findall(r"Aim for \d+, which is (\d+) away", idea):
        yield int(off), abs(value - target)
    idea = re.sub(r"Aim for (\d+), which is \d+ away", rf"\1 is {value}", idea)
    idea = re.sub(r"leaves (\d+) to make", r"is \1", idea)
    gap = rf"({NUMBER}) (short|too many)"
    for reached, *size in re.findall(rf"({SUM})(?:, which)? is {gap}", idea):
        yield value_of(reached) + signed(*size), value
    not_a_gap = r"(?![\d/]|\.\d| short| too many| more| less)"
    equation = (
        rf"(?<![\d./])(?<![+−×÷(] )({SUM})(?:, which is|, or|,? as| is) (?=({SUM}){not_a_gap})"
    )
    for left, right in re.findall(equation, idea):
        yield value_of(left), value_of(right)
    for working in re.findall(rf"first: ({SUM})\.", idea):
        yield value_of(working), value
    for word, shift, base, factor in re.findall(
        r"So (add|take) (\d+) (?:to|off) the (\d+) first: (\d+)", idea
    ):
        yield int(base) + signed(shift, word), int(factor)
    for by, product in re.findall(rf"multiple of (\d+): {SUM} is (\d+)", idea):
        yield int(product) % int(by), 0
    for size, worth in re.findall(
        r"(\d+) (?:short|too many), and .*? (\d+), which more than", idea
    ):
        yield int(worth) > int(size), True
    for made, working in re.findall(rf"(\d+) is {SUM}, where .*? each part: ({SUM})", idea):
        yield int(made), value_of(working)
    for size, word, told in re.findall(rf"{gap}\. ((?:Add|Take off) [^.]*)\.", idea):
        parts = re.findall(r"(add|take off) ([\d, ]+(?:and \d+)?)", told.lower())
        yield sum(signed(str(sum(numbers_in(n))), verb) for verb, n in parts), signed(size, word)
    for lead, by, top in re.findall(r"To get (\d+) by dividing by (\d+), you need (\d+)", idea):
        yield int(lead) * int(by), int(top)
    trick = rf"and (\d+) is ({NUMBER}) (more|less)\. .*? worth ({NUMBER}), so \w+ (\d+)"
    for made, size, word, worth, shift in re.findall(trick, idea):
        yield Fraction("937.5") + signed(size, word), int(made)
        yield Fraction(worth) * int(shift), Fraction(size)
    for number, digit in re.findall(r"(\d+) ends in (\d)", idea):
        yield number[-1], digit
    for number, total, by in re.findall(r"digits of (\d+) add up to (\d+), so (\d)", idea):
        yield (sum(map(int, number)), int(total) % int(by)), (int(total), 0)
    for by, number in re.findall(r"(\d+) is the first to divide (\d+)", idea):
        yield int(by), min(each for each in range(2, int(number)) if not int(number) % each)
    for number, working in re.findall(
        rf"(\d+)(?: is even| ends in \d| add up[^:]*)?: it is ({SUM})", idea
    ):
        yield int(number), value_of(working)
    for working in re.findall(rf"Multiplying by ({SUM})", idea):
        yield value_of(working), 1
    for working in re.findall(rf"cancels out: ({SUM})", idea):
        yield value_of(working), 0


def assert_is_true(expression, target):
    found = explain_solution(expression, target)
    idea, value = re.sub(r",(?=\d{3})", "", str(found.idea)), expression.value
    checked = list(claims(idea, value, target))
    assert checked or idea.endswith("is one of the tiles."), idea
    assert all(one == other for one, other in checked), (str(expression), idea)
    if found.technique in ("split-multiplication", "near-multiple", "factorise"):
        splits = bool(re.search(r"\d first:", idea))
        assert splits == (found.technique == "split-multiplication") or "cancels" in idea, idea
    assert ("Aim for" in idea) == (value != target)
    assert set(found.expression.tiles) <= {*numbers_in(idea), *LARGE_TILES}, idea
    # Only a split, a cancelled division and a cue for factors name what the steps never make.
    if not re.search(r"first:|one division|: it is|by the tiles|four large|937\.5", idea):
        named = numbers_in(re.sub(rf"{NUMBER} (short|too many|away)", "", idea))
        made = {*found.expression.tiles, *(step.result for step in found.steps)}
        assert set(named) <= made, (str(found.expression), idea)
    return found.technique


def television(dice):
    large = dice.randint(0, 4)
    tiles = dice.sample(LARGE_TILES, large) + dice.sample(SMALL_TILES, 6 - large)
    return tiles, dice.randint(100, 999)


def four_large(dice):
    return [*LARGE_TILES, *dice.sample(SMALL_TILES, 2)], dice.randint(920, 955)


def hand(dice):
    return dice.choices(range(1, 14), k=4), 24


def junior(dice):
    return [*dice.choices(range(1, 11), k=3), dice.choice([15, 20, 25, 50])], dice.randint(10, 99)


@pytest.mark.parametrize(
    ("draw", "options", "rounds", "techniques"),
    [
        (television, {}, 600, 8),
        (television, {"use_all": True}, 150, 7),
        (television, {"fractions": True}, 50, 6),
        (four_large, {}, 100, 6),
        (hand, {"use_all": True, "fractions": True}, 600, 7),
        (junior, {}, 600, 7),
    ],
)
def test_every_number_in_an_idea_is_true(draw, options, rounds, techniques):
    dice, met = random.Random(rounds), Counter()
    for _ in range(rounds):
        tiles, target = draw(dice)
        solutions = result_of(solve(tiles, target, limit=100, threads=1, **options)).solutions
        met[assert_is_true(solutions[dice.randrange(len(solutions))], target)] += 1
    assert len(met) >= techniques
