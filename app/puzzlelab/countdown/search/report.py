"""A search as JSON and CSV. It stands apart from the other reports, which need NumPy."""

from collections.abc import Iterator
from dataclasses import asdict

from puzzlelab.common.report import Record, Report
from puzzlelab.countdown.search.solutions import Filter
from puzzlelab.countdown.search.solver import Search


def search_report(search: Search, only: Filter | None = None) -> Report:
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

    def solutions() -> Iterator[Record]:
        for expression, value in search.solutions.simplest_with_values(only):
            yield {"expression": str(expression), "value": value}

    return Report.listing(known, "solutions", ("expression", "value"), solutions())
