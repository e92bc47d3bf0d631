"""Explanations, batches and draws as JSON and CSV."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from puzzlelab.common.report import Record, Report
from puzzlelab.countdown.explain.batch import Solved
from puzzlelab.countdown.explain.explanation import Explanation
from puzzlelab.countdown.explain.solution import Explained
from puzzlelab.countdown.sheets import ListedRound

_SOLUTION_COLUMNS = ("heading", "expression", "effort", "technique", "idea", "steps")
_BATCH_COLUMNS = ("row", *Solved._fields, "error")


def _solution_record(solution: Explained) -> Record:
    return {
        "expression": str(solution.expression),
        "effort": solution.effort,
        "technique": solution.technique.value,
        "idea": str(solution.idea),
        "steps": list(map(str, solution.steps)),
    }


def explanation_report(explanation: Explanation) -> Report:
    """In CSV, a row for each solution, with what is known of the round and the answer beside it."""
    known = {"difficulty": explanation.difficulty, "level": explanation.level}
    answer = {}
    if explanation.answer:
        own = explanation.answer.explained
        answer = {
            "effort": own.effort,
            "technique": own.technique.value,
            "family": str(own.heading),
        }
    beside = known | {f"answer_{key}": value for key, value in answer.items()}

    def fields() -> Iterator[tuple[str, object]]:
        yield from known.items()
        families = (
            {
                "heading": str(family.heading),
                "technique": family.technique.value,
                "solutions": list(map(_solution_record, family)),
            }
            for family in explanation.each_family()
        )
        yield "families", families
        if answer:
            yield "answer", answer

    def records() -> Iterator[Record]:
        for family in explanation.each_family():
            for solution in family:
                said = {
                    "heading": str(solution.heading),
                    "steps": "; ".join(map(str, solution.steps)),
                }
                yield {**_solution_record(solution), **said, **beside}

    return Report(fields, (*_SOLUTION_COLUMNS, *beside), records)


def _solved_record(solved: Solved) -> dict[str, object]:
    record = solved._asdict()
    record["easiest"] = str(solved.easiest)
    return record


def batch_report(
    rows: Iterable[tuple[ListedRound, Solved | None]], carried: Sequence[str]
) -> Report:
    """It streams, and so can be written once. `carried` names the file's other columns."""
    unsolved = dict.fromkeys(Solved._fields)
    renamed = _apart_from(_BATCH_COLUMNS, carried)

    def records(*, flat: bool) -> Iterator[Record]:
        for entry, solved in rows:
            record = {
                "row": entry.row,
                **(_solved_record(solved) if solved else unsolved),
                "error": entry.error and str(entry.error),
            }
            if flat:
                record.update(zip(renamed, entry.carried, strict=True))
            elif carried:
                record["carried"] = dict(zip(carried, entry.carried, strict=True))
            yield record

    return Report(
        lambda: [("rounds", records(flat=False))],
        (*_BATCH_COLUMNS, *renamed),
        lambda: records(flat=True),
    )


def _apart_from(ours: Sequence[str], names: Sequence[str]) -> list[str]:
    """A name that is one of ours, in any letter case, gets a number."""
    taken = {name.casefold() for name in (*ours, *names)}
    return [
        next(new for copy in count(2) if (new := f"{name} ({copy})").casefold() not in taken)
        if name.casefold() in ours
        else name
        for name in names
    ]


def draw_report(seed: int, rounds: Sequence[Solved]) -> Report:
    return Report(
        lambda: [("seed", seed), ("rounds", map(_solved_record, rounds))],
        (*Solved._fields, "seed"),
        lambda: (_solved_record(solved) | {"seed": seed} for solved in rounds),
    )
