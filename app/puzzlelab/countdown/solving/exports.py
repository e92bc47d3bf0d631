"""What Solve adds to the reports of the commands."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from puzzlelab.common.report import Record, Report
from puzzlelab.countdown.explain.ranking import Ranking
from puzzlelab.countdown.search.report import search_report
from puzzlelab.countdown.search.solver import Search
from puzzlelab.countdown.solving.sieve import Sieve


def sieved_report(
    search: Search, ranking: Ranking | None, sieve: Sieve, passing: Callable[[], Search]
) -> Report:
    """`passing` can be slow, so it is called only once the report is being written."""
    whole = search_report(search, sieve.uses)
    if not ranking or not replace(sieve, uses=Sieve().uses):
        return whole
    leader = None if sieve.family is None else int(ranking.family_leaders[sieve.family])
    wishes = {
        "with_technique": sieve.technique,
        "goes_through": sieve.through,
        "in_family": None if leader is None else str(ranking.explained(leader).heading),
    }

    def fields() -> Iterator[tuple[str, object]]:
        yield from search_report(passing(), sieve.uses).fields()
        yield from wishes.items()

    def records() -> Iterator[Record]:
        for record in search_report(passing(), sieve.uses).records():
            yield {**record, **wishes}

    return Report(fields, (*whole.columns, *wishes), records)
