"""What keys type on Linux, from the libxkbcommon that Qt has loaded."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack
from ctypes import CDLL, POINTER, byref, c_char_p, c_int, c_uint32, c_void_p
from functools import cache
from typing import Any

from PySide6.QtGui import QGuiApplication

_COMMON, _X11 = "libxkbcommon.so.0", "libxkbcommon-x11.so.0"
_NO_FILES, _TEXT_FORMAT, _EFFECTIVE = 1, 1, 1 << 7
_DEAD_KEYS = dict(enumerate("`´^~¯˘˙¨˚˝ˇ¸˛", 0xFE50))
"""They type nothing by themselves, but have their accent on the cap."""


@cache
def function(library: str, name: str, result: Any, *arguments: Any) -> Callable[..., Any]:
    """Raises OSError if the library is missing."""
    found = CDLL(library)[name]
    found.restype, found.argtypes = result, arguments
    return found


def native() -> Any:
    application = QGuiApplication.instance()
    assert isinstance(application, QGuiApplication)
    return application.nativeInterface()


def _owned(cleanup: ExitStack, kind: str, pointer: int | None) -> int:
    if not pointer:
        raise OSError(f"xkbcommon made no {kind}")
    cleanup.callback(function(_COMMON, f"xkb_{kind}_unref", None, c_void_p), pointer)
    return pointer


def _context(cleanup: ExitStack) -> int:
    new = function(_COMMON, "xkb_context_new", c_void_p, c_int)
    return _owned(cleanup, "context", new(_NO_FILES))


def _typed(keymap: int, layout: int, codes: Iterable[int]) -> dict[int, str]:
    place = (c_void_p, c_uint32, c_uint32, c_uint32, c_void_p)
    symbols_at = function(_COMMON, "xkb_keymap_key_get_syms_by_level", c_int, *place)
    character = function(_COMMON, "xkb_keysym_to_utf32", c_uint32, c_uint32)
    symbols = POINTER(c_uint32)()
    return {
        code: _DEAD_KEYS.get(symbols[0]) or chr(character(symbols[0]))
        for code in codes
        if symbols_at(keymap, code, layout, 0, byref(symbols))
    }


def typed_in(description: bytes, layout: int, codes: Iterable[int]) -> dict[int, str]:
    """In one of the layouts of a keymap that is written out in full."""
    read = function(
        _COMMON, "xkb_keymap_new_from_string", c_void_p, c_void_p, c_char_p, c_int, c_int
    )
    with ExitStack() as cleanup:
        keymap = _owned(cleanup, "keymap", read(_context(cleanup), description, _TEXT_FORMAT, 0))
        return _typed(keymap, layout, codes)


def typed_on_x11(codes: Iterable[int]) -> dict[int, str]:
    connection = native().connection()
    device = function(_X11, "xkb_x11_get_core_keyboard_device_id", c_int, c_void_p)(connection)
    source = (c_void_p, c_void_p, c_int)
    new_keymap = function(_X11, "xkb_x11_keymap_new_from_device", c_void_p, *source, c_int)
    new_state = function(_X11, "xkb_x11_state_new_from_device", c_void_p, *source)
    layout_of = function(_COMMON, "xkb_state_serialize_layout", c_uint32, c_void_p, c_int)
    if device < 0:
        return {}
    with ExitStack() as cleanup:
        keymap = _owned(cleanup, "keymap", new_keymap(_context(cleanup), connection, device, 0))
        state = _owned(cleanup, "state", new_state(keymap, connection, device))
        return _typed(keymap, layout_of(state, _EFFECTIVE), codes)
