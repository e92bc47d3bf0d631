"""The one error that means "the input is at fault", and help with wording it."""

import operator
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from puzzlelab.common.wording import Phrase, phrase


class PhrasedError(Exception):
    """An error whose reason names the cause, and is fit to show as it is."""

    def __init__(self, reason: Phrase | str) -> None:
        super().__init__(str(reason))
        self.reason = reason if isinstance(reason, Phrase) else Phrase("{text}", {"text": reason})

    def shown(self) -> str:
        """In the window's voice."""
        return self.reason.shown()


class InputError(PhrasedError, ValueError):
    """Input that cannot be used."""


OUT_OF_MEMORY = phrase("There is not enough memory for this. Close other programs, and try again.")


def quoted(text: str, longest: int = 40) -> str:
    """Someone's text, short and on one line, to stand in a message."""
    visible = "".join(c if c.isprintable() else " " for c in text[:longest])
    return f"'{visible}{'...' if len(text) > longest else ''}'"


def listed(items: Iterable[object], last: str = "and") -> str:
    """'a', 'a and b', 'a, b and c'."""
    *others, final = map(str, items)
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(count: int, noun: str) -> str:
    """'1 set', '1,080 sets'."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def check_range(name: Phrase | str, value: Any, low: int, high: int) -> int:
    """Give the value as Python's own int: NumPy's would overflow in silence."""
    if type(value) is int and low <= value <= high:
        return value
    try:
        if isinstance(value, bool):
            raise TypeError
        number = operator.index(value)
    except TypeError:
        raise not_a_whole_number(name, str(value)) from None
    if low <= number <= high:
        return number
    limits = {"name": name, "low": low, "high": high}
    if abs(number) >= 10**30:
        raise InputError(phrase("{name} must be from {low:n} to {high:n}.", **limits))
    raise InputError(
        phrase("{name} must be from {low:n} to {high:n}, not {number:n}.", **limits, number=number)
    )


def not_a_whole_number(name: Phrase | str, text: str) -> InputError:
    return InputError(
        phrase("{name} must be a whole number, not {text}.", name=name, text=quoted(text))
    )


def check_items(name: Phrase, items: Any) -> tuple[Any, ...]:
    """Several values, and not one value or the letters of a string."""
    if not isinstance(items, str | bytes):
        with suppress(TypeError):
            return tuple(items)
    raise InputError(
        phrase("{name} must be a list, not {text}.", name=name, text=quoted(str(items)))
    )
