"""A *finish* is how a sitting went, move by move, and how it stands against the player's best."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from puzzlelab.common.clock import clock_text
from puzzlelab.common.errors import check_range
from puzzlelab.common.figures import decimal
from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.setgame.cards import Group
from puzzlelab.setgame.play.messages import Message


def stored_count(count: int, most: int = 10**12) -> int:
    return check_range(phrase("A stored count"), count, 0, most)


class Spent(NamedTuple):
    milliseconds: int = 0
    hints: int = 0
    mistakes: int = 0

    @property
    def seconds(self) -> float:
        return self.milliseconds / 1000

    def since(self, earlier: "Spent") -> "Spent":
        return Spent(*(max(0, now - then) for now, then in zip(self, earlier, strict=True)))


class Move(NamedTuple):
    cards: Group
    """No cards for a call of "no set"."""
    spent: Spent | None
    """From the start. Releases before 1.1 did not keep it."""


def laps(moves: list[Move]) -> list[Move]:
    """The sets, each with what was spent since the one before."""
    sets = [Move((), Spent()), *(move for move in moves if move.cards)]
    return [
        Move(cards, spent.since(before) if spent and before else None)
        for (_, before), (cards, spent) in pairwise(sets)
    ]


def time_text(seconds: float) -> Phrase:
    """'1:07.3'. Cut short and not rounded, to agree with the clock."""
    tenths = round(1000 * seconds) // 100
    point_and_tenth = decimal(tenths % 10 / 10, 1)[1:]
    return phrase("{time}", time=clock_text(tenths // 10) + point_and_tenth)


Void = Literal["helped", "given", "seen", "again", "earlier"]
_VOID: dict[Void, Phrase] = {
    "helped": phrase("Helped by a hint, so it sets no record."),
    "given": phrase("You chose the cards, so it sets no record."),
    "seen": phrase("You have played this deal before, so it sets no record."),
    "again": phrase("Only your first finish of this deal is kept."),
    "earlier": phrase("This was finished before your history began."),
}


@dataclass(frozen=True)
class Standing:
    best: float | None = None
    """The seconds to beat, as they were before this finish."""
    void: Void | None = None
    """Why it can set no record."""

    def message(self, seconds: float) -> Message:
        if self.void and self.best is not None:
            why, best = _VOID[self.void], time_text(self.best)
            return Message(phrase("{why} Your best is {best}.", why=why, best=best), "muted")
        if self.void:
            return Message(_VOID[self.void], "muted")
        if self.best is None:
            return Message(phrase("Your first record: now there is a time to beat."), "good")
        tenths = round(1000 * seconds) // 100 - round(1000 * self.best) // 100
        gap = {"gap": decimal(abs(tenths) / 10, 1), "best": time_text(self.best)}
        if not tenths:
            return Message(phrase("Level with your best."), "good")
        if tenths < 0:
            return Message(phrase("A new best! {gap} seconds faster than {best}.", **gap), "good")
        return Message(phrase("{gap} seconds behind your best, {best}.", **gap))

    def to_json(self) -> dict[str, Any]:
        return {"best": None if self.best is None else round(1000 * self.best), "void": self.void}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Standing":
        best, void = stored["best"], stored["void"]
        seconds = None if best is None else stored_count(best) / 1000
        return cls(seconds, void if void in _VOID else None)
