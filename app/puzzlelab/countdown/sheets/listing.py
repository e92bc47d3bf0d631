"""A file's rounds as a list to choose from: first read, and then answered, both as long work."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import islice
from pathlib import Path

from puzzlelab.common import figures
from puzzlelab.common.errors import InputError
from puzzlelab.common.wording import Phrase, ntr, tr
from puzzlelab.common.work import Work
from puzzlelab.countdown.explain.batch import Solved, solve_entries
from puzzlelab.countdown.explain.difficulty import LEVEL_NAMES
from puzzlelab.countdown.explain.guide import GUIDE
from puzzlelab.countdown.explain.techniques import Technique
from puzzlelab.countdown.expression import pretty
from puzzlelab.countdown.puzzle import GAME_24, TELEVISION, Puzzle, Rules, Tiles
from puzzlelab.countdown.sheets.reader import ListedRound, open_rounds

_ROWS_AT_ONCE = 500

# Plain tuples, which the garbage collector soon stops visiting: there may be a million.
Line = tuple[int, Tiles, int | None, tuple[str, ...], InputError | None]
"""An Entry's fields."""
Answer = tuple[int, str, int, str]
"""A level, the easiest solution, what that makes, and its technique."""


class Subset(Enum):
    ALL = auto()
    FAULTS = auto()


@dataclass(frozen=True)
class Reading:
    """A snapshot. `lines` may go on growing, but only `count` of them belong to it."""

    columns: tuple[str, ...] = ()
    lines: Sequence[Line] = ()
    count: int = 0
    faults: int = 0
    share: float = 0.0
    notes: Sequence[Phrase] = ()


def read_lines(path: Path) -> Work[Reading]:
    """A file that breaks off gives what it had, and then raises InputError."""
    lines: list[Line] = []
    faults = 0
    with open_rounds(path) as rounds:

        def so_far() -> Reading:
            return Reading(
                rounds.columns, lines, len(lines), faults, rounds.share or 0, rounds.notes
            )

        try:
            for entry in rounds:
                lines.append((*entry,))
                faults += entry.error is not None
                if not len(lines) % _ROWS_AT_ONCE:
                    yield so_far()
        except InputError:
            yield so_far()
            raise
        yield so_far()


def _answer(solved: Solved) -> Answer:
    return solved.level, str(solved.easiest), solved.nearest, solved.technique.value


@dataclass
class RoundList:
    reading: Reading = field(default_factory=Reading)
    rules: Rules = TELEVISION
    answers: Sequence[Answer | None] = ()
    answered: int = 0
    """How many of `answers` have been taken in. They come in the order of the lines."""
    revealed: bool = False
    """Someone about to play sees only a round's level."""
    showing: Subset | int = Subset.ALL
    """Or just the rounds of one level."""
    shown: list[int] = field(default_factory=list)
    _looked_at: int = 0

    def take_reading(self, reading: Reading) -> None:
        if not self.reading.count:
            sample = [line[1:3] for line in reading.lines[: min(reading.count, 20)] if line[1]]
            hands = sample and all((len(tiles), target) == (4, 24) for tiles, target in sample)
            self.rules = GAME_24 if hands else TELEVISION
        self.reading = reading

    def answering(self, rules: Rules) -> Work[tuple[Sequence[Answer | None], int]]:
        """Forget the answers, and give the work that finds them under these rules."""
        self.rules, self.answers, self.answered = rules, (), 0
        return _answer_lines(self.reading, rules)

    def show(self, showing: Subset | int) -> None:
        self.showing, self.shown, self._looked_at = showing, [], 0
        self.shown += self.newly_shown()

    def newly_shown(self) -> list[int]:
        """The places of the lines that have come in since last asked, and belong in `shown`."""
        by_level = isinstance(self.showing, int)
        fresh = range(self._looked_at, self.answered if by_level else self.reading.count)
        self._looked_at = fresh.stop
        if by_level:
            return [at for at in fresh if (found := self.answers[at]) and found[0] == self.showing]
        if self.showing is Subset.FAULTS:
            return [at for at in fresh if self.reading.lines[at][-1]]
        return list(fresh)

    def entry(self, place: int) -> ListedRound:
        return ListedRound(*self.reading.lines[self.shown[place]])

    def puzzle(self, place: int) -> Puzzle | None:
        entry = self.entry(place)
        return Puzzle(entry.tiles, entry.target, self.rules) if entry.target else None

    @property
    def headings(self) -> list[str]:
        own = [tr("Row"), tr("Tiles"), tr("Target"), tr("Level"), tr("Easiest solution")]
        return [*own, tr("Technique"), *self.reading.columns]

    def cells(self, place: int) -> list[str]:
        entry, at = self.entry(place), self.shown[place]
        carried = [" ".join(text.split()) for text in entry.carried]
        if entry.error or not entry.target:
            fault = entry.error.shown() if entry.error else ""
            return [str(entry.row), fault, "", "", "", "", *carried]
        tiles = "  ".join(map(str, entry.tiles))
        found = self.answers[at] if at < self.answered else None
        about = self._about(found, entry.target) if found else ["…", "", ""]
        return [str(entry.row), tiles, figures.integer(entry.target), *about, *carried]

    def _about(self, answer: Answer, target: int) -> list[str]:
        level, easiest, value, technique = answer
        graded = f"{figures.integer(level)}  {LEVEL_NAMES[level].shown()}"
        if not self.revealed:
            return [graded, "", ""]
        working = pretty(easiest)
        if value != target:
            working = tr(
                "{distance:n} away: {working} = {value:n}",
                working=working,
                value=value,
                distance=abs(value - target),
            )
        return [graded, working, GUIDE[Technique(technique)].name.shown()]

    @property
    def summary(self) -> str:
        faults = self.reading.faults
        rounds = ntr("{count:n} round.", "{count:n} rounds.", self.reading.count - faults)
        bad = ntr("{count:n} row cannot be used.", "{count:n} rows cannot be used.", faults)
        return f"{rounds} {bad}" if faults else rounds


def _answer_lines(reading: Reading, rules: Rules) -> Work[tuple[Sequence[Answer | None], int]]:
    answers: list[Answer | None] = []
    entries = map(ListedRound._make, islice(reading.lines, reading.count))
    with closing(solve_entries(entries, rules)) as work:
        for done in work:
            answers += [solved and _answer(solved) for _, solved in done]
            yield answers, len(answers)
