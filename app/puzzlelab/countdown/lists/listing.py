"""A file's rounds as a list to choose from: first read, and then answered, both as long work."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from itertools import islice, starmap
from pathlib import Path

from puzzlelab.common import figures
from puzzlelab.common.errors import InputError
from puzzlelab.common.wording import Phrase, ntr, tr
from puzzlelab.common.work import Work
from puzzlelab.countdown.explain.batch import Solved
from puzzlelab.countdown.explain.difficulty import LEVEL_NAMES
from puzzlelab.countdown.explain.guide import GUIDE
from puzzlelab.countdown.explain.techniques import Technique
from puzzlelab.countdown.expression import pretty
from puzzlelab.countdown.lists.batch import solve_entries
from puzzlelab.countdown.lists.cells import looks_like_working
from puzzlelab.countdown.lists.columns import ColumnChoice, readings
from puzzlelab.countdown.lists.marking import Mark, mark
from puzzlelab.countdown.lists.reader import (
    ListedRound,
    ListOptions,
    RoundReader,
    find_tables,
    spoils,
)
from puzzlelab.countdown.lists.table import RoundTable
from puzzlelab.countdown.puzzle import GAME_24, TELEVISION, Puzzle, Rules, Tiles
from puzzlelab.storage.tables import column_letter

_ROWS_AT_ONCE = 500

# Plain tuples, which the garbage collector soon stops visiting: there may be a million.
PlainRow = tuple[int, Tiles, int | None, tuple[str, ...], InputError | None]
"""The fields of a `ListedRound` that is not yet marked."""
Grading = tuple[int, str, int, str]
"""A level, the easiest solution, what that makes, and its technique."""


class ListColumn(IntEnum):
    """The window's first columns. The file's own follow, and then two more about an answer."""

    ROW = 0
    TILES = auto()
    TARGET = auto()
    LEVEL = auto()
    PLAYED = auto()
    EASIEST = auto()
    TECHNIQUE = auto()
    POINTS = auto()


class RowFilter(Enum):
    ALL = auto()
    FAULTS = auto()


@dataclass(frozen=True)
class RowsRead:
    """A snapshot. `lines` may go on growing, but only `count` of them belong to it."""

    columns: tuple[str, ...] = ()
    lines: Sequence[PlainRow] = ()
    count: int = 0
    faults: int = 0
    share: float = 0.0
    notes: Sequence[Phrase] = ()
    spoilers: Collection[int] = ()
    rules: Rules | None = None
    """Those that the file states."""


@dataclass(frozen=True)
class OpenedFile:
    title: str
    choices: Sequence[tuple[RoundTable, ColumnChoice]]
    """Each sheet's table, with its likeliest reading."""
    plain: RoundReader | None
    """The rounds, if there is nothing to ask."""


def opening(path: Path) -> Work[OpenedFile]:
    tables = find_tables(path, ListOptions())
    found = [readings(table) for table in tables]
    choices = [(table, each[0]) for table, (each, _) in zip(tables, found, strict=True)]
    rounds = RoundReader(*choices[0], path.name) if found[0][1] and len(tables) == 1 else None
    yield OpenedFile(path.name, choices, rounds)


def first_lines(rounds: RoundReader, count: int) -> list[str]:
    """For a preview. If none of them is a round, the first one's error is raised."""
    entries: list[ListedRound] = []
    with suppress(InputError):  # a second table
        entries += islice(rounds, count)
    errors = [each.error for each in entries if each.error]
    if errors and len(errors) == len(entries):
        raise errors[0]
    return [
        each.error.shown() if each.error else f"{' '.join(map(str, each.tiles))} = {each.target}"
        for each in entries
    ]


def read_lines(rounds: RoundReader) -> Work[RowsRead]:
    """A file that breaks off gives what it had, and then raises InputError."""
    lines: list[PlainRow] = []
    faults = 0
    spoilers = {at for at, column in enumerate(rounds.carried) if spoils(column)}
    names = tuple(
        name
        if column.heading.strip()
        else tr("Column {letter}", letter=column_letter(column.place))
        for name, column in zip(rounds.columns, rounds.carried, strict=True)
    )

    def so_far() -> RowsRead:
        share = rounds.share(lines[-1][0] if lines else 0)
        return RowsRead(
            names, lines, len(lines), faults, share, rounds.notes, spoilers, rounds.rules
        )

    try:
        for entry in rounds:
            lines.append(entry[:5])
            faults += entry.error is not None
            if not len(lines) % _ROWS_AT_ONCE:
                yield so_far()
    except InputError:
        yield so_far()
        raise
    yield so_far()


def _answer(solved: Solved) -> Grading:
    return solved.level, str(solved.easiest), solved.nearest, solved.technique.value


@dataclass
class RoundList:
    reading: RowsRead = field(default_factory=RowsRead)
    rules: Rules = TELEVISION
    answers: Sequence[Grading | None] = ()
    answered: int = 0
    """How many of `answers` have been taken in. They come in the order of the lines."""
    revealed: bool = False
    """Someone about to play sees only a round's level."""
    showing: RowFilter | int = RowFilter.ALL
    """Or just the rounds of one level."""
    shown: list[int] = field(default_factory=list)
    answer_at: int | None = None
    """Which of the file's other columns is marked."""
    points: Mapping[str, int] = field(default_factory=dict)
    """Won in Play, by the text of each round that was played."""
    _looked_at: int = 0

    def take_reading(self, reading: RowsRead) -> None:
        if not self.reading.count:
            sample = [line[1:3] for line in reading.lines[: min(reading.count, 20)] if line[1]]
            hands = sample and all((len(tiles), target) == (4, 24) for tiles, target in sample)
            self.rules = reading.rules or (GAME_24 if hands else TELEVISION)
        self.reading = reading

    def answering(self, rules: Rules) -> Work[tuple[Sequence[Grading | None], int]]:
        """Forget the answers, and give the work that finds them under these rules."""
        self.rules, self.answers, self.answered = rules, (), 0
        return _answer_lines(self.reading, rules)

    def show(self, showing: RowFilter | int) -> None:
        self.showing, self.shown, self._looked_at = showing, [], 0
        self.shown += self.newly_shown()

    def newly_shown(self) -> list[int]:
        """The places of the lines that have come in since last asked, and belong in `shown`."""
        by_level = isinstance(self.showing, int)
        fresh = range(self._looked_at, self.answered if by_level else self.reading.count)
        self._looked_at = fresh.stop
        if by_level:
            return [at for at in fresh if (found := self.answers[at]) and found[0] == self.showing]
        if self.showing is RowFilter.FAULTS:
            return [at for at in fresh if self.reading.lines[at][-1]]
        return list(fresh)

    def entry(self, place: int) -> ListedRound:
        return ListedRound(*self.reading.lines[self.shown[place]])

    def puzzle(self, place: int) -> Puzzle | None:
        entry = self.entry(place)
        return Puzzle(entry.tiles, entry.target, self.rules) if entry.target else None

    @property
    def shows_a_round(self) -> bool:
        faults = self.reading.faults if self.showing is RowFilter.ALL else 0
        return self.showing is not RowFilter.FAULTS and len(self.shown) > faults

    def points_won(self, place: int) -> int | None:
        puzzle = self.puzzle(place)
        return self.points.get(str(puzzle)) if puzzle else None

    def next_unplayed(self, start: int) -> int:
        """Or `start`, if all from there on have been played."""
        places = range(start, len(self.shown))
        return next((at for at in places if self.puzzle(at) and self.points_won(at) is None), start)

    def mark(self, place: int) -> Mark | None:
        puzzle = self.puzzle(place)
        if puzzle is None or self.answer_at is None:
            return None
        return mark(self.entry(place).carried[self.answer_at], puzzle)

    @property
    def headings(self) -> list[str]:
        own = [tr("Row"), tr("Tiles"), tr("Target"), tr("Level"), tr("Played")]
        own += [tr("Easiest solution"), tr("Technique"), tr("Points")]
        return [*own, *self.reading.columns, tr("Technique used"), tr("Verdict")]

    @property
    def hidden_columns(self) -> set[int]:
        first, end = len(ListColumn), len(ListColumn) + len(self.reading.columns)
        hidden: set[int] = set() if self.points else {ListColumn.PLAYED}
        if not self.revealed:
            hidden |= {ListColumn.EASIEST, ListColumn.TECHNIQUE}
            hidden |= {first + at for at in self.reading.spoilers if at != self.answer_at}
        if self.answer_at is None:
            hidden |= {ListColumn.POINTS, end, end + 1}
        else:  # the player's own points must not pass for a pupil's, nor the easiest technique
            hidden |= {ListColumn.LEVEL, ListColumn.PLAYED, ListColumn.TECHNIQUE}
        return hidden

    def cells(self, place: int) -> list[str]:
        entry, at = self.entry(place), self.shown[place]
        carried = [self._carried(*each) for each in enumerate(entry.carried)]
        if entry.error or not entry.target:
            fault = entry.error.shown() if entry.error else ""
            return [str(entry.row), fault, *[""] * (len(ListColumn) - 2), *carried, "", ""]
        own = [str(entry.row), "  ".join(map(str, entry.tiles)), figures.integer(entry.target)]
        found = self.answers[at] if at < self.answered else None
        level, *easiest = self._about(found, entry.target) if found else ["…", "", ""]
        won = self.points_won(place)
        played = "" if won is None else ntr("{count:n} point", "{count:n} points", won)
        points, *verdict = _mark_cells(self.mark(place))
        return [*own, level, played, *easiest, points, *carried, *verdict]

    def _carried(self, column: int, text: str) -> str:
        """Working may give the answer away in any column."""
        if not (self.revealed or column == self.answer_at) and looks_like_working(text):
            return ""
        return "; ".join(" ".join(line.split()) for line in text.splitlines() if line.strip())

    def _about(self, answer: Grading, target: int) -> list[str]:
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


def _mark_cells(marked: Mark | None) -> list[str]:
    if not marked:
        return ["", "", ""]
    technique = GUIDE[marked.technique].name.shown() if marked.technique else ""
    return [figures.integer(marked.verdict.points), technique, marked.verdict.shown()]


def _answer_lines(reading: RowsRead, rules: Rules) -> Work[tuple[Sequence[Grading | None], int]]:
    answers: list[Grading | None] = []
    entries = starmap(ListedRound, islice(reading.lines, reading.count))
    with closing(solve_entries(entries, rules, expected=reading.count)) as work:
        for done in work:
            answers += [solved and _answer(solved) for _, solved in done]
            yield answers, len(answers)
