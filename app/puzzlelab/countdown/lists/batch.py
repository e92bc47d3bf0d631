"""A list's rows, solved and marked in order, and written as JSON and CSV."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from fractions import Fraction
from itertools import count

from puzzlelab.common.errors import InputError
from puzzlelab.common.report import DataReport, Record
from puzzlelab.common.work import Work
from puzzlelab.countdown.explain.batch import NO_QUESTION, Question, Solved, solve_lots
from puzzlelab.countdown.explain.reports import SOLVED_COLUMNS, solved_record
from puzzlelab.countdown.lists.marking import Mark, mark
from puzzlelab.countdown.lists.reader import ListedRound
from puzzlelab.countdown.puzzle import Puzzle, Rules
from puzzlelab.countdown.search.plan import search_threads

_BATCH_COLUMNS = ("row", *SOLVED_COLUMNS, "error")
_ANSWER_KEYS = ("legal", "value", "distance", "points", "reason", "technique")
MARK_HEADINGS = ("Points", "Answer's technique  ", "Verdict")

SolvedRow = tuple[ListedRound, Solved | None]


def solve_entries(
    entries: Iterable[ListedRound],
    rules: Rules,
    threads: int | None = None,
    answer_at: int | None = None,
    expected: int = 0,
) -> Work[list[SolvedRow]]:
    """Yield the next few. If the file breaks off, the rows before the break are done first.

    `answer_at` says which of the carried cells to mark, and `expected` about how many rows come.
    """
    waiting: deque[ListedRound] = deque()
    faults: list[InputError] = []

    def questions() -> Iterator[Question]:
        try:
            for entry in entries:
                waiting.append(entry)
                yield (entry.tiles, entry.target) if entry.target else NO_QUESTION
        except InputError as fault:
            faults.append(fault)

    def marked(entry: ListedRound) -> ListedRound:
        if answer_at is None or not entry.target:
            return entry
        puzzle = Puzzle(entry.tiles, entry.target, rules)
        return entry._replace(answer=mark(entry.carried[answer_at], puzzle))

    with closing(solve_lots(questions(), rules, search_threads(threads), expected)) as work:
        for lot in work:
            yield [(marked(waiting.popleft()), solved) for solved in lot]
    if faults:
        raise faults[0]


def _answer_record(answer: Mark) -> Record:
    """As `check` writes a verdict."""
    values = {key: getattr(answer.verdict, key) for key in _ANSWER_KEYS[:-1]}
    plain = {key: float(each) for key, each in values.items() if isinstance(each, Fraction)}
    return values | plain | {"technique": answer.technique}


def batch_report(
    rows: Iterable[SolvedRow], carried: Sequence[str], *, marked: bool = False
) -> DataReport:
    """It streams, and so can be written once. `carried` names the file's other columns."""
    unsolved = dict.fromkeys(Solved._fields)
    ours = (*_BATCH_COLUMNS, *(f"answer_{key}" for key in _ANSWER_KEYS if marked))
    renamed = _apart_from((*ours, "chance"), carried)

    def records(*, flat: bool) -> Iterator[Record]:
        for entry, solved in rows:
            record = {
                "row": entry.row,
                **(solved_record(solved) if solved else unsolved),
                "error": entry.error and str(entry.error),
            }
            answer = entry.answer and _answer_record(entry.answer)
            if flat:
                if answer:
                    record |= {f"answer_{key}": value for key, value in answer.items()}
                record.update(zip(renamed, entry.carried, strict=True))
            else:
                if marked:
                    record["answer"] = answer
                if carried:
                    record["carried"] = dict(zip(carried, entry.carried, strict=True))
            yield record

    return DataReport(
        lambda: [("rounds", records(flat=False))],
        (*ours, *renamed, "chance"),
        lambda: records(flat=True),
    )


def with_marks_as_text(rows: Iterable[SolvedRow]) -> Iterator[SolvedRow]:
    """For a plain listing: `MARK_HEADINGS` follow the carried cells."""
    for entry, solved in rows:
        verdict, technique = entry.answer or (None, None)
        said = (str(verdict.points), f"{technique or '':<20}", verdict.reason) if verdict else ()
        yield entry._replace(carried=(*entry.carried, *said)), solved


def _apart_from(ours: Sequence[str], names: Sequence[str]) -> list[str]:
    """A name that is one of ours, in any letter case, gets a number."""
    taken = {name.casefold() for name in (*ours, *names)}
    copies = {name: count(2) for name in ours}
    return [
        next(new for copy in numbers if (new := f"{name} ({copy})").casefold() not in taken)
        if (numbers := copies.get(name.casefold()))
        else name
        for name in names
    ]
