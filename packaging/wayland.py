"""A Wayland screen that nobody sees."""

import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

_WESTON = (
    "weston", "--no-config", "--backend=headless-backend.so", "--use-pixman", "--idle-time=0",
    "--width=1440", "--height=900",
)  # fmt: skip


@contextmanager
def wayland_screen() -> Iterator[dict[str, str]]:
    """Gives the variables that send a program there, and that keep it from falling back on X11."""
    with TemporaryDirectory() as folder:
        socket, log = Path(folder, "screen"), Path(folder, "log")
        command = [*_WESTON, f"--socket={socket.name}"]
        environment = os.environ | {"XDG_RUNTIME_DIR": folder}
        with (
            log.open("w") as output,
            subprocess.Popen(command, env=environment, stdout=output, stderr=output) as weston,
        ):
            try:
                deadline = time.monotonic() + 60
                while not socket.exists():
                    if weston.poll() is not None or time.monotonic() > deadline:
                        raise SystemExit(f"weston did not start:\n{log.read_text()}")
                    time.sleep(0.05)
                yield {
                    "XDG_RUNTIME_DIR": folder,
                    "WAYLAND_DISPLAY": socket.name,
                    "QT_QPA_PLATFORM": "wayland",
                    "DISPLAY": "",
                }
            finally:
                weston.terminate()
