"""What keys type on Wayland.

Qt keeps its keymap to itself, but a compositor sends one to each new `wl_keyboard`. So one is made
on a queue of its own, heard once, and released.
"""

import mmap
import os
from collections.abc import Iterable
from contextlib import ExitStack
from ctypes import CDLL, CFUNCTYPE, addressof, c_char, c_int, c_uint32, c_void_p, cast
from functools import lru_cache
from typing import Any

from puzzlelab.gui.keyboard.xkb import function, native, typed_in

_CLIENT = "libwayland-client.so.0"
_GET_KEYBOARD, _RELEASE, _RELEASE_SINCE = 1, 0, 3
_KEYMAP = CFUNCTYPE(None, c_void_p, c_void_p, c_uint32, c_int, c_uint32)
_MODIFIERS = CFUNCTYPE(None, c_void_p, c_void_p, *[c_uint32] * 5)
_OTHER = CFUNCTYPE(None)

_typed_in = lru_cache(maxsize=1)(typed_in)


def _call(name: str, result: Any, *arguments: Any) -> Any:
    return function(_CLIENT, f"wl_{name}", result, *[c_void_p] * len(arguments))(*arguments)


def typed(codes: Iterable[int]) -> dict[int, str]:
    display, seat = native().display(), native().seat()
    if not native().keyboard() or _call("proxy_get_version", c_uint32, seat) < _RELEASE_SINCE:
        return {}
    description, layout = b"", 0

    def hear_keymap(_: int, __: int, is_xkb: int, file: int, size: int) -> None:
        nonlocal description
        if is_xkb:
            with mmap.mmap(file, size, access=mmap.ACCESS_COPY) as contents:
                description = contents[:]
        os.close(file)

    def hear_modifiers(*values: int) -> None:
        nonlocal layout
        layout = values[-1]

    ignore = _OTHER(lambda: None)
    handlers = (_KEYMAP(hear_keymap), ignore, ignore, ignore, _MODIFIERS(hear_modifiers), ignore)
    listener = (c_void_p * len(handlers))(*(cast(each, c_void_p) for each in handlers))
    interface = addressof(c_char.in_dll(CDLL(_CLIENT), "wl_keyboard_interface"))
    with ExitStack() as cleanup:
        queue = _call("display_create_queue", c_void_p, display)
        cleanup.callback(_call, "event_queue_destroy", None, queue)
        our_seat = _call("proxy_create_wrapper", c_void_p, seat)
        cleanup.callback(_call, "proxy_wrapper_destroy", None, our_seat)
        _call("proxy_set_queue", None, our_seat, queue)
        keys = _call("proxy_marshal_constructor", c_void_p, our_seat, _GET_KEYBOARD, interface, 0)
        cleanup.callback(_call, "proxy_destroy", None, keys)
        _call("proxy_add_listener", c_int, keys, listener, None)
        _call("display_roundtrip_queue", c_int, display, queue)
        _call("proxy_marshal", None, keys, _RELEASE)
    return _typed_in(description, layout, tuple(codes)) if description else {}
