"""`puzzlelab selftest`: works every view through its controls, and checks what comes out.

It proves that a build is whole: the kernels, the Qt plugins, the resources and the exports. The
user's own settings and history are neither read nor changed.
"""

import codecs
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PySide6.QtCore import QSettings
from PySide6.QtTest import QTest

from puzzlelab.gui.selftest import (
    class_packs,
    countdown_census,
    countdown_hosting,
    countdown_play,
    countdown_solve,
    french,
    set_explore,
    set_lesson,
    set_play,
    set_simulate,
)
from puzzlelab.gui.selftest.hands import CheckFailedError, Snap, expect, settle
from puzzlelab.gui.shell.application import create_application
from puzzlelab.gui.shell.history import use_history
from puzzlelab.gui.shell.language import ENGLISH
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.window import MainWindow

_OPENINGS = {"png": b"\x89PNG", "svg": b"<?xml", "json": b"{", "csv": b""}

CHECKS: dict[str, Callable[[Any, Snap], None]] = {
    "set/simulate": set_simulate.check,
    "set/simulate#lesson": set_lesson.check,
    "set/play": set_play.check,
    "set/play#packs": class_packs.check,
    "set/explore": set_explore.check,
    "countdown/solve": countdown_solve.check,
    "countdown/play": countdown_play.check,
    "countdown/play#hosting": countdown_hosting.check,
    "countdown/census": countdown_census.check,
    "countdown/solve#french": french.check,
}
"""By the view that each starts from. After a # comes the part of it that is checked."""


def _check_view(window: MainWindow, name: str, scratch: Path, screenshots: Path | None) -> None:
    key, _, part = name.partition("#")

    def snap(detail: str = "") -> None:
        settle(window)
        if screenshots:
            path = screenshots / f"{'-'.join(filter(None, [*key.split('/'), detail]))}.png"
            expect(window.grab().save(str(path)), f"to be able to save {path}")

    view = window.open(key)
    settle(window)
    CHECKS[name](view, snap)
    if part:
        return
    snap()
    for export in (each for entry in view.exports() for each in entry.choices or [entry]):
        path = scratch / f"{key.replace('/', '-')}-{export.file_name}"
        window.save(export, path)
        settle(window)
        content = path.read_bytes() if path.exists() else b""
        expect(content and content.startswith(_OPENINGS[export.suffix]), f"a sound {path.name}")
        if export.suffix == "csv":
            legible = content.isascii() or content.startswith(codecs.BOM_UTF8)
            expect(legible and content.endswith(b"\r\n"), f"a {path.name} that Excel can read")
    window.header.show_busy("")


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
        use_history(Path(folder, "history.sqlite"))
        settings = Settings(store)
        settings.put("language", ENGLISH)  # whatever the system's, as the checks read the words
        window = MainWindow(settings, Path(folder, "sessions"))
        window.show()
        QTest.qWaitForWindowExposed(window)
        failures = check_window(window, Path(folder), screenshots)
        window.shut_down()
    print(f"{len(CHECKS) - failures} passed, {failures} failed")
    return int(failures > 0)
