"""One solution: its tree, beside its steps as a contestant would say them."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QWidget

from puzzlelab.common import figures
from puzzlelab.countdown.expression import Expression
from puzzlelab.gui.countdown.tree import Tree
from puzzlelab.gui.widgets.controls import Text, button, column, menu_button, row
from puzzlelab.gui.widgets.theme import SMALL, sized


class Detail(QWidget):
    copied = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.expression: Expression | None = None
        self.tree = Tree()
        self.steps = QListWidget()
        self.steps.setAccessibleName("Steps")
        sized(self.steps, 1.15)
        self.steps.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.steps.currentRowChanged.connect(self._follow_row)
        self.back = button("‹", lambda: self._move(-1), "chip", "Back one step")
        self.forward = button("›", lambda: self._move(+1), "chip", "Step through the solution")
        self._position = Text(role="muted")
        self.copy_button = menu_button(
            "Copy",
            {
                "Expression": lambda: self.copied.emit(str(self.expression)),
                "Steps": lambda: self.copied.emit(self.steps_text()),
            },
        )
        self._step: int | None = None
        controls = row(
            self.back, self.forward, self._position, None, self.copy_button, spacing=SMALL
        )
        self.setLayout(row((self.tree, 1), column((self.steps, 1), controls)))
        self.show_expression(None)

    def steps_text(self) -> str:
        steps = self.expression.steps() if self.expression else ()
        return "\n".join(map(str, steps)) or str(self.expression)

    def show_expression(self, expression: Expression | None) -> None:
        self.expression = expression
        self.tree.show_expression(expression)
        self.steps.clear()
        self.steps.addItems(
            [step.text(figures.exact) for step in expression.steps()] if expression else []
        )
        least = 17 * self.fontMetrics().height() * 0.85
        self.steps.setFixedWidth(int(max(least, self.steps.sizeHintForColumn(0) + 16)))
        self.copy_button.setEnabled(expression is not None)
        self._show_step(None)

    def _move(self, by: int) -> None:
        """Round and round: the whole tree, the bare tiles, and then each step."""
        stops = [None, *range(self.steps.count() + 1)]
        step = stops[(stops.index(self._step) + by) % len(stops)]
        self.steps.setCurrentRow((step or 0) - 1)
        self._show_step(step)

    def _follow_row(self, line: int) -> None:
        if line >= 0:
            self._show_step(line + 1)

    def _show_step(self, step: int | None) -> None:
        self._step, count = step, self.steps.count()
        self.tree.show_step(step)
        self._position.setText("Step through" if step is None else f"Step {step} of {count}")
        for control in (self.back, self.forward, self._position):
            control.setEnabled(count > 0)
