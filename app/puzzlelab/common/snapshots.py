"""Snapshots that hold NumPy arrays, and still compare by value."""

from dataclasses import fields
from typing import Any

import numpy as np


class Snapshot:
    """A base for frozen dataclasses with `eq=False`: their own == cannot compare arrays."""

    def _values(self: Any) -> list[Any]:
        return [getattr(self, each.name) for each in fields(self) if each.compare]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return all(
            np.array_equal(ours, theirs) if isinstance(ours, np.ndarray) else _same(ours, theirs)
            for ours, theirs in zip(self._values(), other._values(), strict=True)
        )

    def __hash__(self) -> int:
        return hash(tuple(value for value in self._values() if isinstance(value, int | str)))


def _same(ours: object, theirs: object) -> bool:
    return not isinstance(theirs, np.ndarray) and ours == theirs
