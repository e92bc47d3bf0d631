import pytest

from puzzlelab.setgame import DECK, InputError, parse_cards
from puzzlelab.setgame.explore import ExploreTable, LayoutExploration
from support.set_figures import CAP
from support.stored import as_json, from_json

CARDS = parse_cards("1R@0 1GOS 2R@0 2GOS 3R@0 3GOS 1P@D")


def exploring(cards):
    return LayoutExploration(ExploreTable.laid(tuple(cards)))


def test_cards_keep_their_places_and_the_next_fills_the_gap():
    model = exploring(CARDS[:5])
    model.toggle(CARDS[1])
    assert model.table.places.spots == (CARDS[0], None, *CARDS[2:5], *[None] * 7)
    with pytest.raises(InputError, match=r"1R@0 \(one red solid oval\) is on your table already"):
        model.add([CARDS[5], CARDS[0]])
    model.add(CARDS[5:])
    assert model.layout == (CARDS[0], CARDS[5], *CARDS[2:5], CARDS[6])
    assert model.table.places.new == set()


def test_no_card_moves_while_twenty_come_and_go():
    model = LayoutExploration()
    for card in (*CAP, *CAP[:0:-1]):
        model.toggle(card)
        assert (model.layout, model.table.across) == (CAP[: len(model.layout)], 4)
    assert len(model.table.places.spots) == 20
    model.toggle(CAP[0])
    assert model.table == ExploreTable()


@pytest.mark.parametrize(
    ("cards", "across", "room"), [(3, 4, 12), (12, 4, 12), (15, 5, 15), (21, 7, 21), (81, 10, 90)]
)
def test_a_whole_table_lies_as_it_would_in_play(cards, across, room):
    model = LayoutExploration()
    model.add(DECK[:cards])
    assert (model.table.across, len(model.table.places.spots)) == (across, room)


def test_the_chosen_set_is_the_one_taken():
    model = exploring(CARDS)
    reds, greens = CARDS[0:6:2], CARDS[1:6:2]
    assert (model.sets, model.chosen) == ([reds, greens], reds)
    assert (str(model.answer), str(model.size)) == ("2 sets", "in 7 cards")
    model.choose(greens)
    model.take()
    assert (model.layout, model.chosen, str(model.answer)) == ((*reds, CARDS[6]), reds, "1 set")
    model.take()
    model.take()
    assert (model.layout, model.chosen, str(model.answer)) == (CARDS[6:], None, "No set")
    model.history.undo()
    assert model.sets == [reds]


def test_the_third_card_is_for_the_last_two_to_come_wherever_they_lie():
    model = exploring(CARDS[:1])
    assert model.third is None
    model.add([CARDS[6], CARDS[1]])
    model.toggle(CARDS[0])
    model.toggle(CARDS[3])
    assert (model.layout[0], model.third) == (CARDS[3], CARDS[5])
    assert str(model.about_third()).endswith("a third: three green open squiggles (marked 3).")
    model.toggle(CARDS[5])
    assert str(model.about_third()).endswith("make a set with one green open squiggle.")


@pytest.mark.parametrize("places", [[0, 0], [0], [0, 12]])
def test_json_with_cards_out_of_place_is_refused(places):
    with pytest.raises(ValueError, match=r"zip|a place"):
        from_json(ExploreTable, as_json(ExploreTable.laid(CARDS[:2])) | {"places": places})
