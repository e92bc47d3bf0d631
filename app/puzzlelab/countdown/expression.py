"""Expressions: their value, their steps and their text."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import TypeVar

T = TypeVar("T")

Number = int | Fraction
Token = int | str

OPERATORS = "+-*/"
PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2}
_ATOM = 3
_PRINTED_SIGNS = str.maketrans({"-": "−", "*": "×", "/": "÷"})
_WHOLE_OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul}


def pretty(text: str) -> str:
    """With the signs of a schoolbook."""
    return text.translate(_PRINTED_SIGNS)


def number_text(number: Number) -> str:
    # Decimal prints any number of digits, where str stops at a few thousand.
    top = str(Decimal(number.numerator))
    return top if number.denominator == 1 else f"{top}/{Decimal(number.denominator)}"


def apply(left: Number, sign: str, right: Number) -> Number:
    """One exact step. A whole result is always an int. Division by zero raises."""
    result: Number = Fraction(left, right) if sign == "/" else _WHOLE_OPERATIONS[sign](left, right)
    return result.numerator if result.denominator == 1 else result


@dataclass(frozen=True)
class Step:
    left: Number
    sign: str
    right: Number
    result: Number

    def question(self, number: Callable[[Number], str] = number_text) -> str:
        """'75 × 6'."""
        left, right = (
            number(value) if value.denominator == 1 and value >= 0 else f"({number(value)})"
            for value in (self.left, self.right)
        )
        return f"{left} {pretty(self.sign)} {right}"

    def text(self, number: Callable[[Number], str] = number_text) -> str:
        return f"{self.question(number)} = {number(self.result)}"

    def __str__(self) -> str:
        return self.text()


@dataclass(frozen=True)
class Expression:
    """Numbers and signs in postfix order, which needs no recursion however long it is."""

    tokens: tuple[Token, ...]

    def fold(self, leaf: Callable[[int], T], branch: Callable[[T, str, T], T]) -> T:
        stack: list[T] = []
        for token in self.tokens:
            if isinstance(token, str):
                right = stack.pop()
                stack[-1] = branch(stack[-1], token, right)
            else:
                stack.append(leaf(token))
        return stack[0]

    @property
    def tiles(self) -> tuple[int, ...]:
        return tuple(token for token in self.tokens if isinstance(token, int))

    @property
    def value(self) -> Number:
        return self.fold(as_number, apply)

    @property
    def largest_step(self) -> Number:
        return max((step.result for step in self.steps()), default=self.tiles[0])

    def steps(self) -> Iterator[Step]:
        """In the order that a contestant would say them."""
        stack: list[Number] = []
        for token in self.tokens:
            if isinstance(token, str):
                right, left = stack.pop(), stack.pop()
                stack.append(apply(left, token, right))
                yield Step(left, token, right, stack[-1])
            else:
                stack.append(token)

    def __str__(self) -> str:
        """With no needless brackets."""
        return self.fold(lambda number: (str(number), _ATOM), _written)[0]


def as_number(number: int) -> Number:
    return number


def _written(left: tuple[str, int], sign: str, right: tuple[str, int]) -> tuple[str, int]:
    binding = PRECEDENCE[sign]
    before = f"({left[0]})" if left[1] < binding else left[0]
    after = f"({right[0]})" if right[1] <= binding else right[0]
    return f"{before} {sign} {after}", binding
