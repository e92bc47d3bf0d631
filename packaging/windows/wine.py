"""Running Windows programs on Linux."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from subprocess import DEVNULL, PIPE, STDOUT

# No offers to install Mono and Gecko or to debug a crash, nothing added to the Linux desktop's
# menus, and two of the stand-ins of gaps.py preferred to wine's own libraries.
_OVERRIDES = "mscoree,mshtml=;winedbg.exe,winemenubuilder.exe=d;ucrtbase,mscms=n,b"


def windows_path(path: Path) -> str:
    return str(PureWindowsPath("Z:", path.absolute()))


class Wine:
    def __init__(self, prefix: Path) -> None:
        self.prefix = prefix
        self.system32 = prefix / "drive_c" / "windows" / "system32"
        self._environment = os.environ | {
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": _OVERRIDES,
            "LC_ALL": "C.UTF-8",  # in which wine can name files in any script
        }

    def quietly(self, *command: str, check: bool = True) -> None:
        """Wine's own processes would hold a pipe open for as long as they live."""
        subprocess.run(
            command,
            env=self._environment,
            stdin=DEVNULL,
            stdout=DEVNULL,
            stderr=DEVNULL,
            check=check,
        )

    @contextmanager
    def running(self) -> Iterator[None]:
        """Whatever still runs in this prefix at the end is stopped."""
        self.prefix.mkdir(parents=True, exist_ok=True)
        self.quietly("wineserver", "--persistent")
        try:
            self.quietly("wineboot")
            yield
        finally:
            self.quietly("wineserver", "--kill", check=False)
            self.quietly("wineserver", "--wait")

    def run(self, *command: str | Path, cwd: Path, **variables: str) -> None:
        """Through pipes, as Python cannot start under wine with a Linux file for its output."""
        words = [windows_path(word) if isinstance(word, Path) else word for word in command]
        with subprocess.Popen(
            ["wine", *words],
            cwd=cwd,
            env=self._environment | variables,
            stdin=PIPE,
            stdout=PIPE,
            stderr=STDOUT,
            bufsize=0,
        ) as process:
            assert process.stdout
            with open(sys.stdout.fileno(), "wb", buffering=0, closefd=False) as shown:
                shutil.copyfileobj(process.stdout, shown)
        if process.returncode:
            raise SystemExit(f"Under wine, this gave {process.returncode}: {' '.join(words)}")
