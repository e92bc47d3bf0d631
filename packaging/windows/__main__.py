"""`./dev windows`: builds the installer and tries it under wine, or runs the tests there."""

import os
import shutil
import sys
from pathlib import Path

from windows.installer import build_installer
from windows.toolbox import ROOT, Toolbox

# What Qt says of wine's own gaps must not fail a test, as any other warning does.
_IGNORED = "qt_log_ignore=PerMonitorVersion2 is not supported|EnableNonClientDpiScaling"


def package(tools: Toolbox) -> None:
    tools.python("-c", "import build; build.freeze(); build.add_windows_notices()")
    dist, work = tools.project / "dist", tools.project / "build" / "package"
    installer = build_installer(dist / "puzzlelab", work, dist)
    tools.python("-m", "windows.trial", installer)
    (ROOT / "dist").mkdir(exist_ok=True)
    shutil.copy(installer, ROOT / "dist")
    print(f"{installer.stat().st_size / 1e6:6.1f} MB  dist/{installer.name}")


def main(arguments: list[str]) -> None:
    if arguments and arguments[0] != "test":
        raise SystemExit("Usage: ./dev windows [test [ARGS]]")
    folder = os.environ.get("PUZZLELAB_WINDOWS_TOOLS") or ROOT / "build" / "windows"
    tools = Toolbox(Path(folder).resolve())
    with tools.opened():
        if arguments:
            tools.python("-X", "utf8", "-m", "pytest", "-o", _IGNORED, *arguments[1:])
        else:
            package(tools)


if __name__ == "__main__":
    main(sys.argv[1:])
