"""With every sentence put into a made-up language, no English may be left on screen."""

import re
from dataclasses import replace
from gettext import NullTranslations

import pytest
from PySide6.QtWidgets import QComboBox, QDialog, QMenu, QWidget

from puzzlelab.gui.plotting.interactive import InteractivePlot
from puzzlelab.gui.plotting.plot import PlotPicture
from puzzlelab.gui.shell import language
from puzzlelab.gui.shell.registry import VIEWS
from puzzlelab.gui.widgets.canvas import Canvas
from puzzlelab.gui.widgets.controls import Fold
from puzzlelab.gui.widgets.pictures import svg
from support.hands import settle

NAMES = {
    "Puzzle",
    "Lab",
    "Ctrl",
    "Shift",
    "CSV",
    "JSON",
    "PNG",
    "SVG",
    "PDF",
    "Close",
    "Scroll",
    "Left",
    "Right",
}
"""Ours, those of formats, and the words that Qt translates."""


class MadeUp(NullTranslations):
    def gettext(self, message):
        return re.sub(r"\{.*?\}|[A-Za-z]", lambda found: found[0] if found[0][1:] else "ж", message)

    def pgettext(self, context, message):
        return self.gettext(message)

    def ngettext(self, singular, plural, count):
        return self.gettext(plural)


@pytest.fixture
def window(launch, monkeypatch):
    usual = language.localisation_of
    monkeypatch.setattr(
        language, "localisation_of", lambda *given: replace(usual(*given), catalogue=MadeUp())
    )
    return launch()


def english(root):
    texts = []
    never_shown = [plot.plotItem.ctrlMenu for plot in root.findChildren(InteractivePlot)]
    never_shown += [each for menu in never_shown for each in menu.findChildren(QWidget)]
    for widget in {*root.findChildren(QWidget)} - {*never_shown}:
        for name in (
            "text",
            "toolTip",
            "placeholderText",
            "accessibleName",
            "accessibleDescription",
            "suffix",
        ):
            texts.append(widget.property(name) or "")
        if isinstance(widget, QComboBox):
            texts += map(widget.itemText, range(widget.count()))
        if isinstance(widget, QMenu):
            texts += (action.text() for action in widget.actions())
        if isinstance(widget, Canvas | InteractivePlot) and widget.isVisible():
            drawing = PlotPicture(widget) if isinstance(widget, InteractivePlot) else widget
            texts += re.findall(r">([^<]+)</text>", svg(drawing, "").decode())
    return {
        text
        for text in texts
        if set(re.findall(r"\b[A-Za-z]{3,}", re.sub("<.*?>", "", text))) - NAMES
    }


@pytest.mark.parametrize("key", VIEWS)
def test_a_view(window, key):
    view = window.open(key)
    for fold in view.findChildren(Fold):
        fold.setChecked(True)
    settle(window)
    window.menus.export_menu.aboutToShow.emit()
    assert english(window) == set()
    if click := getattr(view.first, "click", None):
        click()
        assert english(view) == set()


@pytest.mark.parametrize("name", ["Rules of the games", "Keyboard shortcuts", "About Puzzle Lab"])
def test_a_dialog(window, name):
    window.menus.actions[name].trigger()
    assert english(window.findChild(QDialog)) == set()
