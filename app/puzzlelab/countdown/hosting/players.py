"""The names of players or teams, as a host types or pastes them."""

import re
from collections.abc import Sequence

from puzzlelab.common.errors import InputError, quoted
from puzzlelab.common.text import LONGEST_INPUT
from puzzlelab.common.wording import phrase

MOST_PLAYERS = 8

Names = tuple[str, ...]

_SEPARATORS = ("\t", "[;；؛]", "[,，、،]")
_BULLET = re.compile(r"(\d{1,2}[.)]|[-*•–])\s+(?=\S)")
_BLANKS = re.compile(r"[\s\x00-\x1f\x7f\u200b\ufeff\ud800-\udfff]+")


def read_names(text: str) -> Names:
    """One a line, or all on one line between tabs, semicolons or commas."""
    if len(text) > LONGEST_INPUT:
        raise InputError(phrase("The text is longer than {most:n} characters.", most=LONGEST_INPUT))
    pieces = [line for line in text.splitlines() if line.strip()]
    if len(pieces) == 1:
        splits = (re.split(separator, pieces[0].strip()) for separator in _SEPARATORS)
        pieces = next((split for split in splits if len(split) > 1), pieces)
    names = [name for piece in pieces if (name := _BLANKS.sub(" ", piece).strip())]
    if all(map(_BULLET.match, names)):
        names = [_BULLET.sub("", name, count=1) for name in names]
    return check_names(names)


def check_names(names: Sequence[str]) -> Names:
    if len(names) > MOST_PLAYERS:
        raise InputError(
            phrase(
                "There is room for {most:n} players or teams, not {count:n}.",
                most=MOST_PLAYERS,
                count=len(names),
            )
        )
    folded = [name.casefold() for name in names]
    for place, name in enumerate(names):
        if folded[place] in folded[:place]:
            raise InputError(phrase("{name} is on the list twice.", name=quoted(name)))
    return tuple(names)


def new_places(before: Names, after: Names) -> dict[int, int]:
    """Where each player has gone. A new name on the line of one that went is that one respelt."""
    respelt = {
        place: place
        for place, (old, new) in enumerate(zip(before, after, strict=False))
        if old not in after and new not in before
    }
    return {
        place: after.index(name) for place, name in enumerate(before) if name in after
    } | respelt
