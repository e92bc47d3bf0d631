"""Builds everything that is shipped into dist/, and self-tests each thing that it has made."""

import os
import platform
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from clicker import try_clicker
from compile_catalogues import compile_catalogues
from deb import build_deb, lint
from elf import check_glibc, tidy_libraries
from icons import save_icon
from notices import contents, notices_for, write_notices
from puzzlelab import __version__
from wayland import wayland_screen
from windows.installer import build_installer
from windows.resources import save_ico

ROOT = Path(__file__).resolve().parents[1]
DIST, WORK = ROOT / "dist", ROOT / "build" / "package"
ARCHIVE = DIST / f"puzzlelab-{__version__}-{platform.system()}-{platform.machine()}".lower()


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True, cwd=ROOT)


def self_test(what: str, *command: str | Path, **variables: str) -> None:
    """From an empty folder. A warning fails it too: a user would see that on every launch."""
    with TemporaryDirectory() as folder:
        environment = {"XDG_RUNTIME_DIR": folder, **os.environ, "LC_ALL": "C.UTF-8", **variables}
        done = subprocess.run(
            [*command, "selftest"],
            cwd=folder,
            env=environment,
            capture_output=True,
            text=True,
            timeout=600,
        )
    if done.returncode or done.stderr:
        raise SystemExit(f"The self-test of {what} failed:\n{done.stdout}{done.stderr}")
    print(f"Self-tested {what}", flush=True)


def read_aloud(what: str, program: Path) -> None:
    """On a screen and a bus of its own, since AT-SPI leaves its address on both."""
    script = ROOT / "packaging" / "screen_reader.py"
    with TemporaryDirectory() as folder:
        done = subprocess.run(
            ["xvfb-run", "--auto-servernum", "--server-args=-noreset -screen 0 1280x720x24",
             "dbus-run-session", "/usr/bin/python3", script, program],
            env={**os.environ, "XDG_RUNTIME_DIR": folder},
            capture_output=True,
            text=True,
            timeout=600,
        )  # fmt: skip
    if done.returncode:
        raise SystemExit(f"A screen reader could not use {what}:\n{done.stdout}{done.stderr}")
    print(f"Used {what} through AT-SPI", flush=True)


def freeze() -> None:
    compile_catalogues()
    if sys.platform == "win32":
        save_ico(WORK / "icon.ico")
    elif sys.platform == "darwin":
        save_icon(WORK / "icon.icns", 1024)
    run(
        sys.executable, "-m", "PyInstaller", "--log-level=WARN", "--noconfirm",
        f"--distpath={DIST}", f"--workpath={WORK}", "packaging/puzzlelab.spec",
    )  # fmt: skip
    write_notices(notices_for(contents(DIST / "puzzlelab")), WORK / "licences")


def finish_linux() -> None:
    bundle, tarball = DIST / "puzzlelab", Path(f"{ARCHIVE}.tar.xz")
    shutil.copytree(WORK / "licences", bundle / "licences")
    tidy_libraries(bundle / "_internal")
    check_glibc(bundle)
    run(
        "tar", "--create", "--owner=0", "--group=0", "-I", "xz -T0 -3", "-f", tarball,
        "-C", DIST, bundle.name,
    )  # fmt: skip
    deb = build_deb(bundle, WORK, DIST)

    # Both hold the same bundle, so one is tried on each kind of screen.
    with ThreadPoolExecutor() as pool:
        linted = pool.submit(lint, deb)
        run("dpkg-deb", "--extract", deb, WORK / "installed")
        installed = WORK / "installed" / "usr" / "bin" / "puzzlelab"
        self_test(f"{deb.name} on X11", installed)
        read_aloud(deb.name, installed)
        run("tar", "--extract", "-f", tarball, "--one-top-level=" + str(WORK / "tarball"))
        with wayland_screen() as variables:
            program = WORK / "tarball" / "puzzlelab" / "puzzlelab"
            self_test(f"{tarball.name} on Wayland", program, **variables)
        try_clicker(program)
        linted.result()


def add_windows_notices() -> None:
    shutil.copytree(WORK / "licences", DIST / "puzzlelab" / "licences")


def finish_windows() -> None:
    bundle = DIST / "puzzlelab"
    add_windows_notices()
    trial = (sys.executable, "-m", "windows.trial", build_installer(bundle, WORK, DIST))
    subprocess.run(trial, check=True, cwd=ROOT / "packaging")
    shutil.make_archive(str(ARCHIVE), "zip", DIST, bundle.name)


def finish_macos() -> None:
    app = DIST / "Puzzle Lab.app"
    shutil.copytree(WORK / "licences", app / "Contents" / "Resources" / "licences")
    run("codesign", "--force", "--deep", "--sign", "-", app)  # adding files broke its seal
    for name in ("puzzlelab", "Puzzle Lab"):
        self_test(name, app / "Contents" / "MacOS" / name)
    run("ditto", "-c", "-k", "--keepParent", app, f"{ARCHIVE}.zip")


def build_wheel() -> None:
    """The wheel is built from the sdist, which proves that the sdist is whole."""
    uv = (sys.executable, "-m", "uv", "--quiet")
    run(*uv, "build", "--python", sys.executable, "--no-build-isolation", "--out-dir", DIST)
    (wheel,) = DIST.glob("*.whl")
    site = WORK / "wheel"
    run(*uv, "pip", "install", "--python", sys.executable, "--no-deps", "--target", site, wheel)
    self_test(wheel.name, sys.executable, "-m", "puzzlelab", PYTHONPATH=str(site))


def main() -> None:
    for folder in (DIST, WORK):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
    freeze()
    {"linux": finish_linux, "win32": finish_windows, "darwin": finish_macos}[sys.platform]()
    build_wheel()
    for path in sorted(DIST.glob("puzzlelab?*")):
        print(f"{path.stat().st_size / 1e6:6.1f} MB  {path.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
