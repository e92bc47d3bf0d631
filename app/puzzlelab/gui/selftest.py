"""`puzzlelab selftest`: works every view through its controls, and checks what comes out.

It proves that a build is whole: the kernels, the Qt plugins, the resources and the exports. The
user's own settings are neither read nor changed.
"""

import sys
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PySide6.QtCore import QCoreApplication, QEvent, QPoint, QSettings, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QLineEdit, QWidget

from puzzlelab.gui.application import create_application
from puzzlelab.gui.countdown.census import CensusView
from puzzlelab.gui.countdown.play import PlayView as RoundView
from puzzlelab.gui.countdown.solve import SolveView
from puzzlelab.gui.setgame.explore import ExploreView
from puzzlelab.gui.setgame.play import LETTERS, PlayView
from puzzlelab.gui.setgame.plots import GAMES
from puzzlelab.gui.setgame.simulate import SimulateView
from puzzlelab.gui.settings import Settings
from puzzlelab.gui.window import MainWindow
from puzzlelab.gui.worker import Job
from puzzlelab.setgame.cards import find_sets, third_card
from puzzlelab.setgame.experiments import Opening

_PATIENCE = 60
_OPENINGS = {"png": b"\x89PNG", "svg": b"<?xml", "pdf": b"%PDF", "json": b"{", "csv": b""}

Snap = Callable[[str], None]


class CheckFailedError(Exception):
    pass


def expect(holds: object, what: str) -> None:
    if not holds:
        raise CheckFailedError(f"expected {what}")


def click(control: QAbstractButton) -> None:
    expect(control.isVisible(), f"the control {control.text()!r} to be on screen")
    near_left = QPoint(8, control.height() // 2)  # a check box takes clicks only on its label
    QTest.mouseClick(control, Qt.MouseButton.LeftButton, pos=near_left)


def enter(field: QLineEdit, text: str) -> None:
    field.selectAll()
    QTest.keyClicks(field, text)
    QTest.keyClick(field, Qt.Key.Key_Return)


def settle(widget: QWidget) -> None:
    """Let the window run until all its jobs have ended."""
    deadline = time.monotonic() + _PATIENCE
    while True:
        QCoreApplication.processEvents()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if not any(job.running for job in widget.window().findChildren(Job)):
            return
        expect(time.monotonic() < deadline, f"the work to end within {_PATIENCE} seconds")
        time.sleep(0.002)  # QTest.qWait would hold the GIL against the workers


def _simulate(view: SimulateView, snap: Snap) -> None:
    click(view.options.fold)
    enter(view.options.seed, "2026")
    click(view.options.pace.buttons["full"])
    click(view.options.fold)
    click(view.run_button)
    settle(view)
    # 29.958 is exact; 15.0 is from twenty million games of a separate program.
    for experiment, ratio in ((Opening(), 29.958), (GAMES[0], 15.0)):
        tally = view.lab.result(experiment).tally(12)
        expect(tally and tally.ratio and abs(tally.ratio / ratio - 1) < 0.03, f"about {ratio}:1")
    for key, segment in reversed(view.plots.choice.buttons.items()):
        click(segment)
        settle(view)
        expect(view.plots.figure.chart.stops, f"the {key} plot to have data")
        if key != "odds":
            snap(key)
    expect(view.plots.exact[12][6] == 1_649_199_670_560, "the published count of six-set layouts")


def _play_set(view: PlayView, snap: Snap) -> None:
    click(view.pause_button)
    for _ in range(50):
        table = view.sitting.table
        if table.over:
            break
        if not table.sets_to_find:
            click(view.no_set_button)
        for card in next(iter(table.sets_to_find), ()):
            QTest.keyClicks(view.cards, LETTERS[table.layout.index(card)].lower())
    expect(view.message.text().startswith("Finished"), "a game to be played to its end")
    click(view.setup.mode.buttons["puzzle"])
    settle(view)
    click(view.pause_button)
    layout = view.sitting.table.layout
    sets = find_sets(layout)
    expect(len(sets) == 6, "a puzzle with six sets")
    for card in (*sets[0], *sets[1], *sets[2][:2]):
        QTest.keyClicks(view.cards, LETTERS[layout.index(card)].lower())
    expect(len(view.sitting.table.found) == 2, "two sets to be accepted")


def _explore(view: ExploreView, snap: Snap) -> None:
    enter(view.entry, "3R=0 2R=S 1R=D, one green striped diamond, 1R@D 2P@0 3G@0")
    expect(len(view.inspector.sets) == 1, "one set")
    box = view.deck.grid.boxes[view.deck.cards.index(third_card(*view.cards[3:5]))]
    QTest.mouseClick(view.deck, Qt.MouseButton.LeftButton, pos=box.center().toPoint())
    expect(len(view.inspector.sets) >= 2, "a clicked card to complete another set")


def _solve(view: SolveView, snap: Snap) -> None:
    for field, tile in zip(view.input.fields, (1, 3, 7, 10, 25, 50), strict=False):
        field.selectAll()
        QTest.keyClicks(field, str(tile))
    enter(view.input.target, "765")
    settle(view)
    expect(view.list.rows.rowCount() == 12, "twelve solutions of Hutton's example")
    expect(view.detail.expression and view.detail.expression.value == 765, "one to be selected")
    found = view.map.grid.found
    expect(found and not found.tiles_needed[831 - 100], "the map to show 831 as out of reach")
    QTest.keyClick(view.list, Qt.Key.Key_Down)
    QTest.keyClick(view.list, Qt.Key.Key_Down)


def _play_round(view: RoundView, snap: Snap) -> None:
    enter(view.setup.entry, "25 50 75 100 3 6 = 952")
    settle(view)
    places, signs = view.stage.places, view.stage.signs
    for piece in (places[3], signs["+"], places[4]):
        click(piece)
    snap("thinking")
    QTest.keyClicks(view.editor, "; 103 x 75 x 6 / 50 + 25")
    click(view.action_button)
    expect(view.score.text() == "Score 10 of 10", "ten points for an exact answer")


def _census(view: CensusView, snap: Snap) -> None:
    expect(sum(view.census.by_large) == 10_871_986, "the published number of solvable rounds")
    for key, segment in reversed(view.plot_choice.buttons.items()):
        click(segment)
        if key != "targets":
            snap(key)


CHECKS: dict[str, Callable[[Any, Snap], None]] = {
    "set/simulate": _simulate,
    "set/play": _play_set,
    "set/explore": _explore,
    "countdown/solve": _solve,
    "countdown/play": _play_round,
    "countdown/census": _census,
}


def _check_view(window: MainWindow, key: str, scratch: Path, screenshots: Path | None) -> None:
    def snap(detail: str = "") -> None:
        settle(window)
        if screenshots:
            path = screenshots / f"{'-'.join(filter(None, [*key.split('/'), detail]))}.png"
            expect(window.grab().save(str(path)), f"to be able to save {path}")

    view = window.open(key)
    settle(window)
    CHECKS[key](view, snap)
    snap()
    for export in view.exports():
        path = scratch / f"{key.replace('/', '-')}-{export.file_name}"
        window.save(export, path)
        settle(window)
        content = path.read_bytes() if path.exists() else b""
        expect(content and content.startswith(_OPENINGS[export.suffix]), f"a sound {path.name}")
    window.announcement.clear()


def check_window(window: MainWindow, scratch: Path, screenshots: Path | None) -> int:
    """Print a line for each view, and give the number that failed."""
    errors: list[BaseException] = []
    hook, sys.excepthook = sys.excepthook, lambda _, error, __: errors.append(error)
    failures = 0
    for key in CHECKS:
        try:
            _check_view(window, key, scratch, screenshots)
        except Exception as error:
            errors.append(error)
        print(f"{'FAILED' if errors else 'ok':6} {key}", flush=True)
        failures += bool(errors)
        while errors:
            fault = errors.pop(0)
            lines = (
                [f"{fault}\n"]
                if isinstance(fault, CheckFailedError)
                else traceback.format_exception(fault)
            )
            sys.stderr.writelines(lines)
    sys.excepthook = hook
    return failures


def run_selftest(screenshots: Path | None) -> int:
    if screenshots:
        screenshots.mkdir(parents=True, exist_ok=True)
    create_application(status_without_display=1)
    with TemporaryDirectory() as folder:
        store = QSettings(str(Path(folder, "settings.ini")), QSettings.Format.IniFormat)
        window = MainWindow(Settings(store))
        window.show()
        QTest.qWaitForWindowExposed(window)
        failures = check_window(window, Path(folder), screenshots)
        window.close()
    print(f"{len(CHECKS) - failures} passed, {failures} failed")
    return int(failures > 0)
