import pytest
from PySide6.QtTest import QTest

from puzzlelab.gui.setgame import groups
from puzzlelab.gui.setgame.inspector import SetExplanation
from puzzlelab.setgame import parse_cards
from puzzlelab.setgame.cards import layout_text
from puzzlelab.setgame.variants import Variant
from support.fit import cut_off
from support.hands import choose, click, settle
from support.set_play import choose_kind

# The first and third need 3R@0, and so do the second and fourth.
SUPERSET = "1R@0 3G@0 2R@0 3P@0"


@pytest.fixture
def play(launch):
    return launch((900, 520)).open("set/play")


def drawn(widget, monkeypatch):
    cards = []
    monkeypatch.setattr(groups, "draw_card", lambda _, box, card, ink: cards.append(card))
    widget.grab()
    return layout_text(cards)


def test_a_superset_is_explained_by_its_missing_card(play, monkeypatch):
    choose_kind(play, "superset")
    play.paste(SUPERSET)
    settle(play)
    room = play.cards.size()
    QTest.keyClicks(play.cards, "qaws")
    settle(play)
    assert play.message.text() == "A SuperSet: both pairs make a set with three red solid ovals."
    assert (play.side.score.text(), play.missing_card.isVisible()) == ("1 found", True)
    for picture in (play.missing_card, play.side.found):
        assert drawn(picture, monkeypatch) == "1R@0 2R@0 3R@0 3G@0 3P@0"
    assert (play.cards.size(), cut_off(play.window())) == (room, [])
    click(play.side.pause_button)
    settle(play)
    assert (play.missing_card.isVisible(), play.cards.size()) == (False, room)


def test_pasted_cards_with_borders_begin_a_game_of_five_features(play):
    play.setup.calls.click()
    play.paste("2P=SW 2G=DW 3P@SD")
    settle(play)
    room = play.cards.size()
    assert (play.setup.kind, play.side.remaining.text()) == (
        "five",
        "228 cards in the deck",
    )
    QTest.keyClicks(play.cards, "qaz")
    settle(play)
    assert play.message.text().endswith("two have a wavy border and one has a dotted one.")
    assert (play.cards.size(), cut_off(play.window())) == (room, [])


def test_explore_refuses_cards_with_borders_and_keeps_its_own(play):
    window = play.window()
    window.open("set/explore").paste("1R@0")
    window.open("set/play").paste("2P=SW 2G=DW 3P@SD")
    choose(play.setup.layout_menu, "Open in Explore")
    assert window.view.problem.text() == "Explore has the usual deck, whose cards have no border."
    assert window.view.as_text() == "1R@0"


def test_an_explanation_follows_the_variant(qtbot, monkeypatch):
    explanation = SetExplanation()
    qtbot.addWidget(explanation)
    explanation.resize(400, 50)
    different = "all different"
    for features, cards, reasons in (
        (5, "1R@0W 2R@0W 3R@0W", [different, "all red", "all solid", "all ovals", "all wavy"]),
        (3, "1R@0 2R@S 3R@D", [different, "all red", different]),
    ):
        explanation.show_set(parse_cards(cards, features=features), Variant(features))
        assert [each.text() for each in explanation.reasons if not each.isHidden()] == reasons
    explanation.show_set(parse_cards(SUPERSET), Variant(rule="superset"))
    assert drawn(explanation, monkeypatch) == "1R@0 2R@0 3R@0 3G@0 3P@0"
    assert all(each.isHidden() for each in explanation.reasons)
