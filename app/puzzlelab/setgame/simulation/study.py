"""A *study* is all that Simulate holds: a plan, its run, a lens, and the cards on the table.

It starts no threads. It says what work is wanted, and is given that work's snapshots.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from puzzlelab.common.errors import InputError
from puzzlelab.common.seeds import seed_or_new
from puzzlelab.common.wording import phrase
from puzzlelab.common.work import Work
from puzzlelab.setgame.cards import Group
from puzzlelab.setgame.play.places import Places
from puzzlelab.setgame.simulation.checks import stored_count
from puzzlelab.setgame.simulation.exact import MOST_EXACT_CARDS, ExactCounts
from puzzlelab.setgame.simulation.experiments import Experiment, Histogram
from puzzlelab.setgame.simulation.plan import Lens, Plan
from puzzlelab.setgame.simulation.replay import OPENING_SIZE, Sample
from puzzlelab.setgame.simulation.runs import Results, watched_growth
from puzzlelab.setgame.simulation.samples import find_ending, find_layout
from puzzlelab.setgame.simulation.showing import Showing, sample_json, stored_sample
from puzzlelab.setgame.simulation.study_run import Run


class Study:
    def __init__(self, plan: Plan | None = None, lens: Lens | None = None) -> None:
        self.plan = plan or Plan()
        self.lens = _fitted(lens or Lens(), self.plan)
        self.run = Run(seed_or_new(self.plan.seed))
        self.under_way = False
        self.exact: dict[int, tuple[int, ...]] = {}
        """Layouts by their number of sets, for each size that has been counted exactly."""
        self.pinned: Sample | None = None
        """A layout that someone asked for, which stays on the table."""
        self._held: Sample | None = None
        self._asked_about: Sample | None = None
        self._set_asked_for = 0

    # What is being studied

    @property
    def plotted(self) -> dict[str, Experiment]:
        """The experiments that the chosen plot draws, by key."""
        if self.lens.plot == "histogram":
            return {Histogram.name: Histogram(self.lens.cards)}
        return {
            key: each
            for key, each in self.plan.offered.items()
            if key in self.plan.ticked
            and self.lens.layout_size in each.tallied_sizes
            and (each.has_turns or self.lens.plot == "odds")
        }

    @property
    def experiments(self) -> list[Experiment]:
        """All that run: those ticked, and the histogram while it is plotted."""
        return list(dict.fromkeys([*self.plan.experiments, *self.plotted.values()]))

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

    def change(self, plan: Plan, lens: Lens) -> None:
        """Carry on with what is now asked for, keeping every result that still holds."""
        reseeded, table = plan.seed != self.plan.seed, self._table_subject()
        if lens.hide_answers != self.lens.hide_answers:
            self._asked_about = None
            if (showing := self._showing) and showing.result.turns:
                self._held = None  # a game being stepped is shown one turn ahead, or not
        self.plan, self.lens = plan, _fitted(lens, plan)
        if reseeded:
            self.reset()
        elif self.run.done > plan.trials:  # the same run, as it stood at that many trials
            self.run, self.under_way, self._held = Run(self.run.seed, plan.trials), False, None
        if not self.experiments:
            self.under_way = False
        if self._table_subject() != table:
            self.pinned = self._held = None

    # Running

    def start(self) -> None:
        if self.finished:
            self.reset()
        showing = self._showing
        self._held = showing.sample if showing else None
        self.under_way, self.pinned = bool(self.experiments), None

    def pause(self) -> None:
        """A game stays where it is, and deals come up to date."""
        if self.under_way and (showing := self._showing) and not showing.plays_games:
            self._held = None
        self.under_way = False

    def reset(self) -> None:
        self.run = Run(seed_or_new(self.plan.seed))
        self.under_way = False
        self.pinned = self._held = self._asked_about = None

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
        showing, finished = self._showing, self.finished
        self.under_way, self.pinned = False, None
        replayed = showing.next_turn() if showing and steps == 1 else None
        stepped = [each for each in self.experiments if not (replayed and each.has_turns)]
        for _ in range(steps):
            self.run.step(stepped, self.plan.trials)
        if showing := self._showing:
            self._held = replayed or (showing.another() if finished else showing.after_step())

    # The table

    @property
    def source(self) -> str:
        """The key of the experiment on the table. Unless one is chosen, a game is preferred."""
        plotted = self.plotted
        if self.lens.source in plotted:
            return self.lens.source
        whole_games = self.lens.layout_size == OPENING_SIZE
        games = (key for key, each in plotted.items() if each.has_turns and whole_games)
        return next(games, next(iter(plotted), ""))

    @property
    def sample(self) -> Sample | None:
        showing = self._showing
        return self.pinned or (showing.sample if showing else None)

    @property
    def places(self) -> Places:
        showing = None if self.pinned else self._showing
        if showing and showing.sample:
            return showing.places(showing.sample)
        return Places.laid(self.pinned.layout if self.pinned else ())

    @property
    def conceals_sets(self) -> bool:
        """A class is guessing, or the layout has not been counted yet; and nobody has asked."""
        sample, showing = self.sample, self._showing
        if sample is None or sample == self._asked_about:
            return False
        uncounted = showing is not None and not self.pinned and not showing.is_counted(sample)
        return self.lens.hide_answers or uncounted

    @property
    def marked_set(self) -> Group | None:
        sample = self.sample
        if not sample or not sample.sets or self.conceals_sets:
            return None
        return sample.sets[self._set_asked_for if sample == self._asked_about else 0]

    def mark_next_set(self) -> None:
        """Reveal the first set if they are concealed, or else go round to the next."""
        if sample := self.sample:
            marked = self.marked_set
            following = (sample.sets.index(marked) + 1) % len(sample.sets) if marked else 0
            self._asked_about, self._set_asked_for = sample, following

    def move_table_on(self) -> None:
        """While the run is under way: the next turn of the game on the table, or a new deal."""
        if not self.pinned and (showing := self._showing):
            self._held = showing.while_running()

    def find_example(self, value: int) -> Work[Sample | None]:
        """A layout for one bar of the plot: so many sets, or so many cards left."""
        source = self.run.result(self.plotted[self.source])
        if self.lens.plot == "histogram":
            return find_layout(source, value)
        return find_ending(tuple(dict.fromkeys([source, *self.results])), value)

    @property
    def _showing(self) -> Showing | None:
        if not (source := self.plotted.get(self.source)):
            return None
        ahead = self.lens.hide_answers and not self.under_way and not self.finished
        return Showing(self.run.result(source), self.lens.layout_size, ahead, self._held)

    def _table_subject(self) -> object:
        return self.plotted.get(self.source), self.lens.layout_size

    # Exact counts

    @property
    def lacks_exact(self) -> bool:
        """Whether the plot wants exact counts that could be had, and are not yet known."""
        cards = self.lens.cards
        countable = self.lens.plot == "histogram" and cards <= MOST_EXACT_CARDS
        return countable and cards not in self.exact

    def keep_exact(self, counts: ExactCounts) -> None:
        if counts.layouts:
            self.exact[counts.cards] = counts.layouts

    # Storing

    def to_json(self) -> dict[str, object]:
        """The first of `runs` is the one that can be run on."""
        return {
            "plan": self.plan.to_json(),
            "lens": self.lens.to_json(),
            "runs": [self.run.to_json()],
            "exact": {str(cards): list(layouts) for cards, layouts in self.exact.items()},
            "pinned": sample_json(self.pinned),
            "held": sample_json(self._held),
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Study":
        """It opens paused."""
        try:
            study = cls(Plan.from_json(stored["plan"]), Lens.from_json(stored["lens"]))
            study.run = Run.from_json(stored["runs"][0])
            for cards, layouts in stored["exact"].items():
                study.exact[int(cards)] = tuple(map(stored_count, layouts))
            study.pinned, study._held = map(stored_sample, (stored["pinned"], stored["held"]))
        except InputError:
            raise
        except (LookupError, TypeError, ValueError, AttributeError):
            raise InputError(phrase("This is not a whole study.")) from None
        return study


def _fitted(lens: Lens, plan: Plan) -> Lens:
    """The odds can be plotted only for a size that some experiment tallies."""
    sizes = plan.tallied_sizes
    return lens if lens.size in sizes else replace(lens, size=sizes[0])
