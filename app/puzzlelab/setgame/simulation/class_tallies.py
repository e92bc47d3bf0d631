"""*Our class*: the tallies that groups of pupils dealt by hand, as they are typed or pasted.

A row is a group's name, if any, and its counts of deals with a set and with none. A heading, or
words beside the counts, can say that they come in another order or that one is the total.
"""

import csv
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from puzzlelab.common.errors import InputError, check_range, quoted
from puzzlelab.common.numerals import read_integer
from puzzlelab.common.text import LONGEST_INPUT, tidy
from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.setgame.simulation.checks import stored_count
from puzzlelab.setgame.simulation.names import one_line
from puzzlelab.setgame.simulation.replay import OPENING_SIZE
from puzzlelab.setgame.simulation.tally import Tally
from puzzlelab.setgame.variants import USUAL, Variant

MOST_GROUPS = 100
_MOST_DEALS = 10**6

Kind = Literal["no_sets", "sets", "deals"]
_KINDS: Mapping[Kind, str] = {
    "no_sets": r"(?:with )?no[ _-]?sets?|without(?: an?)?(?: sets?)?|none|no"
    r"|(?:sans(?: aucun)?|aucun|pas de)(?: sets?)?|non(?![ -]?sets?)",
    "sets": r"with(?: an?)?(?: sets?)?|sets?|yes|avec(?: (?:au moins )?un)?(?: sets?)?|oui",
    "deals": r"deals?|dealt|total|layouts|trials|tries|attempts|donnes?|tirages|essais",
}
_KIND_WORD = re.compile("|".join(rf"\b(?P<{k}>{words})\b" for k, words in _KINDS.items()), re.I)
_OUT_OF = re.compile(r"\d ?(?:/|of|out of|in|sur) ?\d", re.I)
_SUM_ROW = re.compile(
    r"(?:class |grand )?(?:totals?|sum|all|altogether)"
    r"|totaux|somme|(?:total (?:de la )?|toute la )classe",
    re.I,
)
_UNFINISHED_NAME = re.compile(r"groupe?|table|team|pair|[ée]quipe|bin[ôo]me", re.I)
_TRIMMED = " ,;:|()\"'"


@dataclass(frozen=True)
class ClassGroup:
    name: str
    sets: int
    no_sets: int

    @property
    def tally(self) -> Tally:
        return Tally(0, self.sets, self.no_sets)


@dataclass(frozen=True)
class ClassTallies:
    groups: tuple[ClassGroup, ...] = ()
    problems: tuple[Phrase, ...] = ()
    """One for each row that was left out."""


@dataclass(frozen=True)
class OurClass:
    text: str = ""
    size: int = OPENING_SIZE
    """Of the layouts that they dealt."""
    variant: Variant = USUAL

    def dealt(self, size: int, variant: Variant) -> bool:
        """The size of a game's table makes no difference to a deal."""
        ours = (self.size, self.variant.features, self.variant.rule)
        return ours == (size, variant.features, variant.rule)

    @cached_property
    def tallies(self) -> ClassTallies:
        return parse_class(self.text)

    def to_json(self) -> dict[str, object]:
        return {"text": self.text, "size": self.size, "variant": self.variant.to_json()}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "OurClass":
        # Encoding refuses what is not text, and mends half of a surrogate pair.
        text = stored["text"].encode(errors="replace").decode()
        return cls(text, stored_count(stored["size"]), Variant.from_json(stored["variant"]))


def parse_class(text: str) -> ClassTallies:
    if len(text) > LONGEST_INPUT:
        too_long = phrase("The text is longer than {most:n} characters.", most=LONGEST_INPUT)
        return ClassTallies(problems=(too_long,))
    groups: list[ClassGroup] = []
    problems, heading = [], ""
    for number, line in enumerate(text.splitlines(), 1):
        try:
            if not groups and _is_heading(line):
                heading = line
            elif any(map(str.isalnum, line)):
                group = _read_row(line, heading)
                if not (groups and _SUM_ROW.fullmatch(group.name)):
                    check_range(phrase("The number of groups"), len(groups) + 1, 1, MOST_GROUPS)
                    groups.append(group)
        except InputError as error:
            problems.append(phrase("Line {line}: {reason}", line=number, reason=error.reason))
    return ClassTallies(tuple(groups), tuple(problems))


def _kinds(text: str) -> list[Kind]:
    found = (kind for word in _KIND_WORD.finditer(text) for kind in _KINDS if word[kind])
    return list(dict.fromkeys(found))


def _cells(line: str) -> list[str] | None:
    """If the line is a row of a spreadsheet or of CSV."""
    separator = next((mark for mark in "\t;|," if mark in line), None)
    if separator is None:
        return None
    cells = next(csv.reader([line.replace("\0", "")], delimiter=separator, skipinitialspace=True))
    return list(map(tidy, cells))


def _is_heading(line: str) -> bool:
    """It has several words and no counts, though it may have a number, as in '12 cards: set'."""
    words = _split(line)
    cells_are_words = "\t" in line and not _numbers(_cells(line) or [])
    return len(words) >= 2 and (cells_are_words or not _numbers(words))


def _is_parted(line: str) -> bool:
    """Whether it has cells for sure. A comma may just be a comma."""
    return any(mark in line for mark in "\t;|")


def _split(line: str) -> list[str]:
    cells = list(filter(None, _cells(line) or [])) if _is_parted(line) else []
    return cells if len(_numbers(cells)) >= 2 else _words(tidy(line))


def _words(text: str) -> list[str]:
    """A comma parts two numbers, unless it groups the digits of one that stands among others."""
    words = []
    for chunk in re.split(r"[ :;|/()]+|(?<=\w) ?=", text):
        whole = chunk.strip(_TRIMMED)
        grouped = read_integer(whole) is not None and whole != text
        words += [whole] if grouped else [part.strip(_TRIMMED) for part in whole.split(",")]
    return list(filter(None, words))


def _numbers(words: Sequence[str]) -> list[tuple[int, int]]:
    """Each with its place among the words."""
    return [(at, n) for at, word in enumerate(words) if (n := read_integer(word)) is not None]


def _read_row(line: str, heading: str) -> ClassGroup:
    name, counts = _under_heading(line, heading) or _in_order(line, _kinds(tidy(heading)))
    for count in counts.values():
        check_range(phrase("A count"), count, 0, _MOST_DEALS)
    deals = counts.get("deals", sum(counts.values()))
    sets = counts.get("sets", deals - counts.get("no_sets", 0))
    no_sets = counts.get("no_sets", deals - sets)
    if min(sets, no_sets) < 0 or sets + no_sets != deals:
        raise InputError(phrase("The counts do not add up to {deals:n} deals.", deals=deals))
    if not deals:
        raise InputError(phrase("This group has no deals."))
    return ClassGroup(one_line(name.rstrip(" -–").strip(_TRIMMED)), sets, no_sets)


def _under_heading(line: str, heading: str) -> tuple[str, dict[Kind, int]] | None:
    """By columns, so that any others, such as a percentage, are passed over."""
    titles, cells = _cells(heading), _cells(line)
    if not titles or not cells or len(cells) != len(titles):
        return None
    counts: dict[Kind, int] = {}
    names = []
    for title, cell in zip(titles, cells, strict=True):
        kinds, count = [] if "%" in title else _kinds(title), read_integer(cell)
        is_ratio = {"sets", "no_sets"} <= set(kinds)
        kind = kinds[-1] if kinds and not is_ratio else None
        if kind and count is not None:
            counts.setdefault(kind, count)
        elif not kind and not counts:
            names.append(cell)
    return (" ".join(names), counts) if len(counts) >= 2 else None


def _in_order(line: str, headed: Sequence[Kind]) -> tuple[str, dict[Kind, int]]:
    text, words = tidy(line), _split(line)
    numbers = _numbers(words)
    kinds = _kinds_in_row(text, [count for _, count in numbers], headed)
    # In "Group 3 28", the 3 is part of a name, and a count is missing.
    if len(numbers) < len(kinds) or _UNFINISHED_NAME.fullmatch(
        " ".join(words[: numbers[-len(kinds)][0]])
    ):
        raise InputError(
            phrase("{row} needs two whole counts: with a set, and with none.", row=quoted(text))
        )
    counted = numbers[-len(kinds) :]
    name = " ".join(words[: counted[0][0]])
    name = re.sub(rf"(?i)(?:{_KIND_WORD.pattern})$", "", name) if _kinds(text)[1:] else name
    return name, {kind: count for kind, (_, count) in zip(kinds, counted, strict=True)}


def _kinds_in_row(text: str, counts: Sequence[int], headed: Sequence[Kind]) -> Sequence[Kind]:
    said = _kinds(text)
    if _OUT_OF.search(text):
        part = [kind for kind in said if kind != "deals"]
        if len(part) != 1:
            raise InputError(
                phrase(
                    "{row} must say which it counts, as in '2 of 50 had no set'.", row=quoted(text)
                )
            )
        return [*part, "deals"]
    if 2 <= len(said) <= len(counts):
        return said
    if headed:
        return headed
    if len(counts) > 2 and counts[-3] + counts[-2] == counts[-1] and counts[-3] > counts[-2]:
        return ["sets", "no_sets", "deals"]
    return ["sets", "no_sets"]
