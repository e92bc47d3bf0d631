"""A *class pack* is one *sheet* of puzzles for each pupil, and a *key* to them all.

A *recipe* is a game's part in it: which puzzles, and how many to a page. Every puzzle has a seed of
its own, counting up from the pack's, so that it can be played by itself.
"""

import os
import re
from collections.abc import Hashable, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Generic, NamedTuple, Protocol, TypeVar

from puzzlelab.common.errors import InputError, check_range
from puzzlelab.common.seeds import LARGEST_SEED, Dice, seeds_from
from puzzlelab.common.wording import Phrase, nphrase, phrase
from puzzlelab.common.work import Work

MOST_PUPILS, USUAL_PUPILS = 200, 30
_PATIENCE = 40
"""Repeats in a row, after which a kind of puzzle is taken to have run out."""
_LETTER_LANDS = {"BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE"}


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


def usual_paper(territory: str, environment: Mapping[str, str] = os.environ) -> Paper:
    """By the first locale variable that names a territory, or else by the one given."""
    for variable in ("LC_ALL", "LC_PAPER", "LANG"):
        if named := re.match(r"[a-z]+[_-]([A-Z]{2})(?![A-Za-z])", environment.get(variable, "")):
            territory = named[1]
            break
    return Paper.LETTER if territory in _LETTER_LANDS else Paper.A4


class Exercise(Protocol):
    @property
    def identity(self) -> Hashable:
        """The same for two that differ only in their seeds and their order."""


T = TypeVar("T", bound=Exercise)
T_co = TypeVar("T_co", bound=Exercise, covariant=True)


class Recipe(Protocol[T_co]):
    @property
    def per_page(self) -> int: ...

    @property
    def description(self) -> Phrase:
        """What to choose in Play, for a seed to give the same puzzle there."""

    def draw(self, seed: int) -> Work[T_co | None]:
        """Yield None while searching, and then the exercise."""


class Sheet(NamedTuple, Generic[T]):
    number: int
    exercises: tuple[T, ...]


@dataclass(frozen=True)
class Pack(Generic[T]):
    recipe: Recipe[T]
    pupils: int
    seed: int
    same: bool = False
    _drawn: dict[int, T] = field(default_factory=dict, init=False, repr=False, compare=False)
    """By seed, so that the preview, the printer and the file need not each search again."""

    def __post_init__(self) -> None:
        check_range(phrase("The number of pupils"), self.pupils, 1, MOST_PUPILS)
        check_range(phrase("The seed"), self.seed, 0, LARGEST_SEED)

    @property
    def sheet_count(self) -> int:
        """Of different ones."""
        return 1 if self.same else self.pupils

    def draw(self, count: int | None = None) -> Work[tuple[Sheet[T], ...]]:
        """Yield the sheets so far, until there are all of them or this many."""
        sheets: tuple[Sheet[T], ...] = ()
        with closing(self._pagefuls()) as pagefuls:
            while len(sheets) < min(count or self.sheet_count, self.sheet_count):
                if exercises := next(pagefuls):
                    sheets = (*sheets, Sheet(len(sheets) + 1, exercises))
                yield sheets

    def _pagefuls(self) -> Work[tuple[T, ...]]:
        """Without end, and empty while searching. A seed that repeats a puzzle is passed over.

        Once that kind has run out, each sheet is a new pick from those that turned up.
        """
        size, seed, repeats = self.recipe.per_page, self.seed, 0
        found: dict[Hashable, T] = {}
        while repeats < _PATIENCE:
            if seed not in self._drawn:
                with closing(self.recipe.draw(seed)) as search:
                    for exercise in search:
                        if exercise:
                            self._drawn[seed] = exercise
                        yield ()
            exercise, seed = self._drawn[seed], seeds_from(seed, 2)[1]
            repeats = repeats + 1 if exercise.identity in found else 0
            found.setdefault(exercise.identity, exercise)
            if not repeats and len(found) % size == 0:
                yield tuple(found.values())[-size:]
        if len(found) < size:
            raise InputError(_too_few(len(found)))
        dice = Dice("class pack", self.seed)
        while True:
            pile = list(found.values())
            yield tuple(pile.pop(dice.below(len(pile))) for _ in range(size))


def _too_few(found: int) -> Phrase:
    return nphrase(
        "Only {count:n} puzzle of this kind turned up. Put fewer on a page, or choose another "
        "level.",
        "Only {count:n} different puzzles of this kind turned up. Put fewer on a page, or choose "
        "another level.",
        found,
    )
