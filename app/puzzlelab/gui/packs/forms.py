"""What there is to choose about each game's class pack. All of it is remembered."""

import math
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QWidget

from puzzlelab.common.numerals import parse_number
from puzzlelab.common.packs import MOST_PUPILS, USUAL_PUPILS, Pack, Paper, Recipe
from puzzlelab.common.seeds import LARGEST_SEED, new_seed
from puzzlelab.common.wording import phrase, tr
from puzzlelab.countdown.play import worksheet
from puzzlelab.countdown.play.rounds import Game, Grade
from puzzlelab.countdown.play.selection import BY_LEVEL, DRILLS, Selection
from puzzlelab.gui.packs.countdown_design import CountdownDesign
from puzzlelab.gui.packs.pages import Design, local_paper
from puzzlelab.gui.packs.set_design import SetDesign
from puzzlelab.gui.setgame.painter import inks
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.widgets.controls import Switch, choice, field, number_box
from puzzlelab.gui.widgets.labels import Text
from puzzlelab.gui.widgets.number_box import NumberBox
from puzzlelab.gui.widgets.theme import GAP, MARGIN
from puzzlelab.setgame.play import sheets
from puzzlelab.setgame.play.deals import MOST_SETS
from puzzlelab.setgame.play.puzzles import DEFAULT_SETS


def parse_seed(text: str) -> int:
    return parse_number(text, phrase("The seed"), 0, LARGEST_SEED)


def _is_class_size(count: int) -> bool:
    return 0 < count <= MOST_PUPILS


class Form(QWidget):
    changed = Signal()

    def __init__(self, settings: Settings, game: str, old_per_page: int) -> None:
        super().__init__()
        self.settings = settings.section(f"packs/{game}")
        self._shared = settings.section("packs")
        self._play = settings.section(f"{game}/play")
        self._old_count = self._play.get("worksheet", 0, _is_class_size)
        """The puzzles in a worksheet, if a release that had those stored a number."""
        self.rows = QFormLayout(self)
        self.rows.setContentsMargins(0, 0, 0, 0)
        self.rows.setVerticalSpacing(GAP)
        self.rows.setHorizontalSpacing(MARGIN)
        self.rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._boxes: list[NumberBox] = []
        self._old_pages = math.ceil(self._old_count / old_per_page)
        self.seed = field(tr("Seed of the first puzzle"))
        self.seed.setText(self.settings.get("seed", str(new_seed()), parse_seed))
        self.settings.put("seed", self.seed.text())
        self.settings.keep_text("seed", self.seed, parse_seed)
        self.seed.textChanged.connect(self.changed)

    def recipe(self) -> Recipe[Any]:
        raise NotImplementedError

    def design(self) -> Design[Any]:
        raise NotImplementedError

    def pack(self) -> Pack[Any]:
        """Raises InputError for choices that make none."""
        for box in self._boxes:
            if box.isEnabledTo(self):
                box.check()
        same = self.sharing.currentData() == "same"
        return Pack(self.recipe(), self.pupils.value(), parse_seed(self.seed.text()), same)

    def recall_class(self) -> None:
        """Both games are for the same pupils, on the same paper."""
        self.pupils.setValue(self._shared.get("pupils", self.pupils.value(), _is_class_size))
        self._shared.put("pupils", self.pupils.value())
        paper = self._shared.get("paper", self.paper.currentData(), self.paper.buttons.__contains__)
        self.paper.choose(paper)

    def confirm(self) -> None:
        for box in self._boxes:
            box.interpretText()
            box.editingFinished.emit()

    def _add_class(self, pupils: int) -> None:
        self.pupils = self._add_number("pupils", tr("Pupils"), 1, pupils, MOST_PUPILS)
        self.pupils.valueChanged.connect(lambda count: self._shared.put("pupils", count))
        self.sharing = Switch(
            tr("Sheets"), {"different": tr("Different"), "same": tr("All the same")}
        )
        self._add_choice("sheets", self.sharing, "different")

    def _add_paper(self) -> None:
        """Both games share it, and it follows the locale until it is chosen."""
        self.paper = Switch(tr("Paper"), {Paper.A4.value: "A4", Paper.LETTER.value: tr("Letter")})
        self.paper.choose(local_paper().value)
        self._shared.keep_choice("paper", self.paper)
        self.paper.currentIndexChanged.connect(self.changed)
        self.rows.addRow(Text(tr("Paper")), self.paper)

    def _add_number(self, key: str, name: str, low: int, first: int, high: int) -> NumberBox:
        """`first` serves until something is stored, which is at once: a pack must stay the same
        when Play's choices change, or its key could not be printed later."""
        box = number_box(name, low, first, high)
        box.floats_note = False
        self.settings.keep_number(key, box)
        self.settings.put(key, box.value())
        box.valueChanged.connect(self.changed)
        box.doubted.connect(self.changed)
        self._boxes.append(box)
        self.rows.addRow(Text(name), box)
        return box

    def _add_choice(self, key: str, control: QComboBox | Switch, first: str) -> None:
        keys = [control.itemData(index) for index in range(control.count())]
        control.setCurrentIndex(keys.index(first) if first in keys else 0)
        self.settings.keep_choice(key, control)
        self.settings.put(key, control.currentData())
        control.currentIndexChanged.connect(self._follow)
        self.rows.addRow(Text(control.accessibleName()), control)

    def _follow(self) -> None:
        self.changed.emit()


class SetForm(Form):
    def __init__(self, settings: Settings) -> None:
        most = sheets.MOST_ON_A_PAGE
        super().__init__(settings, "set", most)
        self._add_class(self._old_pages or USUAL_PUPILS)
        self.mode = choice(tr("Level"), {key: name.shown() for key, name in sheets.MODES.items()})
        self._add_choice("mode", self.mode, "puzzle")
        sets = self._play.get("sets", DEFAULT_SETS, lambda sets: 0 <= sets <= MOST_SETS)
        self.sets = self._add_number("sets", tr("Sets to find"), 0, sets, MOST_SETS)
        puzzles = min(self._old_count or most, most)
        self.per_page = self._add_number("puzzles", tr("Puzzles on a page"), 1, puzzles, most)
        self.ink = Switch(tr("Cards"), {"black": tr("Black and white"), "colour": tr("Colour")})
        self._add_choice("ink", self.ink, "black")
        self._add_paper()
        self._follow()

    def _follow(self) -> None:
        self.sets.setEnabled(self.mode.currentData() == "puzzle")
        super()._follow()

    def recipe(self) -> sheets.SetRecipe:
        return sheets.SetRecipe(self.mode.currentData(), self.sets.value(), self.per_page.value())

    def design(self) -> SetDesign:
        return SetDesign(self.recipe(), inks() if self.ink.currentData() == "colour" else None)


class CountdownForm(Form):
    def __init__(self, settings: Settings) -> None:
        usual, most = worksheet.USUAL_ON_A_PAGE, worksheet.MOST_ON_A_PAGE
        super().__init__(settings, "countdown", usual)
        on_one_page = self._old_count <= most
        self._add_class(USUAL_PUPILS if on_one_page else self._old_pages)
        selections = (Selection(), *BY_LEVEL, *DRILLS, *map(Selection, Grade))
        self.level = choice(tr("Level"), dict.fromkeys(map(Selection.to_json, selections), ""))
        self.level.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.level.setMinimumContentsLength(16)
        self.tiles = choice(tr("Tiles"), {game.value: game.label.shown() for game in Game})
        self.level.currentIndexChanged.connect(self._suit_tiles)
        level = self._play.get("selection", "") or self._play.get("level", Selection().to_json())
        self._add_choice("level", self.level, level)
        self._add_choice("tiles", self.tiles, self._play.get("game", Game.ONE_LARGE.value))
        rounds = self._old_count if self._old_count and on_one_page else usual
        self.per_page = self._add_number("rounds", tr("Rounds on a page"), 1, rounds, most)
        self._add_paper()
        self._follow()

    def _suit_tiles(self) -> None:
        game = Selection.from_json(self.level.currentData()).game_for(
            Game(self.tiles.currentData())
        )
        with QSignalBlocker(self):
            self.tiles.setCurrentIndex(self.tiles.findData(game.value))

    def _follow(self) -> None:
        for index in range(self.level.count()):
            selection = Selection.from_json(self.level.itemData(index))
            self.level.setItemText(index, selection.label(Game(self.tiles.currentData())).shown())
        self.level.view().setMinimumWidth(self.level.view().sizeHintForColumn(0) + 2 * MARGIN)
        super()._follow()

    def recipe(self) -> worksheet.CountdownRecipe:
        selection = Selection.from_json(self.level.currentData())
        game = Game(self.tiles.currentData())
        return worksheet.CountdownRecipe(game, selection, self.per_page.value())

    def design(self) -> CountdownDesign:
        return CountdownDesign(self.recipe())
