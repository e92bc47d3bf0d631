"""The *score sheet*: who plays, what each *declared* in each round, and what that is worth.

Points are never stored. They follow from the declarations, so a correction mends every total.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple, Self

from puzzlelab.common.errors import InputError
from puzzlelab.common.numerals import parse_number
from puzzlelab.common.wording import phrase
from puzzlelab.countdown.checker import judge
from puzzlelab.countdown.expression import OPERATORS
from puzzlelab.countdown.hosting.players import Names, new_places
from puzzlelab.countdown.play.attempt import Declared
from puzzlelab.countdown.puzzle import PRODUCT_LIMIT, TYPED_SIGNS, Puzzle
from puzzlelab.countdown.rounds.round import Round

_DECLARATION = phrase("A declaration")
_SIGNS = {*OPERATORS, *TYPED_SIGNS}
_PASSES = ("", "-", "–", "—", "0")


class WhoScores(StrEnum):
    EVERYONE = "everyone"
    NEAREST = "nearest"
    """As on television. All who tie score."""


class Declaration(NamedTuple):
    number: Declared | None
    """None if there is only working, and it has made no number."""
    struck: bool = False
    """Its working turned out to be wrong."""
    working: str = ""
    checked: bool = False
    """The working has had its verdict."""
    from_working: bool = False
    """The number was never declared: it is what the working made."""

    def beats(self, target: int, distance: int) -> bool:
        return self.number is not None and abs(self.number - target) < distance


class PlayerRank(NamedTuple):
    rank: int
    """From 1. Those who tie share a rank."""
    player: int
    total: int


def read_declaration(text: str, puzzle: Puzzle) -> int | str | None:
    """A number, or the text if it is working. None for a player who has nothing to declare."""
    if text.strip() in _PASSES:
        return None
    try:
        return parse_number(text, _DECLARATION, 1, PRODUCT_LIMIT)
    except InputError:
        if _SIGNS.isdisjoint(text):
            raise
    judge(text, puzzle)  # which raises if it cannot be read
    return text.strip()


@dataclass(frozen=True)
class ScoreSheet:
    players: Names = ()
    scoring: WhoScores = WhoScores.EVERYONE
    declarations: Mapping[tuple[int, int], Declaration] = field(default_factory=dict)
    """By round and player, both from 0."""

    def declared(self, index: int) -> list[Declaration | None]:
        return [self.declarations.get((index, player)) for player in range(len(self.players))]

    def points(self, index: int, dealt: Round, least: int = 0) -> list[int]:
        """A declaration nearer than the `least` distance that can be had scores nothing."""
        target = dealt.puzzle.target
        distances = [
            abs(said.number - target)
            if said and said.number and not said.struck and not said.beats(target, least)
            else None
            for said in self.declared(index)
        ]
        if self.scoring is WhoScores.NEAREST:
            return dealt.points_for_nearest(distances)
        return [0 if each is None else dealt.points(each) for each in distances]

    def standings(self, points: Sequence[Sequence[int]]) -> list[PlayerRank]:
        """After rounds with these points, the leader first."""
        totals = [sum(each[player] for each in points) for player in range(len(self.players))]
        return sorted(
            PlayerRank(1 + sum(other > total for other in totals), player, total)
            for player, total in enumerate(totals)
        )

    def with_declaration(self, index: int, player: int, said: Declaration | None) -> Self:
        changed = {**self.declarations, (index, player): said}
        return replace(self, declarations={key: each for key, each in changed.items() if each})

    def with_players(self, players: Names) -> Self:
        places = new_places(self.players, players)
        kept = {
            (index, places[player]): said
            for (index, player), said in self.declarations.items()
            if player in places
        }
        return replace(self, players=players, declarations=kept)
