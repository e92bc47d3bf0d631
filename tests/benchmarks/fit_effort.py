"""Fits the model of effort to people, cross-validates it, and measures the product as it is.

    .venv/bin/python tests/benchmarks/fit_effort.py ROUNDS.csv HANDS.csv

ROUNDS.csv has television rounds from the Countdown Database (cdb.apterous.org), in the columns
`tiles` (such as `75 1 8 3 4 7`), `target`, `solved` (1 if either contestant was exact) and
`working` (a contestant's method, or nothing). HANDS.csv has the figures of 4nums.com for the
24 game, in the columns `hand`, `seconds` and `solved_percent`.

The order of a product's steps turns on the weights, and so do the cuts. So copy what it prints
into effort.py and difficulty.py, and run it again until nothing moves by more than a few
hundredths.
"""

import csv
import sys
from collections import Counter
from dataclasses import dataclass
from itertools import combinations_with_replacement, islice
from pathlib import Path
from statistics import NormalDist

import numpy as np

from puzzlelab.common.seeds import Dice
from puzzlelab.countdown import InputError, explain_puzzle, solve_rounds
from puzzlelab.countdown.explain.answers import place_answer
from puzzlelab.countdown.explain.difficulty import HANDICAPS, large_count
from puzzlelab.countdown.explain.effort import UNIT, WEIGHTS, Cost, charges_of
from puzzlelab.countdown.explain.terms import Form
from puzzlelab.countdown.explain.ways import Way, form_charges
from puzzlelab.countdown.puzzle import GAME_24
from puzzlelab.countdown.rounds.draw import cuts_among
from puzzlelab.countdown.rounds.game import preset

FOLDS = 10
COSTS = list(Cost)
OUTCOMES_COUNT_FOR = 0.6
"""Whether a round was solved, against which solution was given."""
PULL = 1.0
"""Of the small weights towards the television ones, which settles what the hands leave open."""


def counts(charges):
    tally = Counter()
    for cost, count in charges:
        tally[cost] += count
    return [tally[cost] for cost in COSTS]


def ranks(values):
    """Ties share the mean of their ranks."""
    _, places, ties = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(ties) - (ties - 1) / 2)[places]


def spearman(one, other):
    return np.corrcoef(ranks(one), ranks(other))[0, 1]


def auc(chances, solved):
    """How often a solved round has a better chance than a missed one."""
    count = solved.sum()
    return (ranks(chances)[solved].mean() - (count + 1) / 2) / (len(solved) - count)


def normal_scores(values):
    return np.array([NormalDist().inv_cdf(rank / (len(values) + 1)) for rank in ranks(values)])


def folds(count):
    """For each fold, which items it keeps back."""
    numbers = np.random.default_rng(0).permutation(count) % FOLDS
    return [numbers == fold for fold in range(FOLDS)]


class Solutions:
    """Of many puzzles: a row for each solution, and a column for each cost."""

    def __init__(self, by_puzzle):
        sizes = list(map(len, by_puzzle))
        self.counts = np.concatenate(by_puzzle, dtype=float)
        self.starts = np.cumsum([0, *sizes[:-1]])
        self.puzzle = np.repeat(np.arange(len(sizes)), sizes)

    def weighed(self, weights):
        """Each solution's share of its puzzle, and each puzzle's difficulty and mean counts."""
        chances = np.exp(-self.counts @ weights)
        totals = np.add.reduceat(chances, self.starts)
        shares = chances / totals[self.puzzle]
        return shares, -np.log(totals), np.add.reduceat(self.counts * shares[:, None], self.starts)


@dataclass(frozen=True)
class Rounds:
    solutions: Solutions
    large: np.ndarray
    """A column for each number of large tiles from 1."""
    solved: np.ndarray
    given: np.ndarray
    """The rank of the contestant's solution, from 0; -1 if there is none, or it is not listed."""
    chances: np.ndarray
    """As the product gives them."""


def rows_of(path):
    with Path(path).open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def rank_given(working, ranking):
    try:
        place = place_answer(working, ranking)
    except InputError:
        return -1
    return -1 if place.row is None else place.rank - 1


def read_rounds(path):
    solutions, large, given, chances = [], [], [], []
    for row in (rows := rows_of(path)):
        tiles = tuple(map(int, row["tiles"].split()))
        explanation = explain_puzzle(tiles, int(row["target"]), threads=1)
        ranking = explanation.ranking
        ways = (ranking.expression(each).fold(Way, Way.then) for each in ranking.order.tolist())
        solutions.append(np.array([counts(charges_of(way)) for way in ways]))
        large.append(large_count(tiles))
        given.append(rank_given(row["working"], ranking))
        chances.append(explanation.chance or 0)
    return Rounds(
        Solutions(solutions),
        np.eye(len(HANDICAPS))[large, 1:],
        np.array([row["solved"] == "1" for row in rows]),
        np.array(given),
        np.array(chances),
    )


def split(model):
    """The weights, the handicaps, the difficulty of an even chance, and the slope of the odds."""
    return model[: len(COSTS)], model[len(COSTS) : -2], model[-2], model[-1]


def chances_by(model, rounds):
    weights, handicaps, even, slope = split(model)
    difficulty = rounds.solutions.weighed(weights)[1] + rounds.large @ handicaps
    return 1 / (1 + np.exp(slope * (difficulty - even)))


def fit_rounds(rounds, used, model):
    """Newton's method, on the likelihood of both the solutions given and the outcomes."""
    solutions, costs = rounds.solutions, slice(len(COSTS))
    answered = used & (rounds.given >= 0)
    given = solutions.counts[(solutions.starts + rounds.given)[answered]].sum(axis=0)
    for _ in range(30):
        weights, handicaps, even, slope = split(model)
        shares, difficulty, means = solutions.weighed(weights)
        beyond = difficulty + rounds.large @ handicaps - even
        chances = 1 / (1 + np.exp(slope * beyond))
        slopes = np.c_[slope * means, slope * rounds.large, np.full(len(beyond), -slope), beyond]
        worth = OUTCOMES_COUNT_FOR * used
        gradient = (worth * (rounds.solved - chances)) @ slopes
        curvature = (slopes.T * worth * chances * (1 - chances)) @ slopes + np.eye(len(model))
        gradient[costs] += given - means[answered].sum(axis=0)
        squares = (solutions.counts.T * (shares * answered[solutions.puzzle])) @ solutions.counts
        curvature[costs, costs] += squares - means[answered].T @ means[answered]
        move = np.linalg.solve(curvature, gradient)
        model = model - move
        if np.abs(move).max() < 2e-3:
            return model
    raise ArithmeticError("The fit did not settle.")


def print_round_figures(title, rounds, given, chances):
    given = given[rounds.given >= 0]
    print(
        f"{title}: of {len(given):,} answers, {np.mean(given == 0):.1%} first and "
        f"{np.mean(given < 3):.1%} in the first three; AUC {auc(chances, rounds.solved):.3f}"
    )
    fifths = np.array_split(np.argsort(chances, kind="stable"), 5)
    by_large = [rounds.large @ np.arange(1, 5) == large for large in range(5)]
    for name, groups in (("fifth", fifths), ("large tiles", by_large)):
        pairs = (f"{chances[each].mean():.1%}/{rounds.solved[each].mean():.1%}" for each in groups)
        print(f"  chance/solved by {name}:", *pairs, flush=True)


def study_rounds(rounds):
    """Gives the weights."""
    start = np.r_[[WEIGHTS[cost] for cost in COSTS], HANDICAPS[1:], 1200, 70] / UNIT
    model = fit_rounds(rounds, np.ones(len(rounds.solved), bool), start)
    _, handicaps, even, slope = split(np.rint(UNIT * model).astype(int).tolist())
    print(f"HANDICAPS = {(0, *handicaps)}\nEVEN_DIFFICULTY = {even}\nSLOPE = {slope}")
    solutions = rounds.solutions
    given, chances = np.zeros(len(rounds.solved), int), np.zeros(len(rounds.solved))
    for unseen in folds(len(given)):
        fitted = fit_rounds(rounds, ~unseen, model)
        efforts = solutions.counts @ split(fitted)[0]
        # Ties stay in the product's order, which for equal efforts is arbitrary.
        places = np.argsort(np.lexsort((efforts, solutions.puzzle)))
        given[unseen] = (places[solutions.starts + rounds.given] - solutions.starts)[unseen]
        chances[unseen] = chances_by(fitted, rounds)[unseen]
    print_round_figures("Cross-validated", rounds, given, chances)
    print_round_figures("The product", rounds, rounds.given, rounds.chances)
    return split(model)[0]


def fit_hands(solutions, hardness, used, television):
    """Gauss-Newton, with no weight below 0. Gives the weights, and the line to hardness."""
    weights, line = television, np.array([0.6, -3.0])
    for _ in range(100):
        difficulty, means = (each[used] for each in solutions.weighed(weights)[1:])
        slopes = np.c_[line[0] * means, difficulty, np.ones(len(means))]
        gradient = (np.polyval(line, difficulty) - hardness[used]) @ slopes
        gradient[:-2] += PULL * (weights - television)
        curvature = slopes.T @ slopes + PULL * np.eye(len(gradient))
        free = np.r_[(weights > 0) | (gradient[:-2] < 0), True, True]
        move = np.zeros(len(gradient))
        move[free] = 0.5 * np.linalg.solve(curvature[np.ix_(free, free)], gradient[free])
        weights, line = np.maximum(0, weights - move[:-2]), line - move[-2:]
    return weights, line


def study_hands(path, television):
    """Gives the small weights."""
    rows = rows_of(path)
    seconds = np.array([float(row["seconds"]) for row in rows])
    failures = np.array([100 - float(row["solved_percent"]) for row in rows])
    hardness = (normal_scores(seconds) + normal_scores(failures)) / 2
    rankings = [
        explain_puzzle(map(int, row["hand"].split()), 24, **vars(GAME_24)).ranking for row in rows
    ]
    forms = ([Form.of(each.search.solutions[row]) for row in each.order] for each in rankings)
    solutions = Solutions([[counts(form_charges(form)) for form in hand] for hand in forms])
    predicted = np.zeros(len(rows))
    for unseen in folds(len(rows)):
        weights, line = fit_hands(solutions, hardness, ~unseen, television)
        predicted[unseen] = np.polyval(line, solutions.weighed(weights)[1])[unseen]
    ours = [ranking.difficulty for ranking in rankings]
    for title, difficulty in (("Cross-validated", predicted), ("The product", ours)):
        print(
            f"{title}: Spearman over {len(rows)} hands, {spearman(difficulty, seconds):.3f} with "
            f"time and {spearman(difficulty, failures):.3f} with failures"
        )
    return fit_hands(solutions, hardness, np.ones(len(rows), bool), television)[0]


def print_cuts():
    """For the weights as they are now."""

    def sample(key):
        return islice(preset(key).draws(Dice("countdown levels", 0)), 50_000), preset(key).rules

    hands = ((hand, 24) for hand in combinations_with_replacement(range(1, 14), 4))
    for name, (rounds, rules) in {
        "TELEVISION_CUTS": sample("mix"),
        "GAME_24_CUTS": (hands, GAME_24),
        "JUNIOR_CUTS": sample("junior"),
        "STARTER_CUTS": sample("starter"),
    }.items():
        solved = solve_rounds(rounds, **vars(rules))
        solvable = [round(UNIT * each.difficulty) for each in solved if not each.distance]
        print(name, "=", cuts_among(solvable), flush=True)


def main(rounds_path, hands_path):
    television = study_rounds(read_rounds(rounds_path))
    small = study_hands(hands_path, television)
    # Television has no fractions, so the hands settle what they cost.
    television[COSTS.index(Cost.FRACTION)] = small[COSTS.index(Cost.FRACTION)]
    for cost, one, other in zip(COSTS, television, small, strict=True):
        print(f"{cost}: ({round(UNIT * one)}, {round(UNIT * other)}),")
    print_cuts()


if __name__ == "__main__":
    main(*sys.argv[1:])
