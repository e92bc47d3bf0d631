"""Gathers the licence of everything that a bundle holds."""

import re
import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import distribution
from pathlib import Path

HERE = Path(__file__).parent
BUNDLED = (
    "PySide6-Essentials", "shiboken6", "pyqtgraph", "numpy", "click", "colorama", "rich",
    "platformdirs", "superqt", "qtpy", "openpyxl", "et-xmlfile", "pygments", "packaging",
    "typing_extensions", "pyinstaller",
)  # fmt: skip
_NOTICE = re.compile(r"\.dist-info/(.*(licen[cs]e|copying|notice|sboms).*)", re.IGNORECASE)


def gather_notices(folder: Path) -> None:
    shutil.copytree(HERE / "licences", folder)
    shutil.copy(HERE.parent / "LICENSE", folder / "Puzzle-Lab.txt")
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    python = next(path for place in places if (path := place / "LICENSE.txt").exists())
    shutil.copy(python, folder / "Python.txt")
    for name in BUNDLED:
        notices = {
            match[1]: file
            for file in distribution(name).files or ()
            if (match := _NOTICE.search(file.as_posix()))
        }
        if not notices:
            raise FileNotFoundError(f"{name} has no licence text to go with the bundle")
        for relative, file in notices.items():
            copy = folder / name / relative.removeprefix("licenses/")
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(file.read_binary())


def add_system_notices(libraries: Path, folder: Path) -> None:
    """For the libraries that were copied from this Debian or Ubuntu machine."""
    for library in libraries.glob("lib*.so*"):
        search = [
            "dpkg-query",
            "--search",
            f"/lib/*-linux-*/{library.name}",
            f"/usr/lib/*-linux-*/{library.name}",
        ]
        owner = subprocess.run(search, capture_output=True, text=True).stdout.partition(":")[0]
        if owner and not library.is_symlink():
            shutil.copy(f"/usr/share/doc/{owner}/copyright", folder / f"{owner}.txt")
