"""How Train serves simulated players, and how soon it has the next round.

PYTHONPATH=tests .venv/bin/python tests/benchmarks/trainer.py
"""

import tempfile
import time
from dataclasses import replace
from pathlib import Path
from statistics import fmean, median

from puzzlelab.common.work import result_of
from puzzlelab.countdown import Technique
from puzzlelab.countdown.play.training import Trainee, Trainer
from puzzlelab.countdown.rounds.game import preset
from puzzlelab.storage.database import Database
from puzzlelab.storage.history.entries import new_id
from puzzlelab.storage.history.store import PlayHistory
from support.player import Player, hundreds
from support.trainees import TODAY, outcome, simulate

SKILLS, PLAYERS, SHORTFALL = (1200, 1600, 2000), 20, 600
WEAK = (Technique.NEAR_MULTIPLE, Technique.SPLIT_MULTIPLICATION, None)
ENTRIES = 100_000


def players():
    print("| weak at | success | 60% to 80% | mean ratings | in order | named | wrongly named |")
    for first, weak in enumerate(WEAK):
        trios = [
            [outcome(simulate(skill, weak, SHORTFALL, f"{first} {n} {skill}")) for skill in SKILLS]
            for n in range(PLAYERS)
        ]
        shares, _, named = zip(*(each for trio in trios for each in trio), strict=True)
        ratings = [[rating for _, rating, _ in trio] for trio in trios]
        cells = (
            weak,
            f"{fmean(shares):.0%}",
            f"{sum(0.6 <= share <= 0.8 for share in shares)} of {len(shares)}",
            ", ".join(f"{fmean(each):.0f}" for each in zip(*ratings, strict=True)),
            f"{sum(each == sorted(each) for each in ratings)} of {PLAYERS}",
            weak and named.count(weak),
            sum(each not in (weak, None) for each in named),
        )
        print("|", " | ".join(map(str, cells)), "|")


def speed(folder):
    player = Player()
    for times in range(2, 10):
        player.play(hundreds(times))
    history = PlayHistory(Database(Path(folder, "history.sqlite")))
    real = list(player.history.entries())
    history.waiting = [replace(real[n % 8], id=new_id(), puzzle=str(n)) for n in range(ENTRIES)]
    history.write()
    for key in ("0", "1", "4", "24", "junior"):
        trainer, trainee, times = Trainer(), Trainee.of(history), []
        for seed in range(0, 1000, 100):
            history.record(replace(real[0], id=new_id()))
            start = time.process_time()
            trainee = trainee.caught_up(history)
            result_of(trainer.next_round(trainee, preset(key), seed, TODAY))
            times.append(1000 * (time.process_time() - start))
        print(f"next round of {key}: median {median(times):.0f} ms, most {max(times):.0f} ms")


if __name__ == "__main__":
    players()
    with tempfile.TemporaryDirectory() as folder:
        speed(folder)
