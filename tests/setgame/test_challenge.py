import pytest
from msgspec.structs import replace

from puzzlelab.setgame import DECK, InputError, find_sets, parse_cards
from puzzlelab.setgame.challenge import Challenge, WouldMakeSetError, rarity
from support.set_figures import CAP

CUBE = tuple(card for card in DECK if 2 not in card)
"""Two values of each feature: 16 cards, to which none can be added."""


def laying(cards):
    challenge = Challenge()
    for card in cards:
        challenge.toggle(card)
    return challenge


@pytest.mark.parametrize("size", [2, 7, 12])
def test_just_the_cards_that_would_make_a_set_are_refused(size):
    challenge, others = laying(CAP[:size]), [card for card in DECK if card not in CAP[:size]]
    refused = {card for card in others if find_sets([*CAP[:size], card])}
    assert challenge.completing == refused
    assert str(challenge.advice).startswith(f"{len(others) - len(refused)} cards to choose from")
    for card in refused:
        with pytest.raises(WouldMakeSetError) as refusal:
            challenge.toggle(card)
        assert refusal.value.cards in find_sets([*CAP[:size], card])
    assert (challenge.layout, challenge.best) == (CAP[:size], size)


def test_it_says_when_no_card_is_left_and_when_twenty_are_laid():
    stuck, won = laying(CUBE), laying(CAP)
    assert str(stuck.advice).startswith("Stuck: every card left would make a set.")
    assert str(stuck.record) == "Your best is 16. Nobody can pass 20."
    assert str(won.advice) == "20 cards and no set: that is the most there can be!"
    stuck.toggle(CUBE[3])
    assert str(stuck.advice).startswith("5 cards to choose from")  # it, and 4 on its axes


def test_the_best_outlasts_undo_and_starting_again():
    challenge = laying(CAP[:5])
    challenge.history.undo()
    challenge.lay_out(())
    assert (challenge.layout, challenge.best) == ((), 5)
    challenge.history.undo()
    assert challenge.layout == CAP[:4]


def test_cards_that_came_at_once_set_no_best_until_the_table_is_cleared():
    challenge = laying(CAP[:1])
    challenge.add(CAP[1:19])
    challenge.toggle(CAP[19])
    challenge.lay_out(CAP)
    for card in (CAP[0], CAP[0]):
        challenge.toggle(card)
    assert (challenge.is_won, challenge.best) == (True, 1)
    for card in (*CAP, *CAP[:3]):
        challenge.toggle(card)
    assert challenge.best == 3


def test_several_cards_are_laid_all_or_none():
    challenge = laying(parse_cards("1R@0"))
    with pytest.raises(WouldMakeSetError):
        challenge.add(parse_cards("1G=S 2R@0 3R@0"))
    with pytest.raises(InputError, match="on your table already"):
        challenge.add(parse_cards("1G=S 1R@0"))
    assert challenge.layout == parse_cards("1R@0")


@pytest.mark.parametrize(
    ("size", "said"),
    [
        (2, "None"),
        (3, "With 3 cards, about 99 layouts in 100 have no set."),
        (10, "With 10 cards, about 17 layouts in 100 have no set."),
        (11, "With 11 cards, about 1 layout in 12 has no set."),
        (12, "With 12 cards, about 1 layout in 31 has no set."),
        (14, "With 14 cards, about 1 layout in 430 has no set."),
        (20, "With 20 cards, about 1 layout in 6,900,000,000,000 has no set."),
    ],
)
def test_rarity(size, said):
    assert str(rarity(size)) == said


def test_loading_keeps_the_gaps_and_the_higher_best():
    one, other = laying([*CAP[:4], CAP[1]]), laying(CAP[:9])
    other.load(one.saved())
    assert (other.table, other.best) == (one.table, 9)


@pytest.mark.parametrize(
    "damage", [{"cards": "1R@0 2R@0 3R@0"}, {"places": (0, 1, 1)}, {"places": (0, 1, 20)}]
)
def test_a_damaged_challenge_is_refused(damage):
    with pytest.raises(ValueError, match=r"no set|a place"):
        Challenge().load(replace(laying(CAP[:3]).saved(), **damage))
