import pytest

from puzzlelab.setgame.cards import layout_text
from puzzlelab.setgame.play.tables import SprintTable


@pytest.mark.parametrize("differing", range(5))
def test_every_table_holds_a_set_and_only_of_the_kind_asked_for(differing):
    kinds = set()
    for seed in range(3):
        table = SprintTable.begin(seed, differing)
        while not table.over:
            sets = table.sets_to_find
            kinds |= {sum(len(set(each)) == 3 for each in zip(*s, strict=True)) for s in sets}
            table = table.take(sets[-1])
            assert len(table.layout) == 12
        cards = [*table.layout, *table.deck, *(card for each in table.found for card in each)]
        assert (len(table.found), len(cards), len(set(cards))) == (10, 81, 81)
    assert kinds == ({differing} if differing else {1, 2, 3, 4})


def test_a_seed_always_gives_the_same_sprint():
    """A stored sprint is played again from its seed."""
    table = SprintTable.begin(1, 4)
    for _ in range(9):
        table = table.take(table.sets_to_find[0])
    assert layout_text(table.layout[:4]) == "3R@S 1G@D 2R=D 1P@D"
