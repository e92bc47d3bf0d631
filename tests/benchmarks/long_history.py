"""A history of 100,000 entries for each game: the self-test's own play, over and over."""

from dataclasses import replace
from datetime import timedelta
from itertools import cycle
from pathlib import Path

from puzzlelab.gui.selftest import countdown_play, set_play
from puzzlelab.gui.selftest.hands import settle
from puzzlelab.gui.shell.history import play_history, use_history
from puzzlelab.storage.database import Database
from puzzlelab.storage.history.entries import new_id
from puzzlelab.storage.history.store import PlayHistory

ENTRIES, A_DAY = 100_000, 50


def long_history(window, folder):
    for key, check in (("set/play", set_play.check), ("countdown/play", countdown_play.check)):
        view = window.open(key)
        settle(window)
        check(view, lambda _="": None)
    path = Path(folder, "history.sqlite")
    long = PlayHistory(Database(path))
    for game in ("set", "countdown"):
        for left, entry in zip(range(ENTRIES, 0, -1), cycle(play_history().entries(game))):
            when = entry.finished - timedelta(left // A_DAY)
            daily = None if left % A_DAY else when.date()
            long.waiting.append(replace(entry, id=new_id(), finished=when, daily=daily))
    long.write()
    use_history(path)
