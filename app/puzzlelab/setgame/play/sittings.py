"""One sitting of each kind of deal, so that choosing another kind ends no game."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from typing import Any

from puzzlelab.setgame.play.deals import Deal
from puzzlelab.setgame.play.sitting import Sitting


class Sittings:
    def __init__(self, first: Sitting) -> None:
        self.current = first
        self._latest = {first.deal.kind: first}
        self._left: Sitting | None = None
        """What a new deal has just replaced, unfinished."""

    def waiting(self, kind: str, today: date) -> Sitting | None:
        """One that has begun, or ended in its summary. An old daily puzzle must be unfinished."""
        sitting = self._latest.get(kind)
        if not sitting or sitting.unfinished:
            return sitting
        day = sitting.deal.day
        return sitting if (day == today if day else sitting.stage == "over") else None

    def turn_to(self, sitting: Sitting) -> None:
        if sitting is not self.current:
            self.current.pause()
        self.current = self._latest[sitting.deal.kind] = sitting
        self._left = None

    def begin(self, deal: Deal) -> None:
        replaced = self._latest.get(deal.kind)
        self.turn_to(Sitting(deal))
        self._left = replaced if replaced and replaced.unfinished else None

    @property
    def can_go_back(self) -> bool:
        """Until the new deal is touched, Undo brings back the one that it replaced."""
        return self._left is not None and not self.current.touched

    @property
    def can_undo(self) -> bool:
        return self.current.can_undo or self.can_go_back

    @property
    def can_redo(self) -> bool:
        return self.current.can_redo

    def undo(self) -> None:
        if self._left and self.can_go_back:
            self.turn_to(self._left)
        else:
            self.current.undo()

    def redo(self) -> None:
        self.current.redo()

    def to_json(self) -> dict[str, Any]:
        """The current sitting's own, with one more key, as earlier releases can read it."""
        others = (each for each in self._latest.values() if each is not self.current)
        kept = [each.to_json() for each in others if each.stage != "ready" or each.deal.day]
        return self.current.to_json() | {"others": kept}

    def load(self, stored: Mapping[str, Any]) -> None:
        """A damaged sitting takes no other with it. If it is the current one, this raises."""
        for each in stored.get("others", ()):
            with suppress(ValueError, TypeError, LookupError, AttributeError):
                other = Sitting.from_json(each)
                self._latest[other.deal.kind] = other
        self.turn_to(Sitting.from_json(stored))
