"""A row for each player: the number or working that is typed, how near it is, and its points."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, pairwise

from PySide6.QtCore import QEvent, QRectF, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QLineEdit

from puzzlelab.common import figures
from puzzlelab.common.errors import InputError
from puzzlelab.common.wording import ntr, tr
from puzzlelab.countdown.hosting.captions import gain, how_near
from puzzlelab.countdown.hosting.match import HostedMatch, HostingPhase
from puzzlelab.countdown.hosting.players import MOST_PLAYERS
from puzzlelab.gui.countdown.hosting.scoreboard import size_for_names, write_name
from puzzlelab.gui.shell.full_window import page_button
from puzzlelab.gui.widgets.boxes import across, down, middle
from puzzlelab.gui.widgets.canvas import Canvas, grown, rounded, write
from puzzlelab.gui.widgets.labels import plain_tip, restyle
from puzzlelab.gui.widgets.layouts import CENTRE
from puzzlelab.gui.widgets.lettering import fitted, pixel_font, place_buttons
from puzzlelab.gui.widgets.theme import colours

_ONE_COLUMN = 4
"""Up to so many players have rows of the full height."""


def place_field(field: QLineEdit, box: QRectF, pixels: float) -> None:
    """Its type shrinks so that all of the text stays in view."""
    field.setGeometry(box.toRect())
    font, room = pixel_font(pixels, bold=True), box.adjusted(0, 0, -28, 0)
    for text in ("0000", field.text() or field.placeholderText()):
        font = fitted(font, text, room, wrap=False)
    field.setFont(font)


class DeclarationField(QLineEdit):
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """What is typed after a click replaces the number, and is not added to it."""
        super().mouseReleaseEvent(event)
        if not self.hasSelectedText():
            self.selectAll()


class DeclarationRows(Canvas):
    changed = Signal()
    refused = Signal(str)
    left = Signal()
    """Enter was pressed in the last field."""

    def __init__(self, match: HostedMatch) -> None:
        super().__init__(tr("Declarations"))
        self._match = match
        self.fields = [DeclarationField(self, alignment=CENTRE) for _ in range(MOST_PLAYERS)]
        players = range(MOST_PLAYERS)
        self.checks = [page_button(self, "", partial(self._check, each)) for each in players]
        self.strikes = [page_button(self, "", partial(self._strike, each)) for each in players]
        self._controls = list(zip(self.fields, self.checks, self.strikes, strict=True))
        for before, after in pairwise(
            chain(self.fields, *zip(self.checks, self.strikes, strict=True))
        ):
            self.setTabOrder(before, after)
        for player, (field, check, strike) in enumerate(self._controls):
            check.setToolTip(tr("Go through the working on the big tiles"))
            strike.setToolTip(tr("A declaration whose working is wrong scores nothing"))
            field.setPlaceholderText("–")
            field.editingFinished.connect(partial(self._commit, player))
            field.textEdited.connect(self._arrange)

    def _commit(self, player: int) -> bool:
        field = self.fields[player]
        if field.isModified() and self._match.slide.phase is HostingPhase.DECLARING:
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

    def start_typing(self, text: str) -> None:
        """In the row that has the keyboard, or else the first that is blank, or else the last."""
        declared = self._match.sheet.declared(self._match.slide.round)
        rows = range(len(declared))
        focused = (at for at in rows if any(each.hasFocus() for each in self._controls[at]))
        player = next(chain(focused, (at for at in rows if not declared[at])), rows[-1])
        self.move_to(player)
        self.fields[player].insert(text)

    def step(self, player: int, by: int) -> None:
        if not self._commit(player):
            self.move_to(player)
        elif not self._match.check:
            self.move_to(player + by)

    def _check(self, player: int) -> None:
        if self.commit() and not self._match.check:
            self._match.check_working(player)
            self.changed.emit()

    def _strike(self, player: int) -> None:
        if self._commit(player) and not self._match.check:
            self._match.strike(player)
            self.changed.emit()

    @property
    def _impossible(self) -> list[int]:
        return self._match.impossible(self._match.slide.round) if self._match.round else []

    def refresh(self) -> None:
        sheet = self._match.sheet
        declared = sheet.declared(self._match.slide.round)
        for player, controls in enumerate(self._controls):
            for control in controls:
                control.setVisible(player < len(declared))
        rows = zip(sheet.players, declared, self._controls, strict=False)
        for player, (name, said, (field, check, strike)) in enumerate(rows):
            number = said.number if said else None
            field.setAccessibleName(tr("Declaration of {name}", name=name))
            if not field.isModified():
                if field.text() != (text := figures.integer(number) if number else ""):
                    field.setText(text)
                restyle(field, "invalid", False)
            check.setText(tr("Checked") if said and said.checked else tr("Check"))
            check.setAccessibleDescription(name)
            strike.setEnabled(number is not None and player not in self._impossible)
            strike.setText(tr("Allow") if said and said.struck else tr("Strike out"))
            strike.setAccessibleDescription(name)
        self._arrange()
        self.describe(*self._verdicts(), news=True)

    def _verdicts(self) -> Iterator[str]:
        """How near each player is who has declared, and their points."""
        match, index = self._match, self._match.slide.round
        if not (dealt := match.round):
            return
        rows = zip(
            match.sheet.players, match.sheet.declared(index), match.points(index), strict=True
        )
        for player, (name, said, points) in enumerate(rows):
            near = how_near(said, dealt.puzzle.target)
            if words := tr("Impossible") if player in self._impossible else near:
                scored = ntr("{count:n} point", "{count:n} points", points)
                yield tr("{name}: {value}", name=name, value=f"{words}, {scored}")

    def _rows(self) -> list[QRectF]:
        count, whole = len(self._match.sheet.players), QRectF(self.rect())
        height = min(whole.height(), count * min(whole.height() / _ONE_COLUMN, whole.width() / 9))
        return down(middle(whole, whole.width(), height), [1] * count, whole.height() / 70)

    @staticmethod
    def _cells(row: QRectF) -> list[QRectF]:
        """The name, the field, how near, the points, and the buttons."""
        pad = row.height() / 10
        return across(row.adjusted(2 * pad, pad, -pad, -pad), (6, 3.4, 3.2, 2, 5.6), 1.5 * pad)

    def _arrange(self) -> None:
        declared = self._match.sheet.declared(self._match.slide.round)
        rows = zip(self._rows(), declared, self._controls, strict=False)
        for player, (row, said, (field, *buttons)) in enumerate(rows):
            _, box, *_, last = self._cells(row)
            is_working = field.isModified() and not field.text().isdecimal()
            if is_working:
                box.setRight(last.right())
                field.raise_()
            place_field(field, box, 0.72 * box.height())
            font = field.font()
            struck = bool(said and said.struck) or player in self._impossible
            font.setStrikeOut(struck and not field.isModified())
            field.setFont(font)
            last = middle(last, last.width(), last.width() / 4.6)
            boxes = dict(zip(buttons, across(last, (1, 1), last.width() / 40), strict=True))
            place_buttons(boxes, min(0.5 * last.height(), last.width() / 13))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def draw(self, painter: QPainter) -> None:
        match, theme, index = self._match, colours(), self._match.slide.round
        if not (dealt := match.round):
            return
        sheet, points = match.sheet, match.points(index)
        for player, (row, said) in enumerate(zip(self._rows(), sheet.declared(index), strict=True)):
            rounded(painter, grown(row, -0.5), row.height() / 6, theme.panel, theme.line)
            name, _, near, scored, _ = self._cells(row)
            size = min(0.56 * row.height(), row.width() / 20)
            name_size = size_for_names(sheet.players, name, size)
            write_name(painter, name, sheet.players[player], theme.text, name_size)
            ink = theme.bad if said and said.struck else theme.muted
            words = how_near(said, dealt.puzzle.target)
            if player in self._impossible:
                ink, words, near = theme.bad, tr("Impossible"), near.united(scored)
            write(painter, near, words, ink, 0.8 * size)
            write(painter, scored, gain(points[player]), theme.good, 0.85 * size, bold=True)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            rows = zip(self._match.sheet.players, self._rows(), strict=True)
            under = (name for name, row in rows if row.contains(event.pos()))
            self.setToolTip("".join(map(plain_tip, under)))
        return super().event(event)
