"""What a table's columns mean, and whether that is plain enough to take without asking.

A *reading* is one `ColumnChoice`. Standard rounds are the evidence for one reading over another.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import takewhile

from puzzlelab.common.errors import InputError, quoted
from puzzlelab.common.wording import phrase
from puzzlelab.countdown.lists.cells import HAND_TARGET, USUAL_TILES, is_misplaced, is_standard
from puzzlelab.countdown.lists.headings import SIZES, HeadingKind, meaning, stem
from puzzlelab.countdown.lists.table import Column, RoundTable, most
from puzzlelab.countdown.puzzle import (
    HAND_TILES,
    ROUND_TARGETS,
    ROUND_TILES,
    Tiles,
)
from puzzlelab.storage.tables import column_letter

_ANY_TARGET = ROUND_TARGETS[0]
"""Stands in where television rounds seem to have none."""
_MOST_TRIED = 16
_YEARS = range(1980, 2100)
_RUNS = {"a": "bcdef", "A": "bcdef", "0": "12345", "1": "23456"}
"""Headings that may begin the tiles, and those that then follow."""

Aim = Column | int | None
"""The column of the targets, the target of every round, or nothing known."""


class ColumnRole(Enum):
    TILES = auto()
    TARGET = auto()
    ANSWER = auto()
    """Someone's working, to be marked. It is carried too."""


@dataclass(frozen=True)
class ColumnChoice:
    """With no target of either kind, it is the last of the tiles, as when a puzzle is typed."""

    roles: Mapping[int, ColumnRole]
    """By a column's place. Those that have none are carried along as text."""
    target: int | None = None
    """Of every round."""

    @classmethod
    def of(cls, tiles: Iterable[Column], aim: Aim) -> "ColumnChoice":
        roles = {column.place: ColumnRole.TILES for column in tiles}
        return (
            cls({aim.place: ColumnRole.TARGET} | roles)
            if isinstance(aim, Column)
            else cls(roles, aim)
        )

    def places(self, role: ColumnRole) -> list[int]:
        return sorted(place for place, own in self.roles.items() if own is role)

    def sampled(self, table: RoundTable) -> list[tuple[Tiles, int]]:
        """The first rounds, roughly and without checks."""
        own = [table.columns[place] for place in self.places(ColumnRole.TILES)]
        aims = [table.columns[place] for place in self.places(ColumnRole.TARGET)]
        rounds = []
        for at in range(len(table.sample)):
            tiles = tuple(number for column in own for number in column.held[at])
            target = sum(aims[0].held[at]) if aims else self.target
            rounds.append((tiles[:-1], sum(tiles[-1:])) if target is None else (tiles, target))
        return rounds

    def standard_share(self, table: RoundTable) -> float:
        return sum(is_standard(*each) for each in self.sampled(table)) / len(table.sample)

    def as_flags(self, table: RoundTable) -> str:
        """With its first round."""
        tiles, aims = self.places(ColumnRole.TILES), self.places(ColumnRole.TARGET)
        numbers, target = self.sampled(table)[0]
        shown = "N" if self.target == _ANY_TARGET else target
        aim = f"--target {shown}" if self.target else f"--target-in {(aims or tiles)[-1] + 1}"
        if not (aims or self.target) and tiles[1:] and all(table.columns[tiles[-1]].cells):
            tiles.pop()
        listed = ",".join(str(place + 1) for place in tiles)
        if tiles[-1] - tiles[0] == len(tiles) - 1 > 0:
            listed = f"{tiles[0] + 1}-{tiles[-1] + 1}"
        return f"--tiles-in {listed} {aim} ({' '.join(map(str, numbers[:12]))} = {shown})"


def readings(
    table: RoundTable, tiles: Sequence[Column] = (), aim: Aim = None, apart: Sequence[Column] = ()
) -> tuple[list[ColumnChoice], bool]:
    """The likely ones that agree with what is given, best first, and whether the first is plain.

    The columns `apart` are no part of a round.
    """
    if tiles and aim:
        return [ColumnChoice.of(tiles, aim)], True
    columns = [each for each in table.columns if each not in apart]
    free = [each for each in columns if each is not aim and _may_be_part(each)][:100]
    headed: list[Aim] = [c for c in columns if c.meaning is HeadingKind.TARGET and c not in tiles]
    aims = [aim] if aim else headed[:2] or [None]
    families = [list(tiles)] if tiles else _families(table, free) or [[]]
    guesses = [_Guess(table, free, one, other) for one in families[:_MOST_TRIED] for other in aims]
    if any(each.standard for each in guesses):
        sure = [each.family for each in guesses if each.standard]
        guesses = [each for each in guesses if each.family in sure]
    found = [*guesses[0].rivals(), *(each.reading for each in guesses)]
    distinct = {str([(sorted(a), b) for a, b in each.sampled(table)]): each for each in found}
    sideways = {HeadingKind.TILE, HeadingKind.TARGET} <= set(map(meaning, table.columns[0].cells))
    return list(distinct.values()), len(distinct) == 1 and not (sideways or guesses[0].doubtful())


def _may_be_part(column: Column) -> bool:
    if column.meaning is HeadingKind.LARGE:
        return max(column.numbers, default=0) > ROUND_TILES
    if column.meaning is HeadingKind.LABEL:  # 'Round' may number it, or be it
        return column.lists
    return column.numeric and column.meaning not in (HeadingKind.SPOILER, HeadingKind.TARGET)


def _families(table: RoundTable, free: list[Column]) -> list[list[Column]]:
    """Each set of columns whose headings say that they hold the tiles."""

    def run(first: Column, headings: Iterable[str]) -> list[Column]:
        pairs = zip(
            table.columns[first.place + 1 : first.place + _MOST_TRIED], headings, strict=False
        )
        rest = takewhile(lambda pair: pair[0].heading.lower() == pair[1] and pair[0] in free, pairs)
        return [first, *(column for column, _ in rest)]

    stems: dict[str, list[Column]] = {}
    found, sizes = [], []
    for column in table.columns:
        merged = [""] * (0 if column.lists else _MOST_TRIED)  # saved above its first column
        if column.meaning is HeadingKind.TILE:
            stems.setdefault(stem(column.heading), []).append(column)
        elif column.meaning in SIZES and column in free:
            sizes += run(column, merged)
        elif column.meaning is HeadingKind.TILES and column.numeric:
            found.append(run(column, merged))
        elif column.heading in _RUNS and not any(column in each for each in found):
            found.append(run(column, _RUNS[column.heading]))
    found = [each for each in (*stems.values(), *found) if each[1:] or each[0].lists]
    if sizes:
        return [*([sizes] if sizes[1:] else []), *(sizes + each for each in found), *found]
    return found or [[each] for each in table.columns if each.meaning is HeadingKind.TILES]


class _Guess:
    """The reading that the headings give, with the typed order for whatever they leave open."""

    def __init__(
        self, table: RoundTable, free: list[Column], family: list[Column], named: Aim
    ) -> None:
        self._table, self._free, self.family, self._named = table, free, family, named
        lists = [each for each in free if each.lists]
        tiles = family or [each for each in lists if each.marked][:1] or lists
        singles = [each for each in free if not each.lists and each not in tiles]
        self._marked = any(each.marked for each in tiles or singles)
        aim = named
        if not (named or self._marked or (table.typed and not family)):
            results = [each for each in singles if each.meaning is HeadingKind.RESULT]
            likely = results or [each for each in singles if not (tiles and each.counts)]
            aim = likely[-1] if likely and most(likely[-1].cells) else None
        end = aim.place if isinstance(aim, Column) else len(table.columns)
        others = [each for each in singles if each is not aim]
        self._tiles = tiles or [each for each in others if each.place < end] or others
        self._aim, self.reading = aim, ColumnChoice.of(self._tiles, aim)
        self._rounds = self.reading.sampled(table)
        self.standard = self.reading.standard_share(table) > 0.5

    def rivals(self) -> list[ColumnChoice]:
        """The other readings that make standard rounds."""
        said = self._marked and (self.standard or self._table.typed)
        first = self._tiles[0].numbers if self._tiles else []
        orderly = first[2:] and (first == sorted(set(first)) or len(set(first)) == 1)
        labels = orderly or not USUAL_TILES.issuperset(first)
        if not self._tiles or (said and not (labels or self._is_numbered(2))):
            return []
        # Four small numbers are often just a small puzzle.
        rivals = [
            each
            for each in self._others()
            if each.standard_share(self._table) > (0.75 if each.target == HAND_TARGET else 0.5)
        ]
        rivals.sort(
            key=lambda each: each.places(ColumnRole.TILES)[-1] - each.places(ColumnRole.TILES)[0]
        )
        return [each for each in rivals if not each.target] or rivals

    def _others(self) -> Iterator[ColumnChoice]:
        """Each likely target, with each run of columns that has all the headed tiles or none."""
        free, targets = self._free[:_MOST_TRIED], [target for _, target in self._rounds]
        aims: list[Aim] = [self._named]
        if not (self._named or (self._marked and not self._table.typed)):
            aims = [each for each in free if not each.lists and each not in self.family]
            if most(each in USUAL_TILES or not each for each in targets) and set(targets) != {10}:
                aims = [HAND_TARGET, _ANY_TARGET, *aims]
        if self.standard:
            yield from (ColumnChoice.of(self._tiles, aim) for aim in aims if aim not in self._tiles)
            return
        if self._tiles[-1].lists:  # its last number may be the target
            aims.append(None)
        headed = {each for each in self.family if each.heading}
        for aim in aims:
            pool = [each for each in free if each is not aim]
            before = isinstance(aim, Column) and aim.place <= self._tiles[0].place
            for start in sorted(range(len(pool)), reverse=not before):  # the nearest first
                runs = (pool[start : start + size + 1] for size in range(ROUND_TILES))
                whole = (run for run in runs if headed <= set(run) or headed.isdisjoint(run))
                yield from (ColumnChoice.of(run, aim) for run in whole)

    def _is_numbered(self, rows: int) -> bool:
        return not self.family and self._tiles[0].counts and len(self._rounds) >= rows

    def doubtful(self) -> bool:
        """Whether something is left unexplained, though no other reading makes standard rounds."""
        tiles, aim, rounds = self._tiles, self._aim, self._rounds
        if (
            not tiles
            or most(len(each) == 1 for each, _ in rounds)
            or self._is_numbered(5 if self.standard else 3)
        ):
            return True
        if not self.family and most(each[HAND_TILES:] and each[0] in _YEARS for each, _ in rounds):
            return True
        if aim and not self._named and self.family and all(sum(a) == b for a, b in rounds):
            return True  # a column of totals
        if self.standard or (self._marked and self._table.typed):
            return False
        spare = [
            c for c in self._free if c not in tiles and c is not aim and not (c.counts or c.marked)
        ]
        numbered = [each.heading for each in self.family if each.heading[-1:].isdecimal()]
        if len(set(numbered)) < len(numbered):
            return True
        if not self.family and sum(each.lists for each in tiles) > 1:
            return True
        if self._named:  # then only what stands among the tiles is likely to be one
            end = max(tiles[-1].place, aim.place if isinstance(aim, Column) else 0)
            return any(
                each.place < end and each.meaning in (None, HeadingKind.TILE) for each in spare
            )
        return bool(spare or (self.family and not aim and not self._marked)) or most(
            is_misplaced(*r) for r in rounds
        )


def columns_named(table: RoundTable, text: str) -> list[Column]:
    """By heading, letter or number, with commas between them, and ranges such as `B-G`."""
    columns, text = table.columns, " ".join(str(text).casefold().split())
    headings: dict[str, list[int]] = {}
    for each in columns:
        if each.heading and not each.heading.isdecimal():
            headings.setdefault(" ".join(each.heading.casefold().split()), []).append(each.place)
    letters = {column_letter(each.place).lower(): [each.place] for each in columns}
    numbers = {str(each.place + 1): [each.place] for each in columns}
    parts = [text] if text in headings else re.split(" ?, ?", text)
    spans = [
        [p] if p in headings else re.split(r" ?(?:[-–:]|\.\.) ?", p, maxsplit=1) for p in parts
    ]
    # Under the headings A to F, `B-G` still means letters throughout.
    for names in (headings, letters, letters | numbers | headings):
        if not (unknown := [end for span in spans for end in span if end not in names]):
            ends = [sorted(at for end in span for at in names[end]) for span in spans]
            chosen = (
                range(e[0], e[-1] + 1) if s[1:] else e for s, e in zip(spans, ends, strict=True)
            )
            return [columns[at] for at in sorted({at for places in chosen for at in places})]
    raise InputError(
        phrase(
            "There is no column {name}. Give a heading, a letter or a number from 1 to {last:n}.",
            name=quoted(unknown[0]),
            last=len(columns),
        )
    )
