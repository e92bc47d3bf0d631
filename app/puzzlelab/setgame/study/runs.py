"""A study's runs: the one that goes on, and those that are kept to compare it with."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import Annotated

from msgspec import Meta, Struct, structs

from puzzlelab.common.errors import InputError
from puzzlelab.common.seeds import seed_or_new
from puzzlelab.common.text import one_line
from puzzlelab.common.undo import History
from puzzlelab.common.wording import Phrase, phrase, tr
from puzzlelab.common.work import Work
from puzzlelab.setgame.simulation.experiments import Experiment
from puzzlelab.setgame.simulation.runs import MOST_TRIALS, Result, Results, run, shares, watch
from puzzlelab.setgame.study.our_class import OurClass
from puzzlelab.setgame.study.plan import StudyPlan, game_with
from puzzlelab.setgame.variants import USUAL, Variant
from puzzlelab.storage.values import require

ANSWER_DEALS = 1_000_000
"""A question is answered from this many, which take about a tenth of a second."""
_ESTIMATE_DEALS = 5_000
"""Few enough to count between two repeats of a held key."""


class StudyRun:
    """The results of one seed, for any experiments. One that joins late just catches up."""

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

    def copy(self, experiments: Iterable[Experiment]) -> "StudyRun":
        """A run that holds just these experiments, as they stand now."""
        copied = StudyRun(self.seed, self.done)
        copied._results = {each: self.result(each) for each in experiments}
        return copied

    @property
    def all_results(self) -> Results:
        """The result of every experiment that has been in it, ticked now or not."""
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

    def is_level(self, experiments: Iterable[Experiment]) -> bool:
        return all(map(self._is_level, self.results(experiments)))

    def answer(self, experiments: Sequence[Experiment], trials: int) -> None:
        """Count enough for a first estimate now, and leave the rest to `catch_up`.

        Other experiments' results are forgotten, unless they would take long to count again.
        """
        self.done, self._stepped = max(self.done, min(trials, ANSWER_DEALS)), set()
        self._results = {
            experiment: result
            for experiment, result in self._results.items()
            if experiment in experiments or result.trials > experiment.share(ANSWER_DEALS)
        }
        for each in experiments:
            goal = each.share(min(trials, _ESTIMATE_DEALS))
            self._results[each] = self.result(each).run_to(goal)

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

    class Saved(Struct, omit_defaults=True):
        seed: int
        done: Annotated[int, Meta(ge=0, le=MOST_TRIALS)]
        results: tuple[Result.Saved, ...]
        plan: StudyPlan | None = None
        """Only a kept run has this, and the rest."""
        number: int = 0
        name: str = ""
        size: int = 0
        shown: bool = True

    def saved(self) -> Saved:
        results = (each.saved(stepped=key in self._stepped) for key, each in self._results.items())
        return self.Saved(self.seed, self.done, tuple(results))

    @classmethod
    def restored(cls, saved: Saved) -> "StudyRun":
        opened = cls(seed_or_new(saved.seed), saved.done)
        for each in saved.results:
            result = Result.restored(each, saved.seed)
            opened._results[result.experiment] = result
            if each.stepped:
                opened._stepped.add(result.experiment)
        return opened


MOST_KEPT = 12
PREVIOUS, CURRENT = 0, -1
"""The numbers of the two runs that are compared without having been kept."""


@dataclass(frozen=True)
class KeptRun:
    """A run that was kept, to compare later ones with."""

    number: int
    """From 1 to 12, and its own for as long as it is kept. It gives the run its colour."""
    name: str
    """As it is stored. Until the user gives one, it is shown by `title_among`."""
    plan: StudyPlan
    size: int
    """The layouts that were plotted when it was kept."""
    run: StudyRun
    """A copy, which is never run further."""
    shown: bool = True

    @property
    def question(self) -> tuple[Variant, int]:
        return self.plan.variant, self.size

    @property
    def is_named(self) -> bool:
        return self.name not in ("", str(_numbered(self.number)), str(self.plan.variant.title))

    def repeats(self, other: "KeptRun") -> bool:
        """Whether it has all that the other would show beside it."""
        own, others = self.results, other.results
        shared = own.keys() & others.keys()
        same = all(own[key] == others[key] for key in shared)
        return self.question == other.question and bool(shared) and same

    def title_among(self, runs: Sequence["KeptRun"]) -> str:
        """The user's name for it, or else what tells it from these runs: '9 cards'."""
        if self.is_named:
            return self.name
        others = [each for each in runs if each.number != self.number]
        if others and all(each.question == self.question for each in others):
            own = {CURRENT: phrase("This run"), PREVIOUS: phrase("Previous run")}
            return own.get(self.number, _numbered(self.number)).shown()
        parts = self.differences(others)
        twins = [each for each in others if each.question == self.question and not each.is_named]
        if self.number > 0 and any(each.number > 0 for each in twins):
            parts.append(tr("run {number}", number=self.number))
        elif self.number <= 0 and twins:
            parts.append(tr("now") if self.number == CURRENT else tr("before"))
        return ", ".join(parts)

    def differences(self, others: Sequence["KeptRun"]) -> list[str]:
        """Its cards, with whatever is unusual about its game unless the others share that."""
        variant, variants = self.plan.variant, [each.plan.variant for each in others]
        parts = []
        if variant.is_superset and not all(each.is_superset for each in variants):
            parts.append(tr("SuperSet"))
        if variant.features != USUAL.features and any(
            each.features != variant.features for each in variants
        ):
            parts.append(tr("{count} features", count=variant.features))
        parts.append(tr("{cards} cards", cards=self.size))
        if variant != game_with(self.size, variant):
            parts.append(tr("game of {cards}", cards=variant.table))
        return parts

    @property
    def results(self) -> dict[str, Result]:
        """Its results, by the keys of its ticked experiments."""
        offered = self.plan.offered
        return {key: self.run.result(offered[key]) for key in offered if key in self.plan.ticked}

    @cached_property
    def saved(self) -> StudyRun.Saved:
        """Cached, since the window asks every few seconds."""
        own = {name: getattr(self, name) for name in ("plan", "number", "name", "size", "shown")}
        return structs.replace(self.run.saved(), **own)

    @classmethod
    def restored(cls, saved: StudyRun.Saved) -> "KeptRun":
        plan = saved.plan
        if not plan or not 1 <= saved.number <= MOST_KEPT:
            raise ValueError("a kept run has a plan and a number")
        require(plan.tallied_sizes[0] <= saved.size <= plan.tallied_sizes[-1], "a tallied size")
        name = one_line(saved.name) or str(_numbered(saved.number))
        return cls(saved.number, name, plan, saved.size, StudyRun.restored(saved), saved.shown)


class Comparisons:
    """What a run is compared with: the kept runs and our class. Every change can be undone."""

    def __init__(self, runs: Iterable[KeptRun] = (), our_class: OurClass | None = None) -> None:
        self.history = History((tuple(runs), our_class or OurClass(())))
        require(len({kept.number for kept in self.runs}) == len(self.runs), "different numbers")

    @property
    def runs(self) -> tuple[KeptRun, ...]:
        return self.history.present[0]

    @property
    def our_class(self) -> OurClass:
        return self.history.present[1]

    def enter_class(self, our_class: OurClass) -> None:
        if our_class.groups != self.our_class.groups:
            self.history.move_to((self.runs, our_class))

    def _hold(self, runs: Iterable[KeptRun]) -> None:
        self.history.move_to((tuple(runs), self.our_class))

    @property
    def shown(self) -> list[KeptRun]:
        return [kept for kept in self.runs if kept.shown]

    def holds(self, run: KeptRun) -> bool:
        return any((kept.size, kept.results) == (run.size, run.results) for kept in self.runs)

    def keep(self, run: KeptRun) -> KeptRun:
        taken = {kept.number for kept in self.runs}
        number = next(number for number in count(1) if number not in taken)
        if number > MOST_KEPT:
            raise InputError(
                phrase("Up to {most} runs can be kept. Remove one under Kept runs.", most=MOST_KEPT)
            )
        variant = run.plan.variant
        name = str(_numbered(number) if variant == USUAL else variant.title)
        kept = replace(run, number=number, name=name)
        self._hold((*self.runs, kept))
        return kept

    def edit(self, number: int, name: str, *, shown: bool) -> None:
        """A name that is left blank stays as it was."""
        self._hold(
            replace(kept, name=one_line(name) or kept.name, shown=shown)
            if kept.number == number
            else kept
            for kept in self.runs
        )

    def remove(self, number: int) -> None:
        self._hold(kept for kept in self.runs if kept.number != number)


def _numbered(number: int) -> Phrase:
    return phrase("Run {number}", number=number)
