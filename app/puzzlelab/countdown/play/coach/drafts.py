"""A *draft* is an answer in the player's own order, in a shape that is quick to edit.

It is a tile, or a *row* of parts: a sum or a product. Unlike a term, it need not be legal.
"""

import math
from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

from puzzlelab.countdown.expression import Expression, Token, pretty

SUM, PRODUCT = "+-", "*/"


class DraftPart(NamedTuple):
    sign: str
    draft: "Draft"


class DraftRow(NamedTuple):
    kind: str
    parts: tuple[DraftPart, ...]
    rough: float
    """Its value, to sift by. It is NaN if the row cannot be worked out."""


Draft = int | DraftRow


def rough(draft: Draft) -> float:
    return draft if isinstance(draft, int) else draft.rough


def is_a(kind: str, draft: Draft) -> bool:
    return isinstance(draft, DraftRow) and draft.kind == kind


def row(kind: str, parts: Iterable[DraftPart]) -> Draft:
    """Without needless brackets, and led by a part that is added or multiplies."""
    flat: list[DraftPart] = []
    for part in parts:
        if part.sign == kind[0] and isinstance(part.draft, DraftRow) and part.draft.kind == kind:
            flat += part.draft.parts
        else:
            flat.append(part)
    if flat[0].sign != kind[0]:
        leaders = [place for place, part in enumerate(flat) if part.sign == kind[0]]
        if not leaders:
            return DraftRow(kind, tuple(flat), math.nan)
        flat.insert(0, flat.pop(leaders[0]))
    if len(flat) == 1:
        return flat[0].draft
    value = 0.0 if kind == SUM else 1.0
    for sign, draft in flat:
        number = rough(draft)
        if kind == SUM:
            value += number if sign == "+" else -number
        else:
            value = value * number if sign == "*" else value / number if number else math.nan
    return DraftRow(kind, tuple(flat), value)


def join(left: Draft, sign: str, right: Draft) -> Draft:
    kind = SUM if sign in SUM else PRODUCT
    return row(kind, (DraftPart(kind[0], left), DraftPart(sign, right)))


def draft_of(expression: Expression) -> Draft:
    return expression.fold(lambda tile: tile, join)


def expression_of(draft: Draft) -> Expression:
    if isinstance(draft, int):
        return Expression((draft,))
    tokens: list[Token] = []
    for place, (sign, inner) in enumerate(draft.parts):
        tokens += expression_of(inner).tokens
        tokens += [sign] if place else []
    return Expression(tuple(tokens))


def text_of(draft: Draft) -> str:
    return pretty(str(expression_of(draft)))


def stages(draft: Draft) -> Iterator[Draft]:
    """Its tiles, and each run of parts that is written side by side in it."""
    if isinstance(draft, int):
        yield draft
        return
    for part in draft.parts:
        yield from stages(part.draft)
    for first, last in combinations(range(len(draft.parts)), 2):
        if draft.parts[first].sign == draft.kind[0]:
            yield row(draft.kind, draft.parts[first : last + 1])


def tiles_of(draft: Draft) -> list[int]:
    if isinstance(draft, int):
        return [draft]
    return [tile for part in draft.parts for tile in tiles_of(part.draft)]


def signs_of(draft: Draft) -> set[str]:
    if isinstance(draft, int):
        return set()
    return {sign for part in draft.parts for sign in (part.sign, *signs_of(part.draft))}
