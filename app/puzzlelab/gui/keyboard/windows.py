"""What keys type on Windows."""

import ctypes
import sys
from collections.abc import Iterable

_SCAN_CODE_TO_VIRTUAL_KEY = 1
_LEAVE_DEAD_KEYS_ALONE = 4


def typed(codes: Iterable[int]) -> dict[int, str]:
    """ToUnicode, since MapVirtualKey alone gives Latin letters for a Russian layout."""
    found: dict[int, str] = {}
    if sys.platform == "win32":
        user = ctypes.WinDLL("user32")
        nothing_held, text = ctypes.create_string_buffer(256), ctypes.create_unicode_buffer(8)
        for code in codes:
            key = user.MapVirtualKeyW(code, _SCAN_CODE_TO_VIRTUAL_KEY)
            length = user.ToUnicode(
                key, code, nothing_held, text, len(text), _LEAVE_DEAD_KEYS_ALONE
            )
            found[code] = text.value[: abs(length)]  # a dead key's is negative
    return found
