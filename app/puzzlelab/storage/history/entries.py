"""An *entry* is one finished game, puzzle or round, in terms that both games share."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from enum import StrEnum
from typing import Any, NamedTuple

from puzzlelab.storage.players import FIRST_PLAYER


class Outcome(StrEnum):
    SOLVED = "solved"
    MISSED = "missed"
    ABANDONED = "abandoned"


class Move(NamedTuple):
    text: str
    seconds: float | None = None
    """On the clock when it was made."""


def new_id() -> str:
    return secrets.token_hex(12)


def _now() -> datetime:
    return datetime.now().astimezone().replace(microsecond=0)


@dataclass(frozen=True)
class Entry:
    """Its text is plain English, whatever the window's language."""

    id: str
    """Given when play begins, and saved with it, so that nothing is counted twice."""
    game: str
    mode: str
    puzzle: str
    """The cards, or the tiles and target, as they would be typed."""
    outcome: Outcome
    seconds: float
    moves: tuple[Move, ...] = ()
    hints: int = 0
    mistakes: int = 0
    points: int | None = None
    daily: date | None = None
    """The day whose daily puzzle this is."""
    measure: float | None = None
    """What Progress plots over time."""
    results: Mapping[str, float] = field(default_factory=dict)
    """What could be a best, each under the name of its contest. Void if there were hints."""
    details: Mapping[str, Any] = field(default_factory=dict)
    """Whatever else the game wants back, as JSON."""
    finished: datetime = field(default_factory=_now)
    """In the player's own time zone, so that its date is their day."""
    player: str = FIRST_PLAYER.id
    """Their id, which the history fills in as it records the entry."""

    @property
    def unaided(self) -> bool:
        """Solved, and with no hint."""
        return self.outcome is Outcome.SOLVED and not self.hints
