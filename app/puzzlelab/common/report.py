"""A result as JSON and as CSV, the same from the command line and from the window."""

import csv
import json
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from types import SimpleNamespace

FORMAT_VERSION = 1

_json = json.JSONEncoder(allow_nan=False).encode

Record = Mapping[str, object]


@dataclass(frozen=True)
class Report:
    """Both forms are made on demand and piece by piece: a report may hold a million solutions."""

    fields: Callable[[], Iterable[tuple[str, object]]]
    """The JSON object's items. A value that is an iterator is written as a list."""
    columns: Sequence[str]
    records: Callable[[], Iterable[Record]]

    @classmethod
    def of(cls, fields: Record, columns: Sequence[str], records: Sequence[Record]) -> "Report":
        return cls(fields.items, columns, lambda: records)

    @classmethod
    def listing(
        cls, known: Record, key: str, columns: Sequence[str], items: Iterable[Record]
    ) -> "Report":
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

    def csv(self, line_end: str = "\n") -> Iterator[str]:
        # writerow returns whatever write does, so this writer hands back its lines.
        writer = csv.writer(SimpleNamespace(write=str), lineterminator=line_end)
        rows = ([as_cell(record.get(name)) for name in self.columns] for record in self.records())
        return map(writer.writerow, chain([self.columns], rows))


def as_cell(value: object) -> object:
    if isinstance(value, bool):
        return json.dumps(value)
    if isinstance(value, list | tuple):
        return " ".join(map(str, value))
    if isinstance(value, dict):
        return " ".join(f"{key}:{item}" for key, item in value.items())
    if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r")):
        return f"'{value}"  # or a spreadsheet would run it as a formula
    return value


def finite(number: float | None) -> float | None:
    """JSON has no infinity."""
    return number if number is not None and math.isfinite(number) else None
