"""Any trial of a simulation, played again in plain Python so that it can be looked at."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import count
from typing import Literal

from puzzlelab.setgame.cards import Group, Layout
from puzzlelab.setgame.simulation.kernels import kernel_for
from puzzlelab.setgame.variants import USUAL, Variant

Pick = Literal["first", "random"]
PICKS: tuple[Pick, ...] = ("first", "random")
OPENING_SIZE = USUAL.table


def shuffled_deck(seed: int, trial: int, variant: Variant = USUAL, *, game: bool = False) -> Layout:
    places, deck = kernel_for(variant, game=game).shuffled_deck(seed, trial, game), variant.deck
    return tuple(deck[place] for place in places)


@dataclass(frozen=True)
class Turn:
    layout: Layout
    taken: Group | None
    deck_left: int
    shrunk: bool
    """Whether the layout is what a larger one left, with no cards dealt since."""


def game_turns(seed: int, trial: int, pick: Pick, variant: Variant = USUAL) -> Iterator[Turn]:
    """Every turn of a game, down to the last layout, which holds no set."""
    kernel, deck = kernel_for(variant, game=True), shuffled_deck(seed, trial, variant, game=True)
    layout, deck, shrunk = deck[: variant.table], deck[variant.table :], False
    for turn in count():
        sets = variant.find_sets(layout)
        choice = kernel.picked_set(seed, trial, turn, len(sets)) if pick == "random" else 0
        taken = sets[choice] if sets else None
        yield Turn(layout, taken, len(deck), shrunk)
        if not taken and not deck:
            return
        layout = tuple(card for card in layout if card not in (taken or ()))
        wanted = variant.cards_to_deal(len(layout), took_a_set=bool(taken))
        layout, deck, shrunk = layout + deck[:wanted], deck[wanted:], not wanted


@lru_cache(maxsize=8)
def replayed(seed: int, trial: int, pick: Pick, variant: Variant = USUAL) -> tuple[Turn, ...]:
    return tuple(game_turns(seed, trial, pick, variant))


@dataclass(frozen=True)
class Sample:
    """A layout to look at, and where it was met. Deals, games and turns are counted from 1."""

    layout: Layout
    trial: int | None = None
    turn: int | None = None
    taken: Group | None = None
    deck_left: int | None = None
    variant: Variant = USUAL

    @cached_property
    def sets(self) -> list[Group]:
        """The one that a game takes comes first."""
        return sorted(self.variant.find_sets(self.layout), key=lambda group: group != self.taken)
