"""The window in French: how it is chosen, and what must not change with it."""

import csv
import re

import pytest
from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QMessageBox

from puzzlelab.common import figures
from puzzlelab.gui.shell.language import language_of
from puzzlelab.gui.shell.registry import VIEWS
from puzzlelab.gui.widgets.controls import Fold
from puzzlelab.gui.widgets.dropdown import Dropdown
from support.fit import cut_off
from support.hands import click, settle, until
from support.simulate_view import run_at_full_speed
from support.systems import LEAST


def entries(window):
    menu = window.menus.language_menu
    menu.aboutToShow.emit()
    return {action.text(): action for action in menu.actions()}


def choose_language(window, name):
    header = window.header
    entries(window)[name].trigger()
    until(lambda: window.header is not header)
    settle(window)


def menu_titles(window):
    return [action.iconText() for action in window.menuBar().actions()]


@pytest.fixture
def system(monkeypatch):
    return lambda name: monkeypatch.setattr(QLocale, "system", lambda: QLocale(name))


@pytest.mark.parametrize(
    ("wanted", "language"),
    [(["fr-CA"], "fr"), (["de-DE", "fr-BE"], "fr"), (["en-US", "fr"], "en"), (["de"], "en")],
)
def test_the_first_of_the_systems_languages_that_we_have(wanted, language):
    locale = QLocale()
    locale.uiLanguages = lambda: wanted
    assert language_of(locale) == language


def test_it_follows_the_system_until_one_is_chosen_and_keeps_the_choice(launch, system):
    system("fr_BE")
    window = launch()
    assert menu_titles(window) == ["Fichier", "Édition", "Affichage", "Aide"]
    checked = {name: action.isChecked() for name, action in entries(window).items()}
    assert checked == {"&Système": True, "English": False, "Français": False}
    assert (figures.integer(12_500), figures.percent(0.0323)) == ("12\u202f500", "3,23\xa0%")
    choose_language(window, "English")
    assert menu_titles(launch()) == ["File", "Edit", "View", "Help"]
    assert (figures.integer(12_500), figures.percent(0.0323)) == ("12,500", "3.23%")


def test_qt_speaks_it_too_and_stops(window):
    for name, close, key in (("Français", "Fermer", "Ctrl+Maj+S"), ("English", "Close", "Shift")):
        choose_language(window, name)
        window.menus.actions["About Puzzle Lab"].trigger()
        (button,) = window.findChild(QDialog).findChild(QDialogButtonBox).buttons()
        shortcut = window.menus.actions["Save as…"].shortcut()
        assert button.text().replace("&", "") == close
        assert key in shortcut.toString(shortcut.SequenceFormat.NativeText)


def cells(content, separator):
    return list(csv.reader(content.decode("utf-8-sig").splitlines(), delimiter=separator))


def with_comma(cell):
    return re.sub(r"^(-?\d+)\.(\d+(e-\d+)?)$", r"\1,\2", cell)


def test_nothing_is_lost_to_a_change_and_files_keep_their_values(launch, tmp_path):
    window = launch()
    run_at_full_speed(window.view, 1000)
    click(window.view.plots.keep_button)
    window.open("set/explore").paste("deux losanges rouges pleins, 1G=S, 3PO0")
    window.open("countdown/solve").paste("25 50 75 100 3 6 = 952")
    settle(window)

    def files():
        written = {}
        for key in ("set/simulate", "set/explore", "countdown/solve"):
            view = window.open(key)
            settle(window)
            offered = (each for entry in view.exports() for each in entry.choices or [entry])
            for index, export in enumerate(offered):
                if export.suffix in ("csv", "json"):
                    window.save(export, tmp_path / "export")
                    settle(window)
                    written[key, index] = (tmp_path / "export").read_bytes()
        return written, window.files.workspace.session(window.key)

    in_english = files()
    choose_language(window, "Français")
    assert (window.key, window.isWindowModified()) == ("countdown/solve", True)
    assert window.windowTitle() == "Sans titre[*]"
    assert len(in_english[0]) > 5
    written, session = files()
    for key, content in written.items():
        if content.startswith(b"{"):
            assert content == in_english[0][key]
        else:
            english = [list(map(with_comma, row)) for row in cells(in_english[0][key], ",")]
            assert cells(content, ";") == english
    assert session == in_english[1]


def test_a_page_that_would_be_lost_must_be_closed_first(window):
    click(window.view.lesson_button)
    enabled = {name: action.isEnabled() for name, action in entries(window).items() if name}
    assert (enabled["Français"], enabled["First close this page"]) == (False, False)


@pytest.mark.parametrize("key", VIEWS)
def test_a_view_fits_the_least_window(launch, system, key):
    system("fr_FR")
    window = launch(LEAST)
    view = window.open(key)
    if key == "set/explore":
        view.paste("1R@0 2G=S 3POD")
    elif key == "set/simulate":
        run_at_full_speed(view, 1000)
    settle(window)
    assert cut_off(window) == []
    for fold in view.findChildren(Fold):
        if fold.isVisible():
            fold.setChecked(True)
            settle(window)
            assert (fold.text(), cut_off(window)) == (fold.text(), [])
            fold.setChecked(False)
    for dropdown in view.findChildren(Dropdown):
        dropdown.drop()
        assert cut_off(dropdown.panel) == []
        dropdown.panel.hide()


def test_the_systems_reason_for_a_failure(window, tmp_path):
    choose_language(window, "Français")
    window.files.open(tmp_path / "absent.puzzlelab")
    assert window.findChild(QMessageBox).text().endswith("fichier ou dossier introuvable.")
