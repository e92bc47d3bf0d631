"""Where the parts of the Simulate view stand, and which give way when room is short."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import Generic, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QMenu, QPushButton, QSizePolicy, QToolButton, QWidget

from puzzlelab.common.wording import tr
from puzzlelab.gui.setgame.inspector import layout_menu
from puzzlelab.gui.setgame.simulate.cards import CardsPanel
from puzzlelab.gui.setgame.simulate.compare import ClassTalliesPanel, KeptRunsPanel
from puzzlelab.gui.setgame.simulate.menus import RunMenu, ShowMenu
from puzzlelab.gui.setgame.simulate.plot_panel import PlotPanel
from puzzlelab.gui.setgame.simulate.question import QuestionBar
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.view import View
from puzzlelab.gui.widgets.controls import Fold, choice
from puzzlelab.gui.widgets.labels import Problem, Text
from puzzlelab.gui.widgets.layouts import column, holder, panel, row
from puzzlelab.gui.widgets.tables import TextTable
from puzzlelab.gui.widgets.theme import GAP, MARGIN, SMALL, appearance, em, sized
from puzzlelab.setgame.study.plan import PLOTS
from puzzlelab.setgame.study.plots.page import NumberTable
from puzzlelab.setgame.study.study import Study


class StepButton(QToolButton):
    """One step at a click. Its arrow, or the Down key, offers more steps and a fresh start."""

    stepped = Signal(int)
    reset = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("step")
        self.setText(tr("Step"))
        self.setToolTip(tr("One more deal, and one more turn of the game"))
        self.setPopupMode(QToolButton.ToolButtonPopupMode.MenuButtonPopup)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        menu = QMenu(self)
        for steps in (10, 100):
            action = menu.addAction(tr("{steps} steps", steps=steps))
            action.triggered.connect(partial(self._step, steps))
        menu.addSeparator()
        menu.addAction(tr("Start again")).triggered.connect(self.reset)
        self.setMenu(menu)
        self.clicked.connect(partial(self._step, 1))

    def _step(self, steps: int, _checked: bool = False) -> None:
        self.stepped.emit(steps)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down:
            self.showMenu()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


Content = TypeVar("Content", KeptRunsPanel, ClassTalliesPanel)


def tab_through(*widgets: QWidget) -> None:
    for before, after in pairwise(widgets):
        QWidget.setTabOrder(before, after)


class LazyFold(Generic[Content]):
    """A fold whose content is built when first opened, so that the view opens sooner."""

    def __init__(self, title: str, build: Callable[[], Content]) -> None:
        self._build: Callable[[], Content] = build
        self._room = column()
        self.box = holder(self._room)
        self.fold = Fold(title, self.box)
        self.built: Content | None = None
        self.fold.toggled.connect(lambda: self.content.show())

    @property
    def content(self) -> Content:
        if self.built is None:
            self.built = self._build()
            self._room.addWidget(self.built)
            tab_through(self.fold, *self.built.inputs)
        return self.built


_ROOM_FOR_NUMBERS = 36
"""In lines of text. With less, the numbers take the place of the pictures."""
_MOST_ROWS = 8


class StatusLine(Text):
    """Says the fullest of some wordings that it has room for, or else the last on two lines."""

    def __init__(self) -> None:
        super().__init__(role="muted")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        sized(self, 0.88)
        self._wordings: Sequence[str] = ("",)

    def offer(self, wordings: Sequence[str]) -> None:
        self._wordings, width = wordings, self.fontMetrics().horizontalAdvance
        fitting = (each for each in wordings if width(each) < self.width())
        self.setText(next(fitting, wordings[-1].replace(" ", "\n", 1)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.offer(self._wordings)


class SimulateLayout(View):
    def __init__(self, settings: Settings, study: Study) -> None:
        super().__init__(settings)
        self.study = study
        self.question = QuestionBar()
        self.run_button = QPushButton(autoDefault=True)
        self.run_button.setProperty("role", "primary")
        self.run_button.setObjectName("run")
        self.run_menu = RunMenu(study)
        self.step_button = StepButton()
        self.lesson_button = QPushButton(tr("Show me why"), autoDefault=True)
        self.lesson_button.setProperty("role", "invitation")
        self.lesson_button.setToolTip(tr("A short lesson on why the odds fall during a game"))
        self.problem = Problem()
        self.cards = CardsPanel(study)
        self._kept = LazyFold(tr("Kept runs"), lambda: self._wired(KeptRunsPanel(self.study)))
        self._class = LazyFold(tr("Our class"), lambda: self._wired(ClassTalliesPanel(self.study)))
        self.kept_fold, self.class_fold = self._kept.fold, self._class.fold
        self.layout_button = layout_menu(self, "set/simulate", self.cards.table)
        self.plots = PlotPanel(study)
        self.plot_choice = choice(
            tr("Plot"), {key: kind.title.shown() for key, kind in PLOTS.items()}
        )
        self.plot_choice.setCurrentIndex(self.plot_choice.findData(study.options.plot))
        self.show_menu = ShowMenu(study)
        self.status = StatusLine()
        self.numbers = TextTable(tr("Numbers"))
        self._numbers_panel = panel(self.numbers)
        self.numbers_fold = Fold(tr("Numbers"), self.numbers)
        setup = holder(
            row(self.layout_button, None, self.kept_fold, self.class_fold, spacing=SMALL)
        )
        self.backstage += [setup, self.run_menu]

        running = row(self.run_button, self.run_menu, spacing=1)
        buttons = row(running, self.step_button, self.lesson_button, None)
        drawers = ((self._kept.box, 1), (self._class.box, 1))
        left = column(buttons, self.problem, (self.cards, 1), *drawers)
        self._grid = grid = QGridLayout()
        grid.setSpacing(GAP)
        grid.setHorizontalSpacing(MARGIN)
        grid.addWidget(holder(left), 0, 0)
        grid.addWidget(self.plots, 0, 1)
        grid.addWidget(self._numbers_panel, 1, 0, 1, 2)
        grid.addWidget(setup, 2, 0)
        below = (self.plot_choice, self.show_menu, (self.status, 1), self.numbers_fold)
        grid.addLayout(row(*below, spacing=SMALL), 2, 1)
        grid.setColumnStretch(0, 45)
        grid.setColumnStretch(1, 55)
        self.arrange(column(self.question, (grid, 1)), self.run_button)

        first_row = (self.run_button, self.run_menu, self.step_button, self.lesson_button)
        cards = (self.cards.table, self.cards.sets_button, self.layout_button)
        self._folds = (self.kept_fold, self.class_fold, self.numbers_fold)
        right = (*self.plots.inputs, self.plot_choice, self.show_menu, self.numbers_fold)
        tab_through(
            *self.question.inputs, *first_row, *cards, *self._folds[:2], *right, self.numbers
        )
        for fold in self._folds:
            fold.toggled.connect(partial(self._unfolded, fold))
        appearance().changed.connect(self._fit)
        self._fit()

    @property
    def kept(self) -> KeptRunsPanel:
        return self._kept.content

    @property
    def our_class(self) -> ClassTalliesPanel:
        return self._class.content

    def _wired(self, drawer: Content) -> Content:
        drawer.changed.connect(self.refresh)
        return drawer

    def read_options(self) -> bool:
        """Take in the fields. If one makes no sense, see that its message is on screen."""
        if self.run_menu.read():
            return True
        if self.presenting:
            self.problem.report(self.run_menu.problem.text())
        else:
            self.run_menu.drop()
        return False

    def show_study(self) -> None:
        any_kept = bool(self.study.comparisons.runs)
        self.kept_fold.setChecked(self.kept_fold.isChecked() and any_kept)
        self.kept_fold.setVisible(any_kept)
        menus, drawers = (self.run_menu, self.show_menu), (self._kept.built, self._class.built)
        for part in (self.question, *menus, *drawers, self.plots, self.cards):
            if part:
                part.show_study(self.study)

    def uncover_cards(self) -> None:
        if not self.cards.isVisibleTo(self):
            for fold in self._folds:
                fold.setChecked(False)

    def show_numbers(self, numbers: NumberTable) -> None:
        rows = self.numbers.rowCount()
        self.numbers.show_rows(numbers.columns, numbers.rows)
        if len(numbers.rows) != rows:
            self._fit()

    def present(self, on: bool) -> None:
        if on:
            self.run_button.setFocus()  # or a hidden field would pass the focus on to the plot
        super().present(on)
        if on:
            self.kept_fold.setChecked(False)
            self.class_fold.setChecked(False)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _unfolded(self, fold: Fold, on: bool) -> None:
        """Close the other folds."""
        for other in self._folds:
            if on and other is not fold:
                other.setChecked(False)
        self._fit()

    def _fit(self) -> None:
        lines = self.height() / em(1)
        numbers_alone = self.numbers_fold.isChecked() and lines < _ROOM_FOR_NUMBERS
        drawer_open = self.kept_fold.isChecked() or self.class_fold.isChecked()
        shown = {
            self.cards: not numbers_alone and not drawer_open,
            self.plots.picture: not numbers_alone,
            self._numbers_panel: self.numbers_fold.isChecked(),
        }
        # What goes must go first, or the window would grow to hold both for a moment.
        for part in sorted(shown, key=shown.__getitem__):
            part.setVisible(shown[part])
            if (parent := part.parentWidget()) and (layout := parent.layout()):
                layout.activate()
        self._grid.setRowStretch(0, 0 if numbers_alone else 1)
        self._grid.setRowStretch(1, 1 if numbers_alone else 0)
        rows = min(max(1, self.numbers.rowCount()), _MOST_ROWS, int(lines / 7))
        fitted = (rows + 1) * self.numbers.verticalHeader().defaultSectionSize() + GAP
        self.numbers.setMaximumHeight(self.height() if numbers_alone else fitted)

        digits = max(em(1.8), min(self.height() / 14, self.width() / 25))
        if stage := appearance().stage:
            digits = max(digits, stage.height() / 12 + 2)
        self.plots.headline.set_digit_height(digits)
        widest = max(map(self.run_button.fontMetrics().horizontalAdvance, _run_labels()))
        self.run_button.setMinimumWidth(round(1.15 * widest) + em(1.5))


def _run_labels() -> tuple[str, ...]:
    return tr("Run"), tr("Pause"), tr("Run again")
