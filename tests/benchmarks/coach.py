"""How often the coach repairs a near miss, and how long its work takes. Give -v for the advice.

PYTHONPATH=tests .venv/bin/python tests/benchmarks/coach.py
"""

import gc
import statistics
import sys
import time
from collections import Counter

from puzzlelab.countdown.play.coach import debrief, next_hint
from support.near_misses import legal_value, near_misses


def timed(work, totals, pauses):
    """The work's result. Times are of the processor, in ms."""
    start = before = time.process_time()
    for result in work:  # noqa: B007
        now = time.process_time()
        pauses.append(1000 * (now - before))
        before = now
    totals.append(1000 * (before - start))
    return result


def marked(runs):
    return "".join(f"[{text}]" if changed else text for text, changed in runs)


def measure(title, misses):
    changes, pauses, times = Counter(), [], {"debrief": [], "hint": []}
    for puzzle, best, text in misses:
        timed(next_hint(puzzle, text), times["hint"], pauses)
        repair = timed(debrief(puzzle, text), times["debrief"], pauses).repair
        changes[len(repair.changes) if repair else 0] += 1
        if repair:
            assert abs(legal_value(str(repair.expression), puzzle) - puzzle.target) == best
            if "-v" in sys.argv:
                print(f"{puzzle}: {marked(repair.before)}  to  {marked(repair.after)}")
                print(f"    {repair.advice}")
    print(f"{title}: {changes[1]} took one change, {changes[2]} two, {changes[0]} had no repair")
    for name, each in times.items():
        print(f"  {name}: median {statistics.median(each):.0f} ms, most {max(each):.0f} ms")
    print(f"  longest between yields: {max(pauses):.0f} ms")


if __name__ == "__main__":
    gc.freeze()  # or collecting what was imported would count as a pause
    measure("Television", near_misses(400))
    measure("24 game", near_misses(100, cards=True))
