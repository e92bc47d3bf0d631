"""Wires the application together."""

import gc
import os
import sys
from pathlib import Path
from typing import NoReturn

from PySide6.QtCore import QMessageLogContext, QSettings, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from puzzlelab import APPLICATION_ID, __version__
from puzzlelab.gui.shell.crashes import CrashReporter
from puzzlelab.gui.shell.history import use_history
from puzzlelab.gui.shell.sessions import usual_folder
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.signals import QuitSignals
from puzzlelab.gui.shell.window import MainWindow
from puzzlelab.gui.widgets.theme import RESOURCES, appearance
from puzzlelab.storage.database import usual_path


def _give_up(reason: str, status: int) -> NoReturn:
    print(
        f"puzzlelab: {reason} The commands work without one: see 'puzzlelab --help'.",
        file=sys.stderr,
        flush=True,
    )
    os._exit(status)  # Qt would abort as soon as its message handler returned


def create_application(status_without_display: int) -> QApplication:
    variables = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform.startswith("linux") and not any(map(os.environ.get, variables)):
        _give_up("There is no display to open the window on.", status_without_display)
    complaints: list[str] = []

    def listen(kind: QtMsgType, _: QMessageLogContext, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            cause = (complaints or [message])[0].strip().splitlines()[0].rstrip(".")
            _give_up(f"Cannot open a display ({cause}).", status_without_display)
        complaints.append(message)

    previous = qInstallMessageHandler(listen)
    application = QApplication(["puzzlelab"])
    qInstallMessageHandler(previous)
    configure(application)
    gc.freeze()  # the modules are here to stay, so later collections need not visit them
    return application


def configure(application: QApplication) -> None:
    application.setOrganizationName("puzzlelab")
    application.setApplicationName("puzzlelab")
    application.setApplicationDisplayName("Puzzle Lab")
    application.setApplicationVersion(__version__)
    application.setDesktopFileName(APPLICATION_ID)
    application.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
    appearance()
    # Every call from Qt into Python waits this long for a busy worker to let go of the GIL.
    sys.setswitchinterval(0.0002)


def launch(file: Path | None = None) -> int:
    application = create_application(status_without_display=2)
    use_history(usual_path())
    window = MainWindow(Settings(QSettings()), usual_folder(), file)
    CrashReporter(window)
    QuitSignals(window, window.shut_down)
    application.aboutToQuit.connect(window.shut_down)
    window.show()
    return application.exec()
