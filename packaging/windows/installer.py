"""Wraps the Windows bundle in an installer. NSIS runs on Linux as well as on Windows."""

import subprocess
from pathlib import Path, PureWindowsPath

from puzzlelab import __version__
from windows.resources import COPYRIGHT

_SCRIPT = Path(__file__).with_name("installer.nsi")


def _removals(bundle: Path) -> str:
    """The uninstaller's orders, in which a folder comes after all that it holds."""
    lines = []
    for path in sorted(bundle.rglob("*"), reverse=True):
        name = str(PureWindowsPath(path.relative_to(bundle))).replace("$", "$$")
        lines.append(f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{name}"\n')
    return "".join(lines)


def build_installer(bundle: Path, work: Path, dist: Path) -> Path:
    """`work` holds the icon that the bundle was made with."""
    installer, removals = dist / f"puzzlelab-{__version__}-windows-setup.exe", work / "removals.nsh"
    removals.write_text(_removals(bundle), encoding="utf-8")
    values = {
        "VERSION": __version__,
        "BUNDLE": bundle,
        "ICON": work / "icon.ico",
        "REMOVALS": removals,
        "KILOBYTES": sum(file.stat().st_size for file in bundle.rglob("*.*")) // 1024,
        "COPYRIGHT": COPYRIGHT,
        "OUTPUT": installer,
    }
    defines = [f"-D{name}={value}" for name, value in values.items()]
    dist.mkdir(exist_ok=True)
    subprocess.run(
        ["makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defines, _SCRIPT], check=True
    )
    return installer
