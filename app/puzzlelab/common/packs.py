"""A *class pack* is a numbered *sheet* of puzzles for each pupil, and one *key* to them all.

Each level's puzzles have seeds that count up from the pack's, so that any can be played by itself.
"""

import math
import os
import re
from collections import Counter
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Generic, NamedTuple, Protocol, TypeVar

from puzzlelab.common.errors import InputError, check_range
from puzzlelab.common.roster import Roster
from puzzlelab.common.seeds import LARGEST_SEED, Dice
from puzzlelab.common.wording import Phrase, nphrase, ntr, phrase
from puzzlelab.common.work import Work

_MOST_PAGES = 2000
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


T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Worksheet(Protocol[T_co]):
    """A game's part in a pack: which puzzles, how many to a page, and what is said of them."""

    @property
    def per_page(self) -> int: ...

    @property
    def level(self) -> int | None:
        """From 1 to 5, if its puzzles are all of one level."""

    @property
    def listed(self) -> int:
        """The number of puzzles in the list that it prints, or 0 if it draws them from seeds."""

    @property
    def title(self) -> Phrase: ...

    @property
    def instructions(self) -> list[Phrase]: ...

    @property
    def description(self) -> Phrase:
        """What to choose in Play, for a seed to give the same puzzle there."""

    @property
    def details(self) -> str:
        """What else the teacher should know, such as a list's faulty rows. It may be empty."""

    def at_level(self, level: int) -> "Worksheet[T_co]": ...

    def puzzles(self, seed: int, count: int) -> Work[tuple[T_co, ...]]:
        """Yield the first puzzles so far, without repeats. There are fewer if they run out."""


class PupilSheet(NamedTuple, Generic[T]):
    number: int
    worksheet: Worksheet[T]
    first: int
    """The number of its first puzzle. A list's numbers run on from sheet to sheet."""
    puzzles: tuple[T, ...]

    @property
    def mark(self) -> str:
        """A letter for its level, which tells the teacher and is no label on the pupil."""
        return "ABCDE"[self.worksheet.level - 1] if self.worksheet.level else ""


class Handout(NamedTuple):
    """One printed page."""

    sheet: int
    name: str


class _Portion(NamedTuple, Generic[T]):
    """Which pageful of a worksheet's puzzles a sheet has, counting from 0."""

    worksheet: Worksheet[T]
    place: int


@dataclass(frozen=True)
class Pack(Generic[T]):
    worksheet: Worksheet[T]
    roster: Roster
    seed: int
    same: bool = False
    """Whether the pupils of a group all get the same: one sheet, or the whole of a list."""
    _drawn: dict[Worksheet[T], tuple[int, tuple[T, ...]]] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )
    """How many were asked for, and those found, so that the preview, the printer and the file
    need not each search again."""

    def __post_init__(self) -> None:
        check_range(phrase("The seed"), self.seed, 0, LARGEST_SEED)
        check_range(phrase("The number of pages"), len(self._pages), 1, _MOST_PAGES)

    @cached_property
    def worksheets(self) -> list[Worksheet[T]]:
        """Each group's."""
        levels = (group.level for group in self.roster.groups)
        return [self.worksheet.at_level(level) if level else self.worksheet for level in levels]

    @cached_property
    def _pages(self) -> list[tuple[_Portion[T], str]]:
        """What is on each printed page, and whose it is."""
        pages: list[tuple[_Portion[T], str]] = []
        taken: Counter[Worksheet[T]] = Counter()
        for group, worksheet in zip(self.roster.groups, self.worksheets, strict=True):
            whole_list = pages_of_list(worksheet)
            for pupil, name in enumerate(group.every_name):
                place = taken[worksheet] + (0 if self.same else pupil)
                places = [place % whole_list if whole_list else place]
                if self.same and whole_list:
                    places = list(range(whole_list))
                pages += [(_Portion(worksheet, each), name) for each in places]
            taken[worksheet] += 1 if self.same else group.pupils
        return pages

    @cached_property
    def _numbers(self) -> dict[_Portion[T], int]:
        different = dict.fromkeys(portion for portion, _ in self._pages)
        return {portion: number for number, portion in enumerate(different, 1)}

    @cached_property
    def handouts(self) -> list[Handout]:
        return [Handout(self._numbers[portion], name) for portion, name in self._pages]

    def names_on(self, sheet: int) -> list[str]:
        return [each.name for each in self.handouts if each.sheet == sheet]

    @property
    def sheet_count(self) -> int:
        """How many sheets differ, and so have a place in the key."""
        return len(self._numbers)

    @property
    def shortfall(self) -> str:
        """Says so if there are too few sheets to hold the whole of a list."""
        printed = self.sheet_count * self.worksheet.per_page
        if printed >= self.worksheet.listed:
            return ""
        return ntr(
            "The sheets have no room for the list's last round.",
            "The sheets have no room for the list's last {count:n} rounds.",
            self.worksheet.listed - printed,
        )

    def draw(self, count: int | None = None) -> Work[tuple[PupilSheet[T], ...]]:
        """Yield the sheets so far, until there are all of them or this many."""
        portions = list(self._numbers)[:count]
        wanted = {worksheet: (place + 1) * worksheet.per_page for worksheet, place in portions}
        sheets: list[PupilSheet[T]] = []

        def fill(worksheet: Worksheet[T], found: tuple[T, ...], *, all_found: bool) -> None:
            for portion in portions[len(sheets) :]:
                enough = all_found or len(found) >= (portion.place + 1) * worksheet.per_page
                if portion.worksheet != worksheet or not enough:
                    break
                sheets.append(self._sheet(portion, found))

        while len(sheets) < len(portions):
            worksheet = portions[len(sheets)].worksheet
            asked, found = self._drawn.get(worksheet, (0, ()))
            if asked < wanted[worksheet]:
                with closing(worksheet.puzzles(self.seed, wanted[worksheet])) as search:
                    for found in search:
                        fill(worksheet, found, all_found=False)
                        yield tuple(sheets)
                self._drawn[worksheet] = wanted[worksheet], found
            fill(worksheet, found, all_found=True)
            yield tuple(sheets)

    def _sheet(self, portion: _Portion[T], found: tuple[T, ...]) -> PupilSheet[T]:
        """Once the puzzles have run out, each sheet is a new pick from those that turned up."""
        worksheet, size = portion.worksheet, portion.worksheet.per_page
        start = portion.place * size
        puzzles = found[start : start + size]
        if len(puzzles) < size and not worksheet.listed:
            if len(found) < size:
                raise InputError(_too_few(len(found)))
            dice = Dice("class pack", self.seed)
            for _ in range(len(found) // size, portion.place + 1):
                pile = list(found)
                puzzles = tuple(pile.pop(dice.below(len(pile))) for _ in range(size))
        first = start + 1 if worksheet.listed else 1
        return PupilSheet(self._numbers[portion], worksheet, first, puzzles)


def pages_of_list(worksheet: Worksheet[T]) -> int:
    return math.ceil(worksheet.listed / worksheet.per_page)


def _too_few(found: int) -> Phrase:
    return nphrase(
        "Only {count:n} puzzle of this kind turned up. Put fewer on a page, or choose another "
        "level.",
        "Only {count:n} different puzzles of this kind turned up. Put fewer on a page, or choose "
        "another level.",
        found,
    )
