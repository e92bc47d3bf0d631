"""A sheet's *layout*: where its rounds begin, and how to read each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from puzzlelab.common.errors import InputError
from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.countdown.puzzle import LARGE_TILES, Tiles
from puzzlelab.countdown.sheets.cells import puzzle_in, target_in, tile_in, tiles_in
from puzzlelab.countdown.sheets.columns import Choice, Column, attempt, choose_columns, names
from puzzlelab.countdown.sheets.headings import Meaning
from puzzlelab.storage.rows import Row

_TARGET_MARK = re.compile(r"(?:[=>→⇒⟶➜➔＝]|target:?)\s?\d", re.IGNORECASE)
_COLON = re.compile(r"(?<!\d):|:(?!\d\d\b)")
"""One that is not in a time of day."""


@dataclass
class Layout:
    """As it stands, for one typed puzzle to a line."""

    first: int
    """The number of the first row that should be a round."""
    header: Sequence[str] = ()
    carried: Sequence[Column] = ()
    notes: list[Phrase] = field(default_factory=list)

    def cells(self, row: Row) -> list[str]:
        return row.cells

    def read(self, row: Row, cells: list[str]) -> tuple[Tiles, int]:
        return puzzle_in(cells[0] if len(cells) == 1 else row.line)


class ColumnLayout(Layout):
    def __init__(
        self, first: int, header: Sequence[str], columns: list[Column], *, spaced: bool
    ) -> None:
        choice = choose_columns(columns)
        used = {column.place for column in (*choice.tiles, choice.target) if column}
        carried = [
            each for each in columns if each.place not in used and (each.heading or each.cells)
        ]
        super().__init__(first, header, carried, _notes(choice))
        self._width, self._spaced = len(columns), spaced
        self._places = [column.place for column in choice.tiles]
        self._target = choice.target.place if choice.target else None
        self._usually_full = 2 * len(choice.tiles[-1].cells) > len(choice.tiles[0].cells)
        self._one_each = len(choice.tiles) > 1 and not any(
            column.lists or column.meaning is Meaning.KIND for column in choice.tiles
        )

    def cells(self, row: Row) -> list[str]:
        cells = row.line.split() if self._spaced else row.cells
        return cells if len(cells) >= self._width else cells + [""] * (self._width - len(cells))

    def read(self, row: Row, cells: list[str]) -> tuple[Tiles, int]:
        if not self.header and (len(row.cells) == 1 or self._is_all_puzzle(row)):
            return puzzle_in(row.line)
        if len(cells) > self._width and any(cells[self._width :]):
            raise InputError(
                phrase(
                    "This row has more cells than the table's {width:n} columns, so it is "
                    "ambiguous which is which.",
                    width=self._width,
                )
            )
        written = [cell for place in self._places if (cell := cells[place])]
        if not written:
            raise InputError(phrase("The tiles are missing."))
        if self._target is not None:
            target = cells[self._target]
        elif self._one_each:
            target = written.pop()
            if self._lacks_only_last(cells) and tile_in(target) <= max(LARGE_TILES):
                raise InputError(phrase("The target is missing."))
        else:
            return puzzle_in(written[0])
        if self._one_each:
            return tuple(map(tile_in, written)), target_in(target)
        return sum(map(tiles_in, written), ()), target_in(target)

    def _lacks_only_last(self, cells: list[str]) -> bool:
        before, last = (cells[place] for place in self._places[-2:])
        return self._usually_full and bool(before) and not last

    def _is_all_puzzle(self, row: Row) -> bool:
        """Where bare lists of numbers are the rule, a line may be typed in any other way too."""
        bare = self._target is None and not self.carried
        return bare and (len(row.cells) > self._width or is_punctuated(row))


def _notes(choice: Choice) -> list[Phrase]:
    if not choice.inferred or not choice.target:
        return []
    note = phrase(
        "The tiles were read from {tiles:and}, and the target from {target}. If that is wrong, "
        "head the columns 'Tiles' and 'Target'.",
        tiles=names(choice.tiles),
        target=names([choice.target])[0],
    )
    return [note]


def is_punctuated(row: Row) -> bool:
    if _TARGET_MARK.search(row.line):
        return True
    return bool(_COLON.search(row.line) and attempt(puzzle_in, row.line))
