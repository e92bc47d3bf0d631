"""What is imported decides how soon a command answers, and how soon the window opens."""

import ast
import copy
import inspect
import pickle
import subprocess
import sys
from importlib import import_module

import pytest

from puzzlelab import countdown, setgame


def modules_after(code):
    program = f"import sys\n{code}\nprint(*sys.modules, file=sys.stderr)"
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout, set(ran.stderr.split())


@pytest.mark.parametrize("form", ["table", "json"])
def test_solving_waits_for_no_heavy_import(form):
    words = f"countdown solve 2 3 7 42 --format {form}".split()
    printed, modules = modules_after(f"from puzzlelab.cli.main import run; run({words})")
    assert "7 * 3 * 2" in printed
    assert not modules & {"numpy", "rich", "sqlite3", "msgspec", "PySide6", "puzzlelab.setgame"}


def test_the_window_waits_for_no_view_but_the_one_it_opens_on():
    _, modules = modules_after("import puzzlelab.gui.shell.application")
    assert not [name for name in modules if name.endswith(".view") and ".shell." not in name]
    assert "puzzlelab.countdown.search" not in modules


@pytest.mark.parametrize("package", [countdown, setgame])
def test_each_public_name_is_the_one_that_type_checkers_are_shown(package):
    source = ast.parse(inspect.getsource(package))
    declared = {
        alias.name: getattr(import_module(node.module), alias.name)
        for node in ast.walk(source)
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
        if alias.name in package.__all__
    }
    assert {name: getattr(package, name) for name in package.__all__} == declared
    assert set(package.__all__) <= set(dir(package))


def test_packed_solutions_read_and_copy_as_sorted_ones_do():
    found = countdown.result_of(countdown.solve([100, 25, 8, 3, 5, 6], 792)).solutions
    by_index = [(found[index], 792) for index in range(len(found))]
    assert list(found.with_values()) == by_index
    assert list(found.since(3).with_values()) == by_index[3:]
    assert list(found.simplest_with_values(None)) == list(found.simplest_first().with_values())
    assert pickle.loads(pickle.dumps(found)) == copy.deepcopy(found) == found
