"""A *programme* says where a hosted match's rounds come from: a draw, or a *playlist*."""

from collections.abc import Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from puzzlelab.common.errors import InputError, quoted
from puzzlelab.common.wording import ntr, phrase, tr
from puzzlelab.common.work import Work
from puzzlelab.countdown.explain.solution import Explained, explain_solution
from puzzlelab.countdown.expression import Expression
from puzzlelab.countdown.parser import parse_expression
from puzzlelab.countdown.play.attempt import THINKING_SECONDS, check_time_limit
from puzzlelab.countdown.play.checker import judge
from puzzlelab.countdown.play.rounds import Game, Round, prepare_round
from puzzlelab.countdown.play.selection import Selection
from puzzlelab.countdown.puzzle import Puzzle
from puzzlelab.countdown.sheets.listing import RoundList, Subset, read_lines

GAMES = tuple(game for game in Game if game is not Game.TWENTY_FOUR)
MOST_LISTED = 500
"""A playlist is kept with its match, so that the file need not be there next time."""


@dataclass(frozen=True)
class HostedRound:
    puzzle: Puzzle
    answer: Expression
    """The easiest of those that come nearest, in the order that a person would take."""

    @classmethod
    def of(cls, drawn: Round) -> Self:
        return cls(drawn.puzzle, explain_solution(drawn.easiest, drawn.puzzle.target).expression)

    @property
    def distance(self) -> int:
        return abs(int(self.answer.value) - self.puzzle.target)

    @cached_property
    def explained(self) -> Explained:
        """As a way to its own value: the room is told apart that it misses the target."""
        return explain_solution(self.answer, int(self.answer.value))

    def to_json(self) -> dict[str, Any]:
        return {"puzzle": self.puzzle.to_json(), "answer": str(self.answer)}

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> Self:
        puzzle, answer = Puzzle.of(*saved["puzzle"]), parse_expression(str(saved["answer"]))
        if not judge(str(answer), puzzle).legal:
            raise InputError(phrase("A round's solution does not fit its tiles."))
        return cls(puzzle, answer)


@dataclass(frozen=True)
class Playlist:
    name: str
    puzzles: tuple[Puzzle, ...]
    first: int = 0
    """The round of the match, from 0, at which it begins."""
    faults: int = 0
    """Rows that were passed over."""
    first_fault: str = ""

    @classmethod
    def of(cls, name: str, rows: Iterable[Puzzle | str]) -> Self:
        """Text says why a row could not be read."""
        puzzles: list[Puzzle] = []
        faults, first = 0, ""
        for row in rows:
            if isinstance(row, str):
                faults, first = faults + 1, first or row
            elif len(puzzles) < MOST_LISTED:
                puzzles.append(row)
            else:
                break
        if not puzzles:
            none = phrase("{name} has no round that can be played.", name=quoted(name))
            raise InputError(
                phrase("{first} {second}", first=none, second=first) if first else none
            )
        return cls(name, tuple(puzzles), faults=faults, first_fault=first)

    @classmethod
    def from_list(cls, name: str, rounds: RoundList, start: int = 0) -> Self:
        def fault(place: int) -> str:
            entry = rounds.entry(place)
            cause = entry.error.shown() if entry.error else ""
            return tr("Row {row}: {cause}", row=entry.row, cause=cause)

        places = range(start, len(rounds.shown))
        return cls.of(name, (rounds.puzzle(place) or fault(place) for place in places))

    @property
    def end(self) -> int:
        return self.first + len(self.puzzles)

    @property
    def summary(self) -> str:
        count = len(self.puzzles)
        said = [ntr("{count:n} round.", "{count:n} rounds.", count)]
        if count == MOST_LISTED:
            said.append(tr("No more are taken from one list."))
        if self.faults:
            said.append(
                ntr("{count:n} row cannot be used.", "{count:n} rows cannot be used.", self.faults)
            )
        return " ".join(filter(None, (*said, self.first_fault)))

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "puzzles": [puzzle.to_json() for puzzle in self.puzzles],
            "first": self.first,
            "faults": self.faults,
            "first_fault": self.first_fault,
        }

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> Self:
        listed = cls.of(str(saved["name"]), (Puzzle.of(*each) for each in saved["puzzles"]))
        return replace(
            listed,
            first=int(saved["first"]),
            faults=int(saved["faults"]),
            first_fault=str(saved.get("first_fault", "")),
        )


def read_playlist(path: Path) -> Work[Playlist | None]:
    """Yield None until enough of the file has been read."""
    rounds = RoundList()
    with closing(read_lines(path)) as work:
        for reading in work:
            rounds.take_reading(reading)
            if reading.count - reading.faults >= MOST_LISTED:
                break
            yield None
    rounds.show(Subset.ALL)
    yield Playlist.from_list(path.name, rounds)


@dataclass(frozen=True)
class Programme:
    game: Game = Game.ONE_LARGE
    selection: Selection = field(default_factory=Selection)
    seconds: int = THINKING_SECONDS
    playlist: Playlist | None = None

    @property
    def games(self) -> tuple[Game, ...]:
        """Those that have rounds of the selection."""
        return tuple(game for game in GAMES if not self.selection.why_never(game))

    def listed(self, index: int) -> Puzzle | None:
        playlist = self.playlist
        if playlist and playlist.first <= index < playlist.end:
            return playlist.puzzles[index - playlist.first]
        return None

    def deal(self, index: int, seed: int) -> Work[HostedRound | None]:
        """Yield None until that round is ready."""
        puzzle = self.listed(index)
        work: Work[Round | None]
        work = prepare_round(puzzle) if puzzle else self.selection.draw(seed, self.game)
        with closing(work):
            for drawn in work:
                yield HostedRound.of(drawn) if drawn else None

    def to_json(self) -> dict[str, Any]:
        return {
            "game": self.game.value,
            "selection": self.selection.to_json(),
            "seconds": self.seconds,
            "playlist": self.playlist and self.playlist.to_json(),
        }

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> Self:
        return cls(
            GAMES[GAMES.index(saved["game"])],
            Selection.from_json(saved["selection"]),
            check_time_limit(saved["seconds"]),
            Playlist.from_json(saved["playlist"]) if saved["playlist"] else None,
        )
