"""Chains: Yacine Chaouche's way of solving, try for try.

A *chain* uses every tile and joins them on one at a time. Steps may be zero or negative; division
must be exact. The *combinations* are numbered from 0, illegal ones too. A *try number* is the
number of the tiles' order followed by one base-6 digit for each join, innermost first.
"""

import math
import time
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from puzzlelab.common._kernel import Stop
from puzzlelab.common.errors import InputError
from puzzlelab.common.pool import Pool, core_count
from puzzlelab.common.snapshots import Snapshot
from puzzlelab.common.wording import ntr, phrase
from puzzlelab.common.work import Work
from puzzlelab.countdown.expression import Expression, Number, Token, as_number, number_text
from puzzlelab.countdown.notation import not_whole
from puzzlelab.countdown.parser import parse_answer
from puzzlelab.countdown.puzzle import Rules, Tiles, check_target, check_tiles
from puzzlelab.countdown.search._chains import find_matches
from puzzlelab.countdown.search.plan import in_pieces, search_threads
from puzzlelab.countdown.search.solver import DEFAULT_LIMIT, checked_limit
from puzzlelab.countdown.search.store import ResultBuffer
from puzzlelab.countdown.steps import IllegalError, legal_step

JOINS = (("+", False), ("-", False), ("*", False), ("/", False), ("/", True), ("-", True))
"""a+b, a-b, a*b, a/b, b/a, b-a: the sign, and whether the chain comes before the new tile."""

QUICK_TILES = 7
"""With more tiles than this, say how long it will take."""
_TRIES_PER_TASK = 10**7

Tries = NDArray[np.uint64]


def order_count(tiles: int) -> int:
    return math.factorial(tiles) // 2


def combination_count(tiles: int) -> int:
    return int(order_count(tiles) * len(JOINS) ** (tiles - 1))


def tile_order(tiles: Tiles, order: int) -> Tiles:
    """Outermost first: take a tile, then go on with those after it followed by those before."""
    if len(tiles) == 2:
        return tiles
    turn, inner = divmod(order, order_count(len(tiles) - 1))
    return (tiles[turn], *tile_order(tiles[turn + 1 :] + tiles[:turn], inner))


def chain(tiles: Tiles, number: int) -> Expression:
    """The combination with this try number."""
    order, joins = divmod(number, len(JOINS) ** (len(tiles) - 1))
    *outer, innermost = tile_order(tiles, order)
    tokens: tuple[Token, ...] = (innermost,)
    for depth in reversed(range(len(outer))):
        sign, swapped = JOINS[joins // len(JOINS) ** depth % len(JOINS)]
        tokens = (*tokens, outer[depth], sign) if swapped else (outer[depth], *tokens, sign)
    return Expression(tokens)


def chain_text(expression: Expression) -> str:
    """With each inner chain in brackets: `(39-(19*(29-48)))/10`."""
    return expression.fold(str, "({}{}{})".format)[1:-1]


def all_chains(tiles: Iterable[int]) -> Iterator[str]:
    """The text of every combination, in order."""
    checked = check_tiles(tiles, chains=True)

    def texts(order: Tiles) -> Iterator[str]:
        tile, *rest = order
        inner = (f"({text})" for text in texts(tuple(rest))) if rest[1:] else [str(rest[0])]
        for text in inner:
            for sign, swapped in JOINS:
                yield f"{text}{sign}{tile}" if swapped else f"{tile}{sign}{text}"

    orders = range(order_count(len(checked)))
    return (text for order in orders for text in texts(tile_order(checked, order)))


@dataclass(frozen=True, eq=False)
class ChainSearch(Snapshot):
    tiles: Tiles
    target: int
    tries: Tries
    """The try numbers of the matches: new ones from `find_chains`, all from `collect_chains`."""
    progress: float = 0.0
    finished: bool = False
    complete: bool = False

    @property
    def combinations(self) -> int:
        return combination_count(len(self.tiles))

    def matches(self) -> Iterator[tuple[str, int]]:
        """Each one's text and try number."""
        return ((chain_text(chain(self.tiles, number)), number) for number in map(int, self.tries))


def find_chains(tiles: Iterable[int], target: int, threads: int | None = None) -> Work[ChainSearch]:
    """Yield the matches in batches, in order. Nothing is kept, so memory stays flat."""
    checked = check_tiles(tiles, chains=True)
    return _find(checked, check_target(target, chains=True), search_threads(threads))


def _find(tiles: Tiles, target: int, threads: int) -> Work[ChainSearch]:
    orders = range(order_count(len(tiles)))
    per_task = 1 + _TRIES_PER_TASK // len(JOINS) ** (len(tiles) - 1)
    tasks, done = math.ceil(len(orders) / per_task), 0
    with Pool(threads) as pool:
        work = (
            partial(find_matches, tiles, target, piece, pool.stop)
            for piece in in_pieces(orders, per_task)
        )
        for batch, ended in pool.stream(work):
            done += ended
            tries = np.frombuffer(batch, np.uint64)
            yield ChainSearch(tiles, target, tries, done / tasks, done == tasks, done == tasks)


def collect_chains(batches: Work[ChainSearch], limit: int) -> Work[ChainSearch]:
    """Turn batches into snapshots of all the matches so far, stopping at the limit."""
    store = ResultBuffer(np.dtype(np.uint64).itemsize, limit)
    with closing(batches):
        for batch in batches:
            store.extend(batch.tries.tobytes())
            state = replace(batch, tries=np.frombuffer(store.packed, np.uint64))
            if store.overflowed:
                yield replace(state, finished=True, complete=False)
                return
            yield state


def solve_chains(
    tiles: Iterable[int], target: int, *, limit: int = DEFAULT_LIMIT, threads: int | None = None
) -> Work[ChainSearch]:
    """Try every chain of the tiles, yielding all the matches so far. Close it to stop."""
    return collect_chains(find_chains(tiles, target, threads), checked_limit(limit))


def estimate_seconds(
    tiles: Tiles, target: int, threads: int | None = None, *, printing: bool = False
) -> float:
    """Time a few orders of the tiles and scale up. Matches are printed while the search goes on."""
    orders = order_count(len(tiles))
    sample = range(0, orders, max(1, orders // 7 - 1))
    batches: list[bytes] = []
    began = time.perf_counter()
    for order in sample:
        find_matches(tiles, target, range(order, order + 1), Stop(), batches.append)
    searching = (time.perf_counter() - began) / min(search_threads(threads), core_count())

    tries = np.frombuffer(b"".join(batches) if printing else b"", np.uint64)
    began = time.perf_counter()
    written = len(list(ChainSearch(tiles, target, tries[:200]).matches()))
    writing = (time.perf_counter() - began) * len(tries) / max(1, written)
    return max(searching, writing) * orders / len(sample)


def duration_text(seconds: float) -> str:
    """'about 12 minutes'."""
    minutes = seconds / 60
    hours, days = minutes / 60, minutes / 1440
    if days >= 1.5:
        return ntr("about {count:n} day", "about {count:n} days", round(days))
    if hours >= 1.5:
        return ntr("about {count:n} hour", "about {count:n} hours", round(hours))
    if minutes >= 1.5:
        return ntr("about {count:n} minute", "about {count:n} minutes", round(minutes))
    return ntr("about {count:n} second", "about {count:n} seconds", max(1, round(seconds)))


def evaluate(text: str) -> tuple[int | None, str | None]:
    """An expression's value by the arithmetic of Chains, or the reason that it has none."""
    line, *others = parse_answer(text)
    if others:
        raise InputError(phrase("Give one expression, not several steps."))
    for _, decimal in line.decimals:
        raise not_whole(decimal)

    def step(left: Number, sign: str, right: Number) -> Number:
        made = legal_step(left, sign, right, Rules(fractions=True))
        if made.result.denominator != 1:
            raise IllegalError(
                phrase("{step} is a fraction, not a whole number.", step=made.question())
            )
        return made.result

    try:
        value = int(line.expression.fold(as_number, step))
    except IllegalError as fault:
        return None, str(fault)
    if line.claim not in (None, value):
        return value, f"It is {number_text(value)}, not {line.claim_text}."
    return value, None
