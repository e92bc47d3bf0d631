"""A *match* is a run of rounds with one score. Its *mode* says how many, and its *setup* which."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import date
from enum import StrEnum
from typing import Any, Self

from puzzlelab.common.clock import Clock
from puzzlelab.common.errors import InputError
from puzzlelab.common.seeds import seed_of_day
from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.common.work import Work
from puzzlelab.countdown.notation import parse_puzzle
from puzzlelab.countdown.play.attempt import THINKING_SECONDS, Attempt, Phase, check_time_limit
from puzzlelab.countdown.play.rounds import Game, Round, prepare_round
from puzzlelab.countdown.play.selection import Selection
from puzzlelab.countdown.play.working import Working
from puzzlelab.countdown.puzzle import HAND_TILES, TELEVISION, Puzzle


@dataclass(frozen=True)
class Setup:
    game: Game = Game.ONE_LARGE
    selection: Selection = Selection()  # noqa: RUF009 (it is frozen)
    timed: bool = True
    seconds: int = THINKING_SECONDS

    @property
    def time_limit(self) -> int | None:
        return self.seconds if self.timed else None

    def draw(self, seed: int) -> Work[Round | None]:
        return self.selection.draw(seed, self.game)

    def with_game(self, game: Game) -> "Setup":
        """A drill that the game lacks is given up."""
        selection = Selection() if self.selection.why_never(game) else self.selection
        return replace(self, game=game, selection=selection)

    def with_selection(self, selection: Selection) -> "Setup":
        """A drill brings the tiles that it needs."""
        return replace(self, game=selection.game_for(self.game), selection=selection)

    def with_clock_of(self, other: "Setup") -> "Setup":
        return replace(self, timed=other.timed, seconds=other.seconds)

    def read_puzzle(self, text: str) -> Puzzle:
        """A player's own round. Only four numbers can be a hand of the 24 game."""
        tiles, target = parse_puzzle(text)
        return Puzzle(tiles, target, self.game.rules if len(tiles) == HAND_TILES else TELEVISION)

    def to_json(self) -> dict[str, Any]:
        chosen = {"grade": self.selection.grade.value, "selection": self.selection.to_json()}
        return asdict(self) | chosen

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> Self:
        timed, seconds = bool(saved["timed"]), check_time_limit(saved["seconds"])
        selection = Selection.from_json(saved.get("selection", saved["grade"]))
        return cls(selection.game_for(Game(saved["game"])), selection, timed, seconds)


DAILY = Setup(Game.TWO_LARGE, Selection(level=3))
"""With the date as its seed, this gives everyone the same round."""


class Mode(StrEnum):
    FREE = "free"
    FIVE = "match-5"
    TEN = "match-10"
    DAILY = "daily"
    PRACTICE = "practice"
    REPLAY = "replay"

    @property
    def label(self) -> Phrase:
        return _LABELS[self]

    @property
    def draws(self) -> bool:
        """Whether the setup chooses its rounds."""
        return self not in (Mode.DAILY, Mode.REPLAY)

    @property
    def endless(self) -> bool:
        return self in (Mode.FREE, Mode.PRACTICE)


_LABELS = {
    Mode.FREE: phrase("Free play"),
    Mode.FIVE: phrase("Match of five"),
    Mode.TEN: phrase("Match of ten"),
    Mode.DAILY: phrase("Daily round"),
    Mode.PRACTICE: phrase("Practice"),
    Mode.REPLAY: phrase("Missed rounds"),
}
_LENGTHS = {Mode.FIVE: 5, Mode.TEN: 10, Mode.DAILY: 1}
KEPT_IN_FREE_PLAY = 100
"""Free play scores only so many of its latest rounds. The history has them all."""


class Match:
    def __init__(
        self,
        setup: Setup,
        mode: Mode = Mode.FREE,
        day: date | None = None,
        puzzles: Sequence[Puzzle] = (),
    ) -> None:
        """A daily round has a day, and a replay has its puzzles."""
        self.setup, self.mode, self.day, self.puzzles = setup, mode, day, tuple(puzzles)
        self.attempts: list[Attempt] = []
        """Those that were scored, and last of all the present one."""
        self.closed = False
        """Only its summary is left."""

    @property
    def length(self) -> int | None:
        """Free play and practice have no end."""
        return _LENGTHS.get(self.mode, len(self.puzzles)) or None

    @property
    def attempt(self) -> Attempt | None:
        return self.attempts[-1] if self.attempts else None

    @property
    def phase(self) -> Phase:
        return self.attempt.phase if self.attempt else Phase.READY

    @property
    def open_working(self) -> Working | None:
        """The present working, for as long as it may be changed."""
        return self.attempt.working if self.attempt and self.attempt.writing else None

    @property
    def played(self) -> list[Attempt]:
        """A round counts from the moment when it is begun."""
        return [attempt for attempt in self.attempts if attempt.begun]

    @property
    def scored(self) -> list[Attempt]:
        return [attempt for attempt in self.attempts if attempt.verdict]

    @property
    def in_mid_round(self) -> bool:
        return self.played != self.scored

    @property
    def full(self) -> bool:
        """Whether its last round has been begun."""
        return self.length is not None and len(self.played) >= self.length

    @property
    def over(self) -> bool:
        return self.closed or (self.full and self.phase is Phase.SCORED)

    @property
    def needs_round(self) -> bool:
        return not self.attempt and not self.closed

    @property
    def missed(self) -> list[Puzzle]:
        """Those that had an exact answer, which was not found without a hint."""
        solvable = (attempt for attempt in self.scored if not attempt.round.distance)
        return [attempt.round.puzzle for attempt in solvable if attempt.hints or not attempt.exact]

    @property
    def score(self) -> tuple[int, int]:
        """The points in the finished rounds, and the most that could have been."""
        counted = self.scored[-KEPT_IN_FREE_PLAY:] if self.mode.endless else self.scored
        return sum(a.points for a in counted), sum(a.best_points for a in counted)

    def next_round(self, seed: int) -> Work[Round | None]:
        """The seed serves only a mode that draws."""
        if self.day:
            return DAILY.draw(seed_of_day(self.day))
        if self.puzzles:
            return prepare_round(self.puzzles[len(self.played)])
        return self.setup.draw(seed)

    def lay_out(self, drawn: Round, clock: Clock | None = None) -> Attempt:
        """Ready to start. It takes the place of a round that was not finished."""
        self.leave_round()
        if self.mode.endless:
            del self.attempts[:-KEPT_IN_FREE_PLAY]
        self.attempts.append(Attempt(drawn, self.setup.time_limit, clock))
        return self.attempts[-1]

    def leave_round(self) -> None:
        """One that had begun scores nothing, and one that had not is put away."""
        self.attempts = self.played
        if self.attempt:
            self.attempt.give_up()

    def close(self) -> None:
        self.leave_round()
        self.closed = True

    def change_setup(self, setup: Setup) -> bool:
        """Whether a round of the new kind should be laid out. One in play is left alone."""
        before, self.setup = self.setup, setup
        waiting = not self.closed and self.attempt not in self.played
        if self.attempt and (waiting or self.phase is Phase.THINKING):
            self.attempt.seconds = setup.time_limit
        other_rounds = (before.game, before.selection) != (setup.game, setup.selection)
        return other_rounds and self.mode.draws and not (self.in_mid_round or self.over)

    def to_json(self) -> dict[str, Any]:
        return {
            "mode": self.mode.value,
            "setup": self.setup.to_json(),
            "day": self.day and self.day.isoformat(),
            "puzzles": [puzzle.to_json() for puzzle in self.puzzles],
            "closed": self.closed,
            "attempts": [attempt.to_json() for attempt in self.attempts],
        }

    @classmethod
    def from_json(cls, saved: Mapping[str, Any], setup: Setup) -> Self:
        """The setup serves a match that was stored without its own."""
        own = Setup.from_json(saved["setup"]) if "setup" in saved else setup
        match = cls(own, Mode(saved["mode"]))
        if match.mode is Mode.DAILY:
            match.day = date.fromisoformat(saved["day"])
        if match.mode is Mode.REPLAY:
            match.puzzles = tuple(Puzzle.of(*each) for each in saved["puzzles"])
            if not match.puzzles:
                raise InputError(phrase("There are no rounds to replay."))
        match.attempts = [Attempt.from_json(each) for each in saved["attempts"]]
        match.closed = bool(match.length and match.scored and saved["closed"])
        return match
