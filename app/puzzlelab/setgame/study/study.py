"""A *study* is all that Simulate holds: a plan, its run, the runs kept, and the cards on the table.

It starts no threads. It says what work is wanted, and is given that work's snapshots.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import Annotated

from msgspec import Meta, Struct, structs

from puzzlelab.common.errors import InputError
from puzzlelab.common.seeds import seed_or_new
from puzzlelab.common.text import one_line
from puzzlelab.common.undo import History
from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.common.work import Work
from puzzlelab.setgame.simulation.exact import ExactCounts, exact_counts, most_exact_cards
from puzzlelab.setgame.simulation.experiments import (
    Experiment,
    HistogramExperiment,
)
from puzzlelab.setgame.simulation.replay import Sample
from puzzlelab.setgame.simulation.runs import (
    MOST_TRIALS,
    Result,
    Results,
    run,
    shares,
    watch,
    watched_growth,
)
from puzzlelab.setgame.study.our_class import Groups, OurClass
from puzzlelab.setgame.study.plan import PlotOptions, StudyPlan
from puzzlelab.setgame.study.repeats import Repeats
from puzzlelab.setgame.study.table import SampleChooser, SampleTable, find_ending, find_layout
from puzzlelab.setgame.variants import USUAL
from puzzlelab.storage.values import require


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


@dataclass(frozen=True)
class KeptRun:
    """A run that was kept, to compare later ones with."""

    number: int
    """From 1 to 12, and its own for as long as it is kept. It gives the run its colour."""
    name: str
    plan: StudyPlan
    size: int
    """The layouts that were plotted when it was kept."""
    run: StudyRun
    """A copy, which is never run further."""
    shown: bool = True

    @property
    def title(self) -> str:
        """Its name. One that the user did not give is stored in English, and shown translated."""
        usual = (_numbered(self.number), self.plan.variant.title)
        return next((each.shown() for each in usual if str(each) == self.name), self.name)

    def renamed(self, name: str) -> "KeptRun":
        name = one_line(name)
        return self if name in ("", one_line(self.title)) else replace(self, name=name)

    @property
    def results(self) -> dict[str, Result]:
        """Its results, by the keys of its ticked experiments."""
        offered = self.plan.offered
        return {key: self.run.result(offered[key]) for key in offered if key in self.plan.ticked}

    def size_beside(self, plan: StudyPlan, size: int) -> int:
        """The size plotted now if that means the same for this run, and otherwise its own."""
        alike = plan.variant == self.plan.variant and size in self.plan.tallied_sizes
        return size if alike else self.size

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

    def holds(self, plan: StudyPlan, run: StudyRun) -> bool:
        results = list(run.results(plan.experiments))
        return any(list(kept.results.values()) == results for kept in self.runs)

    def keep(self, plan: StudyPlan, size: int, run: StudyRun) -> KeptRun:
        taken = {kept.number for kept in self.runs}
        number = next(number for number in count(1) if number not in taken)
        if number > MOST_KEPT:
            raise InputError(
                phrase("Up to {most} runs can be kept. Remove one under Compare.", most=MOST_KEPT)
            )
        name = str(_numbered(number) if plan.variant == USUAL else plan.variant.title)
        kept = KeptRun(number, name, plan, size, run.copy(plan.experiments))
        self._hold((*self.runs, kept))
        return kept

    def edit(self, number: int, name: str, *, shown: bool) -> None:
        """A name that is left blank stays as it was."""
        self._hold(
            replace(kept.renamed(name), shown=shown) if kept.number == number else kept
            for kept in self.runs
        )

    def remove(self, number: int) -> None:
        self._hold(kept for kept in self.runs if kept.number != number)


def _numbered(number: int) -> Phrase:
    return phrase("Run {number}", number=number)


class Study:
    def __init__(self, plan: StudyPlan | None = None, options: PlotOptions | None = None) -> None:
        self.plan = plan or StudyPlan()
        self.options = (options or PlotOptions()).suited_to(self.plan)
        self.run = StudyRun(seed_or_new(self.plan.seed))
        self.under_way = False
        self.exact: dict[tuple[int, str, int], tuple[int, ...]] = {}
        """Layouts by their number of sets, for each deck, rule and size counted exactly."""
        self.table = SampleTable(self._chooser)
        self.table.let_guess(self.options.hide_answers)
        self.comparisons = Comparisons()
        self._repeats: Repeats | None = None

    # What is being studied

    @property
    def layout_size(self) -> int:
        """How many cards the chosen plot is about."""
        if self.options.plots_size:
            return self.options.size
        return self.options.cards if self.options.data == "histogram" else self.plan.variant.table

    @property
    def sources(self) -> dict[str, Experiment]:
        """The experiments whose layouts may go on the table, by key."""
        if self.options.data == "histogram":
            histogram = HistogramExperiment(self.options.cards, self.plan.variant)
            return {histogram.name: histogram}
        return {
            key: each
            for key, each in self.plan.offered.items()
            if key in self.plan.ticked
            and self.layout_size in each.tallied_sizes
            and (each.has_turns or self.options.plots_size)
        }

    @property
    def source(self) -> str:
        """The key of the experiment on the table, which is also the one that is repeated.

        Unless one is chosen, a game is the best to watch and a deal the best to repeat.
        """
        sources = self.sources
        if self.options.source in sources:
            return self.options.source
        watching = self.layout_size == self.plan.variant.table and self.options.data != "repeats"
        games = (key for key, each in sources.items() if each.has_turns and watching)
        return next(games, next(iter(sources), ""))

    @property
    def plotted(self) -> dict[str, Experiment]:
        """The experiments that the chosen plot draws, by key."""
        return {**self.plan.by_table} if self.options.data == "table sizes" else self.sources

    @property
    def _stepped(self) -> list[Experiment]:
        """The experiments that a step moves on. Any other just catches up."""
        return list(dict.fromkeys([*self.plan.experiments, *self.sources.values()]))

    @property
    def experiments(self) -> list[Experiment]:
        """All that run: those ticked, and any that only the chosen plot needs."""
        return list(dict.fromkeys([*self._stepped, *self.plotted.values()]))

    @property
    def results(self) -> Results:
        return self.run.results(self.plotted.values())

    @property
    def finished(self) -> bool:
        experiments = self.experiments
        return bool(experiments) and self.run.finished(experiments, self.plan.trials)

    @property
    def progress(self) -> float:
        """The share of the run's time that has gone."""
        if self.plan.pace == "watch":
            return watched_growth(self.run.done) / watched_growth(self.plan.trials)
        return self.run.done / self.plan.trials

    def change(self, plan: StudyPlan, options: PlotOptions) -> None:
        """Carry on with what is now asked for, keeping every result that still holds."""
        reseeded, table = plan.seed != self.plan.seed, self._table_source()
        self.table.let_guess(options.hide_answers)
        if plan.variant != self.plan.variant:
            options = replace(options, size=plan.variant.table, cards=plan.variant.table)
        self.plan, self.options = plan, options.suited_to(plan)
        if reseeded:
            self.reset()
        elif self.run.done > plan.trials:  # the same run, as it stood at that many trials
            self.run, self.under_way = StudyRun(self.run.seed, plan.trials), False
            self.table.held = None
        if not self.experiments:
            self.under_way = False
        if self._table_source() != table:
            self.table.clear()

    # Running

    def start(self) -> None:
        if self.finished:
            self.reset()
        chooser = self.table.chooser
        self.table.held = chooser.sample if chooser else None
        self.under_way, self.table.pinned = bool(self.experiments), None

    def pause(self) -> None:
        """A game stays where it is, and deals come up to date."""
        if self.under_way and (chooser := self.table.chooser) and not chooser.plays_games:
            self.table.held = None
        self.under_way = False

    def reset(self) -> None:
        self.run = StudyRun(seed_or_new(self.plan.seed))
        self.under_way = False
        self.table.clear()

    def work(self) -> Work[Results] | None:
        """What should be computed now: the run if it is under way, or else any catching up."""
        if not self.under_way:
            return self.run.catch_up(self.experiments)
        slowly = self.plan.pace == "watch"
        return self.run.onward(self.experiments, self.plan.trials, slowly=slowly)

    def keep(self, results: Results) -> None:
        self.run.keep(results, self.plan.trials)

    def step(self, steps: int = 1) -> None:
        """A step is one more deal, and one more turn of each game.

        A game on the table that the run has already counted is played on to its end first.
        """
        chooser, finished = self.table.chooser, self.finished
        self.under_way, self.table.pinned = False, None
        replayed = chooser.next_turn() if chooser and steps == 1 else None
        stepped = [each for each in self._stepped if not (replayed and each.has_turns)]
        for _ in range(steps):
            self.run.step(stepped, self.plan.trials)
        if chooser := self.table.chooser:
            self.table.held = replayed or (chooser.another() if finished else chooser.after_step())

    # The table

    def find_example(self, value: int) -> Work[Sample | None]:
        """A layout for one bar of the plot: so many sets, or so many cards left."""
        source = self.run.result(self.plotted[self.source])
        if self.options.data == "histogram":
            return find_layout(source, value)
        return find_ending(tuple(dict.fromkeys([source, *self.results])), value)

    def _chooser(self, held: Sample | None) -> SampleChooser | None:
        if not (source := self.sources.get(self.source)):
            return None
        ahead = self.options.hide_answers and not self.under_way and not self.finished
        return SampleChooser(self.run.result(source), self.layout_size, ahead, held)

    def _table_source(self) -> object:
        return self.sources.get(self.source), self.layout_size

    # Exact counts

    @property
    def exact_key(self) -> tuple[int, str, int]:
        return self.plan.variant.features, self.plan.variant.rule, self.options.cards

    @property
    def exact_layouts(self) -> tuple[int, ...]:
        return self.exact.get(self.exact_key, ())

    @property
    def lacks_exact(self) -> bool:
        """Whether the plot wants exact counts that could be had, and are not yet known."""
        countable = self.options.cards <= most_exact_cards(self.plan.variant)
        return self.options.data == "histogram" and countable and not self.exact_layouts

    def count_exactly(self) -> Work[ExactCounts]:
        variant = self.plan.variant
        return exact_counts(self.options.cards, features=variant.features, rule=variant.rule)

    def keep_exact(self, counts: ExactCounts) -> None:
        if counts.layouts:
            self.exact[self.exact_key] = counts.layouts

    # Comparing

    @property
    def can_keep(self) -> bool:
        counted = any(result.position for result in self.run.results(self.plan.experiments))
        return counted and not self.comparisons.holds(self.plan, self.run)

    def keep_run(self) -> KeptRun:
        return self.comparisons.keep(self.plan, self.options.size, self.run)

    @property
    def our_class(self) -> OurClass:
        return self.comparisons.our_class

    def enter_class(self, groups: Groups) -> None:
        """Pupils' tallies are taken to be of the layouts that are plotted."""
        self.comparisons.enter_class(OurClass(groups, self.layout_size, self.plan.variant))

    @property
    def class_groups(self) -> Groups:
        """The groups to plot: none while the plot is about other layouts than they dealt."""
        same = self.our_class.dealt(self.layout_size, self.plan.variant)
        return self.our_class.counted if same else ()

    @property
    def class_summary(self) -> str:
        return self.our_class.summary(plotted=bool(self.class_groups))

    @property
    def repeats(self) -> Repeats | None:
        """The repeated samples that the plot needs, with as many tallies as are done."""
        options = self.options
        if options.data != "repeats" or not self.source:
            return None
        asked = Repeats(
            self.sources[self.source],
            self.run.seed,
            options.size,
            options.deals,
            options.batch,
        )
        return self._repeats if asked == self._repeats else asked

    def keep_repeats(self, repeats: Repeats) -> None:
        self._repeats = repeats

    # Storing

    class Saved(Struct, rename={"options": "lens", "our_class": "class"}):
        plan: StudyPlan
        options: PlotOptions
        runs: tuple[StudyRun.Saved, ...]
        """The first can be run on, and the rest are kept."""
        our_class: OurClass

    def saved(self) -> Saved:
        runs = (self.run.saved(), *(kept.saved for kept in self.comparisons.runs))
        return self.Saved(self.plan, self.options, runs, self.our_class)

    @classmethod
    def restored(cls, saved: Saved) -> "Study":
        """It opens paused."""
        study, (current, *kept) = cls(saved.plan, saved.options), saved.runs
        require(current.done <= saved.plan.trials, "a run within its plan")
        study.run = StudyRun.restored(current)
        study.comparisons = Comparisons(map(KeptRun.restored, kept), saved.our_class)
        return study
