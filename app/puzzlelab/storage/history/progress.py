"""What Progress shows, as plain data. Each game fills it in from the history."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from puzzlelab.common.wording import Phrase, nphrase, phrase
from puzzlelab.storage.history.entries import Entry
from puzzlelab.storage.history.store import Day, PlayHistory

_FEWEST_DAYS = 5
"""With fewer days of play than this, the plot goes entry by entry."""
_MOST_POINTS = 120
_AVERAGED = 5


class KeyFigure(NamedTuple):
    figure: Phrase | str
    """A dash, if empty."""
    label: Phrase


@dataclass(frozen=True)
class WeakSpot:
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
    spots: Sequence[WeakSpot]


@dataclass(frozen=True)
class Trend:
    title: Phrase
    """What is measured."""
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
class RatingTrend:
    """Its step, x and counts are as a `Trend`'s."""

    title: Phrase
    step: int
    x: Sequence[int]
    y: Sequence[int]
    """The rating after the last entry of each point. The first point is where it began."""
    counts: Sequence[int]
    others: Sequence[tuple[Phrase, int]]
    """Ratings to compare it with."""


class NextStep(NamedTuple):
    """What to learn next."""

    key: object
    """What the game needs in order to practise it."""
    label: Phrase
    headline: Phrase
    description: Phrase


@dataclass(frozen=True)
class Progress:
    headlines: Sequence[KeyFigure]
    """Three to five."""
    trend: Trend | RatingTrend
    breakdowns: Sequence[Breakdown]
    weakest: WeakSpot | None = None
    """None unless the results tell it from the others."""
    next_step: NextStep | None = None
    comparison: Phrase | None = None
    """With other people."""

    @property
    def to_practise(self) -> NextStep | WeakSpot | None:
        return self.next_step or self.weakest


def streaks(days: Sequence[date], today: date) -> tuple[int, int]:
    """The present run of days, which today need not be in yet, and the longest."""
    past = [day for day in days if day <= today]
    runs = [
        [day for _, day in run]
        for _, run in groupby(enumerate(past), lambda pair: pair[1].toordinal() - pair[0])
    ]
    alive = runs and today - runs[-1][-1] <= timedelta(1)
    return len(runs[-1]) if alive else 0, max(map(len, runs), default=0)


def streak_headline(history: PlayHistory, game: str, today: date) -> KeyFigure:
    present, longest = streaks(history.dailies(game), today)
    label = phrase("Daily streak")
    if longest > present:
        label = phrase("Daily streak (best {longest:n})", longest=longest)
    return KeyFigure(nphrase("{count:n} day", "{count:n} days", present), label)


def trend(days: Sequence[Day], recent: Sequence[Entry], title: Phrase) -> Trend:
    """The entries' measures over time. `recent` has the newest first."""
    days = [day for day in days if day.measured]
    if len(days) < _FEWEST_DAYS:
        y = [entry.measure for entry in recent if entry.measure is not None][:_MOST_POINTS][::-1]
        last = sum(day.measured for day in days)
        return Trend(title, 0, range(last - len(y) + 1, last + 1), y, [1] * len(y))
    first, step = days[0].day.toordinal(), _step(days[0].day, days[-1].day)
    x, y, counts = [], [], []
    for index, grouped in groupby(days, lambda day: (day.day.toordinal() - first) // step):
        group = list(grouped)
        x.append(first + index * step)
        counts.append(sum(day.measured for day in group))
        y.append(sum(day.total for day in group) / counts[-1])
    return Trend(title, step, x, y, counts)


def rating_trend(
    start: int,
    ratings: Sequence[tuple[date, int]],
    played: int,
    title: Phrase,
    others: Sequence[tuple[Phrase, int]] = (),
) -> RatingTrend:
    """From the `start`, and the day and the rating after each of the latest entries."""
    days = {day for day, _ in ratings}
    if len(days) < _FEWEST_DAYS:
        y = [start, *(rating for _, rating in ratings)][-_MOST_POINTS:] if ratings else []
        numbers = range(played - len(y) + 1, played + 1)
        return RatingTrend(title, 0, numbers, y, [1] * len(y), others)
    first, step = min(days), _step(min(days), max(days))
    points = [day.toordinal() - (day - first).days % step for day, _ in ratings]
    last = {point: rating for point, (_, rating) in zip(points, ratings, strict=True)}
    last[first.toordinal() - step] = start
    x, counts = sorted(last), Counter(points)
    return RatingTrend(title, step, x, [last[at] for at in x], [counts[at] for at in x], others)


def _step(first: date, last: date) -> int:
    """The days to a point: one, or as few whole weeks as will do."""
    span = (last - first).days + 1
    return 1 if span <= _MOST_POINTS else 7 * -(-span // (7 * _MOST_POINTS))
