"""The one error that means "the input is at fault", and help with wording it."""

import operator
from contextlib import suppress
from typing import Any

from puzzlelab.common.wording import Phrase, Quotation, phrase


class PhrasedError(Exception):
    """An error whose reason names the cause, and is fit to show as it is."""

    def __init__(self, reason: Phrase | str) -> None:
        super().__init__(str(reason))
        self.reason = reason if isinstance(reason, Phrase) else Phrase("{text}", {"text": reason})

    def shown(self) -> str:
        """In the window's language."""
        return self.reason.shown()


class InputError(PhrasedError, ValueError):
    """Input that cannot be used."""


OUT_OF_MEMORY = phrase("There is not enough memory for this. Close other programs, and try again.")


def quoted(text: str, longest: int = 40) -> str:
    """Someone's text, short and on one line, to stand in a message."""
    visible = "".join(c if c.isprintable() else " " for c in text[:longest])
    return Quotation(f"'{visible}{'...' if len(text) > longest else ''}'")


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


def one_of(name: Phrase, given: object, choices: tuple[str, ...]) -> str:
    if isinstance(given, str) and given in choices:
        return str(given)
    said = {"name": name, "choices": choices, "given": quoted(str(given))}
    raise InputError(phrase("{name} is {choices:or}, not {given}.", **said))
