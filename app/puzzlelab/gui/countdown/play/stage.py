"""What a room looks at during a round: the target, the clock and the rack, as large as they fit."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from puzzlelab.common import figures
from puzzlelab.common.wording import phrase, tr
from puzzlelab.countdown.expression import OPERATORS, pretty
from puzzlelab.countdown.play.attempt import Attempt
from puzzlelab.countdown.play.commentary import HIDDEN, hand_is_hidden, target_text
from puzzlelab.countdown.puzzle import MOST_TILES
from puzzlelab.gui.countdown.drawing.props import draw_board, draw_clock
from puzzlelab.gui.widgets.canvas import Canvas, grown, rounded, write
from puzzlelab.gui.widgets.theme import GAP, colours

_OPERATOR_NAMES = (phrase("Add"), phrase("Subtract"), phrase("Multiply"), phrase("Divide"))


class Piece(QAbstractButton):
    """A number or an operator to click."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.kind = "tile"
        self.lit = False
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_as(self, text: str, kind: str, *, lit: bool, enabled: bool) -> None:
        self.kind, self.lit = kind, lit
        self.setText(text)
        self.setEnabled(enabled)
        self.update()

    def draw(self, painter: QPainter, box: QRectF) -> None:
        theme, radius = colours(), box.height() * 0.14
        box = grown(box, -3)
        if self.kind == "gap":
            rounded(painter, box, radius, None, theme.edge, 1.5, Qt.PenStyle.DashLine)
            return
        fill, outline, ink = {
            "tile": (theme.tile, None, "white"),
            "result": (theme.tint, theme.link, theme.text),
            "sign": (theme.panel, theme.edge, theme.text if self.isEnabled() else theme.faint),
        }[self.kind]
        if self.lit:
            fill, outline, ink = theme.gold, theme.board, theme.board
        rounded(painter, box, radius, fill, outline, 3 if self.lit else 1.5)
        size = box.height() * (0.6 if self.kind == "sign" else 0.44)
        write(painter, grown(box, -box.width() * 0.07), self.text(), ink, size, bold=True)
        if self.hasFocus():
            rounded(painter, grown(box, 2), radius + 2, None, theme.text, 2, Qt.PenStyle.DashLine)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.draw(painter, QRectF(self.rect()))


class Stage(Canvas):
    place_clicked = Signal(int)
    sign_clicked = Signal(str)

    def __init__(self) -> None:
        super().__init__(tr("Target, clock and tiles"))
        self.setMinimumSize(300, 160)
        self.places = [Piece(self) for _ in range(MOST_TILES)]
        self.signs = {sign: Piece(self) for sign in OPERATORS}
        self.target = ""
        self._count = 0
        self._place_pieces()
        self._clock: tuple[float, int] | None = None
        for place, piece in enumerate(self.places):
            piece.clicked.connect(lambda _=False, place=place: self.place_clicked.emit(place))
        for (sign, piece), name in zip(self.signs.items(), _OPERATOR_NAMES, strict=True):
            piece.setAccessibleName(name.shown())
            piece.clicked.connect(lambda _=False, sign=sign: self.sign_clicked.emit(sign))

    def show_clock(self, attempt: Attempt) -> None:
        self._clock = (attempt.seconds_left, attempt.seconds) if attempt.seconds else None
        self.update(self._display()[1].toAlignedRect())

    def clear(self) -> None:
        self.target, self._count, self._clock = "", 0, None
        self._place_pieces()
        self.update()

    def show_attempt(self, attempt: Attempt) -> None:
        working, writing, tiles = attempt.working, attempt.writing, attempt.round.puzzle.tiles
        self.target, self._count = target_text(attempt), len(tiles)
        self.setAccessibleDescription(tr("Target {target}", target=self.target))
        for place, (piece, number) in enumerate(zip(self.places, attempt.places, strict=False)):
            kind = "gap" if number is None else "tile" if number == tiles[place] else "result"
            text = "" if number is None else figures.exact(number)
            piece.setAccessibleName(text or tr("Empty place"))
            if hand_is_hidden(attempt):
                kind, text = "tile", HIDDEN
                piece.setAccessibleName(tr("Hidden number"))
            lit = writing and place == working.picked_place
            piece.show_as(text, kind, lit=lit, enabled=writing and number is not None)
        for sign, piece in self.signs.items():
            lit = writing and sign == working.picked_sign
            piece.show_as(pretty(sign), "sign", lit=lit, enabled=writing)
        self.show_clock(attempt)
        self._place_pieces()
        self.update()

    @property
    def _unit(self) -> float:
        return min(self.height() / 4.5, self.width() / 6.6)

    @property
    def _top(self) -> float:
        return (self.height() - 4.1 * self._unit) / 2

    def _display(self) -> tuple[QRectF, QRectF]:
        """The target's board and the clock's face."""
        unit = self._unit
        board, face = (
            QRectF(0, self._top, 3.6 * unit, 1.7 * unit),
            QRectF(0, self._top, 1.7 * unit, 1.7 * unit),
        )
        whole = board.width() + (face.width() + 0.5 * unit if self._clock else 0)
        board.moveLeft((self.width() - whole) / 2)
        face.moveRight((self.width() + whole) / 2)
        return board, face

    def _place_pieces(self) -> None:
        unit = self._unit
        side = min(1.1 * unit, (self.width() - 2 * GAP) / max(1, self._count))
        for pieces, width, top in (
            (self.places[: self._count], side, 2.05 * unit),
            (list(self.signs.values()), 0.75 * unit, 3.35 * unit),
        ):
            for index, piece in enumerate(pieces):
                left = self.width() / 2 + (index - len(pieces) / 2) * width
                piece.setGeometry(QRectF(left, self._top + top, width, width).toRect())
        for place, piece in enumerate(self.places):
            piece.setVisible(place < self._count)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_pieces()

    def draw(self, painter: QPainter) -> None:
        theme = colours()
        rounded(painter, QRectF(self.rect()), 10, theme.felt)
        board, face = self._display()
        draw_board(painter, board, self.target)
        if self._clock:
            draw_clock(painter, grown(face, -1), *self._clock)
        if not self.on_screen(painter):
            for piece in self.places[: self._count]:
                piece.draw(painter, QRectF(piece.geometry()))
