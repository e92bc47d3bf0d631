from PySide6.QtTest import QTest

from puzzlelab.gui.setgame.marks import COMPLETES, IN_SET, ON_TABLE, REFUSED
from puzzlelab.setgame import parse_cards
from puzzlelab.setgame.cards import layout_text
from support.fit import cut_off
from support.hands import click, click_card, enter, paste, settle
from support.players import add_player, launch_apart, pick, use_history_of
from support.screen_reader import name
from support.set_figures import CAP

TABLE = "1G=S 2G=S 3G=S"


def challenge(window, cards=()):
    view = window.open("set/explore")
    click(view.mode.buttons["challenge"])
    for card in cards:
        click_card(view.deck.table, card)
    settle(window)
    return view


def test_a_crossed_out_card_shows_its_set_and_is_not_laid(reader, window):
    a, b, third = parse_cards("1R@0 2R@0 3R@0")
    view = challenge(window, [a, b])
    deck = view.deck.table
    assert deck.marks == {a: ON_TABLE, b: ON_TABLE, third: COMPLETES}
    states = {name(part): bool(part.state().checked) for part in reader.parts(deck)}
    assert len(states) == 81
    assert {said: checked for said, checked in states.items() if "(" in said} == {
        "one red solid oval (on your table)": True,
        "two red solid ovals (on your table)": True,
        "three red solid ovals (would complete a set)": False,
    }
    assert reader.heard()[-1].startswith("2 cards. 78 cards to choose from.")
    click_card(deck, third)
    assert (view.table.cards, view.score.count.text(), deck.marks[third]) == ((a, b), "2", REFUSED)
    assert view.table.marks[a] == view.table.marks[b] == IN_SET
    assert (view.deck.refused_set.cards, view.deck.refused_set.isVisible()) == ((a, b, third), True)
    assert reader.heard() == [
        "Not laid: that would make this set.",
        "one red solid oval, two red solid ovals, three red solid ovals",
    ]
    enter(view.entry, "3R@0")
    QTest.keyClicks(view.entry, "1P=D\r")
    assert (view.as_text(), view.deck.refused_set.isVisible()) == ("1R@0 2R@0 1P=D", False)
    assert view.score.rarity.text() == "With 3 cards, about 99 layouts in 100 have no set."


def test_the_table_and_the_challenge_keep_their_own_cards_and_moves(window):
    window.open("set/explore").paste(TABLE)
    view = challenge(window, CAP[:3])
    paste(view.deck.table, layout_text(CAP))
    settle(view)
    assert (view.score.count.text(), view.challenge.best, cut_off(window)) == ("20", 3, [])
    assert view.score.record.text() == "Cards entered all at once do not count for your best."
    click(view.clear_button)
    assert view.score.record.text() == "Your best is 3. Nobody can pass 20."
    click(view.mode.buttons["check"])
    assert (layout_text(view.table.cards), view.answer.text()) == (TABLE, "1 set")
    click(view.mode.buttons["challenge"])
    click(view.undo_button)
    assert (view.table.cards, view.saved().cards) == (CAP, TABLE)
    view.load(view.saved())  # as opening a document does
    assert layout_text(view.table.cards) == TABLE
    challenge(window).receive(CAP[:2])
    assert (view.in_challenge, view.as_text(), view.challenge.layout) == (
        False,
        layout_text(CAP[:2]),
        CAP,
    )


def test_each_player_has_a_best_that_other_windows_share(window, launch):
    window.open("set/explore").paste(TABLE)
    challenge(window, CAP[:4])
    add_player(window, "Ann")
    assert (window.view.table.cards, window.view.score.record.text()) == ((), "Nobody can pass 20.")
    assert (window.view.saved().cards, window.workspace.unsaved) == (TABLE, {"layout"})
    challenge(window, CAP[:2])
    pick(window, "Player 1")
    other = launch_apart(launch)
    assert (other.view.table.cards, other.view.challenge.best) == (CAP[:4], 4)
    click(challenge(other, CAP[4:6]).clear_button)
    assert other.close()
    use_history_of(window)
    window.games.catch_up()
    window.change_language("en")
    assert window.view.table.cards == ()
    assert window.view.score.record.text() == "Your best is 6. Nobody can pass 20."
