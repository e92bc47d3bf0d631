import os
import sys

import pytest
from hypothesis import settings

# Offscreen, Qt finds no fonts on Windows.
PLATFORM = "windows" if sys.platform == "win32" else "offscreen"
os.environ["QT_QPA_PLATFORM"] = os.environ.get("PUZZLELAB_TEST_PLATFORM", PLATFORM)
os.environ["LC_ALL"] = "C.UTF-8"
os.environ["OPENBLAS_NUM_THREADS"] = "1"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def private_folders(tmp_path_factory):
    """So that no test touches the settings or logs of whoever runs it."""
    for variable in ("XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"):
        os.environ[variable] = str(tmp_path_factory.mktemp("xdg"))
    os.environ["WIN_PD_OVERRIDE_LOCAL_APPDATA"] = os.environ["XDG_STATE_HOME"]


@pytest.fixture(scope="session")
def qapp(qapp):
    """A test can type into Qt's own file dialog, but would wait for ever on the system's."""
    from PySide6.QtCore import Qt

    qapp.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    return qapp


@pytest.fixture(autouse=True)
def plain_localisation():
    """A window's language must not outlast its test."""
    from puzzlelab.common.wording import PLAIN, use_localisation

    yield
    use_localisation(PLAIN)


@pytest.fixture
def reader(qapp, monkeypatch):
    from support.screen_reader import Reader

    return Reader(monkeypatch)


@pytest.fixture
def sample_sizes():
    """Whole game's full sample takes seconds, so a test of its figures must ask for it."""
    from puzzlelab.countdown.whole_game import SAMPLE_SIZES

    return [size for size in SAMPLE_SIZES if size <= 500]


@pytest.fixture
def launch(qapp, qtbot, tmp_path, monkeypatch, sample_sizes):
    """Opens a window. All the windows of one test share their settings, sessions and history."""
    from PySide6.QtCore import QEvent, QSettings

    from puzzlelab.gui.shell.application import configure
    from puzzlelab.gui.shell.history import use_history
    from puzzlelab.gui.shell.settings import Settings
    from puzzlelab.gui.shell.window import MainWindow
    from puzzlelab.gui.widgets.theme import appearance

    opened = []
    monkeypatch.setattr("puzzlelab.countdown.whole_game.SAMPLE_SIZES", sample_sizes)
    use_history(tmp_path / "history.sqlite")

    def open_window(size=(1264, 680), sessions=None, file=None):
        configure(qapp)
        for _, store in opened:
            store.sync()
        store = QSettings(str(tmp_path / "settings.ini"), QSettings.Format.IniFormat)
        window = MainWindow(Settings(store), sessions or tmp_path / "sessions", file)
        opened.append((window, store))
        if size:
            window.resize(*size)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return window

    yield open_window
    for window, _ in opened:
        window.shut_down()
        window.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    appearance().set_zoom(1)


@pytest.fixture
def window(launch):
    return launch()
