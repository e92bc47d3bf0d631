import pytest

from puzzlelab.setgame import DECK, InputError, find_sets, parse_cards
from puzzlelab.setgame.cards import SOLID, layout_text
from puzzlelab.setgame.play.places import Places
from puzzlelab.setgame.play.tables import GameTable, PuzzleTable
from puzzlelab.setgame.variants import Variant
from support.set_figures import SET_FREE_15

NO_SET = parse_cards(SET_FREE_15)


@pytest.mark.parametrize("beginner", [False, True])
def test_every_game_ends_with_every_card_accounted_for(beginner):
    deck = [card for card in DECK if card.shading == SOLID or not beginner]
    for seed in range(60):
        table = GameTable.deal(seed, Variant(3 if beginner else 4))
        assert len(table.layout) == (9 if beginner else 12)
        for _ in range(60):
            if not table.over:
                sets = table.sets_to_find
                table = table.take(sets[-1]) if sets else table.call_no_set()
        assert table.over
        assert sorted([*table.layout, *(card for taken in table.found for card in taken)]) == deck


def test_the_game_ends_when_the_last_deal_leaves_no_set():
    table = GameTable(Places(NO_SET[:12]), (), NO_SET[12:])
    assert not table.over
    assert table.call_no_set().over
    assert str(table.call_no_set().remaining) == "15 cards left over"


def test_only_the_last_column_moves_when_18_cards_close_up():
    table = GameTable.deal(1, opening=NO_SET).call_no_set()
    assert (table.layout[:15], table.places.new) == (NO_SET, set(table.layout[15:]))
    taken = table.sets_to_find[0]
    smaller = table.take(taken)
    last = (card for card in table.layout[15:] if card not in taken)
    assert smaller.places == Places(tuple(next(last) if c in taken else c for c in NO_SET))
    assert smaller.deck == table.deck


@pytest.mark.parametrize(("beginner", "size"), [(False, 12), (True, 9)])
def test_a_set_is_replaced_where_it_lay_by_the_top_of_the_deck(beginner, size):
    table = GameTable.deal(1, Variant(3 if beginner else 4))
    taken, top = table.sets_to_find[0], iter(table.deck)
    after = table.take(taken[::-1])
    assert after.layout == tuple(next(top) if card in taken else card for card in table.layout)
    assert (len(after.layout), after.deck, after.found) == (size, table.deck[3:], (taken,))
    assert after.places.new == set(table.deck[:3])


def test_only_a_set_of_three_cards_on_the_table_is_accepted():
    table = GameTable.deal(1, opening=NO_SET)
    absent = next(cards for cards in find_sets(DECK) if cards[0] not in table.layout)
    for cards, why in (
        (NO_SET[:3], "Not a set"),
        (NO_SET[:1] * 3, "different"),
        (absent, "not on the table"),
    ):
        with pytest.raises(InputError, match=why):
            table.take(cards)


def test_a_puzzle_with_no_set_is_solved_by_saying_so():
    table = PuzzleTable(Places(NO_SET[:12]), ())
    assert (table.over, table.call_no_set().over) == (False, True)


def test_a_seeded_game_never_changes():
    assert (
        layout_text(GameTable.deal(1).layout)
        == "1ROD 1G@0 3G@S 3GO0 3POS 3P@S 2R=0 3G@D 1R@S 3R=D 3P=S 2GOS"
    )
