"""A worksheet of rounds and their answers, as the words and figures that are printed."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from puzzlelab.common import figures
from puzzlelab.common.seeds import seeds_from
from puzzlelab.common.wording import tr
from puzzlelab.common.work import Work, gathered
from puzzlelab.countdown.play.commentary import solution_line
from puzzlelab.countdown.play.match import Setup
from puzzlelab.countdown.play.rounds import Game, Round


@dataclass(frozen=True)
class Exercise:
    title: str
    seed: int | None
    tiles: Sequence[str]
    target: str
    answer_title: str
    answer: str
    steps: Sequence[str]


@dataclass(frozen=True)
class Worksheet:
    title: str
    rules: str
    answers_title: str
    answers_note: str
    questions: Sequence[Exercise]


def draw_worksheet(setup: Setup, seed: int) -> Work[list[Round]]:
    """Each round has a seed of its own, so that it can be played by itself."""
    return gathered(partial(setup.draw, each) for each in seeds_from(seed, setup.worksheet_rounds))


def worksheet_of(game: Game, rounds: Sequence[Round]) -> Worksheet:
    if game is Game.TWENTY_FOUR:
        title, answers = tr("The 24 game"), tr("The 24 game: answers")
        rules = tr(
            "Make 24 with + − × ÷, using each of the four numbers exactly once. "
            "Steps may give fractions."
        )
    else:
        title, answers = tr("Countdown"), tr("Countdown: answers")
        rules = tr(
            "Get as near the target as you can with + − × ÷. Use each tile at most once; "
            "steps are whole and positive."
        )
    questions = [_question(number, drawn) for number, drawn in enumerate(rounds, 1)]
    return Worksheet(title, rules, answers, tr("The simplest way; there may be others."), questions)


def _question(number: int, drawn: Round) -> Exercise:
    target, answer = drawn.puzzle.target, solution_line(drawn)
    if drawn.distance:
        answer = tr(
            "{answer} (cannot be made; the best is {distance:n} away)",
            answer=answer,
            distance=drawn.distance,
        )
    return Exercise(
        tr("Round {number:n}", number=number),
        drawn.seed,
        [figures.integer(tile) for tile in drawn.puzzle.tiles],
        figures.integer(target),
        tr("{number:n}. Target {target:n}", number=number, target=target),
        answer,
        [step.text(figures.exact) for step in drawn.simplest.steps()],
    )
