"""Chains, target maps and the census as JSON and CSV, each with what is needed to repeat it."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace

from puzzlelab.common.report import DataReport, Record
from puzzlelab.countdown.puzzle import ROUND_TARGETS, Tiles
from puzzlelab.countdown.search.census import LARGE_COUNTS, Census
from puzzlelab.countdown.search.chains import ChainSearch, combination_count
from puzzlelab.countdown.search.targets import TargetMap


def chains_report(tiles: Tiles, target: int, batches: Iterable[ChainSearch]) -> DataReport:
    """It streams, so whether it is complete can only be said at the end of the JSON."""
    known = {"tiles": tiles, "target": target, "combinations": combination_count(len(tiles))}
    complete = False

    def matches() -> Iterator[Record]:
        nonlocal complete
        for batch in batches:
            yield from ({"expression": text, "try": number} for text, number in batch.matches())
            complete = batch.complete

    listing = DataReport.listing(known, "solutions", ("expression", "try"), matches())

    def fields() -> Iterator[tuple[str, object]]:
        yield from listing.fields()
        yield "complete", complete

    return replace(listing, fields=fields)


def value_report(value: int | None, reason: str | None) -> DataReport:
    record = {"value": value, "reason": reason}
    return DataReport.of(record, tuple(record), [record])


def targets_report(found: TargetMap) -> DataReport:
    known = {"tiles": found.tiles, **asdict(found.rules), "complete": found.distances is not None}
    known["operations"] = known.pop("operations")  # the last column
    needed = found.tiles_needed.tolist()
    if found.distances is None:
        distances = [0 if tiles else None for tiles in needed]
    else:
        distances = found.distances.tolist()
    targets = (
        {"target": target, "distance": distance, "tiles_needed": tiles or None}
        for target, distance, tiles in zip(found.targets, distances, needed, strict=True)
    )
    return DataReport.listing(known, "targets", ("target", "distance", "tiles_needed"), targets)


def census_report(census: Census) -> DataReport:
    by_target = census.by_target
    fields = {
        "large": census.large,
        "complete": census.finished,
        "selections": census.selections,
        "selections_by_large": census.selections_by_large,
        "selections_that_reach_every_target": census.perfect_selections,
        "solvable": sum(census.by_large),
        "by_large": census.by_large,
        "chance_by_large": census.chance_by_large,
        "by_target": {str(target): count for target, count in by_target.items()},
    }
    columns = ("target", "selections", *(f"with_{count}_large" for count in LARGE_COUNTS), "large")
    records = [
        dict(zip(columns, (target, by_target[target], *counts, census.large), strict=True))
        for target, counts in zip(ROUND_TARGETS, census.by_large_and_target.T.tolist(), strict=True)
    ]
    return DataReport.of(fields, columns, records)
