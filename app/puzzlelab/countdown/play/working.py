"""A player's *working*: the lines written so far, typed or by *picking* numbers and a sign.

Its *offer* is the number on its rack that will count.
"""

from collections.abc import Callable
from typing import Annotated, Self

from msgspec import Meta, Struct

from puzzlelab.common.errors import InputError
from puzzlelab.common.undo import History
from puzzlelab.common.wording import phrase
from puzzlelab.countdown.checker import Rack, judge
from puzzlelab.countdown.explain.answers import as_one_expression
from puzzlelab.countdown.expression import Expression, Number
from puzzlelab.countdown.parser import WorkingLine, parse_answer
from puzzlelab.countdown.puzzle import Puzzle
from puzzlelab.countdown.steps import IllegalError, legal_step
from puzzlelab.storage.values import Count


class Working:
    """The text is all that there is to undo: picking only adds lines to it."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._history = History("")
        self.on_change: Callable[[str], None] = lambda _: None
        self._read()

    @property
    def text(self) -> str:
        return self._history.present

    def _read(self, *, typing: bool = False) -> None:
        self._typing = typing
        self.picked_place: int | None = None
        self.picked_sign: str | None = None
        self.rack = Rack(self._puzzle)
        """What the lines leave, as far as the first fault."""
        self._fault: InputError | IllegalError | None = None
        try:
            for line in parse_answer(self.text) if self.text.strip() else []:
                self.rack.work(line)
        except (InputError, IllegalError) as fault:
            self._fault = fault
        self.on_change(self.text)

    @property
    def illegal(self) -> IllegalError | None:
        """Text that is only unreadable is no fault yet, for so it is while being typed."""
        return self._fault if isinstance(self._fault, IllegalError) else None

    def write(self, text: str) -> None:
        """A run of typing is undone as one, up to the end of its line."""
        if text == self.text:
            return
        longer, shorter = sorted((text, self.text), key=len, reverse=True)
        one_key = len(longer) == len(shorter) + 1 and any(
            longer[:at] + longer[at + 1 :] == shorter for at in reversed(range(len(longer)))
        )
        adds = one_key and text is longer
        if adds and self._typing and text.count("\n") == self.text.count("\n"):
            self._history.undo()
        self._history.move_to(text)
        self._read(typing=adds)

    def pick_place(self, place: int) -> None:
        """The first number of a step, or after a sign the second, which writes the step."""
        left, sign = self.picked_place, self.picked_sign
        if self.rack.places[place] is None:
            raise InputError(phrase("That place is empty."))
        if left is None or sign is None or left == place:
            self.picked_place, self.picked_sign = None if left == place else place, None
            return
        self._history.move_to(f"{self.text.strip()}\n{self._step(left, sign, place)}".strip())
        self._read()
        self.picked_place = self.rack.latest

    def pick_sign(self, sign: str) -> None:
        """With no number picked, the step goes on from the last result."""
        left = self.rack.latest if self.picked_place is None else self.picked_place
        if left is None:
            raise InputError(phrase("Pick a number first."))
        self.picked_place, self.picked_sign = left, sign

    def _step(self, left: int, sign: str, right: int) -> str:
        if self._fault:
            raise InputError(phrase("Mend the working first. {fault}", fault=self._fault.reason))
        a, b = self.rack.places[left], self.rack.places[right]
        assert a is not None
        assert b is not None
        try:
            step = legal_step(a, sign, b, self._puzzle.rules)
        except IllegalError as fault:
            raise InputError(fault.reason) from None
        if step.result < 0:  # legal with Fractions, but a later line could not name it
            raise InputError(
                phrase("{step} is negative; take them the other way round.", step=step.question())
            )
        return str(step)

    @property
    def can_undo(self) -> bool:
        return self.picked_sign is not None or self._history.can_undo

    @property
    def can_redo(self) -> bool:
        return self._history.can_redo

    def undo(self) -> None:
        """A step that is half picked goes first."""
        if self.picked_sign is None:
            self._history.undo()
        self._read()

    def redo(self) -> None:
        self._history.redo()
        self._read()

    class Saved(Struct):
        texts: tuple[str, ...]
        position: int
        picked: tuple[Count | None, Annotated[str, Meta(pattern="^[-+*/]$")] | None]

    def saved(self) -> Saved:
        history = self._history
        picked = self.picked_place, self.picked_sign
        return self.Saved(tuple(history.states), history.position, picked)

    @classmethod
    def restored(cls, saved: Saved, puzzle: Puzzle) -> Self:
        working = cls(puzzle)
        working._history = History.restored(saved.texts, saved.position)
        working._read()
        place, sign = saved.picked
        if place is not None:
            working.pick_place(place)
        if sign is not None:
            working.pick_sign(sign)
        return working


def number_offered(rack: Rack, puzzle: Puzzle, declared: int | None = None) -> Number | None:
    """The declared one, or the nearest to the target, and of equals the last line's."""
    if rack.value is None or puzzle.rules.use_all:
        return rack.value
    scoring = [n for n in (rack.value, *rack.places) if n and n > 0 and n.denominator == 1]
    return min(scoring, key=lambda n: (n != declared, abs(n - puzzle.target)), default=rack.value)


def answer_offered(text: str, puzzle: Puzzle, declared: int | None = None) -> str:
    """Working that ends in the offer. Text that cannot be read raises InputError."""
    if not judge(text, puzzle).legal:
        return text
    lines, rack = parse_answer(text), Rack(puzzle)
    for line in lines:
        rack.work(line)
    number = number_offered(rack, puzzle, declared)
    if number is None or number == rack.value:
        return text
    return str(as_one_expression([*lines, WorkingLine(Expression((int(number),)))], puzzle))
