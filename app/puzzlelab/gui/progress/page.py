"""The Progress page: key figures, a plot over time, weak spots, and what to learn next."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QDate, QLocale, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFontMetricsF, QKeyEvent, QPainter
from PySide6.QtWidgets import QMessageBox, QSizePolicy, QWidget

from puzzlelab.common import figures
from puzzlelab.common.charts import Axis, Chart, ReferenceLine, Series
from puzzlelab.common.wording import PLAIN, Phrase, localisation, tr
from puzzlelab.documents.history import history_report
from puzzlelab.gui import export
from puzzlelab.gui.plotting.interactive import InteractivePlot
from puzzlelab.gui.shell.dialogs import ask
from puzzlelab.gui.shell.history import play_history
from puzzlelab.gui.widgets.canvas import Canvas, rounded, write
from puzzlelab.gui.widgets.controls import button, menu_button
from puzzlelab.gui.widgets.labels import Line, Problem, Text, heading
from puzzlelab.gui.widgets.layouts import LEFT, RIGHT, column, panel, row
from puzzlelab.gui.widgets.theme import GAP, colours, em, font
from puzzlelab.storage.database import DatabaseError
from puzzlelab.storage.history.progress import Breakdown, Progress, RatingTrend, Trend, WeakSpot

_JULIAN_DAY_BEFORE_ORDINAL_ONE = 1_721_425
_FEWEST_PLACES = 10
_RATING_MARGIN = 60
_WHOLE_DATE = "d MMMM yyyy"


def _date(ordinal: float, form: str) -> str:
    day = QDate.fromJulianDay(round(ordinal) + _JULIAN_DAY_BEFORE_ORDINAL_ONE)
    return (QLocale.c() if localisation() is PLAIN else QLocale()).toString(day, form)


def _time_axis(trend: Trend | RatingTrend) -> Axis:
    first, last = (trend.x[0], trend.x[-1]) if trend.x else (1, 1)
    if not trend.step:
        last = max(last, first + _FEWEST_PLACES - 1)
        return Axis(tr("Played so far"), first - 0.5, last + 0.5, ticks=range(first, last + 1))
    form = "d MMM" if last - first < 365 else "MMM yyyy"
    slack, ticks = 0.02 * (last - first), range(first, last + 1, trend.step)
    return Axis(tr("Date"), first - slack, last + slack, lambda x: _date(x, form), ticks=ticks)


def _when(trend: Trend | RatingTrend, at: int) -> list[str]:
    """A readout's heading, if its point stands for days."""
    if not trend.step:
        return []
    if not trend.counts[at]:
        return [tr("Before {day}", day=_date(trend.x[at + 1], _WHOLE_DATE))]
    day = _date(trend.x[at], _WHOLE_DATE)
    when = day if trend.step == 1 else tr("From {day}", day=day)
    return [tr("{when}: {count:n} played", when=when, count=trend.counts[at])]


def trend_chart(trend: Trend | RatingTrend) -> Chart:
    return _rating_chart(trend) if isinstance(trend, RatingTrend) else _measure_chart(trend)


def _rating_chart(trend: RatingTrend) -> Chart:
    title = trend.title.shown()
    ratings = [*trend.y, *(rating for _, rating in trend.others)] if trend.y else [1000, 2000]

    def readout(x: float) -> list[str]:
        at = trend.x.index(round(x))
        return [*_when(trend, at), figures.integer(trend.y[at])]

    return Chart(
        _time_axis(trend),
        Axis(tr("Rating"), min(ratings) - _RATING_MARGIN, max(ratings) + _RATING_MARGIN),
        curves=[Series(title, 0, trend.x, trend.y)] if trend.x else [],
        dots=[Series(tr("Now"), 0, trend.x[-1:], trend.y[-1:])] if trend.x else [],
        guides=[ReferenceLine(name.shown(), rating) for name, rating in trend.others if trend.x],
        readout=readout,
        notice="" if trend.x else tr("Play a round, and your rating will be plotted here."),
        legend=False,
        title=title,
    )


def _measure_chart(trend: Trend) -> Chart:
    title, smoothed = trend.title.shown(), trend.smoothed

    def readout(x: float) -> list[str]:
        at = trend.x.index(round(x))
        average = tr("Last five: {value}", value=figures.decimal(smoothed[at], 1))
        return [*_when(trend, at), figures.decimal(trend.y[at], 1), average]

    each = tr("Each one") if not trend.step else tr("Each day")
    if trend.step > 1:
        each = tr("Every {days:n} days", days=trend.step)
    return Chart(
        _time_axis(trend),
        Axis(title, 0, 1.12 * max(trend.y, default=0) or 10),
        curves=[Series(tr("Average of the last five"), 0, trend.x, smoothed)]
        if trend.x[1:]
        else [],
        dots=[Series(each, None, trend.x, trend.y)] if trend.x else [],
        readout=readout,
        notice="" if trend.x else tr("Whatever you finish will be plotted here."),
        title=title,
    )


_TALLEST_LINE = 2.1


def shown(text: Phrase | str) -> str:
    return text if isinstance(text, str) else text.shown()


class WeakSpots(Canvas):
    def __init__(self) -> None:
        super().__init__(tr("Weak spots"))
        self._breakdowns: Sequence[Breakdown] = ()
        self._weakest: WeakSpot | None = None

    def show_spots(self, breakdowns: Sequence[Breakdown], weakest: WeakSpot | None) -> None:
        self._breakdowns = [breakdown for breakdown in breakdowns if breakdown.spots]
        self._weakest = weakest
        self.describe(*self.lines())

    def lines(self) -> list[str]:
        return [
            line
            for breakdown in self._breakdowns
            for line in (
                breakdown.title.shown(),
                *(tr("{name}: {share}", name=s.label, share=s.figure) for s in breakdown.spots),
            )
        ]

    def minimumSizeHint(self) -> QSize:
        return QSize(em(14), em(8))

    def draw(self, painter: QPainter) -> None:
        spots = [spot for breakdown in self._breakdowns for spot in breakdown.spots]
        if not spots:
            notice = tr("Your weak spots will show here.")
            write(painter, QRectF(self.rect()), notice, colours().muted, 0.85 * em(1))
            return
        lines = len(spots) + 1.4 * len(self._breakdowns) - 0.4
        height = min(em(_TALLEST_LINE), self.height() / lines)
        size = min(0.85 * em(1), 0.8 * height)
        measure = QFontMetricsF(font(bold=True)).horizontalAdvance
        names = min(0.45 * self.width(), max(measure(self._name(spot)) for spot in spots) + GAP)
        values = min(0.3 * self.width(), max(measure(shown(spot.figure)) for spot in spots) + GAP)
        line = QRectF(0, 0, self.width(), height)
        for breakdown in self._breakdowns:
            write(painter, line, breakdown.title.shown(), colours().muted, size, align=LEFT)
            for spot in breakdown.spots:
                line.translate(0, height)
                self._draw_spot(painter, spot, line, (names, values), size)
            line.translate(0, 1.4 * height)

    def _name(self, spot: WeakSpot) -> str:
        return ("▸ " if spot == self._weakest else "") + spot.label.shown()

    def _draw_spot(
        self,
        painter: QPainter,
        spot: WeakSpot,
        line: QRectF,
        sides: tuple[float, float],
        size: float,
    ) -> None:
        weakest, (left, right), ink = spot == self._weakest, sides, colours().text
        name = line.adjusted(0, 0, left - GAP - line.width(), 0)
        write(painter, name, self._name(spot), ink, size, bold=weakest, align=LEFT)
        value = line.adjusted(line.width() - right + GAP, 0, 0, 0)
        write(painter, value, shown(spot.figure), ink, size, bold=weakest, align=RIGHT)
        bar = line.adjusted(left, 0.28 * line.height(), -right, -0.28 * line.height())
        rounded(painter, bar, 3, colours().well)
        bar.setWidth(bar.width() * spot.length)
        rounded(painter, bar, 3, colours().series[weakest])


_MOST_HEADLINES = 5


class ProgressPage(QWidget):
    closed = Signal()
    cleared = Signal()
    practise = Signal(object)
    export_requested = Signal(object)

    def __init__(self, game: str) -> None:
        super().__init__()
        self._game = game
        self.progress: Progress | None = None
        self.problem = Problem()
        self.headlines = [(heading("", 1.9), Line(role="muted")) for _ in range(_MOST_HEADLINES)]
        self._tiles = [panel(*headline, spacing=0) for headline in self.headlines]
        self.figure, self.spots = InteractivePlot(tr("Progress over time")), WeakSpots()
        # A stack that holds wrapped text insists on its pages' preferred height.
        self.figure.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.practise_button = button("", self._practise, "primary")
        self.comparison = Text(wrap=True)
        self.next_step, self.description = heading("", 1.15), Text(role="muted", wrap=True)
        self.next_step.setWordWrap(True)
        self.back_button = button(tr("Back to play"), self.closed.emit, tip=tr("Key: Esc"))
        saves = {each.label: partial(self.export_requested.emit, each) for each in self._data()}
        self.menu = menu_button(tr("History"), {**saves, tr("Clear…"): self._ask_to_clear})
        plot = panel((self.figure, 1), self.comparison)
        learning = panel(self.next_step, self.description, (self.spots, 1))
        self.setLayout(
            column(
                self.problem,
                row(*self._tiles),
                (row((plot, 6), (learning, 5)), 1),
                row(self.back_button, self.menu, None, self.practise_button),
            )
        )

    def show_progress(self, progress: Progress) -> None:
        self.progress = progress
        unreadable = play_history().unreadable
        self.problem.report(unreadable.shown() if unreadable else "")
        for index, tile in enumerate(self._tiles):
            tile.setVisible(index < len(progress.headlines))
        for (figure, label), headline in zip(self.headlines, progress.headlines, strict=False):
            figure.setText("–" if unreadable else shown(headline.figure) or "–")
            label.setText(headline.label.shown())
        self.figure.show_chart(trend_chart(progress.trend))
        self.spots.show_spots(progress.breakdowns, progress.weakest)
        step = progress.next_step
        for text, words in (
            (self.comparison, progress.comparison),
            (self.next_step, step.headline if step else None),
            (self.description, step.description if step else None),
        ):
            text.setText(words.shown() if words else "")
            text.setVisible(bool(words) and not unreadable)
        self.practise_button.setVisible(bool(progress.to_practise) and not unreadable)
        if progress.to_practise:
            self.practise_button.setText(tr("Practise: {spot}", spot=progress.to_practise.label))

    def focus_first(self) -> None:
        self.back_button.setFocus()

    def _practise(self) -> None:
        if self.progress and self.progress.to_practise:
            self.practise.emit(self.progress.to_practise.key)

    def _data(self) -> list[export.Export]:
        return export.data(tr("History"), lambda: history_report(play_history(), self._game))

    def exports(self) -> list[export.Export]:
        chart = partial(trend_chart, self.progress.trend) if self.progress else None
        return [*self._data(), *export.plot(tr("Progress"), self.figure, chart)]

    def _ask_to_clear(self) -> None:
        question = tr(
            "Clear all of {name}’s past play of this game, with its bests and its streak? "
            "This cannot be undone.",
            name=play_history().player.shown,
        )
        answers = {
            tr("Keep it"): (QMessageBox.ButtonRole.RejectRole, lambda: None),
            tr("Clear history"): (QMessageBox.ButtonRole.DestructiveRole, self._clear),
        }
        ask(self, tr("Clear history"), question, answers)

    def _clear(self) -> None:
        try:
            play_history().clear(self._game)
        except DatabaseError as error:
            self.problem.report(error.shown())
        else:
            self.cleared.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """No letter reaches the game behind."""
        if event.key() == Qt.Key.Key_Escape:
            self.closed.emit()
