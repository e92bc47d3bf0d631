"""The right half of the Simulate view: one plot at a time, with its sentence and its table."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from puzzlelab.gui import export
from puzzlelab.gui.plotting.figure import Figure
from puzzlelab.gui.setgame.simulate.game_plots import endings_plot, origin_plot, turn_plot
from puzzlelab.gui.setgame.simulate.histogram_plot import histogram_plot
from puzzlelab.gui.setgame.simulate.odds_plot import odds_plot
from puzzlelab.gui.setgame.simulate.plots import GAMES, Plot, Scene
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.worker import Job
from puzzlelab.gui.widgets.controls import (
    Progress,
    Switch,
    Text,
    button,
    column,
    holder,
    number_box,
    panel,
    row,
)
from puzzlelab.gui.widgets.tables import TextTable
from puzzlelab.setgame.cards import FEWEST_CARDS, MOST_CARDS
from puzzlelab.setgame.reports import histogram_report
from puzzlelab.setgame.simulation.exact import MOST_EXACT_CARDS, ExactCounts, exact_counts
from puzzlelab.setgame.simulation.experiments import Experiment, Histogram
from puzzlelab.setgame.simulation.lab import Lab

_SIZES_SHOWN = 9
PLOTS = {
    "odds": ("Odds", odds_plot),
    "turn": ("By turn", turn_plot),
    "origin": ("By origin", origin_plot),
    "endings": ("Cards left", endings_plot),
    "histogram": ("Sets per layout", histogram_plot),
}


class PlotPanel(QWidget):
    changed = Signal()
    """Something was chosen that may need other experiments, or another layout on the table."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.choice = Switch("Plot", {key: name for key, (name, _) in PLOTS.items()})
        self.hide_answers = QCheckBox("Hide answers")
        self.hide_answers.setToolTip("Let a class guess first: hides exact values and marked sets")
        self.as_chance = QCheckBox("As chance of no set")
        self.sizes = Switch("Layout size", {n: str(n) for n in range(FEWEST_CARDS, MOST_CARDS + 1)})
        self.sizes.choose(12)
        self.cards = number_box("Cards in a layout", FEWEST_CARDS, 12, MOST_CARDS, " cards")
        self.count_button = button("Count exactly", self._toggle_counting)
        self._count_progress, self._count_note = Progress(), Text(role="muted")
        self.reading = Text().reserve_lines(2)
        self.figure = Figure("Plot")
        self.table = TextTable("Tallies", 6)
        self.counting = Job(self, self._counted)
        self.exact: dict[int, Sequence[int]] = {}
        self.plot: Plot | None = None

        self._odds_controls = holder(row(Text("Cards", "muted"), self.sizes, None, self.as_chance))
        self._histogram_controls = holder(
            row(self.cards, self._count_note, (self._count_progress, 1), self.count_button, None)
        )
        top = row(self.choice, None, self.hide_answers)
        controls = (self._odds_controls, self._histogram_controls)
        self.setLayout(
            column((panel(top, self.reading, (self.figure, 1), *controls), 1), panel(self.table))
        )

        settings.keep_choice("plot", self.choice)
        settings.keep_choice("size", self.sizes)
        settings.keep_number("cards", self.cards)
        settings.keep_toggle("as_chance", self.as_chance)
        settings.keep_toggle("hide_answers", self.hide_answers)
        for signal in (self.choice.currentIndexChanged, self.cards.valueChanged):
            signal.connect(self._start_counting)
        for signal in (
            self.choice.currentIndexChanged,
            self.sizes.currentIndexChanged,
            self.cards.valueChanged,
            self.as_chance.toggled,
            self.hide_answers.toggled,
            self.counting.finished,
        ):
            signal.connect(self.changed)
        self.counting.ended.connect(self._show_controls)
        self._start_counting()

    @property
    def key(self) -> str:
        key: str = self.choice.currentData()
        return key

    @property
    def layout_size(self) -> int:
        size: int = self.cards.value() if self.key == "histogram" else self.sizes.currentData()
        return size if self.key in ("odds", "histogram") else 12

    def needs(self, ticked: Sequence[Experiment]) -> Sequence[Experiment]:
        """The experiments that the chosen plot draws."""
        if self.key == "odds":
            return ticked
        return [Histogram(self.cards.value())] if self.key == "histogram" else GAMES

    def offer_sizes(self, sizes: Sequence[int]) -> None:
        if self.sizes.currentData() not in sizes:
            self.sizes.choose(sizes[0])
        # A long row would widen the window, so it slides along with the choice.
        place = sizes.index(self.sizes.currentData())
        start = max(0, min(place - _SIZES_SHOWN // 2, len(sizes) - _SIZES_SHOWN))
        for size, segment in self.sizes.buttons.items():
            segment.setVisible(size in sizes[start : start + _SIZES_SHOWN])

    def show_results(self, lab: Lab, ticked: Sequence[Experiment], trials: int) -> None:
        cards = self.cards.value()
        scene = Scene(
            lab,
            ticked,
            trials,
            self.sizes.currentData(),
            self.as_chance.isChecked(),
            self.hide_answers.isChecked(),
            cards,
            self.exact.get(cards, ()),
        )
        self.plot = PLOTS[self.key][1](scene)
        self.figure.show_chart(self.plot.chart)
        self.reading.setText(self.plot.reading)
        self.table.show_rows(self.plot.columns, self.plot.rows)

    def exports(self) -> list[export.Export]:
        assert self.plot
        offered = export.data("Tallies", self.plot.report) + export.plot("Plot", self.figure)
        cards = self.cards.value()
        if self.key == "histogram" and cards in self.exact:
            offered += export.data(
                "Exact counts", lambda: histogram_report(cards, self.exact[cards])
            )
        return offered

    def _start_counting(self) -> None:
        cards = self.cards.value()
        self.counting.stop()
        if self.key == "histogram" and cards <= MOST_EXACT_CARDS and cards not in self.exact:
            self.counting.start(exact_counts(cards))
        self._show_controls()

    def _toggle_counting(self) -> None:
        if self.counting.running:
            self.counting.stop()
        else:
            self._start_counting()

    def _counted(self, counts: ExactCounts) -> None:
        self._count_progress.set_share(counts.progress)
        if counts.layouts:
            self.exact[counts.cards] = counts.layouts

    def _show_controls(self) -> None:
        cards, running = self.cards.value(), self.counting.running
        self._odds_controls.setVisible(self.key == "odds")
        self._histogram_controls.setVisible(self.key == "histogram")
        self._count_progress.setVisible(running)
        self.count_button.setVisible(cards <= MOST_EXACT_CARDS and cards not in self.exact)
        self.count_button.setText("Cancel" if running else "Count exactly")
        beyond = f"Exact counts go up to {MOST_EXACT_CARDS} cards." * (cards > MOST_EXACT_CARDS)
        self._count_note.setText("Counting every layout…" if running else beyond)
