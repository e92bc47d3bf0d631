"""What a class chooses from, each under its letter: a guess, or a set to take."""

from collections.abc import Iterable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton

from puzzlelab.common.wording import tr
from puzzlelab.gui.setgame.groups import place_group
from puzzlelab.gui.setgame.painter import corner_radius, draw_card, inks
from puzzlelab.gui.widgets.boxes import cut_bottom
from puzzlelab.gui.widgets.canvas import grown, rounded, write
from puzzlelab.gui.widgets.controls import show_checked
from puzzlelab.gui.widgets.layouts import LEFT
from puzzlelab.gui.widgets.lettering import common_size
from puzzlelab.gui.widgets.theme import colours
from puzzlelab.setgame.cards import Card
from puzzlelab.setgame.features import card_phrase
from puzzlelab.setgame.lesson.screen import SetOnOffer


def named(cards: Iterable[Card | None]) -> str:
    return "; ".join(card_phrase(c, inks().words).shown() if c else tr("gone") for c in cards)


class Choice(QPushButton):
    """The chosen one is filled in. It gets no tick, since it may be wrong."""

    def __init__(self, letter: str) -> None:
        super().__init__(autoDefault=True)
        self._letter, self._pixels = letter, 1.0
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def offer(self, text: str, box: QRectF, pixels: float, others: tuple[str, ...]) -> None:
        """Show the text, in a size that also fits the question's other options."""
        self.setText(text)
        self.setAccessibleName(f"{self._letter}, {text}")
        self.setGeometry(box.toRect())
        self._pixels = common_size(others, self._boxes()[1], pixels, bold=True)

    def _boxes(self) -> tuple[QRectF, QRectF]:
        """The boxes of the letter and of what it stands for."""
        side = min(0.62 * self.height(), self.width() / 7, 1.6 * self.window().height() / 31)
        badge = QRectF(0.35 * side, (self.height() - side) / 2, side, side)
        return badge, QRectF(self.rect()).adjusted(1.75 * side, 0, -0.3 * side, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.draw(painter)

    def draw(self, painter: QPainter) -> None:
        theme, chosen, (badge, room) = colours(), self.isChecked(), self._boxes()
        fill = theme.accent if chosen else theme.tint if self.underMouse() else theme.panel
        edge, width = (theme.text, 3) if self.hasFocus() else (theme.edge, 1)
        rounded(painter, grown(QRectF(self.rect()), -1.5), 10, fill, edge, width)
        rounded(painter, badge, badge.width() / 2, "white" if chosen else theme.well)
        ink = theme.accent if chosen else theme.text
        write(painter, badge, self._letter, ink, 0.62 * badge.height(), bold=True)
        self._draw_content(painter, room, "white" if chosen else theme.text)

    def _draw_content(self, painter: QPainter, room: QRectF, ink: str) -> None:
        write(painter, room, self.text(), ink, self._pixels, bold=True, align=LEFT)


class SetChoice(Choice):
    """A set's three cards in a row, above what becomes of it."""

    def offer_set(self, offered: SetOnOffer, box: QRectF, pixels: float) -> None:
        self._spots = offered.places.spots
        self.offer(offered.note, box, pixels, (offered.note,))
        show_checked(self, offered.chosen)
        self.setAccessibleName(f"{self._letter}, {named(self._spots)}")
        self.setAccessibleDescription(offered.note)

    def _draw_content(self, painter: QPainter, room: QRectF, ink: str) -> None:
        margin = room.height() / 14
        row, note = cut_bottom(room.adjusted(0, margin, 0, -margin), 1.2 * self._pixels)
        for card, box in zip(self._spots, place_group(row), strict=True):
            if card:
                draw_card(painter, box, card, inks())
            else:
                bad = colours().bad
                rounded(painter, box, corner_radius(box), None, bad, 2, Qt.PenStyle.DashLine)
                write(painter, grown(box, -4), tr("gone"), bad, self._pixels, bold=True)
        write(painter, note, self.text(), ink, self._pixels, bold=True)
