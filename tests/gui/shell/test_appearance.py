import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontInfo
from PySide6.QtWidgets import QLabel, QLineEdit, QWidget

from puzzlelab.gui.countdown.answer import AnswerPanel
from puzzlelab.gui.countdown.tiles import TileField
from puzzlelab.gui.plotting.interactive import InteractivePlot
from puzzlelab.gui.shell.frame import ViewScroller
from puzzlelab.gui.shell.registry import VIEWS
from puzzlelab.gui.widgets.controls import Fold
from puzzlelab.gui.widgets.theme import DARK, LIGHT
from support.fit import cut_off
from support.hands import click, press, settle, until
from support.systems import LEAST

CONTROL = Qt.KeyboardModifier.ControlModifier


@pytest.mark.parametrize("key", VIEWS)
def test_a_view_fits_the_least_window_with_each_fold_open(launch, key):
    window = launch(size=LEAST)
    view = window.open(key)
    settle(window)
    assert (window.size().toTuple(), cut_off(window)) == (LEAST, [])
    for fold in filter(QWidget.isVisible, view.findChildren(Fold)):
        click(fold)
        settle(window)
        assert cut_off(window) == [], fold.text()
        fold.toggle()


def text_sizes(window):
    parts = (*window.findChildren(QLabel), *window.findChildren(QLineEdit), window.menuBar())
    sizes = {each: QFontInfo(each.font()).pixelSize() for each in parts}
    figure = window.findChild(InteractivePlot)
    return sizes | {figure: QFontInfo(figure.axes["left"].style["tickFont"]).pixelSize()}


def test_zoom_scales_all_text_and_what_no_longer_fits_scrolls(window):
    for key in reversed(VIEWS):
        window.open(key).stop()
    usual = text_sizes(window)
    for _ in range(5):
        press(window.focusWidget(), "Plus", CONTROL)
    settle(window)
    larger = text_sizes(window)
    # Tiles, a solution's idea and Simulate's question take the largest type that their room allows.
    idea = window.findChild(AnswerPanel).idea
    scaled = [each for each in usual if not isinstance(each, TileField) and each is not idea]
    question = [each for each in scaled if window.view.question.isAncestorOf(each)]
    scaled = [each for each in scaled if each not in question]
    assert all(larger[each] > 1.3 * usual[each] for each in (idea, *question))
    assert {
        each.accessibleName() or each.text()
        for each in scaled
        if abs(larger[each] / usual[each] - 2) > 0.15
    } == set()
    frame = window.view.parent().parent()
    assert isinstance(frame, ViewScroller)
    window.resize(*LEAST)
    settle(window)
    assert (window.size().toTuple(), frame.verticalScrollBar().isVisible()) == (LEAST, True)
    window.resize(1264, 680)
    press(window.focusWidget(), "Minus", CONTROL)
    assert window.header.announcement.text() == "Text at 175%"
    press(window.focusWidget(), "0", CONTROL)
    settle(window)
    assert text_sizes(window) == usual


def test_a_presentation_shows_no_menus_seeds_or_setup_in_any_view(window):
    press(window.focusWidget(), "F11")
    until(lambda: window.presenting)
    for number in range(1, len(VIEWS) + 1):
        press(window.focusWidget(), number, CONTROL)
        settle(window)
        shown = [each for each in window.findChildren(QWidget) if each.isVisible()]
        said = " ".join(f"{each.property('text')} {each.accessibleName()}" for each in shown)
        assert ("seed" in said.lower(), window.menuBar() in shown) == (False, False), window.key
        assert window.view.backstage
        assert not set(window.view.backstage) & set(shown)
    press(window.focusWidget(), "Escape")
    until(lambda: not window.presenting)
    assert all(each.isVisible() for each in (window.menuBar(), window.header.tabs))


def test_a_view_that_was_hidden_shows_the_new_theme_when_it_returns(window):
    def switch_colour():
        switch = window.open("countdown/solve").results.switch
        settle(window)
        return switch.grab().toImage().pixelColor(switch.width() // 2, 1).name()

    window.menus.actions["Light"].trigger()
    light = switch_colour()
    window.open("set/play")
    window.menus.actions["Dark"].trigger()
    assert (light, switch_colour()) == (LIGHT.well, DARK.well)
