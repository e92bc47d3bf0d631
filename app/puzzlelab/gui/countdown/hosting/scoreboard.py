"""The standings: beside the round, or across the window once the match is finished."""

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QHelpEvent, QPainter

from puzzlelab.common import figures
from puzzlelab.common.wording import tr
from puzzlelab.countdown.hosting.match import HostedMatch, Phase
from puzzlelab.countdown.hosting.scores import Standing
from puzzlelab.countdown.hosting.script import cue
from puzzlelab.gui.widgets.boxes import across, cut_top, down, middle
from puzzlelab.gui.widgets.canvas import Canvas, grown, rounded, write
from puzzlelab.gui.widgets.labels import plain_tip
from puzzlelab.gui.widgets.layouts import LEFT, RIGHT
from puzzlelab.gui.widgets.lettering import fitted, paragraph, pixel_font, width_of
from puzzlelab.gui.widgets.theme import colours

_LEAST_NAME = 9
"""In pixels."""


def write_name(painter: QPainter, box: QRectF, name: str, ink: str, pixels: float) -> None:
    """A long one shrinks a little, then wraps, and is cut short only if that is not enough."""
    least = 0.8 * pixels if " " in name else _LEAST_NAME
    if width_of(name, least, bold=True) <= box.width():
        write(painter, box, name, ink, pixels, bold=True, align=LEFT)
        return
    if fitted(name, box, 0.8 * pixels, bold=True).pixelSize() < _LEAST_NAME:
        metrics = QFontMetricsF(pixel_font(_LEAST_NAME, bold=True))
        name = metrics.elidedText(name, Qt.TextElideMode.ElideRight, box.width())
    paragraph(painter, box, name, ink, 0.8 * pixels, bold=True, align=LEFT)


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
        self.setAccessibleDescription("\n".join(lines))
        self.update()

    def _plan(self) -> tuple[QRectF, list[tuple[Standing, QRectF]]]:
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
                painter, heading, cue(match).headline, theme.text, self.height() / 8, bold=True
            )
        else:
            write(painter, heading, tr("Scores"), theme.muted, 0.6 * heading.height(), bold=True)
        for standing, row in rows:
            self._draw_row(painter, row, standing, rows[0][0].total)

    def _draw_row(self, painter: QPainter, row: QRectF, standing: Standing, most: int) -> None:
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
        before, after = 1.4 * size * final, width_of(total, 1.15 * size, bold=True) + size / 4
        rank, name, points = across(inside, (before, inside.width() - before - after, after))
        if final:
            write(painter, rank, figures.integer(standing.rank), ink, size, align=LEFT)
        match = self._match
        working = not final and match.moment.phase is Phase.WORKING
        if working and standing.player in match.impossible(match.moment.round):
            name, reason = down(name, (3, 2))
            write(painter, reason, tr("Impossible"), theme.bad, 0.7 * reason.height(), align=LEFT)
            size = min(size, 0.85 * name.height())
        write_name(painter, name, match.sheet.players[standing.player], ink, size)
        write(painter, points, total, ink, 1.15 * size, bold=True, align=RIGHT)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            under = (each.player for each, row in self._plan()[1] if row.contains(event.pos()))
            self.setToolTip("".join(plain_tip(self._match.sheet.players[at]) for at in under))
        return super().event(event)
