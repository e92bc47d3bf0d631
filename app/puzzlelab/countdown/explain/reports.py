"""Explanations and draws as JSON and CSV."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from puzzlelab.common.report import DataReport, Record
from puzzlelab.countdown.explain.batch import Solved
from puzzlelab.countdown.explain.explanation import Explanation
from puzzlelab.countdown.explain.solution import Explained
from puzzlelab.countdown.puzzle import TELEVISION, Rules

_SOLUTION_COLUMNS = ("heading", "expression", "effort", "technique", "idea", "steps")
SOLVED_COLUMNS = tuple(name for name in Solved._fields if name != "chance")
"""In CSV the chance comes last of all, so that programs which count columns find the rest."""


def _solution_record(solution: Explained) -> Record:
    return {
        "expression": str(solution.expression),
        "effort": solution.effort,
        "technique": solution.technique.value,
        "idea": str(solution.idea),
        "steps": list(map(str, solution.steps)),
    }


def explanation_report(explanation: Explanation) -> DataReport:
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
    chance = {"chance": explanation.chance}
    beside = known | {f"answer_{key}": value for key, value in answer.items()} | chance

    def fields() -> Iterator[tuple[str, object]]:
        yield from (known | chance).items()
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

    return DataReport(fields, (*_SOLUTION_COLUMNS, *beside), records)


def solved_record(solved: Solved) -> dict[str, object]:
    record = solved._asdict()
    record["easiest"] = str(solved.easiest)
    return record


def draw_report(seed: int, rounds: Sequence[Solved], rules: Rules) -> DataReport:
    """Unusual rules stand beside each round, so that the list is read back under them."""
    stated = {} if rules == TELEVISION else asdict(rules)
    return DataReport(
        lambda: [("seed", seed), ("rounds", (solved_record(each) | stated for each in rounds))],
        (*SOLVED_COLUMNS, "seed", *stated, "chance"),
        lambda: (solved_record(solved) | {"seed": seed} | stated for solved in rounds),
    )
