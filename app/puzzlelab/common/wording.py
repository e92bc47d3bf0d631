"""Everything that is said to people, as whole sentences with blanks.

A *phrase* is a template and the values for its blanks, in no language yet. Engines give their
reasons as phrases. A *localisation* is a language and a way of writing numbers. `str()` of a
phrase is always in plain English, and `shown()` is as the window has chosen.

A blank is `{name}`. `{name:n}` groups a number's digits, and `{name:and}`, `{name:or}` and
`{name:;}` list several values. Templates are literals, so that they can be gathered.

A translation may give a phrase other *forms*, as in `vert|f=verte`, and ask for one where words
must agree, as in `une vague {colour:@f}`. The first stands in for a form that is not
given. The form `short` is for the narrow columns that explain a set. See docs/architecture.md.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from gettext import NullTranslations
from string import Formatter
from typing import Any

_FORM = re.compile(r"\|([a-z]+)=")


def _plain_number(number: float, places: int) -> str:
    return f"{number:,}" if isinstance(number, int) and not places else f"{number:,.{places}f}"


@dataclass(frozen=True)
class Localisation:
    catalogue: NullTranslations = field(default_factory=NullTranslations)
    number: Callable[[float, int], str] = _plain_number
    """Writes a number to some decimal places."""
    decimal_point: str = "."
    percent_sign: str = "%"


PLAIN = Localisation()
_localisation = PLAIN
_plainly = ContextVar("plainly", default=False)


def localisation() -> Localisation:
    return PLAIN if _plainly.get() else _localisation


@contextmanager
def plainly() -> Iterator[None]:
    """For what goes into a file of data, which is the same in every language. On one thread."""
    token = _plainly.set(True)
    try:
        yield
    finally:
        _plainly.reset(token)


def use_localisation(chosen: Localisation) -> None:
    global _localisation
    _localisation = chosen


@dataclass(frozen=True)
class Phrase:
    template: str
    values: Mapping[str, Any] = field(default_factory=dict, hash=False)
    plural: str | None = None
    """The template for when the value `count` calls for a plural."""
    context: str | None = None

    def __str__(self) -> str:
        return self.said_in(PLAIN)

    def shown(self, form: str = "") -> str:
        """Where room is tight, ask for the form `short`."""
        return self.said_in(localisation(), form)

    def said_in(self, local: Localisation, form: str = "") -> str:
        catalogue = local.catalogue
        if self.plural is not None:
            template = catalogue.ngettext(self.template, self.plural, self.values["count"])
        elif self.context is not None:
            template = catalogue.pgettext(self.context, self.template)
        else:
            template = catalogue.gettext(self.template)
        if "|" in template:
            forms = forms_of(template)
            template = forms.get(form, forms[""])
        return _Blanks(local).vformat(template, (), self.values)


def forms_of(translation: str) -> dict[str, str]:
    """By their names. The first has none, and stands in for any that is not given."""
    first, *others = _FORM.split(translation)
    return {"": first} | dict(zip(others[::2], others[1::2], strict=True))


class Quotation(str):
    """Text in plain quotation marks, for which a language puts its own."""


class _Blanks(Formatter):
    def __init__(self, local: Localisation) -> None:
        self._localisation = local

    def format_field(self, value: Any, format_spec: str) -> str:
        format_spec, _, form = format_spec.partition("@")
        if isinstance(value, Quotation):
            value = phrase("'{text}'", text=value[1:-1])
        if isinstance(value, Phrase):
            return value.said_in(self._localisation, form)
        if format_spec == "n":
            return exact_number(value, self._localisation)
        if format_spec in (";", "and", "or"):
            return self._listed(
                [self.format_field(item, f"@{form}") for item in value], format_spec
            )
        return format(value, format_spec)

    def _listed(self, items: list[str], joiner: str) -> str:
        if joiner == ";":
            return phrase_as("between clauses", "; ").said_in(self._localisation).join(items)
        *others, last = items
        if not others:
            return last
        if joiner == "or":
            listing = phrase("{others} or {last}", others=", ".join(others), last=last)
        else:
            listing = phrase("{others} and {last}", others=", ".join(others), last=last)
        return listing.said_in(self._localisation)


def exact_number(number: Any, local: Localisation) -> str:
    """A whole number or a fraction: '1,250', '8/3'."""
    top, bottom = (local.number(int(part), 0) for part in (number.numerator, number.denominator))
    return top if number.denominator == 1 else f"{top}/{bottom}"


def phrase(template: str, /, **values: object) -> Phrase:
    return Phrase(template, values)


def phrase_as(context: str, template: str, /, **values: object) -> Phrase:
    """For English with two meanings, which another language may tell apart."""
    return Phrase(template, values, context=context)


def nphrase(singular: str, plural: str, count: int, /, **values: object) -> Phrase:
    """The count goes in the blank `count`."""
    return Phrase(singular, {"count": int(count), **values}, plural)


def tr(template: str, /, **values: object) -> str:
    """A phrase that is shown at once. A constant must be a `phrase`: no language is chosen yet."""
    return Phrase(template, values).shown()


def ntr(singular: str, plural: str, count: int, /, **values: object) -> str:
    return Phrase(singular, {"count": int(count), **values}, plural).shown()
