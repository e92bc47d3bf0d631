"""The strip above the views: a tab for each game, a switch for its views, and announcements."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QTabBar

from puzzlelab.common.wording import phrase_as, tr
from puzzlelab.gui.shell.players import PlayerBar
from puzzlelab.gui.widgets.controls import ProgressBar, Switch, button
from puzzlelab.gui.widgets.labels import Line
from puzzlelab.gui.widgets.layouts import RIGHT, holder, row
from puzzlelab.gui.widgets.theme import MARGIN, SMALL, sized


class Header(QFrame):
    view_chosen = Signal()
    host_requested = Signal()
    cancelled = Signal()
    presentation_left = Signal()

    def __init__(self, games: Mapping[str, Mapping[str, str]], players: PlayerBar) -> None:
        """`games` gives, under each game's name, the names of its views by their keys."""
        super().__init__()
        self.setObjectName("header")
        self._players = players
        self.tabs = sized(QTabBar(drawBase=False, expanding=False), 1.15, bold=True)
        self.tabs.setAccessibleName(phrase_as("Set or Countdown", "Game").shown())
        self.tabs.setUsesScrollButtons(False)
        self.switches = [Switch(tr("Views of {game}", game=game), games[game]) for game in games]
        for game, switch in zip(games, self.switches, strict=True):
            self.tabs.addTab(game)
            switch.currentIndexChanged.connect(self.view_chosen)
        self.tabs.currentChanged.connect(self.view_chosen)
        self.announcement = Line().announcing()
        self.announcement.setAlignment(RIGHT)
        self.announcement.elision = Qt.TextElideMode.ElideMiddle
        self._announcing = QTimer(self, singleShot=True, interval=4000)
        self._announcing.timeout.connect(lambda: self.announcement.say(""))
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
        controls = row(players, *self.switches, self.host_button)
        self._switches = holder(controls)
        self._switches.setContentsMargins(0, 0, 0, SMALL)
        parts = (self.tabs, (self.announcement, 1), self._busy, self._switches, self.leave_button)
        bar = row(*parts, spacing=MARGIN)
        bar.setContentsMargins(MARGIN, 0, MARGIN, 1)
        self._layouts = controls, bar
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
        self.announcement.say(message, "news")
        self._announcing.start()

    def show_busy(self, message: str) -> None:
        """What is being done, until this is called with no message."""
        self._announcing.stop()
        self._progress.setMaximum(0 if message else 1)  # with no range it moves to and fro
        self._busy.setVisible(bool(message))
        self.announcement.say(message)

    def event(self, event: QEvent) -> bool:
        """The players have the room that the announcement leaves, once all else is laid out."""
        laid_out = event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest)
        if laid_out and self._players.isVisibleTo(self):
            needed = self.announcement.sizeHint().width() if self.announcement.text() else 1
            self._players.fit_in(self._players.width() + self.announcement.width() - needed)
            for layout in self._layouts:  # at once, or the old widths would be painted first
                layout.activate()
        return super().event(event)
