"""A file as a stream of rounds."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, count, islice
from typing import NamedTuple

from puzzlelab.common.errors import InputError, quoted
from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.countdown.puzzle import Tiles, check_target, check_tiles
from puzzlelab.countdown.sheets.layout import Layout
from puzzlelab.countdown.sheets.survey import find_layout, is_remark
from puzzlelab.storage.rows import Row, Sheet
from puzzlelab.storage.sheets import Book, Source, open_book

_SAMPLE = 60


class ListedRound(NamedTuple):
    """One row of a file: a round, or why it is none."""

    row: int
    tiles: Tiles
    target: int | None
    carried: tuple[str, ...]
    """The text in its other columns."""
    error: InputError | None = None


class Rounds:
    """The entries of one sheet, in order. They can be gone through once."""

    def __init__(self, book: Book, sheet: Sheet, sample: list[Row], layout: Layout) -> None:
        self._book, self._sheet, self._sample, self._layout = book, sheet, sample, layout
        self.columns = _unique(column.name for column in layout.carried)
        """The names of the carried columns."""

    @property
    def share(self) -> float | None:
        """How much of the file has been read, unless it is a pipe."""
        return self._sheet.share()

    @property
    def notes(self) -> list[Phrase]:
        """What the user should know of how it was read. Reading on may add to them."""
        return self._layout.notes + self._book.notes

    @property
    def promising(self) -> bool:
        return not all(entry.error for entry in self._entries(self._sample))

    def __iter__(self) -> Iterator[ListedRound]:
        return self._entries(chain(self._sample, self._sheet.rows))

    def _entries(self, rows: Iterable[Row]) -> Iterator[ListedRound]:
        layout = self._layout
        places = [column.place for column in layout.carried]
        for row in rows:
            cells = layout.cells(row)
            if row.number < layout.first or is_remark(row):
                continue
            carried = tuple([cells[place] for place in places])
            try:
                if row.cut:
                    raise InputError(phrase("This row is too long."))
                tiles, target = layout.read(row, cells)
                yield ListedRound(row.number, check_tiles(tiles), check_target(target), carried)
            except InputError as error:
                if cells != layout.header:  # which comes again where files were joined
                    # A fresh error, for this one's traceback would keep the whole row alive.
                    yield ListedRound(row.number, (), None, carried, InputError(error.reason))


def _unique(names: Iterable[str]) -> tuple[str, ...]:
    taken: dict[str, None] = {}
    for name in names:
        spellings = chain([name], (f"{name} ({copy})" for copy in count(2)))
        taken[next(each for each in spellings if each not in taken)] = None
    return tuple(taken)


@contextmanager
def open_rounds(
    source: Source, *, encoding: str | None = None, sheet: str | None = None
) -> Iterator[Rounds]:
    """Read a path or a stream of bytes. A file that cannot be used raises InputError."""
    with open_book(source, encoding) as book:
        yield _first_with_rounds(book, book.sheets if sheet is None else [_named(book, sheet)])


def _named(book: Book, name: str) -> Sheet:
    for sheet in book.sheets:
        if sheet.name.casefold() == name.casefold():
            return sheet
    raise InputError(
        phrase("{name} has no sheet called {sheet}.", name=book.name, sheet=quoted(name))
    )


def _first_with_rounds(book: Book, sheets: list[Sheet]) -> Rounds:
    found: dict[str, Rounds] = {}
    refusals: dict[str, InputError] = {}
    for sheet in sheets:
        sample = list(islice(sheet.rows, _SAMPLE))
        try:
            if layout := find_layout(sample, divided=sheet.divided):
                found[sheet.name] = Rounds(book, sheet, sample, layout)
        except InputError as error:
            refusals[sheet.name] = error
    promising = [name for name, rounds in found.items() if rounds.promising]
    if refusals and not promising:
        reason = next(iter(refusals.values())).reason
        raise InputError(phrase("{name}: {reason}", name=book.name, reason=reason))
    if not found:
        raise InputError(
            phrase(
                "{name} holds no rounds. Write one to a line, as in 25 50 75 100 3 6 = 952.",
                name=book.name,
            )
        )
    chosen, *others = promising or [next(iter(found))]
    if others := [*others, *refusals]:
        note = phrase(
            "Only the sheet {sheet} was read, and not {others:or}.",
            sheet=quoted(chosen),
            others=list(map(quoted, others)),
        )
        book.notes.append(note)
    return found[chosen]
