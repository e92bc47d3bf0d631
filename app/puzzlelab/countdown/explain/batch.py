"""Rounds in bulk: the easiest solution and the difficulty of each, in the order given."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import islice
from typing import NamedTuple

from puzzlelab.common._kernel import Stop
from puzzlelab.common.pool import Pool
from puzzlelab.common.work import Work
from puzzlelab.countdown.explain.difficulty import rate
from puzzlelab.countdown.explain.ranking import Ranking, search_and_rank
from puzzlelab.countdown.explain.tables import TELEVISION_TILES, Tables
from puzzlelab.countdown.explain.techniques import TECHNIQUES, Technique
from puzzlelab.countdown.expression import Expression
from puzzlelab.countdown.puzzle import ROUND_TILES, Puzzle, Rules, Tiles
from puzzlelab.countdown.search.plan import search_threads
from puzzlelab.countdown.search.solutions import Solutions

_REACH = 100
"""A miss is sought a value at a time, this far. Beyond that, a sweep is quicker."""
_LARGEST_LOTS = 1024
"""Rounds in a task for each thread, taken together."""
_WORTH_SHARING = 200
"""Rounds that take as long one by one as it takes to table all the television tiles."""

Question = tuple[Tiles, int]
NO_QUESTION: Question = ((), 0)
"""Keeps a place among the rounds, and is answered with None."""


class Solved(NamedTuple):
    tiles: Tiles
    target: int
    nearest: int
    """What the easiest solution makes."""
    distance: int
    easiest: Expression
    technique: Technique
    difficulty: float
    level: int
    chance: float | None
    """How often a pair of television contestants gets such a round. None for other games."""


def solve_in_turn(
    rounds: Iterable[Question], rules: Rules, threads: int | None = None
) -> Work[list[Solved]]:
    """Yield the next few, or none as a heartbeat. The rounds must have been checked."""
    with closing(solve_lots(iter(rounds), rules, search_threads(threads))) as work:
        for answers in work:
            yield [answer for answer in answers if answer]


def solve_lots(
    rounds: Iterator[Question], rules: Rules, threads: int, expected: int = 0
) -> Work[list[Solved | None]]:
    """`expected` is about how many rounds there are, if that is known."""
    lots: deque[list[Question]] = deque()

    def tasks() -> Iterator[Callable[[], list[Solved | None]]]:
        shared, read = None, 0
        # Lots start small and grow, so that little is read ahead for a caller who wants few.
        while lot := list(islice(rounds, 2 + min(read // 4, _LARGEST_LOTS) // threads)):
            read += len(lot)
            # With fractions, the shared tables would be too large to pay.
            if not (shared or rules.fractions) and max(read, expected) >= _WORTH_SHARING:
                shared = Tables(TELEVISION_TILES, rules)
            lots.append(lot)
            yield partial(_solve_small, lot, shared, rules, pool.stop)

    with Pool(threads) as pool:
        for answers in pool.results(tasks()):
            if answers is None:
                yield []
                continue
            yield from _completed(lots.popleft(), answers, rules, threads)


def _completed(
    lot: list[Question], answers: list[Solved | None], rules: Rules, threads: int
) -> Work[list[Solved | None]]:
    """A lot's answers in order, with a full search for each round that has none yet."""
    given = 0
    for place, question in enumerate(lot):
        if answers[place] or question is NO_QUESTION:
            continue
        yield answers[given:place]
        with closing(search_and_rank(Puzzle(*question, rules), threads)) as work:
            for found in work:
                yield [_easiest_of(found)] if isinstance(found, Ranking) else []
        given = place + 1
    yield answers[given:]


def _solve_small(
    lot: list[Question], shared: Tables | None, rules: Rules, stop: Stop
) -> list[Solved | None]:
    """Leaves out rounds of more than six tiles, and those that miss by a long way."""
    answers: list[Solved | None] = [None] * len(lot)

    def solve(tables: Tables, places: Sequence[int], groups: Sequence[int]) -> None:
        found = tables.appraise(groups, [lot[place][1] for place in places], _REACH, stop)
        for which, (easiest, value), technique, difficulty in zip(
            found.places.tolist(),
            Solutions(tables.tiles, found.easiest).with_values(),
            found.easiest["technique"].tolist(),
            found.difficulty.tolist(),
            strict=True,
        ):
            tiles, target = lot[places[which]]
            answers[places[which]] = Solved(
                tiles,
                target,
                value,
                abs(value - target),
                easiest,
                TECHNIQUES[technique],
                *rate(difficulty, tiles, target, rules, exact=value == target),
            )

    among_shared = {}
    for place, (tiles, _) in enumerate(lot):
        if not 0 < len(tiles) <= ROUND_TILES or stop.is_set():
            continue
        if shared and (group := shared.groups.find(tiles)) is not None:
            among_shared[place] = group
        else:
            own = Tables(tiles, rules)
            solve(own, [place], own.groups.of_size(len(tiles)))
    if shared:
        # Neighbouring groups have most of their tables in common, which stay in the cache.
        places = sorted(among_shared, key=among_shared.__getitem__)
        solve(shared, places, [among_shared[place] for place in places])
    return answers


def _easiest_of(ranking: Ranking) -> Solved:
    puzzle = ranking.search.puzzle
    row = int(ranking.order[0])
    easiest, value = ranking.expression(row), int(ranking.weighed["value"][row])
    return Solved(
        puzzle.tiles,
        puzzle.target,
        value,
        abs(value - puzzle.target),
        easiest,
        TECHNIQUES[ranking.technique[row]],
        ranking.difficulty,
        ranking.level,
        ranking.chance,
    )
