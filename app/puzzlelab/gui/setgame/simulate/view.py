"""The Simulate view: run a study's experiments, and watch the odds settle."""

import time
from collections.abc import Callable
from dataclasses import asdict, replace
from functools import partial
from typing import Any, ClassVar

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtGui import QShowEvent

from puzzlelab.common.errors import InputError
from puzzlelab.common.seeds import parse_optional_seed
from puzzlelab.common.undo import Undoable
from puzzlelab.common.wording import phrase, tr
from puzzlelab.common.work import Work
from puzzlelab.gui import export
from puzzlelab.gui.setgame.painter import inks
from puzzlelab.gui.setgame.simulate.layout import SimulateLayout
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.worker import Job
from puzzlelab.setgame.cards import FEWEST_CARDS, layout_text
from puzzlelab.setgame.notation import parse_layout, parse_sizes
from puzzlelab.setgame.play.places import as_dealt_from
from puzzlelab.setgame.reports import histogram_report
from puzzlelab.setgame.simulation.counts import game_sizes
from puzzlelab.setgame.simulation.replay import Sample
from puzzlelab.setgame.simulation.runs import Results
from puzzlelab.setgame.study.plan import (
    PACES,
    PLOTS,
    PlotOptions,
    StudyPlan,
    parse_trials,
    seed_text,
    sizes_text,
)
from puzzlelab.setgame.study.plots import plot_of
from puzzlelab.setgame.study.plots.page import amounts
from puzzlelab.setgame.study.repeats import FEWEST_DEALS, MOST_DEALS
from puzzlelab.setgame.study.runs import KeptRun
from puzzlelab.setgame.study.study import Study
from puzzlelab.setgame.variants import USUAL, Variant

TURN_MILLISECONDS = 1300
"""Time for a set to leave and new cards to come, and then to see the next set."""
_SPRINT_SECONDS = 0.2
"""At full speed a run begins with hundreds of tiny steps, which hold the GIL and slow a plot."""
_ESTIMATE_SECONDS = 0.08
"""For a first estimate to be painted, or a held key to repeat, before more work takes the GIL."""
_SECONDS_BETWEEN_PLOTS = 0.1
"""The least time between redraws of the plot while cards are moving."""


def _after(seconds: float, work: Work[Results]) -> Work[Results]:
    time.sleep(seconds)
    yield from work


class SimulateView(SimulateLayout):
    keys: ClassVar = {
        phrase("Up, Down"): phrase("In the question: one card more, or fewer"),
        phrase("Down"): phrase("On Step: take more steps, or start again"),
        phrase("Left, Right"): phrase("Read the plot point by point"),
        phrase("Enter"): phrase("Show a layout for the chosen bar"),
        phrase("Arrows, Page Up, Page Down"): phrase("In the lesson: go on, or back"),
        phrase("A to E, 1 to 6"): phrase("In the lesson: guess, or go to a step"),
    }

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings, recall(settings))
        self.dealing = Job(self, self._advanced)
        self.finding = Job(self, self._found)
        self._results_shown_at = self._sprint_ends_at = 0.0
        self._answering = False
        self.turn_timer = QTimer(self, interval=TURN_MILLISECONDS)

        self.run_button.clicked.connect(self._run_or_pause)
        self.step_button.stepped.connect(self._step)
        self.step_button.reset.connect(self._reset)
        self.lesson_button.clicked.connect(self._open_lesson)
        self.question.asked.connect(self._ask)
        self.question.variant_chosen.connect(self._ask_of)
        self.show_menu.asked.connect(self._ask)
        for menu in (self.run_menu, self.show_menu):
            menu.replanned.connect(lambda plan: self._change(plan, self.study.options))
        self.plot_choice.currentIndexChanged.connect(
            lambda: self._look(plot=self.plot_choice.currentData())
        )
        for part in (self.plots, self.show_menu):
            part.looked.connect(lambda options: self._change(self.study.plan, options))
        self.plots.keep_requested.connect(lambda: self._keep(self.study.keep_run))
        self.plots.keep_previous_requested.connect(lambda: self._keep(self.study.keep_previous))
        self.plots.forget_requested.connect(self._forget_previous)
        self.plots.stuck_requested.connect(self._ask_about_being_stuck)
        self.plots.figure.activated.connect(self._find_example)
        self.plots.outdated.connect(self._show_results)
        self.numbers_fold.toggled.connect(self._show_results)
        self.turn_timer.timeout.connect(self._move_table_on)
        self.dealing.finished.connect(self._pause)
        self.finding.refused.connect(self.problem.report)
        self.refresh()

    # What the user does

    def _run_or_pause(self) -> None:
        if self.study.under_way:
            self._pause()
        elif self.read_options():
            self.study.start()
            self._carry_on()

    def _pause(self) -> None:
        self.study.pause()
        self._answering = False
        self.dealing.stop()
        self.refresh()

    def _step(self, steps: int) -> None:
        if self.read_options():
            self.study.step(steps)
            self._carry_on()

    def _reset(self) -> None:
        self.study.reset()
        self.study.previous = None
        self._carry_on()

    def _ask(self, cards: int, variant: Variant | None = None) -> None:
        self.study.ask(cards, variant)
        self._answer()

    def _ask_of(self, variant: Variant) -> None:
        self.study.ask_of(variant)
        self._answer()

    def _answer(self) -> None:
        remember(self.settings, self.study)
        self._carry_on(answering=True)

    def _ask_about_being_stuck(self) -> None:
        self.study.ask_about_being_stuck()
        remember(self.settings, self.study)
        self._carry_on()

    def _forget_previous(self) -> None:
        self.study.previous = None
        self.run_button.setFocus()
        self.refresh()

    def _change(self, plan: StudyPlan, options: PlotOptions) -> None:
        self.study.change(plan, options)
        remember(self.settings, self.study)
        self._carry_on()

    def _look(self, **changes: Any) -> None:
        self._change(self.study.plan, replace(self.study.options, **changes))

    def _find_example(self, value: float) -> None:
        self.problem.dismiss()
        self.finding.start(self.study.find_example(round(value)))

    def _keep(self, keep: Callable[[], KeptRun]) -> None:
        try:
            kept = keep()
        except InputError as error:
            self.problem.report(error.shown())
            return
        self.run_button.setFocus()
        self.refresh()
        self.kept.choose(kept)
        self.announced.emit(tr("Kept as “{name}”", name=self.study.title_of(kept)))

    def _open_lesson(self) -> None:
        self._pause()
        self.page_requested.emit("lesson", None)

    def receive(self, item: object) -> None:
        assert isinstance(item, tuple)
        self.problem.dismiss()
        self.study.table.pin_layout(item, self.study.plan.variant)
        self._found(self.study.table.pinned)

    def paste(self, text: str) -> None:
        if self.class_fold.isChecked():
            self.our_class.tallies.paste(text)
            return
        features = max(USUAL.features, self.study.plan.variant.features)
        try:
            layout = parse_layout(text, inks().words, features=features)
            self.receive(as_dealt_from(text, layout))
        except InputError as error:
            self.problem.report(error.shown())

    def stop(self) -> None:
        self.finding.stop()
        self.plots.counting.stop()
        self._pause()

    @property
    def history(self) -> Undoable:
        return self.study.comparisons.history

    # Documents

    def saved(self) -> Study.Saved:
        return self.study.saved()

    def load(self, saved: Study.Saved) -> None:
        self._replace_study(Study.restored(saved))

    def clear(self) -> None:
        self._replace_study(Study())

    def _replace_study(self, study: Study) -> None:
        self.plots.repeating.stop()
        study.exact, self.study = self.study.exact, study
        remember(self.settings, study)
        self._carry_on()

    # What the work does

    def _carry_on(self, *, answering: bool = False) -> None:
        """Stop the work in progress, and start whatever the study now needs."""
        self.finding.stop()
        self.problem.dismiss()
        work, self._answering = self.study.work(), answering
        self.dealing.stop()
        self.refresh()  # first, or it would compete with the new work for the GIL
        if work:
            sprinting = self.study.plan.pace == "full" and self.study.under_way
            self._sprint_ends_at = time.monotonic() + (_SPRINT_SECONDS if sprinting else 0)
            self.dealing.start(_after(_ESTIMATE_SECONDS, work) if answering else work)

    def _advanced(self, results: Results) -> None:
        before = self.study.results
        self.study.keep(results)
        if not all(result.position for result in before):
            self.cards.show_study(self.study)  # its layout may now have been counted
        waited = time.monotonic() - self._results_shown_at
        due = self.cards.table.at_rest or waited > _SECONDS_BETWEEN_PLOTS
        due &= time.monotonic() >= self._sprint_ends_at
        if due and self.isVisible() and self.study.results != before:
            self._show_results()

    def _move_table_on(self) -> None:
        if self.cards.isVisible():
            self.study.table.move_on()
            self.cards.show_study(self.study)

    def _found(self, sample: Sample | None) -> None:
        if sample:
            self.study.table.pinned = sample
            self.uncover_cards()
            self.cards.show_study(self.study)

    # Drawing the study

    def refresh(self) -> None:
        study = self.study
        about_to_finish = self._answering and study.run.done == study.plan.trials
        start = tr("Run again") if study.finished or about_to_finish else tr("Run")
        self.run_button.setText(tr("Pause") if study.under_way else start)
        for button in (self.run_button, self.step_button):
            button.setEnabled(bool(study.experiments))
        with QSignalBlocker(self.plot_choice):
            self.plot_choice.setCurrentIndex(self.plot_choice.findData(study.options.plot))
        if not study.under_way:
            self.turn_timer.stop()
        elif not self.turn_timer.isActive():
            self.turn_timer.start()
        self.show_study()
        self._show_results()
        self.history_changed.emit()

    def _show_results(self) -> None:
        plot, self._results_shown_at = plot_of(self.study), time.monotonic()
        self.plots.show_plot(plot)
        results = self.study.results
        self.status.offer([amounts(results), amounts(results[:1])])
        if self.numbers_fold.isChecked():
            self.show_numbers(plot.numbers())

    def showEvent(self, event: QShowEvent) -> None:
        if self.dealing.running:
            self._show_results()

    def as_text(self) -> str:
        return layout_text(self.cards.table.cards)

    def exports(self) -> list[export.Export]:
        offered = export.data(tr("Tallies"), lambda: plot_of(self.study).report())
        offered += export.plot(tr("Plot"), self.plots.figure, lambda: plot_of(self.study).chart)
        study = self.study
        if study.options.data == "histogram" and study.exact_layouts:
            report = histogram_report(study.options.cards, study.exact_layouts, study.plan.variant)
            offered += export.data(tr("Exact counts"), lambda: report)
        return offered + export.picture(tr("Cards"), self.cards.table)


def _variant(settings: Settings) -> Variant:
    try:
        return Variant(**{key: settings.get(key, usual) for key, usual in asdict(USUAL).items()})
    except InputError:
        return USUAL


def recall(settings: Settings) -> Study:
    variant = _variant(settings)
    usual_plan, usual_options = (
        StudyPlan().of_variant(variant),
        PlotOptions(size=variant.table, cards=variant.table),
    )
    is_size = range(FEWEST_CARDS, max(variant.most_cards, *game_sizes(variant)) + 1).__contains__
    read_sizes = partial(parse_sizes, most=variant.most_cards)
    plan = StudyPlan(
        parse_optional_seed(settings.get("seed", "", parse_optional_seed)),
        parse_trials(settings.get("trials", str(usual_plan.trials), parse_trials)),
        read_sizes(settings.get("sizes", sizes_text(usual_plan.sizes), read_sizes)),
        frozenset(key for key in usual_plan.offered if settings.get(key, key in usual_plan.ticked)),
        settings.get("pace", usual_plan.pace, PACES.__contains__),
        variant,
    )
    options = PlotOptions(
        settings.get("plot", usual_options.plot, PLOTS.__contains__),
        settings.get("size", usual_options.size, is_size),
        settings.get("cards", usual_options.cards, is_size),
        settings.get("as_chance", usual_options.as_chance),
        settings.get("hide_answers", usual_options.hide_answers),
        settings.get("source", usual_options.source),
        settings.get(
            "deals", usual_options.deals, range(FEWEST_DEALS, MOST_DEALS + 1).__contains__
        ),
    )
    return Study(plan, options)


def remember(settings: Settings, study: Study) -> None:
    plan = study.plan
    texts = {"seed": seed_text(plan.seed), "trials": str(plan.trials)}
    choices = {"sizes": sizes_text(plan.sizes), "pace": plan.pace, **asdict(plan.variant)}
    ticks = {key: key in plan.ticked for key in plan.offered}
    options = {key: value for key, value in asdict(study.options).items() if key != "batch"}
    for key, value in {**texts, **choices, **ticks, **options}.items():
        settings.put(key, value)
