import errno
import os
import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QFileDialog,
    QMessageBox,
    QWidget,
)

from puzzlelab.gui.export import Export
from support.hands import click, press, settle, until
from support.systems import WINDOWS, needs_links


def short_export():
    return Export("Words", "csv", lambda: [b"new"])


@pytest.fixture
def slow(window, tmp_path):
    """An export to an existing file, which is under way and goes on until it is let go."""
    let_go, path = threading.Event(), tmp_path / "out" / "big.csv"
    path.parent.mkdir()
    path.write_text("old")

    def pieces():
        yield b"a" * 2000
        while not let_go.wait(0.002):
            yield b""
        yield b"z"

    window.save(Export("Big", "csv", lambda: pieces()), path)
    until(lambda: window.header.announcement.text() == "Saving big.csv… 2.0 kB so far")
    yield let_go, lambda: [each.read_text()[-3:] for each in path.parent.iterdir()]
    window.exporter.cancel()


def answer(window, text):
    click(next(each for each in window.findChild(QMessageBox).buttons() if each.text() == text))


def test_the_export_menu_leads_to_a_file(window, tmp_path):
    window.open("set/explore").paste("3R=0 2R=S 1R=D")
    menu = window.menus.export_menu
    menu.aboutToShow.emit()
    menu.actions()[0].trigger()
    dialog = window.findChild(QFileDialog)
    dialog.findChild(QWidget, "fileNameEdit").setText(str(tmp_path / "mine"))
    dialog.accept()
    settle(window)
    assert "3R=0,2R=S,1R=D," in (tmp_path / "mine.csv").read_text()
    assert window.header.announcement.text() == "Saved mine.csv"


def test_the_menu_offers_a_plot_at_each_size(window):
    window.menus.export_menu.aboutToShow.emit()
    (sizes,) = (
        each.menu() for each in window.menus.export_menu.actions() if each.text() == "Plot as PNG"
    )
    assert [each.text() for each in sizes.actions()] == [
        "Slide, 16:9…",
        "Slide, 4:3…",
        "Square…",
        "As on screen…",
    ]


@pytest.mark.parametrize(
    ("step", "code"), [("os.fsync", errno.ENOSPC), ("pathlib.Path.open", errno.EROFS)]
)
def test_a_failed_export_says_why_and_leaves_the_old_file_whole(
    window, tmp_path, monkeypatch, step, code
):
    def refuse(*_):
        raise OSError(code, os.strerror(code))

    old = tmp_path / "out" / ("&amp;old.csv" if WINDOWS else "<b>old.csv")
    old.parent.mkdir()
    old.write_text("old")
    with monkeypatch.context() as patch:
        patch.setattr(step, refuse)
        window.save(short_export(), old)
        settle(window)
    box = window.findChild(QMessageBox)
    assert box.text() == f"Could not save {old}: {os.strerror(code)}."
    assert box.textFormat() == Qt.TextFormat.PlainText
    assert [path.read_text() for path in old.parent.iterdir()] == ["old"]


@needs_links
def test_a_loop_of_links_is_an_ordinary_failure(window, tmp_path):
    loop = tmp_path / "loop.csv"
    loop.symlink_to(loop)
    window.save(short_export(), loop)
    settle(window)
    assert (
        window.findChild(QMessageBox).text()
        == f"Could not save {loop}: {os.strerror(errno.ELOOP)}."
    )


def test_esc_cancels_an_export(window, slow):
    _, files = slow
    press(window.focusWidget(), "Escape")
    assert files() == ["old"]
    assert window.header.announcement.text() == "Cancelled: big.csv was not saved"


def test_quitting_waits_for_the_file(window, slow):
    let_go, files = slow
    assert not window.close()
    let_go.set()
    until(lambda: not window.isVisible())
    assert files() == ["aaz"]


def test_one_may_quit_without_the_file(window, slow):
    _, files = slow
    window.close()
    answer(window, "Quit without it")
    assert (window.isVisible(), files()) == (False, ["old"])


def test_one_may_stay_after_all(window, slow):
    let_go, files = slow
    window.close()
    answer(window, "Keep working")
    let_go.set()
    settle(window)
    assert (window.isVisible(), files()) == (True, ["aaz"])
