"""Solutions as packed rows. Expressions are made only for the rows that someone looks at.

NumPy takes longer to import than all else that a command needs, so it waits until it is wanted.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from struct import Struct
from typing import TYPE_CHECKING, Literal, overload

from puzzlelab.countdown.expression import OPERATORS, Expression, Token
from puzzlelab.countdown.puzzle import Tiles

if TYPE_CHECKING:
    from puzzlelab.countdown.search.rows import Indexes, Mask, Rows

_PACKED = Struct("=QI2xBx19s")
"""The largest, value, tiles and tokens of `rows.ROW`."""
ROW_SIZE = _PACKED.size
_FIRST_OPERATOR = 16
_FEW = 10_000
"""So many are sorted in less time than NumPy takes to import."""

SortKey = Literal["tiles", "largest", "value"]


@dataclass(frozen=True)
class Filter:
    """Tiles (by position) and operators that a solution must use, or must leave out."""

    with_tiles: frozenset[int] = frozenset()
    without_tiles: frozenset[int] = frozenset()
    with_operators: frozenset[str] = frozenset()
    without_operators: frozenset[str] = frozenset()

    def __bool__(self) -> bool:
        return any(vars(self).values())


class Solutions(Sequence[Expression]):
    def __init__(self, tiles: Tiles, rows: Rows | memoryview, order: Indexes | None = None) -> None:
        self.tiles, self._given, self._order = tiles, rows, order
        self._meanings: dict[int, Token] = dict(enumerate(tiles))
        self._meanings.update(enumerate(OPERATORS, _FIRST_OPERATOR))

    @cached_property
    def rows(self) -> Rows:
        from puzzlelab.countdown.search.rows import unpacked

        return unpacked(self._given) if isinstance(self._given, memoryview) else self._given

    def __len__(self) -> int:
        if self._order is not None:
            return len(self._order)
        return len(self._given) // (ROW_SIZE if isinstance(self._given, memoryview) else 1)

    def __reduce__(self) -> tuple[object, ...]:
        return Solutions, (self.tiles, self.rows, self._order)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Solutions):
            return NotImplemented
        ours, theirs = (each._in_order()["tokens"] for each in (self, other))
        return self.tiles == other.tiles and ours.tobytes() == theirs.tobytes()

    def __hash__(self) -> int:
        return hash((self.tiles, len(self)))

    def __repr__(self) -> str:
        return f"<{len(self)} solutions>"

    def _in_order(self, part: slice = slice(None)) -> Rows:
        return self.rows[part if self._order is None else self._order[part]]

    @overload
    def __getitem__(self, index: int) -> Expression: ...
    @overload
    def __getitem__(self, index: slice) -> list[Expression]: ...
    def __getitem__(self, index: int | slice) -> Expression | list[Expression]:
        if isinstance(index, slice):
            return [self[place] for place in range(len(self))[index]]
        row = self.rows[index if self._order is None else self._order[index]]
        return self._expression(row["tokens"].tolist(), int(row["tiles"]))

    def __iter__(self) -> Iterator[Expression]:
        return (expression for expression, _ in self.with_values())

    def with_values(self) -> Iterator[tuple[Expression, int]]:
        for _, value, tiles, tokens in self._read():
            yield self._expression(tokens, tiles), value

    def simplest_with_values(self, only: Filter | None) -> Iterator[tuple[Expression, int]]:
        if only or self._order is not None or len(self) > _FEW:
            yield from self.in_order(self.arrange(only=only)).with_values()
            return
        for _, value, tiles, tokens in sorted(self._read(), key=lambda row: (row[2], row[0])):
            yield self._expression(tokens, tiles), value

    def _read(self) -> Iterator[tuple[int, int, int, Sequence[int]]]:
        if self._order is None and isinstance(self._given, memoryview):
            yield from _PACKED.iter_unpack(self._given)
            return
        for start in range(0, len(self), 1000):
            rows = self._in_order(slice(start, start + 1000))
            columns = (rows[name].tolist() for name in ("largest", "value", "tiles", "tokens"))
            yield from zip(*columns, strict=True)

    def _expression(self, tokens: Sequence[int], tiles: int) -> Expression:
        return Expression(tuple(map(self._meanings.__getitem__, tokens[: 2 * tiles - 1])))

    def since(self, count: int) -> Solutions:
        """Those found after the first `count`."""
        packed = isinstance(self._given, memoryview)
        return Solutions(self.tiles, self._given[count * ROW_SIZE if packed else count :])

    def in_order(self, order: Indexes) -> Solutions:
        return Solutions(self.tiles, self.rows, order)

    def simplest_first(self) -> Solutions:
        """Fewest tiles, then smallest largest step, then as they were found."""
        return self.in_order(self.arrange())

    def arrange(
        self, key: SortKey = "tiles", *, descending: bool = False, only: Filter | None = None
    ) -> Indexes:
        """The rows that pass a filter, sorted by a key and then simplest first."""
        from puzzlelab.countdown.search.rows import sorted_by

        names = list(dict.fromkeys((key, "tiles", "largest")))
        return sorted_by(self.rows, self.passing(only or Filter()), names, descending=descending)

    def passing(self, only: Filter) -> Mask:
        # Equal tiles are interchangeable: to need one is to need the first, to bar one, the last.
        needed = barred = 0
        for tile in set(self.tiles):
            places = [place for place, other in enumerate(self.tiles) if other == tile]
            needed |= sum(1 << p for p in places[: len(only.with_tiles.intersection(places))])
            barred |= sum(
                1 << p for p in places[::-1][: len(only.without_tiles.intersection(places))]
            )
        wanted, unwanted = (
            sum(1 << OPERATORS.index(sign) for sign in signs)
            for signs in (only.with_operators, only.without_operators)
        )
        passing: Mask = self.rows["positions"] & (needed | barred) == needed
        passing &= self.rows["operators"] & (wanted | unwanted) == wanted
        return passing
