"""Finds the *table* in a sheet: past any titles, perhaps a header, and then the rounds."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, takewhile, zip_longest
from statistics import mode

from puzzlelab.countdown.lists.cells import (
    TIME,
    attempt,
    number_in,
    numbers_in,
    plain_numbers,
    round_in,
)
from puzzlelab.countdown.lists.headings import SIZES, HeadingKind, meaning, parts_named
from puzzlelab.storage.tables import Row, Sheet

_SAMPLE = 60
_GROUPED_TARGET = re.compile(r"[=>:] ?(\d\d?,\d|\d{3},0)\d\d(,\d{3})*$")


def most(truths: Iterable[object]) -> bool:
    return sum(1 if each else -1 for each in truths) > 0


class Column:
    """What the table's first rounds have in one place."""

    def __init__(self, place: int, heading: str, cells: Sequence[str]) -> None:
        self.place, self.heading, self.cells = place, heading, cells
        self.meaning = meaning(heading)
        self.held = [() if self.has_none(cell) else numbers_in(cell) for cell in cells]
        self.numbers = [number for held in self.held for number in held]
        filled = [
            held for held, cell in zip(self.held, cells, strict=True) if not self.has_none(cell)
        ]
        self.numeric = most(filled)
        self.marked = self.numeric and most(_is_marked(cell) for cell in cells if cell)
        """Whether its cells end with a target that is marked as such."""
        self.lists = most(len(held) - self.marked > 1 for held in filled)
        steps = [after - before == 1 for before, after in pairwise(self.numbers)]
        self.counts = not self.lists and 3 * sum(steps) >= 2 * len(steps) > 0
        """As a round's number does, though it may skip or begin again now and then."""

    def has_none(self, cell: str) -> bool:
        return not cell or (self.meaning in SIZES and cell.lower() in ("0", "-", "–", "none"))


@dataclass(frozen=True)
class RoundTable:
    sheet: Sheet
    first: int
    """The number of the first row that should be a round."""
    header: Sequence[str] = ()
    typed: bool = False
    """Its rows are typed puzzles of any length, with a cell for each number."""

    @cached_property
    def sample(self) -> list[Row]:
        """The first rounds, up to any second table."""
        rows = (row for row in self.sheet.head if row.number >= self.first)
        own = list(takewhile(lambda row: parts_named(row.cells) < 2 or self.repeats(row), rows))
        return (list(filter(_is_round, own)) or list(filter(_count, own)))[:_SAMPLE]

    @cached_property
    def columns(self) -> list[Column]:
        rows = (row.cells[: len(self.header) or None] for row in self.sample)
        columns = enumerate(zip_longest(self.header, *rows, fillvalue=""))
        return [Column(place, heading, cells) for place, (heading, *cells) in columns]

    def repeats(self, row: Row) -> bool:
        """The header comes again where files were joined."""
        return " ".join(row.cells).casefold().split() == " ".join(self.header).casefold().split()


def filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell]


def is_remark(row: Row) -> bool:
    """A comment, or the fence or rule in text that was copied from a chat."""
    if not row.line.strip("|-:=+ "):
        return True
    return row.line.startswith(("# ", "```", "//")) and not any(map(str.isdecimal, row.cells))


def _is_marked(text: str) -> bool:
    return not text.isdecimal() and bool((attempt(round_in, text) or ((), None))[1])


def _count(row: Row) -> int:
    """Of its numbers, unless they stand among as many words."""
    words = row.line[:1000].replace(",", " ").split()
    digits = sum(map(str.isdecimal, words))
    loose = digits if digits > 2 and 2 * digits > len(words) else 0
    return max(loose, sum(len(numbers_in(cell)) for cell in filled(row)[:100]))


def _is_round(row: Row) -> bool:
    """Unlike a title, it has several numbers, or little else."""
    enough = 2 if row.line[0].isdecimal() else 3
    return _count(row) >= enough and not parts_named(row.cells) and not is_remark(row)


def find_table(sheet: Sheet) -> RoundTable | None:
    """None if the sheet holds nothing like a round."""
    body = list(filter(_is_round, sheet.head))
    divided = most(filled(row)[1:] for row in body)
    table = _under_header(sheet, 1) or (None if divided else _under_header(sheet.in_words(), 2))
    if table or not body:
        return table
    table = RoundTable(sheet, body[0].number)
    above = [row for row in sheet.head if row.number < table.first and not is_remark(row)]
    # Headings in words that we do not know still name the columns.
    if divided and above and filled(above[-1])[1:] and len(above[-1].cells) == len(body[0].cells):
        return replace(table, header=above[-1].cells)
    if _is_typed(table, divided=divided):
        numbers = replace(sheet, rows=lambda: map(_in_numbers, sheet.rows()))
        return replace(table, sheet=numbers, typed=True)
    return table if divided else replace(table, sheet=sheet.in_words())


def _under_header(sheet: Sheet, fewest_parts: int) -> RoundTable | None:
    """A title may have a few numbers, but the header comes before any row of five."""
    top = takewhile(lambda row: not _is_round(row) or _count(row) < 5, sheet.head)
    named = {row.number: row for row in top if parts_named(row.cells) >= fewest_parts}
    if not named:
        return None
    row = max(named.values(), key=lambda each: (parts_named(each.cells) > 1, len(filled(each)) > 1))
    header = row.cells
    table = RoundTable(sheet, row.number + (2 if row.number + 1 in named else 1), header)
    if not table.sample or (header[1:] and most(not each.cells[1:] for each in table.sample)):
        return None
    spare = mode(len(each.cells) for each in table.sample) - len(header)
    if not most(any(each.cells[len(header) :]) for each in table.sample):
        return table
    meanings = list(map(meaning, header))
    if (
        not all(meanings)
        or HeadingKind.TILES not in meanings[1:]
        or HeadingKind.TARGET not in meanings
    ):
        return None
    after = meanings.index(HeadingKind.TILES) + 1  # all the tiles stand under one word
    return replace(table, header=[*header[:after], *[""] * spare, *header[after:]])


def _is_typed(table: RoundTable, *, divided: bool) -> bool:
    """Whether any separator is only the punctuation of `R6: 100, 10, 9 = 1,840`."""
    lines, columns = [attempt(round_in, row.line) for row in table.sample], table.columns
    if not divided:
        return not most(line is None for line in lines)
    if not most(lines) or any(most(map(TIME.fullmatch, each.cells)) for each in columns):
        return False
    if not most(line and line[1] for line in lines):
        return not any(each.lists for each in columns)
    whole = any(each.marked and most(held[4:] for held in each.held) for each in columns)
    return not whole or any(_GROUPED_TARGET.search(row.line) for row in table.sample)


def _in_numbers(row: Row) -> Row:
    """A row of single numbers stays as it is, with its gaps."""
    if row.cells[1:] and (
        plain_numbers(row.cells)
        or all(attempt(number_in, cell) is not None for cell in filled(row))
    ):
        return row
    tiles, target = attempt(round_in, row.line) or ((), None)
    cells = [*map(str, tiles), *([] if target is None else [f"= {target}"])]
    return Row(row.number, cells if tiles else [row.line], row.line)
