import re

import pytest
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import (
    QWidget,
)

from puzzlelab.gui.shell.registry import VIEWS
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.widgets.theme import DARK, appearance
from puzzlelab.storage.upgrades import Format
from support.hands import settle
from support.release import FOLDER


def test_inputs_and_preferences_come_back(launch):
    first = launch()
    for name in ("Dark", "Colour-blind cards", "Animation", "Larger text"):
        first.menus.actions[name].trigger()
    first.open("set/explore").paste("3R=0 2R=S")
    first.open("countdown/solve").paste("2 6 3")
    first.resize(first.width(), 700)
    first.close()
    appearance().set_zoom(1)

    second = launch(size=None)
    settle(second)
    assert (second.key, second.view.as_text(), second.height()) == ("countdown/solve", "6 / 2", 700)
    assert (appearance().colours, appearance().colour_blind) == (DARK, True)
    assert (appearance().motion, appearance().zoom) == (False, 1.1)
    assert second.open("set/explore").as_text() == "3R=0 2R=S"


def what_shows(window):
    """Every view's choices and fields. Seeds that are picked afresh stand only in labels."""
    shown = {}
    for key in VIEWS:
        view = window.open(key)
        shown[key] = [
            (each.accessibleName() or each.property("text"), each.property(name))
            for each in view.findChildren(QWidget)
            for name in ("checked", "currentText", "displayText")
            if each.property(name) is not None
        ]
        view.stop()
    return shown


@pytest.mark.parametrize(
    "damage",
    [r'\"junk\"', "-5", "1e999", "[1]", r'[\"x\"]', "[]", "{", "a,b", r"@Variant(\0\0)",
     r'\"\u0000é\"'],
)  # fmt: skip
def test_damaged_settings_fall_back_to_their_defaults(launch, tmp_path, damage):
    usual = launch()
    defaults = what_shows(usual)
    usual.close()
    released = (
        (FOLDER / "settings.ini").read_text().replace("[General]", "[General]\nzoom=\nmotion=")
    )
    (tmp_path / "settings.ini").write_text(re.sub("=.*", lambda _: f"={damage}", released))
    window = launch(sessions=tmp_path / "none")
    assert (window.key, appearance().zoom) == ("set/simulate", 1)
    assert what_shows(window) == defaults


def test_each_game_comes_back_on_its_own_view(launch):
    window = launch()
    window.open("countdown/play")
    window.open("set/explore")
    assert window.close()
    window = launch()
    assert window.key == "set/explore"
    window.header.tabs.setCurrentIndex(1)
    assert window.key == "countdown/play"


def test_a_settings_file_of_noise_is_survived_and_written_again(launch, tmp_path):
    (tmp_path / "settings.ini").write_bytes(bytes(range(256)) * 4)
    launch().open("set/explore")
    assert launch().key == "set/explore"


def test_a_later_releases_settings_are_left_alone(launch, tmp_path):
    later = '[General]\nformat_version=99\nview=\\"set/play\\"\n'
    (tmp_path / "settings.ini").write_text(later)
    window = launch()
    assert window.key == "set/simulate"
    assert "newer Puzzle Lab" in window.header.announcement.text()
    window.open("set/explore").paste("3R=0")
    window.close()
    assert (tmp_path / "settings.ini").read_text() == later


def test_older_settings_pass_once_through_each_upgrade_step(tmp_path, monkeypatch):
    steps = {
        1: lambda stored: {"set/minutes": stored["set/hours"]},
        2: lambda stored: {"set/minutes": str(60 * int(stored["set/minutes"]))},
    }
    monkeypatch.setattr("puzzlelab.gui.shell.settings.SETTINGS", Format(steps))
    path = tmp_path / "settings.ini"
    path.write_text("[General]\nformat_version=1\n[set]\nhours=2\n")
    for _ in range(2):
        settings = Settings(QSettings(str(path), QSettings.Format.IniFormat))
        assert settings.section("set").get("minutes", 0) == 120
        settings.save()
    assert path.read_text().split() == ["[General]", "format_version=3", "[set]", "minutes=120"]
