"""The *shelf* holds the runs that someone has kept, to compare with later ones."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import Any

from puzzlelab.common.errors import InputError, check_range
from puzzlelab.common.undo import History
from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.setgame.simulation.names import one_line
from puzzlelab.setgame.simulation.plan import Plan
from puzzlelab.setgame.simulation.runs import Result
from puzzlelab.setgame.simulation.study_run import Run
from puzzlelab.setgame.variants import USUAL

MOST_KEPT = 12


@dataclass(frozen=True)
class Kept:
    number: int
    """From 1 to 12, and its own for as long as it is kept. It gives the run its colour."""
    name: str
    plan: Plan
    size: int
    """The layouts that were plotted when it was kept."""
    run: Run
    """Never run on."""
    shown: bool = True

    @property
    def title(self) -> str:
        """Its name. One that the user did not give is stored in English, and shown translated."""
        usual = (_numbered(self.number), self.plan.variant.title)
        return next((each.shown() for each in usual if str(each) == self.name), self.name)

    def renamed(self, name: str) -> "Kept":
        name = one_line(name)
        return self if name in ("", one_line(self.title)) else replace(self, name=name)

    @property
    def results(self) -> dict[str, Result]:
        """By the keys of its ticked experiments."""
        offered = self.plan.offered
        return {key: self.run.result(offered[key]) for key in offered if key in self.plan.ticked}

    def size_beside(self, plan: Plan, size: int) -> int:
        """The size plotted now if that means the same for this run, and otherwise its own."""
        alike = plan.variant == self.plan.variant and size in self.plan.tallied_sizes
        return size if alike else self.size

    @cached_property
    def as_json(self) -> dict[str, object]:
        """Made once, since the window asks every few seconds."""
        own = {"number": self.number, "name": self.name, "size": self.size, "shown": self.shown}
        return own | {"plan": self.plan.to_json()} | self.run.to_json()

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Kept":
        number = check_range(phrase("A kept run's number"), stored["number"], 1, MOST_KEPT)
        plan = Plan.from_json(stored["plan"])
        sizes = plan.tallied_sizes
        size = check_range(phrase("A layout size"), stored["size"], sizes[0], sizes[-1])
        name = one_line(stored["name"]) or str(_numbered(number))
        return cls(number, name, plan, size, Run.from_json(stored), bool(stored["shown"]))


class Shelf:
    """Keeping, renaming, hiding and removing can all be undone."""

    def __init__(self, runs: Iterable[Kept] = ()) -> None:
        self.history = History(tuple(runs))
        if len({kept.number for kept in self.runs}) < len(self.runs):
            raise InputError(phrase("Two kept runs have the same number."))

    @property
    def runs(self) -> tuple[Kept, ...]:
        return self.history.present

    @property
    def shown(self) -> list[Kept]:
        return [kept for kept in self.runs if kept.shown]

    def holds(self, plan: Plan, run: Run) -> bool:
        results = list(run.results(plan.experiments))
        return any(list(kept.results.values()) == results for kept in self.runs)

    def keep(self, plan: Plan, size: int, run: Run) -> Kept:
        taken = {kept.number for kept in self.runs}
        number = next(number for number in count(1) if number not in taken)
        if number > MOST_KEPT:
            raise InputError(
                phrase("Up to {most} runs can be kept. Remove one under Compare.", most=MOST_KEPT)
            )
        name = str(_numbered(number) if plan.variant == USUAL else plan.variant.title)
        kept = Kept(number, name, plan, size, run.copy(plan.experiments))
        self.history.move_to((*self.runs, kept))
        return kept

    def edit(self, number: int, name: str, *, shown: bool) -> None:
        """A name that is left blank stays as it was."""
        self.history.move_to(
            tuple(
                replace(kept.renamed(name), shown=shown) if kept.number == number else kept
                for kept in self.runs
            )
        )

    def remove(self, number: int) -> None:
        self.history.move_to(tuple(kept for kept in self.runs if kept.number != number))


def _numbered(number: int) -> Phrase:
    return phrase("Run {number}", number=number)
