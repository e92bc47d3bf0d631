"""What a run is compared with: the kept runs, and the tallies that a class dealt by hand."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QFrame,
    QListWidget,
    QListWidgetItem,
    QSizePolicy,
    QWidget,
)

from puzzlelab.common.wording import tr
from puzzlelab.gui.plotting.items import series_colour
from puzzlelab.gui.setgame.simulate.class_grid import ClassGrid
from puzzlelab.gui.widgets.controls import button
from puzzlelab.gui.widgets.labels import Text, heading, plain_tip
from puzzlelab.gui.widgets.layouts import Stretched, column, row
from puzzlelab.gui.widgets.theme import GAP, MARGIN, SMALL, appearance, em
from puzzlelab.setgame.study.our_class import Groups
from puzzlelab.setgame.study.plots.page import amounts, kept_style
from puzzlelab.setgame.study.runs import KeptRun
from puzzlelab.setgame.study.study import Study

_NUMBER, _TITLE = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.UserRole + 1


def _fill(frame: QFrame, *parts: Stretched) -> None:
    frame.setProperty("role", "panel")
    layout = column(*parts, spacing=SMALL)
    layout.setContentsMargins(MARGIN, GAP, MARGIN, GAP)
    frame.setLayout(layout)


class ClassTalliesPanel(QFrame):
    changed = Signal()

    def __init__(self, study: Study) -> None:
        super().__init__()
        self._study = study
        self.tallies = ClassGrid()
        self.tallies.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.summary = Text().announcing().reserve_lines(2)
        self.inputs: list[QWidget] = [self.tallies]
        self.title = heading("", 1)
        _fill(self, self.title, (self.tallies, 1), self.summary)
        self.tallies.edited.connect(self._edited)
        self.tallies.refused.connect(lambda reason: self.summary.say(reason, "error"))
        self.tallies.start_afresh(study.our_class.groups)
        self.show_study(study)

    def show_study(self, study: Study) -> None:
        if study is not self._study:
            self._study = study
            self.tallies.start_afresh(study.our_class.groups)
        cards = study.our_class.size if study.our_class.groups else study.layout_size
        self.title.setText(tr("Our class's deals of {cards} cards", cards=cards))
        self.tallies.show_groups(study.our_class.groups)
        self.summary.say(study.class_summary, "" if study.class_luck else "muted")

    def _edited(self, groups: Groups) -> None:
        self._study.enter_class(groups)
        self.changed.emit()


class KeptRunsPanel(QFrame):
    changed = Signal()

    def __init__(self, study: Study) -> None:
        super().__init__()
        self._study = study
        self.runs = QListWidget()
        self.runs.setAccessibleName(tr("Kept runs"))
        self.runs.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.runs.setTextElideMode(Qt.TextElideMode.ElideRight)
        self.runs.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.rename_button = button(tr("Rename"), self._rename, "chip")
        self.remove_button = button(tr("Remove"), self._remove, "chip")
        self.inputs: list[QWidget] = [self.runs, self.rename_button, self.remove_button]
        title = heading(tr("Kept runs"), 1)
        _fill(self, row(title, None, self.rename_button, self.remove_button), (self.runs, 1))

        self.runs.itemChanged.connect(self._edited)
        delete = QShortcut(QKeySequence.StandardKey.Delete, self.runs)
        delete.setContext(Qt.ShortcutContext.WidgetShortcut)
        delete.activated.connect(self._remove)
        appearance().changed.connect(self._show_runs)
        self.show_study(study)

    def show_study(self, study: Study) -> None:
        if study is not self._study:
            self._study = study
            with QSignalBlocker(self.runs):  # an open editor hands in its text as it goes
                self.runs.clear()
        self._show_runs()

    def choose(self, kept: KeptRun) -> None:
        self.runs.setCurrentRow(self._study.comparisons.runs.index(kept))

    def _show_runs(self) -> None:
        runs = self._study.comparisons.runs
        with QSignalBlocker(self.runs):
            self._match_items([kept.number for kept in runs])
            for index, kept in enumerate(runs):
                item = self.runs.item(index)
                item.setText(title := self._study.title_of(kept))
                item.setData(_TITLE, title)
                item.setData(Qt.ItemDataRole.DecorationRole, series_colour(kept_style(kept)))
                item.setCheckState(Qt.CheckState.Checked if kept.shown else Qt.CheckState.Unchecked)
                item.setToolTip(plain_tip(_about(kept, title)))
            if self.runs.currentRow() < 0:
                self.runs.setCurrentRow(len(runs) - 1)
        self.runs.setIconSize(QSize(em(0.8), em(0.8)))

    def _match_items(self, numbers: list[int]) -> None:
        """Each run keeps its item, and so its selection and a name that is half typed."""
        for index in reversed(range(self.runs.count())):
            if self.runs.item(index).data(_NUMBER) not in numbers:
                self.runs.takeItem(index)
        for index, number in enumerate(numbers):
            item = self.runs.item(index)
            if not item or item.data(_NUMBER) != number:
                item = QListWidgetItem()
                item.setData(_NUMBER, number)
                item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
                self.runs.insertItem(index, item)
        while self.runs.count() > len(numbers):
            self.runs.takeItem(len(numbers))

    def _rename(self) -> None:
        if editor := self.runs.indexWidget(self.runs.currentIndex()):
            editor.setFocus()
        else:
            self.runs.editItem(self.runs.currentItem())

    def _remove(self) -> None:
        self._study.comparisons.remove(self.runs.currentItem().data(_NUMBER))
        self.changed.emit()

    def _edited(self, item: QListWidgetItem) -> None:
        shown = item.checkState() == Qt.CheckState.Checked
        name = "" if item.text() == item.data(_TITLE) else item.text()
        self._study.comparisons.edit(item.data(_NUMBER), name, shown=shown)
        self.changed.emit()


def _about(kept: KeptRun, title: str) -> str:
    trials = amounts(kept.results.values())
    said = {"game": kept.plan.variant.title, "seed": kept.run.seed, "trials": trials}
    return tr("{name}. {game}. Seed {seed}: {trials}", name=title, **said)
