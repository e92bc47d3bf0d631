"""The packaged app, seen from outside: how soon its window shows, and what it uses when idle."""

import os
import statistics
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from measure import duration, heading, line, megabytes, seconds

BUNDLE = Path(__file__).parents[2] / "dist" / "puzzlelab" / "puzzlelab"
IDLE_SECONDS = 10
SOLVE = "countdown solve 100 25 8 3 5 6 792"


def _ticks(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().split()
    return int(fields[13]) + int(fields[14])


def _launch(command, *, linger=False):
    with TemporaryDirectory() as folder:
        fresh = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME"), folder)
        began = time.perf_counter()
        with subprocess.Popen(command, env=os.environ | fresh) as process:
            try:
                find = ["xdotool", "search", "--onlyvisible", "--pid", str(process.pid)]
                while subprocess.run(find, capture_output=True).returncode:
                    assert process.poll() is None
                    time.sleep(0.02)
                if not linger:
                    return time.perf_counter() - began
                time.sleep(2)
                before = _ticks(process)
                time.sleep(IDLE_SECONDS)
                return megabytes(process=process.pid), _ticks(process) - before
            finally:
                process.terminate()


def launch():
    command = [BUNDLE] if BUNDLE.exists() else [sys.executable, "-m", "puzzlelab"]
    heading("the bundle" if BUNDLE.exists() else "the checkout (no bundle built)", "figure")
    times = [_launch(command) for _ in range(8)][1:]
    line("first window, warm (median of 7)", duration(statistics.median(times)))
    memory, ticks = _launch(command, linger=True)
    line("memory when idle", f"{memory:.0f} MB")
    line(f"CPU time in {IDLE_SECONDS} idle seconds", duration(ticks / os.sysconf("SC_CLK_TCK")))
    solve = partial(subprocess.check_output, [*command, *SOLVE.split()])
    line(
        f"`{SOLVE}` (median of 15)", duration(statistics.median(seconds(solve) for _ in range(15)))
    )
