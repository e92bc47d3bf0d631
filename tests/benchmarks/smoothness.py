"""A real window under load. run.py starts this once for each of its tables."""

import os
import sys
import threading
import time
from collections import defaultdict
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from PySide6.QtCore import QEvent, QEventLoop, QSettings, Qt, QTimer

from animation import frames
from asking import first_estimates
from engines import FRUITLESS, TEN
from long_history import ENTRIES, long_history
from measure import duration, line, megabytes
from puzzlelab.countdown.solving.methods import METHODS
from puzzlelab.gui.shell.application import create_application
from puzzlelab.gui.shell.history import use_history
from puzzlelab.gui.shell.registry import VIEWS
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.window import MainWindow
from puzzlelab.gui.shell.worker import Job, Worker

MILLION = "2 3 4 5 7 9 25 50 75 100 -> 500"


def wait(done, most=60.0):
    """Run the event loop, and give the longest that a 1 ms timer was kept waiting."""
    loop, timer = QEventLoop(), QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    began = previous = time.perf_counter()
    longest = 0.0

    def tick():
        nonlocal previous, longest
        now = time.perf_counter()
        previous, longest = now, max(longest, now - previous)
        if done() or now - began > most:
            loop.quit()

    timer.timeout.connect(tick)
    timer.start()
    loop.exec()
    return longest


def pause(length):
    return wait(lambda: False, length)


def idle(window):
    jobs = window.findChildren(Job)
    return wait(lambda: not any(job.running for job in jobs))


def select(combo, key):
    combo.setCurrentIndex(combo.findData(key))


def simulation(window, plot="odds"):
    view = window.open("set/simulate")
    for key in ("game_random", "after_no_set"):
        view.show_menu.experiments[key].trigger()
    view.run_menu.trials.setText("1e12")
    view.run_menu.pace.choose("full")
    select(view.plot_choice, plot)
    return view.run_button.click


def exact_count(window):
    view = window.open("set/simulate")
    select(view.plot_choice, "histogram")
    return lambda: view.question.cards.setValue(15)


def search(puzzle, option=None):
    def prepare(window):
        view = window.open("countdown/solve")
        view.results.switch.choose("list")
        if option == "fractions":
            view.options.controls.fractions.setChecked(True)
        if option == "chains":
            view.options.methods[METHODS["chains"]].setChecked(True)
            view.paste(puzzle)  # which gives only the estimate
            return view.solve
        return lambda: view.paste(puzzle)

    return prepare


JOBS = {
    "four experiments at full speed": simulation,
    "the same, plotted by turn": lambda window: simulation(window, "turn"),
    "exact counts, 15 cards": exact_count,
    "a million solutions arriving": search(MILLION),
    "ten tiles, no exact answer": search(FRUITLESS),
    "the same with fractions": search(FRUITLESS, "fractions"),
    "Chains, ten tiles": search(TEN, "chains"),
    "census": lambda window: window.open("countdown/census").count,
}


def fresh_window(folder):
    own = Path(folder, str(time.monotonic_ns()))
    use_history(own / "history.sqlite")
    window = MainWindow(Settings(QSettings(f"{own}.ini", QSettings.Format.IniFormat)), own)
    window.show()
    return window


def discard(window, application):
    window.close()
    window.deleteLater()
    application.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def started(folder, prepare):
    window = fresh_window(folder)
    start = prepare(window)
    idle(window)
    pause(0.5)
    QTimer.singleShot(0, start)
    return window


def under_way(folder, title):
    window = started(folder, JOBS[title])
    pause(0.1 if title == "census" else 0.5)
    assert Worker.alive, f"{title} ended too soon to be stopped"
    return window


def ending(act):
    """The time until the work's kernel threads are gone, and the longest that the window is held.

    The second lasts through what follows, such as ranking the rows that a search had found.
    """
    kernels = [thread for thread in threading.enumerate() if thread.name == "kernel"]
    began = time.perf_counter()
    act()
    acting = time.perf_counter() - began
    held = wait(lambda: not any(thread.is_alive() for thread in kernels))
    taken = time.perf_counter() - began
    return taken, max(acting, held, wait(lambda: not Worker.alive, 6), pause(0.1))


def under_load(application, folder):
    scale = os.environ["QT_SCALE_FACTOR"]
    for title, prepare in JOBS.items():
        window = started(folder, prepare)
        held = max(pause(0.1), wait(lambda: not Worker.alive, 6))
        discard(window, application)
        window = under_way(folder, title)
        stopping, held_after = ending(window.view.stop)
        discard(window, application)
        window = under_way(folder, title)
        closing, _ = ending(window.close)
        discard(window, application)
        line(title, f"{scale}x", *map(duration, (held, stopping, held_after, closing)))

    window = started(folder, search(MILLION))
    pause(0.1)
    idle(window)
    view, held = window.view, 0.0
    assert view.results.list.rows.rowCount() > 0.8 * 10**6  # less the mirror images
    filters = view.results.filter_button
    filters.drop()
    for act in (
        lambda: view.results.list.horizontalHeader().setSortIndicator(
            4, Qt.SortOrder.DescendingOrder
        ),
        *[filters.form.operators["/"].click] * 3,
    ):
        QTimer.singleShot(0, act)
        held = max(held, pause(0.05), idle(window), pause(0.05))
    line("sorting and filtering a million rows", f"{scale}x", duration(held), "", "", "")
    discard(window, application)


def held_by(act):
    pause(0.3)
    QTimer.singleShot(0, act)
    return pause(0.4)


def responsiveness(application, folder):
    """At 1920x1080. Each figure is the median of three windows."""
    held, window = defaultdict(list), fresh_window(folder)
    long_history(window, folder)
    discard(window, application)
    for _ in range(3):
        window = fresh_window(folder)
        window.resize(1920, 1080)
        held["opening the lesson"].append(held_by(window.view.lesson_button.click))
        window.open("set/simulate")
        for key in list(VIEWS)[1:]:
            held[f"opening {key}"].append(held_by(partial(window.open, key)))
            idle(window)
            if key.endswith("/play"):
                progress = f"opening its Progress, with {ENTRIES:,} entries ({key})"
                held[progress].append(held_by(window.view.pages.button.click))
        window.open("set/simulate")
        themes = [held_by(window.menus.actions[name].trigger) for name in ("Dark", "Light")]
        held["changing the theme, with every view built"].append(max(themes))
        discard(window, application)
    for title, times in held.items():
        line(title, duration(median(times)))
    window = fresh_window(folder)
    taken = frames(window)
    title = f"painting 95% of {len(taken)} frames of moving cards, during a simulation"
    line(title, duration(taken[int(0.95 * len(taken))]))
    discard(window, application)


def questions(application, folder):
    """At 1920x1080."""
    decks = {"the usual deck": (4, "set"), "5 features": (5, "set"), "SuperSet": (4, "superset")}
    for name, (features, rule) in decks.items():
        for pace, interval in (
            ("a key every half second", 0.5),
            ("a key held, 30 a second", 1 / 30),
        ):
            window = fresh_window(folder)
            window.resize(1920, 1080)
            select(window.view.question.deck, features)
            select(window.view.question.rule, rule)
            idle(window)
            pause(0.5)
            taken = first_estimates(window, interval)
            line(f"{name}, {pace}", duration(median(taken)), duration(max(taken)))
            discard(window, application)


def soak(application, folder, minutes):
    window = started(folder, simulation)
    readings = []
    for _ in range(10):
        pause(6 * minutes)
        readings.append(megabytes())
    line(f"a {minutes:g}-minute simulation", *(f"{readings[n]:.0f} MB" for n in (0, 4, 9)))
    window.view.stop()
    view, readings = window.open("countdown/solve"), []
    for number in range(200):
        view.paste(f"2 3 5 7 9 25 50 {100 + number} -> {500 + number}")
        idle(window)
        readings.append(megabytes())
    line("200 searches of eight tiles", *(f"{readings[n]:.0f} MB" for n in (19, 99, 199)))
    discard(window, application)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        if sys.argv[1:] == ["responsiveness"]:
            responsiveness(create_application(1), scratch)
        elif sys.argv[1:] == ["questions"]:
            questions(create_application(1), scratch)
        elif sys.argv[1:]:
            soak(create_application(1), scratch, float(sys.argv[1]))
        else:
            under_load(create_application(1), scratch)
