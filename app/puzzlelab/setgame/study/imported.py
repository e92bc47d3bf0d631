"""Studies made from runs that were done elsewhere: by a command, or exported as JSON."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from puzzlelab.common.errors import InputError, check_range
from puzzlelab.common.seeds import LARGEST_SEED
from puzzlelab.common.wording import phrase
from puzzlelab.setgame.simulation.experiments import (
    Experiment,
    GameExperiment,
    experiment_named,
)
from puzzlelab.setgame.simulation.runs import MOST_TRIALS, Results
from puzzlelab.setgame.study.plan import PlotOptions, StudyPlan
from puzzlelab.setgame.study.runs import StudyRun
from puzzlelab.setgame.study.study import Study
from puzzlelab.setgame.variants import Variant
from puzzlelab.storage.values import Count, typed


def study_of_results(results: Results) -> Study:
    """A study that holds the results of one seed."""
    study = _planned(results[0].seed, [(each.experiment, each.trials) for each in results])
    study.keep(results)
    return study


def study_of_export(export: Mapping[str, Any]) -> Study:
    """From exported tallies, turns, endings or a histogram. The study catches up from the seed."""
    seed = check_range(phrase("The seed"), export["seed"], 0, LARGEST_SEED)
    if "experiments" in export:
        done = [(_exported_experiment(each), each["trials"]) for each in export["experiments"]]
        return _planned(seed, done)
    if "rows" in export:
        games = {
            GameExperiment(row["pick"], Variant.in_record(row)): row["games"]
            for row in export["rows"]
        }
        plot = "endings" if any("cards_left" in row for row in export["rows"]) else "turn"
        return _planned(seed, games.items(), PlotOptions(plot))
    options = typed({"plot": "histogram", "cards": export["cards"]}, PlotOptions)
    return _planned(
        seed,
        [(StudyPlan().of_variant(Variant.in_record(export)).experiments[0], export["trials"])],
        options,
    )


def _exported_experiment(record: Mapping[str, Any]) -> Experiment:
    sizes = (
        None if record["name"] == GameExperiment.name else [row["size"] for row in record["rows"]]
    )
    return experiment_named(
        record["name"], sizes, record.get("pick", "first"), Variant.in_record(record)
    )


def _planned(
    seed: int, done: Iterable[tuple[Experiment, Any]], options: PlotOptions | None = None
) -> Study:
    trials = {experiment: min(typed(count, Count), MOST_TRIALS) for experiment, count in done}
    if not trials:
        raise InputError(phrase("There is no run in it."))
    deals = [each for each in trials if not each.has_turns]
    reached = min(
        MOST_TRIALS, max(trials[each] * each.layouts_per_trial for each in deals or trials)
    )
    plan = StudyPlan(trials=reached or StudyPlan().trials).of_variant(next(iter(trials)).variant)
    plan = replace(plan, sizes=deals[0].tallied_sizes) if deals else plan
    ticked = frozenset(key for key, each in plan.offered.items() if each in trials)
    study = Study(replace(plan, ticked=ticked), options or PlotOptions(size=plan.variant.table))
    study.run = StudyRun(seed, reached)
    return study
