"""Makes a class pack for a command, with no window and no display."""

import os
import sys
from functools import cache

from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication

from puzzlelab.common.errors import InputError


@cache
def start_qt() -> QCoreApplication:
    """Text needs an application for its fonts."""
    if running := QApplication.instance():
        return running
    os.environ.pop("QT_QPA_PLATFORMTHEME", None)  # GTK's would look for a display
    # Windows always has a desktop, and its offscreen platform finds no fonts.
    platform = "windows" if sys.platform == "win32" else "offscreen"
    application = QApplication(["puzzlelab", "-platform", platform])
    if not QFontDatabase.families():
        raise InputError("There is no font to print with. Install one, such as DejaVu Sans.")
    return application
