"""The one undo history, for every activity that has moves."""

from collections.abc import Iterable
from typing import Generic, Protocol, TypeVar

State = TypeVar("State")


class Undoable(Protocol):
    """What Edit > Undo and Redo act on: a history, or a model that adds rules to one."""

    @property
    def can_undo(self) -> bool: ...
    @property
    def can_redo(self) -> bool: ...
    def undo(self) -> None: ...
    def redo(self) -> None: ...


class History(Generic[State]):
    """Immutable states in a row, one of which is the present."""

    def __init__(self, start: State) -> None:
        self.states = [start]
        self.position = 0

    @classmethod
    def restored(cls, states: Iterable[State], position: int) -> "History[State]":
        first, *later = states
        if not 0 <= position <= len(later):
            raise ValueError(f"a history of {len(later) + 1} states has no position {position}")
        history = cls(first)
        history.states += later
        history.position = position
        return history

    @property
    def present(self) -> State:
        return self.states[self.position]

    @property
    def can_undo(self) -> bool:
        return self.position > 0

    @property
    def can_redo(self) -> bool:
        return self.position < len(self.states) - 1

    def move_to(self, state: State) -> None:
        """What had been undone is forgotten. A move that changes nothing is no move."""
        if state != self.present:
            self.position += 1
            self.states[self.position :] = [state]

    def undo(self) -> None:
        if self.can_undo:
            self.position -= 1

    def redo(self) -> None:
        if self.can_redo:
            self.position += 1
