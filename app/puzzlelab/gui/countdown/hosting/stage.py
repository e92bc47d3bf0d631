"""What the room looks at: the round as large as it fits, or above whatever follows the clock."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QRectF, QVariantAnimation, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from puzzlelab.common import figures
from puzzlelab.common.wording import tr
from puzzlelab.countdown.hosting.captions import captions, read_aloud
from puzzlelab.countdown.hosting.match import HostedMatch, HostingPhase
from puzzlelab.countdown.play.spoken import seconds_left_text
from puzzlelab.countdown.rounds.game import MOST_LARGE, so_many_large
from puzzlelab.countdown.rounds.round import Round
from puzzlelab.gui.countdown.drawing import props
from puzzlelab.gui.countdown.hosting.working import draw_working, tile_states
from puzzlelab.gui.shell.full_window import page_button
from puzzlelab.gui.widgets.boxes import across, cut_top, down, middle
from puzzlelab.gui.widgets.canvas import Canvas, grown, rounded, write
from puzzlelab.gui.widgets.controls import show_checked
from puzzlelab.gui.widgets.lettering import place_buttons
from puzzlelab.gui.widgets.screen_reader import Part
from puzzlelab.gui.widgets.theme import appearance, colours

_FLOURISHES = {HostingPhase.TILES: 900, HostingPhase.TARGET: 1000}
"""In milliseconds."""
_AFTER_THE_CLOCK = (HostingPhase.TIME_UP, HostingPhase.DECLARING, HostingPhase.WORKING)


def _rack(box: QRectF, count: int) -> list[QRectF]:
    side = min(box.height(), box.width() / (1.08 * count - 0.08))
    return across(middle(box, side * (1.08 * count - 0.08), side), [1] * count, 0.08 * side)


class LargeTileButtons(QWidget):
    chosen = Signal(int)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.buttons = [
            page_button(
                self,
                figures.integer(large),
                partial(self.chosen.emit, large),
                "option",
                checkable=True,
            )
            for large in range(MOST_LARGE + 1)
        ]
        for large, each in enumerate(self.buttons):
            each.setAccessibleName(so_many_large(large).shown())

    def show_choice(self, match: HostedMatch, box: QRectF) -> None:
        game, choices = match.game, match.large_choices
        for large, each in enumerate(self.buttons):
            each.setVisible(large in game.large_counts)
            show_checked(each, large == game.large)
            each.setEnabled(large in choices)
        self.setGeometry(box.toRect())
        shown = self.buttons[: len(game.large_counts)]
        side = min(box.height() / 1.4, box.width() / (1.2 * len(shown)))
        room = middle(QRectF(self.rect()), (1.15 * len(shown) - 0.15) * side, side)
        boxes = across(room, [1] * len(shown), 0.15 * side)
        place_buttons(dict(zip(shown, boxes, strict=True)), 0.62 * side, bold=True)


class HostingStage(Canvas):
    def __init__(self, match: HostedMatch) -> None:
        super().__init__(tr("Target, clock and tiles"))
        self._match, self._slide = match, match.slide
        self._flourish = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._flourish.valueChanged.connect(self._restyle)

    def refresh(self) -> None:
        before, self._slide = self._slide, self._match.slide
        if before != self._slide:
            self._flourish.stop()
            onward = list(HostingPhase).index(before.phase) + 1 == list(HostingPhase).index(
                self._slide.phase
            )
            if onward and appearance().motion and self._slide.phase in _FLOURISHES:
                self._flourish.setDuration(_FLOURISHES[self._slide.phase])
                self._flourish.start()
        self.describe(read_aloud(self._match), news=True)

    def parts(self) -> Iterator[Part]:
        match, phase = self._match, self._match.slide.phase
        yield from super().parts()
        if dealt := match.round:
            tiles, states = dealt.puzzle.tiles, tile_states(dealt, match.slide.steps)
            strip = self._after_the_clock()[0] if phase in _AFTER_THE_CLOCK else self._rows()[2]
            for box, tile, state in zip(_rack(strip, len(tiles)), tiles, states, strict=True):
                yield Part(
                    tr("{tile:n} (used)", tile=tile) if state else figures.integer(tile), box
                )
        if phase is HostingPhase.CLOCK:
            yield Part(seconds_left_text(match.seconds_left), self._display()[1])

    def _progress(self, phase: HostingPhase) -> float:
        running = self._flourish.state() is QVariantAnimation.State.Running
        return float(self._flourish.currentValue()) if running and self._slide.phase is phase else 1

    @property
    def _inside(self) -> QRectF:
        return grown(QRectF(self.rect()), -min(self.width(), self.height()) / 32)

    def _rows(self) -> list[QRectF]:
        """The headline, the display and the rack."""
        inside = self._inside
        unit = min(inside.height() / 10, inside.width() / 12.5)
        return down(middle(inside, inside.width(), 10 * unit), (1.2, 4.7, 3.3), 0.35 * unit)

    def _after_the_clock(self) -> list[QRectF]:
        inside = self._inside
        return cut_top(inside, min(inside.height() / 5.6, inside.width() / 9), inside.height() / 32)

    @property
    def free(self) -> QRectF:
        """Where the choices or the declarations go."""
        return (
            self._rows()[1]
            if self._slide.phase is HostingPhase.CHOOSING
            else self._after_the_clock()[1]
        )

    def _display(self) -> list[QRectF]:
        """The target's board and the clock's face."""
        row = self._rows()[1]
        height = min(row.height(), row.width() / 3.25)
        return across(middle(row, 3.25 * height, height), (2.1, 1), 0.15 * height)

    def show_clock(self) -> None:
        self.update(grown(self._display()[1], 2).toAlignedRect())

    def draw(self, painter: QPainter) -> None:
        match, dealt, phase = self._match, self._match.round, self._match.slide.phase
        rounded(painter, QRectF(self.rect()), self.height() / 40, colours().felt)
        if not dealt or phase not in _AFTER_THE_CLOCK:
            self._draw_round(painter, dealt)
            return
        strip, rest = self._after_the_clock()
        self._draw_strip(painter, strip, dealt)
        if phase is HostingPhase.TIME_UP:
            props.draw_alarm(painter, rest, captions(match).headline, tr("Pencils down"))
        elif phase is HostingPhase.WORKING:
            draw_working(painter, rest, dealt, match.slide.steps)

    def _draw_strip(self, painter: QPainter, strip: QRectF, dealt: Round) -> None:
        tiles = dealt.puzzle.tiles
        shares = (1.08 * len(tiles), 0.9, 2.1)
        side = min(strip.height(), strip.width() / sum(shares))
        rack, arrow, board = across(middle(strip, side * sum(shares), side), shares)
        states = tile_states(dealt, self._match.slide.steps)
        for box, tile, state in zip(_rack(rack, len(tiles)), tiles, states, strict=True):
            props.draw_tile(painter, box, figures.integer(tile), state)
        write(painter, arrow, "→", colours().muted, 0.55 * side)
        props.draw_board(painter, board, figures.integer(dealt.puzzle.target))

    def _draw_round(self, painter: QPainter, dealt: Round | None) -> None:
        match, game, playlist = self._match, self._match.game, self._match.source.playlist
        words, _, rack = self._rows()
        write(
            painter,
            words,
            captions(match).headline,
            colours().text,
            0.85 * words.height(),
            bold=True,
        )
        if dealt or not match.large_choices:
            board, face = self._display()
            props.draw_board(painter, board, self._target(dealt.puzzle.target) if dealt else "?")
            left = match.seconds_left if match.slide.phase is HostingPhase.CLOCK else match.seconds
            props.draw_clock(painter, face, left, match.seconds)
        if dealt:
            count = len(dealt.puzzle.tiles)
        else:
            count = len(playlist.puzzles[match.slide.round].tiles) if playlist else game.size
        boxes = _rack(rack, count)
        for place, box in enumerate(boxes):
            # One after another, each narrows to its edge and widens face up.
            turned = (
                (self._progress(HostingPhase.TILES) * (len(boxes) + 1) - place) / 2 if dealt else 0
            )
            turned = min(max(turned, 0), 1)
            painter.save()
            painter.translate(box.center())
            painter.scale(max(0.02, abs(1 - 2 * turned)), 1)
            painter.translate(-box.center())
            if dealt and turned > 0.5:
                props.draw_tile(painter, box, figures.integer(dealt.puzzle.tiles[place]))
            elif playlist or not game.large_tiles or not isinstance(game.large, int):
                props.draw_back(painter, box, "", large=True)
            else:
                large = place < game.large
                props.draw_back(painter, box, tr("large") if large else tr("small"), large=large)
            painter.restore()

    def _target(self, target: int) -> str:
        """While it rolls, its digits come to rest from the left."""
        if self._match.slide.phase is HostingPhase.TILES:
            return "?"
        progress, digits = self._progress(HostingPhase.TARGET), str(target)
        rolling = (
            digit
            if progress >= 0.4 + 0.6 * (place + 1) / len(digits)
            else str(1 + (int(20 * progress) * 7 + 4 * place) % 9)
            for place, digit in enumerate(digits)
        )
        return figures.integer(target if progress == 1 else int("".join(rolling)))
