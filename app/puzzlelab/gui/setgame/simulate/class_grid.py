"""Our class as a small spreadsheet: a row for each group, and a blank one for the next."""

from collections.abc import Mapping
from dataclasses import replace

from PySide6.QtCore import (
    QAbstractItemModel,
    QEvent,
    QMimeData,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QApplication,
    QCheckBox,
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from puzzlelab.common import figures
from puzzlelab.common.errors import InputError
from puzzlelab.common.wording import phrase, tr
from puzzlelab.gui.widgets.column_preview import ColumnPreview
from puzzlelab.gui.widgets.layouts import LEFT, RIGHT
from puzzlelab.gui.widgets.tables import cells_data, plain_table
from puzzlelab.setgame.study.our_class import (
    ClassColumn,
    ClassGroup,
    Groups,
    Roles,
    is_one_column,
    paste_summary,
    pasted_sheet,
    plain_class,
    read_class,
    suggested_roles,
    turned,
    with_cells,
    with_rows,
)
from puzzlelab.storage.tables import Sheet

_ROLES = {
    ClassColumn.NAME: phrase("Group"),
    ClassColumn.SETS: phrase("With a set"),
    ClassColumn.NO_SETS: phrase("No set"),
    ClassColumn.DEALS: phrase("All deals"),
}
_COLUMNS = (ClassColumn.NAME, ClassColumn.SETS, ClassColumn.NO_SETS)
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_PASTE = QKeySequence.StandardKey.Paste
_Index = QModelIndex | QPersistentModelIndex
_Hint = QAbstractItemDelegate.EndEditHint


class _CellEditing(QStyledItemDelegate):
    """Hands on what was typed. The grid then shows what the model made of it."""

    typed = Signal(int, int, str)
    pasted = Signal(str)

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: _Index
    ) -> None:
        assert isinstance(editor, QLineEdit)
        editor.setGeometry(option.rect)
        editor.setAlignment(RIGHT if index.column() else LEFT)

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() in _ENTER:  # Qt would wait, and a quick next key would join the entry
                self.commitData.emit(editor)
                self.closeEditor.emit(editor, _Hint.SubmitModelCache)
                return True
            text = QApplication.clipboard().text() if event.matches(_PASTE) else ""
            if {"\t", "\n"} & set(text.strip()):
                self.closeEditor.emit(editor, _Hint.NoHint)
                self.pasted.emit(text)
                return True
        return super().eventFilter(editor, event)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: _Index) -> None:
        assert isinstance(editor, QLineEdit)
        if editor.text() != index.data():
            self.typed.emit(index.row(), index.column(), editor.text())


class ClassGrid(QTableWidget):
    edited = Signal(object)
    """With the groups as they should now be."""
    refused = Signal(str)

    def __init__(self) -> None:
        super().__init__(0, len(_COLUMNS))
        self._groups: Groups = ()
        self._entry_refused = False
        self._first_column: int | None = None
        """Where a run of Tabs began, which is where Enter comes back to."""
        plain_table(self, tr("Our class's tallies"))
        self.setShowGrid(True)
        self.setSelectionBehavior(self.SelectionBehavior.SelectItems)
        self.setSelectionMode(self.SelectionMode.ContiguousSelection)
        triggers = self.EditTrigger
        self.setEditTriggers(
            triggers.DoubleClicked | triggers.EditKeyPressed | triggers.AnyKeyPressed
        )
        for column, role in enumerate(_COLUMNS):
            self.setHorizontalHeaderItem(column, _item(column, _ROLES[role].shown()))
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        editing = _CellEditing(self)
        editing.typed.connect(self._type)
        editing.pasted.connect(self.paste)
        self.setItemDelegate(editing)
        self.currentCellChanged.connect(self._moved)
        self.show_groups(())

    def show_groups(self, groups: Groups) -> None:
        self._groups = groups
        rows = [*groups, ClassGroup()]
        self.setRowCount(len(rows))
        for line, group in enumerate(rows):
            counts = ("" if n is None else figures.integer(n) for n in (group.sets, group.no_sets))
            for column, text in enumerate((group.name, *counts)):
                if item := self.item(line, column):
                    item.setText(text)
                else:
                    self.setItem(line, column, _item(column, text))

    def start_afresh(self, groups: Groups) -> None:
        """An entry that is half typed is dropped, and the next goes into the blank row."""
        self.reset()
        self.show_groups(groups)
        self._go_to(self.rowCount() - 1, 0)

    # Typing

    def _type(self, line: int, column: int, text: str) -> None:
        self._entry_refused = not self._set_cells({(line, column): text})

    def _set_cells(self, cells: Mapping[tuple[int, int], str]) -> bool:
        try:
            self.edited.emit(with_cells(self._groups, cells))
        except InputError as error:
            self.refused.emit(error.shown())
            return False
        return True

    def closeEditor(self, editor: QWidget, hint: _Hint) -> None:
        """After Tab or Enter, an entry that was refused stays open to be mended."""
        refused, self._entry_refused = self._entry_refused, False
        steps = {_Hint.EditNextItem: 1, _Hint.EditPreviousItem: -1}
        if refused and (hint in steps or hint == _Hint.SubmitModelCache):
            assert isinstance(editor, QLineEdit)
            editor.selectAll()
            return
        super().closeEditor(editor, _Hint.NoHint)
        if hint in steps:
            self._tab(steps[hint])
        elif hint == _Hint.SubmitModelCache:
            self._enter()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._set_cells({(each.row(), each.column()): "" for each in self.selectedIndexes()})
        elif event.key() in _ENTER:
            self._enter()
        else:
            super().keyPressEvent(event)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Tab goes through the cells, and leaves the grid at either end."""
        moved = self.hasFocus() and self._tab(1 if forwards else -1)
        return moved or super().focusNextPrevChild(forwards)

    def _tab(self, step: int) -> bool:
        first = self.currentColumn() if self._first_column is None else self._first_column
        place = self.currentRow() * len(_COLUMNS) + self.currentColumn() + step
        line, column = divmod(place, len(_COLUMNS))
        if not 0 <= line < self.rowCount():
            return False
        self._go_to(line, column)
        self._first_column = min(first, column)
        return True

    def _enter(self) -> None:
        column = self.currentColumn() if self._first_column is None else self._first_column
        self._go_to(self.currentRow() + 1, column)

    def _go_to(self, line: int, column: int) -> None:
        only = self.selectionModel().SelectionFlag.ClearAndSelect
        self.setCurrentCell(min(line, self.rowCount() - 1), column, only)

    def _moved(self) -> None:
        self._first_column = None

    # The clipboard

    def clipboard_data(self) -> QMimeData | None:
        rows: dict[int, list[str]] = {}
        for index in sorted(self.selectedIndexes()):
            rows.setdefault(index.row(), []).append(index.data())
        return cells_data(rows.values()) if rows else None

    def paste(self, text: str) -> None:
        """From the top of the selection down. One column goes into the column that is chosen."""
        chosen = min(self.selectedIndexes(), default=self.currentIndex())
        line, column = max(chosen.row(), 0), max(chosen.column(), 0)
        try:
            sheet = pasted_sheet(text)
        except InputError as error:
            self.refused.emit(error.shown())
            return
        if is_one_column(sheet):
            cells = enumerate(text.rstrip().splitlines(), line)
            self._set_cells({(each, column): cell for each, cell in cells})
        elif groups := plain_class(sheet):
            self._set_rows(line, groups)
        else:
            self._ask(line, sheet)

    def _set_rows(self, line: int, groups: Groups) -> None:
        try:
            self.edited.emit(with_rows(self._groups, line, groups))
        except InputError as error:
            self.refused.emit(error.shown())
        else:
            self._go_to(line + len(groups), 0)

    def _ask(self, line: int, sheet: Sheet) -> None:
        sums = QCheckBox(tr("Leave out rows that sum up others"))
        sums.setChecked(True)
        sheets = [
            replace(sheet, name=tr("A row for each group")),
            replace(turned(sheet), name=tr("A column for each group")),
        ]
        offered = {role: name.shown() for role, name in _ROLES.items()}

        def read(sheet: Sheet, roles: Roles) -> list[str]:
            return paste_summary(read_class(sheet, roles, find_sums=sums.isChecked()))

        preview = ColumnPreview(
            self, tr("Paste our class"), sheets, offered, suggested_roles, read, extra=sums
        )

        def take() -> None:
            pasted = read_class(preview.sheet, preview.roles, find_sums=sums.isChecked())
            self._set_rows(line, pasted.groups)

        sums.toggled.connect(preview.refresh)
        preview.accepted.connect(take)
        preview.open()


def _item(column: int, text: str) -> QTableWidgetItem:
    item = QTableWidgetItem(text)
    item.setTextAlignment(RIGHT if column else LEFT)
    return item
