import json
from datetime import date
from itertools import combinations

import pytest
from msgspec import structs
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from puzzlelab.gui.export import svg
from puzzlelab.gui.setgame import groups
from puzzlelab.gui.setgame.marks import HINTED, PICKED, WRONG
from puzzlelab.gui.setgame.table import CardTable
from puzzlelab.setgame import DECK, make_puzzle, parse_cards
from puzzlelab.setgame.cards import layout_text
from puzzlelab.setgame.play.game import Spent
from support.hands import choose, click, click_card, enter, export, press, settle
from support.set_figures import SET_FREE_15
from support.set_play import choose_kind

NO_SET = parse_cards(SET_FREE_15)
LETTERS = "QAZWSXEDCRFVTGBYHNUJM"
LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def play(window):
    view = window.open("set/play")
    click(view.setup.fold)
    enter(view.setup.seed, "1")
    return view


def double_click(widget, point=None):
    """As the system sends one: press, release, double click, release."""
    point = point or widget.rect().center()
    QTest.mouseClick(widget, LEFT, pos=point)
    QTest.mouseDClick(widget, LEFT, pos=point)


def take_first(play):
    cards = play.game.table.sets_to_find[0]
    for card in cards:
        click_card(play.cards, card)
    return cards


def test_a_whole_game_by_mouse_ends_with_a_summary(play):
    while not (table := play.game.table).over:
        take_first(play)
        assert play.game.table != table
    assert play.message.text().startswith(f"Finished! {len(table.found)} sets, ")
    play.undo()
    assert play.game.stage == "over"


def test_a_wrong_pick_is_explained_in_the_colours_on_screen(play, window):
    window.menus.actions["Colour-blind cards"].trigger()
    play.paste("1R@0 2R@0 3G@0")
    QTest.keyClicks(play.cards, "qaz")
    assert play.message.text() == "Not a set: two are orange and one is blue."
    assert list(play.cards.marks.values()) == [WRONG] * 3


def test_the_score_and_the_sets_found_reach_the_screen(play):
    assert (play.side.score.text(), play.side.remaining.text()) == (
        "0 sets",
        "69 cards in the deck",
    )
    taken = [take_first(play) for _ in range(2)]
    assert (play.side.score.text(), play.side.remaining.text()) == (
        "2 sets",
        "63 cards in the deck",
    )
    assert list(play.side.found.sets) == taken[::-1]


def test_undo_and_redo_are_offered_only_when_there_is_something_to_do(play, window):
    undo, redo = (window.menus.actions[name] for name in ("Undo", "Redo"))
    start = play.cards.places
    assert (undo.isEnabled(), redo.isEnabled()) == (False, False)
    take_first(play)
    after = play.cards.places
    undo.trigger()
    assert (play.cards.places, undo.isEnabled(), redo.isEnabled()) == (start, False, True)
    redo.trigger()
    assert (play.cards.places, undo.isEnabled(), redo.isEnabled()) == (after, True, False)


def test_a_game_from_pasted_cards_exports_what_repeats_it(play, window, tmp_path):
    def played():
        for _ in range(3):
            take_first(play)
        return json.loads(export(window, "Layout as JSON", tmp_path / "game.json").read_text())

    play.paste("3R=0 2R=S 1R=D 1G@0 2G@0 3G@0")
    first = played()
    assert (first["seed"], play.setup.dealt_seed.text()) == (None, "")
    click(play.setup.new_button)
    play.paste(" ".join(first["opening"]))
    assert played() == first


def test_a_seed_of_0_is_a_seed(play):
    enter(play.setup.seed, "0")
    assert (layout_text(play.cards.cards[:3]), play.setup.dealt_seed.text()) == (
        "3POD 1P@D 3POS",
        "seed 0",
    )


def test_cards_that_cannot_be_played_end_no_game(play):
    game = play.game
    play.paste("1R@0 2R@0")
    assert play.problem.text() == "The number of cards to play with must be from 3 to 21, not 2."
    assert play.game is game


def test_a_letter_stays_with_its_place_when_there_are_gaps(play):
    while None not in play.cards.places.spots:
        take_first(play)
    spots = play.cards.places.spots
    QTest.keyClicks(play.cards, LETTERS[spots.index(None)].lower())
    assert play.cards.marks == {}
    last = max(place for place, card in enumerate(spots) if card)
    QTest.keyClicks(play.cards, LETTERS[last].lower())
    assert play.cards.marks == {spots[last]: PICKED}


def test_cards_neither_overlap_nor_are_stranded_after_growing_to_18_and_shrinking(play):
    play.setup.calls.click()
    play.paste(SET_FREE_15)
    press(play.cards, "O")
    sizes = []
    for _ in range(3):
        table, boxes = play.game.table, play.cards.grid.boxes
        sizes.append(len(play.cards.cards))
        assert play.cards.cards == table.layout
        assert not any(a.intersects(b) for a, b in combinations(boxes, 2))
        assert all(play.cards.rect().contains(box.toRect()) for box in boxes)
        for card in next(iter(table.sets_to_find), ()):
            click_card(play.cards, card)
    assert sizes[:2] == [18, 15]


def test_a_double_click_deals_once_and_picks_once(play):
    play.setup.calls.click()
    play.paste(layout_text(NO_SET[:12]))
    double_click(play.side.no_set_button)
    assert (len(play.cards.cards), play.game.mistakes) == (15, 0)
    double_click(play.cards, play.cards.grid.boxes[0].center().toPoint())
    assert list(play.cards.marks) == [NO_SET[0]]


def test_one_card_three_times_takes_nothing(play):
    QTest.keyClicks(play.cards, "qqq")
    assert (play.game.table.found, len(play.cards.marks)) == ((), 1)


def test_typing_in_a_field_picks_no_card(play):
    click(play.setup.mode.buttons["puzzle"])
    settle(play)
    click(play.side.pause_button)
    for field in (play.setup.seed, play.setup.sets):
        field.setFocus()
        QTest.keyClicks(field, "qa")
    assert (play.cards.marks, play.game.stage) == ({}, "playing")


@pytest.mark.parametrize(
    ("text", "modifier"), [("q", "NoModifier"), ("Q", "NoModifier"), ("q", "ShiftModifier")]
)
def test_caps_lock_changes_no_key(play, text, modifier):
    event = QKeyEvent(
        QEvent.Type.KeyPress, Qt.Key.Key_Q, getattr(Qt.KeyboardModifier, modifier), text
    )
    QApplication.sendEvent(play.cards, event)
    assert list(play.cards.marks) == [play.cards.cards[LETTERS.index("Q")]]


def test_arrows_and_space_pick_a_card(play):
    for key in ("Down", "Right", "Down", "Space"):
        press(play.cards, key)
    assert list(play.cards.marks) == [play.cards.cards[4]]


def test_pause_hides_every_card(play):
    press(play.cards, "I")
    press(play.cards, "P")
    assert "Look for" not in play.message.text()
    paused = play.grab().toImage()
    QTest.keyClicks(play.cards, "qi")
    assert (len(play.cards.marks), play.as_text(), play.game.stage) == (1, "", "paused")
    play.cards.show_cards(DECK[:12], notice="Paused")
    assert play.grab().toImage() == paused


def test_leaving_the_view_pauses(play, window):
    window.open("set/explore")
    assert play.game.stage == "paused"


def test_hints_lead_to_a_set_a_card_at_a_time(play):
    for count in (1, 2, 3):
        click(play.side.hint_button)
        assert list(play.cards.marks.values()) == [HINTED] * count
    for card in list(play.cards.marks):
        click_card(play.cards, card)
    assert play.message.text() == "A set!"


def test_todays_puzzle_is_the_one_that_its_date_seeds(play):
    choose_kind(play, "daily")
    click(play.side.pause_button)
    puzzle = make_puzzle(seed=int(f"{date.today():%Y%m%d}"))
    assert play.cards.cards == puzzle.cards
    for card in (card for cards in puzzle.sets for card in cards):
        click_card(play.cards, card)
    assert (play.side.score.text(), play.game.table.over) == ("6 of 6", True)


def test_beginners_get_nine_solid_cards(play):
    choose_kind(play, "beginner")
    assert [str(card)[2] for card in play.cards.cards] == ["@"] * 9


def test_the_clock_shows_the_time_played(play):
    play.load_game(structs.replace(play.game.saved(), spent=Spent(754_900)))
    assert (play.side.clock.text(), play.side.pause_button.text()) == ("12:34", "Resume")


def test_a_puzzle_draws_the_sets_found_until_it_is_paused(play, monkeypatch):
    def drawn():
        cards = []
        monkeypatch.setattr(groups, "draw_card", lambda _, box, card, ink: cards.append(card))
        play.side.found.grab()
        return tuple(cards)

    click(play.setup.mode.buttons["puzzle"])
    settle(play)
    click(play.side.pause_button)
    taken = take_first(play) + take_first(play)
    assert (drawn(), play.side.done.value()) == (taken, 333)
    click(play.side.pause_button)
    assert drawn() == ()


def test_the_number_of_sets_changes_a_puzzle_only_before_it_has_begun(play):
    click(play.setup.mode.buttons["puzzle"])
    for sets in (3, 4):
        play.setup.sets.setValue(sets)
        settle(play)
        assert play.side.score.text() == "0 of 3"
        click(play.side.pause_button)


def test_a_saved_game_comes_back_paused_whatever_is_being_played(play):
    take_first(play)
    saved, places = play.game.saved(), play.cards.places
    take_first(play)
    click(play.setup.mode.buttons["puzzle"])
    play.load_game(saved)
    assert play.setup.mode.currentData() == "puzzle"
    click(play.setup.mode.buttons["game"])
    settle(play)
    assert (play.cards.places, play.cards.notice, play.side.score.text()) == (
        places,
        "Paused",
        "1 set",
    )
    assert (play.setup.mode.currentData(), play.setup.dealt_seed.text()) == ("game", "seed 1")


def test_a_game_waits_while_another_mode_is_played(play):
    taken, game = take_first(play), play.game
    for mode in ("puzzle", "superset", "game"):
        choose_kind(play, mode)
        settle(play)
        assert play.game.deal.mode == mode
    assert (play.game, game.stage, play.setup.dealt_seed.text()) == (game, "paused", "seed 1")
    assert list(play.side.found.sets) == [taken]


def test_face_down_cards_are_turned_up_by_a_click_which_picks_none(window):
    play = window.open("set/play")
    double_click(play.cards, play.cards.grid.boxes[0].center().toPoint())
    assert (play.game.stage, play.game.picked) == ("playing", ())
    press(play.cards, "P")
    press(play.cards, "Space")
    assert play.game.stage == "playing"


def test_calling_no_set_is_an_option_that_a_game_follows_at_once(play):
    assert not play.side.no_set_button.isVisible()
    play.setup.calls.click()
    play.paste(layout_text(NO_SET[:12]))
    assert (len(play.cards.cards), play.side.no_set_button.isVisible()) == (12, True)
    play.setup.calls.click()
    assert (len(play.cards.cards), play.side.no_set_button.isVisible()) == (15, False)
    assert play.message.text() == "No set was on the table, so here are 3 more cards."


def test_the_news_of_a_move_fades_and_is_never_exported(play):
    def gold():
        picture, box = play.cards.grab().toImage(), play.cards.box_of(min(play.cards.places.new))
        edge = (picture.pixelColor(x, int(box.top())) for x in range(picture.width()))
        return any(colour.name() == "#ffc53d" for colour in edge)

    for _ in range(2):
        take_first(play)
        play.cards.come_to_rest()
        assert (play.message.text(), gold()) == ("A set!", True)
        assert b">new<" not in svg(play.cards, "Cards")
        play.cards.fade.setCurrentTime(play.cards.fade.duration())
        assert (play.message.text(), gold()) == ("", False)
    QTest.keyClicks(play.cards, "i")
    assert play.message.text().startswith("Hint")


def cells(table):
    lying = zip(table.places.spots, table.grid.cells, strict=True)
    return {card: cell for card, cell in lying if card}


@pytest.mark.parametrize("kind", ["game", "beginner", "superset"])
def test_a_copied_layout_lies_the_same_way_in_explore_to_the_end_of_a_game(play, window, kind):
    choose_kind(play, kind)
    click(play.setup.new_button)
    copies = []
    while play.game.stage != "over":
        assert play.cards.clipboard_data().text() == play.as_text()
        copies.append((play.as_text(), cells(play.cards)))
        take_first(play)
    explore = window.open("set/explore")
    for text, lying in copies:
        explore.paste(text)
        assert cells(explore.table) == lying


def test_a_layout_lies_the_same_way_in_explore_and_back_in_play(play, window):
    lying, text = cells(play.cards), play.as_text()
    choose(play.setup.layout_menu, "Open in Explore")
    assert cells(window.view.table) == lying
    choose(window.view.backstage[0], "Open in Play")
    assert (play.game.deal.seed, cells(play.cards)) == (None, lying)
    play.paste(text)
    assert cells(play.cards) == lying
    simulate = window.open("set/simulate")
    simulate.paste(text)
    assert cells(simulate.findChild(CardTable)) == lying
