"""Tries a presenter's clicker on a real window, under a window manager, into F11 and out of it.

    python packaging/clicker.py PROGRAM...

Qt's own test keys go straight to a widget, so they cannot show that the keyboard has gone astray.
These come from the X server. Where the program has got to is read from the games that it stores.
"""

import json
import os
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

_OPENBOX = ("openbox", "--sm-disable")
_PATIENCE = 30
"""Seconds, on a busy machine."""


class Page(NamedTuple):
    game: str
    """Its name in the database."""
    settings: str
    """Those of a window that was closed on this page."""
    field: str
    """The part of its stored state that the keys change."""
    presses: tuple[tuple[str, object], ...]
    """Each key, and what the field should then hold. F11 and Escape change the window instead."""


_FULL, _WINDOWED = ("F11", True), ("F11", False)
PAGES = (
    Page(
        "lesson",
        "[set]\nsimulate\\lesson_open=true",
        "part",
        (
            _FULL, ("Page_Down", 1), ("Right", 2), ("Page_Up", 1),
            _WINDOWED, ("Page_Down", 2),
            _FULL, ("Down", 3), ("Escape", False), ("Up", 2),
        ),
    ),
    Page(
        "hosted match",
        "[countdown]\nplay\\host_open=true",
        "slide",
        (
            _FULL, ("Page_Down Page_Down", [0, "tiles", 0]), ("Right", [0, "target", 0]),
            _WINDOWED, ("Page_Up", [0, "tiles", 0]),
            _FULL, ("Page_Down", [0, "target", 0]), ("Escape", False), ("Left", [0, "tiles", 0]),
        ),
    ),
)  # fmt: skip


@contextmanager
def _running(
    command: Sequence[str | Path], environment: dict[str, str]
) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


def _wait_for(wanted: object, look: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + _PATIENCE
    while (found := look()) != wanted:
        if time.monotonic() > deadline:
            raise SystemExit(f"The clicker's test failed: {what} gave {found}, not {wanted}.")
        time.sleep(0.05)


def _try_page(page: Page, program: Sequence[str | Path], folder: Path, display: str) -> None:
    homes = ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_RUNTIME_DIR")
    environment = os.environ | dict.fromkeys(homes, str(folder))
    environment |= {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb", "LC_ALL": "C.UTF-8"}
    environment["DBUS_SESSION_BUS_ADDRESS"] = "disabled:"  # or services would start, and linger
    (folder / "puzzlelab").mkdir()
    (folder / "puzzlelab" / "puzzlelab.conf").write_text(page.settings)

    def ask(*command: str) -> str:
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        return done.stdout.strip()

    def answers(question: str) -> bool:
        return bool(ask("xdotool", question))

    def is_full_screen() -> bool:
        window = ask("xdotool", "getactivewindow")
        return "FULLSCREEN" in ask("xprop", "-id", window, "_NET_WM_STATE")

    def stored() -> object:
        file = (folder / "puzzlelab" / "history.sqlite").as_uri() + "?mode=ro"
        with suppress(sqlite3.Error), closing(sqlite3.connect(file, uri=True)) as database:
            for (state,) in database.execute("SELECT state FROM games WHERE game = ?", [page.game]):
                return json.loads(state)[page.field]
        return None

    with ExitStack() as stack:
        for command, sign in (_OPENBOX, "get_num_desktops"), (program, "getactivewindow"):
            stack.enter_context(_running(command, environment))
            _wait_for(True, partial(answers, sign), f"starting {command[0]}")
        for count, (keys, wanted) in enumerate(page.presses, 1):
            ask("xdotool", "key", *keys.split())
            look = is_full_screen if isinstance(wanted, bool) else stored
            _wait_for(wanted, look, f"press {count} in the {page.game}, {keys},")


def try_clicker(*program: str | Path) -> None:
    """Each page gets a screen of its own, so that no key can reach another program."""
    screen = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1440x900x24"]
    for page in PAGES:
        with TemporaryDirectory() as folder, _running(screen, dict(os.environ)) as server:
            assert server.stdout
            _try_page(page, program, Path(folder), f":{int(server.stdout.readline())}")
    print("Tried a clicker in the lesson and in a hosted match", flush=True)


if __name__ == "__main__":
    try_clicker(*sys.argv[1:])
