"""The names of players or teams, as a host types or pastes them."""

from collections.abc import Sequence

from puzzlelab.common.errors import InputError, quoted
from puzzlelab.common.wording import phrase
from puzzlelab.storage.names import names_in_text

MOST_PLAYERS = 8

Names = tuple[str, ...]


def read_names(text: str) -> Names:
    return check_names([each.name for each in names_in_text(text)])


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
