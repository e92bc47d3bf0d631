"""Play's model: a match for each mode, so that none is lost by turning to another."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from puzzlelab.countdown.play.attempt import Attempt
from puzzlelab.countdown.play.match import Match, MatchSetup, Mode
from puzzlelab.countdown.rounds.draw import Selection
from puzzlelab.countdown.rounds.game import preset
from puzzlelab.countdown.rounds.source import Playlist, RoundSource


class MatchesByMode:
    def __init__(self, setup: MatchSetup) -> None:
        self._by_mode = {mode: Match(setup, mode) for mode in (Mode.TRAIN, Mode.MATCH)}
        self.present = self._by_mode[Mode.TRAIN]
        self._replaced: list[Match] = []
        """Kept until `newly_ended` has seen their last rounds."""

    def turn_to(self, mode: Mode, today: date) -> None:
        """The clock of the match that is left stops."""
        if mode is not self.present.mode:
            self.pause()
        match = self._by_mode.get(mode)
        if match and not outdated(match, today):
            self.present = match
        else:
            self._begin(Match(self.present.setup.with_source(RoundSource()), mode, today))

    def pause(self) -> None:
        if self.present.attempt:
            self.present.attempt.pause()

    def move_on(self, today: date) -> None:
        """From the last round to the summary, and from there to the next match.

        The daily round leads to today's, or else to Train.
        """
        over = self.present
        if over.mode is Mode.DAILY:
            self.turn_to(Mode.DAILY if outdated(over, today) else Mode.TRAIN, today)
        elif over.closed or not over.played:
            self._begin(over.successor())
        else:
            over.close()

    def play_list(self, playlist: Playlist) -> None:
        """From its first round. More of the list that is being played adds to the same match.

        Any other match is set aside until the list is over.
        """
        self.pause()
        before, played = self._by_mode[Mode.MATCH], []
        earlier = before.setup.source.playlist
        first, *later = playlist.puzzles
        if earlier and earlier.name == playlist.name and not before.over:
            played, before.attempts = before.played, []
        done = [attempt.round.puzzle for attempt in played]
        goes_on = bool(played) and not played[-1].verdict and done[-1] == first
        if played and not goes_on:
            played[-1].give_up()
        rest = [*([] if goes_on else [first]), *(each for each in later if each not in done)]
        source = before.setup.source.with_playlist(replace(playlist, puzzles=(*done, *rest)))
        match = Match(before.setup.with_source(source), Mode.MATCH)
        match.attempts = played
        match.set_aside = before if before.played and not before.over else before.successor()
        self._begin(match)

    def practise(self, drill: Selection) -> None:
        """In Train, with another game if its own has no such rounds."""
        self.pause()
        self.present = train = self._by_mode[Mode.TRAIN]
        game = drill.suited(train.setup.source.game, preset(2), preset(4), preset(24))
        train.change_setup(train.setup.with_source(RoundSource(game, drill)))

    def forget(self) -> None:
        """What goes with the history: Train's running score, and a summary."""
        train, match = self._by_mode[Mode.TRAIN], self._by_mode[Mode.MATCH]
        train.attempts = [attempt for attempt in train.attempts if not attempt.verdict]
        if match.over:
            self.take_up(match.successor())

    def _begin(self, match: Match) -> None:
        if before := self._by_mode.get(match.mode):
            self._replaced.append(before)
        self._by_mode[match.mode] = self.present = match

    def change_setup(self, setup: MatchSetup) -> bool:
        """Whether the present match needs a round laid out. The clock is the same in all, but
        another that has begun keeps its own tiles and level."""
        present = self.present
        if present.closed and present.draws and present.setup.with_clock_of(setup) != setup:
            self._begin(Match(present.setup, present.mode))
            self.present.set_aside = present.set_aside
        other_rounds = present.draws and present.setup.source != setup.source
        for match in self._by_mode.values():
            if match is not self.present:
                follows = other_rounds and match.draws and not match.played
                own = match.setup.with_source(setup.source) if follows else match.setup
                if match.change_setup(own.with_clock_of(setup)):
                    match.leave_round()
        return self.present.change_setup(setup)

    def newly_ended(self) -> Iterator[tuple[Match, Attempt]]:
        """Each round comes once, and never one that had ended when it was stored."""
        matches, self._replaced = [*self._replaced, *self._by_mode.values()], []
        for match in matches:
            for attempt in match.attempts:
                if attempt.newly_ended:
                    attempt.newly_ended = False
                    yield match, attempt

    def saved(self) -> dict[str, Match.Saved]:
        """Those that have begun, or hold something that was asked for."""
        return {
            mode.value: match.saved()
            for mode, match in self._by_mode.items()
            if match.played or match.setup.source.playlist or match.set_aside
        }

    def take_up(self, match: Match) -> None:
        """In place of the one of its mode."""
        self._by_mode[match.mode] = match
        self.present = self._by_mode[self.present.mode]


def outdated(match: Match, today: date) -> bool:
    """Whether it is another day's round. One that is in play may be finished."""
    return match.day not in (None, today) and not match.in_mid_round
