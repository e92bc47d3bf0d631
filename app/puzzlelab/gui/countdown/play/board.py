"""What a room looks at during a round: the target, the clock and the rack, as large as they fit."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from puzzlelab.common import figures
from puzzlelab.common.wording import phrase, tr
from puzzlelab.countdown.expression import OPERATORS, Number, pretty
from puzzlelab.countdown.play.attempt import Attempt
from puzzlelab.countdown.play.commentary import HIDDEN, hand_is_hidden, target_text
from puzzlelab.countdown.play.spoken import round_news, seconds_left_text
from puzzlelab.countdown.puzzle import MOST_TILES, Puzzle
from puzzlelab.gui.countdown.drawing.props import draw_board, draw_clock
from puzzlelab.gui.widgets.canvas import Canvas, grown, rounded, write
from puzzlelab.gui.widgets.screen_reader import Part, announce
from puzzlelab.gui.widgets.theme import GAP, colours

_OPERATOR_NAMES = (phrase("Add"), phrase("Subtract"), phrase("Multiply"), phrase("Divide"))


def _spoken(name: str, *, picked: bool) -> str:
    return tr("{name} (picked)", name=name) if picked else name


class TileButton(QAbstractButton):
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


class ClickableRack(Canvas):
    """A canvas with a button for each place of the rack and each sign, which a subclass places."""

    place_clicked = Signal(int)
    sign_clicked = Signal(str)

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.places = [TileButton(self) for _ in range(MOST_TILES)]
        self.signs = {sign: TileButton(self) for sign in OPERATORS}
        self._show_buttons(0, OPERATORS)
        for place, piece in enumerate(self.places):
            piece.clicked.connect(lambda _=False, place=place: self.place_clicked.emit(place))
        for sign, piece in self.signs.items():
            piece.clicked.connect(lambda _=False, sign=sign: self.sign_clicked.emit(sign))

    def _show_buttons(self, count: int, operations: str) -> None:
        self.shown_places = self.places[:count]
        self.shown_signs = [self.signs[sign] for sign in operations]
        for piece in (*self.places, *self.signs.values()):
            piece.setVisible(piece in (*self.shown_places, *self.shown_signs))

    def show_rack(
        self,
        puzzle: Puzzle,
        numbers: Sequence[Number | None],
        lit_place: int | None,
        lit_sign: str | None,
        *,
        enabled: bool,
    ) -> None:
        self._show_buttons(len(puzzle.tiles), puzzle.rules.operations)
        for place, (piece, number) in enumerate(zip(self.places, numbers, strict=False)):
            kind = (
                "gap" if number is None else "tile" if number == puzzle.tiles[place] else "result"
            )
            text = "" if number is None else figures.exact(number)
            name = tr("{number}, a result", number=text) if kind == "result" else text
            piece.setAccessibleName(_spoken(name or tr("Used"), picked=place == lit_place))
            piece.setAccessibleDescription(tr("Tile {number}", number=place + 1))
            piece.show_as(
                text, kind, lit=place == lit_place, enabled=enabled and number is not None
            )
        for (sign, piece), words in zip(self.signs.items(), _OPERATOR_NAMES, strict=True):
            piece.setAccessibleName(_spoken(words.shown(), picked=sign == lit_sign))
            piece.show_as(pretty(sign), "sign", lit=sign == lit_sign, enabled=enabled)


class RoundBoard(ClickableRack):
    def __init__(self) -> None:
        super().__init__(tr("Target, clock and tiles"))
        self.setMinimumSize(300, 160)
        self.target = ""
        self._place_pieces()
        self._clock: tuple[float, int] | None = None

    def show_clock(self, attempt: Attempt) -> None:
        self._clock = (attempt.seconds_left, attempt.seconds) if attempt.seconds else None
        self.update(self._display()[1].toAlignedRect())
        announce(self, round_news(attempt))

    def parts(self) -> Iterator[Part]:
        board, face = self._display()
        if self.target:
            hidden = self.target == HIDDEN
            yield Part(tr("Hidden target") if hidden else self.accessibleDescription(), board)
        if self._clock:
            yield Part(seconds_left_text(self._clock[0]), face)

    def clear(self) -> None:
        self.target, self._clock = "", None
        self.describe()
        self._show_buttons(0, OPERATORS)
        self._place_pieces()
        self.update()

    def show_attempt(self, attempt: Attempt) -> None:
        working, writing = attempt.working, attempt.writing
        self.target = target_text(attempt)
        self.setAccessibleDescription(tr("Target {target}", target=self.target))
        place, sign = (working.picked_place, working.picked_sign) if writing else (None, None)
        self.show_rack(attempt.round.puzzle, attempt.places, place, sign, enabled=writing)
        if hand_is_hidden(attempt):
            for piece in self.shown_places:
                piece.show_as(HIDDEN, "tile", lit=False, enabled=False)
                piece.setAccessibleName(tr("Hidden number"))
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
        side = min(1.1 * unit, (self.width() - 2 * GAP) / max(1, len(self.shown_places)))
        for pieces, width, top in (
            (self.shown_places, side, 2.05 * unit),
            (self.shown_signs, 0.75 * unit, 3.35 * unit),
        ):
            for index, piece in enumerate(pieces):
                left = self.width() / 2 + (index - len(pieces) / 2) * width
                piece.setGeometry(QRectF(left, self._top + top, width, width).toRect())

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
            for piece in self.shown_places:
                piece.draw(painter, QRectF(piece.geometry()))
