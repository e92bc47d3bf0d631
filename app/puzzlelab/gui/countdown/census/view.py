"""The Whole game view: how many large tiles to pick, worked out afresh."""

from functools import partial
from typing import ClassVar

from PySide6.QtWidgets import QSizePolicy, QWidget

from puzzlelab.common.errors import InputError
from puzzlelab.common.wording import phrase, tr
from puzzlelab.countdown.puzzle import LARGE_TILES
from puzzlelab.countdown.rounds.game import so_many_large
from puzzlelab.countdown.search.census import LARGE_COUNTS, Census
from puzzlelab.countdown.search.reports import census_report
from puzzlelab.countdown.whole_game import (
    SPECIAL_TILES,
    CensusPage,
    RankingEnd,
    Sample,
    WholeGame,
    count_and_sample,
    parse_large,
)
from puzzlelab.gui import export
from puzzlelab.gui.countdown.census import plots
from puzzlelab.gui.countdown.census.answer import AdviceBoard
from puzzlelab.gui.plotting.interactive import InteractivePlot
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.view import View
from puzzlelab.gui.shell.worker import Job
from puzzlelab.gui.widgets.controls import Fold, Switch, button, choice, field, menu_button
from puzzlelab.gui.widgets.labels import Problem, Text, heading
from puzzlelab.gui.widgets.layouts import column, holder, panel, row
from puzzlelab.gui.widgets.screen_reader import announce
from puzzlelab.gui.widgets.tables import TextTable
from puzzlelab.gui.widgets.theme import MARGIN

_PAGES = {
    CensusPage.LARGE: phrase("By large tiles"),
    CensusPage.TARGETS: phrase("By target"),
    CensusPage.HARDEST: phrase("Hardest"),
    CensusPage.SELECTIONS: phrase("Selections"),
}
_ANY = "any"


class CensusView(View):
    keys: ClassVar = {phrase("Enter"): phrase("On a selection or a target: open it in Solve")}

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.game = WholeGame()
        self.counting = Job(self, self._counted)
        question = tr("How many large tiles should I pick?")
        self.answer, self.problem = AdviceBoard(question), Problem()
        title = heading(question)
        title.setWordWrap(True)
        setup, details = self._make_setup(), self._make_details()
        top = row((title, 1), setup)
        body = row((self.answer, 2), (details, 3), spacing=MARGIN)
        self.arrange(column(top, self.problem, (body, 1)), self.count_button)
        self.backstage.append(setup)

        settings.keep_text("large", self.large, parse_large)
        settings.keep_toggle("numbers", self.numbers_fold)
        for key, chooser in (("plot", self.pages), ("ends", self.ends), ("among", self.among)):
            settings.keep_choice(key, chooser)
            chooser.currentIndexChanged.connect(self._choose)
        self.large.returnPressed.connect(self.count)
        self.table.row_chosen.connect(self._open_selection)
        self.figure.activated.connect(self._open_target)
        self.counting.ended.connect(self.refresh)
        self.counting.refused.connect(self.problem.report)
        self._read_choices()
        self.count()

    def _make_setup(self) -> QWidget:
        usual, special = plots.tiles_text(LARGE_TILES), plots.tiles_text(SPECIAL_TILES)
        self.large = field(tr("Large tiles"), usual)
        self.large.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        presets = {
            tr("Usual: {tiles}", tiles=usual): partial(self.paste, usual),
            tr("Special: {tiles}", tiles=special): partial(self.paste, special),
        }
        self.count_button = button(tr("Count"), self._count_or_stop)
        label = Text(tr("Large tiles"), "muted")
        return holder(
            row(label, self.large, menu_button(tr("Presets"), presets), self.count_button)
        )

    def _make_details(self) -> QWidget:
        self.pages = Switch(tr("Details"), {page.value: n.shown() for page, n in _PAGES.items()})
        ends = {RankingEnd.WORST.value: tr("Worst"), RankingEnd.BEST.value: tr("Best")}
        self.ends = Switch(tr("Selections to list"), ends)
        counts = {str(count): so_many_large(count).shown() for count in LARGE_COUNTS}
        self.among = choice(tr("Among"), {_ANY: tr("Any number large"), **counts})
        self._listing = holder(row(self.ends, self.among, None))
        self.caption = Text(role="muted", wrap=True)
        self.figure, self.table = InteractivePlot(tr("Plot")), TextTable(tr("Selections"))
        self.summary = TextTable(tr("Chances by number of large tiles"), len(LARGE_COUNTS))
        self._numbers = holder(column(self.summary))
        self.numbers_fold = Fold(tr("Numbers"), self.summary)
        shown = (self._listing, (self.figure, 1), (self.table, 1), self._numbers)
        return panel(row(self.pages, None), *shown, row((self.caption, 1), self.numbers_fold))

    def count(self) -> None:
        try:
            large = self.problem.read(self.large, parse_large)
        except InputError:
            return
        self.problem.dismiss()
        self.counting.start(count_and_sample(large))
        self.game.census, self.game.sample = Census.empty(large), ()
        self.refresh()

    def _count_or_stop(self) -> None:
        if self.counting.running:
            self.stop()
        else:
            self.count()

    def _counted(self, found: tuple[Census, Sample]) -> None:
        if found != (self.game.census, self.game.sample):
            self.game.census, self.game.sample = found
            self.refresh()

    def _read_choices(self) -> None:
        game, among = self.game, self.among.currentData()
        game.page, game.end = (
            CensusPage(self.pages.currentData()),
            RankingEnd(self.ends.currentData()),
        )
        game.among = None if among == _ANY else int(among)

    def _choose(self) -> None:
        self._read_choices()
        self.refresh()

    def refresh(self) -> None:
        game, census, running = self.game, self.game.census, self.counting.running
        self.count_button.setText(tr("Stop") if running else tr("Count"))
        if running and census.finished:
            waiting = tr("Counting…"), tr("Drawing rounds, to see how contestants would do.")
        elif running:
            waiting = tr("Counting…"), tr("Trying every six tiles against every target.")
        else:
            waiting = tr("Stopped"), tr("The figures are partial. Press Count to get them all.")
        self.answer.show_game(game, waiting)
        announce(self, "" if running else f"{self.answer.headline}\n{self.answer.reason}")
        plotted = game.page in plots.CHARTS
        (self.table if plotted else self.figure).hide()
        (self.figure if plotted else self.table).show()
        self._listing.setVisible(not plotted)
        for part in (self._numbers, self.numbers_fold):
            part.setVisible(game.page is CensusPage.LARGE)
        if game.page is CensusPage.LARGE:
            self.summary.show_rows(*plots.summary_table(census))
        if plotted:
            chart = plots.CHARTS[game.page](game)
            self.figure.show_chart(chart)
            self.caption.setText(chart.caption)
        else:
            self.table.show_rows(*plots.selections_table(game))
            self.caption.setText(plots.selections_caption(census))

    def _open_selection(self, line: int) -> None:
        self.handed_over.emit("countdown/solve", self.game.listed[line][0])

    def _open_target(self, x: float) -> None:
        self.handed_over.emit("countdown/solve", self.game.target_at(x))

    def stop(self) -> None:
        self.counting.stop()

    def paste(self, text: str) -> None:
        self.large.setText(text.strip().replace("\n", " "))
        self.count()

    def as_text(self) -> str:
        return self.answer.accessibleDescription()

    def exports(self) -> list[export.Export]:
        chart = plots.CHARTS.get(self.game.page)
        return [
            *export.data(tr("Census"), partial(census_report, self.game.census)),
            *export.picture(tr("Advice"), self.answer),
            *(export.plot(tr("Plot"), self.figure, partial(chart, self.game)) if chart else []),
        ]
