"""The worksheet and class pack settings of a release carry over."""

import json

from puzzlelab.common.roster import Roster
from puzzlelab.countdown.rounds.draw import Selection
from puzzlelab.countdown.rounds.game import preset
from puzzlelab.countdown.rounds.source import RoundSource
from puzzlelab.countdown.rounds.worksheet import CountdownWorksheet
from puzzlelab.gui.packs.dialog import PackDialog
from puzzlelab.setgame.play.sheets import SetWorksheet
from puzzlelab.storage.upgrades import SETTINGS
from puzzlelab.storage.values import typed


def test_twelve_rounds_fill_a_page_and_nine_puzzles_fill_three(window):
    window.open_class_pack()
    dialog = window.findChild(PackDialog)
    rounds, puzzles = (dialog.forms[game].worksheet() for game in ("countdown", "set"))
    assert rounds == CountdownWorksheet(RoundSource(preset(3), Selection(4)), 12)
    assert (puzzles, dialog.roster.roster()) == (SetWorksheet("puzzle", 4, 3), Roster.of(3))


def test_a_class_pack_keeps_its_choices_over_those_of_an_older_worksheet():
    stored = {
        "countdown/play/worksheet": "40",
        "set/play/worksheet": "1",
        "packs/pupils": "28",
        "packs/set/pupils": "5",
        "packs/set/puzzles": "2",
        "packs/countdown/tiles": '"french"',
        "packs/countdown/level": '"easy"',
    }
    upgraded = {key: json.loads(text) for key, text in SETTINGS.upgraded(stored, 1).items()}
    assert typed(upgraded.pop("packs/roster"), Roster) == Roster.of(28)
    source = typed(upgraded.pop("packs/countdown/source"), RoundSource)
    assert source == RoundSource(preset("french"), Selection(2))
    assert upgraded == {"packs/set/puzzles": 2}
