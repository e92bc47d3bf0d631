"""Play's model: a match for each mode, so that none is lost by turning to another."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import Any, Self

from puzzlelab.countdown.play.attempt import Attempt
from puzzlelab.countdown.play.match import Match, Mode, Setup
from puzzlelab.countdown.puzzle import Puzzle

_FROM_PROGRESS = (Mode.PRACTICE, Mode.REPLAY)
"""Modes that are on offer only once they have been asked for."""


class Matches:
    def __init__(self, setup: Setup) -> None:
        self.present = Match(setup)
        self._by_mode = {Mode.FREE: self.present}
        self._replaced: list[Match] = []
        """Kept until `newly_ended` has seen their last rounds."""

    @property
    def modes(self) -> list[Mode]:
        """Those on offer."""
        return [mode for mode in Mode if mode not in _FROM_PROGRESS or mode in self._by_mode]

    @property
    def _sets_the_tiles(self) -> bool:
        """Whether the present tiles and level are also those of matches yet to begin."""
        return self.present.mode.draws and self.present.mode is not Mode.PRACTICE

    @property
    def usual_setup(self) -> Setup:
        return (self.present if self._sets_the_tiles else self._by_mode[Mode.FREE]).setup

    def turn_to(self, mode: Mode, today: date) -> None:
        """The clock of the match that is left stops."""
        if mode is not self.present.mode:
            self.pause()
        match = self._by_mode.get(mode)
        if match and not outdated(match, today):
            self.present = match
        else:
            self._begin(Match(self.usual_setup, mode, today if mode is Mode.DAILY else None))

    def pause(self) -> None:
        if self.present.attempt:
            self.present.attempt.pause()

    def move_on(self, today: date) -> None:
        """From the last round to the summary. From there to another match like it if there can
        be one, and otherwise to free play."""
        over = self.present
        if not over.closed and over.mode is not Mode.DAILY:
            over.close()
            return
        if over.mode.draws:
            self._begin(Match(over.setup, over.mode))
        else:
            self.turn_to(over.mode if outdated(over, today) else Mode.FREE, today)
        if over.mode is Mode.REPLAY:
            self._replaced.append(self._by_mode.pop(over.mode))

    def replay(self, puzzles: Sequence[Puzzle]) -> None:
        """A round that an earlier replay left unfinished comes first."""
        self.pause()
        before = self._by_mode.get(Mode.REPLAY)
        left = [before.attempts.pop()] if before and before.in_mid_round else []
        first = [attempt.round.puzzle for attempt in left]
        rest = [puzzle for puzzle in puzzles if puzzle not in first]
        self._begin(Match(self.usual_setup, Mode.REPLAY, puzzles=first + rest))
        self.present.attempts = left

    def practise(self, setup: Setup) -> None:
        """No other mode is touched, and a round of practice that was left unfinished waits."""
        self.pause()
        self.present = self._by_mode.setdefault(Mode.PRACTICE, Match(setup, Mode.PRACTICE))
        self.present.change_setup(setup)

    def forget(self) -> None:
        """What goes with the history: the running scores, the missed rounds and the summaries."""
        for mode, match in list(self._by_mode.items()):
            if mode.endless:
                match.attempts = [attempt for attempt in match.attempts if not attempt.verdict]
            elif mode is Mode.REPLAY:
                del self._by_mode[mode]
            elif match.over and mode.draws:
                self._by_mode[mode] = Match(match.setup, mode)
        self.present = self._by_mode.get(self.present.mode, self._by_mode[Mode.FREE])

    def _begin(self, match: Match) -> None:
        if before := self._by_mode.get(match.mode):
            before.leave_round()
            self._replaced.append(before)
        self._by_mode[match.mode] = self.present = match

    def change_setup(self, setup: Setup) -> bool:
        """Whether the present match needs a round laid out. The clock is the same in all, but
        another that has begun keeps its own tiles and level."""
        present = self.present
        other_rounds = present.setup.with_clock_of(setup) != setup
        if other_rounds and present.closed and present.mode.draws:
            self._begin(Match(present.setup, present.mode))
        for match in self._by_mode.values():
            if match is not self.present:
                waiting = not match.played and match.mode is not Mode.PRACTICE
                follows = other_rounds and waiting and self._sets_the_tiles
                if match.change_setup(setup if follows else match.setup.with_clock_of(setup)):
                    match.leave_round()
        return self.present.change_setup(setup)

    def give_way_to(self, other: "Matches") -> None:
        """A round in play is abandoned, unless it goes on in the other."""
        going_on = {match.attempt.id for match in other._by_mode.values() if match.attempt}
        for match in self._by_mode.values():
            if match.attempt and match.attempt.id not in going_on:
                match.leave_round()

    def newly_ended(self) -> Iterator[tuple[Match, Attempt]]:
        """Each round comes once, and never one that had ended when it was stored."""
        matches, self._replaced = [*self._replaced, *self._by_mode.values()], []
        for match in matches:
            for attempt in match.attempts:
                if attempt.newly_ended:
                    attempt.newly_ended = False
                    yield match, attempt

    def to_json(self) -> dict[str, Any]:
        """Free play's rounds are at the top, where they were before there were modes."""
        others = [match for match in self._by_mode.values() if match.mode is not Mode.FREE]
        return {
            "setup": self._by_mode[Mode.FREE].setup.to_json(),
            "attempts": self._by_mode[Mode.FREE].to_json()["attempts"],
            "matches": [match.to_json() for match in others],
            "mode": self.present.mode.value,
        }

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> Self:
        setup = Setup.from_json(saved["setup"])
        matches = cls(setup)
        free = {"mode": Mode.FREE, "attempts": saved["attempts"]}
        for each in (free, *saved.get("matches", ())):
            match = Match.from_json(each, setup)
            matches._by_mode[match.mode] = match
        matches.present = matches._by_mode[Mode(saved.get("mode", Mode.FREE))]
        return matches


def outdated(match: Match, today: date) -> bool:
    """Whether it is another day's round. One that is in play may be finished."""
    return match.day not in (None, today) and not match.in_mid_round
