"""Which of a run's layouts lies on the table."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from puzzlelab.setgame.cards import layout_text
from puzzlelab.setgame.notation import parse_cards
from puzzlelab.setgame.play.places import Places
from puzzlelab.setgame.simulation.checks import stored_count
from puzzlelab.setgame.simulation.replay import OPENING_SIZE, Sample
from puzzlelab.setgame.simulation.runs import Result
from puzzlelab.setgame.simulation.samples import (
    last_sample,
    next_sample,
    recent_sample,
    samples_of,
)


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
        return self.result.experiment.has_turns and self.size == OPENING_SIZE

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


def sample_json(sample: Sample | None) -> dict[str, object] | None:
    if sample is None:
        return None
    return {
        "cards": layout_text(sample.layout),
        "taken": layout_text(sample.taken or ()),
        "trial": sample.trial,
        "turn": sample.turn,
        "deck_left": sample.deck_left,
    }


def stored_sample(stored: Mapping[str, Any] | None) -> Sample | None:
    if stored is None:
        return None
    trial, turn, deck_left = (
        None if stored[key] is None else stored_count(stored[key])
        for key in ("trial", "turn", "deck_left")
    )
    taken = None
    if stored["taken"]:
        first, second, third = parse_cards(stored["taken"])
        taken = (first, second, third)
    layout = parse_cards(stored["cards"]) if stored["cards"] else ()
    return Sample(layout, trial, turn, taken, deck_left)
