"""Seeded near misses such as people make, and a check of answers that shares no code with ours."""

import ast
import operator
import random
from collections import Counter
from fractions import Fraction

from puzzlelab.common.seeds import Dice
from puzzlelab.common.work import result_of
from puzzlelab.countdown.puzzle import Puzzle
from puzzlelab.countdown.rounds.game import preset
from puzzlelab.countdown.search.solver import search

BARRED = {"+-": "(?i)[×÷*/]|multipl|divi", "+-*": "(?i)[÷/]|divi"}
"""What no advice may hold, by the operations that are allowed."""

_OPERATIONS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
_SHAPES = (
    "a * b + c", "a * b - c", "a * b + c + d", "a * b - c - d", "a * b + c - d", "c + a * b",
    "(a + b) * c", "(a - b) * c", "(a + b) * c + d", "(a - b) * c - d", "(a + b) * c - d",
    "a * b + c * d", "a * b - c * d", "a * b * c", "a * b * c + d", "a * b * c - d", "a + b + c",
    "(a + b) * (c + d)", "(a * b + c) * d", "(a * b - c) * d + e", "(a + b) * c * d - e",
    "a * b + c / d", "a * b / c + d", "a * b - (c + d)", "(a + b + c) * d + e",
)  # fmt: skip


def legal_value(text, puzzle):
    """None if the expression breaks a rule."""
    used, results = Counter(), []

    def walk(node):
        if isinstance(node, ast.Constant):
            used[node.value] += 1
            return Fraction(node.value)
        results.append(_OPERATIONS[type(node.op)](walk(node.left), walk(node.right)))
        return results[-1]

    try:
        value = walk(ast.parse(text, mode="eval").body)
    except ZeroDivisionError:
        return None
    tiles, rules = Counter(puzzle.tiles), puzzle.rules
    fits = used == tiles if rules.use_all else used <= tiles
    whole = all(result > 0 and result.denominator == 1 for result in results)
    allowed = set(text) & set("+-*/") <= set(rules.operations)
    return value if fits and allowed and (whole or rules.fractions) else None


def near_misses(count, *, cards=False):
    """Puzzles, their best distances, and answers of everyday shapes that end up to 10 away."""
    chance, dice = random.Random(1), Dice("near misses", 1)
    while count:
        puzzle = thrown(24 if cards else chance.randrange(5), dice)
        best = result_of(search(puzzle, threads=1)).distance
        for _ in range(0 if cards and best else 2000):
            tiles = dict(zip("abcde", chance.sample(puzzle.tiles, len(puzzle.tiles)), strict=False))
            text = "".join(str(tiles.get(letter, letter)) for letter in chance.choice(_SHAPES))
            value = "e" not in text and legal_value(text, puzzle)
            if value and best < abs(value - puzzle.target) <= 10:
                yield puzzle, best, text
                count -= 1
                break


def thrown(key, dice):
    game = preset(key)
    return Puzzle(*next(game.draws(dice)), game.rules)
