"""Everything that is said to people, as whole sentences with blanks.

A *phrase* is a template and the values for its blanks, in no language yet. Engines give their
reasons as phrases. A *voice* is a language and a way of writing numbers: `str()` of a phrase is
always in the plain English voice, and `shown()` is in the one that the window has chosen.

A blank is `{name}`. `{name:n}` groups a number's digits, and `{name:and}`, `{name:or}` and
`{name:;}` list several values. Templates are literals, so that xgettext can gather them:
`-kphrase -knphrase:1,2 -ktr -kntr:1,2`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from gettext import NullTranslations
from string import Formatter
from typing import Any


def _plain_number(number: float, places: int) -> str:
    return f"{number:,}" if isinstance(number, int) and not places else f"{number:,.{places}f}"


@dataclass(frozen=True)
class Voice:
    catalogue: NullTranslations = field(default_factory=NullTranslations)
    number: Callable[[float, int], str] = _plain_number
    """Writes a number to some decimal places."""
    decimal_point: str = "."
    percent_sign: str = "%"


PLAIN = Voice()
_voice = PLAIN


def voice() -> Voice:
    return _voice


def use_voice(chosen: Voice) -> None:
    global _voice
    _voice = chosen


@dataclass(frozen=True)
class Phrase:
    template: str
    values: Mapping[str, Any] = field(default_factory=dict, hash=False)
    plural: str | None = None
    """The template for when the value `count` calls for a plural."""

    def __str__(self) -> str:
        return self.said_in(PLAIN)

    def shown(self) -> str:
        return self.said_in(_voice)

    def said_in(self, speaker: Voice) -> str:
        if self.plural is None:
            template = speaker.catalogue.gettext(self.template)
        else:
            template = speaker.catalogue.ngettext(self.template, self.plural, self.values["count"])
        return _Blanks(speaker).vformat(template, (), self.values)


class _Blanks(Formatter):
    def __init__(self, speaker: Voice) -> None:
        self._voice = speaker

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Phrase):
            return value.said_in(self._voice)
        if format_spec == "n":
            return exact_number(value, self._voice)
        if format_spec == ";":
            return "; ".join(self.format_field(item, "") for item in value)
        if format_spec in ("and", "or"):
            return self._listed([self.format_field(item, "") for item in value], format_spec)
        return format(value, format_spec)

    def _listed(self, items: list[str], joiner: str) -> str:
        *others, last = items
        if not others:
            return last
        if joiner == "or":
            listing = phrase("{others} or {last}", others=", ".join(others), last=last)
        else:
            listing = phrase("{others} and {last}", others=", ".join(others), last=last)
        return listing.said_in(self._voice)


def exact_number(number: Any, speaker: Voice) -> str:
    """A whole number or a fraction: '1,250', '8/3'."""
    top, bottom = (speaker.number(int(part), 0) for part in (number.numerator, number.denominator))
    return top if number.denominator == 1 else f"{top}/{bottom}"


def phrase(template: str, /, **values: object) -> Phrase:
    return Phrase(template, values)


def nphrase(singular: str, plural: str, count: int, /, **values: object) -> Phrase:
    """The count goes in the blank `count`."""
    return Phrase(singular, {"count": int(count), **values}, plural)


def tr(template: str, /, **values: object) -> str:
    """A phrase that is shown at once. A constant must be a `phrase`: no voice is chosen yet."""
    return Phrase(template, values).shown()


def ntr(singular: str, plural: str, count: int, /, **values: object) -> str:
    return Phrase(singular, {"count": int(count), **values}, plural).shown()
