"""Solutions as packed rows. Expressions are made only for the rows that someone looks at."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, overload

import numpy as np
from numpy.typing import NDArray

from puzzlelab.countdown.expression import OPERATORS, Expression, Token
from puzzlelab.countdown.puzzle import Tiles

ROW = np.dtype(
    [
        ("largest", "u8"),  # sorts as the largest step does
        ("value", "u4"),
        ("positions", "u2"),  # a bit for each tile used; of equal tiles, the first ones
        ("tiles", "u1"),
        ("operators", "u1"),  # a bit for each of + - * /
        ("tokens", "u1", 19),  # postfix: a tile's position, or 16 + an operator's
    ]
)
_FIRST_OPERATOR = 16

Rows = NDArray[np.void]
Indexes = NDArray[np.intp]
SortKey = Literal["tiles", "largest", "value"]


class Store:
    """Rows that only ever grow in number, so that a view of them stays true."""

    def __init__(self, dtype: np.dtype, limit: int) -> None:
        # The system hands over the pages only as they are written.
        self._rows = np.empty(limit, dtype)
        self._count = 0
        self.overflowed = False

    def extend(self, batch: bytes) -> None:
        rows = np.frombuffer(batch, self._rows.dtype)
        room = len(self._rows) - self._count
        self.overflowed |= len(rows) > room
        kept = rows[:room]
        self._rows[self._count : self._count + len(kept)].view(np.uint8)[:] = kept.view(np.uint8)
        self._count += len(kept)

    @property
    def rows(self) -> Rows:
        view = self._rows[: self._count]
        view.flags.writeable = False
        return view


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
    def __init__(self, tiles: Tiles, rows: Rows, order: Indexes | None = None) -> None:
        self.tiles, self.rows, self._order = tiles, rows, order
        self._meanings: dict[int, Token] = dict(enumerate(tiles))
        self._meanings.update(enumerate(OPERATORS, _FIRST_OPERATOR))

    def __len__(self) -> int:
        return len(self.rows if self._order is None else self._order)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Solutions):
            return NotImplemented
        ours, theirs = (each._in_order()["tokens"] for each in (self, other))
        return self.tiles == other.tiles and np.array_equal(ours, theirs)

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
        for start in range(0, len(self), 1000):
            rows = self._in_order(slice(start, start + 1000))
            columns = (rows[name].tolist() for name in ("tokens", "tiles", "value"))
            for tokens, tiles, value in zip(*columns, strict=True):
                yield self._expression(tokens, tiles), value

    def _expression(self, tokens: list[int], tiles: int) -> Expression:
        return Expression(tuple(map(self._meanings.__getitem__, tokens[: 2 * tiles - 1])))

    def since(self, count: int) -> "Solutions":
        """Those found after the first `count`."""
        return Solutions(self.tiles, self.rows[count:])

    def in_order(self, order: Indexes) -> "Solutions":
        return Solutions(self.tiles, self.rows, order)

    def simplest_first(self) -> "Solutions":
        """Fewest tiles, then smallest largest step, then as they were found."""
        return self.in_order(self.arrange())

    def arrange(
        self, key: SortKey = "tiles", *, descending: bool = False, only: Filter | None = None
    ) -> Indexes:
        """The rows that pass a filter, sorted by a key and then simplest first."""
        chosen = np.flatnonzero(self.passing(only or Filter()))
        names = dict.fromkeys((key, "tiles", "largest"))
        keys = [self.rows[name][chosen] for name in names]
        if descending:
            keys[0] = ~keys[0]
        return chosen[np.lexsort(keys[::-1])]

    def passing(self, only: Filter) -> NDArray[np.bool_]:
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
        passing: NDArray[np.bool_] = self.rows["positions"] & (needed | barred) == needed
        passing &= self.rows["operators"] & (wanted | unwanted) == wanted
        return passing
