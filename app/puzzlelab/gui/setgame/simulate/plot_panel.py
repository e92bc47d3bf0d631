"""The right half of the Simulate view: the answer, a sentence, and one plot."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from puzzlelab.common import figures
from puzzlelab.common.wording import tr
from puzzlelab.gui.plotting.figure import Figure
from puzzlelab.gui.setgame.simulate.headline import Headline
from puzzlelab.gui.setgame.simulate.plots.plot import PlotPage
from puzzlelab.gui.shell.worker import Job
from puzzlelab.gui.widgets.controls import Progress, button, number_box
from puzzlelab.gui.widgets.labels import Line, Text
from puzzlelab.gui.widgets.layouts import column, holder, row
from puzzlelab.gui.widgets.theme import GAP, MARGIN
from puzzlelab.setgame.cards import FEWEST_CARDS, MOST_CARDS
from puzzlelab.setgame.simulation.exact import ExactCounts, most_exact_cards
from puzzlelab.setgame.simulation.plan import REPEAT_PLOTS
from puzzlelab.setgame.simulation.repeats import FEWEST_DEALS, MOST_DEALS, Repeats
from puzzlelab.setgame.simulation.study import Study


class PlotPanel(QFrame):
    looked = Signal(object)
    """Someone asks for this lens."""
    outdated = Signal()
    """Work of its own has given the study something new to plot."""

    def __init__(self, study: Study) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._study = study
        self.headline = Headline()
        self.progress = Progress()
        self.caption = Text().reserve_lines(2)
        self.figure = Figure(tr("Plot"))
        # It takes what the headline leaves, and not what pyqtgraph would like.
        self.figure.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.cards = number_box(tr("Cards in a layout"), FEWEST_CARDS, study.lens.cards, MOST_CARDS)
        self.count_button = button("", self._count_or_cancel)
        self.count_note = Line(role="muted")
        self.counting = Job(self, self._counted)
        self.counting.ended.connect(self._show_counting)
        self._layouts_shown = study.subject.size, study.plan.variant
        self._cards_counted: object = None

        self._histogram_controls = holder(
            row(Text(tr("Cards"), "muted"), self.cards, (self.count_note, 1), self.count_button)
        )
        self.deals = number_box(
            tr("Layouts in a sample"), FEWEST_DEALS, study.lens.deals, MOST_DEALS
        )
        self.deals.setStepType(self.deals.StepType.AdaptiveDecimalStepType)
        self.again_button = button(tr("New samples"), self._repeat_again)
        self.repeating = Job(self, self._repeated)
        self._repeats_begun: Repeats | None = None
        self._repeat_controls = holder(
            row(Text(self.deals.accessibleName(), "muted"), self.deals, None, self.again_button)
        )
        controls = (self._histogram_controls, self._repeat_controls)
        self.picture = holder(column(self.caption, (self.figure, 1), *controls))
        self.counting.finished.connect(self.outdated)
        self.cards.valueChanged.connect(lambda cards: self._look(cards=cards))
        self.deals.valueChanged.connect(lambda deals: self._look(deals=deals))
        layout = column(self.headline, self.progress, (self.picture, 1))
        layout.setContentsMargins(MARGIN, GAP, MARGIN, GAP)
        self.setLayout(layout)

    def show_study(self, study: Study) -> None:
        """Exact counts are begun when a histogram is chosen, and not again if cancelled."""
        if (layouts := (study.subject.size, study.plan.variant)) != self._layouts_shown:
            self._layouts_shown = layouts
            self.figure.reset_view()
        self._study = study
        with QSignalBlocker(self.cards), QSignalBlocker(self.deals):
            self.cards.setMaximum(study.plan.variant.most_cards)
            self.cards.setValue(study.lens.cards)
            self.deals.setValue(study.lens.deals)
        self._repeat_controls.setVisible(study.lens.plot in REPEAT_PLOTS)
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
        self.headline.show_answers(plot.answers)
        study = self._study
        self.progress.set_share(0 if study.finished else study.progress)
        self.caption.setText(plot.chart.caption)
        self.figure.show_chart(plot.chart)

    @property
    def inputs(self) -> list[QWidget]:
        return [self.figure, self.cards, self.count_button, self.deals, self.again_button]

    def _look(self, **changes: Any) -> None:
        self.looked.emit(replace(self._study.lens, **changes))

    def _repeat_again(self) -> None:
        self._look(batch=self._study.lens.batch + 1)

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
        lens, most = self._study.lens, most_exact_cards(self._study.plan.variant)
        self._histogram_controls.setVisible(lens.plot == "histogram")
        self.count_button.setVisible(self._study.lacks_exact)
        self.count_button.setText(tr("Cancel") if self.counting.running else tr("Count exactly"))
        beyond = tr("Exact counts go up to {cards} cards.", cards=most)
        self.count_note.setText(beyond if lens.cards > most else "")
