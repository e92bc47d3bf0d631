"""Makes a class pack of each game."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

from puzzlelab.gui.packs.dialog import PackDialog
from puzzlelab.gui.selftest.hands import Snap, click, enter, expect, settle
from puzzlelab.gui.shell.view import View
from puzzlelab.gui.shell.window import MainWindow

_PATIENCE = 60


def check(view: View, snap: Snap) -> None:
    window = view.window()
    assert isinstance(window, MainWindow)
    window.open_class_pack()
    dialog = window.findChild(PackDialog)
    assert dialog
    try:
        for game in dialog.forms:
            click(dialog.game.buttons[game])
            enter(dialog.roster.rows[0].pupils.lineEdit(), "2")
            _save(dialog)
    finally:
        dialog.printer.cancel()
        dialog.close()


def _save(dialog: PackDialog) -> None:
    assert dialog.pages
    with TemporaryDirectory() as folder:
        sheets, key = Path(folder, "sheets.pdf"), Path(folder, "key.pdf")
        dialog.printer.save(dialog.pages, {"sheets": sheets, "key": key})
        deadline = time.monotonic() + _PATIENCE
        while dialog.printer.busy and time.monotonic() < deadline:
            settle(dialog)
        for path, pages in ((sheets, 2), (key, 1)):
            content = path.read_bytes() if path.exists() else b""
            expect(content.count(b"/Type /Page\n") == pages, f"{pages} pages in {path.name}")
            expect(b"/FontFile" in content, f"text in {path.name}")
