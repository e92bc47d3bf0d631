"""A file as a list of rounds."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, fields
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from puzzlelab.common.errors import InputError, quoted
from puzzlelab.common.text import decoded
from puzzlelab.common.wording import Phrase, nphrase, phrase
from puzzlelab.countdown.lists.cells import (
    USUAL_TILES,
    is_misplaced,
    is_standard,
    looks_like_working,
    number_in,
    numbers_in,
    plain_numbers,
    round_in,
)
from puzzlelab.countdown.lists.columns import (
    ColumnChoice,
    ColumnRole,
    columns_named,
    readings,
)
from puzzlelab.countdown.lists.headings import SIZES, HeadingKind, meaning, parts_named
from puzzlelab.countdown.lists.table import Column, RoundTable, filled, find_table, is_remark
from puzzlelab.countdown.puzzle import (
    LARGE_TILES,
    ROUND_TARGETS,
    ROUND_TILES,
    TELEVISION,
    Rules,
    Tiles,
    check_target,
    check_tiles,
)
from puzzlelab.storage.tables import Row, Source, read_sheets, source_name

if TYPE_CHECKING:  # opening a document asks `is_json_list`, and need not load the engines
    from puzzlelab.countdown.lists.marking import Mark

_TILE, _TARGET = phrase("A tile"), phrase("The target")
_TOTAL = re.compile(r"(grand|sub|sous)?[- ]?tota(ls?|ux)\b", re.IGNORECASE)
_SUMMARY = re.compile(
    r"(sum|overall|average|avg|mean|median|max|min|count|somme|moyenne)\b", re.IGNORECASE
)
_A_TOTAL = phrase("This row is a total, and not a round. Remove it.")
_ONE_ANSWER = phrase("Choose one column of answers, apart from the tiles and the target.")
_RULE_HEADINGS = [each.name for each in fields(Rules)]
_JSON_LIST = re.compile(
    r"""\s*( \[\s*\{                                     # a list of objects
    | \{(?!.*"format_version").*\d.*\}\s*(\n\s*\{|$)     # one to a line
    | \{(\s*"\w+":\s*\d+,)*\s*"rounds":\s*\[ )          # as `draw` and `batch` write them
    """,
    re.VERBOSE,
)


class ListedRound(NamedTuple):
    """One row of a file: a round, or why it is none."""

    row: int
    tiles: Tiles
    target: int | None
    carried: tuple[str, ...]
    """The text in its other columns."""
    error: InputError | None = None
    answer: "Mark | None" = None
    """Once it has been marked."""


@dataclass(frozen=True)
class ListOptions:
    """What the user says of a file. Each is a flag of the commands that read one."""

    encoding: str | None = None
    sheet: str | None = None
    tiles_in: str | None = None
    target_in: str | None = None
    target: int | None = None
    answer_in: str | None = None


class RoundReader:
    """A table's rows under one reading. A second table ends them with an InputError."""

    def __init__(self, table: RoundTable, reading: ColumnChoice, title: str = "") -> None:
        self.table, self.title, self._fixed = table, title, reading.target
        self._tiles, self._target = (
            reading.places(ColumnRole.TILES),
            reading.places(ColumnRole.TARGET),
        )
        if not self._tiles or len(self._target) + bool(reading.target) > 1:
            raise InputError(phrase("Choose the columns of the tiles, and one target."))
        self.notes = _titles(table)
        """What the user should know of how it was read."""
        answers = [table.columns[place] for place in reading.places(ColumnRole.ANSWER)]
        if answers[1:]:
            raise InputError(_ONE_ANSWER)
        others = (each for each in table.columns if each.place not in self._tiles + self._target)
        self.carried = [c for c in others if c.heading or any(c.cells) or c in answers]
        self.answer_at = self.carried.index(answers[0]) if answers else None
        """Which of the carried columns is to be marked."""
        stated = {each.heading: each for each in self.carried if each.heading in _RULE_HEADINGS}
        self._stated = [stated[name] for name in _RULE_HEADINGS] if len(stated) == 3 else []
        self.rules = _rules(*(each.cells[0] for each in self._stated)) if self._stated else None
        """Those that the file states, as `draw` writes them."""
        self.columns = unique_names(
            " ".join(each.heading.split()) or f"column {each.place + 1}" for each in self.carried
        )
        own = [table.columns[place] for place in self._tiles]
        self._sizes = {each.place for each in own if each.meaning in SIZES}
        self._singles = {each.place for each in own if own[1:] and _holds_one(each)}
        self._standard = [len(each[0]) for each in reading.sampled(table) if is_standard(*each)]
        if 2 * len(self._standard) < len(table.sample):
            self._standard = []
        self._numbered = filled(table.sample[0])[0].isdecimal()
        self._optional = self._sizes | {each.place for each in own if each.cells.count("") > 1}

    def rules_with(self, use_all: bool, fractions: bool, operations: str | None) -> Rules:
        """The file's own rules, changed by those that the user gives."""
        own = self.rules or TELEVISION
        signs = own.operations if operations is None else operations
        return Rules.of(use_all or own.use_all, fractions or own.fractions, signs)

    def share(self, row: int) -> float:
        return min(1.0, row / max(self.table.sheet.length, 1))

    def __iter__(self) -> Iterator[ListedRound]:
        table, previous = self.table, self.table.first - 1
        rounds = all_tiles = all_targets = 0
        for row in table.sheet.rows():
            if row.number < table.first or is_remark(row):
                continue
            cells = row.cells + [""] * (len(table.columns) - len(row.cells))
            carried = tuple([cells[each.place] for each in self.carried])
            try:
                tiles, target = self._read(row, cells)
                if rounds > 1 and (sum(tiles), target) == (all_tiles, all_targets):
                    raise InputError(_A_TOTAL)
                rounds += 1
                if self._standard and tiles[ROUND_TILES:]:
                    _refuse_a_label(tiles, target, rounds)
                all_tiles, all_targets = all_tiles + sum(tiles), all_targets + target
                yield ListedRound(row.number, tiles, target, carried)
            except InputError as error:
                if not table.repeats(row):
                    self._refuse_a_header(row, apart=row.number > previous + 1)
                    # A fresh error, for this one's traceback would keep the whole row alive.
                    yield ListedRound(row.number, (), None, carried, InputError(error.reason))
                if not filled(row)[1:]:  # it may be the next table's title
                    continue
            previous = row.number

    def _refuse_a_header(self, row: Row, *, apart: bool) -> None:
        cells, words = filled(row), re.split(r"[\s,;|]+", row.line)
        in_words = HeadingKind.TARGET in map(meaning, words) and parts_named(words) > 1
        wordy = len(set(cells)) > 1 and not any(
            numbers_in(each) for each in cells if each[1:] or each.isdecimal()
        )
        if in_words or parts_named(cells) > 1 or (apart and wordy and self.table.header):
            raise InputError(
                phrase(
                    "Row {row} begins a second table, which was not read. Give it a file or a "
                    "sheet of its own.",
                    row=row.number,
                )
            ) from None

    def _read(self, row: Row, cells: list[str]) -> tuple[Tiles, int]:
        width, places = len(self.table.columns), self._tiles
        if self.table.typed and not self._target and not self.carried:
            places = list(range(places[0] if row.cells[1:] else 0, len(row.cells)))
        elif any(cells[width:]):
            raise InputError(
                phrase(
                    "This row has more cells than the table's {width:n} columns, so it is "
                    "ambiguous which is which.",
                    width=width,
                )
            )
        label = next(filter(None, cells), "")
        if label.startswith('{"') and not row.cells[1:]:
            raise InputError(phrase("This line is not valid JSON."))
        if not label.isdecimal() and _TOTAL.match(row.line.lstrip(',;|" ')):
            raise InputError(_A_TOTAL)
        if self._stated and _rules(*(cells[each.place] for each in self._stated)) != self.rules:
            raise InputError(phrase("This row has other rules than the first."))
        tiles, marked, gaps = self._numbers(cells, places)
        if not tiles:
            raise InputError(phrase("The tiles are missing."))
        if self._target:
            target = number_in(cells[self._target[0]].removeprefix("= "), _TARGET)
        elif self._fixed or marked is not None:
            target = self._fixed or marked or 0
        elif tiles[1:]:
            tiles, target = tiles[:-1], tiles[-1]
        else:
            raise InputError(phrase("The target is missing."))
        standard = is_standard(tiles, target)
        # 'Max' may be a player and 'Average' a level, but not among the rounds' numbers.
        if self._standard and _SUMMARY.match(label) and (self._numbered or not standard):
            raise InputError(_A_TOTAL)
        if standard:
            return tiles, target
        if marked is None:
            self._refuse_if_odd(tiles, target, gaps)
        return check_tiles(tiles), check_target(target)

    def _numbers(self, cells: list[str], places: list[int]) -> tuple[Tiles, int | None, list[int]]:
        """Those in the tiles' columns, any target that is marked there, and the empty places."""
        if not self._sizes and (plain := plain_numbers(map(cells.__getitem__, places))):
            return plain, None, []
        numbers: list[int] = []
        marked, gaps = None, []
        for place in places:
            cell = cells[place]
            if not cell or (place in self._sizes and self.table.columns[place].has_none(cell)):
                gaps.append(place)
            elif cell.isdecimal() or (
                place in self._singles and len(places) > 1 and cell[0] != "="
            ):
                numbers.append(number_in(cell, _TILE))
            else:
                more, marked = round_in(cell.rstrip("=? ") if self._target else cell)
                numbers += more
        return tuple(numbers), marked, gaps

    def _refuse_if_odd(self, tiles: Tiles, target: int, gaps: list[int]) -> None:
        """A round that is not standard may be a row with something left out."""
        usual = self._standard
        one_short = len(tiles) + 1 in usual
        if one_short and target in USUAL_TILES and not (self._target or self._fixed):
            raise InputError(phrase("The target is missing."))
        if gaps and len(tiles) != ROUND_TILES:
            at_the_end = self._sizes or gaps == self._tiles[-len(gaps) :]
            if usual or not at_the_end or not self._optional.issuperset(gaps):
                raise InputError(phrase("A tile is missing. Fill its cell, or remove the row."))
        if usual[1:] and target > ROUND_TARGETS[-1] and max(tiles) > max(LARGE_TILES):
            raise InputError(_A_TOTAL)
        if (one_short and usual[1:]) or (usual and is_misplaced(tiles, target)):
            raise InputError(
                phrase(
                    "A number seems to be missing or out of place in this row. If it is right, "
                    "write it with = before its target."
                )
            )


def _refuse_a_label(tiles: Tiles, target: int, place: int) -> None:
    """Such as a year or the round's own number, before a television round."""
    if (tiles[0] == place or tiles[0] not in USUAL_TILES) and is_standard(tiles[1:], target):
        raise InputError(
            phrase(
                "The first number, {number}, seems to be a label. Remove it, or put it after the "
                "other tiles.",
                number=tiles[0],
            )
        )


def _rules(use_all: str, fractions: str, operations: str) -> Rules:
    """A spreadsheet may have saved `true` in its own way."""
    truths = ("true", "vrai", "yes", "1")
    return Rules.of(use_all.lower() in truths, fractions.lower() in truths, operations)


def _holds_one(column: Column) -> bool:
    """Then 1,250 in it is one tile, and not two."""
    several = column.meaning in SIZES or any(held[1:] for held in column.held)
    return column.meaning is HeadingKind.TILE or not several


def spoils(column: Column) -> bool:
    """Whether it may give the answer away."""
    prose = column.meaning is None and any(cell.count(" ") > 2 for cell in column.cells)
    hinting = not column.numeric and (prose or any(map(looks_like_working, column.cells)))
    return hinting or column.meaning in (HeadingKind.SPOILER, HeadingKind.RESULT)


def _titles(table: RoundTable) -> list[Phrase]:
    """Above a header, only those with numbers are worth a note."""
    above = (row for row in table.sheet.head if row.number < table.first and not is_remark(row))
    rows = [row.number for row in above if not table.header or row.cells[0].isdecimal()]
    note = nphrase(
        "Row {rows:and} was taken for a title.",
        "Rows {rows:and} were taken for a title.",
        len(rows),
        rows=rows,
    )
    return [note] if rows else []


def unique_names(names: Iterable[str]) -> tuple[str, ...]:
    """A name that has been used gets a number."""
    taken: dict[str, None] = {}
    copies: dict[str, Iterator[int]] = {}
    for name in names:
        spelling, numbers = name, copies.setdefault(name, count(2))
        while spelling in taken:
            spelling = f"{name} ({next(numbers)})"
        taken[spelling] = None
    return tuple(taken)


def is_json_list(path: Path) -> bool:
    """Whether a file begins as a list of JSON objects does, and not as a document or an export."""
    with suppress(OSError):
        if path.is_file() and path.suffix.lower() != ".puzzlelab":
            with path.open("rb") as file:
                return bool(_JSON_LIST.match(decoded(file.read(4096))))
    return False


def find_tables(source: Source, options: ListOptions) -> list[RoundTable]:
    """One for each sheet that may hold rounds. Those that surely do come first."""
    name, sheets = source_name(source), read_sheets(source, options.encoding)
    if (wanted := options.sheet) is not None:
        sheets = [each for each in sheets if each.name.casefold() == wanted.casefold()]
        if not sheets:
            raise InputError(
                phrase("{name} has no sheet called {sheet}.", name=name, sheet=quoted(wanted))
            )
    tables = [table for table in map(find_table, sheets) if table and table.sample]
    if not tables:
        raise InputError(
            phrase(
                "{name} holds no rounds. Write one to a line, as in 25 50 75 100 3 6 = 952.",
                name=name,
            )
        )
    return sorted(tables, key=_is_unlikely) if tables[1:] else tables


def _is_unlikely(table: RoundTable) -> bool:
    said = parts_named(table.header) > 1 or any(each.marked for each in table.columns)
    return not said and readings(table)[0][0].standard_share(table) <= 0.5


def open_rounds(source: Source, options: ListOptions | None = None) -> RoundReader:
    """Read a path or a stream of bytes. A file that is unusable or unclear raises InputError."""
    options = options or ListOptions()
    table, *others = find_tables(source, options)
    try:
        rounds = RoundReader(table, _settled(table, options))
    except InputError as error:
        name: Phrase | str = source_name(source)
        if others:
            name = phrase("{name}, sheet {sheet}", name=name, sheet=quoted(table.sheet.name))
        raise InputError(phrase("{name}: {reason}", name=name, reason=error.reason)) from None
    if others:
        note = phrase(
            "Only the sheet {sheet} was read, and not {others:or}.",
            sheet=quoted(table.sheet.name),
            others=[quoted(each.sheet.name) for each in others],
        )
        rounds.notes.append(note)
    return rounds


def _settled(table: RoundTable, options: ListOptions) -> ColumnChoice:
    tiles, aims, answers = (
        [] if name is None else columns_named(table, name)
        for name in (options.tiles_in, options.target_in, options.answer_in)
    )
    fixed = None if options.target is None else check_target(options.target)
    if len(aims) + bool(fixed) > 1:
        raise InputError(phrase("Give one target: a column with --target-in, or --target N."))
    if table.typed and tiles == table.columns[:1] and aims in ([], tiles):
        tiles, aims = table.columns, table.columns[-1:] if aims else []  # the line is one cell
    found, plain = readings(table, tiles, aims[0] if aims else fixed, answers)
    if any(each.place in found[0].roles for each in answers):
        raise InputError(_ONE_ANSWER)
    if plain:
        marked = {each.place: ColumnRole.ANSWER for each in answers}
        return ColumnChoice({**found[0].roles, **marked}, found[0].target)
    if found[1:]:
        raise InputError(
            phrase(
                "The columns can be read in several ways. Choose one with {readings:or}.",
                readings=[each.as_flags(table) for each in (*found[:-1][:2], found[-1])],
            )
        )
    raise InputError(
        phrase(
            "It is unclear which columns hold the tiles and the target. Choose them with "
            "--tiles-in COLUMNS, and --target-in COLUMN or --target N."
        )
    )
