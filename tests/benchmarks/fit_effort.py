"""Fits the weights of effort, cross-validates them, and cuts the levels.

    .venv/bin/python tests/benchmarks/fit_effort.py PEOPLE.csv

The file has the columns `hand` (such as `1 3 4 6`), `seconds` and `solved_percent`: the figures
that 4nums.com gathered from its players, as republished in princeton-nlp/tree-of-thought-llm.
The order of a product's steps turns on the weights, and so do the cuts, so copy the weights into
effort.py and run it again until nothing moves.
"""

import csv
import sys
from collections import Counter
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement
from math import log2
from pathlib import Path
from statistics import NormalDist

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1]))

from puzzlelab.common.work import result_of
from puzzlelab.countdown import draw_rounds, solve, solve_rounds
from puzzlelab.countdown.explain.effort import UNIT, WEIGHTS, Cost, pieces
from puzzlelab.countdown.explain.terms import Form
from puzzlelab.countdown.explain.ways import charges_of, way_of
from puzzlelab.countdown.parser import parse_expression
from support.ease_pairs import FITTED, GIVEN

FOLDS = 10
PAIRS_COUNT_FOR = 0.3
"""All the pairs together, against all the hands."""
SHARPNESS = 1.5
"""How surely a unit of effort decides a pair, as a log of the odds."""
RIDGE = 2e-4


def rivals(form):
    """Costs that were tried and left out. The choice among them is cross-validated too."""
    way = way_of(form.core)
    yield "multiplying by 1", len(form.ones)
    yield "ending with a sum", bool(way.adjustments)
    yield "size of the tiles", sum(map(log2, way.expression.tiles))
    yield "size of the largest step", log2(way.expression.largest_step)
    for step in (step for step in way.within() if step.last):
        left, sign, right = step.last
        yield sign, 1
        yield "both numbers made", bool(left.last and right.last)
        yield "past the value", step.value > way.value
        yield "past 1,000", step.value > 1000
        yield "not a factor of the value", way.value % step.value != 0
        if sign in "+-":
            yield "size of an adjustment", log2(max(1, min(left.value, right.value)))
            yield "pieces of an adjustment", pieces(right.value) - 1
            yield "a made adjustment", bool(right.last)
            yield "carrying", step.value // 10 != left.value // 10
        else:
            yield "a product on the way", step is not way
            yield "a bracket", bool(left.adjustments) + bool(right.adjustments)
            yield "a bracket on the way", step is not way and bool(left.adjustments)
            yield "a made divisor", sign == "/" and bool(right.last)


def counts(form):
    tally = Counter()
    for cost, count in (*charges_of(form), *rivals(form)):
        tally[cost] += count
    return tally


def ranks(values):
    """Ties share the mean of their ranks."""
    _, places, ties = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(ties) - (ties - 1) / 2)[places]


def spearman(one, other):
    return np.corrcoef(ranks(one), ranks(other))[0, 1]


def normal_scores(values):
    return np.array([NormalDist().inv_cdf(rank / (len(values) + 1)) for rank in ranks(values)])


@dataclass(frozen=True)
class Evidence:
    solutions: np.ndarray
    """A row for each solution of each hand, and a column for each cost."""
    starts: np.ndarray
    hardness: np.ndarray
    pairs: np.ndarray
    """How much more of each cost the harder one has."""
    hands_used: np.ndarray
    pairs_used: np.ndarray

    def of(self, columns):
        return replace(self, solutions=self.solutions[:, columns], pairs=self.pairs[:, columns])

    def difficulties(self, weights):
        """With their slopes."""
        chances = np.exp(-self.solutions @ weights)
        totals = np.add.reduceat(chances, self.starts)
        slopes = np.add.reduceat(self.solutions * chances[:, None], self.starts) / totals[:, None]
        return -np.log(totals), slopes


def fit(evidence):
    """Gauss-Newton, with no weight below 0. Gives the weights, the line to hardness, the loss."""
    hands, pairs = evidence.hands_used, evidence.pairs[evidence.pairs_used]
    weights, line = np.full(pairs.shape[1], 0.5), np.array([0.6, -3.0])
    share = PAIRS_COUNT_FOR / len(pairs)
    for _ in range(30):
        difficulty, slopes = (each[hands] for each in evidence.difficulties(weights))
        errors = np.polyval(line, difficulty) - evidence.hardness[hands]
        doubts = 1 / (1 + np.exp(SHARPNESS * pairs @ weights))
        jacobian = np.c_[line[0] * slopes, difficulty, np.ones(len(errors))]
        gradient = 2 * errors @ jacobian / len(errors)
        gradient[:-2] += 2 * RIDGE * weights - share * SHARPNESS * doubts @ pairs
        curvature = 2 * jacobian.T @ jacobian / len(errors) + 2 * RIDGE * np.eye(len(gradient))
        curvature[:-2, :-2] += share * SHARPNESS**2 * (pairs.T * doubts * (1 - doubts)) @ pairs
        free = np.r_[(weights > 0) | (gradient[:-2] < 0), True, True]
        move = np.zeros(len(gradient))
        move[free] = -0.7 * np.linalg.solve(curvature[np.ix_(free, free)], gradient[free])
        weights, line = np.maximum(0, weights + move[:-2]), line + move[-2:]
        if np.abs(move).max() < 2e-3:
            break
    return weights, line, np.mean(errors**2) - share * np.log(1 - doubts).sum()


def choose(evidence):
    """As many costs as the model has, each the one that helps most."""
    chosen = []
    while len(chosen) < len(Cost):
        others = (column for column in range(evidence.pairs.shape[1]) if column not in chosen)
        chosen.append(min(others, key=lambda column: fit(evidence.of([*chosen, column]))[2]))
    return chosen


def cross_validate(evidence, columns_for):
    """Each hand's hardness and each pair's verdict, from a model that has not seen it."""
    dice = np.random.default_rng(0)
    hand_folds = dice.permutation(len(evidence.starts)) % FOLDS
    pair_folds = dice.permutation(len(evidence.pairs)) % FOLDS
    predicted, agreed = np.zeros(len(hand_folds)), 0
    for fold in range(FOLDS):
        seen = replace(evidence, hands_used=hand_folds != fold, pairs_used=pair_folds != fold)
        seen = seen.of(columns_for(seen))
        weights, line, _ = fit(seen)
        hardness = np.polyval(line, seen.difficulties(weights)[0])
        predicted[~seen.hands_used] = hardness[~seen.hands_used]
        agreed += np.count_nonzero(seen.pairs[~seen.pairs_used] @ weights > 0)
    return predicted, agreed


def solutions_of(hand):
    found = result_of(solve(map(int, hand.split()), 24, use_all=True, fractions=True))
    forms = {form.fingerprint: form for form in map(Form.of, found.solutions)}
    return [counts(form) for form in forms.values()]


def print_cuts():
    """For the weights as they are now."""
    hands = ((hand, 24) for hand in combinations_with_replacement(range(1, 14), 4))
    for name, rounds in (
        ("TELEVISION_CUTS", draw_rounds(50_000, seed=0)),
        ("GAME_24_CUTS", solve_rounds(hands, use_all=True, fractions=True)),
    ):
        solvable = [UNIT * each.difficulty for each in rounds if not each.distance]
        print(name, "=", tuple(map(round, np.quantile(solvable, [0.2, 0.4, 0.6, 0.8]).tolist())))


def main(path):
    with Path(path).open(newline="") as file:
        people = list(csv.DictReader(file))
    seconds = np.array([float(row["seconds"]) for row in people])
    failures = np.array([100 - float(row["solved_percent"]) for row in people])
    hands = [solutions_of(row["hand"]) for row in people]
    tallies = [tally for hand in hands for tally in hand]
    costs = list(dict.fromkeys([*Cost, *(cost for tally in tallies for cost in tally)]))

    def table(tallies):
        return np.array([[tally[cost] for cost in costs] for tally in tallies], float)

    def differences(pairs):
        easier, harder = (
            table(counts(Form.of(parse_expression(text))) for text in side)
            for side in zip(*pairs, strict=True)
        )
        return harder - easier

    evidence = Evidence(
        table(tallies),
        np.cumsum([0, *map(len, hands[:-1])]),
        (normal_scores(seconds) + normal_scores(failures)) / 2,
        differences(FITTED),
        np.ones(len(hands), bool),
        np.ones(len(FITTED), bool),
    )
    ours = list(range(len(Cost)))
    weights = fit(evidence.of(ours))[0]
    for cost, weight in zip(Cost, weights, strict=True):
        print(f"{cost}: {round(UNIT * weight)},  # now {WEIGHTS[cost]}")
    agreed = np.count_nonzero(differences(GIVEN)[:, ours] @ weights > 0)
    print(f"{agreed} of the {len(GIVEN)} given pairs", flush=True)
    for title, columns_for in (
        ("these costs", lambda _: ours),
        (f"costs chosen afresh from {len(costs)}", choose),
    ):
        predicted, agreed = cross_validate(evidence, columns_for)
        print(
            f"{title}: time {spearman(predicted, seconds):.3f}, "
            f"failures {spearman(predicted, failures):.3f}, {agreed} of {len(FITTED)} pairs",
            flush=True,
        )


if __name__ == "__main__":
    main(sys.argv[1])
    print_cuts()
