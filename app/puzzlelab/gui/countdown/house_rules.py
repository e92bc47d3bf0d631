"""The dialog in which any game of Countdown can be described, and named."""

from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QFormLayout, QLayout, QWidget

from puzzlelab.common.errors import InputError
from puzzlelab.common.text import one_line
from puzzlelab.common.wording import tr
from puzzlelab.countdown.rounds.draw import own_cuts
from puzzlelab.countdown.rounds.game import (
    MOST_LARGE,
    SIZES,
    Game,
    Large,
    read_large_tiles,
    read_targets,
    so_many_large,
)
from puzzlelab.gui.countdown.rule_controls import RuleControls
from puzzlelab.gui.shell.worker import Job, stop_all
from puzzlelab.gui.widgets.controls import Switch, button, choice, field
from puzzlelab.gui.widgets.labels import Problem, Text
from puzzlelab.gui.widgets.layouts import column, row
from puzzlelab.gui.widgets.theme import GAP, MARGIN, appearance, em

_COUNTS: tuple[Large, ...] = (*range(MOST_LARGE + 1), "mix", "chance")


class HouseRulesDialog(QDialog):
    agreed = Signal(object)
    forgotten = Signal(object)

    def __init__(self, parent: QWidget, game: Game) -> None:
        super().__init__(parent)
        appearance().dress(self)
        self.setWindowTitle(tr("House rules"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._game = self._wanted = game
        self.tiles = Switch(tr("Tiles in a round"), {size: str(size) for size in SIZES})
        self.tiles.choose(game.size)
        large_tiles = " ".join(map(str, game.large_tiles))
        self.large_tiles = field(tr("Large tiles"), large_tiles, tr("none"))
        counts = {each: so_many_large(each).shown() for each in _COUNTS}
        self.large = choice(tr("Large in a round"), counts)
        self.large.setCurrentIndex(_COUNTS.index(game.large))
        self.targets = field(tr("Targets"), "–".join(map(str, dict.fromkeys(game.targets))))
        self.controls = RuleControls()
        self.controls.show_rules(game.rules)
        self.name = field(tr("Name"), game.name, tr("to keep them in the menu"))
        self.problem, self.trying = Problem(), Job(self)
        self.use_button = button(tr("Use these rules"), self._try, "primary")
        self.use_button.setDefault(True)
        self.forget_button = button(tr("Forget"), self._forget)

        form = QFormLayout()
        form.setSpacing(GAP)
        parts = self.tiles, self.large_tiles, self.large, self.targets, self.controls, self.name
        for part in parts:
            form.addRow(Text(part.accessibleName()), part)
        buttons = row(self.forget_button, None, button(tr("Cancel"), self.reject), self.use_button)
        layout = column(form, self.problem, None, buttons, spacing=MARGIN)
        layout.setContentsMargins(*[MARGIN] * 4)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)  # so it grows for a problem
        self.setLayout(layout)
        self.name.setMinimumWidth(em(16))
        self.forget_button.setVisible(bool(game.name))

        self.large_tiles.textEdited.connect(self._suit_count)
        self.trying.refused.connect(self.problem.report)
        self.trying.ended.connect(lambda: self.use_button.setText(tr("Use these rules")))
        self.trying.finished.connect(self._agree)
        self.finished.connect(lambda: stop_all(self))

    def _suit_count(self, text: str) -> None:
        """Large tiles that are never drawn would be no use, and none cannot be drawn."""
        if not (text.strip() and self.large.currentData()):
            self.large.setCurrentIndex(_COUNTS.index(int(bool(text.strip()))))

    def _read(self) -> Game:
        game = self._game.adjusted(
            large=self.large.currentData(),
            size=self.tiles.currentData(),
            large_tiles=self.problem.read(self.large_tiles, read_large_tiles),
            targets=self.problem.read(self.targets, read_targets),
            rules=self.controls.rules,
        )
        game.check_reach(game.targets[-1])
        return replace(game, name=one_line(self.name.text()))

    def _try(self) -> None:
        """A sample of its rounds shows whether any can be solved."""
        self.problem.dismiss()
        try:
            self._wanted = self._read()
        except InputError as error:
            if self.problem.isHidden():
                self.problem.report(error.shown())
        else:
            self.trying.start(own_cuts(self._wanted))
            self.use_button.setText(tr("Trying them…"))

    def _agree(self) -> None:
        self.agreed.emit(self._wanted)
        self.accept()

    def _forget(self) -> None:
        self.forgotten.emit(self._game)
        self.accept()
