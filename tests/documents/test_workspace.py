import os
from pathlib import Path

import pytest

from puzzlelab.documents.document import Document, Session
from puzzlelab.documents.workspace import Workspace

VIEW = "set/explore"


class View:
    def __init__(self, value="blank"):
        self.value = value

    def saved(self):
        return self.value

    def load(self, saved):
        self.value = saved


@pytest.fixture
def view():
    return View()


@pytest.fixture
def workspace(view):
    workspace = Workspace()
    workspace.attach("layout", view)
    return workspace


@pytest.fixture
def file(tmp_path):
    (file := tmp_path / "work.puzzlelab").touch()
    return file


def write_elsewhere(file):
    os.utime(file, (0, file.stat().st_mtime + 10))


def relaunched(workspace):
    again = Workspace()
    again.resume(workspace.session(VIEW))
    return again


def test_work_is_unsaved_only_while_it_differs_from_the_file(workspace, view, file):
    assert (workspace.unsaved, workspace.path, workspace.changed_elsewhere) == (set(), None, False)
    view.value = "cards"
    assert workspace.unsaved == {"layout"}
    document = workspace.document(VIEW)
    assert document == Document({"layout": "cards"}, VIEW)
    view.value = "changed during the save"
    workspace.was_saved(document, file)
    assert (workspace.unsaved, workspace.path) == ({"layout"}, file)
    view.value = "cards"
    assert workspace.unsaved == set()


def test_a_part_waits_for_its_view_and_is_saved_meanwhile(workspace, view, file):
    view.value = "cards"
    workspace.open(Document({"puzzle": "952"}, VIEW), file)
    workspace.open(Document({"study": "run"}, VIEW), file)
    assert workspace.document(VIEW).parts == {"study": "run", "layout": "cards", "puzzle": "952"}
    workspace.attach("puzzle", solve := View())
    assert (solve.value, workspace.unsaved) == ("952", {"layout"})
    workspace.was_saved(Document({"layout": "cards"}, VIEW), file)
    assert workspace.unsaved == set()


def test_views_that_are_built_again_lose_nothing(workspace, view):
    view.value = "cards"
    workspace.detach()
    workspace.attach("layout", rebuilt := View())
    assert (rebuilt.value, workspace.unsaved) == ("cards", {"layout"})
    workspace.open(Document({"layout": "others"}, VIEW), None)
    assert (rebuilt.value, workspace.unsaved) == ("others", set())


def test_saving_never_goes_to_an_export_or_to_the_last_documents_file(workspace, view, file):
    workspace.open(Document({"layout": "cards"}, VIEW, exported=True), file)
    assert (view.value, workspace.path) == ("cards", None)
    workspace.open(Document({}, VIEW), Path("near.puzzlelab"))
    assert workspace.path == Path.cwd() / "near.puzzlelab"
    view.value = "blank"
    workspace.start_afresh()
    assert (workspace.path, workspace.unsaved) == (None, set())


def test_a_file_that_something_else_wrote_is_noticed_even_after_a_launch(workspace, file):
    workspace.open(Document({"layout": "cards"}, VIEW), file)
    assert (workspace.changed_elsewhere, relaunched(workspace).changed_elsewhere) == (False, False)
    write_elsewhere(file)
    assert (workspace.changed_elsewhere, relaunched(workspace).changed_elsewhere) == (True, True)
    file.unlink()
    assert not workspace.changed_elsewhere


def test_a_session_brings_back_the_file_and_what_was_unsaved(workspace, view, file):
    workspace.open(Document({"layout": "cards", "puzzle": "952"}, VIEW), file)
    view.value = "more cards"
    assert workspace.session(VIEW).view == VIEW
    again = relaunched(workspace)
    again.attach("layout", shown := View())
    assert (shown.value, again.path, again.unsaved) == ("more cards", file, {"layout"})
    again.was_saved(again.document(VIEW), file)
    assert again.unsaved == set()


@pytest.mark.parametrize("session", [None, Session(), Session(unsaved=("study",))])
def test_an_untitled_session_stays_untitled(workspace, view, session):
    workspace.resume(Document({"layout": "cards"}, VIEW, session))
    assert (view.value, workspace.path, workspace.unsaved) == ("cards", None, set())
