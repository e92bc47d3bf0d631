"""The engines on one core, beside any peers, and on two."""

import os
import random
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cache, partial
from itertools import combinations
from pathlib import Path

from measure import best_seconds, duration, heading, line, on_cores, seconds
from puzzlelab.cli.main import run as run_command
from puzzlelab.common.work import result_of
from puzzlelab.countdown import parse_puzzle, solve
from puzzlelab.countdown.explain.ranking import rank
from puzzlelab.countdown.explain.targets import map_difficulty
from puzzlelab.countdown.puzzle import LARGE_TILES, SMALL_TILES
from puzzlelab.countdown.search.census import take_census
from puzzlelab.countdown.search.chains import find_chains
from puzzlelab.countdown.search.targets import map_targets
from puzzlelab.countdown.whole_game import take_sample
from puzzlelab.setgame import exact_counts, simulate
from puzzlelab.setgame.simulation.experiments import GameExperiment, HistogramExperiment
from puzzlelab.setgame.simulation.runs import Result, run

EIGHT, NINE = "2 3 5 7 9 25 50 100 -> 9473", "2 3 5 7 9 25 50 75 100 -> 94731"
TEN, FRUITLESS = "1 2 3 5 7 9 25 50 75 100 -> 947", "2 3 5 7 9 11 25 50 75 100 -> 987654319"


def games(count):
    return result_of(simulate("game", count, seed=1, pick="random")).tallies


def layouts(count):
    return result_of(run([Result.start(HistogramExperiment(12), 1)], [count], None))[
        0
    ].counts.tolist()


def deals(count):
    return result_of(simulate("opening", count, seed=1)).tallies


def solutions(puzzle):
    """With their text, since a peer prints its own."""
    return list(map(str, result_of(solve(*parse_puzzle(puzzle))).solutions))


def first_solution(puzzle):
    work = solve(*parse_puzzle(puzzle))
    found = next(search.solutions[0] for search in work if search.solutions)
    work.close()
    return found


def chains(puzzle):
    return [n for batch in find_chains(*parse_puzzle(puzzle)) for n in batch.tries.tolist()]


def exact(cards):
    return result_of(exact_counts(cards)).layouts


def census():
    return result_of(take_census()).reached.tolist()


def with_fractions(puzzle):
    return list(map(str, result_of(solve(*parse_puzzle(puzzle), fractions=True)).solutions))


def ranked(puzzle):
    return result_of(rank(result_of(solve(*parse_puzzle(puzzle))))).order.tolist()


_scratch = tempfile.TemporaryDirectory()


@cache
def rounds_file(count):
    """Every selection is as likely as any other, as with the peer, which tries each once."""
    selections = sorted(set(combinations(LARGE_TILES + SMALL_TILES, 6)))
    dice, path = random.Random(1), Path(_scratch.name, f"{count}.txt")
    with path.open("w") as file:
        for _ in range(count):
            print(*dice.choice(selections), dice.randint(101, 999), file=file)
    return path


def batch_arguments(count):
    return ["countdown", "batch", str(rounds_file(count)), "--format", "json"]


def batch(count):
    """The whole command, from starting Python to writing JSON."""
    return subprocess.check_output([sys.executable, "-m", "puzzlelab", *batch_arguments(count)])


@dataclass(frozen=True)
class Case:
    title: str
    work: object
    count: int = 0
    """Trials, for work that is given as a rate."""
    long: bool = False
    peer_count: int = 0
    """The peer's trials, if it cannot be told how many."""


CASES = {
    "games": Case("whole Set games, random pick", games, 4_000_000, True),
    "layouts": Case("12-card layouts, all sets counted", layouts, 2 * 10**8, True),
    "deals": Case("opening deals, 12 and 15 cards", deals, 2 * 10**8, True),
    "exact12": Case("exact counts, 12 cards", partial(exact, 12)),
    "exact15": Case("exact counts, 15 cards", partial(exact, 15), long=True),
    "six": Case("all solutions, six tiles", partial(solutions, "1 3 7 10 25 50 765")),
    "eight": Case(f"all solutions, `{EIGHT}`", partial(solutions, EIGHT)),
    "nine": Case(f"all solutions, `{NINE}`", partial(solutions, NINE), long=True),
    "first": Case("ten tiles, first solution", partial(first_solution, TEN)),
    "fruitless": Case("ten tiles, no exact answer", partial(solutions, FRUITLESS), long=True),
    "fractions": Case("the same with Fractions", partial(with_fractions, FRUITLESS)),
    "rank": Case(f"a million solutions found and ranked, `{TEN}`", partial(ranked, TEN)),
    "batch": Case("`batch`, 10,000 rounds", batch, 10_000, True, peer_count=13_243),
    "difficulty": Case(
        "target map by difficulty, six tiles",
        lambda: result_of(map_difficulty([3, 6, 25, 50, 75, 100])),
    ),
    "map": Case("target map, six tiles", lambda: result_of(map_targets([1, 3, 7, 10, 25, 50]))),
    "census": Case("census", census, long=True),
    "sample": Case(
        "contestants' five chances, to within a point", lambda: result_of(take_sample()), long=True
    ),
    "chains6": Case("Chains, six tiles", partial(chains, "1 3 7 10 25 50 765")),
    "chains7": Case("Chains, seven tiles", partial(chains, "1 3 7 10 25 50 75 831")),
}
PEER_SHARE = 20
"""A peer is given this many times fewer trials."""


def _ours(case):
    return partial(case.work, case.count) if case.count else case.work


def one_core(peers):
    heading("work, on one core", "ours", "peer", "ratio")
    for key, case in CASES.items():
        works, peer_count = [_ours(case)], case.peer_count or case.count // PEER_SHARE
        if key in peers:
            command = shlex.split(peers[key].replace("{count}", str(peer_count)))
            works.append(partial(subprocess.run, command, check=True, stdout=subprocess.DEVNULL))
        with on_cores(1):
            slow = key == "fractions" or (key == "nine" and key in peers)
            ours, *theirs = best_seconds(*works, rounds=1 if slow else 3)
        figures = [
            f"{float(f'{count / taken:.3g}'):,.0f}/s" if count else duration(taken)
            for count, taken in zip((case.count, peer_count), (ours, *theirs), strict=False)
        ]
        scale = case.count / peer_count if case.count else 1
        ratio = [f"{taken / ours * scale:.1f}x" for taken in theirs]
        line(case.title, *(figures + ratio if theirs else [*figures, "", ""]))


def _unshared():
    """What the machine itself gives, with no generator, pool or merging in the way."""
    with ThreadPoolExecutor(2) as threads:
        return list(
            threads.map(lambda seed: GameExperiment().count(seed, 0, 10**6).tolist(), (1, 2))
        )


def two_cores():
    heading("work", "two cores against one", "range", "same results")
    control = Case("control: two threads that share nothing", _unshared)
    for case in (control, *(case for case in CASES.values() if case.long)):
        results = {}

        def on(cores, case=case, results=results):
            with on_cores(cores):
                results[cores] = _ours(case)()

        gains = sorted(seconds(partial(on, 1)) / seconds(partial(on, 2)) for _ in range(5))
        spread = f"{gains[0]:.2f} to {gains[-1]:.2f}"
        line(case.title, f"{gains[2]:.2f}x", spread, "yes" if results[1] == results[2] else "NO")


_PEAK = """
import sys, time
sys.path.insert(0, {folder!r})
from engines import *
from measure import megabytes
{statement}
print(round(megabytes("VmHWM")))
"""
WIDEST = (43, 47, 53, 59, 61, 67, 71, 73, 79, 83)


def most_solutions():
    search = result_of(solve((1, 2, 3, 5, 7, *WIDEST[-5:]), 6, padded=True, limit=10**9))
    assert not search.complete
    return search.solutions.simplest_first()


def batch_in_this_process(count):
    with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere):
        assert run_command(batch_arguments(count)) == 0


def memory():
    heading("work", "peak memory")
    for title, statement in (
        ("exact counts, 15 cards", "exact(15)"),
        ("census", "census()"),
        ("ten primes near the 2^60 limit", "result_of(solve(WIDEST, 100))"),
        (
            "the same with fractions",
            "result_of(solve(WIDEST, 1, use_all=True, fractions=True))",
        ),
        ("ten tiles, the most solutions allowed, sorted", "most_solutions()"),
        ("a million solutions, ranked", "ranked(TEN)"),
        ("`batch`, 10,000 rounds", "batch_in_this_process(10_000)"),
        ("`batch`, 100,000 rounds", "batch_in_this_process(100_000)"),
    ):
        program = _PEAK.format(folder=sys.path[0], statement=statement)
        peak = subprocess.check_output([sys.executable, "-c", program], text=True)
        line(title, f"{peak.strip()} MB")
