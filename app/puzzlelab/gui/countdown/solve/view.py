"""The Solve view: type a puzzle, and watch its solutions arrive."""

from functools import partial
from typing import ClassVar

from PySide6.QtCore import QSignalBlocker

from puzzlelab.common import figures
from puzzlelab.common.errors import InputError
from puzzlelab.common.seeds import Dice, new_seed
from puzzlelab.countdown import reports
from puzzlelab.countdown.expression import Expression
from puzzlelab.countdown.play.rounds import draw, draw_24
from puzzlelab.countdown.puzzle import TELEVISION, Puzzle, Tiles
from puzzlelab.countdown.search import chains, solver
from puzzlelab.countdown.search.census import LARGE_COUNTS
from puzzlelab.countdown.search.chains import ChainSearch
from puzzlelab.countdown.search.solver import Search
from puzzlelab.gui import export
from puzzlelab.gui.countdown.solve.detail import Detail
from puzzlelab.gui.countdown.solve.filter_bar import FilterBar
from puzzlelab.gui.countdown.solve.rows import ChainListing, SolutionListing
from puzzlelab.gui.countdown.solve.rule_options import RuleOptions
from puzzlelab.gui.countdown.solve.solution_list import SolutionList
from puzzlelab.gui.countdown.solve.target_map import TargetMapPanel
from puzzlelab.gui.countdown.tiles import PuzzleInput, check_texts
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.view import View
from puzzlelab.gui.shell.worker import Job
from puzzlelab.gui.widgets.controls import (
    Problem,
    Progress,
    Text,
    button,
    column,
    heading,
    menu_button,
    panel,
    row,
)
from puzzlelab.gui.widgets.theme import SMALL

FAMOUS_ROUND = ["25", "50", "75", "100", "3", "6", "952"]


class SolveView(View):
    keys: ClassVar = {
        "Enter": "Solve",
        "Space, =": "In a tile: on to the next tile, or to the target",
        "1 to 4": "In the list: sort by that column",
        "Arrows": "In the target map: solve the next target",
    }

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.problem = Problem()
        self.input = PuzzleInput(self.problem)
        self.options = RuleOptions(settings)
        self.solve_button = button("Solve", self._solve_or_stop, "primary")
        self.solve_button.setMinimumWidth(76)
        draws = {f"{large} large": partial(self._draw, large) for large in LARGE_COUNTS}
        self.draw_button = menu_button("Draw", draws)
        self.draw_button.setToolTip("A random round, as on television")
        self._rule = Text(role="muted")
        self._rule.setMinimumWidth(1)
        self.status, self.progress = heading("", 1.0), Progress()
        self.status.setMinimumWidth(1)
        self.filters, self.list, self.detail = FilterBar(), SolutionList(), Detail()
        self.map = TargetMapPanel(settings)
        self.searching = Job(self, self._found)
        self.search: Search | ChainSearch | None = None
        self._asked: list[str] = []
        """The fields as they were when the list was begun."""
        self._warning: tuple[Tiles, int] | None = None

        top = row(self.input, self.solve_button, self.draw_button, None)
        folds = (self.options.rules_fold, self.options.options_fold)
        results = row((panel(self.list, self.progress, spacing=SMALL), 1), (panel(self.detail), 1))
        self.arrange(
            column(
                row(heading("How can these tiles make the target?"), (self._rule, 1), *folds),
                self.options,
                top,
                self.problem,
                row((self.status, 1), self.filters),
                (results, 1),
                self.map,
            ),
            self.input.fields[0],
        )

        *tiles, target = settings.get("puzzle", FAMOUS_ROUND, check_texts)
        self.input.set_texts(tiles, target)
        self.input.submitted.connect(self.solve)
        self.input.tiles_edited.connect(self._follow_tiles)
        self.input.target.textChanged.connect(self._remember)
        self.options.changed.connect(self._follow_rules)
        self.options.game_24_chosen.connect(lambda: self.receive(draw_24(Dice("draw", new_seed()))))
        self.filters.changed.connect(self.list.set_filter)
        self.list.chosen.connect(self._show_solution)
        self.list.rearranged.connect(self._show_status)
        self.detail.copied.connect(self.copy)
        self.map.grid.chosen.connect(self._solve_for)
        self.searching.ended.connect(self._ended)
        self._follow_rules()

    def _remember(self) -> None:
        self.settings.put("puzzle", self.input.texts)
        self._show_status()

    def _follow_tiles(self) -> None:
        self._remember()
        self.input.light_up(None)
        if self.input.chains:
            self.map.follow(None, self.options.rules)
            return
        try:
            self.map.follow(self.input.tiles(), self.options.rules)
        except InputError as error:
            self.map.follow(None, self.options.rules, str(error))

    def _follow_rules(self) -> None:
        """Solve again at once, unless that could be a long job that nobody asked for."""
        self.input.chains = self.options.chains.isChecked()
        self.map.setVisible(not self.input.chains)
        self._rule.setText(self.options.description)
        self._follow_tiles()
        if len(self.input.shown) <= chains.QUICK_TILES:
            self.solve()
        else:
            self._clear((), "Press Solve")
            self._ended()

    def _draw(self, large: int) -> None:
        drawn = draw(Dice("draw", new_seed()), large)
        self.input.set_texts(drawn.tiles, drawn.target)
        self.solve()

    def _solve_for(self, target: int) -> None:
        self.input.target.setText(str(target))
        self.solve()

    def _solve_or_stop(self) -> None:
        if self.searching.running:
            self.stop()
        else:
            self.solve()

    def _clear(self, tiles: Tiles, notice: str) -> None:
        self.search = None
        self.searching.stop()
        self.list.begin(ChainListing.columns if self.input.chains else SolutionListing.columns)
        self.list.notice = notice
        self.filters.reset(tiles)
        self.filters.setVisible(bool(tiles) and not self.input.chains)
        self.list.viewport().update()
        self.progress.set_share(0)

    def solve(self) -> None:
        try:
            tiles, target = self.input.read()
        except InputError:
            return
        self._clear(tiles, "Searching…")
        self._asked, warned, self._warning = self.input.texts, self._warning, None
        if self.input.chains:
            if len(tiles) > chains.QUICK_TILES and warned != (tiles, target):
                self._warning = (tiles, target)
                duration = chains.duration_text(chains.estimate_seconds(tiles, target))
                self.list.notice = f"This takes {duration}. Press Solve again to start."
                self._show_status()
                return
            work = chains.collect_chains(chains.find_chains(tiles, target), solver.DEFAULT_LIMIT)
            self.searching.start(work)
        else:
            puzzle = Puzzle(tiles, target, self.options.rules)
            self.searching.start(solver.search(puzzle, padded=self.options.padded.isChecked()))
        self._follow_tiles()
        self.map.set_current(target)
        self._show_status()

    def _found(self, search: Search | ChainSearch) -> None:
        self.search = search
        self.progress.set_share(search.progress)
        if isinstance(search, Search):
            self.list.setColumnHidden(1, not search.distance)
            self.list.extend(SolutionListing(search))
        else:
            self.list.setColumnHidden(1, False)
            self.list.extend(ChainListing(search))
        self._show_status()

    def _ended(self) -> None:
        self.list.end()
        self._show_status()

    def _show_status(self) -> None:
        running = self.searching.running
        self.solve_button.setText("Stop" if running else "Solve")
        status = describe(self.search, running=running)
        if self.search and self._asked != self.input.texts:
            *tiles, target = self._asked
            status = f"Press Enter to solve. Below: {' '.join(tiles)} → {target}. {status}"
        if self.list.only:
            status += f" {figures.integer(self.list.rows.rowCount())} pass the filter."
        self.status.setText(status)
        self.status.setToolTip(status)
        if self.search:
            self.list.notice = (
                "None passes the filter"
                if self.list.only
                else "Searching…"
                if running
                else "Nothing found"
            )

    def _show_solution(self, expression: Expression | None) -> None:
        self.detail.show_expression(expression)
        current = expression and self._asked[:-1] == self.input.texts[:-1]
        self.input.light_up(expression.tiles if expression and current else None)

    def stop(self) -> None:
        self.searching.stop()
        self.map.mapping.stop()

    def receive(self, item: object) -> None:
        """A puzzle, or just tiles or just a target to go with what is there."""
        if isinstance(item, Puzzle):
            self.input.set_texts(item.tiles, item.target)
        elif isinstance(item, tuple):
            self.input.set_texts(item, self.input.target.text())
        else:
            self.input.target.setText(str(item))
        with QSignalBlocker(self.options):
            self.options.choose(item.rules if isinstance(item, Puzzle) else TELEVISION)
        self._follow_rules()
        if not self.searching.running:
            self.solve()

    def paste(self, text: str) -> None:
        if self.input.paste(text):
            self.solve()

    def as_text(self) -> str:
        return str(self.detail.expression or "")

    def exports(self) -> list[export.Export]:
        offered = []
        if isinstance(search := self.search, Search):
            offered += export.data(
                "Solutions", partial(reports.search_report, search, self.list.only)
            )
        elif search:
            report = partial(reports.chains_report, search.tiles, search.target, [search])
            offered += export.data("Solutions", report)
        if self.detail.expression:
            offered += export.picture("Tree", self.detail.tree)
        return offered + self.map.exports()


def describe(search: Search | ChainSearch | None, *, running: bool) -> str:
    if search is None:
        return "Searching…" if running else ""
    if isinstance(search, ChainSearch):
        among = f"among {figures.integer(search.combinations)} combinations"
        found = f"{figures.counted(len(search.tries), 'solution')} {among}"
    elif search.provisional:
        found = "No exact solution yet"
        if search.nearest and search.distance:
            away = f"{figures.integer(search.nearest)}, {figures.integer(search.distance)} away"
            found += f"; nearest so far (provisional): {away}"
    else:
        found = figures.counted(len(search.solutions), "solution")
        if search.distance:
            away = figures.integer(search.distance)
            found = f"Not exactly possible. The nearest is {away} away: {found}"
    if running or search.complete:
        return found + ("…" if running else ".")
    return f"{found}. Incomplete: stopped{' at the limit' * search.finished}."
