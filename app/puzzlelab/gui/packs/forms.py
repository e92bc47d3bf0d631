"""What there is to choose about each game's puzzles in a class pack. All of it is remembered."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QWidget

from puzzlelab.common.numerals import parse_number
from puzzlelab.common.packs import Pack, Worksheet
from puzzlelab.common.roster import LEVEL_WORDS, LEVELS, Roster
from puzzlelab.common.seeds import LARGEST_SEED, new_seed
from puzzlelab.common.wording import phrase, tr
from puzzlelab.countdown.rounds import worksheet
from puzzlelab.countdown.rounds.draw import Selection
from puzzlelab.countdown.rounds.source import Playlist, RoundSource
from puzzlelab.gui.countdown.picker import GamePicker
from puzzlelab.gui.packs.countdown_sheets import RoundPainter
from puzzlelab.gui.packs.pages import PuzzlePainter
from puzzlelab.gui.packs.set_sheets import SetPuzzlePainter
from puzzlelab.gui.setgame.painter import inks
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.widgets.controls import Switch, choice, field, number_box
from puzzlelab.gui.widgets.labels import Text
from puzzlelab.gui.widgets.number_box import NumberBox
from puzzlelab.gui.widgets.theme import GAP, MARGIN
from puzzlelab.setgame.play import sheets
from puzzlelab.setgame.play.deals import MOST_SETS
from puzzlelab.setgame.play.puzzles import DEFAULT_SETS


def _parse_seed(text: str) -> int:
    return parse_number(text, phrase("The seed"), 0, LARGEST_SEED)


class WorksheetForm(QWidget):
    """A first choice is stored at once: a pack must stay the same when Play's choices change, or
    its key could not be printed later."""

    changed = Signal()
    level_words: Mapping[str, int] = LEVEL_WORDS

    def __init__(self, settings: Settings, game: str) -> None:
        super().__init__()
        self.settings = settings.section(f"packs/{game}")
        self._play = settings.section(f"{game}/play")
        self._grouped = False
        self.rows = QFormLayout(self)
        self.rows.setContentsMargins(0, 0, 0, 0)
        self.rows.setVerticalSpacing(GAP)
        self.rows.setHorizontalSpacing(MARGIN)
        self.rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.seed = field(tr("Seed of the first puzzle"))
        self.seed.setText(self.settings.get("seed", str(new_seed()), _parse_seed))
        self.settings.put("seed", self.seed.text())
        self.settings.keep_text("seed", self.seed, _parse_seed)
        self.seed.textChanged.connect(self.changed)
        self.sharing = Switch(
            tr("Sheets"), {"different": tr("Different"), "same": tr("All the same")}
        )

    @property
    def level_names(self) -> dict[int, str]:
        """Those that a group may have. A list has none."""
        raise NotImplementedError

    def worksheet(self) -> Worksheet[Any]:
        raise NotImplementedError

    def puzzle_painter(self) -> PuzzlePainter[Any]:
        raise NotImplementedError

    def show_level(self, *, grouped: bool) -> None:
        """Its own choice of level gives way while the groups have theirs."""
        self._grouped = grouped

    def pack(self, roster: Roster) -> Pack[Any]:
        """Raises InputError for choices that make none."""
        for box in self.findChildren(NumberBox):
            if box.isEnabledTo(self):
                box.check()
        same = self.sharing.currentData() == "same"
        return Pack(self.worksheet(), roster, _parse_seed(self.seed.text()), same)

    def _add_number(self, key: str, name: str, low: int, first: int, high: int) -> NumberBox:
        box = number_box(name, low, first, high)
        box.floats_note = False
        self.settings.keep_number(key, box)
        self.settings.put(key, box.value())
        box.valueChanged.connect(self.changed)
        box.doubted.connect(self.changed)
        self.rows.addRow(Text(name), box)
        return box

    def _add_choice(self, key: str, control: QComboBox | Switch) -> None:
        self.settings.keep_choice(key, control)
        self.settings.put(key, control.currentData())
        control.currentIndexChanged.connect(self.changed)
        self.rows.addRow(Text(control.accessibleName()), control)


class SetForm(WorksheetForm):
    level_words = sheets.SET_LEVEL_WORDS

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings, "set")
        self.mode = choice(tr("Level"), {key: name.shown() for key, name in sheets.MODES.items()})
        self.mode.setCurrentIndex(self.mode.findData("puzzle"))
        self._add_choice("mode", self.mode)
        sets = self._play.get("sets", DEFAULT_SETS, lambda sets: 0 <= sets <= MOST_SETS)
        self.sets = self._add_number("sets", tr("Sets to find"), 0, sets, MOST_SETS)
        most = sheets.MOST_ON_A_PAGE
        self.per_page = self._add_number("puzzles", tr("Puzzles on a page"), 1, most, most)
        self._add_choice("sheets", self.sharing)
        self.ink = Switch(tr("Cards"), {"black": tr("Black and white"), "colour": tr("Colour")})
        self._add_choice("ink", self.ink)

    @property
    def level_names(self) -> dict[int, str]:
        return {level: sheets.level_name(level).shown() for level in LEVELS}

    def show_level(self, *, grouped: bool) -> None:
        super().show_level(grouped=grouped)
        self.sets.setEnabled(self.mode.currentData() == "puzzle" and not grouped)
        for control in (self.mode, self.sets):
            self.rows.setRowVisible(control, not grouped)

    def worksheet(self) -> sheets.SetWorksheet:
        mode = self.mode.currentData()
        return sheets.SetWorksheet(mode, self.sets.value(), self.per_page.value())

    def puzzle_painter(self) -> SetPuzzlePainter:
        return SetPuzzlePainter(inks() if self.ink.currentData() == "colour" else None)


class CountdownForm(WorksheetForm):
    def __init__(self, settings: Settings, playlist: Playlist | None = None) -> None:
        super().__init__(settings, "countdown")
        source = self.settings.get("source", self._play.get("rounds", RoundSource()))
        source = source.with_playlist(playlist) if playlist else source
        self.picker = GamePicker(settings, source, stacked=True)
        self._keep(source)
        self.picker.changed.connect(self._keep)
        self.rows.addRow(Text(tr("Rounds")), self.picker)
        usual, most = worksheet.USUAL_ON_A_PAGE, worksheet.MOST_ON_A_PAGE
        self.per_page = self._add_number("rounds", tr("Rounds on a page"), 1, usual, most)
        self._add_choice("sheets", self.sharing)

    def _keep(self, source: RoundSource) -> None:
        self.settings.put("source", source)
        self.changed.emit()

    @property
    def level_names(self) -> dict[int, str]:
        levels = () if self.picker.source.playlist else LEVELS
        return {level: Selection(level).label.shown() for level in levels}

    def show_level(self, *, grouped: bool) -> None:
        super().show_level(grouped=grouped)
        self.picker.level.setHidden(grouped or bool(self.picker.source.playlist))

    def worksheet(self) -> worksheet.CountdownWorksheet:
        source = self.picker.source
        if self._grouped:
            source = replace(source, selection=Selection())
        return worksheet.CountdownWorksheet(source, self.per_page.value())

    def puzzle_painter(self) -> RoundPainter:
        return RoundPainter()
