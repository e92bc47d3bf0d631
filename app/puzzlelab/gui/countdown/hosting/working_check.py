"""A player's working before the room: the rack to click, the steps so far, and the verdict."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QLineEdit

from puzzlelab.common import figures
from puzzlelab.common.wording import tr
from puzzlelab.countdown.hosting.captions import check_heading, gain
from puzzlelab.countdown.hosting.match import HostedMatch
from puzzlelab.gui.countdown.drawing.props import draw_board
from puzzlelab.gui.countdown.hosting.declarations import place_field
from puzzlelab.gui.countdown.hosting.scoreboard import write_name
from puzzlelab.gui.countdown.hosting.working import draw_numbered_steps, step_lines
from puzzlelab.gui.countdown.play.board import ClickableRack
from puzzlelab.gui.widgets.boxes import across, down, middle
from puzzlelab.gui.widgets.canvas import grown, rounded, write
from puzzlelab.gui.widgets.layouts import CENTRE
from puzzlelab.gui.widgets.lettering import paragraph
from puzzlelab.gui.widgets.theme import colours


class WorkingCheckBoard(ClickableRack):
    def __init__(self, match: HostedMatch) -> None:
        super().__init__(tr("Working"))
        self._match = match
        self.field = QLineEdit(self, alignment=CENTRE)
        self.field.setAccessibleName(tr("Working"))
        self.field.setPlaceholderText(tr("Type the working, then Enter"))
        self.field.textChanged.connect(self.refresh)

    def start_typing(self, text: str) -> None:
        self.field.insert(text)
        self.field.setFocus()

    def refresh(self) -> None:
        if (check := self._match.check) and (dealt := self._match.round):
            numbers, lit = check.rack
            sign = check.working.picked_sign if check.can_pick else None
            self.show_rack(dealt.puzzle, numbers, lit, sign, enabled=check.can_pick)
            lines = [" ".join(line) for line in step_lines(each.step for each in check.steps)]
            verdict = [check.verdict.shown()] if check.judged else []
            said = (check_heading(self._match), *lines[: check.steps_shown], *verdict)
            self.describe(*said, news=True)
            self.field.setVisible(check.can_pick or bool(self.field.text()))
            self._arrange()

    def _rows(self) -> list[QRectF]:
        """The rack and the target; the heading and the signs; the steps; the verdict."""
        inside = grown(QRectF(self.rect()), -min(self.width(), self.height()) / 32)
        return down(inside, (2.1, 1.4, 4.6, 2), inside.height() / 50)

    def _top_row(self) -> list[QRectF]:
        """The rack, an arrow and the target's board."""
        row, shares = self._rows()[0], (len(self.shown_places), 0.6, 1.7)
        side = min(row.height(), row.width() / sum(shares))
        return across(middle(row, side * sum(shares), side), shares)

    def _second_row(self) -> list[QRectF]:
        """The heading and the signs."""
        row = self._rows()[1]
        signs = len(self.shown_signs) * min(row.height(), row.width() / 10)
        return across(row, (row.width() - signs, signs), row.height() / 4)

    def _arrange(self) -> None:
        for buttons, row in (
            (self.shown_places, self._top_row()[0]),
            (self.shown_signs, self._second_row()[1]),
        ):
            for each, box in zip(buttons, across(row, [1] * len(buttons)), strict=True):
                each.setGeometry(middle(box, box.width(), box.width()).toRect())
        banner = self._rows()[-1]
        place_field(self.field, banner, (0.5 if self.field.text() else 0.3) * banner.height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def draw(self, painter: QPainter) -> None:
        match, theme = self._match, colours()
        if not (check := match.check) or not (dealt := match.round):
            return
        rounded(painter, QRectF(self.rect()), self.height() / 40, theme.felt)
        _, arrow, board = self._top_row()
        write(painter, arrow, "→", theme.muted, 0.45 * arrow.height())
        draw_board(painter, grown(board, -3), figures.integer(dealt.puzzle.target))
        heading = self._second_row()[0]
        write_name(painter, heading, check_heading(match), theme.text, 0.6 * heading.height())
        *_, steps, banner = self._rows()
        lines = step_lines(each.step for each in check.steps)
        if lines:
            draw_numbered_steps(painter, steps, lines, check.steps_shown, steps.height() / 3)
        else:  # nothing yet, or a slip in the very first step
            paragraph(painter, steps, check.working.text, theme.text, steps.height() / 4)
        if check.judged and self.field.isHidden():
            verdict, points = check.verdict, match.points(match.slide.round)[check.player]
            ink, height = theme.good if verdict.legal else theme.bad, banner.height()
            rounded(painter, banner, height / 6, theme.panel, ink, height / 25)
            inside = banner.adjusted(height / 5, height / 10, -height / 3, -height / 10)
            mark, words, scored = across(inside, (1, 9, 1.8), height / 10)
            write(painter, mark, "✓" if verdict.legal else "✗", ink, 0.6 * height, bold=True)
            paragraph(painter, words, verdict.shown(), theme.text, 0.33 * height, bold=True)
            write(painter, scored, gain(points) or figures.integer(0), ink, 0.6 * height, bold=True)
