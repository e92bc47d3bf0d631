"""A study's *subject*: the experiments that follow from its plan and its lens together."""

from dataclasses import dataclass, replace
from functools import cached_property

from puzzlelab.setgame.simulation.experiments import ByTable, Experiment, Histogram
from puzzlelab.setgame.simulation.plan import PICKS_BY_KEY, REPEAT_PLOTS, Lens, Plan


@dataclass(frozen=True)
class Subject:
    plan: Plan
    lens: Lens

    @classmethod
    def fitted(cls, plan: Plan, lens: Lens) -> "Subject":
        """With sizes that the plan has: the odds can be plotted only where they are tallied."""
        sizes, variant = plan.tallied_sizes, plan.variant
        size = next(size for size in (lens.size, variant.table, sizes[0]) if size in sizes)
        return cls(plan, replace(lens, size=size, cards=min(lens.cards, variant.most_cards)))

    def changed(self, plan: Plan, lens: Lens) -> "Subject":
        """Another variant is looked at through its own table size."""
        if plan.variant != self.plan.variant:
            lens = replace(lens, size=plan.variant.table, cards=plan.variant.table)
        return self.fitted(plan, lens)

    @property
    def size(self) -> int:
        """How many cards the chosen plot is about."""
        if self.lens.plots_size:
            return self.lens.size
        return self.lens.cards if self.lens.plot == "histogram" else self.plan.variant.table

    @cached_property
    def histogram(self) -> Histogram:
        return Histogram(self.lens.cards, self.plan.variant)

    @cached_property
    def sources(self) -> dict[str, Experiment]:
        """The experiments whose layouts may go on the table, by key."""
        if self.lens.plot == "histogram":
            return {Histogram.name: self.histogram}
        return {
            key: each
            for key, each in self.plan.offered.items()
            if key in self.plan.ticked
            and self.size in each.tallied_sizes
            and (each.has_turns or self.lens.plots_size)
        }

    @cached_property
    def by_table(self) -> dict[str, ByTable]:
        """One for each game that is ticked."""
        picks = ((key, pick) for key, pick in PICKS_BY_KEY.items() if key in self.plan.ticked)
        return {key: ByTable(pick, self.plan.variant) for key, pick in picks}

    @property
    def plotted(self) -> dict[str, Experiment]:
        """The experiments that the chosen plot draws, by key."""
        return {**self.by_table} if self.lens.plot == "table" else self.sources

    @cached_property
    def stepped(self) -> list[Experiment]:
        """Those that a step moves on. Any other just catches up."""
        return list(dict.fromkeys([*self.plan.experiments, *self.sources.values()]))

    @cached_property
    def experiments(self) -> list[Experiment]:
        """All that run: those ticked, and any that only the chosen plot needs."""
        return list(dict.fromkeys([*self.stepped, *self.plotted.values()]))

    @property
    def source(self) -> str:
        """The key of the experiment on the table, which is also the one that is repeated.

        Unless one is chosen, a game is the best to watch and a deal the best to repeat.
        """
        if self.lens.source in self.sources:
            return self.lens.source
        watching = self.size == self.plan.variant.table and self.lens.plot not in REPEAT_PLOTS
        games = (key for key, each in self.sources.items() if each.has_turns and watching)
        return next(games, next(iter(self.sources), ""))

    @property
    def on_table(self) -> Experiment | None:
        return self.sources.get(self.source)
