"""A *match* is a run of rounds with one score. Its *mode* says how many, and its *setup* which."""

from contextlib import closing
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum
from typing import Literal, NamedTuple, Self

from msgspec import Struct

from puzzlelab.common.clock import Clock
from puzzlelab.common.seeds import seed_of_day
from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.common.work import Work, awaited
from puzzlelab.countdown.notation import parse_puzzle
from puzzlelab.countdown.play.attempt import THINKING_SECONDS, Attempt, Phase, TimeLimit
from puzzlelab.countdown.play.opponent import HeadToHead, Opponent, Reply, Strength
from puzzlelab.countdown.play.rating import rated_game
from puzzlelab.countdown.play.training import Trainee, worked_example
from puzzlelab.countdown.play.working import Working
from puzzlelab.countdown.puzzle import TELEVISION, Puzzle
from puzzlelab.countdown.rounds.draw import Selection
from puzzlelab.countdown.rounds.game import preset
from puzzlelab.countdown.rounds.round import Round, prepare_round
from puzzlelab.countdown.rounds.source import RoundSource
from puzzlelab.storage.values import require


@dataclass(frozen=True)
class MatchSetup:
    source: RoundSource = field(default_factory=RoundSource)
    timed: bool = True
    seconds: TimeLimit = THINKING_SECONDS
    rounds: Literal[5, 10] = 5
    opponent: Strength | None = None
    """Like the number of rounds, it serves only a Match whose rounds are drawn."""

    @property
    def time_limit(self) -> int | None:
        return self.seconds if self.timed else None

    def with_source(self, source: RoundSource) -> "MatchSetup":
        return replace(self, source=source)

    def with_clock_of(self, other: "MatchSetup") -> "MatchSetup":
        return replace(self, timed=other.timed, seconds=other.seconds)

    def read_puzzle(self, text: str) -> Puzzle:
        """A player's own round. It has the game's rules only if it has as many tiles."""
        (tiles, target), game = parse_puzzle(text), self.source.game
        return Puzzle(tiles, target, game.rules if len(tiles) == game.size else TELEVISION)

    def prepare(self, puzzle: Puzzle) -> Work[Round | None]:
        """One that could be of the game is scored as the game's are."""
        game = self.source.game
        alike = (len(puzzle.tiles), puzzle.rules) == (game.size, game.rules)
        return prepare_round(puzzle, game.scoring if alike else None)


DAILY = RoundSource(preset(2), Selection(level=3))
"""With the date as its seed, this gives everyone the same round."""


class Mode(StrEnum):
    TRAIN = "train"
    MATCH = "match"
    DAILY = "daily"

    @property
    def label(self) -> Phrase:
        return _LABELS[self]


_LABELS = {Mode.TRAIN: phrase("Train"), Mode.MATCH: phrase("Match"), Mode.DAILY: phrase("Daily")}
KEPT_IN_TRAIN = 100
"""Train scores only so many of its latest rounds. The history has them all."""
LIST = "list"
"""The kind of a match whose rounds come from a list."""


class Deal(NamedTuple):
    round: Round
    reply: Reply | None
    example: Round | None


class Match:
    def __init__(self, setup: MatchSetup, mode: Mode = Mode.TRAIN, day: date | None = None) -> None:
        """A daily round has a day."""
        self.setup, self.mode, self.day = setup, mode, day
        self.attempts: list[Attempt] = []
        """Those that were scored, and last of all the present one."""
        self.closed = False
        """Only its summary is left."""
        self.replies: dict[str, Reply] = {}
        """The computer's, by the id of each attempt. They are made before the round is shown."""
        self._example: Round | None = None
        self.set_aside: Match | None = None
        """The match that comes back when this one is over."""

    @property
    def kind(self) -> str:
        """As the history names it."""
        if self.mode is not Mode.MATCH:
            return self.mode.value
        return f"match-{self.length}" if self.draws else LIST

    @property
    def draws(self) -> bool:
        """Whether the player chooses the game and the level."""
        return self.mode is not Mode.DAILY and not self.setup.source.playlist

    @property
    def adapts(self) -> bool:
        """Whether its rounds are chosen to suit the player."""
        return self.mode is Mode.TRAIN and self.setup.source.selection == Selection()

    @property
    def opponent(self) -> Strength | None:
        return self.setup.opponent if self.mode is Mode.MATCH and self.draws else None

    @property
    def length(self) -> int | None:
        """Train has no end."""
        if playlist := self.setup.source.playlist:
            return len(playlist.puzzles)
        return {Mode.MATCH: self.setup.rounds, Mode.DAILY: 1}.get(self.mode)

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
    def example(self) -> Round | None:
        """The worked example that comes before the round that is laid out."""
        return self._example if self.attempt and not self.attempt.begun else None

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
    def score(self) -> tuple[int, int]:
        """The points in the finished rounds, and the most that could have been."""
        counted = self.scored[-KEPT_IN_TRAIN:] if self.mode is Mode.TRAIN else self.scored
        return sum(a.points for a in counted), sum(a.best_points for a in counted)

    def head_to_head(self, attempt: Attempt) -> HeadToHead | None:
        """None until the round is over, or if it had no opponent."""
        reply = self.replies.get(attempt.id)
        return HeadToHead.of(attempt, reply) if reply and attempt.verdict else None

    @property
    def standing(self) -> HeadToHead | None:
        """Against the computer, if it is playing."""
        rounds = [each for each in map(self.head_to_head, self.attempts) if each]
        return HeadToHead.total(rounds) if self.opponent else None

    def next_round(self, seed: int) -> Work[Round | None]:
        """The seed serves only a mode that draws."""
        if self.day:
            return DAILY.deal(0, seed_of_day(self.day))
        return self.setup.source.deal(len(self.played), seed)

    def deal(self, work: Work[Round | None], trainee: Trainee) -> Work[Deal | None]:
        """The work's round, with any reply or worked example. Yield None until then."""
        strength, game = self.opponent, self.setup.source.game
        drawn, reply, example = (yield from awaited(work)), None, None
        if strength:
            own = trainee.ratings.of(rated_game(game.size, game.rules)).points
            opponent = Opponent.of(strength, game, own, drawn.seed or 0)
            reply = yield from awaited(opponent.reply(drawn))
        if self.mode is Mode.TRAIN and trainee.is_new(drawn):
            with closing(worked_example(drawn, game)) as search:
                for example in search:  # noqa: B007 - the last is wanted
                    yield None
        yield Deal(drawn, reply, example)

    def lay_out(
        self,
        drawn: Round,
        clock: Clock | None = None,
        reply: Reply | None = None,
        example: Round | None = None,
    ) -> Attempt:
        """Ready to start. It takes the place of a round that was not finished."""
        self.leave_round()
        self._example = example
        if self.mode is Mode.TRAIN:
            del self.attempts[:-KEPT_IN_TRAIN]
        self.attempts.append(Attempt(drawn, self.setup.time_limit, clock))
        if reply:
            self.replies[self.attempts[-1].id] = reply
        return self.attempts[-1]

    def leave_round(self) -> None:
        """One that had begun scores nothing, and one that had not is put away."""
        self.attempts = self.played
        if self.attempt:
            self.attempt.give_up()

    def close(self) -> None:
        self.leave_round()
        self.closed = True

    def successor(self) -> "Match":
        """The one that was set aside, or else a new one of drawn rounds."""
        if match := self.set_aside:
            match.change_setup(match.setup.with_clock_of(self.setup))
            return match
        return Match(self.setup.with_source(self.setup.source.with_playlist(None)), self.mode)

    def change_setup(self, setup: MatchSetup) -> bool:
        """Whether a round of the new kind should be laid out. One in play is left alone."""
        source, opponent = self.setup.source, self.opponent
        self.setup = setup
        if opponent is not self.opponent:  # the round that waits has the other's reply
            self.attempts = self.played
        waiting = not self.closed and self.attempt not in self.played
        if self.attempt and (waiting or self.phase is Phase.THINKING):
            self.attempt.seconds = setup.time_limit
        other_rounds = source != setup.source or opponent is not self.opponent
        return other_rounds and self.draws and not (self.in_mid_round or self.over)

    class Saved(Struct):
        mode: Mode
        setup: MatchSetup
        day: date | None
        closed: bool
        attempts: tuple[Attempt.Saved, ...]
        replies: dict[str, Reply] = {}
        set_aside: "Match.Saved | None" = None

    def saved(self) -> Saved:
        """A round that waits for Start is left out, since nobody has seen its target."""
        attempts = tuple(attempt.saved() for attempt in self.played)
        replies = {each.id: self.replies[each.id] for each in attempts if each.id in self.replies}
        set_aside = self.set_aside.saved() if self.set_aside else None
        return self.Saved(
            self.mode, self.setup, self.day, self.closed, attempts, replies, set_aside
        )

    @classmethod
    def restored(cls, saved: Saved) -> Self:
        require(bool(saved.day) == (saved.mode is Mode.DAILY), "a day for a daily round")
        require(saved.mode is Mode.MATCH or not saved.setup.source.playlist, "a list only in Match")
        match = cls(saved.setup, saved.mode, saved.day)
        match.attempts = list(map(Attempt.restored, saved.attempts))
        match.closed = bool(match.length and match.scored and saved.closed)
        match.replies = dict(saved.replies)
        for attempt in match.attempts:
            if reply := match.replies.get(attempt.id):
                reply.check(attempt.round)
        if saved.set_aside:
            require(saved.set_aside.mode is saved.mode, "one mode for a match that is set aside")
            match.set_aside = cls.restored(saved.set_aside)
        return match
