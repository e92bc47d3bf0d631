"""All the solutions: how many there are, as a map or a list, and the ways to look among them."""

from PySide6.QtCore import QSignalBlocker, QTimer, Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from puzzlelab.common.wording import tr
from puzzlelab.common.work import result_of
from puzzlelab.countdown.explain.answers import AnswerRank
from puzzlelab.countdown.solving.filters import SolutionFilter
from puzzlelab.countdown.solving.model import SolveModel
from puzzlelab.countdown.solving.results import Listing, SearchResults
from puzzlelab.gui.countdown.solve.filters import FilterButton
from puzzlelab.gui.countdown.solve.solution_list import SolutionList
from puzzlelab.gui.countdown.solve.solution_map import SolutionMap
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.worker import Job
from puzzlelab.gui.widgets.controls import ProgressBar, Switch, button, field
from puzzlelab.gui.widgets.labels import Line, Text
from puzzlelab.gui.widgets.layouts import column, holder, row
from puzzlelab.gui.widgets.theme import SMALL, sized

FEW = 1000
"""So many solutions are ranked and sorted at once. More are, in the background."""


class ResultsPanel(QWidget):
    """Runs the search, the ranking and the sorting, and hands what they give to the model."""

    changed = Signal()
    refused = Signal(str)

    def __init__(self, model: SolveModel, settings: Settings) -> None:
        super().__init__()
        self._model, self._settings = model, settings
        self.status = sized(Text(wrap=True), 1.1, bold=True)
        self.chance = Text(wrap=True)
        self.aside, self.progress = Line(role="muted"), ProgressBar()
        self.show_all = button("", self._show_all, "link")
        self.switch = Switch(tr("Show solutions as"), {"list": tr("List"), "map": tr("Map")})
        self.list, self.map = SolutionList(model), SolutionMap(model)
        self.mine = field(tr("Find mine"), hint=tr("Find mine: type your working"))
        self.verdict = Text(wrap=True).announcing()
        self.filter_button = FilterButton(model)
        self._wanted = settings.get("solutions", "map", self.switch.buttons.__contains__)

        self._stack = QStackedWidget()
        self._stack.addWidget(self.list)
        self._stack.addWidget(self.map)
        self._tools = holder(row((self.mine, 1), self.filter_button, spacing=SMALL))
        policy = self.progress.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.progress.setSizePolicy(policy)
        second = row((self.aside, 1), self.show_all, self.switch, spacing=SMALL)
        head = column(self.status, self.chance, second, self.progress, spacing=1)
        self.setLayout(column(head, (self._stack, 1), self.verdict, self._tools, spacing=SMALL))

        self.searching = Job(self, self._found)
        self.ranking, self.arranging = Job(self, self._ranked), Job(self, self._listed)
        self.placing = Job(self, self._show_mine)
        self.placing.refused.connect(self._refuse_mine)
        self._rest = QTimer(self, singleShot=True, interval=400)
        self._rest.timeout.connect(self._catch_up)
        self.arranging.finished.connect(self._rest.start)
        for job in (self.searching, self.ranking, self.arranging):
            job.refused.connect(self.refused)
        self.searching.ended.connect(self._rank)
        self.ranking.ended.connect(self._arrange)
        self.switch.currentIndexChanged.connect(self._follow_switch)
        self.list.chosen.connect(self._pick_from_list)
        self.list.sorted.connect(self._arrange)
        self.map.chosen.connect(self._pick)
        self.map.family_chosen.connect(self._open_family)
        self.map.list_wanted.connect(self._turn_to_list)
        self.filter_button.changed.connect(self._arrange)
        self.mine.returnPressed.connect(self._find_mine)
        self.mine.textEdited.connect(self.verdict.hide)
        self.verdict.hide()

    def begin(self, *, outright: bool) -> None:
        """The model has a new question."""
        for job in (self.searching, self.ranking, self.arranging, self.placing):
            job.stop()
        self.verdict.hide()
        self.mine.clear()
        self.progress.set_share(0)
        if work := self._model.search(outright=outright):
            self.searching.start(work)
        self.refresh()

    def stop(self) -> None:
        """The first time the search, whose solutions so far are then ranked; the next, that too."""
        (self.searching if self.searching.running else self.ranking).stop()

    def _found(self, results: SearchResults) -> None:
        self._model.results = results
        self.progress.set_share(results.search.progress)
        if not results.search.finished:
            self._catch_up()

    def _catch_up(self) -> None:
        """While rows stream in, leave the cores to the search between one sort and the next."""
        model = self._model
        behind = model.listing is None or model.listing.results is not model.results
        if behind and not (self.arranging.running or self._rest.isActive()):
            self._arrange()
        else:
            self._show_status()

    def _rank(self) -> None:
        if (results := self._model.results) is None:
            self._model.give_up()
        elif len(results) <= FEW:
            self._ranked(result_of(results.ranked()))
        else:
            self.ranking.start(results.ranked())
        self._arrange()

    def _ranked(self, results: SearchResults | None) -> None:
        if results is not None:
            self._model.results = results
            self.filter_button.follow_ranking()

    def _arrange(self) -> None:
        model = self._model
        self.arranging.stop()
        if model.results is None:
            self.refresh()
        elif len(model.results) <= FEW or model.is_as_found:
            self._listed(result_of(model.listed()))
        else:
            self.arranging.start(model.listed())
            self._show_status()

    def _listed(self, listing: Listing | None) -> None:
        if listing is not None:
            self._model.listing = listing
            self.refresh()

    def refresh(self) -> None:
        """Solutions stream into the list. The map takes its place once they are in families."""
        model = self._model
        explained = model.question.method.takes_rules
        mappable = explained and (not model.listing or model.listing.family_sizes is not None)
        form = self._wanted if mappable else "list"
        with QSignalBlocker(self.switch):
            self.switch.choose(form)
        self.switch.buttons["map"].setEnabled(mappable)
        self.switch.setVisible(explained)
        self._tools.setVisible(explained)
        self._stack.setCurrentWidget(self.map if form == "map" else self.list)
        self.list.refresh()
        self.map.refresh()
        self._show_status()
        self.changed.emit()

    def _show_status(self) -> None:
        self.status.setText(self._model.status(running=self.searching.running).shown())
        chance = self._model.chance
        self.chance.setText(chance.shown() if chance else "")
        self.chance.setVisible(chance is not None)
        self.progress.setVisible(self.searching.running)
        wanted = self._model.wanted
        self.show_all.setText(tr("Close it") if wanted.is_a_family else tr("Clear filter"))
        self.show_all.setVisible(bool(wanted))
        self.show_aside()

    def show_aside(self) -> None:
        said = self._model.note(ranking=self.ranking.running)
        self.aside.setText(said.shown() if said else "")

    def _follow_switch(self) -> None:
        self._wanted = self.switch.currentData()
        self._settings.put("solutions", self._wanted)
        self.refresh()

    def _turn_to_list(self) -> None:
        self.switch.choose("list")
        self.list.setFocus()

    def _pick_from_list(self, entry: int) -> None:
        self._wanted = "list"  # so that the map does not take away what was picked
        self._pick(entry)

    def _pick(self, entry: int) -> None:
        self._model.choose(entry)
        self.verdict.hide()
        self.map.update()
        self.changed.emit()

    def _open_family(self, family: int) -> None:
        self._model.open_family(family)
        self.verdict.hide()
        self._arrange()

    def _show_all(self) -> None:
        self._model.filter_by(SolutionFilter())
        (self.map if self.map.isVisible() else self.list).setFocus()
        self._arrange()

    def _find_mine(self) -> None:
        self.placing.start(self._model.find_mine(self.mine.text()))

    def _show_mine(self, place: AnswerRank) -> None:
        self._say(self._model.show_mine(place).shown())
        self._arrange()

    def _refuse_mine(self, reason: str) -> None:
        """Earlier working must not stay on show as if it were this."""
        self._model.choose(self._model.chosen)
        self.refresh()
        self._say(reason, "error")

    def _say(self, verdict: str, role: str = "") -> None:
        self.verdict.say(verdict, role)
        self.verdict.show()
