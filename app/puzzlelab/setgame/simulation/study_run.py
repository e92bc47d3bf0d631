"""A *run* is the results of one seed. Experiments may join it, and be stepped or paused."""

from collections.abc import Iterable, Mapping
from typing import Any

from puzzlelab.common.errors import check_range
from puzzlelab.common.seeds import LARGEST_SEED
from puzzlelab.common.wording import phrase
from puzzlelab.common.work import Work
from puzzlelab.setgame.simulation.checks import stored_count
from puzzlelab.setgame.simulation.experiments import Experiment
from puzzlelab.setgame.simulation.runs import MOST_TRIALS, Result, Results, run, shares, watch


class Run:
    """A trial depends on its index alone, so an experiment that joins late just catches up."""

    def __init__(self, seed: int, done: int = 0) -> None:
        self.seed = seed
        self.done = done
        """Deals so far. Games keep up by meeting about as many layouts."""
        self._results: dict[Experiment, Result] = {}
        self._stepped: set[Experiment] = set()
        """Games that are being stepped through, which keep their own pace."""

    def result(self, experiment: Experiment) -> Result:
        return self._results.get(experiment) or Result.start(experiment, self.seed)

    def results(self, experiments: Iterable[Experiment]) -> Results:
        return tuple(map(self.result, experiments))

    def copy(self, experiments: Iterable[Experiment]) -> "Run":
        """As these experiments stand now."""
        copied = Run(self.seed, self.done)
        copied._results = {each: self.result(each) for each in experiments}
        return copied

    @property
    def all_results(self) -> Results:
        """Of every experiment that has been in it, ticked now or not."""
        return tuple(self._results.values())

    def keep(self, results: Results, trials: int) -> None:
        """Take in a snapshot of work that ends at `trials`."""
        self._results.update((result.experiment, result) for result in results)
        deals = [result for result in results if result.experiment.layouts_per_trial == 1]
        self.done = min(trials, max(self.done, min(each.position for each in deals or results)))

    def finished(self, experiments: Iterable[Experiment], trials: int) -> bool:
        return all(self.result(each).trials >= each.share(trials) for each in experiments)

    def onward(
        self, experiments: Iterable[Experiment], trials: int, *, slowly: bool
    ) -> Work[Results]:
        results, self._stepped = self.results(experiments), set()
        if slowly and self.done < trials:
            return watch(results, self.done, trials)
        return run(results, shares(results, trials), None)

    def catch_up(self, experiments: Iterable[Experiment]) -> Work[Results] | None:
        """Work that brings every experiment level, if any lags."""
        results = self.results(experiments)
        if all(map(self._is_level, results)):
            return None
        return run(results, list(map(self._goal, results)), None)

    def step(self, experiments: Iterable[Experiment], trials: int) -> None:
        """One deal, and one turn of each game. Any that lags is left for `catch_up`."""
        level = list(filter(self._is_level, self.results(experiments)))
        self._stepped = {each.experiment for each in level if each.experiment.has_turns}
        if stepped := [
            each.stepped() for each in level if each.trials < each.experiment.share(trials)
        ]:
            self.keep(tuple(stepped), trials)

    def _goal(self, result: Result) -> int:
        stepped = result.experiment in self._stepped
        return result.trials if stepped else result.experiment.share(self.done)

    def _is_level(self, result: Result) -> bool:
        return result.trials >= self._goal(result)

    def to_json(self) -> dict[str, object]:
        results = [
            result.to_json() | {"stepped": experiment in self._stepped}
            for experiment, result in self._results.items()
        ]
        return {"seed": self.seed, "done": self.done, "results": results}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Run":
        seed = check_range(phrase("The seed"), stored["seed"], 0, LARGEST_SEED)
        opened = cls(seed, stored_count(stored["done"], MOST_TRIALS))
        for each in stored["results"]:
            result = Result.from_json(each | {"seed": seed})
            opened._results[result.experiment] = result
            if each["stepped"]:
                opened._stepped.add(result.experiment)
        return opened
