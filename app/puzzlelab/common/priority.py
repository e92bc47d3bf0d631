"""Making kernels give way to a window, and to the thread that tells it how they are getting on."""

import os
import sys
from contextvars import ContextVar

in_background = ContextVar("in_background", default=False)
"""Whether the kernels that this thread starts should give way. A command's need not."""

_BELOW_NORMAL = -1


def lower_this_thread() -> None:
    if sys.platform == "linux":  # only here is niceness a thread's own
        os.nice(10)
    elif sys.platform == "win32":
        import ctypes

        system = ctypes.WinDLL("kernel32")
        system.GetCurrentThread.restype = ctypes.c_void_p
        system.SetThreadPriority(ctypes.c_void_p(system.GetCurrentThread()), _BELOW_NORMAL)
