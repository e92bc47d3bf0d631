"""A row for each player: the number declared, how near it is, and what it scores."""

from functools import partial

from PySide6.QtCore import QEvent, QRectF, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QLineEdit

from puzzlelab.common import figures
from puzzlelab.common.errors import InputError
from puzzlelab.common.wording import tr
from puzzlelab.countdown.hosting.match import HostedMatch, Phase
from puzzlelab.countdown.hosting.players import MOST_PLAYERS
from puzzlelab.countdown.hosting.script import gain, how_near
from puzzlelab.gui.countdown.hosting.controls import host_button
from puzzlelab.gui.countdown.hosting.scoreboard import write_name
from puzzlelab.gui.widgets.boxes import across, down, middle
from puzzlelab.gui.widgets.canvas import Canvas, grown, rounded, write
from puzzlelab.gui.widgets.labels import plain_tip, restyle
from puzzlelab.gui.widgets.layouts import CENTRE
from puzzlelab.gui.widgets.lettering import common_size, pixel_font, place_buttons
from puzzlelab.gui.widgets.theme import colours

_ONE_COLUMN = 4
"""Up to so many players have rows of the full height."""


class NumberField(QLineEdit):
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """What is typed after a click replaces the number, and is not added to it."""
        super().mouseReleaseEvent(event)
        if not self.hasSelectedText():
            self.selectAll()


class Declarations(Canvas):
    changed = Signal()
    refused = Signal(str)
    left = Signal()
    """Enter was pressed in the last field."""

    def __init__(self, match: HostedMatch) -> None:
        super().__init__(tr("Declarations"))
        self._match = match
        self.fields = [NumberField(self, alignment=CENTRE) for _ in range(MOST_PLAYERS)]
        self.strikes = [host_button(self, "") for _ in range(MOST_PLAYERS)]
        for player, (field, strike) in enumerate(zip(self.fields, self.strikes, strict=True)):
            field.setPlaceholderText("–")
            field.editingFinished.connect(partial(self._commit, player))
            field.textEdited.connect(self._arrange)
            strike.clicked.connect(lambda _=False, player=player: self._strike(player))

    def _commit(self, player: int) -> bool:
        field = self.fields[player]
        if field.isModified() and self._match.moment.phase is Phase.DECLARING:
            try:
                self._match.declare(player, field.text())
            except InputError as error:
                restyle(field, "invalid", True)
                self.refused.emit(error.shown())
                return False
            field.setModified(False)
            self.changed.emit()
        return True

    def commit(self) -> bool:
        """Take whatever has been typed. The keyboard goes to a field that cannot be read."""
        for player in range(len(self._match.sheet.players)):
            if not self._commit(player):
                self.move_to(player)
                return False
        return True

    def discard(self) -> None:
        for field in self.fields:
            field.setModified(False)

    def move_to(self, player: int) -> None:
        if player >= len(self._match.sheet.players):
            self.left.emit()
        elif player >= 0:
            self.fields[player].setFocus()
            self.fields[player].selectAll()

    def step(self, player: int, by: int) -> None:
        if self._commit(player):
            self.move_to(player + by)
        else:
            self.move_to(player)

    def _strike(self, player: int) -> None:
        if self._commit(player):
            self._match.strike(player)
            self.changed.emit()

    @property
    def _impossible(self) -> list[int]:
        return self._match.impossible(self._match.moment.round) if self._match.round else []

    def refresh(self) -> None:
        sheet = self._match.sheet
        declared = sheet.declared(self._match.moment.round)
        for player, (field, strike) in enumerate(zip(self.fields, self.strikes, strict=True)):
            field.setVisible(player < len(declared))
            strike.setVisible(player < len(declared))
        rows = zip(sheet.players, declared, self.fields, self.strikes, strict=False)
        for player, (name, said, field, strike) in enumerate(rows):
            field.setAccessibleName(tr("Declaration of {name}", name=name))
            if not field.isModified():
                if field.text() != (text := figures.integer(said.number) if said else ""):
                    field.setText(text)
                restyle(field, "invalid", False)
            strike.setEnabled(said is not None and player not in self._impossible)
            strike.setText(tr("Allow") if said and said.struck else tr("Strike out"))
            strike.setAccessibleDescription(name)
            strike.setToolTip(tr("A declaration whose working is wrong scores nothing"))
        self._arrange()
        self.update()

    def _rows(self) -> list[QRectF]:
        count, whole = len(self._match.sheet.players), QRectF(self.rect())
        height = min(whole.height(), count * min(whole.height() / _ONE_COLUMN, whole.width() / 9))
        return down(middle(whole, whole.width(), height), [1] * count, whole.height() / 70)

    @staticmethod
    def _cells(row: QRectF) -> list[QRectF]:
        """The name, the field, how near, the points, and the button."""
        pad = row.height() / 10
        return across(row.adjusted(2 * pad, pad, -pad, -pad), (6, 3.6, 3.4, 2.2, 3), 1.5 * pad)

    def _arrange(self) -> None:
        declared = self._match.sheet.declared(self._match.moment.round)
        rows = zip(self._rows(), declared, self.fields, self.strikes, strict=False)
        for player, (row, said, field, strike) in enumerate(rows):
            _, box, *_, last = self._cells(row)
            field.setGeometry(box.toRect())
            texts = ("0000", field.text())
            size = common_size(texts, box.adjusted(0, 0, -28, 0), 0.72 * box.height(), bold=True)
            font = pixel_font(size, bold=True)
            font.setStrikeOut(bool(said and said.struck) or player in self._impossible)
            field.setFont(font)
            last = middle(last, last.width(), last.width() / 2.6)
            place_buttons({strike: last}, min(0.5 * last.height(), last.width() / 7))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def draw(self, painter: QPainter) -> None:
        match, theme, index = self._match, colours(), self._match.moment.round
        if not (dealt := match.round):
            return
        sheet, points = match.sheet, match.points(index)
        for player, (row, said) in enumerate(zip(self._rows(), sheet.declared(index), strict=True)):
            rounded(painter, grown(row, -0.5), row.height() / 6, theme.panel, theme.line)
            name, _, near, scored, _ = self._cells(row)
            size = min(0.56 * row.height(), row.width() / 20)
            write_name(painter, name, sheet.players[player], theme.text, size)
            ink = theme.bad if said and said.struck else theme.muted
            words = how_near(said, dealt.puzzle.target)
            if player in self._impossible:
                ink, words, near = theme.bad, tr("Impossible"), near.united(scored)
            write(painter, near, words, ink, 0.8 * size)
            write(painter, scored, gain(points[player]), theme.good, 1.15 * size, bold=True)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            rows = zip(self._match.sheet.players, self._rows(), strict=True)
            under = (name for name, row in rows if row.contains(event.pos()))
            self.setToolTip("".join(map(plain_tip, under)))
        return super().event(event)
