"""What a document holds, for `puzzlelab show`."""

from dataclasses import dataclass, replace

from puzzlelab.common.report import FORMAT_VERSION, DataReport, Record
from puzzlelab.common.work import Work
from puzzlelab.countdown.solving.methods import SolveQuestion
from puzzlelab.documents.document import Document
from puzzlelab.setgame.cards import Layout
from puzzlelab.setgame.explore import ExploreTable
from puzzlelab.setgame.reports import layout_report, simulation_report
from puzzlelab.setgame.simulation.runs import Results
from puzzlelab.setgame.study.study import Study
from puzzlelab.storage.values import plain


@dataclass(frozen=True)
class DocumentContents:
    layout: Layout
    puzzle: SolveQuestion | None
    runs: tuple[tuple[str, Results], ...] = ()
    """Each with its name. The current run comes first, and has none."""
    groups: tuple[Record, ...] = ()
    progress: float = 1.0

    @classmethod
    def of(cls, document: Document) -> Work["DocumentContents"]:
        """An export has too little to run on from, so its trials are run again from the seed."""
        parts = document.parts
        contents = cls(
            ExploreTable.restored(parts["layout"]).entered if "layout" in parts else (),
            SolveQuestion.restored(parts["puzzle"]) if "puzzle" in parts else None,
        )
        if "study" in parts:
            study = Study.restored(parts["study"])
            for results in (study.work() if document.exported else None) or ():
                study.keep(results)
                yield replace(contents, progress=results[0].position / study.plan.trials)
            contents = replace(contents, runs=_runs(study), groups=_groups(study))
        yield contents

    def report(self) -> DataReport:
        runs: list[Record] = []
        records: list[Record] = []
        for name, results in self.runs:
            report = simulation_report(results[0].seed, results)
            named = {"name": name} if name else {}
            runs.append({"format_version": FORMAT_VERSION, **named, **dict(report.fields())})
            records += ({**record, "run": name} for record in report.records())
        fields = {
            "runs": iter(runs),
            "class": list(self.groups),
            "layout": dict(layout_report(self.layout).fields()) if self.layout else None,
            "puzzle": self.puzzle and plain(self.puzzle.saved()),
        }
        columns = simulation_report(
            0, [each for _, results in self.runs for each in results]
        ).columns
        return DataReport.of(fields, ("run", *columns), records)


def _runs(study: Study) -> tuple[tuple[str, Results], ...]:
    current = tuple(each for each in study.run.all_results if each.experiment in study.experiments)
    kept = ((each.name, tuple(each.results.values())) for each in study.comparisons.runs)
    runs = (("", current), *kept)
    return tuple(
        (name, results) for name, results in runs if any(each.position for each in results)
    )


def _groups(study: Study) -> tuple[Record, ...]:
    return tuple(
        {"name": group.name, "sets": group.sets, "no_sets": group.no_sets}
        for group in study.our_class.counted
    )
