"""Stand-ins for what Windows has and wine 8 lacks: its font, and all or part of four libraries.

They go in the wine prefix, so that none of them reaches the bundle.
"""

import re
import shutil
import struct
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from windows.wine import Wine

MINGW = "x86_64-w64-mingw32-"


def _imported(libraries: list[Path], source: str) -> list[str]:
    """The functions that these libraries take from another."""
    listing = subprocess.check_output([f"{MINGW}objdump", "-p", *libraries], text=True)
    tables = re.findall(rf"DLL Name: {re.escape(source)}\n(.*?)\n\n", listing, re.I | re.S)
    return sorted(set(re.findall(r"^\t[0-9a-f]+\s+\d+\s+(\w+)", "\n".join(tables), re.M)))


def _build(library: Path, source_name: str, lines: list[str]) -> None:
    with TemporaryDirectory() as folder:
        source = Path(folder, source_name)
        source.write_text("\n".join(lines) + "\n")
        subprocess.run([f"{MINGW}gcc-posix", "-shared", "-s", source, "-o", library], check=True)


def fill_gaps(system32: Path, python: Path, icu: Path) -> None:
    qt = python / "Lib" / "site-packages" / "PySide6"

    # NumPy needs the C runtime's complex numbers.
    shutil.copy(python / "ucrtbase.dll", system32)

    # Qt needs Windows' own ICU, whose names have no version in them.
    (versioned,) = icu.glob("Library/bin/icuuc[0-9]*.dll")
    version = versioned.stem.removeprefix("icuuc")
    for library in (versioned, versioned.with_stem(f"icudt{version}")):
        shutil.copy(library, system32)
    names = _imported([qt / "Qt6Core.dll"], "icuuc.dll")
    forwards = [f"{name} = {versioned.stem}.{name}_{version}" for name in names]
    _build(system32 / "icuuc.dll", "icuuc.def", ["EXPORTS", *forwards])

    # Qt asks for the screen's colour profile, and does without one.
    names = _imported([qt / "plugins" / "platforms" / "qwindows.dll"], "mscms.dll")
    refusals = [f"void *{name}(void) {{ return 0; }}" for name in names]
    _build(system32 / "mscms.dll", "mscms.c", refusals)

    # python-calamine, as any Rust library, takes its random numbers from here.
    lines = [
        "unsigned char SystemFunction036(void *, unsigned long);",
        "int ProcessPrng(void *bytes, long long count) { return SystemFunction036(bytes, count); }",
    ]
    _build(system32 / "bcryptprimitives.dll", "bcryptprimitives.c", lines)


def use_windows_fonts(wine: Wine) -> None:
    """Segoe UI at 9 points, for which Open Sans stands in. It is a little wider."""
    add = ("wine", "reg", "add")
    wine.quietly(
        *add, r"HKCU\Software\Wine\Fonts\Replacements", "/v", "Segoe UI", "/d", "Open Sans", "/f"
    )
    logfont = struct.pack("<5l8B64s", -12, 0, 0, 0, 400, *[0] * 8, "Segoe UI".encode("utf-16-le"))
    for part in ("Caption", "Icon", "Menu", "Message", "SmCaption", "Status"):
        value = ("/v", f"{part}Font", "/t", "REG_BINARY", "/d", logfont.hex(), "/f")
        wine.quietly(*add, r"HKCU\Control Panel\Desktop\WindowMetrics", *value)
