"""Who a class pack is for: *groups* of pupils, each perhaps with a level and with names."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from puzzlelab.common.errors import InputError, check_range, quoted
from puzzlelab.common.numerals import parse_number
from puzzlelab.common.text import one_line, tidy
from puzzlelab.common.wording import Phrase, phrase

MOST_PUPILS, USUAL_PUPILS = 200, 30
MOST_GROUPS = 10
LEVELS = range(1, 6)
LEVEL_WORDS = {"very easy": 1, "easy": 2, "medium": 3, "hard": 4, "very hard": 5}

_PUPILS = phrase("The number of pupils")
_NUMBERED_LEVEL = re.compile(r"(?:level|niveau|l|n)? ?([1-5])")
_GROUP = re.compile(r"([^:=,;]+?) ?[:=] ?(\d+)(?: pupils?)?(?:[\s,;]+|$)")


class Pupil(NamedTuple):
    name: str
    level: str = ""
    """As it was written beside the name."""


@dataclass(frozen=True)
class Group:
    pupils: int = USUAL_PUPILS
    level: int | None = None
    """None for a class that is not divided, whose puzzles are chosen with the game."""
    names: tuple[str, ...] = ()
    """Any further pupils write their own."""

    def __post_init__(self) -> None:
        check_range(_PUPILS, self.pupils, 1, MOST_PUPILS)
        if self.level is not None:
            check_range(phrase("The level"), self.level, LEVELS[0], LEVELS[-1])
        if len(self.names) > self.pupils:
            raise InputError(_mismatch(len(self.names), self.pupils))

    @property
    def every_name(self) -> tuple[str, ...]:
        """Empty for a pupil who has none."""
        return self.names + ("",) * (self.pupils - len(self.names))

    def named(self, pupils: Sequence[Pupil]) -> "Group":
        """With a sheet for each of them. With none, it keeps its size and loses its names."""
        names = tuple(one_line(each.name) for each in pupils)
        return Group(len(names) or self.pupils, self.level, names)


@dataclass(frozen=True)
class Roster:
    groups: tuple[Group, ...] = (Group(),)

    def __post_init__(self) -> None:
        check_range(phrase("The number of groups"), len(self.groups), 1, MOST_GROUPS)
        check_range(_PUPILS, self.pupils, 1, MOST_PUPILS)

    @classmethod
    def of(cls, pupils: int) -> "Roster":
        return cls((Group(pupils),))

    @property
    def pupils(self) -> int:
        return sum(group.pupils for group in self.groups)

    @property
    def has_levels(self) -> bool:
        return any(group.level for group in self.groups)

    def with_another_group(self) -> "Roster":
        """It takes half of the last group, but none who have names, and at least one pupil."""
        *others, last = self.groups
        moved = min(last.pupils // 2, last.pupils - len(last.names))
        last = replace(last, pupils=last.pupils - moved, level=last.level or 2)
        used = {group.level for group in (*others, last)}
        level = next((each for each in (4, 3, 5, 1, 2) if each not in used), 3)
        return Roster((*others, last, Group(moved or 1, level)))

    def without(self, place: int) -> "Roster":
        """Its pupils join the group beside it, so no name is lost. One group alone has no level."""
        groups = list(self.groups)
        if groups[1:]:
            gone, beside = groups.pop(place), max(0, place - 1)
            host = groups[beside]
            groups[beside] = Group(host.pupils + gone.pupils, host.level, host.names + gone.names)
        return Roster(tuple(groups) if groups[1:] else (replace(groups[0], level=None),))

    def with_names(
        self, place: int, pupils: Sequence[Pupil], words: Mapping[str, int] = LEVEL_WORDS
    ) -> "Roster":
        """Name one group. A name that is new to it takes one such pupil from another group.

        Names that come with levels are the whole class, and make its groups.
        """
        if any(each.level for each in pupils):
            return _by_level(pupils, words)
        named = self.groups[place].named(pupils)
        arriving = Counter(map(str.casefold, named.names))
        arriving.subtract(map(str.casefold, self.groups[place].names))
        groups = []
        for at, group in enumerate(self.groups):
            if at == place:
                groups.append(named)
                continue
            staying = []
            for name in group.names:
                arriving[name.casefold()] -= 1
                if arriving[name.casefold()] < 0:
                    staying.append(name)
            if left := group.pupils - len(group.names) + len(staying):
                groups.append(Group(left, group.level, tuple(staying)))
        return Roster(tuple(groups))

    @property
    def names(self) -> list[str]:
        return [name for group in self.groups for name in group.names]

    def filled(self, pupils: Sequence[Pupil], words: Mapping[str, int] = LEVEL_WORDS) -> "Roster":
        """Name every group: by the names' own levels if they have them, or else in order."""
        if len(pupils) != self.pupils:
            raise InputError(_mismatch(len(pupils), self.pupils))
        if not any(each.level for each in pupils):
            rest = iter(pupils)
            return Roster(tuple(each.named([*islice(rest, each.pupils)]) for each in self.groups))
        listed = _by_level(pupils, words)
        if listed._sizes() != self._sizes():
            raise InputError(phrase("The levels beside the names do not make these groups."))
        return listed

    def _sizes(self) -> Counter[int | None]:
        return Counter(group.level for group in self.groups for _ in range(group.pupils))


def _mismatch(names: int, pupils: int) -> Phrase:
    return phrase(
        "The number of names is {names:n}, but the number of pupils is {pupils:n}.",
        names=names,
        pupils=pupils,
    )


def _by_level(pupils: Sequence[Pupil], words: Mapping[str, int]) -> Roster:
    at_level: dict[int, list[Pupil]] = {}
    for pupil in pupils:
        try:
            at_level.setdefault(read_level(pupil.level, words), []).append(pupil)
        except InputError as error:
            who = quoted(pupil.name)
            raise InputError(phrase("{name}: {reason}", name=who, reason=error.reason)) from None
    return Roster(tuple(Group(level=level).named(at_level[level]) for level in sorted(at_level)))


def read_level(text: str, words: Mapping[str, int] = LEVEL_WORDS) -> int:
    """From 3, 'Level 3', 'L3' or one of the words."""
    plain = re.sub(r"(?<=\w)[\s_-]+", " ", tidy(text).casefold())
    if numbered := _NUMBERED_LEVEL.fullmatch(plain):
        return int(numbered[1])
    if plain not in words:
        raise InputError(phrase("A level is from 1 to 5, not {text}.", text=quoted(text)))
    return words[plain]


def read_groups(text: str, words: Mapping[str, int] = LEVEL_WORDS) -> Roster:
    """From '1:10,3:12,5:8', in which each level is followed by its number of pupils."""
    rest, groups = tidy(text), []
    while group := _GROUP.match(rest):
        pupils = parse_number(group[2], _PUPILS, 1, MOST_PUPILS)
        groups.append(Group(pupils, read_level(group[1], words)))
        rest = rest[group.end() :]
    if rest or not groups:
        raise InputError(
            phrase(
                "Write each group as LEVEL:PUPILS, as in 1:10,3:12,5:8, and not {text}.",
                text=quoted(rest),
            )
        )
    return Roster(tuple(groups))
