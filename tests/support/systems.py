"""Marks for the tests that need something which Windows lacks."""

import sys

import pytest

WINDOWS = sys.platform == "win32"


def not_on_windows(reason):
    return pytest.mark.skipif(WINDOWS, reason=reason)


needs_signals = not_on_windows("Windows cannot send a signal to one process")
needs_links = not_on_windows("on Windows only an administrator may make a link")
needs_shell = not_on_windows("it needs a Unix shell")
