from datetime import date, timedelta

import pytest

from puzzlelab.common.wording import phrase
from puzzlelab.storage.history.entries import Outcome
from puzzlelab.storage.history.progress import still_missed, streaks, trend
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
    made = trend([Day(FIRST, 4, 3, 1.5)], recent, phrase("Score"), as_share=True)
    assert (made.step, list(made.x), made.y) == (0, [1, 2, 3], [0.0, 0.5, 1.0])
    assert made.smoothed == [0.0, 0.25, 0.5]


@pytest.mark.parametrize(("count", "step", "points"), [(5, 1, 5), (700, 7, 100), (1400, 14, 100)])
def test_a_long_history_is_plotted_by_days_or_weeks(count, step, points):
    days = [Day(FIRST + timedelta(n), 3, 2, 2.0 * n) for n in range(count)]
    made = trend(days, [], phrase("Score"), as_share=False)
    assert (made.step, len(made.x), made.x[1]) == (step, points, FIRST.toordinal() + step)
    assert (made.y[0], made.counts[0]) == ((step - 1) / 2, 2 * step)


def test_a_round_is_missed_until_it_is_solved_unaided():
    newest_first = [
        entry(puzzle="mended"),
        entry(puzzle="helped", hints=1),
        entry(puzzle="twice", outcome=Outcome.ABANDONED),
        entry(puzzle="twice", outcome=Outcome.MISSED),
        entry(puzzle="mended", outcome=Outcome.MISSED),
    ]
    assert still_missed(newest_first) == newest_first[1:3]
