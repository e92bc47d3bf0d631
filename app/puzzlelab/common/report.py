"""A result as JSON and as CSV, the same from the command line and from the window."""

import csv
import json
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from types import SimpleNamespace

FORMAT_VERSION = 1

_json = json.JSONEncoder(allow_nan=False).encode

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
"""All but the tab and the line feed, and with those that turn the direction of text."""

Record = Mapping[str, object]


class InTurn(tuple[object, ...]):
    """Items that semicolons part within a cell, so that a missing one keeps its place."""


@dataclass(frozen=True)
class DataReport:
    """Both forms are made on demand and piece by piece: a report may hold a million solutions."""

    fields: Callable[[], Iterable[tuple[str, object]]]
    """The JSON object's items. A value that is an iterator is written as a list."""
    columns: Sequence[str]
    records: Callable[[], Iterable[Record]]

    @classmethod
    def of(cls, fields: Record, columns: Sequence[str], records: Sequence[Record]) -> "DataReport":
        return cls(fields.items, columns, lambda: records)

    @classmethod
    def listing(
        cls, known: Record, key: str, columns: Sequence[str], items: Iterable[Record]
    ) -> "DataReport":
        """A long list under one key. In CSV, what is known stands beside each item."""
        return cls(
            lambda: [*known.items(), (key, iter(items))],
            (*columns, *known),
            lambda: ({**known, **item} for item in items),
        )

    def json(self) -> Iterator[str]:
        yield f'{{\n  "format_version": {FORMAT_VERSION}'
        for key, value in self.fields():
            yield f",\n  {json.dumps(key)}: "
            if isinstance(value, Iterator):
                yield "["
                for index, item in enumerate(value):
                    yield f"{',' if index else ''}\n    {_json(item)}"
                yield "\n  ]"
            else:
                yield _json(value)
        yield "\n}\n"

    def csv(self, line_end: str = "\n", *, decimal_comma: bool = False) -> Iterator[str]:
        """With a decimal comma, semicolons part the cells."""
        # writerow returns whatever write does, so this writer hands back its lines.
        writer = csv.writer(
            SimpleNamespace(write=str),
            lineterminator=line_end,
            delimiter=";" if decimal_comma else ",",
        )
        rows = chain([self.columns], (map(record.get, self.columns) for record in self.records()))
        return (writer.writerow([as_cell(value, decimal_comma) for value in row]) for row in rows)


def as_cell(value: object, decimal_comma: bool = False) -> str:
    """Text in which neither a spreadsheet nor a terminal finds anything to run."""
    if isinstance(value, bool):
        return "true" if value else "false"
    text = _text(value, decimal_comma)
    if isinstance(value, (int, float)):
        return text
    text = without_controls(text)
    is_formula = text.startswith("\t") or text.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if is_formula else text


def _text(value: object, decimal_comma: bool) -> str:
    if isinstance(value, (str, int)):
        return str(value)
    if isinstance(value, (list, tuple)):
        between = "; " if isinstance(value, InTurn) else " "
        return between.join([_text(item, decimal_comma) for item in value])
    if isinstance(value, dict):
        return " ".join(f"{key}:{_text(item, decimal_comma)}" for key, item in value.items())
    if decimal_comma and isinstance(value, float):
        return str(value).replace(".", ",")
    return "" if value is None else str(value)


def without_controls(text: str) -> str:
    """Each character that could give a terminal an order becomes a space."""
    return text if text.isprintable() else _CONTROL.sub(" ", text.replace("\r\n", "\n"))


def finite(number: float | None) -> float | None:
    """JSON has no infinity."""
    return number if number is not None and math.isfinite(number) else None
