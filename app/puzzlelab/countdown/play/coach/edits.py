"""The small *edits* that can be made to a draft, and what each costs."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, combinations, product
from typing import NamedTuple

from puzzlelab.common.wording import Phrase
from puzzlelab.countdown.expression import OPERATORS
from puzzlelab.countdown.play.coach import edit_words as words
from puzzlelab.countdown.play.coach.drafts import (
    PRODUCT,
    SUM,
    Draft,
    DraftPart,
    DraftRow,
    draft_of,
    is_a,
    join,
    row,
    signs_of,
    tiles_of,
)
from puzzlelab.countdown.play.coach.edit_words import SpareNumber
from puzzlelab.countdown.play.coach.routes import every_way
from puzzlelab.countdown.puzzle import Puzzle, Rules

SLIGHT = 2
"""One tile or sign of a sum changes, or one part moves with its sign."""
DEEP = 3
"""A product gains, loses or changes a number, or two things change at one spot."""
BUDGET = 2 * DEEP
"""Beyond this, it is another answer and not the player's own."""


class Edit(NamedTuple):
    cost: int
    result: Draft
    advice: partial[Phrase]
    """Put into words only if it is chosen."""


class _Stock(NamedTuple):
    """The tiles that a draft leaves, and as much as can be made from them within a budget."""

    spares: Sequence[SpareNumber]
    pairs: Sequence[Draft]
    triples: Sequence[Draft]


def _stock(draft: Draft, puzzle: Puzzle, budget: int) -> _Stock:
    used = tiles_of(draft)
    left_over = Counter(puzzle.tiles) - Counter(used)
    tiles = tuple(left_over.elements())
    in_whole_numbers = Rules(operations=puzzle.rules.operations)
    return _Stock(
        [SpareNumber(tile, tile in used) for tile in left_over],
        _made_from(tiles, 2, in_whole_numbers) if budget >= DEEP else (),
        _made_from(tiles, 3, in_whole_numbers) if budget >= DEEP + SLIGHT else (),
    )


def edits_of(draft: Draft, puzzle: Puzzle, budget: int) -> Iterator[Edit]:
    return chain(changes_of(draft, puzzle, budget), finishes_of(draft, puzzle, budget))


def finishes_of(draft: Draft, puzzle: Puzzle, budget: int) -> Iterator[Edit]:
    """The edits that keep all of it, and go on with spare tiles."""
    stock = _stock(draft, puzzle, budget)
    for spare, sign in product(stock.spares, puzzle.rules.operations if budget >= DEEP else SUM):
        cost = SLIGHT if sign in SUM else DEEP
        yield Edit(cost, join(draft, sign, spare.tile), partial(words.finish, sign, spare))
    for cost, extras in ((DEEP, stock.pairs), (DEEP + SLIGHT, stock.triples)):
        for extra, sign in product(extras, SUM):
            yield Edit(cost, join(draft, sign, extra), partial(words.finish_with, sign, extra))


def changes_of(draft: Draft, puzzle: Puzzle, budget: int) -> Iterator[Edit]:
    """All the other edits."""
    stock = _stock(draft, puzzle, budget - SLIGHT)
    edits = chain(_inside(draft, stock), _exchanges(draft, tiles_of(draft)))
    if puzzle.rules.bars_a_sign:
        allowed = set(puzzle.rules.operations)
        return (edit for edit in edits if edit.cost <= budget and signs_of(edit.result) <= allowed)
    return (edit for edit in edits if edit.cost <= budget)


@lru_cache(maxsize=64)
def _made_from(tiles: tuple[int, ...], count: int, rules: Rules) -> tuple[Draft, ...]:
    ways = (way for size, way in every_way(tiles, count, rules) if size == count)
    return tuple(dict.fromkeys(draft_of(way.expression) for way in ways))


def _inside(draft: Draft, stock: _Stock) -> Iterator[Edit]:
    """Edits to its own parts, and to theirs."""
    if isinstance(draft, int):
        for spare in stock.spares:
            yield Edit(SLIGHT, spare.tile, partial(words.swap, draft, spare))
        return
    for place, (_, inner) in enumerate(draft.parts):
        least = DEEP if draft.kind == PRODUCT else SLIGHT
        for cost, result, advice in _inside(inner, stock):
            yield Edit(max(cost, least), _with(draft, place, result), advice)
        yield from _of_part(draft, place, stock.spares)
        for extra, sign in product(stock.pairs, SUM if draft.kind == PRODUCT else PRODUCT):
            advice = partial(words.adjust_with, sign, inner, extra)
            yield Edit(DEEP + SLIGHT, _with(draft, place, join(inner, sign, extra)), advice)
    yield from _operations(draft)
    yield from _moves_in(draft) if draft.kind == SUM else _moves_out(draft)
    if draft.kind == SUM:
        yield from _pairings(draft)


def _with(whole: DraftRow, place: int, draft: Draft, sign: str | None = None) -> Draft:
    parts = list(whole.parts)
    parts[place] = DraftPart(sign or parts[place].sign, draft)
    return row(whole.kind, parts)


def _without(whole: DraftRow, place: int) -> Draft:
    return row(whole.kind, whole.parts[:place] + whole.parts[place + 1 :])


def _of_part(whole: DraftRow, place: int, spares: Sequence[SpareNumber]) -> Iterator[Edit]:
    sign, old = whole.parts[place]
    opposite = whole.kind.replace(sign, "")
    cost = SLIGHT if whole.kind == SUM else DEEP
    yield Edit(cost, _with(whole, place, old, opposite), partial(words.flip, opposite, old))
    if len(tiles_of(old)) <= 2:
        dropping = cost if isinstance(old, int) else DEEP
        yield Edit(dropping, _without(whole, place), partial(words.drop, sign, old))
    for spare in spares:
        if whole.kind == SUM and isinstance(old, int) and old != spare.tile:
            advice = partial(words.swap_and_flip, opposite, old, spare)
            yield Edit(DEEP, _with(whole, place, spare.tile, opposite), advice)
        for joining in PRODUCT if whole.kind == SUM else SUM:
            new = join(old, joining, spare.tile)
            if whole.kind == SUM:
                advice = partial(words.scale, joining, old, spare)
            else:
                advice = partial(words.adjust, joining, old, spare, _divides(whole, place))
            yield Edit(DEEP, _with(whole, place, new), advice)


def _divides(factors: DraftRow, place: int) -> bool:
    """Whether what happens to a factor is a division."""
    others = (part.sign for at, part in enumerate(factors.parts) if at != place)
    return factors.parts[place].sign == "/" or "*" not in others


def _operations(whole: DraftRow) -> Iterator[Edit]:
    """A step becomes another kind of step, or is turned round."""
    for place in range(1, len(whole.parts)):
        left, (sign, right) = row(whole.kind, whole.parts[:place]), whole.parts[place]
        news = [join(left, other, right) for other in OPERATORS if other not in whole.kind]
        news += [
            join(right, other, left) for other in "-/" if other == sign or other not in whole.kind
        ]
        old = join(left, sign, right)
        for new in news:
            result = row(whole.kind, (DraftPart(whole.kind[0], new), *whole.parts[place + 1 :]))
            yield Edit(DEEP, result, partial(words.rework, old, new))


def _pairings(total: DraftRow) -> Iterator[Edit]:
    """Two tiles of a sum are multiplied or divided instead."""
    for first, second in combinations(range(len(total.parts)), 2):
        (sign, one), (other_sign, other) = total.parts[first], total.parts[second]
        if second > 1 and isinstance(one, int) and isinstance(other, int):
            for new in (join(one, "*", other), join(max(one, other), "/", min(one, other))):
                for new_sign in dict.fromkeys((sign, other_sign)):
                    parts = list(total.parts)
                    parts[first] = DraftPart(new_sign, new)
                    del parts[second]
                    yield Edit(DEEP, row(SUM, parts), partial(words.pair, new_sign, new))


def _moves_in(total: DraftRow) -> Iterator[Edit]:
    for place, (outer_sign, factors) in enumerate(total.parts):
        if isinstance(factors, int) or factors.kind != PRODUCT:
            continue
        for origin, (sign, moved) in enumerate(total.parts):
            if origin == place or len(tiles_of(moved)) > 2:
                continue
            for at, (_, factor) in enumerate(factors.parts):
                new = _with(factors, at, join(factor, sign, moved))
                parts = list(total.parts)
                parts[place] = DraftPart(outer_sign, new)
                del parts[origin]
                advice = partial(words.move_in, sign, moved, new, _divides(factors, at))
                yield Edit(SLIGHT, row(SUM, parts), advice)


def _moves_out(factors: DraftRow) -> Iterator[Edit]:
    for at, (_, factor) in enumerate(factors.parts):
        if isinstance(factor, DraftRow) and is_a(SUM, factor):
            for place, (sign, moved) in enumerate(factor.parts):
                result = join(_with(factors, at, _without(factor, place)), sign, moved)
                advice = partial(words.move_out, sign, moved, _divides(factors, at))
                yield Edit(SLIGHT, result, advice)


def _exchanges(draft: Draft, tiles: Sequence[int]) -> Iterator[Edit]:
    for first, second in combinations(range(len(tiles)), 2):
        if tiles[first] != tiles[second]:
            order = list(tiles)
            order[first], order[second] = order[second], order[first]
            advice = partial(words.exchange, tiles[first], tiles[second])
            yield Edit(DEEP, _refilled(draft, iter(order).__next__), advice)


def _refilled(draft: Draft, next_tile: Callable[[], int]) -> Draft:
    if isinstance(draft, int):
        return next_tile()
    return row(
        draft.kind, [DraftPart(sign, _refilled(inner, next_tile)) for sign, inner in draft.parts]
    )
