"""A division as people work it: by cancelling with a factor of each part of the dividend."""

from fractions import Fraction
from math import prod
from typing import NamedTuple

from puzzlelab.common.wording import Phrase
from puzzlelab.countdown.explain.effort import LARGEST_SMALL_TILE
from puzzlelab.countdown.explain.phrases import multiplied, numeral, question
from puzzlelab.countdown.explain.ways import Operation, Way
from puzzlelab.countdown.expression import Number


class CancelledTerm(NamedTuple):
    """A part of a dividend, some of whose factors take the division."""

    sign: str
    kept: list[Way]
    divided: list[Way]
    quotient: Number
    """Of the factors that are divided."""

    @property
    def working(self) -> Phrase:
        """'106 × 9'."""
        if not self.kept:
            return numeral(self.quotient)
        return question(multiplied(self.kept), "*", self.quotient)


def cancelled_terms(division: Operation) -> list[CancelledTerm]:
    """Empty unless each part of a sum can be divided, or a factor leaves a simple fraction."""
    top, by = division.left, int(division.right.value)
    if not top.adjustments:
        factors = top.factors
        ratios = {factor: Fraction(int(factor.value), by) for factor in factors}
        shared, ratio = min(ratios.items(), key=lambda each: sum(each[1].as_integer_ratio()))
        factors.remove(shared)
        simple = factors and ratio.denominator != by and ratio.numerator <= LARGEST_SMALL_TILE
        return [CancelledTerm("+", factors, [shared], ratio)] if simple else []
    terms = []
    for sign, term in (("+", top.lead), *((sign, right) for _, sign, right in top.adjustments)):
        if term.value % by:
            return []
        factors = sorted(term.factors, key=lambda factor: -factor.value)
        kept = [each for each in factors if not term.value // each.value % by][:1]
        if kept:
            factors.remove(kept[0])
        quotient = prod(int(factor.value) for factor in factors) // by
        terms.append(CancelledTerm(sign, kept, factors, quotient))
    return terms
