"""Where Windows differs. On other systems, these tests stand in for what it does."""

import codecs
import ctypes
import errno
import io
import os
import sys
import threading
from contextlib import contextmanager
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QObject
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QAbstractItemView, QApplication, QMenu, QMenuBar, QMessageBox, QWidget

from puzzlelab.cli.main import run
from puzzlelab.common.errors import InputError
from puzzlelab.common.pool import Pool
from puzzlelab.common.report import DataReport
from puzzlelab.common.work import result_of
from puzzlelab.documents.document import read_document
from puzzlelab.gui.export import Export, data
from puzzlelab.gui.packs.printing import unsaved
from puzzlelab.gui.shell import application
from puzzlelab.gui.shell.worker import Job
from puzzlelab.gui.widgets.pictures import svg
from puzzlelab.gui.widgets.theme import Appearance
from puzzlelab.storage.pack_files import write_together
from puzzlelab.storage.tables import read_sheets
from support.hands import settle, until
from support.systems import WINDOWS

EXPLAIN = ["countdown", "explain", "100 25 8 3 5 6 792"]


def test_output_is_utf8_where_windows_would_choose_a_code_page(monkeypatch):
    run(EXPLAIN)  # so that nothing is imported under the wrong system's name
    output = io.TextIOWrapper(io.BytesIO(), "cp1252")
    with monkeypatch.context() as patch:
        patch.delenv("PYTHONIOENCODING", raising=False)
        patch.setattr(sys, "stdout", output)
        patch.setattr(sys, "platform", "win32")
        assert run(EXPLAIN) == 0
    assert "800 − 5 = 795".encode() in output.buffer.getvalue()


class Invalid(io.TextIOWrapper):
    def write(self, text):
        if text != "" and text != b"":
            raise OSError(errno.EINVAL, "Invalid argument")
        return super().write(text)


@pytest.mark.parametrize("arguments", [["set", "facts"], ["--help"]])
@pytest.mark.parametrize("pipe", [True, False])
def test_an_invalid_argument_is_quiet_only_from_a_pipe(
    arguments, pipe, tmp_path, capsys, monkeypatch
):
    reader, writer = os.pipe()
    os.close(reader)
    with (
        Invalid(io.FileIO(writer, "w"), "utf-8") as piped,
        Invalid(io.FileIO(tmp_path / "out", "w"), "utf-8") as filed,
        monkeypatch.context() as patch,
    ):
        patch.setattr(sys, "stdout", piped if pipe else filed)
        status = run(arguments)
    complaint = "puzzlelab: Cannot write the output: Invalid argument.\n"
    assert (status, capsys.readouterr().err) == ((0, "") if pipe else (1, complaint))


def test_with_no_console_a_bad_file_is_left_for_the_window_to_refuse(tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(application, "launch", opened.append)
    monkeypatch.setattr("gc.freeze", lambda: None)
    monkeypatch.setattr(sys, "__stderr__", None)
    run(["open", str(tmp_path / "gone.puzzlelab")])
    assert opened == [tmp_path / "gone.puzzlelab"]


@pytest.mark.parametrize(("last", "mark"), [("6 x 7", b""), ("6 × 7 − é", codecs.BOM_UTF8)])
def test_saved_csv_suits_excel_and_is_read_back(window, tmp_path, last, mark):
    notes = ["a"] * 999 + [last]
    report = DataReport.of({}, ("target", "note"), [{"target": 42, "note": each} for each in notes])
    path = tmp_path / "notes.csv"
    window.save(data("Notes", lambda: report)[0], path)
    settle(window)
    rows = b"target,note\r\n" + b"42,a\r\n" * 999 + f"42,{last}\r\n".encode()
    assert path.read_bytes() == mark + rows
    cells = [row.cells for row in read_sheets(path)[0].rows()]
    assert (cells[0], cells[-1]) == (["target", "note"], ["42", last])


@contextmanager
def held(path, monkeypatch):
    """As Excel holds a file that it shows."""

    def refuse(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    with path.open("rb"), monkeypatch.context() as patch:
        if not WINDOWS:
            patch.setattr(Path, "replace", refuse)
        yield


def test_saving_over_a_file_in_use_says_what_to_do(window, tmp_path, monkeypatch, capfd):
    path = tmp_path / "out" / "held.puzzlelab"
    path.parent.mkdir()
    path.write_text("old")
    with held(path, monkeypatch):
        window.save(Export("Words", "csv", lambda: [b"new"]), path)
        settle(window)
        assert run(["set", "simulate", "--trials=10", "--save", str(path), "--force"]) == 1
        with pytest.raises(PermissionError) as in_a_class_pack:
            list(write_together({path: b"new"}))
    advice = (
        f"{path}: another program may have it open. "
        "Close it there and try again, or choose another name."
    )
    assert window.findChild(QMessageBox).text() == f"Could not save {advice}"
    assert str(unsaved(in_a_class_pack.value)) == f"Could not save {advice}"
    assert capfd.readouterr().err.strip() == f"puzzlelab: Cannot write {advice}"
    assert [each.read_text() for each in path.parent.iterdir()] == ["old"]


@pytest.mark.skipif(not WINDOWS, reason="only Windows lets a reader hold a file")
def test_new_sheets_do_not_come_to_lie_beside_an_old_key_that_is_in_use(tmp_path):
    sheets, key = tmp_path / "sheets.pdf", tmp_path / "key.pdf"
    result_of(write_together({sheets: b"old", key: b"old"}))
    with key.open("rb"), pytest.raises(PermissionError, match="may have it open"):
        result_of(write_together({sheets: b"new", key: b"new"}))
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old", b"old"]


def test_reading_a_file_in_use_says_what_to_do(tmp_path, monkeypatch):
    def refuse(path, *_):
        raise PermissionError(errno.EACCES, "Permission denied", str(path))

    (path := tmp_path / "held.puzzlelab").write_text("{}")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", refuse)
        patch.setattr(sys, "platform", "win32")
        for read in (read_document, read_sheets):
            with pytest.raises(InputError, match="Close it there and try again"):
                read(path)


def priority():
    if WINDOWS:
        return ctypes.windll.kernel32.GetThreadPriority(ctypes.c_void_p(-2))  # this thread
    return -os.getpriority(os.PRIO_PROCESS, threading.get_native_id())


def priorities():
    with Pool(1) as pool:
        yield priority(), next(filter(None, pool.results([lambda: [priority()]])))[0]


@pytest.mark.skipif(sys.platform == "darwin", reason="threads keep their priority there")
def test_a_windows_kernels_give_way_to_their_worker_and_a_commands_do_not(qapp):
    owner, heard, usual = QObject(), [], priority()
    job = Job(owner, heard.append)
    job.start(priorities())
    until(lambda: not job.running)
    assert heard == [(usual, usual - 1 if WINDOWS else max(usual - 10, -19))]
    assert result_of(priorities()) == (usual, usual)


def test_tables_and_menus_have_the_size_of_all_other_text(launch, qapp, monkeypatch):
    def give_them_their_own_font(*_):
        for kind in ("QMenu", "QMenuBar", "QAbstractItemView"):
            QApplication.setFont(QFont(qapp.font().family(), 7), kind)

    monkeypatch.setattr(qapp, "setStyle", give_them_their_own_font)
    Appearance(qapp).deleteLater()
    window = launch()
    window.open("countdown/solve")
    for kind in (QMenu, QMenuBar, QAbstractItemView):
        assert min(each.font().pointSize() for each in window.findChildren(kind)) >= 10


@pytest.mark.parametrize(
    ("family", "named"), [("Sans Serif", "sans-serif"), ("Segoe UI", "'Segoe UI', sans-serif")]
)
def test_an_svg_names_a_font_that_every_viewer_has(qapp, family, named):
    class Word(QWidget):
        def draw(self, painter):
            painter.setFont(QFont(family))
            painter.drawText(0, 20, 'font-family="x"')

    (text,) = ElementTree.fromstring(svg(Word(), "Word")).iterfind(".//{*}text")
    assert (text.get("font-family"), text.text) == (named, 'font-family="x"')
