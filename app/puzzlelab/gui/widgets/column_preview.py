"""Asks what the columns of a table hold, as a spreadsheet's import does."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QComboBox, QDialog, QGridLayout, QScrollArea, QWidget

from puzzlelab.common.errors import InputError
from puzzlelab.common.wording import tr
from puzzlelab.gui.widgets.controls import button, choice
from puzzlelab.gui.widgets.labels import Line, Text, heading
from puzzlelab.gui.widgets.layouts import column, holder, panel, row
from puzzlelab.gui.widgets.theme import MARGIN, SMALL, appearance, em
from puzzlelab.storage.tables import Sheet, column_letter

Roles = Mapping[int, Any]
"""By a column's place, from 0. A column that has none is left out."""

_ROWS, _RESULTS, _MOST_COLUMNS = 6, 4, 60
_AROUND_ROLE = 26
"""The pixels that a narrow box needs beside its text."""


class ColumnPreview(QDialog):
    """Connect to `accepted`, where `sheet` and `roles` are the answer, and call `open`.

    `offered` names each role. `suggest` gives a sheet's first roles. `read` gives a line for each
    of the first things read, or raises InputError. `shown` may mask a cell's text. `extra` is one
    more control, whose changes the caller connects to `refresh`.
    """

    def __init__(
        self,
        parent: QWidget,
        title: str,
        sheets: Sequence[Sheet],
        offered: Mapping[Any, str],
        suggest: Callable[[Sheet], Roles],
        read: Callable[[Sheet, Roles], Sequence[str]],
        *,
        shown: Callable[[Sheet, int, str], str] = lambda sheet, place, text: text,
        extra: QWidget | None = None,
    ) -> None:
        super().__init__(parent)
        appearance().dress(self)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._sheets, self._suggest, self._read, self._shown = sheets, suggest, read, shown
        self._offered = {None: tr("Other"), **offered}
        self.role_boxes: list[QComboBox] = []

        self.sheet_box = choice(tr("Sheet"), dict(enumerate(each.name for each in sheets)))
        self._grid = QScrollArea(widgetResizable=True)
        self._grid.setAccessibleName(tr("Columns"))
        self._grid.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.results = Text().reserve_lines(_RESULTS)
        self.accept_button = button(tr("Use these columns"), self.accept, "primary")
        self.accept_button.setDefault(True)
        self._after_grid = [*filter(None, [extra]), button(tr("Cancel"), self.reject)]
        layout = column(
            row(heading(tr("What does each column hold?")), None, self.sheet_box),
            (panel(self._grid), 1),
            Text(tr("Read as"), "muted"),
            self.results,
            row(extra, None, self._after_grid[-1], self.accept_button),
        )
        layout.setContentsMargins(MARGIN, MARGIN, MARGIN, MARGIN)
        self.setLayout(layout)
        self.sheet_box.setVisible(len(sheets) > 1)
        self.sheet_box.currentIndexChanged.connect(self._show_sheet)
        self._show_sheet()
        columns = self._grid.widget()
        wanted = columns.sizeHint().width() + em(8) if columns else 0
        self.resize(QSize(max(em(60), wanted), em(28)).boundedTo(parent.window().size()))
        if self.role_boxes:
            self.role_boxes[0].setFocus()

    @property
    def sheet(self) -> Sheet:
        return self._sheets[self.sheet_box.currentIndex()]

    @property
    def roles(self) -> Roles:
        keys = list(self._offered)  # Qt would hand back a copy of a key, or its plain value
        chosen = (box.currentIndex() for box in self.role_boxes)
        return {place: keys[index] for place, index in enumerate(chosen) if index}

    def refresh(self) -> None:
        try:
            lines = self._read(self.sheet, self.roles)[:_RESULTS]
        except InputError as error:
            lines = []
            self.results.say(error.shown(), "error")
        else:
            self.results.say("\n".join(lines))
        self.accept_button.setEnabled(bool(lines))
        self.accept_button.setAccessibleDescription(self.results.text())

    def _show_sheet(self) -> None:
        sheet, suggested = self.sheet, self._suggest(self.sheet)
        rows = sheet.head[:_ROWS]
        width = min(max((len(each.cells) for each in sheet.head), default=0), _MOST_COLUMNS)
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(SMALL)
        self.role_boxes = []
        for place in range(width):
            cells = ["".join(each.cells[place : place + 1]) for each in rows]
            texts = [self._shown(sheet, place, cell)[:80] for cell in cells]
            self.role_boxes.append(self._role_box(place, texts, suggested.get(place)))
            grid.addWidget(Text(column_letter(place), "muted"), 0, place)
            grid.addWidget(self.role_boxes[-1], 1, place)
            for line, text in enumerate(texts, 2):
                grid.addWidget(self._cell(text), line, place)
        grid.setRowStretch(_ROWS + 2, 1)
        grid.setColumnStretch(width, 1)
        self._grid.setWidget(page := holder(grid))
        page.setAutoFillBackground(False)
        order = [self.sheet_box, *self.role_boxes, *self._after_grid, self.accept_button]
        for before, after in pairwise(order):
            self.setTabOrder(before, after)
        self.refresh()

    def _role_box(self, place: int, texts: Sequence[str], role: object) -> QComboBox:
        name = tr("Column {letter}", letter=column_letter(place))
        box = choice(name, dict(enumerate(self._offered.values())))
        box.setProperty("role", "narrow")
        box.setAccessibleDescription("; ".join(filter(None, texts)))
        box.setCurrentIndex(list(self._offered).index(role))
        box.view().setMinimumWidth(box.view().sizeHintForColumn(0) + em(2))

        def fit() -> None:
            """To its own role and not the longest, so that more columns are on screen."""
            width = box.fontMetrics().horizontalAdvance(box.currentText()) + _AROUND_ROLE
            box.setMaximumWidth(width)
            box.setMinimumWidth(min(width, em(6)))

        fit()
        box.currentIndexChanged.connect(fit)
        box.currentIndexChanged.connect(self.refresh)
        return box

    def _cell(self, text: str) -> Line:
        cell = Line(text)
        cell.setMaximumWidth(em(14))
        return cell
