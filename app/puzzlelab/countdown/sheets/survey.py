"""Finds a sheet's layout from its first rows: titles, a header, and then the rounds."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile, zip_longest

from puzzlelab.common.wording import Phrase, nphrase, phrase
from puzzlelab.countdown.sheets.cells import puzzle_in, target_in, tiles_in
from puzzlelab.countdown.sheets.columns import Column, attempt
from puzzlelab.countdown.sheets.headings import Meaning, meaning
from puzzlelab.countdown.sheets.layout import ColumnLayout, Layout, is_punctuated
from puzzlelab.storage.rows import Row

_WORD = re.compile(r"""[^\s,;|、，"=>()\[\]]+""")
_NUMBERED = phrase(
    "The lines begin with numbers that count up, and those were read as tiles. If they number "
    "the rounds, write them as '1.' or 'R1:'."
)
_PUZZLE_PARTS = {Meaning.TARGET, Meaning.TOTAL, Meaning.TILES, Meaning.TILE, Meaning.PUZZLE}


def is_remark(row: Row) -> bool:
    """A comment, or the fence or rule in text that was copied from a chat."""
    if not row.line.strip("|-:=+ "):
        return True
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
        if _is_header(words) and (spaced := _under_words(row, body)):
            return spaced
    return _without_header(above, body, divided=divided)


def _is_round(row: Row) -> bool:
    """Unlike a title, it has several numbers, or nothing else."""
    words = [word.rstrip(".:") for word in _WORD.findall(row.line[:1000].replace("->", " "))]
    numbers = sum(attempt(target_in, word) is not None for word in words)
    if numbers > 2 and 2 * numbers >= len(words):
        return True
    listed = [len(attempt(tiles_in, cell) or ()) for cell in row.cells]
    if len(row.cells) > 1 and sum(listed) > 2:
        return True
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
    return ColumnLayout(header.number + 1, header.cells, columns, spaced=False)


def _under_words(header: Row, body: Sequence[Row]) -> Layout | None:
    """A table that only spaces divide. All its tiles may stand under one word."""
    words, width = header.line.split(), len(body[0].line.split())
    meanings = list(map(meaning, words))
    if meanings == [Meaning.TILES, Meaning.TARGET]:
        return Layout(header.number + 1, header.cells)
    if all(meanings) and Meaning.TILES in meanings:
        after = meanings.index(Meaning.TILES) + 1
        words[after:after] = [""] * (width - len(words))
    if not len(words) == width > 2:
        return None
    columns = _columns(words, [row.line.split() for row in body])
    return ColumnLayout(header.number + 1, header.line.split(), columns, spaced=True)


def _without_header(above: Sequence[Row], body: Sequence[Row], *, divided: bool) -> Layout:
    rows = [row for row in body if sum(map(bool, row.cells)) > 1 and _is_round(row)]
    widths = {len(row.cells) for row in rows}
    # Headings in words that we do not know still name the columns that are carried.
    header = above[-1].cells if above and len(above[-1].cells) in widths else []
    header = header if sum(map(bool, header)) > 1 else []
    columns = _columns(header, [row.cells for row in rows])
    layout = Layout(body[0].number)
    if divided and 2 * len(rows) > len(body) and not _is_typed(rows, columns):
        layout = ColumnLayout(body[0].number, header, columns, spaced=False)
        above = above[:-1] if header else above
    elif _is_numbered(body):
        layout.notes.append(_NUMBERED)
    layout.notes += _titles([row for row in above if not is_remark(row)])
    return layout


def _is_numbered(rows: Sequence[Row]) -> bool:
    return len(rows) > 2 and Column(0, "", [row.line.split()[0] for row in rows]).counts


def _titles(rows: Sequence[Row]) -> list[Phrase]:
    note = nphrase(
        "Row {rows:and} was taken for a title.",
        "Rows {rows:and} were taken for a title.",
        len(rows),
        rows=[row.number for row in rows],
    )
    return [note] if rows else []


def _is_typed(rows: Sequence[Row], columns: Sequence[Column]) -> bool:
    """Whether what divides the cells is only the punctuation of `R6: 100, 10, 9 = 1,840`."""
    if any(column.heading for column in columns):
        return False
    if whole := next((column for column in columns if column.puzzles), None):
        before, after = columns[: whole.place], columns[whole.place + 1 : whole.place + 2]
        tiles_before = any(column.numbers and not column.counts for column in before)
        return tiles_before or any(cell.isdecimal() for each in after for cell in each.cells)
    if any(column.hides_tile for column in columns):
        return 2 * sum(bool(attempt(puzzle_in, row.line)) for row in rows) >= len(rows)
    return 2 * sum(map(is_punctuated, rows)) >= len(rows)
