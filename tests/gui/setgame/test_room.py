"""Play and Explore in the least window, and as a presentation."""

import pytest

from support.fit import cut_off
from support.hands import click, settle


def test_play_fits_with_its_options_open_and_its_longest_message(launch):
    window = launch((900, 520))
    view = window.open("set/play")
    click(view.setup.fold)
    click(view.setup.mode.buttons["puzzle"])
    settle(view)
    assert cut_off(window) == []
    room = view.cards.size()
    view.paste("2P=S 2G=D 3P@S 1R@0")
    for card in view.cards.cards[:3]:
        view.cards.picked.emit(card)
    settle(view)
    assert view.message.text().count(";") == 3
    assert view.cards.size() == room
    assert (window.size().toTuple(), cut_off(window)) == ((900, 520), [])


@pytest.mark.parametrize("cards", ["2P=S 2P=D 2P=0 3G=S", "2P=S 3G=S"])
def test_explore_fits_with_its_facts_open(launch, cards):
    window = launch((900, 520))
    view = window.open("set/explore")
    view.paste(cards)
    click(view.deck.fold)
    settle(view)
    assert (window.size().toTuple(), cut_off(window)) == ((900, 520), [])


def test_a_presentation_shows_no_seed_or_setup(window):
    view = window.open("set/play")
    view.present(True)
    view.paste("1R@0")
    assert (view.setup.dealt_seed.isVisible(), view.setup.mode.isVisible()) == (False, False)
    assert (view.problem.isVisible(), view.side.pause_button.isVisible()) == (True, True)
