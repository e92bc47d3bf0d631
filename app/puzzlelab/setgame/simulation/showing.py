"""Which of a run's layouts lies on the table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from puzzlelab.setgame.cards import Group, Layout
from puzzlelab.setgame.play.places import Places
from puzzlelab.setgame.simulation.replay import Sample
from puzzlelab.setgame.simulation.runs import Result
from puzzlelab.setgame.simulation.samples import (
    last_sample,
    next_sample,
    recent_sample,
    samples_of,
)
from puzzlelab.setgame.variants import USUAL, Variant


@dataclass(frozen=True)
class Showing:
    """How the table follows one result."""

    result: Result
    size: int
    ahead: bool
    """A class that is guessing looks at the next layout, which the tallies cannot give away."""
    held: Sample | None
    """Where the table has got to, if it is not simply keeping up with the result."""

    @property
    def plays_games(self) -> bool:
        return self.result.experiment.has_turns and self.size == self.result.variant.table

    @cached_property
    def sample(self) -> Sample | None:
        result, size = self.result, self.size
        if self.held:
            return self.held
        if (self.ahead or not result.position) and (coming := next_sample(result, size)):
            return coming
        if result.turns:
            return last_sample(result, size)
        return recent_sample(result, size, 1 if self.plays_games else result.trials)

    def is_counted(self, sample: Sample) -> bool:
        """Whether the tallies have got as far as this layout."""
        reached = (self.result.trials + 1, self.result.turns)
        return sample.trial is None or (sample.trial, sample.turn or 1) <= reached

    def places(self, sample: Sample) -> Places:
        """In a game, each card lies where it has lain since it was dealt."""
        if not (sample.trial and sample.turn):
            return Places.laid(sample.layout)
        turns = samples_of(self.result, sample.trial - 1, self.size)[: sample.turn]
        return Places.after(turn.layout for turn in turns)

    def after_step(self) -> Sample | None:
        """Where a step of the result leaves the table. Only a game needs holding there."""
        if not self.result.experiment.has_turns:
            return None
        return (next_sample if self.ahead else last_sample)(self.result, self.size)

    def next_turn(self) -> Sample | None:
        """The next turn of the game on the table, if that game has been counted and goes on."""
        now = self.sample
        if not (now and now.trial and now.turn and now.trial <= self.result.trials):
            return None
        return next(iter(samples_of(self.result, now.trial - 1, self.size)[now.turn :]), None)

    def while_running(self) -> Sample | None:
        """A game is played to its end before the newest is begun. Deals just keep up."""
        now, trials = self.sample, self.result.trials
        if not self.plays_games:
            return recent_sample(self.result, self.size, trials) or now
        if now and now.trial and now.trial < trials:
            return self.next_turn() or recent_sample(self.result, self.size, trials)
        return self.next_turn() or now

    def another(self) -> Sample | None:
        """Something else to see once nothing is left to count: an earlier trial, and so round."""
        now = self.sample
        earlier = now and now.trial and recent_sample(self.result, self.size, now.trial - 1)
        return earlier or recent_sample(self.result, self.size, self.result.trials)


class Tabletop:
    """The layout on the table, and which of its sets is marked."""

    def __init__(self, showing: Callable[[Sample | None], Showing | None]) -> None:
        """`showing` says what the table now follows, given where it is held."""
        self._showing = showing
        self.pinned: Sample | None = None
        """A layout that someone asked for, which stays."""
        self.held: Sample | None = None
        self.guessing = False
        self._asked_about: Sample | None = None
        self._set_asked_for = 0

    @property
    def showing(self) -> Showing | None:
        return self._showing(self.held)

    @property
    def sample(self) -> Sample | None:
        showing = self.showing
        return self.pinned or (showing.sample if showing else None)

    @property
    def places(self) -> Places:
        showing = None if self.pinned else self.showing
        if showing and showing.sample:
            return showing.places(showing.sample)
        return Places.laid(self.pinned.layout if self.pinned else ())

    @property
    def conceals_sets(self) -> bool:
        """A class is guessing, or the layout has not been counted yet; and nobody has asked."""
        sample, showing = self.sample, self.showing
        if sample is None or sample == self._asked_about:
            return False
        uncounted = showing is not None and not self.pinned and not showing.is_counted(sample)
        return self.guessing or uncounted

    @property
    def marked_set(self) -> Group | None:
        sample = self.sample
        if not sample or not sample.sets or self.conceals_sets:
            return None
        return sample.sets[self._set_asked_for if sample == self._asked_about else 0]

    def mark_next_set(self) -> None:
        """Reveal the first set if they are concealed, or else go round to the next."""
        if sample := self.sample:
            marked = self._set_asked_for if sample == self._asked_about else 0
            following = (marked + 1) % len(sample.sets) if self.marked_set else 0
            self._asked_about, self._set_asked_for = sample, following

    def let_guess(self, guessing: bool) -> None:
        if guessing != self.guessing:
            self.guessing, self._asked_about = guessing, None
            if (showing := self.showing) and showing.result.turns:
                self.held = None  # a game being stepped is shown one turn ahead, or not

    def pin_layout(self, layout: Layout, variant: Variant) -> None:
        """Cards from another deck than the variant's are read by the usual rule."""
        decks = (variant, USUAL, Variant(5))
        self.pinned = Sample(layout, variant=next(v for v in decks if set(layout) <= set(v.deck)))

    def move_on(self) -> None:
        """While a run is under way: the next turn of the game on the table, or a new deal."""
        if not self.pinned and (showing := self.showing):
            self.held = showing.while_running()

    def clear(self) -> None:
        self.pinned = self.held = self._asked_about = None
