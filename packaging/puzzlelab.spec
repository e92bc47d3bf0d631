# The bundle for Linux, Windows and macOS. Run packaging/build.py, which prepares what this needs.
import re
import sys
from pathlib import Path

from puzzlelab import APPLICATION_ID, __version__

ROOT = Path(SPECPATH).parent
PREPARED = ROOT / "build" / "package"
PACKAGE = ROOT / "app" / "puzzlelab"
RESOURCES = ROOT / "resources"

# PyInstaller cannot see a module that is imported by its name, or by a compiled one.
modules = [
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")
    for pattern in ("*.py", "*.pyx")
    for path in PACKAGE.rglob(pattern)
]
imported_by_msgspec = ["msgspec._utils", "decimal", "uuid"]
# With their __init__.py, without which importlib would not give them a plain folder.
resources = [
    (str(path), str("puzzlelab" / path.parent.relative_to(ROOT)))
    for path in RESOURCES.rglob("*")
    if path.is_file() and path.suffix not in (".pyc", ".po")
]
# Qt's own dialogs are in every language that the app is.
qt_catalogues = {f"qtbase_{path.stem}.qm" for path in RESOURCES.glob("translations/*.mo")}

analysis = Analysis(
    [str(PACKAGE / "__main__.py")],
    pathex=[str(PACKAGE.parent)],
    hiddenimports=[*modules, *imported_by_msgspec, "sqlite3", "PySide6.QtPrintSupport"],
    datas=resources,
    runtime_hooks=[] if sys.platform == "darwin" else [str(ROOT / "packaging" / "find_qt.py")],
    excludes=[
        "Cython",
        "cython",
        "pyximport",
        "setuptools",
        "pkg_resources",
        "pytest",
        "hypothesis",
        "mypy",
        "tkinter",
        "ssl",
        "_ssl",
        "_hashlib",
        "readline",
        "curses",
        "bz2",
        "_bz2",
        "lzma",
        "_lzma",
        "_uuid",
        "markdown_it",
        "pygments",
        "numpy.f2py",
        "numpy.testing",
        "pyqtgraph.examples",
        "pyqtgraph.opengl",
        "PySide6.QtNetwork",
        "PySide6.QtQml",
        "PySide6.QtQuick",
        "PySide6.QtDBus",
        "PySide6.QtUiTools",
    ],
)

USED_PLUGIN = re.compile(
    r"platforms/(lib)?q(xcb|wayland|offscreen|windows|cocoa)\.|platforminputcontexts/lib(compose|ibus)"
    r"|platformthemes/libqxdg|(imageformats|iconengines)/(lib)?qsvg"
    r"|wayland-decoration-client/|wayland-shell-integration/libxdg|printsupport/"
)
UNUSED_FILE = re.compile(
    r"opengl32sw|Qt6?(Network|Qml|Quick|Pdf|VirtualKeyboard|EglF|WlShell|WaylandComp)"
    r"|pyqtgraph/colors/maps/"
)
# Graphics, font and C++ libraries must be the user's own, to match their drivers and settings.
# These few are what a desktop may lack.
BUNDLED_SYSTEM_LIBRARY = re.compile(
    r"lib(python|ffi|sqlite3|xcb-(cursor|icccm|image|keysyms|render-util|util))"
)


def is_used(entry):
    name, source = Path(entry[0]).as_posix(), entry[1]
    if re.match(r"api-ms-win-|ucrtbase", name):  # part of Windows since Windows 10
        return False
    if "/plugins/" in name:
        return bool(USED_PLUGIN.search(name))
    if name.startswith("PySide6/") and "/translations/" in name:
        return Path(name).name in qt_catalogues
    if (
        sys.platform == "linux"
        and source.startswith(("/lib", "/usr/lib"))
        and "/python3" not in source
    ):
        return bool(BUNDLED_SYSTEM_LIBRARY.match(name))
    return not UNUSED_FILE.search(name)


binaries, datas = (
    list(filter(is_used, entries)) for entries in (analysis.binaries, analysis.datas)
)
# These hooks would double the time that a command takes. The app starts no Python of its own.
SLOW_HOOK = re.compile("multiprocess" if sys.platform == "darwin" else "multiprocess|pyside6")
scripts = [entry for entry in analysis.scripts if not SLOW_HOOK.search(entry[0])]
archive = PYZ(analysis.pure)
icon = {"win32": str(PREPARED / "icon.ico"), "darwin": str(PREPARED / "icon.icns")}.get(
    sys.platform
)


def version(name):
    if sys.platform != "win32":
        return None
    sys.path.append(SPECPATH)
    from windows.resources import version_resource

    return version_resource(name)


def program(name, console):
    looks = {"icon": icon, "version": version(name)}
    return EXE(archive, scripts, exclude_binaries=True, name=name, console=console, **looks)


# On Linux one program serves both uses. Elsewhere the windowed one comes first, as the app's own.
programs = [program("puzzlelab", console=True)]
if sys.platform != "linux":
    programs.insert(0, program("Puzzle Lab", console=False))
folder = COLLECT(*programs, binaries, datas, name="puzzlelab")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Puzzle Lab.app",
        icon=icon,
        bundle_identifier=APPLICATION_ID,
        version=__version__,
        info_plist={
            "CFBundleExecutable": "Puzzle Lab",
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
        },
    )
