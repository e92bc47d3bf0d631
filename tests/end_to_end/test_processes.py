"""What only a real process shows: signals, pipes, imports and exit statuses."""

import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtGui import QImage

from puzzlelab.gui.selftest.runner import CHECKS
from puzzlelab.gui.shell.registry import VIEWS
from support.hands import until
from support.systems import WINDOWS, needs_shell, needs_signals, not_on_windows

PUZZLELAB = [sys.executable, "-m", "puzzlelab"]
MANY = ["1 2 3 5 7 9 25 50 75 100 947"]

# On Windows the settings would otherwise be those of whoever runs the tests, in the registry.
OWN_SETTINGS = """
import os
from PySide6.QtCore import QSettings
QSettings.setDefaultFormat(QSettings.IniFormat)
QSettings.setPath(QSettings.IniFormat, QSettings.UserScope, os.environ["XDG_CONFIG_HOME"])
"""


def script(text):
    return [sys.executable, "-c", OWN_SETTINGS + text]


def run(command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, **options)
    # The offscreen platform says this of every window that has a minimum size.
    done.stderr = done.stderr.replace("This plugin does not support propagateSizeHints()\n", "")
    return done


ONE_CHECK = """
import runpy
from puzzlelab.gui.selftest.runner import CHECKS
for name in set(CHECKS) - {"set/explore"}:
    del CHECKS[name]
runpy.run_module("puzzlelab", run_name="__main__")
"""


def test_the_selftest_saves_a_picture_of_what_it_checks(tmp_path):
    """`./dev package` runs all of its checks, in each package."""
    done = run(
        [sys.executable, "-c", ONE_CHECK, "selftest", "--screenshots", "shots"], cwd=tmp_path
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert not QImage(str(tmp_path / "shots" / "set-explore.png")).isNull()


def test_the_selftest_checks_every_view():
    assert set(VIEWS) <= set(CHECKS)


@pytest.fixture(autouse=True)
def no_earlier_window(tmp_path_factory, monkeypatch):
    for variable in ("XDG_CONFIG_HOME", "XDG_STATE_HOME"):
        monkeypatch.setenv(variable, str(tmp_path_factory.mktemp("xdg")))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", os.environ["XDG_STATE_HOME"])


@not_on_windows("Windows always has a display")
@pytest.mark.parametrize("display", [{}, {"DISPLAY": "", "QT_QPA_PLATFORM": "xcb"}])
def test_without_a_display_it_says_so_and_points_to_the_commands(display):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    done = run(PUZZLELAB, env=environment | display)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "display" in done.stderr
    assert "puzzlelab --help" in done.stderr


@pytest.mark.parametrize("command", ["set simulate", "countdown solve 2 2 4"])
def test_a_command_never_imports_qt(command):
    done = run([sys.executable, "-X", "importtime", "-m", "puzzlelab", *command.split()])
    assert (done.returncode, "click" in done.stderr, "PySide6" in done.stderr) == (0, True, False)


@pytest.mark.parametrize("arguments", [["solve", *MANY], ["expressions", *MANY[0].split()[:9]]])
@pytest.mark.parametrize("interrupt", [False, pytest.param(True, marks=needs_signals)])
def test_a_closed_pipe_ends_quietly_and_ctrl_c_exits_130(arguments, interrupt):
    with subprocess.Popen(
        [*PUZZLELAB, "countdown", *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A shell's background jobs, as in CI, start with SIGINT ignored.
        preexec_fn=None if WINDOWS else lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert process.stdout.readline()
        if interrupt:
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        process.stdout.close()
        assert (process.stderr.read().strip(), process.wait()) == (b"", 130 if interrupt else 0)


def on_a_terminal(arguments, cue):
    """Run with stderr on a terminal, and press Ctrl-C once some text has appeared there."""
    ours, theirs = os.openpty()
    with subprocess.Popen(
        [*PUZZLELAB, *arguments],
        stdout=subprocess.PIPE,
        stderr=theirs,
        env={**os.environ, "TERM": "xterm"},
    ) as process:
        os.close(theirs)
        shown = b""
        while cue not in shown:
            shown += os.read(ours, 1000)
        process.send_signal(signal.SIGINT)
        output, _ = process.communicate()
    os.close(ours)
    assert process.returncode == 130
    return json.loads(output)


@needs_signals
def test_a_long_search_shows_its_nearest_value_and_keeps_it_when_stopped():
    puzzle = "37 41 43 47 53 59 61 67 71 73 999999937"
    report = on_a_terminal(
        ["countdown", "solve", puzzle, "--fractions", "--format=json"], b"provisional"
    )
    assert (report["provisional"], report["complete"]) == (True, False)
    assert abs(report["nearest"] - report["target"]) == report["distance"]


@needs_signals
def test_stopped_chains_still_end_their_json():
    report = on_a_terminal(
        ["countdown", "chains", "2 3 5 7 9 11 25 50 75 100 999999937", "--format=json"], b"Working"
    )
    assert report["complete"] is False


def test_redirected_output_keeps_its_signs():
    done = run([*PUZZLELAB, "countdown", "explain", "100 25 8 3 5 6 792"])
    assert "800 − 5 = 795" in done.stdout


@needs_shell
@pytest.mark.parametrize("redirection", [">&-", "2>&-", "> >(true)"])
def test_the_verdict_survives_closed_streams(redirection):
    done = run(
        [
            "bash",
            "-c",
            f'"$@" {redirection}',
            "bash",
            *PUZZLELAB,
            "countdown",
            "check",
            "7",
            "1 2 3",
        ]
    )
    assert (done.returncode, done.stderr) == (1, "")


@needs_shell
def test_a_full_disk_is_one_line():
    done = run(["sh", "-c", '"$@" > /dev/full', "sh", *PUZZLELAB, "set", "facts"])
    assert (done.returncode, done.stderr) == (
        1,
        "puzzlelab: Cannot write the output: No space left on device.\n",
    )


CLOSE_IN_MID_RUN = f"""
import sys
from PySide6.QtCore import QTimer
from puzzlelab.gui.plotting.interactive import InteractivePlot
from puzzlelab.gui.shell import application

class Window(application.MainWindow):
    def show(self):
        super().show()
        self.view.first.click()
        self.view.findChild(InteractivePlot).setFocus()
        self.menus.actions["Copy"].trigger()
        self.open("countdown/solve").paste({MANY[0]!r})
        QTimer.singleShot(300, self.close)

application.MainWindow = Window
sys.exit(application.launch())
"""


def test_closing_the_window_in_mid_run_exits_cleanly():
    done = run(script(CLOSE_IN_MID_RUN))
    assert (done.returncode, done.stderr) == (0, "")


SAVE_FOR_EVER = """
import itertools, pathlib, sys, time
from puzzlelab.gui.export import Export
from puzzlelab.gui.shell import application

def pieces():
    print("saving", flush=True)
    yield from (time.sleep(0.01) or b"x" for _ in itertools.count())

class Window(application.MainWindow):
    def show(self):
        super().show()
        self.save(Export("Endless", "csv", lambda: pieces()), pathlib.Path("out.csv"))

application.MainWindow = Window
sys.exit(application.launch())
"""


@needs_signals
def test_sigterm_leaves_no_part_of_an_export(tmp_path):
    command = script(SAVE_FOR_EVER)
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"saving\n"
        assert [path.suffix for path in tmp_path.iterdir()] == [".part"]
        process.terminate()
    assert (process.returncode, list(tmp_path.iterdir())) == (-signal.SIGTERM, [])


WORK_OR_TELL = """
import sys
from PySide6.QtCore import QTimer
from puzzlelab.gui.shell import application

class Window(application.MainWindow):
    def show(self):
        super().show()
        if sys.argv[1:]:
            self.open("set/explore").paste(sys.argv[1])
        else:
            print(self.key, self.view.as_text(), self.isWindowModified())
            QTimer.singleShot(0, self.close)

application.MainWindow = Window
sys.exit(application.launch())
"""


def test_what_was_on_screen_comes_back_after_kill_9():
    sessions = Path(os.environ["XDG_STATE_HOME"], "puzzlelab", "sessions")
    with subprocess.Popen([*script(WORK_OR_TELL), "3R=0 1G@D"]) as process:
        try:
            until(lambda: any("1G@D" in each.read_text() for each in sessions.glob("*.puzzlelab")))
        finally:
            process.kill()
    shutil.rmtree(os.environ["XDG_CONFIG_HOME"])  # so that only the session can tell
    done = run(script(WORK_OR_TELL))
    assert (done.stdout, done.stderr) == ("set/explore 3R=0 1G@D True\n", "")


def test_commands_are_the_same_on_a_french_system(tmp_path):
    rounds = tmp_path / "tirages.csv"
    rounds.write_text("Nombre à trouver;Plaques\n1500;25 50 10\n", encoding="utf-8")
    french = os.environ | dict.fromkeys(("LANG", "LC_ALL", "LANGUAGE"), "fr_FR.UTF-8")
    command = [*PUZZLELAB, "countdown", "batch", str(rounds)]
    printed = run(command, env=french).stdout
    assert ("Difficulty" in printed, "1500" in printed.replace(",", "")) == (True, True)
    assert printed == run(command).stdout
