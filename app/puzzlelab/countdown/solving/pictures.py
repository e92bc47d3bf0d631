"""The idea of a solution as a picture, in plain data. Each piece knows the step that draws it."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from math import prod

from puzzlelab.common import figures
from puzzlelab.common.wording import ntr
from puzzlelab.countdown.explain.cancelling import cancelled_terms
from puzzlelab.countdown.explain.techniques import split_in
from puzzlelab.countdown.explain.ways import Way
from puzzlelab.countdown.expression import PRECEDENCE, Expression, Number, apply, pretty
from puzzlelab.countdown.solving.labels import equation, operand, shown, working

MOST_HOPS = 25
"""A multiplication by more than this is one leap, as nobody would count its hops."""
_CLOSE_UP = Fraction(1, 4)
"""The last jumps get a line of their own if they span less than this much of the whole."""
_SHORT_LINE = 40
"""So short a line needs no close-up."""


@dataclass(frozen=True)
class PictureLabel:
    text: str
    step: int


@dataclass(frozen=True)
class NumberLineJump:
    start: Number
    end: Number
    text: str
    hops: int
    ready: int
    """The step by which its size is known."""
    step: int

    def landing(self, hops: int) -> Number:
        return apply(self.start, "+", apply((self.end - self.start) * hops, "/", self.hops))


@dataclass(frozen=True)
class NumberLine:
    """Adding and taking away are jumps, and multiplying is a row of equal hops."""

    jumps: tuple[NumberLineJump, ...]
    far: int
    """How many of the jumps are seen from afar. The others are seen close up."""


@dataclass(frozen=True)
class AreaBlock:
    size: Number
    """Negative if it is cut away from the block before it."""
    working: str
    amount: str


@dataclass(frozen=True)
class AreaPicture:
    """A product is a rectangle. Adjusting a side adds a strip to it, or cuts one off."""

    width: PictureLabel
    height: PictureLabel
    rows: Number
    blocks: tuple[AreaBlock, ...]
    step: int
    sums: tuple[PictureLabel, ...]
    """What the picture comes to, and then the same after each later step."""
    cancelled: frozenset[int] = frozenset()
    """The steps that it does without."""


@dataclass(frozen=True)
class EqualShares:
    """A division cuts a bar into equal parts. Each term of the bar has its share in one part."""

    whole: tuple[AreaBlock, ...]
    ready: tuple[int, ...]
    """The step that makes each block of the whole."""
    parts: Number
    cut: str
    part: tuple[AreaBlock, ...]
    step: int
    sums: tuple[PictureLabel, ...]


Picture = NumberLine | AreaPicture | EqualShares


def steps_drawn(picture: Picture) -> set[int]:
    match picture:
        case NumberLine():
            return {step for jump in picture.jumps for step in (jump.ready, jump.step)}
        case AreaPicture():
            labels = (picture.width, picture.height, *picture.sums)
            return {*picture.cancelled, *(label.step for label in labels)}
        case EqualShares():
            return {*picture.ready, *(label.step for label in picture.sums)}


def number_line(expression: Expression, target: int) -> NumberLine:
    root = Way.of(expression).bare
    first, joins = root.run() if root.is_sum else (root, [])
    jumps = [NumberLineJump(0, first.value, working(first), _hops(first), first.step, first.step)]
    for join in joins:
        before, term = join.operands
        hops = _hops(term) if term.value >= _CLOSE_UP * root.value else 1
        size, ready = (working(term), term.step) if hops > 1 else (shown(term.value), join.step)
        text = f"{pretty(join.sign)} {size}"
        jumps.append(NumberLineJump(before.value, join.value, text, hops, ready, join.step))
    return NumberLine(tuple(jumps), _seen_from_afar([jump.end for jump in jumps], target))


def _seen_from_afar(ends: list[Number], target: int) -> int:
    """How many jumps come before the close-up. It starts where the lines are least crowded."""
    reach = max(*ends, target)
    crowding = {
        far: _crowding([0, *ends[:far]]) + _crowding(near)
        for far in range(1, len(ends))
        for near in [[*ends[far - 1 :], target]]
        if reach > _SHORT_LINE and max(near) - min(near) < _CLOSE_UP * reach
    }
    return min(crowding, key=crowding.__getitem__, default=len(ends))


def _crowding(stops: list[Number]) -> Fraction:
    """A line's length, in its shortest gaps."""
    gaps = [high - low for low, high in pairwise(sorted(set(stops)))]
    return Fraction(sum(gaps), min(gaps, default=1))


def area(expression: Expression) -> AreaPicture | None:
    """None unless the solution starts from a product. A side is split where the idea splits it."""
    root = Way.of(expression)
    core = root.bare
    core = core.run()[0].bare if core.is_sum else core
    if core.sign not in ("*", "/"):
        return None
    first, joins = core.run()
    factors = [("*", first), *((join.sign, join.operands[1]) for join in joins)]
    sums = [part for sign, part in factors if sign == "*" and part.is_sum]
    fractions = [part for part in sums if part.value.denominator > 1]
    split = split_in(root.bare)
    if split or fractions:
        side = max(fractions, key=lambda part: part.value.denominator, default=core.operands[0])
        rows = apply(core.value, "/", side.value)
        others = sorted((each for each in factors if each[1] is not side), key=lambda f: f[0])
        sizes = _first_and_rest(side, split and split.base)
        blocks = tuple(
            AreaBlock(
                size, f"{operand(max(size, -size))} × {operand(rows)}", _term(size * rows, place)
            )
            for place, size in enumerate(sizes)
        )
        height = _side(others, rows)
    elif core.sign == "*":
        other, side = sorted(core.operands, key=lambda part: part.value)
        rows, height = other.value, PictureLabel(equation(other), other.step)
        blocks = (
            AreaBlock(side.value, f"{operand(side.value)} × {operand(rows)}", shown(core.value)),
        )
    else:
        return None
    width = PictureLabel(equation(side), side.step)
    inner = " ".join(block.amount for block in blocks) if blocks[1:] else blocks[0].working
    return AreaPicture(
        width, height, rows, blocks, core.step, _sums(root, core, inner, len(blocks) > 1)
    )


def cancelled_area(expression: Expression) -> AreaPicture | None:
    """The product that is left of a division, if its idea cancels first: 106 × 9, for 952."""
    root = Way.of(expression)
    core = root.bare.lead
    terms = cancelled_terms(core.last) if core.last and core.sign == "/" else []
    if not (terms and terms[0].kept):
        return None
    (first, *others), (top, divisor) = terms, core.operands
    size, rows = prod(each.value for each in first.kept), first.quotient
    width = _side([("*", each) for each in first.kept], size)
    height = _side([*(("*", each) for each in first.divided), ("/", divisor)], rows)
    block = AreaBlock(size, f"{operand(size)} × {operand(rows)}", shown(size * rows))
    rest = (f"{pretty(term.sign)} {term.working.shown()}" for term in others)
    factors = (factor for term in terms for factor in (*term.kept, *term.divided))
    needed = {part.step for factor in factors for part in factor.within()}
    return AreaPicture(
        replace(width, step=top.step) if first.kept[1:] else width,
        replace(height, step=top.step),
        rows,
        (block,),
        core.step,
        _sums(root, core, " ".join((block.working, *rest)), bool(others)),
        frozenset(part.step for part in top.within()) - needed,
    )


def shares(expression: Expression) -> EqualShares | None:
    """The division of the largest number, or None if nothing is divided."""
    root = Way.of(expression)
    divisions = [part for part in root.within() if part.sign == "/" and part.operands[1].value != 1]
    if not divisions:
        return None
    core = max(divisions, key=lambda part: max(part.value, part.operands[0].value))
    top, bottom = core.operands
    # To divide by a fraction is to ask how many parts of that size there are.
    parts = bottom.value if bottom.value.denominator == 1 else core.value
    sizes = _first_and_rest(top)
    if parts != bottom.value or Fraction(sizes[0], parts).denominator > 2:
        sizes = [top.value]
    main = top.run()[0] if sizes[1:] else top
    workings = [working(main) if main.sign else "", ""]
    whole = tuple(AreaBlock(size, workings[n], _term(size, n)) for n, size in enumerate(sizes))
    each = [apply(size, "/", parts) for size in sizes]
    part = tuple(
        AreaBlock(
            size,
            f"{operand(max(sizes[n], -sizes[n]))} ÷ {operand(parts)}",
            _term(size, n, bool(sizes[1:])),
        )
        for n, size in enumerate(each)
    )
    if not part[1:]:  # the line under the picture gives the division
        part = (replace(part[0], working="" if parts == bottom.value else working(bottom)),)
    if parts.denominator == 1:
        cut = ntr("{count:n} equal part", "{count:n} equal parts", int(parts))
    else:
        cut = f"÷ {operand(parts)}"
    inner = " ".join(block.amount for block in part) if part[1:] else working(core)
    ready = (main.step, top.step)[: len(sizes)]
    return EqualShares(
        whole, ready, parts, cut, part, core.step, _sums(root, core, inner, bool(part[1:]))
    )


def _hops(part: Way) -> int:
    times = min((each.value for each in part.operands), default=1)
    countable = part.sign == "*" and times.denominator == 1 and times <= MOST_HOPS
    return int(times) if countable else 1


def _first_and_rest(part: Way, base: Way | None = None) -> list[Number]:
    first = (base or (part.run()[0] if part.is_sum else part)).value
    return [size for size in (first, part.value - first) if size]


def _term(amount: Number, place: int, halves: bool = False) -> str:
    """As it stands in a sum. The trick that starts from 1,875 ÷ 2 is known as 937.5."""
    size = max(amount, -amount)
    text = figures.decimal(float(size), 1) if halves and size.denominator == 2 else shown(size)
    return f"{'−' if amount < 0 else '+'} {text}" if place else text


def _side(factors: list[tuple[str, Way]], value: Number) -> PictureLabel:
    (sign, first), *others = factors
    step = max(part.step for _, part in factors)
    if sign == "*" and not others:
        return PictureLabel(equation(first), step)
    terms = " ".join(f"{pretty(sign)} {operand(part.value)}" for sign, part in factors)
    return PictureLabel(f"{terms[2:] if sign == '*' else f'1 {terms}'} = {shown(value)}", step)


def _sums(root: Way, core: Way, text: str, is_sum: bool) -> tuple[PictureLabel, ...]:
    """The core as the picture reads it, carried through each step that is built on it."""
    binding = PRECEDENCE["+" if is_sum else "*"]
    sums = [PictureLabel(f"{text} = {shown(core.value)}", core.step)]
    for part in root.within():
        if core in part.operands:
            left, right = part.operands
            leads, tighter = left is core, PRECEDENCE[part.sign]
            if binding < tighter or (not leads and binding == tighter):
                text = f"({text})"
            sides = (text, operand(right.value)) if leads else (operand(left.value), text)
            text, binding, core = f" {pretty(part.sign)} ".join(sides), tighter, part
            sums.append(PictureLabel(f"{text} = {shown(part.value)}", part.step))
    return tuple(sums)
