"""Play's model: a match for each mode, so that none is lost by turning to another."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import Any, Self

from puzzlelab.countdown.play.attempt import Attempt
from puzzlelab.countdown.play.match import Match, Mode, Setup
from puzzlelab.countdown.puzzle import Puzzle


class Matches:
    def __init__(self, setup: Setup) -> None:
        self.present = Match(setup)
        self._by_mode = {Mode.FREE: self.present}
        self._replaced: list[Match] = []
        """Kept until `newly_ended` has seen their last rounds."""

    @property
    def modes(self) -> list[Mode]:
        """Those on offer."""
        return [mode for mode in Mode if mode is not Mode.REPLAY or mode in self._by_mode]

    def turn_to(self, mode: Mode, today: date) -> None:
        """The clock of the match that is left stops."""
        if mode is not self.present.mode:
            self.pause()
        match = self._by_mode.get(mode)
        if match and not outdated(match, today):
            self.present = match
        else:
            self._begin(Match(self.present.setup, mode, today if mode is Mode.DAILY else None))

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
        self.pause()
        self._begin(Match(self.present.setup, Mode.REPLAY, puzzles=puzzles))

    def _begin(self, match: Match) -> None:
        if before := self._by_mode.get(match.mode):
            before.leave_round()
            self._replaced.append(before)
        self._by_mode[match.mode] = self.present = match

    def change_setup(self, setup: Setup) -> bool:
        """Whether the present round should be drawn again. Others are, once they are turned to."""
        stale = [match for match in self._by_mode.values() if match.change_setup(setup)]
        for match in stale:
            if match is not self.present:
                match.leave_round()
        return self.present in stale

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
            "setup": self.present.setup.to_json(),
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
    return match.day not in (None, today) and match.played == match.scored
