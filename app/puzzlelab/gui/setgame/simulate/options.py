"""What a simulation is asked to do: the experiments, and the options folded under them."""

from dataclasses import dataclass

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from puzzlelab.common import figures
from puzzlelab.common.errors import InputError
from puzzlelab.common.seeds import parse_optional_seed
from puzzlelab.common.text import parse_number
from puzzlelab.gui.setgame.simulate.plots import experiments, title
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.widgets.controls import Fold, Problem, Switch, Text, column, field, holder
from puzzlelab.gui.widgets.theme import GAP, SMALL
from puzzlelab.setgame.notation import parse_sizes
from puzzlelab.setgame.simulation.experiments import DEFAULT_SIZES, Experiment
from puzzlelab.setgame.simulation.runs import MOST_TRIALS

_TIPS = {
    "opening": "Shuffle, and look at the first cards",
    "game_first": "Play whole games, always taking the first set in the order dealt",
    "after_no_set": "Only layouts that held no set before their last three cards",
    "game_random": "Play whole games, taking any of the sets at random",
}


def _parse_trials(text: str) -> int:
    return parse_number(text, "The number of trials", 1, MOST_TRIALS)


@dataclass(frozen=True)
class Plan:
    seed: int | None
    trials: int
    sizes: tuple[int, ...]


class SimulateOptions(QWidget):
    changed = Signal()

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.boxes = {
            key: QCheckBox(title(each)) for key, each in experiments(DEFAULT_SIZES).items()
        }
        self.seed = field("Seed", hint="new each time")
        self.trials = field("Trials", figures.integer(1_000_000))
        self.sizes = field("Layout sizes", ", ".join(map(str, DEFAULT_SIZES)))
        self.pace = Switch("Pace", {"watch": "Watch", "full": "Full speed"})
        self.problem = Problem()

        ticks = QGridLayout()
        ticks.setSpacing(0)
        for index, (key, box) in enumerate(self.boxes.items()):
            box.setChecked(index < 2)
            box.setToolTip(_TIPS[key])
            ticks.addWidget(box, *divmod(index, 2))
            settings.keep_toggle(key, box)
            box.toggled.connect(self.changed)
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(SMALL)
        grid.setHorizontalSpacing(GAP)
        named = {"Trials": self.trials, "Seed": self.seed, "Sizes": self.sizes, "Pace": self.pace}
        for index, (name, widget) in enumerate(named.items()):
            grid.addWidget(Text(name, "muted"), index // 2, 2 * (index % 2))
            grid.addWidget(widget, index // 2, 2 * (index % 2) + 1)
        self.folded = holder(column(grid, self.problem))
        self.fold = Fold("Options", self.folded)
        self.setLayout(column(ticks))

        self._parsers = {
            self.seed: parse_optional_seed,
            self.trials: _parse_trials,
            self.sizes: parse_sizes,
        }
        for key, (each, parse) in zip(
            ("seed", "trials", "sizes"), self._parsers.items(), strict=True
        ):
            settings.keep_text(key, each, parse)
            each.editingFinished.connect(self.read)
        settings.keep_choice("pace", self.pace)
        self.pace.currentIndexChanged.connect(self.changed)
        self.plan = self._parse()
        """The last options that made sense."""

    def _parse(self) -> Plan:
        return Plan(
            self.problem.read(self.seed, parse_optional_seed),
            self.problem.read(self.trials, _parse_trials),
            self.problem.read(self.sizes, parse_sizes),
        )

    def read(self) -> bool:
        """Take in the fields, or say what is wrong with one."""
        try:
            plan = self._parse()
        except InputError:
            self.fold.setChecked(True)
            return False
        self.problem.dismiss()
        if plan != self.plan:
            self.plan = plan
            self.changed.emit()
        return True

    @property
    def ticked(self) -> list[Experiment]:
        available = experiments(self.plan.sizes)
        return [available[key] for key, box in self.boxes.items() if box.isChecked()]

    @property
    def tallied_sizes(self) -> list[int]:
        sizes = {n for each in self.ticked for n in each.tallied_sizes}
        return sorted(sizes or self.plan.sizes)
