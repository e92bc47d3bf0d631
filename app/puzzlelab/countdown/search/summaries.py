"""A search in a sentence, and as JSON and CSV. Unlike the other reports, these need no NumPy."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING

from puzzlelab.common.report import DataReport, Record
from puzzlelab.common.wording import Phrase, nphrase, phrase
from puzzlelab.countdown.search.solutions import Filter
from puzzlelab.countdown.search.solver import Search

if TYPE_CHECKING:
    from puzzlelab.countdown.search.chains import ChainSearch


def search_summary(search: Search, *, running: bool = False) -> Phrase:
    if search.provisional:
        return _approaching(search.nearest, running)
    count = len(search.solutions)
    if search.distance:
        found = nphrase(
            "No exact solution. {count:n} solution, {distance:n} away",
            "No exact solution. {count:n} solutions, {distance:n} away",
            count,
            distance=search.distance,
        )
    else:
        found = nphrase("{count:n} solution", "{count:n} solutions", count)
    return _ended(found, search, running)


def chains_summary(search: ChainSearch, matches: int, *, running: bool = False) -> Phrase:
    found = nphrase(
        "{count:n} solution among {combinations:n} combinations",
        "{count:n} solutions among {combinations:n} combinations",
        matches,
        combinations=search.combinations,
    )
    return _ended(found, search, running)


def _approaching(nearest: int | None, running: bool) -> Phrase:
    if nearest is None:
        return phrase("Searching…") if running else phrase("Stopped before anything was found.")
    if running:
        return phrase("Nearest so far (provisional): {nearest:n}…", nearest=nearest)
    return phrase("Stopped. Nearest so far (provisional): {nearest:n}.", nearest=nearest)


def _ended(found: Phrase, search: Search | ChainSearch, running: bool) -> Phrase:
    if search.complete:
        return phrase("{found}.", found=found)
    if search.finished:
        return phrase("{found}; incomplete: stopped at the limit.", found=found)
    if running:
        return phrase("{found}…", found=found)
    return phrase("{found}; incomplete: stopped early.", found=found)


def search_report(search: Search, only: Filter | None = None) -> DataReport:
    known = {
        "tiles": search.puzzle.tiles,
        "target": search.puzzle.target,
        **asdict(search.puzzle.rules),
        "padded": search.padded,
        "limit": search.limit,
        "nearest": search.nearest,
        "distance": search.distance,
        "provisional": search.provisional,
        "complete": search.complete,
    }
    if only:
        known |= {name: sorted(chosen) for name, chosen in asdict(only).items()}
    known["operations"] = known.pop("operations")  # the last column

    def solutions() -> Iterator[Record]:
        for expression, value in search.solutions.simplest_with_values(only):
            yield {"expression": str(expression), "value": value}

    return DataReport.listing(known, "solutions", ("expression", "value"), solutions())
