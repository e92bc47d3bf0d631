"""What a player did in a round, and when: the steps that stand, the hints and the declaration."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Self

from puzzlelab.common.errors import InputError, check_range
from puzzlelab.common.wording import phrase
from puzzlelab.countdown.parser import parse_answer
from puzzlelab.storage.history.entries import Move

_LONGEST = 10**9


class Moves:
    """As text that is the same in every language."""

    def __init__(self) -> None:
        self._lines: list[Move] = []
        self._events: list[Move] = []

    def follow(self, working: str, seconds: float) -> None:
        """A line has the time when it came to read as it does. Half-typed text changes nothing."""
        with suppress(InputError):
            lines = parse_answer(working) if working.strip() else []
            times = dict(self._lines)
            texts = (str(line.expression) for line in lines)
            self._lines = [Move(text, times.get(text, round(seconds, 1))) for text in texts]

    def note(self, event: str, seconds: float) -> None:
        self._events.append(Move(event, round(seconds, 1)))

    @property
    def in_order(self) -> tuple[Move, ...]:
        return tuple(sorted(self._events + self._lines, key=lambda move: move.seconds or 0))

    def to_json(self) -> dict[str, Any]:
        return {"lines": list(map(list, self._lines)), "events": list(map(list, self._events))}

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> Self:
        moves = cls()
        moves._lines, moves._events = (
            [Move(str(text), check_seconds(seconds)) for text, seconds in saved[key]]
            for key in ("lines", "events")
        )
        return moves


def check_seconds(saved: Any) -> float:
    seconds = max(0.0, float(saved))
    check_range(phrase("The number of seconds"), int(min(seconds, _LONGEST + 1)), 0, _LONGEST)
    return seconds
