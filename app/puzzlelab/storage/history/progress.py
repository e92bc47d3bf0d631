"""What Progress shows, as plain data. Each game fills it in from the history."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from puzzlelab.common.wording import Phrase, nphrase, phrase
from puzzlelab.storage.history.entries import Entry
from puzzlelab.storage.history.store import Day, PlayHistory

RECENT = 300
"""Weak spots come from this many of the latest entries: a weakness can be outgrown."""

_FEWEST_DAYS = 5
"""With fewer days of play than this, the plot goes entry by entry."""
_MOST_POINTS = 120
_AVERAGED = 5


class Headline(NamedTuple):
    figure: Phrase | str
    """A dash, if empty."""
    label: Phrase


@dataclass(frozen=True)
class Spot:
    """How the player does at one kind of thing."""

    key: object
    """What the game needs in order to practise it."""
    label: Phrase
    figure: Phrase | str
    length: float
    """Of its bar, from 0 to 1."""


@dataclass(frozen=True)
class Breakdown:
    title: Phrase
    spots: Sequence[Spot]


@dataclass(frozen=True)
class Trend:
    title: Phrase
    """What is measured."""
    as_share: bool
    step: int
    """The days to a point, whose x is then the first day's ordinal. 0 if each is one entry."""
    x: Sequence[int]
    y: Sequence[float]
    counts: Sequence[int]
    """The entries behind each point."""

    @property
    def smoothed(self) -> list[float]:
        """The mean over the last few points, each weighed by its entries."""
        spans = (slice(max(0, end - _AVERAGED), end) for end in range(1, len(self.y) + 1))
        return [fmean(self.y[span], self.counts[span]) for span in spans]


@dataclass(frozen=True)
class Progress:
    headlines: Sequence[Headline]
    """Three to five."""
    trend: Trend
    breakdowns: Sequence[Breakdown]
    weakest: Spot | None = None
    missed: Sequence[Entry] | None = None
    """None in a game that has nothing to replay."""


def streaks(days: Sequence[date], today: date) -> tuple[int, int]:
    """The present run of days, which today need not be in yet, and the longest."""
    past = [day for day in days if day <= today]
    runs = [
        [day for _, day in run]
        for _, run in groupby(enumerate(past), lambda pair: pair[1].toordinal() - pair[0])
    ]
    alive = runs and today - runs[-1][-1] <= timedelta(1)
    return len(runs[-1]) if alive else 0, max(map(len, runs), default=0)


def streak_headline(history: PlayHistory, game: str, today: date) -> Headline:
    present, longest = streaks(history.dailies(game), today)
    label = phrase("Daily streak")
    if longest > present:
        label = phrase("Daily streak (best {longest:n})", longest=longest)
    return Headline(nphrase("{count:n} day", "{count:n} days", present), label)


def trend(days: Sequence[Day], recent: Sequence[Entry], title: Phrase, *, as_share: bool) -> Trend:
    """The entries' measures over time. `recent` has the newest first."""
    days = [day for day in days if day.measured]
    if len(days) < _FEWEST_DAYS:
        y = [entry.measure for entry in recent if entry.measure is not None][:_MOST_POINTS][::-1]
        last = sum(day.measured for day in days)
        return Trend(title, as_share, 0, range(last - len(y) + 1, last + 1), y, [1] * len(y))
    first, span = days[0].day.toordinal(), (days[-1].day - days[0].day).days + 1
    step = 1 if span <= _MOST_POINTS else 7 * -(-span // (7 * _MOST_POINTS))
    x, y, counts = [], [], []
    for index, grouped in groupby(days, lambda day: (day.day.toordinal() - first) // step):
        group = list(grouped)
        x.append(first + index * step)
        counts.append(sum(day.measured for day in group))
        y.append(sum(day.total for day in group) / counts[-1])
    return Trend(title, as_share, step, x, y, counts)


def still_missed(recent: Iterable[Entry]) -> list[Entry]:
    """The puzzles whose latest go was not solved unaided. Both lists have the newest first."""
    latest: dict[str, Entry] = {}
    for entry in recent:
        latest.setdefault(entry.puzzle, entry)
    return [entry for entry in latest.values() if not entry.unaided]
