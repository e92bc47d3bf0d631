"""The standings: beside the round, or across the window once the match is finished."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, QRectF
from PySide6.QtGui import QHelpEvent, QPainter

from puzzlelab.common import figures
from puzzlelab.common.wording import tr
from puzzlelab.countdown.hosting.captions import captions
from puzzlelab.countdown.hosting.match import HostedMatch, HostingPhase
from puzzlelab.countdown.hosting.scores import PlayerRank
from puzzlelab.gui.widgets.boxes import across, cut_top, down, middle
from puzzlelab.gui.widgets.canvas import Canvas, grown, rounded, write
from puzzlelab.gui.widgets.labels import plain_tip
from puzzlelab.gui.widgets.layouts import LEFT, RIGHT
from puzzlelab.gui.widgets.lettering import cut_to_fit, fitted, paragraph, pixel_font, width_of
from puzzlelab.gui.widgets.theme import colours


def size_for_names(names: Iterable[str], box: QRectF, pixels: float) -> float:
    """One for them all. A very long name is left to wrap, so that the others stay readable."""
    font = pixel_font(pixels, bold=True)
    sizes = (fitted(font, name, box, wrap=False).pixelSize() for name in names)
    return max(0.65 * pixels, min(sizes))


def write_name(painter: QPainter, box: QRectF, name: str, ink: str, pixels: float) -> None:
    """A long one shrinks a little, then wraps, and is cut short only if that is not enough."""
    if " " not in name:
        name = cut_to_fit(pixel_font(0.6 * pixels, bold=True), name, box, wrap=False)
    elif width_of(name, 0.8 * pixels, bold=True) > box.width():
        paragraph(painter, box, name, ink, 0.8 * pixels, bold=True, align=LEFT)
        return
    write(painter, box, name, ink, pixels, bold=True, align=LEFT)


class Scoreboard(Canvas):
    def __init__(self, match: HostedMatch) -> None:
        super().__init__(tr("Scores"))
        self._match = match

    def refresh(self) -> None:
        players = self._match.sheet.players
        lines = (
            tr("{name}: {total:n}", name=players[each.player], total=each.total)
            for each in self._match.standings
        )
        winners = captions(self._match).headline if self._match.finished else ""
        self.describe(winners, *lines, news=True)

    def _plan(self) -> tuple[QRectF, list[tuple[PlayerRank, QRectF]]]:
        """The heading, and a row for each player."""
        whole, standings = QRectF(self.rect()), self._match.standings
        count, height = len(standings), whole.height()
        if not count:
            return whole, []
        if self._match.finished:
            heading, rest = cut_top(grown(whole, -height / 32), height / 6, height / 40)
            rest = middle(rest, 1.7 * height, count * height / 5.5)
        else:
            heading, rest = cut_top(whole, height / 14)
            rest.setHeight(min(rest.height(), count * min(height / 6, whole.width() / 2.8)))
        return heading, list(zip(standings, down(rest, [1] * count, height / 80), strict=True))

    def draw(self, painter: QPainter) -> None:
        match, theme = self._match, colours()
        heading, rows = self._plan()
        if match.finished:
            rounded(painter, QRectF(self.rect()), self.height() / 40, theme.felt)
            paragraph(
                painter, heading, captions(match).headline, theme.text, self.height() / 8, bold=True
            )
        else:
            write(painter, heading, tr("Scores"), theme.muted, 0.6 * heading.height(), bold=True)
        for standing, row in rows:
            self._draw_row(painter, row, standing, rows[0][0].total)

    def _draw_row(self, painter: QPainter, row: QRectF, standing: PlayerRank, most: int) -> None:
        theme, final = colours(), self._match.finished
        size, radius = min(0.6 * row.height(), row.width() / 8.5), row.height() / 6
        won = final and standing.rank == 1 and standing.total
        rounded(painter, grown(row, -0.5), radius, theme.panel, theme.line)
        if standing.total:
            bar = QRectF(row)
            bar.setWidth(max(2 * radius, row.width() * standing.total / most))
            rounded(painter, bar, radius, theme.gold if won else theme.selected)
        ink, total = theme.board if won else theme.text, figures.integer(standing.total)
        inside = row.adjusted(size / 2.5, 0, -size / 2.5, 0)
        before, after = (
            1.4 * size * final,
            width_of(figures.integer(most), 1.15 * size, bold=True) + 2,
        )
        rank, name, points = across(inside, (before, inside.width() - before - after, after))
        name.setRight(name.right() - size / 2)
        if final:
            write(painter, rank, figures.integer(standing.rank), ink, size, align=LEFT)
        match = self._match
        name_size = size_for_names(match.sheet.players, name, size)
        working = not final and match.slide.phase is HostingPhase.WORKING
        if working and standing.player in match.impossible(match.slide.round):
            name, reason = down(name, (3, 2))
            write(painter, reason, tr("Impossible"), theme.bad, 0.7 * reason.height(), align=LEFT)
            name_size = min(name_size, 0.85 * name.height())
        write_name(painter, name, match.sheet.players[standing.player], ink, name_size)
        write(painter, points, total, ink, 1.15 * size, bold=True, align=RIGHT)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            under = (each.player for each, row in self._plan()[1] if row.contains(event.pos()))
            self.setToolTip("".join(plain_tip(self._match.sheet.players[at]) for at in under))
        return super().event(event)
