"""The target map: which targets the current tiles can make, kept up to date as they are edited."""

from contextlib import suppress

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QWidget

from puzzlelab.common import figures
from puzzlelab.common.errors import InputError
from puzzlelab.countdown.notation import parse_target_range
from puzzlelab.countdown.puzzle import ROUND_TARGETS, TELEVISION, Rules, Tiles
from puzzlelab.countdown.reports import targets_report
from puzzlelab.countdown.search.targets import TargetMap, map_targets
from puzzlelab.gui import export
from puzzlelab.gui.countdown.solve.target_grid import HEAD, ROW_HEIGHT, TargetGrid
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.worker import Job
from puzzlelab.gui.widgets.controls import Fold, Problem, Text, column, field, panel, row

_MOST_TARGETS = 10_000


def _parse_range(text: str) -> range:
    return parse_target_range(text, _MOST_TARGETS)


class TargetMapPanel(QWidget):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.grid = TargetGrid()
        self.range = field("Range of targets", f"{ROUND_TARGETS.start}–{ROUND_TARGETS[-1]}")
        self.range.setMaximumWidth(150)
        self.summary, self.problem = Text(), Problem()
        self.summary.setMinimumWidth(1)
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setWidget(self.grid)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setFixedHeight(HEAD + 9 * ROW_HEIGHT + 2)
        self._scroll.viewport().setAutoFillBackground(False)
        self.grid.setAutoFillBackground(False)
        self.fold = Fold("Target map", self._scroll)
        top = row(self.fold, (self.summary, 1), Text("Targets", "muted"), self.range)
        self.setLayout(column(panel(top, self.problem, self._scroll, spacing=0)))

        self.fold.setChecked(True)
        self.mapping = Job(self, self._show)
        self._tiles: Tiles | None = None
        self._rules = TELEVISION
        self._why_not = ""
        settings.keep_toggle("map", self.fold)
        settings.keep_text("map_range", self.range, _parse_range)
        self._targets = _parse_range(self.range.text())
        self.fold.toggled.connect(self._restart)
        self.range.editingFinished.connect(self._read_range)
        self.grid.pointed.connect(self._describe)

    def follow(self, tiles: Tiles | None, rules: Rules, why_not: str = "") -> None:
        unfinished = not self.mapping.running and not (self.grid.found and self.grid.found.settled)
        if unfinished or (tiles, rules, why_not) != (self._tiles, self._rules, self._why_not):
            self._tiles, self._rules, self._why_not = tiles, rules, why_not
            self._restart()

    def set_current(self, target: int | None) -> None:
        self.grid.set_current(target)
        if target is not None and target in self._targets:
            centre = self.grid.cell(target).center().toPoint()
            self._scroll.ensureVisible(centre.x(), centre.y(), 0, ROW_HEIGHT // 2)
        self._describe(None)

    def _read_range(self) -> None:
        with suppress(InputError):
            targets = self.problem.read(self.range, _parse_range)
            self.problem.dismiss()
            if targets != self._targets:
                self._targets = targets
                self._restart()

    def _restart(self) -> None:
        self.mapping.stop()
        self._show(None)
        if self._tiles and self.fold.isChecked():
            # One thread, which leaves the other cores to the search.
            self.mapping.start(map_targets(self._tiles, self._targets, self._rules, threads=1))

    def _show(self, found: TargetMap | None) -> None:
        self.grid.show_map(found, self._targets)
        self._describe(None)

    def _describe(self, pointed: int | None) -> None:
        found = self.grid.found
        if found is None:
            self.summary.say(self._why_not, "muted")
            return
        reached = f"{figures.integer(found.reached)} of {figures.integer(len(found.targets))}"
        text = f"{reached} can be made" + ("." if found.settled else " so far…")
        target = pointed or self.grid.current
        if target is not None and target in found.targets:
            text += f"   {figures.integer(target)} {_verdict(found, target)}."
        self.summary.say(text)
        self.grid.setAccessibleDescription(text)

    def exports(self) -> list[export.Export]:
        if (found := self.grid.found) is None:
            return []
        return export.data("Target map", lambda: targets_report(found)) + export.picture(
            "Target map", self.grid
        )


def _verdict(found: TargetMap, target: int) -> str:
    place = target - found.targets.start
    if tiles := int(found.tiles_needed[place]):
        return f"needs {figures.counted(tiles, 'tile')}"
    if found.distances is not None:
        return f"is out of reach, by {figures.integer(found.distances[place])}"
    return "is out of reach" if found.settled else "is not yet known"
