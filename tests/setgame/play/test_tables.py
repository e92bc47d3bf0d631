import pytest

from puzzlelab.setgame import DECK, InputError, find_sets, make_puzzle, parse_cards
from puzzlelab.setgame.cards import SOLID, layout_text
from puzzlelab.setgame.play.tables import GameTable, PuzzleTable, Sitting
from support.set_figures import SET_FREE_15

NO_SET = parse_cards(SET_FREE_15)


@pytest.mark.parametrize("beginner", [False, True])
def test_every_game_ends_with_every_card_accounted_for(beginner):
    deck = [card for card in DECK if card.shading == SOLID or not beginner]
    for seed in range(60):
        table = GameTable.deal(seed, beginner=beginner)
        assert len(table.layout) == (9 if beginner else 12)
        for _ in range(60):
            if not table.over:
                sets = table.sets_to_find
                table = table.take(sets[-1]) if sets else table.call_no_set()
        assert table.over
        assert sorted([*table.layout, *(card for taken in table.found for card in taken)]) == deck


def test_the_game_ends_when_the_last_deal_leaves_no_set():
    table = GameTable(NO_SET[:12], (), NO_SET[12:], 12)
    assert not table.over
    assert table.call_no_set().over


def test_cards_keep_their_places_after_growing_to_18_and_shrinking():
    table = GameTable.deal(1, opening=NO_SET).call_no_set()
    assert len(table.layout) == 18
    taken = table.sets_to_find[0]
    smaller = table.take(taken)
    assert set(smaller.layout) == set(table.layout) - set(taken)
    assert all(
        new == old
        for new, old in zip(smaller.layout, table.layout, strict=False)
        if old not in taken
    )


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


def test_hints_come_a_card_at_a_time_and_moves_can_be_undone():
    sitting = Sitting(PuzzleTable(make_puzzle(seed=1).cards, ()))
    start = sitting.table
    assert [len(sitting.hint()) for _ in range(4)] == [1, 2, 3, 3]
    hinted = sitting.hinted
    sitting.take(hinted[::-1])
    with pytest.raises(InputError, match="already"):
        sitting.take(hinted)
    with pytest.raises(InputError, match="still to find"):
        sitting.call_no_set()
    sitting.undo()
    assert (sitting.table, sitting.hints, sitting.mistakes) == (start, 3, 1)


def test_a_puzzle_with_no_set_is_solved_by_saying_so():
    table = PuzzleTable(NO_SET[:12], ())
    assert (table.over, table.call_no_set().over) == (False, True)


def test_a_seeded_game_never_changes():
    assert (
        layout_text(GameTable.deal(1).layout)
        == "1ROD 1G@0 3G@S 3GO0 3POS 3P@S 2R=0 3G@D 1R@S 3R=D 3P=S 2GOS"
    )
