"""A sheet's *layout*: where its rounds begin, and how to read each. The first rows settle it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile, zip_longest

from puzzlelab.common.errors import InputError
from puzzlelab.common.wording import Phrase, nphrase, phrase
from puzzlelab.countdown.puzzle import LARGE_TILES, Tiles
from puzzlelab.countdown.sheets.cells import puzzle_in, target_in, tile_in, tiles_in
from puzzlelab.countdown.sheets.columns import Choice, Column, attempt, choose_columns, names
from puzzlelab.countdown.sheets.headings import Meaning, meaning
from puzzlelab.storage.rows import Row

_WORD = re.compile(r"""[^\s,;|、，"=>()\[\]]+""")
_TARGET_MARK = re.compile(r"(?:[=>→⇒⟶➜➔＝]|target:?)\s?\d", re.IGNORECASE)
_COLON = re.compile(r"(?<!\d):|:(?!\d\d\b)")
"""One that is not in a time of day."""
_PUZZLE_PARTS = {Meaning.TARGET, Meaning.TOTAL, Meaning.TILES, Meaning.TILE, Meaning.PUZZLE}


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


class Table(Layout):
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
        return bare and (len(row.cells) > self._width or _is_punctuated(row))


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


def is_remark(row: Row) -> bool:
    """A comment, or the fence around text that was copied from a chat."""
    return row.line.startswith(("# ", "```", "//")) and not any(map(str.isdecimal, row.cells))


def find_layout(sample: Sequence[Row], *, divided: bool) -> Layout | None:
    """None if the rows hold nothing like a round. InputError if they can be read in two ways."""
    above = list(takewhile(lambda row: _is_header(row.cells) or not _is_round(row), sample))
    if not any(_is_header(row.cells) for row in above):  # a title may be full of numbers
        plain = (n for n, row in enumerate(sample) if _is_header(row.cells) and _rank(row)[0] > 1)
        above = list(sample[: next(plain, len(above) - 1) + 1])
    body = [row for row in sample[len(above) :] if not row.cut]
    if not body:
        return None
    for index, row in sorted(enumerate(above), key=lambda each: _rank(each[1]), reverse=True):
        if len(row.cells) > 1 and _is_header(row.cells):
            layout = _under_header(row, above[:index], body)
            layout.notes += _titles([each for each in above[:index] if _is_round(each)])
            return layout
        words = row.line.split()
        if _is_header(words) and len(words) == len(body[0].line.split()) > 2:
            rows = [each.line.split() for each in body]
            return Table(row.number + 1, words, _columns(words, rows), spaced=True)
    return _without_header(above, body, divided=divided)


def _is_round(row: Row) -> bool:
    """Unlike a title, it has several numbers, or nothing else."""
    words = [word.rstrip(".:") for word in _WORD.findall(row.line[:1000].replace("->", " "))]
    numbers = sum(attempt(target_in, word) is not None for word in words)
    if numbers > 2 and 2 * numbers >= len(words):
        return True
    if len(row.cells) > 1 and numbers > 2:
        return any(attempt(tiles_in, cell) for cell in row.cells)
    return numbers > 0 and attempt(target_in, words[0]) is not None and numbers + 1 >= len(words)


def _is_header(cells: Sequence[str]) -> bool:
    named = any(meaning(cell) in _PUZZLE_PARTS for cell in cells)
    return named and not any(cell.isdecimal() and (cell[2:] or int(cell) > 10) for cell in cells)


def _rank(row: Row) -> tuple[int, int]:
    """Of several rows that could be the header, the one that says most, and then the lowest."""
    return sum(meaning(cell) in _PUZZLE_PARTS for cell in row.cells), row.number


def _columns(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> list[Column]:
    return [
        Column(place, heading, [cell for cell in cells if cell])
        for place, (heading, *cells) in enumerate(zip_longest(headings, *rows, fillvalue=""))
    ]


def _under_header(header: Row, above: Sequence[Row], body: Sequence[Row]) -> Layout:
    headings = header.cells
    if above and above[-1].number == header.number - 1 and _is_header(above[-1].cells):
        # A heading that is merged over two rows is saved in the upper one.
        pairs = zip_longest(headings, above[-1].cells, fillvalue="")
        headings = [own or upper for own, upper in pairs]
    usual, _ = Counter(len(row.cells) for row in body).most_common(1)[0]
    if usual != 2 and list(map(meaning, headings)) == [Meaning.TILES, Meaning.TARGET]:
        return Layout(header.number + 1, header.cells)
    # A workbook leaves out the empty cells at the end of its header.
    width = max(len(headings), usual if meaning(headings[-1]) is Meaning.TILES else 0)
    columns = _columns(headings, [row.cells[:width] for row in body])
    return Table(header.number + 1, header.cells, columns, spaced=False)


def _without_header(above: Sequence[Row], body: Sequence[Row], *, divided: bool) -> Layout:
    rows = [row for row in body if sum(map(bool, row.cells)) > 1 and _is_round(row)]
    widths = {len(row.cells) for row in rows}
    # Headings in words that we do not know still name the columns that are carried.
    header = above[-1].cells if above and len(above[-1].cells) in widths else []
    header = header if sum(map(bool, header)) > 1 else []
    columns = _columns(header, [row.cells for row in rows])
    layout = Layout(body[0].number)
    if divided and 2 * len(rows) > len(body) and not _is_typed(rows, columns):
        layout = Table(body[0].number, header, columns, spaced=False)
        above = above[:-1] if header else above
    layout.notes += _titles([row for row in above if not is_remark(row)])
    return layout


def _titles(rows: Sequence[Row]) -> list[Phrase]:
    note = nphrase(
        "Row {rows:and} was taken for a title.",
        "Rows {rows:and} were taken for a title.",
        len(rows),
        rows=[row.number for row in rows],
    )
    return [note] if rows else []


def _is_typed(rows: Sequence[Row], columns: Sequence[Column]) -> bool:
    """Whether what divides the cells is only the punctuation of `R6: 100, 10, 9 = 840`."""
    if any(column.puzzles for column in columns):
        return any(column.numbers and not (column.counts or column.heading) for column in columns)
    if any(column.heading for column in columns):
        return False
    return 2 * sum(map(_is_punctuated, rows)) >= len(rows)


def _is_punctuated(row: Row) -> bool:
    if _TARGET_MARK.search(row.line):
        return True
    return bool(_COLON.search(row.line) and attempt(puzzle_in, row.line))
