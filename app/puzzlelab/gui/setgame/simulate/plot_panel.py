"""The right half of the Simulate view: the answer in large figures, a sentence, and one plot."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QRectF, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontInfo, QFontMetricsF, QPainter, QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from puzzlelab.common import figures
from puzzlelab.common.wording import tr
from puzzlelab.gui.plotting.interactive import InteractivePlot
from puzzlelab.gui.plotting.items import series_colour
from puzzlelab.gui.shell.worker import Job
from puzzlelab.gui.widgets.canvas import Canvas
from puzzlelab.gui.widgets.controls import ProgressBar, button, number_box
from puzzlelab.gui.widgets.labels import Line, Text
from puzzlelab.gui.widgets.layouts import column, holder, row
from puzzlelab.gui.widgets.lettering import common_size, pixel_font
from puzzlelab.gui.widgets.screen_reader import Part, announce
from puzzlelab.gui.widgets.theme import GAP, MARGIN, SMALL, colours, em, font
from puzzlelab.setgame.simulation.exact import ExactCounts, most_exact_cards
from puzzlelab.setgame.study.plots.digits import UNKNOWN
from puzzlelab.setgame.study.plots.page import HeadlineFigure, PlotPage
from puzzlelab.setgame.study.plots.side_by_side import stuck_findings
from puzzlelab.setgame.study.repeats import FEWEST_DEALS, MOST_DEALS, Repeats
from puzzlelab.setgame.study.study import Study

_LINE = 1.4
"""A line's height, for text of height 1."""
_FIGURE_LINE = 1.1
_SMALLEST_WORDS = 0.92
_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap | Qt.TextFlag.TextDontClip


class HeadlineFigures(Canvas):
    def __init__(self) -> None:
        super().__init__(tr("The odds so far"))
        self.setToolTip(tr("30:1 is 30 layouts with a set for each one without: 1 in 31 has none."))
        self.answers: Sequence[HeadlineFigure] = ()
        self._figure_size = self._word_size = 1.0

    def show_answers(self, answers: Sequence[HeadlineFigure]) -> None:
        if answers != self.answers:
            self.answers = answers
            self.setAccessibleDescription(" ".join(part.name for part in self.parts()))
            self.update()

    def parts(self) -> Iterator[Part]:
        for index, each in enumerate(self.answers):
            said = {"name": each.name, "figure": each.figure, "words": each.plain_words}
            width = self.width() / len(self.answers)
            box = QRectF(index * width, 0, width, self.height())
            yield Part(tr("{name}: {figure}. {words}.", **said), box)

    def set_digit_height(self, pixels: float) -> None:
        """The height of the digits' own ink. The words around them grow too, but less."""
        digit = QFontMetricsF(pixel_font(100, bold=True)).tightBoundingRect("1")
        self._figure_size = 100 * pixels / digit.height()
        self._word_size = max(1.1 * QFontInfo(font()).pixelSize(), 0.23 * self._figure_size)
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, round(_FIGURE_LINE * self._figure_size + 2 * _LINE * self._word_size))

    def minimumSizeHint(self) -> QSize:
        """Less than it has in a large window, or that window could not be made smaller."""
        return QSize(0, em(4))

    def draw(self, painter: QPainter) -> None:
        if not self.answers:
            return
        width = self.width() / len(self.answers)
        room = QRectF(0, 0, width - 2 * SMALL - 2, 2 * self.height())
        names = [answer.name for answer in self.answers]
        words = [answer.plain_words for answer in self.answers]
        figures = [a.figure.replace(":", "\N{HAIR SPACE}:\N{HAIR SPACE}") for a in self.answers]
        # Words that one line would make too small to read take two.
        size: float = common_size([*names, *words], room, self._word_size, bold=True)
        least = _SMALLEST_WORDS * QFontInfo(font()).pixelSize()
        size, line = (size, _LINE * self._word_size) if size >= least else (least, 2.4 * least)
        tallest = min(self._figure_size, (self.height() - 2 * line) / _FIGURE_LINE + 1)
        room.setWidth(0.84 * room.width() if len(figures) > 2 else room.width() - GAP)
        figure_size = common_size(figures, room, tallest, bold=True)
        for index, (answer, figure) in enumerate(zip(self.answers, figures, strict=True)):
            colour, known = series_colour(answer.style), answer.figure != UNKNOWN
            above = QRectF(index * width, 0, width, line)
            middle = above.adjusted(0, line, 0, self.height() - 2 * line)
            below = above.translated(0, self.height() - line)
            for box, text, ink, lettering in (
                (above, answer.name, colour, pixel_font(size, bold=True)),
                (
                    middle,
                    figure,
                    colour if known else colours().faint,
                    pixel_font(figure_size, bold=True),
                ),
                (below, answer.plain_words, colours().text, pixel_font(size, bold=False)),
            ):
                painter.setFont(lettering)
                painter.setPen(QColor(ink))
                painter.drawText(box.adjusted(SMALL, 0, -SMALL, 0), _CENTRED, text)


class PlotPanel(QFrame):
    looked = Signal(object)
    """With the plot options that the user chose."""
    keep_requested = Signal()
    keep_previous_requested = Signal()
    forget_requested = Signal()
    stuck_requested = Signal()
    outdated = Signal()
    """Exact counts or repeated samples have arrived, so the plot must be made again."""

    def __init__(self, study: Study) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._study = study
        self.headline = HeadlineFigures()
        self.progress = ProgressBar()
        self.caption = Text().reserve_lines(2)
        self.figure = InteractivePlot(tr("Plot"))
        # It takes what the headline leaves, and not what pyqtgraph would like.
        self.figure.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.finding_button = button("", self._follow_finding, "link")
        tip = tr("Leave it on the plot, to compare other answers with")
        self.keep_button = button(tr("Keep this run"), self.keep_requested.emit, "chip", tip)
        self.previous_button = button("", self.keep_previous_requested.emit, "chip", tip)
        self.forget_button = button(
            "×", self.forget_requested.emit, "chip", tr("Take the previous answer off the plot")
        )
        self._chips = self.previous_button, self.forget_button, self.keep_button
        self._answer_controls = holder(row(self.finding_button, None, *self._chips, spacing=SMALL))
        self._answer_controls.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.count_button = button("", self._count_or_cancel)
        self.count_note = Line(role="muted")
        self.counting = Job(self, self._counted)
        self.counting.ended.connect(self._show_counting)
        self._layouts_shown = study.layout_size, study.plan.variant
        self._cards_counted: object = None

        self._histogram_controls = holder(row((self.count_note, 1), self.count_button))
        self.deals = number_box(
            tr("Layouts in a sample"), FEWEST_DEALS, study.options.deals, MOST_DEALS
        )
        self.deals.setStepType(self.deals.StepType.AdaptiveDecimalStepType)
        self.again_button = button(tr("New samples"), self._repeat_again)
        self.repeating = Job(self, self._repeated)
        self._repeats_begun: Repeats | None = None
        self._repeat_controls = holder(
            row(Text(self.deals.accessibleName(), "muted"), self.deals, None, self.again_button)
        )
        controls = (self._answer_controls, self._histogram_controls, self._repeat_controls)
        self.picture = holder(column(self.caption, (self.figure, 1), *controls))
        self.counting.finished.connect(self.outdated)
        self.deals.valueChanged.connect(lambda deals: self._look(deals=deals))
        layout = column(self.headline, self.progress, (self.picture, 1))
        layout.setContentsMargins(MARGIN, GAP, MARGIN, GAP)
        self.setLayout(layout)

    def show_study(self, study: Study) -> None:
        """Exact counts are begun when a histogram is chosen, and not again if cancelled."""
        if (layouts := (study.layout_size, study.plan.variant)) != self._layouts_shown:
            self._layouts_shown = layouts
            if self.figure.zoomed:
                self.figure.reset_view()
        self._study = study
        with QSignalBlocker(self.deals):
            self.deals.setValue(study.options.deals)
        self._repeat_controls.setVisible(study.options.data == "repeats")
        repeats = study.repeats
        if (
            repeats
            and not repeats.complete
            and not (self.repeating.running and repeats == self._repeats_begun)
        ):
            self._repeats_begun = repeats
            self.repeating.start(repeats.work())
        wanted = study.exact_key if study.lacks_exact else None
        if wanted != self._cards_counted:
            self._cards_counted = wanted
            self.counting.stop()
            if wanted:
                self._count_or_cancel()
        self._show_counting()

    def show_plot(self, plot: PlotPage) -> None:
        study = self._study
        self.headline.show_answers(plot.answers)
        self.headline.setVisible(bool(plot.answers) or not study.plotted)
        self._show_answer_controls()
        self.progress.set_share(0 if study.finished else study.progress)
        self.caption.setText(plot.chart.caption)
        self.figure.show_chart(plot.chart)
        found = self.headline.accessibleDescription() or plot.chart.caption
        announce(self, found if study.finished else "")

    @property
    def inputs(self) -> list[QWidget]:
        answer = (self.finding_button, *self._chips)
        return [self.figure, *answer, self.count_button, self.deals, self.again_button]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_answer_controls()

    def _show_answer_controls(self) -> None:
        study, previous = self._study, self._study.previous
        self._answer_controls.setVisible(study.options.data == "odds")
        if previous:
            self.previous_button.setText(tr("Keep “{run}”", run=study.title_of(previous)))
        self.previous_button.setVisible(bool(previous))
        self.forget_button.setVisible(bool(previous))
        self.keep_button.setVisible(study.is_counted)
        self.keep_button.setEnabled(study.can_keep)
        others = [each for each in self._chips if not each.isHidden()]
        room = self.width() - 2 * MARGIN - sum(each.sizeHint().width() + SMALL for each in others)
        wordings = [tr("See the whole result")] if study.is_stuck else stuck_findings(study)
        width = self.finding_button.fontMetrics().horizontalAdvance
        fitting = [f"{each} ›" for each in wordings if width(f"{each} ›") + 2 * GAP < room]
        self.finding_button.setText(fitting[0] if fitting else "")
        belongs = study.options.plot == "odds" and study.plan.variant.has_usual_sets
        self.finding_button.setVisible(bool(fitting) and belongs)

    def _follow_finding(self) -> None:
        if self._study.is_stuck:
            self._look(plot="whole")
        else:
            self.stuck_requested.emit()

    def _look(self, **changes: Any) -> None:
        self.looked.emit(replace(self._study.options, **changes))

    def _repeat_again(self) -> None:
        self._look(batch=self._study.options.batch + 1)

    def _repeated(self, repeats: Repeats) -> None:
        self._study.keep_repeats(repeats)
        self.outdated.emit()

    def _count_or_cancel(self) -> None:
        if self.counting.running:
            self.counting.stop()
        else:
            self.counting.start(self._study.count_exactly())
            self._show_counting()

    def _counted(self, counts: ExactCounts) -> None:
        self._study.keep_exact(counts)
        done = figures.round_percent(round(counts.progress, 2))
        self.count_note.setText(tr("Counting every layout: {done}", done=done))

    def _show_counting(self) -> None:
        options, most = self._study.options, most_exact_cards(self._study.plan.variant)
        beyond = tr("Exact counts go up to {cards} cards.", cards=most)
        self.count_note.setText(beyond if options.cards > most else "")
        self._histogram_controls.setVisible(options.data == "histogram")
        self.count_button.setVisible(self._study.lacks_exact)
        self.count_button.setText(tr("Cancel") if self.counting.running else tr("Count exactly"))
