"""The player's side of a round: the score, what to do next, and the working."""

from collections.abc import Callable
from typing import Protocol

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QFrame, QPlainTextEdit

from puzzlelab.common import figures
from puzzlelab.common.wording import tr
from puzzlelab.countdown.play import commentary
from puzzlelab.countdown.play.attempt import Attempt, Phase
from puzzlelab.countdown.play.match import Match
from puzzlelab.countdown.play.records import is_fastest, why_no_record
from puzzlelab.countdown.play.training import Trainee
from puzzlelab.gui.widgets.controls import button, field
from puzzlelab.gui.widgets.labels import Problem, Text, heading
from puzzlelab.gui.widgets.layouts import column, holder, row
from puzzlelab.gui.widgets.screen_reader import announce
from puzzlelab.gui.widgets.theme import GAP, MARGIN, SMALL, sized
from puzzlelab.storage.history.store import PlayHistory


class WorkingEditor(QPlainTextEdit):
    """Lines of working. It scrolls when room is short, and leaves Undo to the model."""

    def __init__(self, name: str, scale: float) -> None:
        super().__init__(tabChangesFocus=True, undoRedoEnabled=False)
        self.setAccessibleName(name)
        sized(self, scale)
        self.textChanged.connect(self.updateGeometry)
        self.on_enter: Callable[[], bool] = lambda: False
        """Whether it has made use of the key. If not, Enter adds a line."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (
            event.matches(QKeySequence.StandardKey.InsertParagraphSeparator) and self.on_enter()
        ):
            super().keyPressEvent(event)

    def show_text(self, text: str) -> None:
        if text != self.toPlainText():
            with QSignalBlocker(self):
                self.setPlainText(text)
            self.moveCursor(QTextCursor.MoveOperation.End)
            self.updateGeometry()

    def _height_for(self, lines: float) -> int:
        margins = self.contentsMargins()
        edges = margins.top() + margins.bottom() + 2 * self.document().documentMargin()
        return round(lines * (self.fontMetrics().lineSpacing() + 1) + edges)

    def sizeHint(self) -> QSize:
        """The document knows its wrapped lines only once they have been painted."""
        width = self.viewport().width() - 2 * round(self.document().documentMargin())
        metrics, wrapped = self.fontMetrics(), Qt.TextFlag.TextWordWrap
        needed = metrics.boundingRect(0, 0, width, 0, wrapped, self.toPlainText()).height()
        # Half a line to spare, since it scrolls by a whole one if it is a pixel short.
        return QSize(0, self._height_for(max(2, needed / metrics.lineSpacing()) + 0.5))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.updateGeometry()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self._height_for(2))

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            standard = QKeySequence.StandardKey
            if event.matches(standard.Undo) or event.matches(standard.Redo):
                return False  # so that the Edit menu gets the keys
        return super().event(event)


def _reading_pad(name: str) -> WorkingEditor:
    pad = WorkingEditor(name, 1.05)
    pad.setProperty("role", "help")
    pad.setReadOnly(True)
    return pad


class PlayActions(Protocol):
    """Whoever answers the desk's buttons."""

    def undo(self) -> None: ...
    def redo(self) -> None: ...
    def take_hint(self) -> None: ...
    def give_up(self) -> None: ...
    def open_in_solve(self) -> None: ...
    def go_on(self) -> None: ...
    def leave(self) -> None: ...
    def hand_in_if_done(self) -> bool: ...


class WorkingPanel(QFrame):
    def __init__(self, player: PlayActions) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self.score, self.rating = heading("", 1.15), heading("", 1)
        self.rating.setWordWrap(True)
        self.caption = Text(role="muted", wrap=True)
        self.record = heading(tr("★ Your fastest yet!"), 1.15)
        self.record.setWordWrap(True)
        self.no_record = Text(role="muted", wrap=True)
        self.leave_button = button(
            "", player.leave, "chip", tr("A round that has begun counts, and scores nothing")
        )
        self.prompt, self.problem = Text(wrap=True).announcing(), Problem()
        self.declaration = field(tr("The number that you declare"), hint=tr("Your number"))
        sized(self.declaration, 1.5, bold=True)
        self.editor = WorkingEditor(tr("Your working"), 1.45)
        self.editor.on_enter = player.hand_in_if_done
        self.afterword = _reading_pad(tr("After the round"))
        self.undo_button = button(tr("Undo"), player.undo)
        self.redo_button = button(tr("Redo"), player.redo)
        self.hint_button = button(
            tr("Hint"),
            player.take_hint,
            tip=tr("From the idea to the steps. It marks the round as helped"),
        )
        self.hint_button.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # typing goes on after a click
        self.give_up_button = button(tr("Give up"), player.give_up)
        self.solutions_button = button(tr("Open all solutions in Solve"), player.open_in_solve)
        self.action_button = button(tr("Start"), player.go_on, "primary", tr("Ctrl+Enter"))
        helpers = (self.undo_button, self.redo_button, self.hint_button, self.give_up_button)
        self._helpers = holder(row(*helpers))
        layout = column(
            column(row(self.score, None, self.leave_button), self.caption, self.rating, spacing=0),
            self.prompt,
            self.record,
            self.no_record,
            self.declaration,
            (self.editor, 1),
            self.afterword,
            self.problem,
            self._helpers,
            self.solutions_button,
            self.action_button,
        )
        layout.setContentsMargins(MARGIN, GAP, MARGIN, MARGIN)
        self.setLayout(layout)

    def show_match(self, match: Match, action: str, history: PlayHistory, trainee: Trainee) -> None:
        attempt, phase = match.attempt, match.phase
        why = why_no_record(attempt, history) if attempt else None
        self.score.setText(commentary.score_line(match))
        self.rating.setText(commentary.rating_line(match, trainee.ratings))
        self.afterword.show_text(commentary.afterword(match, trainee))
        announce(self.afterword, self.afterword.toPlainText())
        announce(self.score, self.score.text() if phase is Phase.SCORED else "")
        announce(self.record, self.record.text())
        self.afterword.setVisible(bool(self.afterword.toPlainText()))
        tone = (
            "" if phase is not Phase.SCORED else "good" if attempt and attempt.points else "error"
        )
        self.prompt.say(commentary.guidance(match), tone)
        self.prompt.setVisible(bool(self.prompt.text()))
        self.caption.setText(commentary.caption(match))
        self.caption.setVisible(bool(self.caption.text()))
        self.leave_button.setText(commentary.way_out(match))
        self.leave_button.setVisible(bool(self.leave_button.text()))
        self.record.setVisible(bool(attempt and is_fastest(attempt, history)))
        self.no_record.setText(why.shown() if why else "")
        self.no_record.setVisible(bool(why))
        self.declaration.setVisible(phase is Phase.DECLARING)
        self._helpers.setVisible(phase is not Phase.SCORED)
        self._helpers.setEnabled(phase is not Phase.READY)
        self.solutions_button.setVisible(phase is Phase.SCORED)
        self.action_button.setText(action)
        unwritten = attempt and match.head_to_head(attempt) and not attempt.working.text
        self.editor.setVisible(not unwritten)  # which leaves the room to the computer's working
        self.editor.setReadOnly(match.open_working is None)
        self.editor.setPlaceholderText(commentary.example(attempt))
        self.editor.viewport().update()  # Qt repaints only when it comes or goes
        if attempt:
            self._show_attempt(attempt)
        else:
            self.editor.show_text("")
            self.problem.dismiss()

    def _show_attempt(self, attempt: Attempt) -> None:
        working = attempt.working
        if working.text != self.editor.toPlainText():  # so it was not typed, or echoed
            announce(self.editor, working.text if attempt.writing else "")
        self.editor.show_text(working.text)
        self.problem.report(working.illegal.shown() if attempt.writing and working.illegal else "")
        self.undo_button.setEnabled(attempt.writing and working.can_undo)
        self.redo_button.setEnabled(attempt.writing and working.can_redo)
        self.hint_button.setEnabled(attempt.writing)

    def show_hinting(self, waiting: bool) -> None:
        self.hint_button.setText(tr("Hint…") if waiting else tr("Hint"))

    def ask_for_declaration(self, likely: int | None) -> None:
        self.declaration.setText("" if likely is None else figures.integer(likely))
        self.declaration.selectAll()
        if self.isVisible():
            self.declaration.setFocus()


class HintPanel(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self.title, self.words = Text(role="muted"), _reading_pad(tr("Hint"))
        layout = column(self.title, self.words, spacing=0)
        layout.setContentsMargins(MARGIN, SMALL, MARGIN, 0)
        self.setLayout(layout)

    def show_hint(self, title: str, words: str) -> None:
        self.title.setText(title)
        self.words.show_text(words)
        announce(self, words)
        self.setVisible(bool(words))
