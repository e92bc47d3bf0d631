"""A hosted match is a row of *moments*, along which one key moves the room.

Declarations, names and the scoring can be undone. Moving along is taken back by `go_back`.
"""

from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum, auto
from typing import Any, NamedTuple, Self

from puzzlelab.common.clock import Clock
from puzzlelab.common.seeds import seed_or_new, seeds_from
from puzzlelab.common.undo import History
from puzzlelab.common.work import Work
from puzzlelab.countdown.hosting.players import Names
from puzzlelab.countdown.hosting.programme import HostedRound, Playlist, Programme
from puzzlelab.countdown.hosting.scores import (
    Declaration,
    ScoreSheet,
    Scoring,
    Standing,
    read_declaration,
)
from puzzlelab.countdown.play.attempt import TIME_LIMITS


class Phase(StrEnum):
    CHOOSING = auto()
    TILES = auto()
    TARGET = auto()
    CLOCK = auto()
    TIME_UP = auto()
    DECLARING = auto()
    WORKING = auto()


class Moment(NamedTuple):
    round: int
    """From 0. While its tiles are being chosen, the round is not yet among those dealt."""
    phase: Phase
    steps: int = 0
    """How many of the working's are on show. With none, there is only the idea."""


_BEFORE_TIME_UP = (Phase.TILES, Phase.TARGET, Phase.CLOCK)


class HostedMatch:
    def __init__(self, seed: int | None = None, clock: Clock | None = None) -> None:
        self.programme = Programme()
        self._sheets = History(ScoreSheet())
        self._clock = clock or Clock()
        self.start_afresh(seed)

    def start_afresh(self, seed: int | None = None) -> None:
        """With the same players and programme."""
        self.seed = seed_or_new(seed)
        self.rounds: list[HostedRound] = []
        self.moment = Moment(0, Phase.CHOOSING)
        self._revealed = 0
        """How many rounds have had their answers shown."""
        self.finished = False
        """The standings are up, in front of the moment."""
        self._sheets = History(replace(self.sheet, declarations={}))
        self._wind_clock()
        self.play_from(self.programme.playlist)

    @property
    def sheet(self) -> ScoreSheet:
        return self._sheets.present

    @property
    def round(self) -> HostedRound | None:
        return self.rounds[self.moment.round] if self.moment.phase is not Phase.CHOOSING else None

    @property
    def played(self) -> list[HostedRound]:
        """The rounds whose time has run out, or that have a declaration."""
        index = self.moment.round
        unplayed = self.moment.phase in _BEFORE_TIME_UP and not any(self.sheet.declared(index))
        return self.rounds[:index] if unplayed else self.rounds

    @property
    def standings(self) -> list[Standing]:
        """At this moment, or after every round once the match is finished."""
        rounds = self.rounds if self.finished else self.rounds[: self.moment.round + 1]
        return self.sheet.standings([self.points(index) for index in range(len(rounds))])

    def points(self, index: int) -> list[int]:
        return self.sheet.points(index, self.rounds[index].puzzle, self._least_distance(index))

    def impossible(self, index: int) -> list[int]:
        """The players who declared nearer than can be done."""
        target, least = self.rounds[index].puzzle.target, self._least_distance(index)
        declared = enumerate(self.sheet.declared(index))
        return [player for player, said in declared if said and said.beats(target, least)]

    def _least_distance(self, index: int) -> int:
        """Until a round's answer is out, the scores must not give it away."""
        return self.rounds[index].distance if self.finished or index < self._revealed else 0

    def play_from(self, playlist: Playlist | None) -> None:
        """From the next round on, which takes the place of one that has not been played."""
        self._keep_rounds(len(self.played))
        playlist = playlist and replace(playlist, first=len(self.rounds))
        self.programme = replace(self.programme, playlist=playlist)
        self.finished = False
        self._move_to(Moment(len(self.rounds), Phase.CHOOSING))

    def change(self, **choices: Any) -> None:
        """The programme's game, selection or seconds. Each is brought within what can be had."""
        new = replace(self.programme, **choices)
        seconds = min(max(new.seconds, TIME_LIMITS[0]), TIME_LIMITS[-1])
        self.programme = replace(new, game=new.selection.game_for(new.game), seconds=seconds)

    def dealing(self) -> Work[HostedRound | None]:
        """While choosing. The same choice gives the same round, so going back loses nothing."""
        index = self.moment.round
        return self.programme.deal(index, seeds_from(self.seed, index + 1)[index])

    def turn_tiles(self, dealt: HostedRound) -> None:
        self.rounds.append(dealt)
        self._move_to(Moment(len(self.rounds) - 1, Phase.TILES))

    def _moments(self) -> list[Moment]:
        """Of earlier rounds, only the scores and the working can be gone back to."""
        moments = []
        for index, each in enumerate(self.rounds):
            latest = index == len(self.rounds) - 1
            phases = [*_BEFORE_TIME_UP, Phase.TIME_UP] if latest else []
            phases += [Phase.DECLARING] if self.sheet.players else []
            steps = range(len(each.answer.tiles))
            moments += [Moment(index, phase) for phase in phases]
            moments += [Moment(index, Phase.WORKING, shown) for shown in steps]
        if not self.programme.playlist or len(self.rounds) < self.programme.playlist.end:
            moments.append(Moment(len(self.rounds), Phase.CHOOSING))
        return moments

    @property
    def next_moment(self) -> Moment | None:
        moments = self._moments()
        return next(iter(moments[moments.index(self.moment) + 1 :]), None)

    def go_on(self) -> None:
        """The one next thing, unless that is to turn the tiles, which waits for `dealing`."""
        if self.finished or self.moment.phase is Phase.CHOOSING:
            return
        if self.moment.phase is Phase.CLOCK:
            self.pause() if self.running else self._clock.start()
        elif moment := self.next_moment:
            self._move_to(moment)
            if moment.phase is Phase.CLOCK:
                self._clock.start()
        else:
            self.finish()

    @property
    def can_go_back(self) -> bool:
        return self.finished or self._can_undeal or self._moments().index(self.moment) > 0

    @property
    def _can_undeal(self) -> bool:
        index = self.moment.round
        return self.moment.phase is Phase.TILES and not any(self.sheet.declared(index))

    def go_back(self) -> None:
        if self.finished:
            self.finished = False
        elif self._can_undeal:
            self._keep_rounds(len(self.rounds) - 1)
            self._move_to(Moment(len(self.rounds), Phase.CHOOSING))
        elif self.can_go_back:
            moments = self._moments()
            earlier = moments[moments.index(self.moment) - 1]
            run_out = earlier.phase is Phase.CLOCK and not self.seconds_left
            self._move_to(earlier._replace(phase=Phase.TARGET) if run_out else earlier)

    def _keep_rounds(self, count: int) -> None:
        """A declaration that was taken back must not return to a round that has gone."""
        del self.rounds[count:]
        self._revealed = min(self._revealed, count)
        if any(index >= count for sheet in self._sheets.states for index, _ in sheet.declarations):
            self._sheets = History(self.sheet)

    def _move_to(self, moment: Moment) -> None:
        self.moment = moment
        self._revealed = max(self._revealed, moment.round + (moment.phase is Phase.WORKING))
        self.pause()
        if moment.phase in (Phase.TILES, Phase.TARGET):
            self._wind_clock()

    def finish(self) -> None:
        self.pause()
        self.finished = True

    def _wind_clock(self, spent: float = 0.0) -> None:
        self._clock.reset()
        self._spent_before = spent

    @property
    def running(self) -> bool:
        return self._clock.running

    @property
    def seconds_left(self) -> float:
        return max(0.0, self.programme.seconds - self._spent_before - self._clock.seconds)

    def pause(self) -> None:
        self._clock.stop()

    def end_clock(self) -> None:
        if self.moment.phase in (Phase.TARGET, Phase.CLOCK) and not self.finished:
            self._move_to(self.moment._replace(phase=Phase.TIME_UP))

    def seat(self, players: Names, scoring: Scoring) -> None:
        self._sheets.move_to(replace(self.sheet.with_players(players), scoring=scoring))
        self._keep_moment_possible()
        if not self.rounds:  # setting up is no move
            self._sheets = History(self.sheet)

    def declare(self, player: int, text: str) -> None:
        """What cannot be read raises InputError, and changes nothing."""
        number, before = read_declaration(text), self.sheet.declared(self.moment.round)[player]
        if number != (before.number if before else None):
            self._write(player, Declaration(number) if number else None)

    def strike(self, player: int) -> None:
        """Strike a declaration out, or allow it again."""
        if said := self.sheet.declared(self.moment.round)[player]:
            self._write(player, said._replace(struck=not said.struck))

    def _write(self, player: int, said: Declaration | None) -> None:
        self._sheets.move_to(self.sheet.with_declaration(self.moment.round, player, said))

    @property
    def can_undo(self) -> bool:
        return self._sheets.can_undo

    @property
    def can_redo(self) -> bool:
        return self._sheets.can_redo

    def undo(self) -> None:
        before = self.sheet
        self._sheets.undo()
        self._show_change(before)

    def redo(self) -> None:
        before = self.sheet
        self._sheets.redo()
        self._show_change(before)

    def _show_change(self, before: ScoreSheet) -> None:
        """Go to the declaration that changed, so that no score changes unseen."""
        changes = before.declarations.items() ^ self.sheet.declarations.items()
        if changes and before.players == self.sheet.players:
            (index, _), _ = changes.pop()
            self.finished = False
            self._move_to(Moment(index, Phase.DECLARING))
        self._keep_moment_possible()

    def _keep_moment_possible(self) -> None:
        if self.moment.phase is Phase.DECLARING and not self.sheet.players:
            self._move_to(self.moment._replace(phase=Phase.WORKING))

    def to_json(self) -> dict[str, Any]:
        return {
            "seed": self.seed,
            "programme": self.programme.to_json(),
            "rounds": [each.to_json() for each in self.rounds],
            "sheet": self.sheet.to_json(),
            "moment": list(self.moment),
            "finished": self.finished,
            "revealed": self._revealed,
            "seconds_spent": self.programme.seconds - self.seconds_left,
        }

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> Self:
        """A clock that was running comes back paused."""
        match = cls(saved["seed"])
        match.rounds = list(map(HostedRound.from_json, saved["rounds"]))
        match.programme = Programme.from_json(saved["programme"])
        match._sheets = History(ScoreSheet.from_json(saved["sheet"], len(match.rounds)))
        moments = match._moments()
        match._revealed = int(saved.get("revealed", 0))
        match._move_to(moments[moments.index(Moment(*saved["moment"]))])
        match.finished = bool(saved["finished"])
        match._wind_clock(max(0.0, float(saved["seconds_spent"])))
        return match
