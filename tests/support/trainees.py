"""Simulated players of known skill, who get a round with the chance that their skill gives."""

import random
from datetime import date, datetime, time
from functools import cache

from puzzlelab.common.work import result_of
from puzzlelab.countdown.play.rating import TELEVISION, chance, solved_rating
from puzzlelab.countdown.play.training import Trainee, Trainer, fresh_count
from puzzlelab.countdown.puzzle import Puzzle
from puzzlelab.countdown.rounds.draw import Selection, draw
from puzzlelab.countdown.rounds.game import Game
from puzzlelab.storage.history.entries import Entry, Outcome, new_id

TODAY = date(2026, 3, 1)


@cache
def rounds():
    """Solved in bulk, which is far quicker than a few for each round that is played."""
    return result_of(draw(Game(), Selection(), 1, 2000, threads=1))


def entry(technique, rating, got, day=TODAY, puzzle=""):
    details = {"tiles": [1] * 6, "seed": 1, "level": 1, "technique": technique, "rating": rating}
    outcome, finished = Outcome.SOLVED if got else Outcome.MISSED, datetime.combine(day, time())
    return Entry(
        new_id(), "countdown", "train", puzzle, outcome, 9, details=details, finished=finished
    )


def simulate(skill, weak, shortfall, seed, count=40):
    """The entries of a player whose skill at the weak technique is so many points less."""
    dice, trainer, entries = random.Random(seed), Trainer(), []
    for _ in range(count):
        fresh = dice.sample(rounds(), fresh_count(Game()))
        solved = trainer.choose(Trainee(entries), Game(), fresh, TODAY).solved
        rating, puzzle = solved_rating(solved), str(Puzzle(solved.tiles, solved.target))
        got = dice.random() < chance(skill - shortfall * (solved.technique is weak), rating)
        entries.append(entry(solved.technique.value, rating, got, puzzle=puzzle))
    return entries


def outcome(entries):
    """The share of rounds that were got, the rating, and the weakness that is named."""
    trainee = Trainee(entries)
    points, played, got = trainee.ratings.of(TELEVISION)
    return got / played, points, trainee.weakness(TELEVISION)
