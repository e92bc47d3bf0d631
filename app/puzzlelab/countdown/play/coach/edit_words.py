"""Each kind of edit, as a teacher would put it. A sign is the one that the edit leaves."""

from dataclasses import dataclass

from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.countdown.play.coach.drafts import SUM, Draft, expression_of, is_a, text_of, tiles_of


@dataclass(frozen=True)
class SpareNumber:
    tile: int
    twin: bool
    """Whether the answer already has a tile like it."""


def _named(thing: Draft | SpareNumber) -> Phrase | str:
    if isinstance(thing, SpareNumber):
        if thing.twin:
            return phrase("the other {tile:n}", tile=thing.tile)
        thing = thing.tile
    if isinstance(thing, int):
        return phrase("the {tile:n}", tile=thing)
    return f"({text_of(thing)})" if is_a(SUM, thing) else text_of(thing)


def finish(sign: str, spare: SpareNumber) -> Phrase:
    new = _named(spare)
    return {
        "+": phrase("Add {new} at the end.", new=new),
        "-": phrase("Subtract {new} at the end.", new=new),
        "*": phrase("Multiply it all by {new}.", new=new),
        "/": phrase("Divide it all by {new}.", new=new),
    }[sign]


def finish_with(sign: str, extra: Draft) -> Phrase:
    made = {"value": expression_of(extra).value, "working": text_of(extra)}
    if sign == "+":
        return phrase("Make {value:n} as {working}, and add it at the end.", **made)
    return phrase("Make {value:n} as {working}, and subtract it at the end.", **made)


def swap(tile: int, spare: SpareNumber) -> Phrase:
    return phrase("Use {new} instead of {old}.", new=_named(spare), old=_named(tile))


def flip(sign: str, part: Draft) -> Phrase:
    old = _named(part)
    return {
        "+": phrase("Add {old} instead of subtracting it.", old=old),
        "-": phrase("Subtract {old} instead of adding it.", old=old),
        "*": phrase("Multiply by {old} instead of dividing.", old=old),
        "/": phrase("Divide by {old} instead of multiplying.", old=old),
    }[sign]


def drop(sign: str, part: Draft) -> Phrase:
    old = _named(part)
    return {
        "+": phrase("Do not add {old}.", old=old),
        "-": phrase("Do not subtract {old}.", old=old),
        "*": phrase("Do not multiply by {old}.", old=old),
        "/": phrase("Do not divide by {old}.", old=old),
    }[sign]


def swap_and_flip(sign: str, tile: Draft, spare: SpareNumber) -> Phrase:
    names = {"old": _named(tile), "new": _named(spare)}
    if sign == "+":
        return phrase("Add {new} instead of subtracting {old}.", **names)
    return phrase("Subtract {new} instead of adding {old}.", **names)


def scale(sign: str, part: Draft, spare: SpareNumber) -> Phrase:
    names = {"old": _named(part), "new": _named(spare)}
    if sign == "*":
        return phrase("Multiply {old} by {new} first.", **names)
    return phrase("Divide {old} by {new} first.", **names)


def adjust(sign: str, factor: Draft, spare: SpareNumber, divides: bool) -> Phrase:
    names = {"old": _named(factor), "new": _named(spare)}
    return {
        ("+", False): phrase("Add {new} to {old} before multiplying.", **names),
        ("-", False): phrase("Subtract {new} from {old} before multiplying.", **names),
        ("+", True): phrase("Add {new} to {old} before dividing.", **names),
        ("-", True): phrase("Subtract {new} from {old} before dividing.", **names),
    }[sign, divides]


def adjust_with(sign: str, part: Draft, extra: Draft) -> Phrase:
    made = {"value": expression_of(extra).value, "working": text_of(extra), "old": _named(part)}
    return {
        "+": phrase("Make {value:n} as {working}, and add it to {old} first.", **made),
        "-": phrase("Make {value:n} as {working}, and subtract it from {old} first.", **made),
        "*": phrase("Make {value:n} as {working}, and multiply {old} by it first.", **made),
        "/": phrase("Make {value:n} as {working}, and divide {old} by it first.", **made),
    }[sign]


def rework(old: Draft, new: Draft) -> Phrase:
    return phrase("Work out {new} instead of {old}.", new=text_of(new), old=text_of(old))


def pair(sign: str, both: Draft) -> Phrase:
    one, other = tiles_of(both)
    names = {
        "one": _named(one),
        "other": _named(SpareNumber(other, other == one)),
        "both": text_of(both),
    }
    if sign == "+":
        return phrase("Put {one} and {other} together, and add {both}.", **names)
    return phrase("Put {one} and {other} together, and subtract {both}.", **names)


def move_in(sign: str, moved: Draft, product: Draft, divides: bool) -> Phrase:
    names = {"old": _named(moved), "product": text_of(product)}
    return {
        ("+", False): phrase("Add {old} before multiplying: {product}.", **names),
        ("-", False): phrase("Take {old} off before multiplying: {product}.", **names),
        ("+", True): phrase("Add {old} before dividing: {product}.", **names),
        ("-", True): phrase("Take {old} off before dividing: {product}.", **names),
    }[sign, divides]


def move_out(sign: str, moved: Draft, divides: bool) -> Phrase:
    old = _named(moved)
    return {
        ("+", False): phrase("Add {old} after multiplying, not before.", old=old),
        ("-", False): phrase("Take {old} off after multiplying, not before.", old=old),
        ("+", True): phrase("Add {old} after dividing, not before.", old=old),
        ("-", True): phrase("Take {old} off after dividing, not before.", old=old),
    }[sign, divides]


def exchange(one: int, other: int) -> Phrase:
    return phrase("Swap {one} and {other} round.", one=_named(one), other=_named(other))
