from itertools import pairwise

import pytest

from puzzlelab.setgame import DECK, parse_cards
from puzzlelab.setgame.play.places import Places, as_dealt_from, rows_in, rows_text
from puzzlelab.setgame.simulation.replay import game_turns

A, B, C, D, E, F = DECK[:6]


def test_new_cards_take_the_earliest_gaps_whatever_the_layouts_order():
    places = Places.laid([A, B, C, D]).then([D, B])
    assert places == Places((None, B, None, D))
    assert places.then([E, D, B]) == Places((E, B, None, D), frozenset([E]))
    assert places.then([F, E, D, B, A]) == Places((F, B, E, D, A), frozenset([A, E, F]))
    assert places.cards == (B, D)


@pytest.mark.parametrize("pick", ["first", "random"])
def test_a_simulated_game_moves_cards_only_to_close_up(pick):
    shrunk = 0
    for trial in range(20):
        layouts = [turn.layout for turn in game_turns(1, trial, pick)]
        tables = [Places.after(layouts[: turn + 1]) for turn in range(len(layouts))]
        assert tables[0] == Places(layouts[0])
        for (before, after), layout in zip(pairwise(tables), layouts[1:], strict=True):
            stayed = set(before.cards) & set(layout)
            assert sorted(after.cards) == sorted(layout)
            moved = {c for c in stayed if before.spots.index(c) != after.spots.index(c)}
            assert moved == stayed & set(before.spots[len(after.spots) :])
            assert (len(moved) <= 3, len(after.spots)) == (True, max(12, len(layout)))
            assert after.new == set(layout) - stayed
            shrunk += (len(before.cards), len(layout)) == (15, 12)
    assert shrunk


def test_rows_are_read_back_with_their_gaps_and_other_text_keeps_its_order():
    rows = [[A, None, B], [C, D, E]]
    text = rows_text(rows).replace("\n", " \r\n") + "\n\n"
    assert rows_in(text, parse_cards(text)) == rows
    assert as_dealt_from(text, parse_cards(text)) == (A, C, D, B, E)
    for other in (f"{A} {B} {C}", f"{A} {B}\n{C}", "\n".join(c.name() for c in (A, B, C))):
        assert as_dealt_from(other, parse_cards(other)) == (A, B, C)
