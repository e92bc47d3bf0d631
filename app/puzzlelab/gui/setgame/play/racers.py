"""The racers: choosing them, and their scores and keys."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from puzzlelab.common.figures import integer
from puzzlelab.common.text import LONGEST_NAME
from puzzlelab.common.wording import tr
from puzzlelab.gui.shell.history import play_history
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.widgets.controls import ProgressBar, choice, field
from puzzlelab.gui.widgets.dropdown import Dropdown
from puzzlelab.gui.widgets.labels import Line, Text, heading, restyle
from puzzlelab.gui.widgets.layouts import RIGHT, column, row
from puzzlelab.gui.widgets.theme import GAP, SMALL, sized
from puzzlelab.setgame.play.progress import sets_found_alone
from puzzlelab.setgame.play.race import (
    FEWEST_RACERS,
    MOST_RACERS,
    PACES,
    Race,
    Racer,
    own_pace,
    seating,
)
from puzzlelab.storage.players import FIRST_PLAYER

CALL_KEYS = "1047"
"""Of the people, in turn. No card has a key in the number row, and the first two are far apart."""
_AT_FIRST = ("person", "medium", "nobody", "nobody")


class RacerPicker(Dropdown):
    changed = Signal()

    def __init__(self, settings: Settings) -> None:
        super().__init__(tr("Who races"))
        kinds = {
            "person": tr("A person"),
            "slow": tr("Computer: slow"),
            "medium": tr("Computer: medium"),
            "fast": tr("Computer: fast"),
            "yours": tr("Computer: your pace"),
        }
        self.kinds, self.names, grid = [], [], QGridLayout()
        grid.setSpacing(GAP)
        for seat, first in enumerate(_AT_FIRST):
            title = tr("Player {number:n}", number=seat + 1)
            kind = choice(title, kinds | ({} if seat < FEWEST_RACERS else {"nobody": tr("Nobody")}))
            kind.setCurrentIndex(kind.findData(first))
            name = field(tr("Name of player {number:n}", number=seat + 1), hint=tr("Name"))
            name.setMaxLength(LONGEST_NAME)
            settings.keep_choice(f"racer_{seat + 1}", kind)
            settings.keep_text(f"racer_{seat + 1}_name", name, lambda _: None)
            kind.currentIndexChanged.connect(self._follow)
            name.textChanged.connect(self._follow)
            grid.addWidget(kind, seat, 0)
            grid.addWidget(name, seat, 1)
            self.kinds.append(kind)
            self.names.append(name)
        note = tr(
            "A race that has begun keeps its players. "
            "Your pace is taken as medium until you have found ten sets alone."
        )
        self.fill(column(grid, Text(note, "muted", wrap=True)))
        self._follow()

    def _follow(self) -> None:
        for kind, name in zip(self.kinds, self.names, strict=True):
            name.setEnabled(kind.currentData() != "nobody")
        self.changed.emit()

    def racers(self) -> list[Racer]:
        kinds, paces = [box.currentData() for box in self.kinds], dict(PACES)
        if "yours" in kinds:
            paces["yours"] = own_pace(sets_found_alone(play_history()))
        racers = [
            Racer(name.text(), paces.get(kind))
            for kind, name in zip(kinds, self.names, strict=True)
            if kind != "nobody"
        ]
        player = play_history().player
        return racers if player == FIRST_PLAYER else seating(player.name, racers)


class RacerRow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.points, self.name = heading("", 1.6), sized(Line(), 1.15, bold=True)
        self.points.setAlignment(RIGHT)
        self.pace = Text(role="muted")
        self.key = QPushButton()
        self.key.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the cards keep the arrows and Space
        self.time_left = ProgressBar()
        self.time_left.setAccessibleName(tr("Time left to pick"))
        policy = self.time_left.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.time_left.setSizePolicy(policy)
        line = row(self.points, (self.name, 1), self.pace, self.key)
        self.setLayout(column(line, self.time_left, spacing=1))

    def show_racer(self, race: Race, racer: int) -> None:
        name, pace = race.name(racer).shown(), race.racers[racer].pace
        calling = race.call is not None and race.call.racer == racer
        self.points.setText(integer(race.score(racer).points))
        self.points.setMinimumWidth(self.points.fontMetrics().horizontalAdvance("00"))
        self.name.setText(name)
        self.pace.setVisible(pace is not None)
        self.key.setVisible(pace is None and race.stage != "over")
        if pace is None:
            key = CALL_KEYS[race.people.index(racer)]
            self.key.setText(tr("Set! ({key})", key=key))
            self.key.setAccessibleName(tr("{name} calls “Set!”", name=name))
            self.key.setToolTip(tip := tr("Call “Set!”. Key: {key}", key=key))
            self.key.setAccessibleDescription(tip)
            restyle(self.key, "role", "primary" if calling else "")
        else:
            self.pace.setText(tr("{seconds:n} s a set", seconds=round(pace)))
        self.time_left.setVisible(calling)
        if calling:
            self.time_left.set_share(race.share_left)


class RaceBoard(QWidget):
    called = Signal(int)
    """With the racer whose button was pressed."""

    def __init__(self) -> None:
        super().__init__()
        self.rows = [RacerRow() for _ in range(MOST_RACERS)]
        for racer, each in enumerate(self.rows):
            each.key.pressed.connect(lambda racer=racer: self.called.emit(racer))
        self.setLayout(column(*self.rows, spacing=SMALL // 2))

    def show_race(self, race: Race) -> None:
        for racer, each in enumerate(self.rows):
            each.setVisible(racer < len(race.racers))
            if racer < len(race.racers):
                each.show_racer(race, racer)
