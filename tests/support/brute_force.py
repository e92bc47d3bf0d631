"""Countdown by its plain definitions, sharing no code with the solver.

A flattened form is a tile, or (family, joined terms, inverse terms) with each list sorted.
"""

import ast
import math
from fractions import Fraction
from functools import cache
from itertools import combinations, product

SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}


def combine(a, sign, b):
    family = "sum" if sign in "+-" else "product"

    def lists(form):
        return form[1:] if isinstance(form, tuple) and form[0] == family else ((form,), ())

    (joined, inverse), others = lists(a), lists(b)
    more_joined, more_inverse = others[::-1] if sign in "-/" else others
    return family, *(
        tuple(sorted(terms, key=repr)) for terms in (joined + more_joined, inverse + more_inverse)
    )


def total(family, joined, inverse):
    if family == "sum":
        return sum(joined) - sum(inverse)
    return Fraction(math.prod(joined)) / math.prod(inverse)


@cache
def value(form):
    if isinstance(form, int):
        return Fraction(form)
    family, joined, inverse = form
    return total(family, list(map(value, joined)), list(map(value, inverse)))


def read(text):
    """A printed expression's flattened form, and its steps' results from left to right."""
    steps = []

    def walk(node):
        if isinstance(node, ast.Constant):
            return node.value
        form = combine(walk(node.left), SIGNS[type(node.op)], walk(node.right))
        steps.append(value(form))
        return form

    return walk(ast.parse(text, mode="eval").body), steps


def flattened(text):
    return read(text)[0]


def nested(form):
    for term in () if isinstance(form, int) else form[1] + form[2]:
        yield term
        yield from nested(term)


@cache
def is_padded(form):
    if isinstance(form, int):
        return False
    terms = form[1] + form[2]
    if any(map(is_padded, terms)) or value(form) in map(value, nested(form)):
        return True
    for ways in product(("joined", "inverse", "dropped"), repeat=len(terms)):
        joined, inverse = (
            [value(term) for term, way in zip(terms, ways, strict=True) if way == wanted]
            for wanted in ("joined", "inverse")
        )
        if "dropped" in ways and joined and total(form[0], joined, inverse) == value(form):
            return True
    return False


@cache
def forms_using_all(tiles, fractions, operations):
    if len(tiles) == 1:
        return set(tiles)
    forms = set()
    for count in range(1, len(tiles)):
        for places in combinations(range(len(tiles)), count):
            left = tuple(tiles[place] for place in places)
            right = tuple(tile for place, tile in enumerate(tiles) if place not in places)
            lefts, rights = (forms_using_all(side, fractions, operations) for side in (left, right))
            for form in (combine(*parts) for parts in product(lefts, operations, rights)):
                if value(form) > 0 and (fractions or value(form).denominator == 1):
                    forms.add(form)
    return forms


def forms_by_size(tiles, use_all=False, fractions=False, operations="+-*/"):
    """Those with a whole value."""
    return {
        size: {
            form
            for group in combinations(sorted(tiles), size)
            for form in forms_using_all(group, fractions, operations)
            if value(form).denominator == 1
        }
        for size in range(len(tiles) if use_all else 1, len(tiles) + 1)
    }


def solve(tiles, target, use_all=False, fractions=False, padded=False, operations="+-*/"):
    forms = set().union(*forms_by_size(tiles, use_all, fractions, operations).values())
    distance = min(abs(value(form) - target) for form in forms)
    nearest = {form for form in forms if abs(value(form) - target) == distance}
    return distance, {form for form in nearest if padded or use_all or not is_padded(form)}


def chains(tiles):
    """Each combination's text and value (None if illegal), in Chaouche's order."""

    def join(a, b):
        for (left, x), sign, (right, y) in (
            (a, "+", b), (a, "-", b), (a, "*", b), (a, "/", b), (b, "/", a), (b, "-", a),
        ):  # fmt: skip
            illegal = x is None or y is None or (sign == "/" and (y == 0 or x % y))
            results = None if illegal else {"+": x + y, "-": x - y, "*": x * y, "/": y and x // y}
            yield f"{left}{sign}{right}", results and results[sign]

    if len(tiles) == 2:
        yield from join(*((tile, tile) for tile in tiles))
        return
    for place, tile in enumerate(tiles):
        for text, result in chains(tiles[place + 1 :] + tiles[:place]):
            yield from join((tile, tile), (f"({text})", result))
