"""What it takes to run the project under wine. Each tool is fetched or built once, and kept."""

import fcntl
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from windows import gaps
from windows.kernels import add_kernels
from windows.wine import Wine, windows_path

ROOT = Path(__file__).resolve().parents[2]
_PYTHON = "3.11"
_COPIED = ("app", "docs", "packaging", "resources", "tests")


def _fetch(folder: Path, *packages: str) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    source = ("--platform=win-64", "--override-channels", "--channel=conda-forge")
    command = ("micromamba", "create", "--yes", "--quiet", f"--prefix={folder}", *source)
    subprocess.run([*command, *packages], check=True)


class Toolbox:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._python, self._icu = folder / "python", folder / "icu"
        self.wine = Wine(folder / "wine")
        self.project = folder / "project"
        """A copy with Windows' kernels in it, so that the two builds never meet."""

    @contextmanager
    def opened(self) -> Iterator[None]:
        self._folder.mkdir(parents=True, exist_ok=True)
        with (self._folder / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)  # a second run waits its turn
            wheels = _PYTHON + (ROOT / "requirements.lock").read_text()
            self._once("python", _PYTHON, self._fetch_python)
            self._once("wheels", wheels, self._install_wheels)
            self._once("prefix", wheels + Path(gaps.__file__).read_text(), self._make_prefix)
            self._copy_project()
            with self.wine.running():
                yield

    def python(self, *arguments: str | Path) -> None:
        """Run Windows' Python in the copy of the project."""
        self.wine.run(
            self._python / "python.exe",
            "-u",
            *arguments,
            cwd=self.project,
            WINEPATH=";".join(map(windows_path, [self._python, self._python / "Library" / "bin"])),
            PYTHONPATH=";".join(windows_path(self.project / name) for name in ("app", "packaging")),
        )

    def _once(self, name: str, inputs: str, make: Callable[[], None]) -> None:
        stamp = self._folder / f"{name}.stamp"
        if not stamp.exists() or stamp.read_text() != inputs:
            print(f"Setting up Windows' {name} in {self._folder}", flush=True)
            stamp.unlink(missing_ok=True)
            make()
            stamp.write_text(inputs)

    def _fetch_python(self) -> None:
        _fetch(self._python, f"python={_PYTHON}")
        _fetch(self._icu, "--no-deps", "icu")
        for name in ("lib", "bin"):  # Linux's places for pip, and wine would take lib for Lib
            shutil.rmtree(self._python / name, ignore_errors=True)

    def _install_wheels(self) -> None:
        site = self._python / "Lib" / "site-packages"
        shutil.rmtree(site, ignore_errors=True)
        command = (
            sys.executable, "-m", "uv", "pip", "install", "--quiet", f"--target={site}",
            f"--python={sys.executable}", "--python-platform=windows",
            f"--python-version={_PYTHON}", "--only-binary=:all:", "--require-hashes",
            "--requirements=requirements.lock",
        )  # fmt: skip
        subprocess.run(command, cwd=ROOT, check=True)

    def _make_prefix(self) -> None:
        shutil.rmtree(self.wine.prefix, ignore_errors=True)
        with self.wine.running():
            self.wine.quietly("winecfg", "-v", "win10")
            gaps.use_windows_fonts(self.wine)
        gaps.fill_gaps(self.wine.system32, self._python, self._icu)

    def _copy_project(self) -> None:
        shutil.rmtree(self.project, ignore_errors=True)
        for_linux = shutil.ignore_patterns("*.so", "__pycache__", "*.egg-info")
        for name in _COPIED:
            shutil.copytree(ROOT / name, self.project / name, ignore=for_linux)
        for file in filter(Path.is_file, ROOT.glob("[!.]*")):
            shutil.copy(file, self.project)
        app = self.project / "app"
        shutil.copytree(self.project / "resources", app / "puzzlelab" / "resources")
        add_kernels(ROOT, self._python, self._folder / "kernels", app)
