"""Prints the figures of docs/performance.md as Markdown tables. Run it with ./dev bench."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import engines
from launch import launch
from measure import heading
from variants import variants

PARTS = ("speed", "variants", "cores", "memory", "launch", "smoothness", "motion", "asking", "soak")
SMOOTHNESS = [sys.executable, Path(__file__).with_name("smoothness.py")]


def main():
    parser = argparse.ArgumentParser(prog="./dev bench")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default all")
    parser.add_argument(
        "--peer",
        action="append",
        default=[],
        metavar="WORK=COMMAND",
        help=f"time a command beside one of: {', '.join(engines.CASES)}. "
        "{count} stands for the number of trials",
    )
    parser.add_argument("--minutes", default="10", help="the length of the soak's simulation")
    options = parser.parse_args()
    peers = dict(peer.partition("=")[::2] for peer in options.peer)
    parts = options.parts or PARTS
    if unknown := (set(parts) - set(PARTS)) | (set(peers) - set(engines.CASES)):
        parser.error(f"unknown: {', '.join(sorted(unknown))}")

    if "speed" in parts:
        engines.one_core(peers)
    if "variants" in parts:
        variants()
    if "cores" in parts:
        engines.two_cores()
    if "memory" in parts:
        engines.memory()
    if "launch" in parts:
        launch()
    if "smoothness" in parts:
        heading("job", "scale", "event loop held", "Stop", "held after Stop", "Close")
        for scale in ("1", "2"):
            subprocess.run(SMOOTHNESS, check=True, env={**os.environ, "QT_SCALE_FACTOR": scale})
    if "motion" in parts:
        heading("at 1920x1080", "event loop held")
        subprocess.run([*SMOOTHNESS, "responsiveness"], check=True)
    if "asking" in parts:
        heading("from a key to the first estimate", "median", "longest")
        subprocess.run([*SMOOTHNESS, "questions"], check=True)
    if "soak" in parts:
        heading("memory during", "after a tenth", "at half way", "at the end")
        subprocess.run([*SMOOTHNESS, options.minutes], check=True)


if __name__ == "__main__":
    main()
