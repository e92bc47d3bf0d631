"""Any trial of a simulation, played again in plain Python so that it can be looked at."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import count
from typing import Literal

from puzzlelab.setgame.cards import DECK, Layout, Triple, find_sets
from puzzlelab.setgame.simulation.kernels import trials

Pick = Literal["first", "random"]
PICKS: tuple[Pick, ...] = ("first", "random")
OPENING_SIZE = 12


def shuffled_deck(seed: int, trial: int, *, game: bool = False) -> Layout:
    return tuple(DECK[place] for place in trials.shuffled_deck(seed, trial, game))


@dataclass(frozen=True)
class Turn:
    layout: Layout
    taken: Triple | None
    deck_left: int
    shrunk: bool
    """Whether the layout is what a larger one left, with no cards dealt since."""


def game_turns(seed: int, trial: int, pick: Pick) -> Iterator[Turn]:
    """Every turn of a game, down to the last layout, which holds no set."""
    deck = shuffled_deck(seed, trial, game=True)
    layout, deck, shrunk = deck[:OPENING_SIZE], deck[OPENING_SIZE:], False
    for turn in count():
        sets = find_sets(layout)
        choice = trials.picked_set(seed, trial, turn, len(sets)) if pick == "random" else 0
        taken = sets[choice] if sets else None
        yield Turn(layout, taken, len(deck), shrunk)
        if not taken and not deck:
            return
        layout = tuple(card for card in layout if card not in (taken or ()))
        shrunk = bool(taken) and len(layout) >= OPENING_SIZE
        if not shrunk:
            layout, deck = layout + deck[:3], deck[3:]


@lru_cache(maxsize=8)
def replayed(seed: int, trial: int, pick: Pick) -> tuple[Turn, ...]:
    return tuple(game_turns(seed, trial, pick))


@dataclass(frozen=True)
class Sample:
    """A layout to look at, and where it was met. Deals, games and turns are counted from 1."""

    layout: Layout
    trial: int | None = None
    turn: int | None = None
    taken: Triple | None = None
    deck_left: int | None = None

    @cached_property
    def sets(self) -> list[Triple]:
        """The one that a game takes comes first."""
        return sorted(find_sets(self.layout), key=lambda triple: triple != self.taken)
