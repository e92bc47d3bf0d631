"""Reads the free text in which documents of format 1 hold a class's tallies, for their upgrade.

It must give the counts that their owners saw, right or wrong, so its guesses are never mended.
"""

import csv
import re
from collections.abc import Mapping, Sequence
from typing import Any, Literal

from puzzlelab.common.numerals import read_integer
from puzzlelab.common.text import tidy

_LONGEST_TEXT, _LONGEST_NAME, _MOST_GROUPS, _MOST_DEALS = 10_000, 60, 100, 10**6

Row = dict[str, Any]
Kind = Literal["no_sets", "sets", "deals"]
_KINDS: Mapping[Kind, str] = {
    "no_sets": r"(?:with )?no[ _-]?sets?|without(?: an?)?(?: sets?)?|none|no"
    r"|(?:sans(?: aucun)?|aucun|pas de)(?: sets?)?|non(?![ -]?sets?)",
    "sets": r"with(?: an?)?(?: sets?)?|sets?|yes|avec(?: (?:au moins )?un)?(?: sets?)?|oui",
    "deals": r"deals?|dealt|total|layouts|trials|tries|attempts|donnes?|tirages|essais",
}
_KIND_WORD = re.compile("|".join(rf"\b(?P<{k}>{words})\b" for k, words in _KINDS.items()), re.I)
_OUT_OF = re.compile(r"\d ?(?:/|of|out of|in|sur) ?\d", re.I)
_SUM_ROW = re.compile(
    r"(?:class |grand )?(?:totals?|sum|all|altogether)"
    r"|totaux|somme|(?:total (?:de la )?|toute la )classe",
    re.I,
)
_UNFINISHED_NAME = re.compile(r"groupe?|table|team|pair|[ée]quipe|bin[ôo]me", re.I)
_TRIMMED = " ,;:|()\"'"


def class_rows(text: str) -> list[Row]:
    """A line that was not counted keeps its text, unless it only headed or summed the counts."""
    text = text.encode(errors="replace").decode()
    if len(text) > _LONGEST_TEXT:
        return [_uncounted(text)]
    rows, groups, heading = [], 0, ""
    for line in text.splitlines():
        if not groups and _is_heading(line):
            heading = line
            if len(_kinds(tidy(line))) < 2 and any(map(str.isalnum, line)):
                rows.append(_uncounted(line))
        elif any(map(str.isalnum, line)):
            try:
                row = _read_row(line, heading)
            except ValueError:
                rows.append(_uncounted(line))
                continue
            if not (groups and _SUM_ROW.fullmatch(row["name"])):
                groups += 1
                rows.append(row if groups <= _MOST_GROUPS else _uncounted(line))
    return rows


def _kinds(text: str) -> list[Kind]:
    found = (kind for word in _KIND_WORD.finditer(text) for kind in _KINDS if word[kind])
    return list(dict.fromkeys(found))


def _cells(line: str) -> list[str] | None:
    """If the line is a row of a spreadsheet or of CSV."""
    separator = next((mark for mark in "\t;|," if mark in line), None)
    if separator is None:
        return None
    cells = next(csv.reader([line.replace("\0", "")], delimiter=separator, skipinitialspace=True))
    return list(map(tidy, cells))


def _is_heading(line: str) -> bool:
    """It has several words and no counts, though it may have a number, as in '12 cards: set'."""
    words = _split(line)
    cells_are_words = "\t" in line and not _numbers(_cells(line) or [])
    return len(words) >= 2 and (cells_are_words or not _numbers(words))


def _is_parted(line: str) -> bool:
    """Whether it has cells for sure. A comma may just be a comma."""
    return any(mark in line for mark in "\t;|")


def _split(line: str) -> list[str]:
    cells = list(filter(None, _cells(line) or [])) if _is_parted(line) else []
    return cells if len(_numbers(cells)) >= 2 else _words(tidy(line))


def _words(text: str) -> list[str]:
    """A comma parts two numbers, unless it groups the digits of one that stands among others."""
    words = []
    for chunk in re.split(r"[ :;|/()]+|(?<=\w) ?=", text):
        whole = chunk.strip(_TRIMMED)
        grouped = read_integer(whole) is not None and whole != text
        words += [whole] if grouped else [part.strip(_TRIMMED) for part in whole.split(",")]
    return list(filter(None, words))


def _numbers(words: Sequence[str]) -> list[tuple[int, int]]:
    """Each with its place among the words."""
    return [(at, n) for at, word in enumerate(words) if (n := read_integer(word)) is not None]


def _read_row(line: str, heading: str) -> Row:
    """Raises ValueError for a line that was left out."""
    name, counts = _under_heading(line, heading) or _in_order(line, _kinds(tidy(heading)))
    deals = counts.get("deals", sum(counts.values()))
    sets = counts.get("sets", deals - counts.get("no_sets", 0))
    no_sets = counts.get("no_sets", deals - sets)
    if min(sets, no_sets, *counts.values()) < 0 or max(counts.values()) > _MOST_DEALS:
        raise ValueError(line)
    if not 0 < deals == sets + no_sets:
        raise ValueError(line)
    name = _one_line(name.rstrip(" -–").strip(_TRIMMED))[:_LONGEST_NAME].rstrip()
    return {"name": name, "sets": sets, "no_sets": no_sets}


def _uncounted(line: str) -> Row:
    return {"name": _one_line(line), "sets": None, "no_sets": None}


def _one_line(text: str) -> str:
    visible = "".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in text)
    return " ".join(visible.split())


def _under_heading(line: str, heading: str) -> tuple[str, dict[Kind, int]] | None:
    """By columns, so that any others, such as a percentage, are passed over."""
    titles, cells = _cells(heading), _cells(line)
    if not titles or not cells or len(cells) != len(titles):
        return None
    counts: dict[Kind, int] = {}
    names = []
    for title, cell in zip(titles, cells, strict=True):
        kinds, count = [] if "%" in title else _kinds(title), read_integer(cell)
        is_ratio = {"sets", "no_sets"} <= set(kinds)
        kind = kinds[-1] if kinds and not is_ratio else None
        if kind and count is not None:
            counts.setdefault(kind, count)
        elif not kind and not counts:
            names.append(cell)
    return (" ".join(names), counts) if len(counts) >= 2 else None


def _in_order(line: str, headed: Sequence[Kind]) -> tuple[str, dict[Kind, int]]:
    text, words = tidy(line), _split(line)
    numbers = _numbers(words)
    kinds = _kinds_in_row(text, [count for _, count in numbers], headed)
    # In "Group 3 28", the 3 is part of a name, and a count is missing.
    if len(numbers) < len(kinds) or _UNFINISHED_NAME.fullmatch(
        " ".join(words[: numbers[-len(kinds)][0]])
    ):
        raise ValueError(text)
    counted = numbers[-len(kinds) :]
    name = " ".join(words[: counted[0][0]])
    name = re.sub(rf"(?i)(?:{_KIND_WORD.pattern})$", "", name) if _kinds(text)[1:] else name
    return name, {kind: count for kind, (_, count) in zip(kinds, counted, strict=True)}


def _kinds_in_row(text: str, counts: Sequence[int], headed: Sequence[Kind]) -> Sequence[Kind]:
    said = _kinds(text)
    if _OUT_OF.search(text):
        part = [kind for kind in said if kind != "deals"]
        if len(part) != 1:
            raise ValueError(text)
        return [*part, "deals"]
    if 2 <= len(said) <= len(counts):
        return said
    if headed:
        return headed
    if len(counts) > 2 and counts[-3] + counts[-2] == counts[-1] and counts[-3] > counts[-2]:
        return ["sets", "no_sets", "deals"]
    return ["sets", "no_sets"]
