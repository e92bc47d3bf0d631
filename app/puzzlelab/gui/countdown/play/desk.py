"""The player's side of a round: the score, what to do next, the working and any help."""

from typing import Protocol

from PySide6.QtCore import QEvent, QSignalBlocker, QSize
from PySide6.QtGui import QKeyEvent, QKeySequence, QTextCursor
from PySide6.QtWidgets import QFrame, QPlainTextEdit

from puzzlelab.common.wording import tr
from puzzlelab.countdown.play import commentary
from puzzlelab.countdown.play.attempt import Attempt, Phase
from puzzlelab.gui.widgets.controls import button, field
from puzzlelab.gui.widgets.labels import Line, Problem, Text, heading
from puzzlelab.gui.widgets.layouts import RIGHT, column, holder, row
from puzzlelab.gui.widgets.theme import GAP, MARGIN, sized


class Pad(QPlainTextEdit):
    """Lines of working. It scrolls when room is short, and leaves Undo to the model."""

    def __init__(self, name: str, scale: float) -> None:
        super().__init__(tabChangesFocus=True, undoRedoEnabled=False)
        self.setAccessibleName(name)
        sized(self, scale)

    def show_text(self, text: str) -> None:
        if text != self.toPlainText():
            with QSignalBlocker(self):
                self.setPlainText(text)
            self.moveCursor(QTextCursor.MoveOperation.End)
            self.updateGeometry()

    def _height_for(self, lines: int) -> int:
        margins = self.contentsMargins()
        edges = margins.top() + margins.bottom() + 2 * self.document().documentMargin()
        return round(lines * (self.fontMetrics().lineSpacing() + 1) + edges)

    def sizeHint(self) -> QSize:
        return QSize(0, self._height_for(max(2, self.blockCount())))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self._height_for(1))

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            standard = QKeySequence.StandardKey
            if event.matches(standard.Undo) or event.matches(standard.Redo):
                return False  # so that the Edit menu gets the keys
        return super().event(event)


class Player(Protocol):
    """Whoever answers the desk's buttons."""

    def undo(self) -> None: ...
    def redo(self) -> None: ...
    def take_hint(self) -> None: ...
    def give_up(self) -> None: ...
    def open_in_solve(self) -> None: ...
    def go_on(self) -> None: ...


class Desk(QFrame):
    def __init__(self, player: Player) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self.score, self.seed = heading("", 1.15), Line(role="muted")
        self.seed.setAlignment(RIGHT)
        self.prompt, self.problem = Text(wrap=True), Problem()
        self.declaration = field(tr("The number that you declare"), hint=tr("Your number"))
        sized(self.declaration, 1.5, bold=True)
        self.editor = Pad(tr("Your working"), 1.45)
        self.editor.setPlaceholderText(tr("(100 + 3) × 9\nor a step on each line"))
        self.help_title, self.help = Text(role="muted"), Pad(tr("Hints and the best answer"), 1.2)
        self.help.setProperty("role", "help")
        self.help.setReadOnly(True)
        self.undo_button = button(tr("Undo"), player.undo)
        self.redo_button = button(tr("Redo"), player.redo)
        self.hint_button = button(
            tr("Hint"), player.take_hint, tip=tr("One more step of the simplest solution")
        )
        self.give_up_button = button(tr("Give up"), player.give_up)
        self.solutions_button = button(tr("Open all solutions in Solve"), player.open_in_solve)
        self.action_button = button(tr("Start"), player.go_on, "primary", tr("Ctrl+Enter"))
        helpers = (self.undo_button, self.redo_button, self.hint_button, self.give_up_button)
        self._helpers = holder(row(*helpers))
        self._help = holder(column(self.help_title, self.help, spacing=0))
        layout = column(
            row(self.score, (self.seed, 1)),
            self.prompt,
            self.declaration,
            (self.editor, 1),
            self.problem,
            self._help,
            self._helpers,
            self.solutions_button,
            self.action_button,
        )
        layout.setContentsMargins(MARGIN, GAP, MARGIN, MARGIN)
        self.setLayout(layout)

    def show_attempt(self, attempt: Attempt) -> None:
        phase, verdict, seed = attempt.phase, attempt.verdict, attempt.round.seed
        self.seed.setText("" if seed is None else tr("seed {seed}", seed=seed))
        tone = "" if verdict is None else "good" if verdict.points else "error"
        self.prompt.say(commentary.prompt(attempt), tone)
        self.declaration.setVisible(phase is Phase.DECLARING)
        self.editor.show_text(attempt.working.text)
        self.editor.setReadOnly(not attempt.writing)
        title, lines = commentary.help_given(attempt)
        self.help_title.setText(title)
        self.help.show_text(lines)
        self._help.setVisible(bool(lines))
        self._helpers.setVisible(verdict is None)
        self.undo_button.setEnabled(attempt.writing and attempt.working.can_undo)
        self.redo_button.setEnabled(attempt.writing and attempt.working.can_redo)
        self.hint_button.setEnabled(attempt.writing)
        self.give_up_button.setEnabled(phase is not Phase.READY)
        self.solutions_button.setVisible(verdict is not None)
        self.action_button.setText(commentary.action(attempt))
