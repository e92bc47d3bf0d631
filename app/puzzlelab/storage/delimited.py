"""Reads lines of text as rows, whatever separates their cells."""

import csv
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import chain, count, islice

from puzzlelab.storage.rows import Row

LONGEST_LINE = 100_000
_SEPARATORS = "\t;|,"
"""Of two that fit equally the earlier wins, since commas also stand inside cells."""
_SAMPLE = 100
_MOST_LINES_IN_A_ROW = 100


def split_lines(lines: Iterator[str]) -> tuple[Iterator[Row], bool]:
    """The rows that are not empty, and whether most of them have several cells."""
    sample = list(islice(lines, _SAMPLE))
    hint = sample[0].rstrip("\n").strip('"') if sample else ""
    if hint[:-1].lower() == "sep=":  # a line for Excel
        return _rows(chain(["\n"], sample[1:], lines), hint[-1]), True
    separator = max(_SEPARATORS, key=lambda each: _rows_alike(_rows(iter(sample), each)))
    divided = [len(row.cells) > 1 for row in _rows(iter(sample), separator)]
    # The last ones, for a title may be longer than a short table.
    return _rows(chain(sample, lines), separator), 2 * sum(divided) > len(divided) or (
        divided[-2:] == [True, True]
    )


def _rows_alike(rows: Iterable[Row]) -> int:
    """How many have the commonest number of cells, other than one."""
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    return max(widths.values(), default=0)


def _rows(lines: Iterator[str], separator: str) -> Iterator[Row]:
    ahead: deque[str] = deque()
    for number in count(1):
        line = ahead.popleft() if ahead else next(lines, None)
        if line is None:
            return
        if len(line) > LONGEST_LINE:
            yield Row(number, [line[:80]], line[:80], cut=True)
            continue
        cells = _quoted(line, ahead, lines, separator) if '"' in line else line.split(separator)
        cells = list(map(str.strip, cells))
        if any(cells):
            yield Row(number, cells, line.strip())


def _quoted(line: str, ahead: deque[str], lines: Iterator[str], separator: str) -> list[str]:
    """A quoted cell may run over lines, but a stray quote must not swallow the rows after it."""
    borrowed: list[str] = []

    def following() -> Iterator[str]:
        yield line
        while len(borrowed) < _MOST_LINES_IN_A_ROW:
            if not (more := ahead.popleft() if ahead else next(lines, "")):
                return
            borrowed.append(more)
            yield more

    spaced = separator != " "
    try:
        return next(
            csv.reader(following(), delimiter=separator, skipinitialspace=spaced, strict=True)
        )
    except csv.Error:
        ahead.extendleft(reversed(borrowed))
        return next(csv.reader([line], delimiter=separator, skipinitialspace=spaced))
