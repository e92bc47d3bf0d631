"""The one error that means "the input is at fault", and help with wording it."""

from collections.abc import Iterable


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and is fit to show as it is."""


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


def check_range(name: str, value: int, low: int, high: int) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise InputError(f"{name} must be a whole number, not {quoted(str(value))}.")
    if not low <= value <= high:
        shown = f", not {value:,}" if abs(value) < 10**30 else ""
        raise InputError(f"{name} must be from {low:,} to {high:,}{shown}.")
    return int(value)
