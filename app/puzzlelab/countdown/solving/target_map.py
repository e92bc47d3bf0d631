"""The target map as plain data: which targets it covers, and the shade of each."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from puzzlelab.common import figures
from puzzlelab.common.report import DataReport, Record, finite
from puzzlelab.common.wording import Phrase, nphrase, phrase, tr
from puzzlelab.common.work import Work
from puzzlelab.countdown.explain.difficulty import LEVEL_NAMES
from puzzlelab.countdown.explain.targets import DifficultyMap, map_difficulty
from puzzlelab.countdown.notation import parse_target_range
from puzzlelab.countdown.puzzle import LARGEST_TARGET, ROUND_TARGETS, Rules, Tiles
from puzzlelab.countdown.search.reports import targets_report
from puzzlelab.countdown.search.targets import TargetMap, map_targets

OUT_OF_REACH, UNKNOWN = -1, -2
"""Other shades count from 0, and a deeper one is always harder."""

MOST_TARGETS = 10_000
_FEWEST_SOLUTIONS = (101, 21, 6, 2, 1)


class Shading(StrEnum):
    TILES = "tiles"
    DIFFICULTY = "difficulty"
    SOLUTIONS = "solutions"


SHADING_NAMES = {
    Shading.TILES: phrase("Tiles needed"),
    Shading.DIFFICULTY: phrase("Difficulty"),
    Shading.SOLUTIONS: phrase("Solutions"),
}


def parse_range(text: str) -> range | None:
    """Blank is none."""
    return parse_target_range(text, MOST_TARGETS) if text.strip() else None


def range_text(targets: range | None) -> str:
    return f"{targets.start}–{targets[-1]}" if targets else ""


def targets_around(target: int) -> range:
    if target < ROUND_TARGETS.start:
        return range(1, ROUND_TARGETS.start)
    if target in ROUND_TARGETS:
        return ROUND_TARGETS
    first = target // 1000 * 1000
    return range(first, min(first + 1000, LARGEST_TARGET + 1))


@dataclass(frozen=True, eq=False)
class TargetMapModel:
    found: TargetMap
    shading: Shading
    graded: DifficultyMap | None = None
    finished: bool = False

    @property
    def legend(self) -> list[str]:
        """A word for each shade."""
        if self.shading is Shading.TILES:
            return [figures.integer(count + 1) for count in range(len(self.found.tiles))]
        if self.shading is Shading.DIFFICULTY:
            return [name.shown() for name in LEVEL_NAMES.values()]
        most, *fewer, one = _FEWEST_SOLUTIONS
        spans = zip(fewer, _FEWEST_SOLUTIONS, strict=False)
        return [
            tr("over {count:n}", count=most - 1),
            *(tr("{low:n} to {high:n}", low=low, high=above - 1) for low, above in spans),
            figures.integer(one),
        ]

    @property
    def shades(self) -> NDArray[np.intp]:
        needed = self.found.tiles_needed.astype(np.intp)
        shades = np.full(len(needed), UNKNOWN)
        if self.shading is Shading.TILES:
            shades = np.where(needed, needed - 1, shades)
        elif graded := self.graded:
            by_count = np.digitize(graded.solutions, _FEWEST_SOLUTIONS)
            by_level = graded.level.astype(np.intp) - 1
            grades = by_level if self.shading is Shading.DIFFICULTY else by_count
            shades = np.where(graded.solutions, grades, shades)
        return np.where((needed == 0) & self.found.settled, OUT_OF_REACH, shades)

    @property
    def summary(self) -> Phrase:
        counts = {"reached": self.found.reached, "all": len(self.found.targets)}
        if self.finished and self.graded and self.graded.solutions.any():
            hardest = self.found.targets[int(np.nanargmax(self.graded.difficulty))]
            return phrase(
                "{reached:n} of {all:n} can be made; {hardest:n} is hardest.",
                hardest=hardest,
                **counts,
            )
        if self.found.settled:
            return phrase("{reached:n} of {all:n} can be made.", **counts)
        return phrase("{reached:n} of {all:n} can be made so far…", **counts)

    def about(self, target: int) -> Phrase:
        found, place = self.found, target - self.found.targets.start
        if self.graded and (count := self.graded.solutions[place]):
            return nphrase(
                "{target:n} has {count:n} solution. {level}.",
                "{target:n} has {count:n} solutions. {level}.",
                count,
                target=target,
                level=LEVEL_NAMES[int(self.graded.level[place])],
            )
        if tiles := found.tiles_needed[place]:
            return nphrase(
                "{target:n} needs {count:n} tile.",
                "{target:n} needs {count:n} tiles.",
                tiles,
                target=target,
            )
        if found.distances is not None:
            distance = int(found.distances[place])
            return phrase("{target:n} is out of reach, by {by:n}.", target=target, by=distance)
        if found.settled:
            return phrase("{target:n} is out of reach.", target=target)
        return phrase("{target:n} is not yet known.", target=target)

    def report(self) -> DataReport:
        """That of the command, with three more columns where the targets have been graded."""
        plain, graded = targets_report(self.found), self.graded
        if graded is None:
            return plain

        def with_grades(records: object) -> Iterator[Record]:
            assert isinstance(records, Iterator)
            for place, record in enumerate(records):
                yield record | {
                    "solutions": int(graded.solutions[place]) if place < graded.done else None,
                    "difficulty": finite(float(graded.difficulty[place])),
                    "level": int(graded.level[place]) or None,
                }

        return DataReport(
            lambda: [(k, with_grades(v) if k == "targets" else v) for k, v in plain.fields()],
            (*plain.columns, "solutions", "difficulty", "level"),
            lambda: with_grades(iter(plain.records())),
        )


def map_reach(tiles: Tiles, targets: range, rules: Rules, shading: Shading) -> Work[TargetMapModel]:
    """On one thread, which leaves the other cores to the search."""
    with closing(map_targets(tiles, targets, rules, threads=1)) as mapping:
        for found in mapping:
            yield (reach := TargetMapModel(found, shading))
    if shading is not Shading.TILES:
        with closing(map_difficulty(tiles, targets, rules, threads=1)) as grading:
            for graded in grading:
                yield (reach := replace(reach, graded=graded))
    yield replace(reach, finished=True)
