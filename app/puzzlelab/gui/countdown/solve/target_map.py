"""The target map: which targets the current tiles can make, kept up to date as they are edited."""

from contextlib import suppress

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QWidget

from puzzlelab.common.errors import InputError
from puzzlelab.common.wording import tr
from puzzlelab.countdown.solving.exploration import Exploration
from puzzlelab.countdown.solving.reach import (
    SHADING_NAMES,
    Reach,
    Shading,
    map_reach,
    parse_range,
    range_text,
)
from puzzlelab.gui import export
from puzzlelab.gui.countdown.solve.target_grid import TargetGrid
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.worker import Job
from puzzlelab.gui.widgets.controls import Fold, choice, field
from puzzlelab.gui.widgets.labels import Line, Problem
from puzzlelab.gui.widgets.layouts import column, holder, panel, row
from puzzlelab.gui.widgets.theme import GAP, MARGIN, appearance, em


class TargetMapPanel(QWidget):
    def __init__(self, model: Exploration, settings: Settings) -> None:
        super().__init__()
        self._model, self._settings = model, settings
        self.grid = TargetGrid()
        self.range = field(tr("Range of targets"), hint=tr("Other range"))
        self.range.setToolTip(tr("Targets such as 1-99. Left blank, the range follows the puzzle."))
        names = {shading.value: name.shown() for shading, name in SHADING_NAMES.items()}
        self.shading = choice(tr("Colour by"), names)
        self.summary, self.problem = Line(), Problem()
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setWidget(self.grid)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.viewport().setAutoFillBackground(False)
        self.grid.setAutoFillBackground(False)
        self.fold = Fold("", self._scroll)
        self._controls = holder(row(self.shading, self.range))
        top = row(self.fold, (self.summary, 1), self._controls)
        frame = panel(top, self.problem, self._scroll, spacing=0)
        self.setLayout(column(frame))
        if inside := frame.layout():
            inside.setContentsMargins(GAP, 2, MARGIN, 2)

        self.mapping = Job(self, self._show)
        self.mapping.refused.connect(self.problem.report)
        self._mapped: object = None
        """What the map was last begun for."""
        settings.keep_toggle("map", self.fold)
        settings.keep_choice("map_shading", self.shading)
        model.own_range = parse_range(settings.get("map_range", "", parse_range))
        self.fold.toggled.connect(self.refresh)
        self.shading.currentIndexChanged.connect(self.refresh)
        self.range.editingFinished.connect(self._read_range)
        self.grid.pointed.connect(self._describe)
        appearance().changed.connect(self.refresh)

    def refresh(self) -> None:
        model, is_open = self._model, self.fold.isChecked()
        targets = model.map_range
        self.setVisible(model.method.takes_rules)
        self._controls.setVisible(is_open)
        ends = {"first": targets.start, "last": targets[-1]}
        self.fold.setText(tr("Every target from {first:n} to {last:n}", **ends))
        self.range.setFixedWidth(em(7.5))
        if not self.range.hasFocus() and not self.problem.text():
            self.range.setText(range_text(model.own_range))
        self._settings.put("map_range", range_text(model.own_range))
        tiles = None
        with suppress(InputError):
            tiles = model.tiles() if is_open and model.method.takes_rules else None
        wanted = tiles, targets, model.rules, Shading(self.shading.currentData())
        stopped = not self.mapping.running and not (self.grid.reach and self.grid.reach.finished)
        if stopped or wanted != self._mapped:
            self._mapped = wanted
            self.mapping.stop()
            self._show(None)
            if tiles:
                self.mapping.start(map_reach(tiles, *wanted[1:]))
        else:
            self._show(self.grid.reach)
        self.grid.set_current(target := model.question.target)
        if target in targets:
            centre = self.grid.cell(target).center().toPoint()
            self._scroll.ensureVisible(centre.x(), centre.y(), 0, em(0.4))
        self._describe()

    def _read_range(self) -> None:
        with suppress(InputError):
            self._model.own_range = self.problem.read(self.range, parse_range)
            self.problem.dismiss()
            self.refresh()

    def _show(self, reach: Reach | None) -> None:
        self.grid.show_map(reach, self._model.map_range)
        self._scroll.setFixedHeight(min(self.grid.height(), em(2.2) + 10 * em(0.72) + 3))
        self._describe()

    def _describe(self) -> None:
        reach, target = self.grid.reach, self.grid.under_pointer or self.grid.current
        if reach is None:
            text = ""
        elif target is not None and target in reach.found.targets:
            text = tr("{about} {summary}", summary=reach.summary, about=reach.about(target))
        else:
            text = reach.summary.shown()
        self.summary.setText(text)
        self.grid.setAccessibleDescription(text)

    def exports(self) -> list[export.Export]:
        if (reach := self.grid.reach) is None:
            return []
        name = tr("Target map")
        return export.data(name, reach.report) + export.picture(name, self.grid)
