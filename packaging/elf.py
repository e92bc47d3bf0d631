"""Readies the Linux bundle's libraries for other people's machines."""

import platform
import re
import subprocess
from pathlib import Path

# Ubuntu 22.04 and Linux Mint 21 have 2.35. On Arm64, PySide6 itself needs more.
NEWEST_GLIBC = (2, 39) if platform.machine() == "aarch64" else (2, 35)
# The other wheels' libraries come stripped, and some that patchelf has rewritten break under strip.
_WITH_SYMBOLS = (
    "libpython*",
    "python3*/**/*.so",
    "puzzlelab/**/*.so",
    "numpy/**/*.so",
    "charset_normalizer/*.so",
    "msgspec/*.so",
    "python_calamine/*.so",
)


def _output(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True)


def binaries(bundle: Path) -> list[Path]:
    def is_binary(path: Path) -> bool:
        with path.open("rb") as file:
            return file.read(4) == b"\x7fELF"

    files = (path for path in bundle.rglob("*") if path.is_file() and not path.is_symlink())
    return sorted(filter(is_binary, files))


def tidy_libraries(internal: Path) -> None:
    """Take away debug symbols, search paths into the build machine, and execute bits."""
    for pattern in _WITH_SYMBOLS:
        for library in internal.glob(pattern):
            _output("strip", "--strip-unneeded", library)
    for library in binaries(internal):
        folders = _output("patchelf", "--print-rpath", library).strip().split(":")
        if any(folder.startswith("/") for folder in folders):
            own = ":".join(folder for folder in folders if folder.startswith("$ORIGIN"))
            _output("patchelf", *(("--set-rpath", own) if own else ("--remove-rpath",)), library)
        library.chmod(0o644)


def glibc_needed(binary: Path) -> tuple[int, int]:
    needs = _output("objdump", "--private-headers", binary).partition("Version References:")[2]
    # The one mark of a version that is not a number.
    needs = needs.replace("GLIBC_ABI_DT_RELR", "GLIBC_2.36")
    return max(((2, int(minor)) for minor in re.findall(r"GLIBC_2\.(\d+)", needs)), default=(2, 0))


def check_glibc(bundle: Path, newest: tuple[int, int] = NEWEST_GLIBC) -> None:
    faults = [
        f"{path.relative_to(bundle)} needs {needed[0]}.{needed[1]}"
        for path in binaries(bundle)
        if (needed := glibc_needed(path)) > newest
    ]
    if faults:
        raise SystemExit(
            f"The bundle must run with glibc {newest[0]}.{newest[1]}. Leave these out, or build "
            "on an older system, such as Debian 12:\n  " + "\n  ".join(faults)
        )
