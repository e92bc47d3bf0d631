"""A *study* is all that Simulate holds: a plan, its run, the runs kept, and the cards on the table.

It starts no threads. It says what work is wanted, and is given that work's snapshots.
"""

from dataclasses import replace

from msgspec import Struct

from puzzlelab.common.seeds import seed_or_new
from puzzlelab.common.work import Work
from puzzlelab.setgame.simulation.counts import pooled
from puzzlelab.setgame.simulation.exact import (
    ExactCounts,
    exact_counts,
    known_chance_of_no_set,
    most_exact_cards,
)
from puzzlelab.setgame.simulation.experiments import Experiment, HistogramExperiment
from puzzlelab.setgame.simulation.replay import Sample
from puzzlelab.setgame.simulation.runs import Results, watched_growth
from puzzlelab.setgame.study.luck import Luck
from puzzlelab.setgame.study.our_class import Groups, OurClass
from puzzlelab.setgame.study.plan import PlotOptions, StudyPlan, game_with, tables_meeting
from puzzlelab.setgame.study.repeats import Repeats
from puzzlelab.setgame.study.runs import CURRENT, PREVIOUS, Comparisons, KeptRun, StudyRun
from puzzlelab.setgame.study.table import SampleChooser, SampleTable, find_ending, find_layout
from puzzlelab.setgame.variants import EXTRA_CARDS, USUAL, Variant
from puzzlelab.storage.values import require

STUCK_CARDS = USUAL.table + EXTRA_CARDS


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
        self.previous: KeptRun | None = None
        """The answer to the question before this one, until it is kept or let go."""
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
        often_met = self.layout_size <= self.plan.variant.table + EXTRA_CARDS
        watching = often_met and self.options.data != "repeats"
        games = (key for key, each in sources.items() if each.has_turns and watching)
        return next(games, next(iter(sources), ""))

    @property
    def plotted(self) -> dict[str, Experiment]:
        """The experiments that the chosen plot draws, by key."""
        if self.options.data == "whole result":
            return self.plan.whole_result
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
        done = min(self.run.done, max((each.position for each in self.results), default=0))
        if self.plan.pace == "watch":
            return watched_growth(done) / watched_growth(self.plan.trials)
        return done / self.plan.trials

    def change(self, plan: StudyPlan, options: PlotOptions) -> None:
        """Carry on with what is now asked for, keeping every result that still holds."""
        reseeded, table = plan.seed != self.plan.seed, self._table_source()
        if reseeded and self.can_keep:
            self.previous = replace(self.current, number=PREVIOUS)
        self.table.let_guess(options.hide_answers)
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

    # Asking

    def ask(self, cards: int, variant: Variant | None = None) -> None:
        """Ask about so many cards, and begin to answer. The last answer stays, for comparison.

        With no variant given, the deck and rule stay, and the game is one that meets these cards.
        """
        variant = variant or self._game_with(cards, self.plan.variant)
        if (cards, variant) == (self.layout_size, self.plan.variant):
            return
        before, on_table = self.current, self.table.places.cards
        # An answer that was passed over, as when a key is held, does not displace a whole one.
        whole = self.under_way or self.run.is_level(self.plan.experiments)
        if whole and self.can_keep:
            self.previous = replace(before, number=PREVIOUS)
        elif whole or (self.previous and self.previous.question == (variant, cards)):
            self.previous = None
        plan = self.plan.asking(cards, variant, instead_of=self.layout_size)
        self.change(plan, replace(self.options, size=cards, cards=cards))
        self.table.deal_to(self.layout_size, on_table, variant, self.run.seed)
        if self.experiments and not self.options.hide_answers:
            self.run.answer(self.experiments, plan.trials)

    def ask_of(self, variant: Variant) -> None:
        """Ask about another deck or rule, at its usual table.

        A number of cards that the user chose stays, if so many can be without a set.
        """
        cards = self.layout_size
        chosen = cards != self.plan.variant.usual_table
        if chosen and variant.set_size <= cards <= variant.set_free_bound:
            self.ask(cards, self._game_with(cards, variant))
        else:
            self.ask(variant.table, variant)

    def _game_with(self, cards: int, variant: Variant) -> Variant:
        return game_with(cards, variant, as_table=self.options.data in ("games", "table sizes"))

    def ask_about_being_stuck(self) -> None:
        """The usual game's 15 cards, with a table on which its players were really stuck."""
        plan = replace(self.plan, ticked=self.plan.ticked | {"game_first"})
        self.change(plan, replace(self.options, plot="odds", source=""))
        self.ask(STUCK_CARDS, USUAL)
        self.table.clear()

    @property
    def is_stuck(self) -> bool:
        """Whether the question is the one that `ask_about_being_stuck` asks."""
        asked = self.plan.variant, self.layout_size, self.options.plot
        return asked == (USUAL, STUCK_CARDS, "odds") and "game_first" in self.plan.ticked

    @property
    def tables(self) -> list[int]:
        """The table sizes of the games that meet the cards asked about."""
        if not self.options.plots_size:
            return []
        return tables_meeting(self.layout_size, self.plan.variant)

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
    def current(self) -> KeptRun:
        """The run as it stands now, in the form of a kept one."""
        copy = self.run.copy(self.plan.experiments)
        return KeptRun(CURRENT, "", self.plan, self.options.size, copy)

    @property
    def earlier(self) -> list[KeptRun]:
        """The runs on show beside the current one. One that it repeats is not drawn twice."""
        current, runs = self.current, (*self.comparisons.shown, *filter(None, [self.previous]))
        return [each for each in runs if not current.repeats(each)]

    def title_of(self, run: KeptRun) -> str:
        current = self.current
        if run.number == CURRENT:
            named = (each for each in self.comparisons.shown if each.is_named)
            run = next(filter(current.repeats, named), run)
        beside = [] if run.number > 0 and current.repeats(run) else [current]
        return run.title_among([*self.earlier, *beside])

    @property
    def is_counted(self) -> bool:
        return any(result.position for result in self.run.results(self.plan.experiments))

    @property
    def can_keep(self) -> bool:
        return self.is_counted and not self.comparisons.holds(self.current)

    def keep_run(self) -> KeptRun:
        return self.comparisons.keep(self.current)

    def keep_previous(self) -> KeptRun:
        assert self.previous
        kept, self.previous = self.comparisons.keep(self.previous), None
        return kept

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
        said = self.our_class.summary(plotted=bool(self.class_groups))
        return f"{said} {luck.verdict}" if (luck := self.class_luck) else said

    @property
    def class_luck(self) -> Luck | None:
        """Our class's count against the chance in a fresh deal, where that may be told."""
        if not self.class_groups or self.options.hide_answers:
            return None
        size, ours = self.layout_size, pooled(group.tally for group in self.class_groups)
        chance = known_chance_of_no_set(size, self.plan.variant)
        if chance is not None:
            return Luck(ours, float(chance))
        dealt = self.run.result(self.plan.offered["opening"]).tally(size)
        # The simulation must be much surer than the class, or its own luck would count too.
        return (
            Luck(ours, dealt.no_set_share)
            if dealt and dealt.layouts >= 100 * ours.layouts
            else None
        )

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
