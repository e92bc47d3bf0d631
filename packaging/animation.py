"""Records the README's animation from a real window. ImageMagick makes the GIF."""

import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QCoreApplication, QSettings
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from puzzlelab.gui.selftest.hands import click, enter, settle
from puzzlelab.gui.setgame.simulate.view import SimulateView
from puzzlelab.gui.shell.application import create_application
from puzzlelab.gui.shell.history import use_history
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.window import MainWindow

GIF = Path(__file__).parents[1] / "docs" / "images" / "set-question.gif"
_FRAME_SECONDS = 0.06


def record(window: MainWindow, folder: Path) -> list[str]:
    """Each frame's delay and file, as ImageMagick's arguments."""
    view, frames = window.open("set/simulate"), list[str]()
    assert isinstance(view, SimulateView)

    def frame(seconds: float) -> None:
        path = str(folder / f"{len(frames)}.png")
        window.grab().save(path)
        frames.extend(["-delay", str(round(100 * seconds)), path])

    def press(button: QAbstractButton, hold: float) -> None:
        button.setDown(True)
        frame(0.2)
        button.setDown(False)
        click(button)
        QCoreApplication.processEvents()
        while not view.cards.table.at_rest:
            frame(_FRAME_SECONDS)
            time.sleep(_FRAME_SECONDS / 2)
            QCoreApplication.processEvents()
        settle(view)
        view.cards.table.come_to_rest()
        frame(hold)

    enter(view.run_menu.seed, "2026")
    view.run_menu.pace.choose("full")
    click(view.run_button)
    settle(view)
    view.cards.table.come_to_rest()
    frame(2.2)
    for button in (*[view.question.stepper.fewer] * 2, *[view.question.stepper.more] * 2):
        press(button, 1.2)
    for _ in range(2):
        press(view.plots.finding_button, 3)
    return frames


def main() -> None:
    create_application(status_without_display=1)
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        use_history(folder / "history.sqlite")
        store = QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat)
        window = MainWindow(Settings(store), folder / "sessions")
        window.resize(1100, 640)
        window.show()
        QTest.qWaitForWindowExposed(window)
        frames = record(window, folder)
        window.shut_down()
        subprocess.run(["convert", *frames, "+dither", "-layers", "optimize", GIF], check=True)


if __name__ == "__main__":
    main()
