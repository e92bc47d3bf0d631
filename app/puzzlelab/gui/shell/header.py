"""The strip above the views: a tab for each game, a switch for its views, and announcements."""

from collections.abc import Mapping

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QTabBar

from puzzlelab.common.wording import phrase_as, tr
from puzzlelab.gui.shell.players import PlayerButton
from puzzlelab.gui.widgets.controls import ProgressBar, Switch, button
from puzzlelab.gui.widgets.labels import Line
from puzzlelab.gui.widgets.layouts import RIGHT, holder, row
from puzzlelab.gui.widgets.theme import MARGIN, SMALL, sized


class Header(QFrame):
    view_chosen = Signal()
    host_requested = Signal()
    cancelled = Signal()
    presentation_left = Signal()

    def __init__(self, games: Mapping[str, Mapping[str, str]], player: PlayerButton) -> None:
        """`games` gives, under each game's name, the names of its views by their keys."""
        super().__init__()
        self.setObjectName("header")
        self._player = player
        self.tabs = sized(QTabBar(drawBase=False, expanding=False), 1.15, bold=True)
        self.tabs.setAccessibleName(phrase_as("Set or Countdown", "Game").shown())
        self.tabs.setUsesScrollButtons(False)
        self.switches = [Switch(tr("Views of {game}", game=game), games[game]) for game in games]
        for game, switch in zip(games, self.switches, strict=True):
            self.tabs.addTab(game)
            switch.currentIndexChanged.connect(self.view_chosen)
        self.tabs.currentChanged.connect(self.view_chosen)
        self.announcement = Line()
        self.announcement.setAlignment(RIGHT)
        self.announcement.elision = Qt.TextElideMode.ElideMiddle
        self._announcing = QTimer(self, singleShot=True, interval=4000)
        self._announcing.timeout.connect(lambda: self._say(""))
        self.cancel_button = button(tr("Cancel"), self.cancelled.emit, "chip", tr("Key: Esc"))
        self._progress = ProgressBar()
        self._progress.setFixedWidth(80)
        self._busy = holder(row(self._progress, self.cancel_button))
        self.leave_button = button(
            tr("Leave presentation"), self.presentation_left.emit, "quiet", "F11"
        )
        self.leave_button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        sized(self.leave_button, 0.8)
        self.host_button = button(
            tr("Host"), self.host_requested.emit, tip=tr("Host a match on a projector")
        )
        self._switches = holder(row(player, *self.switches, self.host_button))
        self._switches.setContentsMargins(0, 0, 0, SMALL)
        parts = (self.tabs, (self.announcement, 1), self._busy, self._switches, self.leave_button)
        bar = row(*parts, spacing=MARGIN)
        bar.setContentsMargins(MARGIN, 0, MARGIN, 1)
        self.setLayout(bar)
        self.present(False)
        self.show_busy("")

    @property
    def keys(self) -> list[str]:
        """Of the view that each game's tab shows."""
        return [switch.currentData() for switch in self.switches]

    @property
    def key(self) -> str:
        return self.keys[self.tabs.currentIndex()]

    def choose(self, key: str) -> None:
        """Quietly: `view_chosen` is for what the user does here."""
        with QSignalBlocker(self):
            for index, switch in enumerate(self.switches):
                if key in switch.buttons:
                    self.tabs.setCurrentIndex(index)
                    switch.choose(key)
                switch.setVisible(key in switch.buttons)
        self.host_button.setVisible(key.startswith("countdown/"))

    def present(self, on: bool) -> None:
        self.tabs.setVisible(not on)
        self._switches.setVisible(not on)
        self.leave_button.setVisible(on)

    def announce(self, message: str) -> None:
        self._say(message, "news")
        self._announcing.start()

    def show_busy(self, message: str) -> None:
        """What is being done, until this is called with no message."""
        self._announcing.stop()
        self._progress.setMaximum(0 if message else 1)  # with no range it moves to and fro
        self._busy.setVisible(bool(message))
        self._say(message)

    def _say(self, message: str, role: str = "") -> None:
        """In a narrow window, the player's button gives up its words while these need the room."""
        self.announcement.say(message, role)
        needed = self.announcement.fontMetrics().horizontalAdvance(message) + MARGIN
        if self._busy.isVisible():
            needed += self._busy.sizeHint().width() + MARGIN
        shared = self._player.mapTo(self, self._player.rect().topRight()) - self.announcement.pos()
        self._player.fit_in(shared.x() - needed if message and self._player.isVisible() else None)
