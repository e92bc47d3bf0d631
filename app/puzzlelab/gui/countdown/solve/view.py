"""The Solve view: type a puzzle, and see how a person would solve it, and every other way."""

from dataclasses import asdict
from functools import partial
from typing import ClassVar

from puzzlelab.common.errors import InputError
from puzzlelab.common.seeds import new_seed
from puzzlelab.common.wording import phrase, tr
from puzzlelab.countdown.explain.explanation import Explanation
from puzzlelab.countdown.explain.reports import explanation_report
from puzzlelab.countdown.puzzle import OPERATIONS, TELEVISION, Puzzle, Rules
from puzzlelab.countdown.rounds.game import Game
from puzzlelab.countdown.rounds.round import Round
from puzzlelab.countdown.rounds.source import RoundSource
from puzzlelab.countdown.solving.entry import FieldError, TypedPuzzle, is_puzzle
from puzzlelab.countdown.solving.methods import CHAINS, DISTINCT, PADDED, Method, SolveQuestion
from puzzlelab.countdown.solving.model import FAMOUS_ROUND, SolveModel
from puzzlelab.gui import export
from puzzlelab.gui.countdown.answer import AnswerPanel
from puzzlelab.gui.countdown.picker import GameChoiceMenu
from puzzlelab.gui.countdown.solve.results import ResultsPanel
from puzzlelab.gui.countdown.solve.rule_options import RuleOptions
from puzzlelab.gui.countdown.solve.target_map import TargetMapPanel
from puzzlelab.gui.countdown.tiles import PuzzleInput
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.view import View
from puzzlelab.gui.shell.worker import Job
from puzzlelab.gui.widgets.controls import button, menu_button
from puzzlelab.gui.widgets.labels import Problem
from puzzlelab.gui.widgets.layouts import column, panel, row
from puzzlelab.gui.widgets.screen_reader import announce
from puzzlelab.gui.widgets.theme import SMALL


def _stored_entry(texts: list[str]) -> TypedPuzzle:
    """Refuses fields that make no puzzle under any rules."""
    *tiles, target = texts
    entry = TypedPuzzle.of(tiles, target)
    entry.read_tiles(CHAINS.check_tile)
    entry.read_target(CHAINS.check_target)
    return entry


def _remembered(settings: Settings) -> SolveModel:
    famous = TypedPuzzle.of(FAMOUS_ROUND.tiles, FAMOUS_ROUND.target)
    entry = _stored_entry(settings.get("puzzle", famous.texts, _stored_entry))
    operations = settings.get("operations", TELEVISION.operations, OPERATIONS.__contains__)
    rules = Rules(settings.get("use_all", False), settings.get("fractions", False), operations)
    method = next((each for each in (CHAINS, PADDED) if settings.get(each.key, False)), DISTINCT)
    return SolveModel(entry, rules, method)


class SolveView(View):
    keys: ClassVar = {
        phrase("Enter"): phrase("Solve, ready for the next round"),
        phrase("Space, ="): phrase("In a tile: on to the next, or to the target"),
        phrase("1 to 6"): phrase("In the list: sort by that column"),
        phrase("Arrows, Enter"): phrase("In a map: move, and open a family"),
    }

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.model = model = _remembered(settings)
        self.input, self.problem, self.options = PuzzleInput(), Problem(), RuleOptions()
        self.solve_button = button(tr("Solve"), self._solve_or_stop, "primary")
        self.draw_button, self.games = menu_button(tr("Draw"), {}), GameChoiceMenu(self, settings)
        self.draw_button.setMenu(self.games)
        self.drawing = Job(self, self._drawn)
        self.draw_button.setToolTip(tr("A random round"))
        self.results, self.answer = ResultsPanel(model, settings), AnswerPanel()
        self.map = TargetMapPanel(model, settings)
        settings.keep_choice("picture", self.answer.form)

        buttons = (self.solve_button, self.draw_button, None, self.options)
        panels = row((panel(self.results), 44), (panel(self.answer), 56))
        top = row(self.input, *buttons, spacing=SMALL + 2)
        self.arrange(
            column(top, self.options.brief, self.problem, (panels, 1), self.map),
            self.input.fields[0],
        )
        self.backstage += [self.options, self.input.resizing]

        self.input.entered.connect(self._enter)
        self.input.submitted.connect(self._submit)
        self.input.added.connect(self._add_tile)
        self.input.removed.connect(lambda: self._edit(model.entry.with_one_fewer_tile()))
        self.options.controls.chosen.connect(self._ask_under)
        self.options.method_chosen.connect(self._ask_by)
        self.games.chosen.connect(self._draw)
        self.drawing.refused.connect(self.problem.report)
        self.results.mine.textEdited.connect(self.history_changed)
        self.results.changed.connect(self._show_answer)
        self.answer.copied.connect(self.announced)
        self.answer.technique_wanted.connect(self.help_requested)
        self.results.refused.connect(self.problem.report)
        self.map.grid.chosen.connect(self._solve_for)
        self._ask(outright=False)
        self.input.fields[0].selectAll()

    @property
    def history(self) -> SolveModel:
        return self.model

    def refresh(self) -> None:
        """The model has gone to another question."""
        self._begin(outright=False)
        self._ready_for_another()

    def solve(self) -> None:
        self._ask(outright=True)

    def _ask(self, *, outright: bool) -> bool:
        try:
            self.model.ask()
        except FieldError as error:
            self._show_draft()
            self.problem.report(error.shown(), self.input.field(error.place))
            return False
        self._begin(outright=outright)
        return True

    def _begin(self, *, outright: bool) -> None:
        self.results.begin(outright=outright)
        self._show_draft()

    def _show_draft(self) -> None:
        model, method = self.model, self.model.method
        self.problem.dismiss()
        self.input.show_entry(model.entry)
        self.options.show_choice(model.rules, method)
        self.results.show_aside()
        self.map.refresh()
        self._show_answer()
        ways = {each.key: each is method for each in (CHAINS, PADDED)}
        kept = model.draft or model.question  # half a round would not come back
        puzzle = TypedPuzzle.of(kept.tiles, kept.target).texts
        for key, value in {"puzzle": puzzle, **asdict(model.own_rules), **ways}.items():
            self.settings.put(key, value)
        self.history_changed.emit()

    def _show_answer(self) -> None:
        showing = self.model.showing
        self.answer.round = self.model.question.in_words
        if showing != self.answer.showing:
            self.answer.show_solution(showing)
        self.input.tick(showing.expression.tiles if showing and not self.model.is_stale else ())
        self.solve_button.setText(tr("Stop") if self.results.searching.running else tr("Solve"))
        live = self.results.searching.running or self.results.ranking.running
        said = (
            self.results.status.text(),
            showing.text if showing else "",
            self.answer.idea.text(),
        )
        announce(self, "" if live else "\n".join(said))

    def _edit(self, entry: TypedPuzzle) -> None:
        self.model.entry = entry
        self._show_draft()

    def _enter(self, place: int, text: str, piece: str) -> None:
        entry = self.model.entry
        if len(piece) <= 1:
            self._edit(entry.typed(place, text))
            if (moved := self.model.entry).cursor != place or moved.texts[place] != text:
                self.input.move_to(moved.cursor)
        elif is_puzzle(piece, place):
            self._edit(entry.edited(place, piece))
            self._submit(place)
        else:
            self._edit(entry.edited(place, text))

    def _submit(self, place: int) -> None:
        entry = self.model.entry
        self.model.entry = entry.edited(place, entry.texts[place])
        if self._ask(outright=True):
            self.input.move_to(0)

    def _ready_for_another(self) -> None:
        if self.input.isAncestorOf(self.focusWidget()):
            self.input.move_to(0)

    def _add_tile(self) -> None:
        self._edit(self.model.entry.with_one_more_tile())
        self.input.move_to(self.model.entry.cursor)

    def _ask_under(self, rules: Rules) -> None:
        self.model.rules = rules
        self._ask(outright=False)

    def _ask_by(self, method: Method) -> None:
        self.model.method = method
        self._ask(outright=False)

    def _solve_or_stop(self) -> None:
        if self.results.searching.running:
            self.stop()
        elif self._ask(outright=True) and self.model.question.is_quick:
            self.input.move_to(0)

    def _solve_for(self, target: int) -> None:
        self.model.entry = TypedPuzzle.of(self.model.entry.tiles, target)
        self.solve()

    def _draw(self, game: Game) -> None:
        self.games.game = game
        self.drawing.start(RoundSource(game).deal(0, new_seed()))

    def _drawn(self, drawn: Round | None) -> None:
        if drawn:
            self.receive(drawn.puzzle)

    def stop(self) -> None:
        self.drawing.stop()
        self.results.stop()
        self.map.mapping.stop()
        self.answer.scene.pause()

    def receive(self, item: object) -> None:
        assert isinstance(item, Puzzle | tuple | int)
        self.model.take(item)
        self.solve()
        self._ready_for_another()

    def paste(self, text: str) -> None:
        try:
            self.model.entry = TypedPuzzle.parse(text)
        except InputError as error:
            self.problem.report(error.shown())
        else:
            self.solve()
            self._ready_for_another()

    def saved(self) -> SolveQuestion.Saved:
        """The last question that was asked."""
        return self.model.question.saved(self.results.mine.text())

    def load(self, saved: SolveQuestion.Saved) -> None:
        self.model.move_to(SolveQuestion.restored(saved))
        self.refresh()
        self.results.mine.setText(saved.working)

    def clear(self) -> None:
        self.load(FAMOUS_ROUND.saved())

    def as_text(self) -> str:
        return self.answer.as_text()

    def copy(self, text: str | None = None) -> None:
        if text is None:
            self.answer.copy(text=True, picture=True)
        else:
            super().copy(text)

    def exports(self) -> list[export.Export]:
        offered = []
        if (results := self.model.results) is not None:
            offered += export.data(tr("Solutions"), partial(results.report, self.model.wanted))
        if ranking := self.model.ranking:
            offered += export.data(
                tr("All families"), partial(explanation_report, Explanation(ranking))
            )
        solutions = export.any_of(tr("Solutions"), offered)
        return self.answer.exports() + solutions + self.results.map.exports() + self.map.exports()
