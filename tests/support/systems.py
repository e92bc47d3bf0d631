"""How the tests differ on Windows."""

import sys

import pytest

WINDOWS = sys.platform == "win32"

LEAST = (900, 570 if WINDOWS else 520)
"""The least window in which nothing scrolls. Windows' font has taller lines."""


def not_on_windows(reason):
    return pytest.mark.skipif(WINDOWS, reason=reason)


needs_signals = not_on_windows("Windows cannot send a signal to one process")
needs_links = not_on_windows("on Windows only an administrator may make a link")
needs_x11_codes = not_on_windows("it sends a key by the code that X11 gives it")
needs_shell = not_on_windows("it needs a Unix shell")
