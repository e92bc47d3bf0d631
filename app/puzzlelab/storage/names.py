"""People's names, as they are typed, pasted from a spreadsheet or saved in a file."""

import csv
import io
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

from puzzlelab.common.errors import InputError
from puzzlelab.common.roster import Pupil
from puzzlelab.common.text import LONGEST_INPUT
from puzzlelab.common.wording import phrase
from puzzlelab.storage.tables import Row, Sheet, Source, read_sheets, source_name, text_sheet

_MOST_ROWS = 10_000
_MOST_TITLES = 5
"""Rows above the headings."""
_WHO = r"(pupil|student|child|children|learner|player|team|[eé]l[eè]ve|joueur|[eé]quipe)(['’]?s)?"
_HEADINGS = {
    "given": rf"({_WHO} |legal |preferred )?((first|given|fore) ?names?|first|pr[eé]noms?)",
    "family": rf"({_WHO} |legal |preferred )?((last|family|sur) ?names?|last|nom de famille)",
    "name": rf"({_WHO} |full )?names?|noms?( complet| (et )?pr[eé]nom| de l['’][eé]l[eè]ve)?",
    "person": rf"{_WHO}|class list",
    "level": r"level|niveau",
}
_OTHER_SEPARATORS = str.maketrans("；؛，、،", ";;,,,")
_BULLET = re.compile(r"(\d{1,3}[.)]|[-*•–])\s+(?=\S)")
_BLANKS = re.compile(r"[\s\x00-\x1f\x7f\u200b\ufeff\ud800-\udfff]+")


def names_in_text(text: str) -> list[Pupil]:
    """One a line; all on one line between tabs, semicolons or commas; or a table with headings."""
    if len(text) > LONGEST_INPUT:
        raise InputError(phrase("The text is longer than {most:n} characters.", most=LONGEST_INPUT))
    lines = text.splitlines()
    if sum(bool(line.strip()) for line in lines) > 1:
        return _names(text_sheet("\n".join(lines)))
    return _names(text_sheet(text.strip().translate(_OTHER_SEPARATORS)))


def names_in_file(source: Source) -> list[Pupil]:
    """Of a workbook, the first sheet with a heading for names, or else the first with any rows."""
    sheets, name = [each for each in read_sheets(source) if each.head], source_name(source)
    sheets.sort(key=lambda each: _heading_row(each.head) is None)
    try:
        names = _names(sheets[0]) if sheets else []
    except InputError as error:
        raise InputError(phrase("{name}: {reason}", name=name, reason=error.reason)) from None
    if not names:
        raise InputError(phrase("{name} holds no names.", name=name))
    return names


def names_as_text(pupils: Sequence[Pupil]) -> str:
    """Text that `names_in_text` reads as the same names: a plain list, or else a table."""
    plain = "\n".join(each.name for each in pupils)
    with suppress(InputError):
        if names_in_text(plain) == list(pupils):
            return plain
    table = io.StringIO()
    csv.writer(table, delimiter="\t", lineterminator="\n").writerows([("Name", "Level"), *pupils])
    return table.getvalue()


def _names(sheet: Sheet) -> list[Pupil]:
    rows = list(islice(sheet.rows(), _MOST_ROWS + 1))
    if len(rows) > _MOST_ROWS:
        raise InputError(phrase("There are more than {most:n} rows of names.", most=_MOST_ROWS))
    heading = _heading_row(rows)
    if heading is not None and _filled(rows[heading])[1:]:
        found = _under_headings(_columns(rows[heading]), rows[heading + 1 :])
    elif heading is not None:
        found = _one_a_row(rows[heading + 1 :])
    else:
        found = [Pupil(cell) for cell in rows[0].cells] if len(rows) == 1 else _one_a_row(rows)
    found = [
        Pupil(name, level) for text, level in found if (name := _BLANKS.sub(" ", text).strip())
    ]
    if all(_BULLET.match(each.name) for each in found):
        return [Pupil(_BULLET.sub("", name, count=1), level) for name, level in found]
    return found


def _filled(row: Row) -> list[str]:
    return list(filter(None, row.cells))


def _columns(row: Row) -> dict[str, int]:
    """The place of the first column with each meaning that `_HEADINGS` has."""
    columns: dict[str, int] = {}
    for place, cell in enumerate(row.cells):
        words = re.sub(r"[\s_]+", " ", cell).strip(" :")
        for meaning, pattern in _HEADINGS.items():
            if re.fullmatch(pattern, words, re.IGNORECASE):
                columns.setdefault(meaning, place)
    return columns


def _heading_row(rows: Sequence[Row]) -> int | None:
    """The one with most headings, since a title such as 'Pupils' may stand above it."""
    found = {at: _columns(row) for at, row in enumerate(rows[: _MOST_TITLES + 1])}
    headed = [
        at
        for at, columns in found.items()
        # Further down a plain list, a lone Child or Team is somebody's name.
        if columns.keys() - {"level"} and (not at or "name" in columns or _filled(rows[at])[1:])
    ]
    return max(headed, key=lambda at: len(_filled(rows[at])), default=None)


def _under_headings(columns: dict[str, int], rows: Sequence[Row]) -> list[Pupil]:
    if "given" in columns:  # beside Prénom, Nom is the family's
        parts = ["given", "family" if "family" in columns else "name"]
    else:
        parts = ["name" if "name" in columns else "person", "family"]

    def cell(row: Row, meaning: str) -> str:
        place = columns.get(meaning, len(row.cells))
        return row.cells[place] if place < len(row.cells) else ""

    def name(row: Row) -> str:
        first, second = (cell(row, part) for part in parts)
        if len(first) < len(second) and first in second.split():
            return second
        return first if second in first.split()[1:] else f"{first} {second}"

    return [Pupil(name(row), cell(row, "level")) for row in rows]


def _one_a_row(rows: Sequence[Row]) -> list[Pupil]:
    """With no headings, a row may have a number, and then a name in one or two cells."""
    numbered = all(_filled(row)[1:] and _filled(row)[0].rstrip(".").isdecimal() for row in rows)
    names = []
    for row in rows:
        cells = _filled(row)[numbered:]
        typed = ", " in row.line and "\t" not in row.line
        if any(re.search(r"^\d|@", cell) for cell in cells[1:]) or (cells[2:] and not typed):
            raise InputError(
                phrase(
                    "It is unclear which cells of row {row} are the name. Put the heading Name "
                    "above the names, and Level above any levels.",
                    row=row.number,
                )
            )
        names.append(Pupil((", " if typed else " ").join(cells)))
    return names
