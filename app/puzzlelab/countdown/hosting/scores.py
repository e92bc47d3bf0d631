"""The *score sheet*: who plays, what each *declared* in each round, and what that is worth.

Points are never stored. They follow from the declarations, so a correction mends every total.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, NamedTuple, Self

from puzzlelab.common.errors import check_range
from puzzlelab.common.numerals import parse_number
from puzzlelab.common.wording import phrase
from puzzlelab.countdown.hosting.players import Names, check_names, new_places
from puzzlelab.countdown.puzzle import PRODUCT_LIMIT, Puzzle, points_for

_DECLARATION = phrase("A declaration")
_PASSES = ("", "-", "–", "—", "0")


class Scoring(StrEnum):
    EVERYONE = "everyone"
    NEAREST = "nearest"
    """As on television. All who tie score."""


class Declaration(NamedTuple):
    number: int
    struck: bool = False
    """Its working turned out to be wrong."""

    def beats(self, target: int, distance: int) -> bool:
        return abs(self.number - target) < distance


class Standing(NamedTuple):
    rank: int
    """From 1. Those who tie share a rank."""
    player: int
    total: int


def read_declaration(text: str) -> int | None:
    """None for a player who has nothing to declare."""
    return None if text.strip() in _PASSES else parse_number(text, _DECLARATION, 1, PRODUCT_LIMIT)


@dataclass(frozen=True)
class ScoreSheet:
    players: Names = ()
    scoring: Scoring = Scoring.EVERYONE
    declarations: Mapping[tuple[int, int], Declaration] = field(default_factory=dict)
    """By round and player, both from 0."""

    def declared(self, index: int) -> list[Declaration | None]:
        return [self.declarations.get((index, player)) for player in range(len(self.players))]

    def points(self, index: int, puzzle: Puzzle, least: int = 0) -> list[int]:
        """A declaration nearer than the `least` distance that can be had scores nothing."""
        distances = {
            player: abs(said.number - puzzle.target)
            for player, said in enumerate(self.declared(index))
            if said and not said.struck and not said.beats(puzzle.target, least)
        }
        if puzzle.is_hand:
            scorers = {player for player, distance in distances.items() if not distance}
        elif self.scoring is Scoring.NEAREST:
            scorers = {each for each in distances if distances[each] == min(distances.values())}
        else:
            scorers = set(distances)
        return [
            points_for(distances[player]) if player in scorers else 0
            for player in range(len(self.players))
        ]

    def standings(self, points: Sequence[Sequence[int]]) -> list[Standing]:
        """After rounds with these points, the leader first."""
        totals = [sum(each[player] for each in points) for player in range(len(self.players))]
        return sorted(
            Standing(1 + sum(other > total for other in totals), player, total)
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

    def to_json(self) -> dict[str, Any]:
        return {
            "players": list(self.players),
            "scoring": self.scoring.value,
            "declarations": [[*key, *said] for key, said in self.declarations.items()],
        }

    @classmethod
    def from_json(cls, saved: Mapping[str, Any], rounds: int) -> Self:
        players = check_names(saved["players"])
        declarations = {
            (range(rounds).index(index), range(len(players)).index(player)): Declaration(
                check_range(_DECLARATION, number, 1, PRODUCT_LIMIT), bool(struck)
            )
            for index, player, number, struck in saved["declarations"]
        }
        return cls(players, Scoring(saved["scoring"]), declarations)
