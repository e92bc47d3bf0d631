"""What the installer's trial asks of Windows: its registry, folders, windows and resources."""

import ctypes
import sys
from ctypes import wintypes
from pathlib import Path

assert sys.platform == "win32"

import winreg  # noqa: E402

import pefile  # noqa: E402

_PROGRAMS, _CLOSE = 0x02, 0x10
_user32 = ctypes.WinDLL("user32")


def registry(key: str) -> dict[str, object]:
    """All the values in and under one of this user's keys, by their paths from it."""
    try:
        opened = winreg.OpenKey(winreg.HKEY_CURRENT_USER, key)
    except FileNotFoundError:
        return {}
    with opened:
        key_count, value_count, _ = winreg.QueryInfoKey(opened)
        values = dict(winreg.EnumValue(opened, index)[:2] for index in range(value_count))
        for child in (winreg.EnumKey(opened, index) for index in range(key_count)):
            below = registry(rf"{key}\{child}")
            values |= {rf"{child}\{name}": value for name, value in below.items()}
    return values


def start_menu() -> Path:
    path = ctypes.create_unicode_buffer(wintypes.MAX_PATH)
    ctypes.WinDLL("shell32").SHGetFolderPathW(None, _PROGRAMS, None, 0, path)
    return Path(path.value)


def windows_titled(words: str) -> list[int]:
    found = []

    def note(window: int, _: int) -> bool:
        title = ctypes.create_unicode_buffer(500)
        _user32.GetWindowTextW(wintypes.HWND(window), title, len(title))
        if words in title.value and _user32.IsWindowVisible(wintypes.HWND(window)):
            found.append(window)
        return True

    _user32.EnumWindows(ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.HWND, wintypes.LPARAM)(note), 0)
    return found


def close_window(window: int) -> None:
    _user32.PostMessageW(wintypes.HWND(window), _CLOSE, 0, 0)


def version_texts(program: Path) -> dict[str, str]:
    with pefile.PE(str(program)) as file:
        return {
            name.decode(): text.decode()
            for entries in getattr(file, "FileInfo", [])
            for entry in entries
            for table in getattr(entry, "StringTable", [])
            for name, text in table.entries.items()
        }


def is_running(program: Path) -> bool:
    try:
        program.open("r+b").close()
    except PermissionError:
        return True
    return False
