"""A *source* says where rounds come from: a game and a selection, or else a *playlist*.

Play, hosting and class packs each hold one, and the one picker chooses it.
"""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import Self

from puzzlelab.common.errors import InputError, quoted
from puzzlelab.common.wording import Phrase, ntr, phrase, tr
from puzzlelab.common.work import Work
from puzzlelab.countdown.lists.listing import RoundList, RowFilter, read_lines
from puzzlelab.countdown.lists.reader import RoundReader
from puzzlelab.countdown.puzzle import Puzzle
from puzzlelab.countdown.rounds.draw import BY_LEVEL, DRILLS, Selection, draw
from puzzlelab.countdown.rounds.game import Game
from puzzlelab.countdown.rounds.round import Round, prepare_round
from puzzlelab.storage.values import Count, require

MOST_LISTED = 500
"""A playlist is kept with its match, so that the file need not be there next time."""


@dataclass(frozen=True)
class Playlist:
    name: str
    puzzles: tuple[Puzzle, ...]
    faults: Count = 0
    """Rows that were passed over."""
    first_fault: str = ""

    def __post_init__(self) -> None:
        require(self.puzzles, "a round in a list")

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
        return cls(name, tuple(puzzles), faults, first)

    @classmethod
    def from_list(cls, name: str, rounds: RoundList, start: int = 0) -> Self:
        def fault(place: int) -> str:
            entry = rounds.entry(place)
            cause = entry.error.shown() if entry.error else ""
            return tr("Row {row}: {cause}", row=entry.row, cause=cause)

        places = range(start, len(rounds.shown))
        return cls.of(name, (rounds.puzzle(place) or fault(place) for place in places))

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


def read_playlist(listed: RoundReader) -> Work[Playlist | None]:
    """Yield None until enough of the file has been read."""
    rounds = RoundList()
    with closing(read_lines(listed)) as work:
        for reading in work:
            rounds.take_reading(reading)
            if reading.count - reading.faults >= MOST_LISTED:
                break
            yield None
    rounds.show(RowFilter.ALL)
    yield Playlist.from_list(listed.title, rounds)


@dataclass(frozen=True)
class RoundSource:
    game: Game = field(default_factory=Game)
    selection: Selection = field(default_factory=Selection)
    playlist: Playlist | None = None
    """While there is one, nothing is drawn."""

    def with_game(self, game: Game) -> "RoundSource":
        """A drill that the game lacks is given up."""
        return RoundSource(game, Selection() if self.selection.why_never(game) else self.selection)

    def with_selection(self, selection: Selection) -> "RoundSource":
        """A drill brings the large tiles that it needs."""
        return RoundSource(selection.suited(self.game), selection)

    def with_playlist(self, playlist: Playlist | None) -> "RoundSource":
        return replace(self, playlist=playlist)

    @property
    def selections(self) -> list[Selection]:
        """Those on offer for its game."""
        drills = (each for each in DRILLS if not each.why_never(each.suited(self.game)))
        unsure = () if self.game.always_solvable else (Selection(solvable=False),)
        return [Selection(), *BY_LEVEL, *drills, *unsure]

    @property
    def label(self) -> Phrase:
        return phrase("{name}", name=self.playlist.name) if self.playlist else self.game.label

    def deal(self, index: int, seed: int) -> Work[Round | None]:
        """The list's round at that place, or else the seed's. Yield None until it is ready."""
        if self.playlist:
            yield from prepare_round(self.playlist.puzzles[index])
            return
        with closing(draw(self.game, self.selection, seed, threads=1)) as work:
            for drawn in work:
                yield drawn[0].as_round(self.game) if drawn else None
