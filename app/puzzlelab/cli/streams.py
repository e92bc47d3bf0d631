"""Standard output and standard error, which behave alike on every system once prepared here."""

import errno
import io
import os
import stat
import sys


def prepare_streams() -> None:
    # Windows would write to a file or a pipe in a code page that has no minus sign.
    own_encoding = sys.platform != "win32" or os.environ.get("PYTHONIOENCODING")
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed, or a windowed program on Windows
            setattr(sys, name, io.StringIO())
        stream = getattr(sys, name)
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(
                encoding=stream.encoding if own_encoding else "utf-8", errors="backslashreplace"
            )


def reader_has_gone(error: OSError) -> bool:
    """Whether the output is a pipe that was closed, which Windows calls an invalid argument."""
    if error.errno == errno.EINVAL and not error.filename:
        return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)


def drop_output() -> None:
    """Or Python would try to flush it again on its way out."""
    if not isinstance(sys.stdout, io.StringIO):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
