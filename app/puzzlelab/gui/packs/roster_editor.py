"""The class that a pack is for: a row for each group, with its level, its size and its names."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QComboBox, QDialog, QPlainTextEdit, QWidget

from puzzlelab.common.errors import InputError
from puzzlelab.common.roster import (
    LEVEL_WORDS,
    LEVELS,
    MOST_GROUPS,
    MOST_PUPILS,
    Group,
    Pupil,
    Roster,
)
from puzzlelab.common.wording import ntr, tr
from puzzlelab.gui.shell.exporter import file_dialog
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.widgets.controls import button, choice, number_box
from puzzlelab.gui.widgets.labels import Text
from puzzlelab.gui.widgets.layouts import column, row
from puzzlelab.gui.widgets.theme import MARGIN, appearance, em
from puzzlelab.storage.names import names_as_text, names_in_file, names_in_text

_FILES = "*.txt *.csv *.tsv *.xlsx *.ods *.xls"


class NamesDialog(QDialog):
    agreed = Signal(object)
    """With the roster that the names make."""

    def __init__(
        self,
        parent: QWidget,
        settings: Settings,
        roster: Roster,
        place: int,
        level_words: Mapping[str, int],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Names"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        appearance().dress(self)
        self._settings = settings
        self._roster_with = partial(roster.with_names, place, words=level_words)
        names = roster.groups[place].names
        self._named_elsewhere = len(roster.names) - len(names)
        self.text = QPlainTextEdit(tabChangesFocus=True)
        self.text.setAccessibleName(tr("Names"))
        self.text.setPlainText(names_as_text(list(map(Pupil, names))))
        about = tr(
            "Type or paste names, one a line. To make all the groups at once, paste two columns "
            "headed Name and Level."
        )
        self.status = Text().reserve_lines(3)
        self.open_button = button(tr("Open…"), self._choose_file)
        self.done_button = button(tr("Use these names"), self._agree, "primary")
        buttons = row(self.open_button, None, button(tr("Cancel"), self.reject), self.done_button)
        layout = column(Text(about, wrap=True), (self.text, 1), self.status, buttons)
        layout.setContentsMargins(*[MARGIN] * 4)
        self.setLayout(layout)
        self.resize(em(28), min(em(30), parent.window().height()))
        self.text.textChanged.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        try:
            pupils = names_in_text(self.text.toPlainText())
            roster = self._roster_with(pupils)
        except InputError as error:
            self.status.say(error.shown(), "error")
            self.done_button.setEnabled(False)
            return
        said = [ntr("{count:n} name.", "{count:n} names.", len(pupils))]
        if any(each.level for each in pupils):
            said.append(
                ntr(
                    "They make {count:n} group, in place of those that there are.",
                    "They make {count:n} groups, in place of those that there are.",
                    len(roster.groups),
                )
            )
        elif moved := self._named_elsewhere + len(pupils) - len(roster.names):
            said.append(
                ntr(
                    "{count:n} moves here from another group. If it is another pupil, "
                    "add an initial.",
                    "{count:n} move here from other groups. If they are other pupils, "
                    "add initials.",
                    moved,
                )
            )
        self.status.say(" ".join(said), "muted")
        self.done_button.setEnabled(True)

    def _agree(self) -> None:
        self.agreed.emit(self._roster_with(names_in_text(self.text.toPlainText())))
        self.accept()

    def _choose_file(self) -> None:
        kinds = f"{tr('Names')} ({_FILES});;{tr('All files')} (*)"
        dialog = file_dialog(self, self._settings, tr("Open"), kinds)
        dialog.setFileMode(dialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(self._open)
        dialog.open()

    def _open(self, path: str) -> None:
        try:
            self.text.setPlainText(names_as_text(names_in_file(Path(path))))
        except InputError as error:
            self.status.say(error.shown(), "error")


class GroupRow(QWidget):
    edited = Signal()
    names_wanted = Signal()
    removal_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._group = Group()
        self.label = Text(tr("Pupils"))
        self.level = choice(tr("Level"), dict.fromkeys(LEVELS, ""))
        self.level.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.level.setMinimumContentsLength(11)
        self.pupils = number_box(tr("Pupils"), 1, 1, MOST_PUPILS)
        self.pupils.floats_note = False
        self.names_button = button("", self.names_wanted.emit)
        self.names_button.setMinimumWidth(em(6))
        self.remove_button = button(
            "×", self.removal_wanted.emit, "quiet", tr("Merge this group with the one beside it")
        )
        parts = (self.pupils, self.names_button, self.remove_button)
        self.setLayout(row((self.label, 1), (self.level, 1), *parts))
        for signal in (self.level.currentIndexChanged, self.pupils.valueChanged):
            signal.connect(self.edited)
        self.pupils.doubted.connect(self.edited)

    def show_group(self, group: Group) -> None:
        self._group = group
        with QSignalBlocker(self):
            self.level.setCurrentIndex(self.level.findData(group.level))
            self.pupils.setValue(group.pupils)
        named = ntr("{count:n} name…", "{count:n} names…", len(group.names))
        self.names_button.setText(named if group.names else tr("Names…"))
        self.remove_button.setVisible(group.level is not None)

    def show_levels(self, names: Mapping[int, str]) -> None:
        for level, name in names.items():
            self.level.setItemText(self.level.findData(level), name)
        self.level.view().setMinimumWidth(self.level.view().sizeHintForColumn(0) + em(2))
        has_level = bool(names and self._group.level)
        self.level.setVisible(has_level)
        self.label.setVisible(not has_level)

    def group(self) -> Group:
        """Raises InputError while its number of pupils will not do."""
        self.pupils.check()
        return Group(self.pupils.value(), self.level.currentData(), self._group.names)


class RosterEditor(QWidget):
    """Both games share the class, which is remembered whenever it makes sense."""

    changed = Signal()
    refused = Signal(str)

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self._level_names: Mapping[int, str] = {}
        self._level_words: Mapping[str, int] = LEVEL_WORDS
        self.rows: list[GroupRow] = []
        self._rows = column()
        self.add_button = button(tr("Add a group at its own level"), self._add, "link")
        self.setLayout(column(self._rows, row(self.add_button, None), spacing=2))
        self._show(settings.get("packs/roster", Roster()))

    @property
    def has_levels(self) -> bool:
        return self._kept.has_levels

    def roster(self) -> Roster:
        """Raises InputError while the rows make none."""
        return Roster(tuple(each.group() for each in self.rows))

    def show_levels(self, names: Mapping[int, str], words: Mapping[str, int]) -> None:
        """Those of the game on show: what they are called, and the words that are read as them."""
        self._level_names, self._level_words = names, words
        for each in self.rows:
            each.show_levels(names)
        self.add_button.setVisible(bool(names) and len(self.rows) < MOST_GROUPS)

    def _show(self, roster: Roster) -> None:
        self._kept = roster
        while len(self.rows) > len(roster.groups):
            gone = self.rows.pop()
            gone.hide()
            gone.deleteLater()
        for place in range(len(self.rows), len(roster.groups)):
            self._add_row(place)
        for each, group in zip(self.rows, roster.groups, strict=True):
            each.show_group(group)
        self.show_levels(self._level_names, self._level_words)

    def _add_row(self, place: int) -> None:
        new = GroupRow()
        new.edited.connect(self._edited)
        new.names_wanted.connect(partial(self._ask_names, place))
        new.removal_wanted.connect(partial(self._remove, place))
        self._rows.addWidget(new)
        new.show()
        before = [self.rows[-1].remove_button] if self.rows else []
        order = [*before, new.level, new.pupils, new.names_button, new.remove_button]
        for first, second in pairwise([*order, self.add_button]):
            self.setTabOrder(first, second)
        self.rows.append(new)

    def _edited(self) -> None:
        with suppress(InputError):  # which whoever asks for the roster will be told
            self._kept = self.roster()
            self._settings.put("packs/roster", self._kept)
        self.changed.emit()

    def _choose(self, roster: Roster) -> None:
        self._show(roster)
        self._edited()

    def _add(self) -> None:
        try:
            self._choose(self._kept.with_another_group())
        except InputError as error:
            self.refused.emit(error.shown())

    def _remove(self, place: int) -> None:
        self._choose(self._kept.without(place))
        self.rows[max(0, place - 1)].pupils.setFocus()

    def _ask_names(self, place: int) -> None:
        dialog = NamesDialog(self, self._settings, self._kept, place, self._level_words)
        dialog.agreed.connect(self._choose)
        dialog.open()
