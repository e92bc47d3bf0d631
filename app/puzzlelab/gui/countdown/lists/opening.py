"""Opens a file of rounds, and asks what its columns hold unless that is plain."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from puzzlelab.common.numerals import parse_number
from puzzlelab.common.wording import tr
from puzzlelab.countdown.lists.cells import looks_like_working
from puzzlelab.countdown.lists.columns import ColumnChoice, ColumnRole
from puzzlelab.countdown.lists.listing import OpenedFile, first_lines, opening
from puzzlelab.countdown.lists.reader import RoundReader, spoils
from puzzlelab.countdown.puzzle import LARGEST_TARGET
from puzzlelab.gui.shell.worker import Job
from puzzlelab.gui.widgets.column_preview import ColumnPreview, Roles
from puzzlelab.gui.widgets.controls import field
from puzzlelab.gui.widgets.labels import Text
from puzzlelab.gui.widgets.layouts import holder, row
from puzzlelab.gui.widgets.theme import em
from puzzlelab.storage.tables import Sheet

_SHOWN = 4


class RoundsOpener(QObject):
    opened = Signal(object)
    """With the `RoundReader`."""
    refused = Signal(str)
    cancelled = Signal()

    def __init__(self, parent: QWidget, *, marks: bool = False) -> None:
        """With `marks`, a column may be chosen as the answers to mark."""
        super().__init__(parent)
        self._marks = marks
        self._parent, self._job = parent, Job(self, self._keep)
        self._job.finished.connect(self._ask)
        self._job.refused.connect(self.refused)

    def open(self, path: Path) -> None:
        self._job.start(opening(path))

    def _keep(self, found: OpenedFile) -> None:
        self._found = found

    def _ask(self) -> None:
        found = self._found
        if found.plain:
            self.opened.emit(found.plain)
            return
        self._choices = {table.sheet: (table, reading) for table, reading in found.choices}
        self._target = field(tr("Target of every round"), hint=tr("none"))
        self._target.setFixedWidth(em(6))
        offered = {ColumnRole.TILES: tr("Tiles"), ColumnRole.TARGET: tr("Target")}
        if self._marks:
            offered[ColumnRole.ANSWER] = tr("Answers to mark")
        preview = ColumnPreview(
            self._parent,
            found.title,
            list(self._choices),
            offered,
            self._suggest,
            self._first_rounds,
            shown=self._without_answers,
            extra=holder(row(Text(self._target.accessibleName()), self._target)),
        )
        self._target.textEdited.connect(preview.refresh)
        preview.accepted.connect(
            lambda: self.opened.emit(self._rounds(preview.sheet, preview.roles))
        )
        preview.rejected.connect(self.cancelled)
        preview.open()

    def _suggest(self, sheet: Sheet) -> Roles:
        _, reading = self._choices[sheet]
        self._target.setText(str(reading.target or ""))
        return reading.roles

    def _rounds(self, sheet: Sheet, roles: Roles) -> RoundReader:
        typed = self._target.text().strip()
        target = parse_number(typed, tr("The target"), 1, LARGEST_TARGET) if typed else None
        return RoundReader(self._choices[sheet][0], ColumnChoice(roles, target), self._found.title)

    def _first_rounds(self, sheet: Sheet, roles: Roles) -> Sequence[str]:
        return first_lines(self._rounds(sheet, roles), _SHOWN)

    def _without_answers(self, sheet: Sheet, place: int, text: str) -> str:
        table, _ = self._choices[sheet]
        if not text or text in table.header[place : place + 1]:
            return text
        hidden = any(spoils(each) and not each.numeric for each in table.columns[place : place + 1])
        return tr("(answer hidden)") if hidden or looks_like_working(text) else text
