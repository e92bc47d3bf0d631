"""The worksheet settings of a release carry over into class packs."""

from puzzlelab.countdown.play.rounds import Game, Grade
from puzzlelab.countdown.play.selection import Selection
from puzzlelab.countdown.play.worksheet import CountdownRecipe
from puzzlelab.gui.packs.dialog import PackDialog
from puzzlelab.setgame.play.sheets import SetRecipe


def test_twelve_rounds_fill_a_page_and_nine_puzzles_fill_three(window):
    window.open_class_pack()
    forms = window.findChild(PackDialog).forms
    rounds, puzzles = forms["countdown"].pack(), forms["set"].pack()
    assert rounds.recipe == CountdownRecipe(Game.THREE_LARGE, Selection(Grade.HARD), 12)
    assert (puzzles.recipe, puzzles.pupils) == (SetRecipe("puzzle", 4, 3), 3)
