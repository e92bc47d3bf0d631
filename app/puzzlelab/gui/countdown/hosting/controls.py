"""The host's buttons: a strip along the top, one along the bottom, and the choice of tiles."""

from collections.abc import Iterable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtWidgets import QPushButton, QWidget

from puzzlelab.common import figures
from puzzlelab.common.wording import tr
from puzzlelab.countdown.hosting.programme import GAMES, Programme
from puzzlelab.countdown.play.rounds import Game
from puzzlelab.gui.widgets.boxes import across, down, middle
from puzzlelab.gui.widgets.lettering import place_buttons, width_of


def host_button(parent: QWidget, text: str, role: str = "", tip: str = "") -> QPushButton:
    made = QPushButton(text, parent, autoDefault=True)
    made.setToolTip(tip)
    made.setProperty("role", role)
    made.setProperty("lesson", True)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # so that Space still moves on after a click
    return made


def place_from_right(buttons: Iterable[QPushButton], strip: QRectF, pixels: float) -> QRectF:
    """Those that are on show, each as wide as its words. Gives the room that is left."""
    shown = [each for each in buttons if not each.isHidden()]
    if not shown:
        return strip
    widths = [width_of(each.text(), pixels) + 1.6 * pixels for each in shown]
    taken = min(sum(widths), 0.78 * strip.width())
    rest, boxes = across(strip, (strip.width() - taken, taken))
    place_buttons(dict(zip(shown, across(boxes, widths, pixels / 4), strict=True)), pixels)
    return rest.adjusted(0, 0, -pixels / 2, 0)


class TileChoice(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.buttons: dict[Game, QPushButton] = {}
        for game in GAMES:
            text = game.label.shown() if game is Game.FRENCH else figures.integer(int(game))
            made = host_button(self, text, "option")
            made.setCheckable(True)
            made.setAccessibleName(game.label.shown())
            self.buttons[game] = made
        self.buttons[Game.FRENCH].setToolTip(
            tr("As in France: any six of the 24 tiles, so chance decides how many are large (F)")
        )

    def show_choice(self, programme: Programme, box: QRectF) -> None:
        for game, each in self.buttons.items():
            each.setChecked(game is programme.game)
            each.setEnabled(game in programme.games)
        self.setGeometry(box.toRect())
        side = min(box.height() / 1.55, box.width() / 6)
        room = middle(QRectF(self.rect()), 5.6 * side, 1.5 * side)
        numbers, under = down(room, (1, 0.35), 0.15 * side)
        *counts, french = self.buttons.values()
        boxes = across(numbers, [1] * len(counts), 0.15 * side)
        place_buttons(dict(zip(counts, boxes, strict=True)), 0.62 * side, bold=True)
        place_buttons({french: middle(under, 2.4 * side, side)}, 0.2 * side, bold=True)
