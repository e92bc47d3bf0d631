"""Runs as a bundle starts. It stands in for PyInstaller's hook, which loads Qt for any command."""

import os
import sys
from pathlib import Path

# Whatever the desktop has set: the plugins of another Qt would crash this one.
_qt = Path(vars(sys)["_MEIPASS"], "PySide6" if sys.platform == "win32" else "PySide6/Qt")
os.environ["QT_PLUGIN_PATH"] = str(_qt / "plugins")
