"""Presses here carry the codes that X11 and Wayland give: 24 follows Tab, and 10 is the 1."""

import sys

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QLabel

from puzzlelab.gui.keyboard import keys, xkb
from puzzlelab.gui.widgets.theme import appearance
from support.systems import WINDOWS

FIRST_CODES = (10, 24, 38, 52)
SHIFT = 8 if WINDOWS else 0
"""Windows' codes are this much lower."""
LAYOUTS = {
    "us": ("1234567890-", "qwertyuiop", "asdfghj", "zxcvbnm"),
    "fr": ("&é\"'(-è_çà)", "azertyuiop", "qsdfghj", "wxcvbn,"),
    "dvorak": ("1234567890[", "',.pyfgcrl", "aoeuidh", ";qjkxbm"),
    "ru": ("1234567890-", "йцукенгшщз", "фывапро", "ячсмить"),
    "gr": ("1234567890-", ";ςερτυθιοπ", "ασδφγηξ", "ζχψωβνμ"),
}
NONE, CTRL = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ControlModifier


class System:
    def __init__(self):
        self.use("us")

    def use(self, layout):
        rows = zip(FIRST_CODES, LAYOUTS[layout], strict=True)
        self.typed = {
            code: text for first, row in rows for code, text in enumerate(row, first - SHIFT)
        }

    def press(self, code, modifier=NONE):
        code -= SHIFT
        text = self.typed[code]
        for kind in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress):
            event = QKeyEvent(kind, ord(text.upper()), modifier, code, 0, 0, text)
            QApplication.sendEvent(QApplication.focusWidget(), event)


@pytest.fixture
def system(qapp, monkeypatch):
    made = System()
    keys.keyboard.cache_clear()
    monkeypatch.setattr(keys.keyboard(), "_ask", lambda _: made.typed)
    yield made
    keys.keyboard.cache_clear()


@pytest.mark.parametrize(
    ("layout", "letters", "commands"),
    [("fr", "AQWZSX", "PIO"), ("dvorak", "'A;,OQ", "LCR"), ("ru", "ЙФЯЦЫЧ", "ЗШЩ"),
     ("gr", ";ΑΖςΣΧ", "ΠΙΟ")],
)  # fmt: skip
def test_keys_go_by_position_and_show_the_users_letters(system, window, layout, letters, commands):
    system.use(layout)
    play = window.open("set/play")
    assert "".join(play.cards.letters[:6]) == letters
    buttons = (play.side.pause_button, play.side.hint_button, play.side.no_set_button)
    assert "".join(button.toolTip()[-1] for button in buttons) == commands
    for code in (33, 31, 27, 52):  # start, hint, and two cards: Dvorak's P is one of them
        system.press(code)
    cards = play.cards.cards
    assert (play.game.picked, play.game.hints) == ((cards[9], cards[2]), 1)


@pytest.mark.parametrize("layout", ["us", "fr"])
def test_the_number_row_calls_in_a_race_and_picks_no_card(system, window, layout):
    system.use(layout)
    play = window.open("set/play")
    play.setup.mode.choose("race")
    for box in play.setup.racers.kinds:
        box.setCurrentIndex(box.findData("person"))
    for racer, code in enumerate((10, 19, 13, 16)):
        play.setup.deal()
        system.press(code)
        assert (play.game.call.racer, play.game.picked) == (racer, ())
        system.press(24)
        assert play.game.picked == play.cards.cards[:1]


def test_a_change_of_layout_reaches_the_cards_and_the_list_of_shortcuts(system, window):
    play = window.open("set/play")
    system.use("dvorak")
    window.menus.actions["Keyboard shortcuts"].trigger()
    said = [label.text() for label in window.findChild(QDialog).findChildren(QLabel)]
    assert said[said.index("Start, pause or resume") - 1] == "L"
    assert play.cards.letters[:3] == ["'", "A", ";"]


def test_letters_are_learnt_from_presses_where_the_system_does_not_say(system, window, monkeypatch):
    monkeypatch.setattr(keys.keyboard(), "_ask", None)
    system.use("ru")
    play = window.open("set/play")
    for code in (33, 38):
        system.press(code)
    assert (play.cards.letters[:3], play.game.picked) == (["Q", "Ф", "Z"], play.cards.cards[1:2])


def test_a_made_up_press_goes_by_the_letter_shown(system, window):
    system.use("fr")
    play = window.open("set/play")
    QTest.keyClicks(play.cards, "pa")
    assert play.game.picked == play.cards.cards[:1]


def test_ctrl_and_the_number_row_need_no_shift(system, window):
    system.use("fr")
    opened = []
    for code in (11, 12, 13, 14, 10):
        system.press(code, CTRL)
        opened.append(window.key)
    assert opened == [
        *("set/play", "set/explore", "countdown/solve", "countdown/play", "set/simulate")
    ]
    system.press(15, CTRL)
    assert (window.key, appearance().zoom) == ("countdown/census", 1)
    system.press(20, CTRL)
    assert appearance().zoom == 0.9
    system.press(19, CTRL)
    assert appearance().zoom == 1


@pytest.mark.skipif(sys.platform != "linux", reason="xkbcommon is Linux's")
def test_a_keymap_is_read_in_its_active_layout():
    keymap = b"""xkb_keymap {
        xkb_keycodes { <AD01> = 24; <AD02> = 25; };
        xkb_types { type "ONE_LEVEL" { modifiers = none; }; };
        xkb_compat { };
        xkb_symbols { key <AD01> { [q], [Cyrillic_shorti] }; key <AD02> { [dead_circumflex] }; };
    };"""
    typed = [xkb.typed_in(keymap, layout, (24, 25, 26)) for layout in (0, 1)]
    assert typed == [{24: "q", 25: "^"}, {24: "й", 25: "^"}]
