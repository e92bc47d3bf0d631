"""How play went: the time against the best, or who won, and how long each set took."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from puzzlelab.common.figures import decimal, integer
from puzzlelab.common.wording import ntr, tr
from puzzlelab.gui.setgame.groups import draw_group, place_group
from puzzlelab.gui.widgets.canvas import Canvas, rounded, write
from puzzlelab.gui.widgets.labels import Line, Text
from puzzlelab.gui.widgets.layouts import LEFT, RIGHT, column, panel
from puzzlelab.gui.widgets.screen_reader import announce
from puzzlelab.gui.widgets.theme import GAP, colours, em, headline, sized
from puzzlelab.setgame.play.game import SetGame, Spent, TimedMove, laps, time_text
from puzzlelab.setgame.play.race import Race

_WIDEST_BAR, _ROOM_FOR_A_FIGURE = 4.5, 1.3
"""Widths, in heights of a line of text."""


def _lap_text(number: int, spent: Spent) -> str:
    notes = [
        time_text(spent.seconds).shown(),
        spent.hints and ntr("{count:n} hint", "{count:n} hints", spent.hints),
        spent.mistakes and ntr("{count:n} mistake", "{count:n} mistakes", spent.mistakes),
    ]
    return tr("Set {number:n}: {notes:and}", number=number, notes=list(filter(None, notes)))


class LapChart(Canvas):
    """A bar for each set, with the slowest set's cards above."""

    def __init__(self) -> None:
        super().__init__(tr("Seconds for each set"))
        self.laps: Sequence[TimedMove] = ()

    def show_laps(self, sets: Sequence[TimedMove]) -> None:
        self.laps = sets
        self.describe(*(_lap_text(number, spent) for number, (_, spent) in enumerate(sets, 1)))

    def draw(self, painter: QPainter) -> None:
        times = [spent.seconds for _, spent in self.laps]
        if not self.laps:
            write(painter, QRectF(self.rect()), tr("There is no set here."), colours().muted, em(1))
        if not any(times):
            return
        slowest, line, muted = times.index(max(times)), em(1), colours().muted
        self._draw_heading(painter, self.laps[slowest])
        width = min(em(_WIDEST_BAR), self.width() / len(times))
        left, floor = (self.width() - width * len(times)) / 2, self.height() - 2.2 * line
        every = math.ceil(em(_ROOM_FOR_A_FIGURE) / width)
        for index, (_, spent) in enumerate(self.laps):
            height = max(2, (floor - 3.5 * line - GAP) * times[index] / times[slowest])
            slot = QRectF(left + index * width, floor - height, width, height)
            above = QRectF(slot.center().x() - line, slot.top() - line, 2 * line, line)
            below = above.translated(0, height + 1.1 * line)
            if (index + 1) % every == 0:
                write(painter, below, integer(index + 1), muted, 0.65 * line)
            bar = slot.adjusted(0.14 * width, 0, -0.14 * width, 0)
            rounded(painter, bar, min(4, width / 6), colours().series[index == slowest])
            if every == 1 or index == slowest:
                figure = decimal(spent.seconds, int(width > 2 * line or spent.seconds < 10))
                write(painter, above, figure, colours().text, 0.7 * line)
            signs = "?" * bool(spent.hints) + "!" * bool(spent.mistakes)
            write(painter, below.translated(0, line), signs, colours().bad, 0.85 * line, bold=True)

    def _draw_heading(self, painter: QPainter, slowest: TimedMove) -> None:
        line, muted = em(1), colours().muted
        picture = QRectF(0, GAP, 3 * line * (2 * len(slowest.cards) - 3), 2 * line)
        picture.moveRight(self.width() - 1)
        draw_group(painter, place_group(picture, len(slowest.cards)), slowest.cards)
        words = QRectF(0, GAP, picture.left() - GAP, line)
        write(painter, words.translated(0, line / 2), tr("Slowest"), muted, 0.8 * line, align=RIGHT)
        words.setWidth(words.width() - 4.5 * line)
        write(painter, words, tr("Seconds for each set"), colours().text, 0.8 * line, align=LEFT)
        if any(spent != Spent(spent.milliseconds) for _, spent in self.laps):
            legend = tr("“?” marks a hint, and “!” a mistake")
            write(painter, words.translated(0, line), legend, muted, 0.8 * line, align=LEFT)


class RaceLanes(Canvas):
    """A lane for each racer, with a bar for the time of each set that they took."""

    def __init__(self) -> None:
        super().__init__(tr("Seconds for each set"))
        self._labels: list[tuple[str, str]] = []
        self._bars: list[tuple[int, float]] = []

    def show_race(self, race: Race) -> None:
        self._labels = []
        for racer in range(len(race.racers)):
            sets, wrong = race.score(racer)
            calls = ntr("{count:n} wrong call", "{count:n} wrong calls", wrong)
            tally = f"{race.variant.amount(sets).shown()}, {calls}"
            self._labels.append((race.name(racer).shown(), tally))
        times = (spent.seconds for _, spent in laps(race.moves))
        self._bars = list(zip(race.takers, times, strict=True))
        said = (tr("{name}: {value}", name=name, value=tally) for name, tally in self._labels)
        self.describe(*said)

    def draw(self, painter: QPainter) -> None:
        if not self._bars:
            return
        line, muted, left = em(1), colours().muted, min(em(9), self.width() / 3)
        title = QRectF(left, 0, self.width() - left, line)
        write(painter, title, self.accessibleName(), muted, 0.8 * line, align=LEFT)
        lane = (self.height() - line - 1) / len(self._labels)
        for racer, (name, tally) in enumerate(self._labels):
            floor = line + (racer + 1) * lane
            words = QRectF(0, floor - 2.1 * line, left - GAP, line)
            write(painter, words, name, colours().text, 0.9 * line, bold=True, align=LEFT)
            write(painter, words.translated(0, line), tally, muted, 0.75 * line, align=LEFT)
            rounded(painter, QRectF(0, floor, self.width(), 1), 0, colours().line)
        width = title.width() / len(self._bars)
        longest = max(seconds for _, seconds in self._bars) or 1
        for index, (racer, seconds) in enumerate(self._bars):
            height = max(2, (lane - 1.2 * line) * seconds / longest)
            slot = QRectF(left + index * width, line + (racer + 1) * lane - height, width, height)
            bar = slot.adjusted(0.14 * width, 0, -0.14 * width, 0)
            rounded(painter, bar, min(4, width / 6), colours().series[racer])
            above = QRectF(slot.left(), slot.top() - line, width, line)
            write(painter, above, decimal(seconds, 0), colours().text, 0.65 * line)


class GameSummary(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.time = headline(Text(), 4.0)
        self.standing = sized(Text(wrap=True).announcing(), 1.3, bold=True)
        self.winner = headline(Line(), 2.6)
        self.laps, self.lanes = LapChart(), RaceLanes()
        headlines = column(self.time, self.winner, self.standing, spacing=0)
        self.setLayout(column(panel(headlines, (self.laps, 1), (self.lanes, 1))))

    def show_game(self, game: SetGame) -> None:
        seconds, racing = game.spent.seconds, isinstance(game, Race)
        for alone, raced in ((self.time, self.winner), (self.laps, self.lanes)):
            alone.setVisible(not racing)
            raced.setVisible(racing)
        if isinstance(game, Race):
            self.winner.setText(game.result.shown())
            announce(self.winner, self.winner.text())
            self.standing.say(tr("The race took {time}.", time=time_text(seconds)), "muted")
            self.lanes.show_race(game)
            return
        self.time.setText(time_text(seconds).shown())
        if game.standing:
            message = game.standing.message(seconds)
            self.standing.say(message.text.shown(), message.tone)
        self.laps.show_laps(laps(game.moves))
