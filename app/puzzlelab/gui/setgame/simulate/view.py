"""The Simulate view: run the experiments, and watch the odds settle."""

import time
from typing import ClassVar

from PySide6.QtGui import QShowEvent

from puzzlelab.common import figures
from puzzlelab.common.errors import InputError
from puzzlelab.common.seeds import seed_or_new
from puzzlelab.gui import export
from puzzlelab.gui.setgame.inspector import Inspector, layout_menu
from puzzlelab.gui.setgame.painter import inks
from puzzlelab.gui.setgame.simulate.options import SimulateOptions
from puzzlelab.gui.setgame.simulate.plot_panel import PlotPanel
from puzzlelab.gui.setgame.simulate.plots import GAMES, title
from puzzlelab.gui.setgame.table import CardTable
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.view import View
from puzzlelab.gui.shell.worker import Job
from puzzlelab.gui.widgets.controls import (
    Problem,
    Progress,
    Text,
    button,
    choice,
    column,
    heading,
    row,
)
from puzzlelab.gui.widgets.theme import MARGIN, SMALL
from puzzlelab.setgame.cards import WHAT_A_SET_IS, layout_text
from puzzlelab.setgame.notation import parse_layout
from puzzlelab.setgame.simulation.experiments import Experiment, Game, Histogram
from puzzlelab.setgame.simulation.lab import (
    Lab,
    Sample,
    find_ending,
    find_layout,
    latest_sample,
    next_sample,
)
from puzzlelab.setgame.simulation.runs import Results

_SECONDS_PER_LAYOUT = 0.9


class SimulateView(View):
    keys: ClassVar = {
        "Left, Right": "Read the plot point by point",
        "Enter": "Show a layout for the chosen bar",
    }

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.options = SimulateOptions(settings)
        self.plots = PlotPanel(settings)
        self.question = heading("")
        self.run_button = button("Run", self._run_or_pause, "primary")
        self.run_button.setMinimumWidth(self.fontMetrics().horizontalAdvance("Run again") + 36)
        self.step_buttons = {
            1: button("Step", lambda: self._step(1), tip="One deal, and one turn of a game"),
            10: button("+10", lambda: self._step(10), tip="Ten steps"),
            100: button("+100", lambda: self._step(100), tip="A hundred steps"),
        }
        self.reset_button = button("Reset", self._reset)
        self.progress, self.status, self.problem = Progress(), Text(role="muted"), Problem()
        self.source = choice("Whose layouts are on the table", {})
        cards = CardTable("Layout")
        self.inspector = Inspector(cards)

        self.running = Job(self, self._advanced)
        self._catching_up = Job(self, self._advanced)
        self.finding = Job(self, self._found)
        self._seed_asked = self.options.plan.seed
        self.lab = Lab(seed_or_new(self._seed_asked))
        self._sources: list[Experiment] = []
        self._preferred_source = ""
        self._shown_at, self._stepping = 0.0, False
        self._pinned: Sample | None = None
        """A layout that someone asked for, which stays on the table."""

        left = column(
            column(self.question, Text(WHAT_A_SET_IS, "muted", wrap=True), spacing=SMALL),
            self.options,
            row(
                self.run_button,
                *self.step_buttons.values(),
                self.reset_button,
                None,
                self.options.fold,
                spacing=SMALL,
            ),
            self.options.folded,
            column(self.progress, self.status, spacing=SMALL),
            row(
                Text("On the table", "muted"),
                self.source,
                None,
                layout_menu(self, "set/simulate", cards),
            ),
            self.problem,
            (self.inspector, 1),
        )
        self.arrange(row((left, 2), (self.plots, 3), spacing=MARGIN), self.run_button)

        self.options.changed.connect(self._replan)
        self.plots.changed.connect(self._replan)
        self.plots.figure.activated.connect(self._find_example)
        self.source.activated.connect(self._follow_source)
        self.running.ended.connect(self._refresh)
        self._catching_up.finished.connect(self._refresh)
        self.finding.refused.connect(self.problem.report)
        self._replan()

    @property
    def _experiments(self) -> list[Experiment]:
        ticked = self.options.ticked
        return list(dict.fromkeys([*self.plots.needs(ticked), *ticked]))

    @property
    def _trials(self) -> int:
        return self.options.plan.trials

    @property
    def _finished(self) -> bool:
        return bool(self._experiments) and self.lab.finished(self._experiments, self._trials)

    def _run_or_pause(self) -> None:
        if self.running.running:
            self.stop()
        elif self.options.read():
            if self._finished:
                self._reset()
            self._unpin(stepping=False)
            self._start()
            self._refresh()

    def _start(self) -> None:
        self._catching_up.stop()
        slowly = self.options.pace.currentData() == "watch"
        self.running.start(self.lab.run(self._experiments, self._trials, slowly=slowly))

    def _step(self, steps: int) -> None:
        self.running.stop()
        if self.options.read():
            self._catching_up.stop()
            self._unpin(stepping=True)
            for _ in range(steps):
                self.lab.step(self._experiments, self._trials)
            self._catch_up()
            self._refresh()

    def _reset(self) -> None:
        self._seed_asked = self.options.plan.seed
        self.lab = Lab(seed_or_new(self._seed_asked))
        self._unpin(stepping=False)
        self._catching_up.stop()
        self.running.stop()
        self._refresh()

    def _replan(self) -> None:
        """Carry on with what is now asked for, keeping every result that still holds."""
        self.plots.offer_sizes(self.options.tallied_sizes)
        self._offer_sources()
        if self.options.plan.seed != self._seed_asked:
            self._reset()
        elif self.lab.done > self._trials:  # the same run, as it stood at that many trials
            self.running.stop()
            self.lab = Lab(self.lab.seed, self._trials)
            self._catch_up()
        elif not self._experiments:
            self.running.stop()
        elif self.running.running:
            self._start()
        else:
            self._catch_up()
        self._refresh()

    def _catch_up(self) -> None:
        if self.lab.lags(self._experiments):
            self._catching_up.start(self.lab.catch_up(self._experiments))

    def _offer_sources(self) -> None:
        sources = list(self.plots.needs(self.options.ticked))
        if sources != self._sources:
            self._sources = sources
            self.source.clear()
            self.source.addItems([title(source) for source in sources])
            self.source.setCurrentIndex(max(0, self.source.findText(self._preferred_source)))
            self._unpin(stepping=self._stepping)

    def _follow_source(self) -> None:
        self._preferred_source = self.source.currentText()
        self._unpin(stepping=self._stepping)
        self._refresh()

    def _unpin(self, *, stepping: bool) -> None:
        """Let the table follow the simulation again."""
        self._stepping, self._pinned = stepping, None
        self.finding.stop()
        self.problem.dismiss()

    def _advanced(self, results: Results) -> None:
        self.lab.keep(results, self._trials)
        if self.isVisible():
            self._refresh(keep_layout=time.monotonic() < self._shown_at + _SECONDS_PER_LAYOUT)

    def _refresh(self, *, keep_layout: bool = False) -> None:
        running, done, finished = self.running.running, self.lab.done, self._finished
        self.run_button.setText("Pause" if running else "Run again" if finished else "Run")
        self.run_button.setEnabled(bool(self._experiments))
        for step_button in self.step_buttons.values():
            step_button.setEnabled(bool(self._experiments) and not finished)
        self.question.setText(f"How often do {self.plots.layout_size} cards hold a set?")
        self.progress.set_share(done / self._trials)
        so_far = f"{figures.integer(done)} of {figures.counted(self._trials, 'trial')}"
        self.status.setText(f"{so_far} · seed {self.lab.seed}")
        self.plots.show_results(self.lab, self.options.ticked, self._trials)
        if not keep_layout:
            self._show_layout()

    def _show_layout(self) -> None:
        self._shown_at = time.monotonic()
        if self._pinned:
            self._put(self._pinned)
            return
        sample = None
        if self._sources:
            result = self.lab.result(self._sources[self.source.currentIndex()])
            size = self.plots.layout_size
            # A class that is guessing looks at the next layout, which the tallies cannot give away.
            if self.plots.hide_answers.isChecked() and not self.running.running:
                sample = next_sample(result, size)
            sample = sample or latest_sample(result, size, stepping=self._stepping)
        self._put(sample or Sample(()))

    def _put(self, sample: Sample) -> None:
        if sample.trial is None:
            name = figures.counted(len(sample.layout), "card")
        elif sample.turn is None:
            name = f"Deal {figures.integer(sample.trial)}"
        else:
            name = f"Game {figures.integer(sample.trial)}, turn {sample.turn}"
        hidden = self.plots.hide_answers.isChecked()
        self.inspector.show_layout(
            sample.layout, name, first=sample.taken, hidden=hidden, empty="No such layout lately"
        )

    def _find_example(self, x: float) -> None:
        self.problem.dismiss()
        source = self._sources[self.source.currentIndex()]
        if isinstance(source, Histogram):
            self.finding.start(find_layout(self.lab.result(source), round(x)))
        elif isinstance(source, Game):
            games = dict.fromkeys([source, *GAMES])
            self.finding.start(find_ending(self.lab.results(games), round(x)))

    def _found(self, sample: Sample | None) -> None:
        if sample:
            self._pinned = sample
            self._put(sample)

    def receive(self, item: object) -> None:
        assert isinstance(item, tuple)
        self.problem.dismiss()
        self._found(Sample(item))

    def paste(self, text: str) -> None:
        try:
            self.receive(parse_layout(text, inks().words))
        except InputError as error:
            self.problem.report(str(error))

    def stop(self) -> None:
        for job in (self.running, self._catching_up, self.finding, self.plots.counting):
            job.stop()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh(keep_layout=True)

    def as_text(self) -> str:
        return layout_text(self.inspector.table.cards)

    def exports(self) -> list[export.Export]:
        return self.plots.exports() + export.picture("Cards", self.inspector.table)
