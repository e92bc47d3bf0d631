"""Installs, uses and uninstalls Puzzle Lab as a user would. It runs on Windows or under wine."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

assert sys.platform == "win32"

from platformdirs import user_data_path  # noqa: E402

from build import self_test  # noqa: E402
from puzzlelab import __version__  # noqa: E402
from windows import desktop  # noqa: E402

_FOLDER = "Essai à blanc"
_LISTING = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\PuzzleLab"
_CLASSES = (".puzzlelab", "PuzzleLab.Document", r"Applications\Puzzle Lab.exe")
_KEYS = (_LISTING, *(rf"Software\Classes\{name}" for name in _CLASSES))
_SHORTCUT = desktop.start_menu() / "Puzzle Lab.lnk"
_PATIENCE = 300


def _expect(what: str, found: object, wanted: object = True) -> None:
    if found != wanted:
        raise SystemExit(f"FAILED {what}: {found!a} where {wanted!a} was expected")
    print(f"ok     {what}", flush=True)


def _soon(condition: Callable[[], object]) -> bool:
    deadline = time.monotonic() + _PATIENCE
    while not (met := condition()) and time.monotonic() < deadline:
        time.sleep(0.2)
    return bool(met)


def _silently(program: Path, last: str = "") -> int:
    """NSIS takes a folder only as its last argument, and without quotation marks."""
    return subprocess.run(f'"{program}" /S {last}', timeout=2 * _PATIENCE).returncode


def _user_data() -> tuple[dict[str, object], dict[Path, bytes]]:
    files = filter(Path.is_file, user_data_path("puzzlelab", appauthor=False).rglob("*"))
    return desktop.registry(r"Software\puzzlelab"), {file: file.read_bytes() for file in files}


def _close(home: Path, title: str) -> None:
    for window in desktop.windows_titled(title):
        desktop.close_window(window)
    _expect("it closes", _soon(lambda: not desktop.is_running(home / "Puzzle Lab.exe")))


def _check_programs(installer: Path, home: Path) -> None:
    for program in (installer, home / "Puzzle Lab.exe", home / "puzzlelab.exe"):
        texts = desktop.version_texts(program)
        found = texts.get("ProductName"), texts.get("FileVersion")
        _expect(f"the version resource of {program.name}", found, ("Puzzle Lab", __version__))
    for name in ("puzzlelab.exe", "Puzzle Lab.exe"):
        self_test(f"the installed {name}", home / name)


def _check_opening(installer: Path, home: Path) -> None:
    os.startfile(_SHORTCUT)
    _expect("the Start menu opens it", _soon(lambda: desktop.windows_titled("Puzzle Lab")))
    _expect("it is not replaced while open", _silently(installer, f"/D={home}"), 2)
    _close(home, "Puzzle Lab")

    document = home / "Leçon 1.puzzlelab"
    command = (home / "puzzlelab.exe", "set", "simulate", "--trials=1000", "--save", document)
    subprocess.run(command, check=True, capture_output=True)
    # As Explorer would. Wine's own way of opening a file does not look at a user's file types.
    kind = desktop.registry(r"Software\Classes\.puzzlelab")[""]
    opener = desktop.registry(rf"Software\Classes\{kind}\shell\open\command")[""]
    subprocess.Popen(str(opener).replace("%1", str(document)))
    _expect("a document opens it", _soon(lambda: desktop.windows_titled(document.stem)))
    _close(home, document.stem)


def _check_removal(installer: Path, home: Path) -> None:
    data = _user_data()
    _expect("it has stored settings and a session", all(data))
    _expect("it installs over itself", _silently(installer), 0)
    listed = desktop.registry(_LISTING)
    found = listed.get("InstallLocation"), listed.get("DisplayVersion")
    _expect("it is among the installed apps", found, (str(home), __version__))

    # The uninstaller hands over to a copy of itself, whose last act is to strike it off that list.
    subprocess.run(str(listed["QuietUninstallString"]), check=True)
    _expect("it uninstalls", _soon(lambda: not desktop.registry(_LISTING)))
    left = [path.suffix for path in home.iterdir()]
    _expect("only the user's document is left in its folder", left, [".puzzlelab"])
    _expect("the Start menu entry is gone", not _SHORTCUT.exists())
    _expect("the file type is gone", [key for key in _KEYS if desktop.registry(key)], [])
    _expect("the settings and the session are kept", _user_data() == data)


def try_installer(installer: Path) -> None:
    if _FOLDER not in str(desktop.registry(_LISTING).get("InstallLocation", _FOLDER)):
        raise SystemExit("Uninstall Puzzle Lab first: the installer's trial would replace it.")
    # What is installed must stand without the Python that built it.
    os.environ["PATH"] = str(Path(os.environ["SYSTEMROOT"], "system32"))
    for name in ("PYTHONPATH", "WINEPATH"):
        os.environ.pop(name, None)
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        home = Path(folder, _FOLDER).resolve()
        # Wine keeps a shortcut's target in a code page, so only the first home can be in Japanese.
        first = home.with_name(f"{_FOLDER} 日本")
        _expect("it installs", _silently(installer, f"/D={first}"), 0)
        _check_programs(installer, first)
        _expect("it moves", (_silently(installer, f"/D={home}"), first.exists()), (0, False))
        _check_opening(installer, home)
        _check_removal(installer, home)


if __name__ == "__main__":
    try_installer(Path(sys.argv[1]))
