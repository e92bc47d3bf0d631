from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QRectF

from puzzlelab.gui.export import svg
from puzzlelab.gui.setgame.grid import FillOrder, as_dealt, place_cards
from puzzlelab.gui.setgame.marks import IN_SET, PICKED
from puzzlelab.gui.setgame.table import CardTable
from puzzlelab.gui.widgets.theme import appearance
from puzzlelab.setgame import DECK, find_sets
from puzzlelab.setgame.cards import layout_text
from puzzlelab.setgame.play.places import Places
from puzzlelab.setgame.play.tables import GameTable
from support.hands import press, until

GAME = GameTable.deal(1)
TAKEN = GAME.sets_to_find[0]
NEXT = GAME.take(TAKEN).places
ROOMS = [QRectF(0, 0, width, 400) for width in range(240, 1300, 20)]


@pytest.fixture
def table(qtbot, monkeypatch):
    monkeypatch.setattr(appearance(), "motion", True)
    table = CardTable("Cards", pickable=True)
    qtbot.addWidget(table)
    table.resize(600, 400)
    table.show_cards(GAME.places)
    with qtbot.waitExposed(table):
        table.show()
    return table


def frames(table):
    for now in range(0, table.animation.duration(), 16):
        table.animation.setCurrentTime(now)
        yield {pose.card: pose for pose in table.poses()}


def test_a_set_lifts_and_leaves_and_new_cards_slide_into_its_gaps(table):
    boxes = {card: table.box_of(card) for card in table.cards}
    table.show_cards(NEXT)
    assert table.animation.duration() < 700
    seen = list(frames(table))
    for card in set(boxes) - set(TAKEN):
        assert all((frame[card].box, frame[card].opacity) == (boxes[card], 1) for frame in seen)
    for old, new in zip(TAKEN, GAME.deck, strict=False):
        leaving, coming = ([f[card] for f in seen if card in f] for card in (old, new))
        assert (old in seen[0], new in seen[0], old in seen[-1]) == (True, False, False)
        assert leaving[-1].box.top() < boxes[old].top()
        assert leaving[-1].opacity < 0.2
        assert leaving[0].mark == IN_SET
        assert coming[0].box != boxes[old] == coming[-1].box
    assert sum(part.name.endswith("(new)") for part in table.parts()) == 3


def test_the_next_set_is_marked_only_when_the_last_has_gone(table):
    following = find_sets(NEXT.cards)[0]
    table.show_cards(NEXT, dict.fromkeys(following, IN_SET))
    assert {card for f in frames(table) for card, pose in f.items() if pose.mark} == set(TAKEN)
    until(lambda: table.at_rest)
    assert tuple(pose.card for pose in table.poses() if pose.mark) == following


def test_motion_is_cut_short_by_the_next_change_but_not_by_a_mark(table):
    table.show_cards(NEXT)
    table.show_cards(NEXT, {NEXT.cards[0]: PICKED})
    assert not table.at_rest
    table.show_cards(GAME.places)
    assert table.at_rest
    assert [(pose.card, pose.moving) for pose in table.poses()] == [(c, False) for c in GAME.layout]


def test_nothing_moves_when_motion_is_off(table, monkeypatch):
    monkeypatch.setattr(appearance(), "motion", False)
    table.show_cards(NEXT)
    assert table.at_rest


def test_repainting_only_what_moves_leaves_nothing_behind(table, qapp):
    for places in (NEXT, NEXT.then(NEXT.cards + GAME.deck[3:6])):
        table.show_cards(places)
        table.animation.pause()
        for now in range(0, table.animation.duration(), 70):
            table.animation.setCurrentTime(now)
            qapp.processEvents()
            on_screen = table.screen().grabWindow(table.winId()).toImage()
            assert on_screen == table.grab().toImage().convertToFormat(on_screen.format())
        table.come_to_rest()


def test_the_fifth_column_empties_and_goes_and_no_card_moves(table):
    places = GAME.places.then(GAME.layout + GAME.deck[:3])
    table.show_cards(places)
    boxes = table.grid.boxes
    for layout, in_use in (
        (places.cards[3:], 15),
        (places.cards[3:12] + GAME.deck[3:6], 12),
    ):
        table.show_cards(places := places.then(layout))
        assert (len(table.places_in_use), table.grid.boxes) == (in_use, boxes)
    assert places.spots == (*GAME.deck[3:6], *GAME.layout[3:], None, None, None)


def test_fifteen_cards_are_seen_to_close_up_once_the_set_has_gone(table):
    game = GameTable.deal(1, opening=GAME.layout + GAME.deck[:3])
    table.show_cards(game.places)
    table.come_to_rest()
    before = {card: table.box_of(card) for card in table.cards}
    table.show_cards(game.take(TAKEN).places)
    seen = list(frames(table))
    assert [table.places.spots.index(card) for card in game.layout[12:]] == [
        game.layout.index(card) for card in TAKEN
    ]
    for card in game.layout[12:]:
        path = [frame[card].box for frame in seen]
        assert path[0] == path[10] == before[card]
        assert len({box.x() for box in path}) > 10
        assert path[-1].x() == pytest.approx(table.box_of(card).x(), abs=1)
    assert table.grid.boxes[0].width() > before[TAKEN[0]].width()


def test_more_cards_add_columns_and_never_turn():
    for room in ROOMS:
        grids = [place_cards(count, room, usual=12) for count in (12, 15, 18, 21)]
        assert len({grid.boxes[0].width() > grid.boxes[0].height() for grid in grids}) == 1
        assert grids[1].cells == [*grids[0].cells, (0, 4), (1, 4), (2, 4)]


@pytest.mark.parametrize("usual", [4, 8, 15, 20, 21, 30, 46])
def test_a_table_of_any_size_grows_without_turning_or_moving_a_card_from_its_cell(usual):
    for room in ROOMS[::6]:
        first, *later = (
            place_cards(count, room, as_dealt(count, usual), usual)
            for count in range(usual, usual + 13, 3)
        )
        for grid in later:
            assert grid.cells[:usual] == first.cells
            assert len({box.width() > box.height() for box in (first.boxes[0], grid.boxes[0])}) == 1


def test_more_cards_in_rows_never_turn_either():
    for room in ROOMS:
        boxes = [
            place_cards(n, room, FillOrder(4, by_rows=True), 12).boxes[0] for n in (12, 16, 20)
        ]
        assert len({box.width() > box.height() for box in boxes}) == 1


def test_twelve_cards_reach_from_side_to_side_of_their_room():
    for room in ROOMS:
        boxes = place_cards(12, room, usual=12).boxes
        used = boxes[0].united(boxes[-1])
        assert max(used.width() / room.width(), used.height() / room.height()) > 0.97


def test_the_cursor_steps_over_gaps(table, qtbot):
    table.show_cards(Places((*DECK[:3], None, None, None, None, None, DECK[3])))
    with qtbot.waitSignal(table.picked) as picked:
        for key in ("Down", "Right", "Right", "Space"):
            press(table, key)
    assert picked.args == [DECK[3]]


def test_copying_gives_codes_and_a_picture_but_not_of_hidden_cards(table):
    data = table.clipboard_data()
    assert data.text() == layout_text(GAME.layout)
    assert data.imageData().width() >= table.width()
    table.show_cards(GAME.places, notice="Paused")
    assert table.clipboard_data() is None


def test_each_card_shows_its_places_letter_and_whether_it_is_new(table):
    table.letters = "ABCD"
    table.show_cards(Places((DECK[0], None, DECK[1], DECK[2]), frozenset([DECK[1]])))
    texts = ElementTree.fromstring(svg(table, "Cards")).iterfind(".//{*}text")
    assert [text.text for text in texts] == ["A", "C", "new", "D"]
