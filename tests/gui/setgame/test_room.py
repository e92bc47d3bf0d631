"""Play and Explore in the least window, and as a presentation."""

import pytest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel

from support.hands import click, settle


def cut_off(view):
    for _ in range(4):  # nested layouts settle a level at a time
        QApplication.processEvents()

    def needs(widget):
        if isinstance(widget, QLabel) and widget.wordWrap():
            return 0, widget.heightForWidth(widget.width())
        return widget.sizeHint().toTuple()

    return [
        widget.text()
        for widget in (*view.findChildren(QLabel), *view.findChildren(QAbstractButton))
        if widget.isVisible()
        and widget.text()
        and any(
            map(int.__gt__, needs(widget), widget.visibleRegion().boundingRect().size().toTuple())
        )
    ]


@pytest.fixture
def least(launch):
    def opened(key):
        launch().open(key)
        window = launch((900, 520))
        return window, window.view

    return opened


def test_play_fits_with_its_options_open_and_its_longest_message(least):
    window, view = least("set/play")
    click(view.setup.fold)
    click(view.setup.mode.buttons["puzzle"])
    settle(view)
    assert cut_off(view) == []
    view.paste("2P=S 2G=D 3P@S 1R@0")
    for card in view.cards.cards[:3]:
        view.cards.picked.emit(card)
    settle(view)
    assert view.message.text().count(";") == 3
    assert (window.size().toTuple(), cut_off(view)) == ((900, 520), [])


@pytest.mark.parametrize("cards", ["2P=S 2P=D 2P=0 3G=S", "2P=S 3G=S"])
def test_explore_fits_with_its_facts_open(least, cards):
    window, view = least("set/explore")
    view.paste(cards)
    click(view.deck.fold)
    settle(view)
    assert (window.size().toTuple(), cut_off(view)) == ((900, 520), [])


def test_a_presentation_shows_no_seed_or_setup(window):
    view = window.open("set/play")
    view.present(True)
    view.paste("1R@0")
    assert (view.setup.dealt_seed.isVisible(), view.setup.mode.isVisible()) == (False, False)
    assert (view.problem.isVisible(), view.pause_button.isVisible()) == (True, True)
