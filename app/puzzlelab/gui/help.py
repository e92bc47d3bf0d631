"""The rules of both games and Countdown's techniques, with examples that the engines explain."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QApplication, QListWidget, QListWidgetItem, QTabWidget, QWidget

from puzzlelab.common.wording import phrase, tr
from puzzlelab.countdown.explain.guide import GUIDE
from puzzlelab.countdown.explain.techniques import Technique
from puzzlelab.countdown.expression import pretty
from puzzlelab.countdown.parser import parse_expression
from puzzlelab.countdown.puzzle import Puzzle
from puzzlelab.countdown.solving.shown import ShownSolution
from puzzlelab.gui.countdown.answer import AnswerPanel
from puzzlelab.gui.countdown.badges import badge_icon, badge_size
from puzzlelab.gui.countdown.drawing.scene import SolutionPicture
from puzzlelab.gui.setgame.painter import inks
from puzzlelab.gui.setgame.table import CardTable
from puzzlelab.gui.shell.dialogs import show_dialog
from puzzlelab.gui.widgets.labels import Text, heading
from puzzlelab.gui.widgets.layouts import column, holder, panel, row
from puzzlelab.gui.widgets.theme import MARGIN, em, sized
from puzzlelab.setgame.cards import is_set
from puzzlelab.setgame.features import DEFINITION, check_features
from puzzlelab.setgame.notation import parse_cards

SET_EXAMPLES = ("3R=0 2R=S 1R=D", "1G@S 2POD 3R=0", "3R=0 2R=S 1R@D")
COUNTDOWN_PUZZLE = Puzzle((100, 25, 8, 7, 3, 2), 642)
COUNTDOWN_ANSWER = "(100 - 25) * 8 + 7 * 3 * 2"

_SET_RULES = phrase(
    "Each of the 81 cards has a number, a colour, a shading and a shape. {definition}\n\n"
    "Twelve cards are dealt. Take a set when you see one, and three more are dealt. If there is "
    "no set, three more are added. The game ends when the deck is empty and no set is left.",
    definition=DEFINITION,
)
_COUNTDOWN_RULES = phrase(
    "Six tiles are drawn from two each of 1 to 10 and the large tiles 25, 50, 75 and 100. In 30 "
    "seconds, get as near to a three-digit target as you can with + − × ÷. Use each tile at most "
    "once. Every step must give a positive whole number.\n\n"
    "Exact scores 10 points, within five 7, and within ten 5. In the 24 game you make 24 from "
    "all four numbers, and fractions are allowed."
)
_SURROUND = QSize(48, 124)
"""The room that the dialog's margins, button and title bar take."""


def _set_page() -> QWidget:
    examples = []
    for text in SET_EXAMPLES:
        cards = parse_cards(text)
        table = CardTable(tr("Example"), rows=1, usual=len(cards))
        table.setMaximumHeight(em(9))
        table.show_cards(cards)
        verdicts = [
            Text(
                tr("{feature}: {reason}", feature=each.title, reason=each.reason),
                "" if each.holds else "error",
                wrap=True,
            )
            for each in check_features(cards, inks().words)
        ]
        title = heading(tr("A set") if is_set(*cards) else tr("Not a set"), 1.15)
        examples.append((column((table, 9), title, column(*verdicts, spacing=0), None), 1))
    rules = Text(_SET_RULES.shown(), wrap=True)
    return holder(column(rules, (row(*examples, spacing=MARGIN), 1), spacing=MARGIN))


def _countdown_page() -> QWidget:
    answer, puzzle = parse_expression(COUNTDOWN_ANSWER), COUNTDOWN_PUZZLE
    title = phrase(
        "{tiles} → {target}", tiles=" ".join(map(str, puzzle.tiles)), target=puzzle.target
    )
    showing, tree = (
        ShownSolution(answer, pretty(str(answer)), puzzle.target, title),
        SolutionPicture(),
    )
    tree.show_solution(showing)
    steps = column(None, heading(title.shown(), 1.15), *map(Text, showing.steps), None)
    example = row((tree, 2), (steps, 1))
    return holder(column(Text(_COUNTDOWN_RULES.shown(), wrap=True), (example, 1), spacing=MARGIN))


class TechniquesPage(QWidget):
    def __init__(self, first: Technique) -> None:
        super().__init__()
        self.list, self.answer = QListWidget(), AnswerPanel()
        self.description = sized(Text(wrap=True), 1.1, bold=True)
        self.list.setAccessibleName(tr("Techniques"))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setIconSize(badge_size())
        for technique, entry in GUIDE.items():
            self.list.addItem(QListWidgetItem(badge_icon(technique), entry.name.shown()))
        self.list.setFixedWidth(self.list.sizeHintForColumn(0) + em(1.6))
        self.answer.copied.connect(lambda text: QApplication.clipboard().setText(text))
        self.answer.technique_wanted.connect(lambda: self.list.setFocus())
        self.setLayout(row(self.list, (column(self.description, (panel(self.answer), 1)), 1)))
        self.list.currentRowChanged.connect(self._show)
        self.list.setCurrentRow(list(GUIDE).index(first))

    def _show(self, line: int) -> None:
        entry = list(GUIDE.values())[line]
        tiles, target = entry.puzzle.tiles, entry.puzzle.target
        task = phrase("Make {target} from {tiles:and}", target=target, tiles=tiles)
        self.description.setText(entry.description.shown())
        self.answer.show_solution(ShownSolution.of(entry.example, target, task))


def show_rules(parent: QWidget, game: str = "set", technique: Technique | None = None) -> None:
    """Opens on the rules of "set" or "countdown", or else on a technique."""
    tabs = QTabWidget()
    for part in (tabs, tabs.tabBar()):
        part.setAccessibleName(tr("Topic"))
    pages = {
        "set": (tr("Set"), _set_page()),
        "countdown": (tr("Countdown"), _countdown_page()),
        "techniques": (
            tr("Countdown techniques"),
            TechniquesPage(technique or Technique.NEAR_MULTIPLE),
        ),
    }
    for name, page in pages.values():
        page.setContentsMargins(0, MARGIN, 0, 0)
        tabs.addTab(page, name)
    tabs.setCurrentWidget(pages["techniques" if technique else game][1])
    tabs.setMinimumSize(
        QSize(em(54), em(28)).boundedTo(parent.screen().availableSize() - _SURROUND)
    )
    show_dialog(parent, tr("Rules of the games"), tabs)
