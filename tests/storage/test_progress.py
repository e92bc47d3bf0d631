from datetime import date, timedelta

import pytest

from puzzlelab.common.wording import phrase
from puzzlelab.storage.history.progress import rating_trend, streaks, trend
from puzzlelab.storage.history.store import Day
from support.histories import entry

FIRST = date(2026, 3, 1)


def march(*days):
    return [date(2026, 3, day) for day in days]


@pytest.mark.parametrize(
    ("days", "today", "expected"),
    [
        ([], 9, (0, 0)),
        (march(1, 2, 3, 8, 9), 9, (2, 3)),
        (march(1, 2, 3, 8, 9), 10, (2, 3)),
        (march(1, 2, 3, 8, 9), 11, (0, 3)),
        ([date(2026, 2, 28), *march(1, 2, 20)], 2, (3, 3)),
    ],
)
def test_a_streak_lasts_until_a_day_is_missed(days, today, expected):
    assert streaks(days, *march(today)) == expected


def test_the_first_days_are_plotted_entry_by_entry():
    recent = [entry(measure=measure) for measure in (1.0, None, 0.5, 0.0)]
    made = trend([Day(FIRST, 4, 3, 1.5)], recent, phrase("Score"))
    assert (made.step, list(made.x), made.y) == (0, [1, 2, 3], [0.0, 0.5, 1.0])
    assert made.smoothed == [0.0, 0.25, 0.5]


@pytest.mark.parametrize(("count", "step", "points"), [(5, 1, 5), (700, 7, 100), (1400, 14, 100)])
def test_a_long_history_is_plotted_by_days_or_weeks(count, step, points):
    days = [Day(FIRST + timedelta(n), 3, 2, 2.0 * n) for n in range(count)]
    made = trend(days, [], phrase("Score"))
    assert (made.step, len(made.x), made.x[1]) == (step, points, FIRST.toordinal() + step)
    assert (made.y[0], made.counts[0]) == ((step - 1) / 2, 2 * step)


def test_the_first_days_ratings_are_plotted_entry_by_entry():
    made = rating_trend(999, [(FIRST, 1000 + n) for n in range(130)], 500, phrase("Rating"))
    assert (made.step, made.x, made.y) == (0, range(381, 501), list(range(1010, 1130)))


@pytest.mark.parametrize(("count", "step"), [(5, 1), (700, 7)])
def test_a_day_or_a_week_has_the_rating_that_it_ended_on(count, step):
    ratings = [(FIRST + timedelta(n // 2), n) for n in range(2 * count)]
    made = rating_trend(-1, ratings, len(ratings), phrase("Rating"))
    assert made.x == list(range(FIRST.toordinal() - step, FIRST.toordinal() + count, step))
    assert made.y == list(range(-1, 2 * count, 2 * step))
    assert (made.step, made.counts[0], set(made.counts[1:])) == (step, 0, {2 * step})


def test_the_line_weighs_each_day_by_its_entries():
    days = [Day(FIRST + timedelta(n), 1, 1, 1.0) for n in range(5)] + [Day(*march(9), 6, 6, 0.0)]
    assert trend(days, [], phrase("Score")).smoothed[-2:] == [1.0, 0.4]
