"""Which parts of two expressions differ."""

import re
from collections.abc import Collection, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from puzzlelab.countdown.expression import OPERATORS, pretty

_WORD = re.compile(r" ?(?:\d+|\S)")


class Run(NamedTuple):
    text: str
    changed: bool


def marked(before: str, after: str) -> tuple[tuple[Run, ...], tuple[Run, ...]]:
    old, new = _WORD.findall(before), _WORD.findall(after)
    pairs = _in_common([*map(str.strip, old)], [*map(str.strip, new)])
    return _runs(old, [a for a, _ in pairs]), _runs(new, [b for _, b in pairs])


def _in_common(old: Sequence[str], new: Sequence[str]) -> tuple[tuple[int, int], ...]:
    """The places of their longest common subsequence. Unlike in difflib's, words have
    weights, and a tile has changed if its sign has."""

    def signed(words: Sequence[str], place: int) -> bool:
        return place > 0 and words[place].isdigit() and words[place - 1] in pretty(OPERATORS)

    @cache
    def best(a: int, b: int) -> tuple[int, tuple[tuple[int, int], ...]]:
        """The score and the pairs, among the first `a` and `b` words."""
        if not (a and b):
            return 0, ()
        choices = [best(a - 1, b), best(a, b - 1)]
        length = 2 if signed(old, a - 1) and signed(new, b - 1) else 1
        if old[a - length : a] == new[b - length : b]:
            score, pairs = best(a - length, b - length)
            more = tuple((a - back, b - back) for back in range(length, 0, -1))
            choices.append((score + sum(map(_weight, old[a - length : a])), pairs + more))
        return max(choices, key=lambda choice: choice[0])

    return best(len(old), len(new))[1]


def _weight(word: str) -> int:
    """A sum is seen to move round a product, and not the other way."""
    return 4 if word.isdigit() else 2 if word in pretty("*/") else 1


def _runs(words: Sequence[str], same: Collection[int]) -> tuple[Run, ...]:
    """A changed run neither starts nor ends with a space."""
    letters = (
        (letter, place not in same and (letter != " " or place - 1 not in same))
        for place, word in enumerate(words)
        for letter in word
    )
    runs = groupby(letters, lambda letter: letter[1])
    return tuple(Run("".join(letter for letter, _ in run), changed) for changed, run in runs)
