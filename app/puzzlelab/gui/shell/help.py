"""The rules of both games, with drawn examples. The engines write the explanations."""

from PySide6.QtWidgets import QTabWidget, QWidget

from puzzlelab.countdown.parser import parse_expression
from puzzlelab.countdown.puzzle import Puzzle
from puzzlelab.gui.countdown.tree import Tree
from puzzlelab.gui.setgame.painter import inks
from puzzlelab.gui.setgame.table import CardTable
from puzzlelab.gui.shell.dialogs import show_dialog
from puzzlelab.gui.widgets.controls import Text, column, heading, holder, row
from puzzlelab.gui.widgets.theme import MARGIN, SMALL
from puzzlelab.setgame.cards import WHAT_A_SET_IS, explain, is_set
from puzzlelab.setgame.notation import parse_cards

SET_EXAMPLES = ("3R=0 2R=S 1R=D", "1G@S 2POD 3R=0", "3R=0 2R=S 1R@D")
COUNTDOWN_PUZZLE = Puzzle((100, 25, 8, 7, 3, 2), 642)
COUNTDOWN_ANSWER = "(100 - 25) * 8 + 7 * 3 * 2"

_WIDTH = 680
_SET_RULES = (
    f"Each of the 81 cards has a number, a colour, a shading and a shape. {WHAT_A_SET_IS}\n\n"
    "Twelve cards are dealt. Take a set when you see one, and three more are dealt. If there is "
    "no set, three more are added. The game ends when the deck is empty and no set is left."
)
_COUNTDOWN_RULES = (
    "Six tiles are drawn from two each of 1 to 10 and the large tiles 25, 50, 75 and 100. In 30 "
    "seconds, get as near to a three-digit target as you can with + − × ÷. Use each tile at most "
    "once. Every step must give a positive whole number.\n\n"
    "Exact scores 10 points, within five 7, and within ten 5. In the 24 game you make 24 from "
    "all four numbers, and fractions are allowed."
)


def _set_page() -> QWidget:
    examples = []
    for text in SET_EXAMPLES:
        cards = parse_cards(text)
        table = CardTable("Example", rows=1)
        table.setFixedSize(330, 96)
        table.show_cards(cards)
        verdicts = [
            Text(f"{each.feature.capitalize()}: {each.reason}", "" if each.holds else "error")
            for each in explain(cards, inks().words)
        ]
        title = heading("A set" if is_set(*cards) else "Not a set", 1.0)
        examples.append(
            row(table, (column(None, title, *verdicts, None, spacing=0), 1), spacing=MARGIN)
        )
    return holder(column(Text(_SET_RULES, wrap=True), *examples, spacing=MARGIN))


def _countdown_page() -> QWidget:
    answer = parse_expression(COUNTDOWN_ANSWER)
    tree = Tree()
    tree.show_expression(answer)
    title = heading(str(COUNTDOWN_PUZZLE).replace("->", "→"), 1.0)
    steps = column(None, title, *(Text(str(step)) for step in answer.steps()), None, spacing=SMALL)
    return holder(
        column(Text(_COUNTDOWN_RULES, wrap=True), (row((tree, 3), (steps, 2)), 1), spacing=MARGIN)
    )


def show_rules(parent: QWidget) -> None:
    tabs = QTabWidget()
    tabs.tabBar().setAccessibleName("Game")
    tabs.setMinimumWidth(_WIDTH)
    for name, page in (("Set", _set_page()), ("Countdown", _countdown_page())):
        page.setContentsMargins(0, MARGIN, 0, 0)
        page.setMinimumHeight(page.heightForWidth(_WIDTH))
        tabs.addTab(page, name)
    show_dialog(parent, "Rules of the games", tabs)
