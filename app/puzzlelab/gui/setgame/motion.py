"""How one table of cards turns into the next: those that go lift away, then new ones slide in."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QRectF

from puzzlelab.gui.setgame.grid import CardGrid
from puzzlelab.gui.setgame.marks import IN_SET, CardMark
from puzzlelab.setgame.cards import Card, is_set, superset_pairs
from puzzlelab.setgame.play.places import Places

_LEAVING, _ARRIVING, _STAGGER, _MAKING_ROOM, _CLOSING_UP = 320, 240, 110, 240, 400
"""Milliseconds. The stagger is between the first card to arrive and the last."""


@dataclass(frozen=True)
class CardPose:
    """A card at one moment."""

    card: Card
    place: int
    box: QRectF
    home: QRectF
    """Where it lies at rest."""
    mark: CardMark | None = None
    opacity: float = 1.0
    lift: float = 0.0
    """From 0, on the table, to 1."""

    @property
    def moving(self) -> bool:
        return self.box != self.home or self.opacity < 1 or self.lift > 0


@dataclass(frozen=True)
class TableState:
    places: Places
    grid: CardGrid
    marks: Mapping[Card, CardMark]

    def poses(self) -> Iterator[CardPose]:
        for place, (card, box) in enumerate(zip(self.places.spots, self.grid.boxes, strict=True)):
            if card is not None:
                yield CardPose(card, place, box, box, self.marks.get(card))

    def holds(self, pose: CardPose) -> bool:
        return self.places.spots[pose.place : pose.place + 1] == (pose.card,)


def _share(now: float, start: float, length: float) -> float:
    return min(max((now - start) / length, 0.0), 1.0)


def _eased(share: float) -> float:
    return 1 - (1 - share) ** 3


def _between(start: QRectF, end: QRectF, share: float) -> QRectF:
    return QRectF(
        end.topLeft() + (start.topLeft() - end.topLeft()) * (1 - share),
        end.size() + (start.size() - end.size()) * (1 - share),
    )


def _raised(box: QRectF, lift: float) -> QRectF:
    across, down = 0.04 * lift * box.width(), 0.04 * lift * box.height()
    return box.adjusted(-across, -down, across, down)


def _is_found(cards: Sequence[Card]) -> bool:
    return (len(cards) == 3 and is_set(*cards)) or bool(superset_pairs(cards))


class TableAnimation:
    def __init__(self, before: TableState, after: TableState) -> None:
        self._before = before
        displaced = [pose for pose in before.poses() if not after.holds(pose)]
        gone = [pose.card for pose in displaced if pose.card not in after.places.spots]
        self._taken = _is_found(gone)
        # A card that merely comes up again in a fresh deal has not moved.
        self._closing = {pose.card for pose in displaced if self._taken and pose.card not in gone}
        self._leaving = [pose for pose in displaced if pose.card not in self._closing]
        self._arriving = [
            pose.card
            for pose in after.poses()
            if not before.holds(pose) and pose.card not in self._closing
        ]
        # Only a set is worth watching as it goes. Other cards are just cleared away.
        self._leave_for = _LEAVING if self._taken else _LEAVING // 3
        resized = bool(before.grid.boxes) and before.grid.boxes[:1] != after.grid.boxes[:1]
        waits = (0.85 * self._leave_for if self._leaving else 0, _MAKING_ROOM / 2 if resized else 0)
        self._arrive_at = max(waits)
        end = self._arrive_at + _STAGGER + _ARRIVING if self._arriving else 0
        # The table closes up only when the set has gone.
        closes = self._taken and (self._closing or len(after.grid.boxes) < len(before.grid.boxes))
        self._shift = (self._arrive_at, _CLOSING_UP) if closes else (0, _MAKING_ROOM)
        shifted = sum(self._shift) if closes or resized else 0
        self.milliseconds = round(max(end, self._leave_for, shifted))

    def poses(self, after: TableState, now: float) -> list[CardPose]:
        """The cards at this moment, lowest first. `after` may have new marks since it began."""
        staying, arriving = [], []
        shifted = _eased(_share(now, *self._shift))
        for pose in map(self._for_now, after.poses()):
            if pose.card not in self._arriving:
                start = self._before.grid.boxes[self._before.places.spots.index(pose.card)]
                staying.append(replace(pose, box=_between(start, pose.home, shifted)))
            elif share := self._arrived(pose.card, now):
                arriving.append(self._sliding(pose, share))
        share = _share(now, 0, self._leave_for)
        leaving = [self._lifting(pose, share) for pose in self._leaving if share < 1]
        staying.sort(key=lambda pose: pose.card in self._closing)
        return staying + arriving + leaving

    def _for_now(self, pose: CardPose) -> CardPose:
        """The next set waits to be marked, so that it is not taken for the one that is leaving."""
        return replace(pose, mark=None) if self._taken and pose.mark == IN_SET else pose

    def _arrived(self, card: Card, now: float) -> float:
        turn = self._arriving.index(card) / max(1, len(self._arriving) - 1)
        return _share(now, self._arrive_at + turn * _STAGGER, _ARRIVING)

    @staticmethod
    def _sliding(pose: CardPose, share: float) -> CardPose:
        home, left = pose.home, 1 - _eased(share)
        box = home.translated(round(0.7 * left * home.width()), round(0.2 * left * home.height()))
        return replace(pose, box=box, opacity=min(1.0, 3 * share), lift=left)

    def _lifting(self, pose: CardPose, share: float) -> CardPose:
        if not self._taken:
            return replace(pose, opacity=1 - share)
        lift, away = _eased(_share(share, 0, 0.45)), _share(share, 0.4, 0.6) ** 2
        box = _raised(pose.home, lift).translated(
            0, -(0.05 * lift + 0.45 * away) * pose.home.height()
        )
        return replace(pose, box=box, mark=IN_SET, opacity=1 - away, lift=lift)
