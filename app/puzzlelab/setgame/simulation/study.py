"""A *study* is all that Simulate holds: a plan, its run, a lens, and the cards on the table.

It starts no threads. It says what work is wanted, and is given that work's snapshots.
"""

from collections.abc import Mapping
from typing import Any

from puzzlelab.common.errors import InputError
from puzzlelab.common.seeds import seed_or_new
from puzzlelab.common.wording import phrase
from puzzlelab.common.work import Work
from puzzlelab.setgame.simulation.checks import stored_count
from puzzlelab.setgame.simulation.class_tallies import ClassGroup, OurClass
from puzzlelab.setgame.simulation.exact import ExactCounts, exact_counts, most_exact_cards
from puzzlelab.setgame.simulation.experiments import Experiment
from puzzlelab.setgame.simulation.plan import REPEAT_PLOTS, Lens, Plan
from puzzlelab.setgame.simulation.repeats import Repeats
from puzzlelab.setgame.simulation.replay import Sample
from puzzlelab.setgame.simulation.runs import Results, watched_growth
from puzzlelab.setgame.simulation.samples import find_ending, find_layout
from puzzlelab.setgame.simulation.shelf import Kept, Shelf
from puzzlelab.setgame.simulation.showing import Showing, Tabletop
from puzzlelab.setgame.simulation.study_run import Run
from puzzlelab.setgame.simulation.subject import Subject


class Study:
    def __init__(self, plan: Plan | None = None, lens: Lens | None = None) -> None:
        self.subject = Subject.fitted(plan or Plan(), lens or Lens())
        self.run = Run(seed_or_new(self.plan.seed))
        self.under_way = False
        self.exact: dict[tuple[int, str, int], tuple[int, ...]] = {}
        """Layouts by their number of sets, for each deck, rule and size counted exactly."""
        self.table = Tabletop(self._showing)
        self.table.let_guess(self.lens.hide_answers)
        self.shelf = Shelf()
        self.our_class = OurClass()
        self._repeats: Repeats | None = None

    # What is being studied

    @property
    def plan(self) -> Plan:
        return self.subject.plan

    @property
    def lens(self) -> Lens:
        return self.subject.lens

    @property
    def experiments(self) -> list[Experiment]:
        return self.subject.experiments

    @property
    def results(self) -> Results:
        return self.run.results(self.subject.plotted.values())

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

    def change(self, plan: Plan, lens: Lens) -> None:
        """Carry on with what is now asked for, keeping every result that still holds."""
        reseeded, table = plan.seed != self.plan.seed, self._table_subject()
        self.table.let_guess(lens.hide_answers)
        self.subject = self.subject.changed(plan, lens)
        if reseeded:
            self.reset()
        elif self.run.done > plan.trials:  # the same run, as it stood at that many trials
            self.run, self.under_way = Run(self.run.seed, plan.trials), False
            self.table.held = None
        if not self.experiments:
            self.under_way = False
        if self._table_subject() != table:
            self.table.clear()

    # Running

    def start(self) -> None:
        if self.finished:
            self.reset()
        showing = self.table.showing
        self.table.held = showing.sample if showing else None
        self.under_way, self.table.pinned = bool(self.experiments), None

    def pause(self) -> None:
        """A game stays where it is, and deals come up to date."""
        if self.under_way and (showing := self.table.showing) and not showing.plays_games:
            self.table.held = None
        self.under_way = False

    def reset(self) -> None:
        self.run = Run(seed_or_new(self.plan.seed))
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
        showing, finished = self.table.showing, self.finished
        self.under_way, self.table.pinned = False, None
        replayed = showing.next_turn() if showing and steps == 1 else None
        stepped = [each for each in self.subject.stepped if not (replayed and each.has_turns)]
        for _ in range(steps):
            self.run.step(stepped, self.plan.trials)
        if showing := self.table.showing:
            self.table.held = replayed or (showing.another() if finished else showing.after_step())

    # The table

    def find_example(self, value: int) -> Work[Sample | None]:
        """A layout for one bar of the plot: so many sets, or so many cards left."""
        source = self.run.result(self.subject.plotted[self.subject.source])
        if self.lens.plot == "histogram":
            return find_layout(source, value)
        return find_ending(tuple(dict.fromkeys([source, *self.results])), value)

    def _showing(self, held: Sample | None) -> Showing | None:
        if not (source := self.subject.on_table):
            return None
        ahead = self.lens.hide_answers and not self.under_way and not self.finished
        return Showing(self.run.result(source), self.subject.size, ahead, held)

    def _table_subject(self) -> object:
        return self.subject.on_table, self.subject.size

    # Exact counts

    @property
    def exact_key(self) -> tuple[int, str, int]:
        return self.plan.variant.features, self.plan.variant.rule, self.lens.cards

    @property
    def exact_layouts(self) -> tuple[int, ...]:
        return self.exact.get(self.exact_key, ())

    @property
    def lacks_exact(self) -> bool:
        """Whether the plot wants exact counts that could be had, and are not yet known."""
        countable = self.lens.cards <= most_exact_cards(self.plan.variant)
        return self.lens.plot == "histogram" and countable and not self.exact_layouts

    def count_exactly(self) -> Work[ExactCounts]:
        variant = self.plan.variant
        return exact_counts(self.lens.cards, features=variant.features, rule=variant.rule)

    def keep_exact(self, counts: ExactCounts) -> None:
        if counts.layouts:
            self.exact[self.exact_key] = counts.layouts

    # Comparing

    @property
    def can_keep(self) -> bool:
        counted = any(result.position for result in self.run.results(self.plan.experiments))
        return counted and not self.shelf.holds(self.plan, self.run)

    def keep_run(self) -> Kept:
        return self.shelf.keep(self.plan, self.lens.size, self.run)

    def enter_class(self, text: str) -> None:
        """Pupils' tallies are taken to be of the layouts that are plotted."""
        self.our_class = OurClass(text, self.subject.size, self.plan.variant)

    @property
    def class_groups(self) -> tuple[ClassGroup, ...]:
        """None, while the plot is about other layouts than the class dealt."""
        same = self.our_class.dealt(self.subject.size, self.plan.variant)
        return self.our_class.tallies.groups if same else ()

    @property
    def repeats(self) -> Repeats | None:
        """What the plot wants, with as many tallies as are done."""
        lens = self.lens
        if lens.plot not in REPEAT_PLOTS or not self.subject.source:
            return None
        asked = Repeats(
            self.subject.sources[self.subject.source],
            self.run.seed,
            lens.size,
            lens.deals,
            lens.batch,
        )
        return self._repeats if asked == self._repeats else asked

    def keep_repeats(self, repeats: Repeats) -> None:
        self._repeats = repeats

    # Storing

    def to_json(self) -> dict[str, object]:
        """The first of `runs` is the one that can be run on, and the rest are kept."""
        return {
            "plan": self.plan.to_json(),
            "lens": self.lens.to_json(),
            "runs": [self.run.to_json(), *(kept.as_json for kept in self.shelf.runs)],
            "class": self.our_class.to_json(),
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Study":
        """It opens paused. Whatever is damaged raises InputError."""
        try:
            study = cls(Plan.from_json(stored["plan"]), Lens.from_json(stored["lens"]))
            current, *kept = stored["runs"]
            study.run, study.shelf = Run.from_json(current), Shelf(map(Kept.from_json, kept))
            study.our_class = OurClass.from_json(stored["class"])
        except InputError:
            raise
        except (LookupError, TypeError, ValueError, AttributeError):
            raise InputError(phrase("This is not a whole study.")) from None
        stored_count(study.run.done, study.plan.trials)
        return study
