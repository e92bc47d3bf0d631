"""How figures are taken and printed."""

import os
import time
from contextlib import contextmanager
from pathlib import Path

CORES = sorted(os.sched_getaffinity(0))


@contextmanager
def on_cores(count):
    """Threads and programs started inside inherit the limit."""
    os.sched_setaffinity(0, CORES[:count])
    try:
        yield
    finally:
        os.sched_setaffinity(0, CORES)


def seconds(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def best_seconds(*works, rounds=3):
    """The least time of each. They take turns, so that a busy spell hits them all alike."""
    times = [[seconds(work) for work in works] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def megabytes(field="VmRSS", process="self"):
    lines = Path(f"/proc/{process}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) * 1024 / 1e6


def duration(taken):
    return f"{taken:.2f} s" if taken >= 1 else f"{1000 * taken:.3g} ms"


def heading(*columns):
    print(f"\n| {' | '.join(columns)} |\n|{' --- |' * len(columns)}", flush=True)


def line(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
