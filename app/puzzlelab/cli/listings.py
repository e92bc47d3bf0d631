"""Explanations, batches and draws as lines for people. They stream, as a Rich table cannot."""

from collections.abc import Iterable, Iterator, Sequence

from puzzlelab.common.wording import ntr
from puzzlelab.countdown.explain.answers import AnswerRank
from puzzlelab.countdown.explain.batch import Solved
from puzzlelab.countdown.explain.difficulty import LEVEL_NAMES, LEVELS, chance_in_words
from puzzlelab.countdown.explain.explanation import Explanation
from puzzlelab.countdown.lists.reader import ListedRound

_round_line = "{:<27}  {:>4}  {:>5}  {:>10}  {:>6}  {:<20}  {}".format
_ROUND_HEADINGS = _round_line(
    "Round", "Away", "Level", "Difficulty", "Chance", "Technique", "Easiest"
)
_BEFORE_CARRIED = _ROUND_HEADINGS.index("Easiest") + 36


def explanation_lines(explanation: Explanation) -> Iterator[str]:
    ranking, easiest = explanation.ranking, explanation.easiest
    yield f"{easiest.expression} = {easiest.expression.value}\n{easiest.idea}\n"
    yield from (f"  {step}\n" for step in easiest.steps)
    solutions = ntr("{count:n} solution", "{count:n} solutions", len(ranking.order))
    families = ntr("{count:n} family", "{count:n} families", len(ranking.family_leaders))
    missed = (
        f"No exact solution. {ranking.search.distance:,} away: " if ranking.search.distance else ""
    )
    yield (
        f"\n{missed}{solutions} in {families}. {LEVEL_NAMES[ranking.level]}: "
        f"level {ranking.level} of {len(LEVELS)}, difficulty {ranking.difficulty:.2f}.\n"
    )
    if ranking.chance:
        yield f"{chance_in_words(ranking.chance)}\n"
    if explanation.answer:
        yield _answer_lines(explanation.answer, len(ranking.order))
    for family in explanation.each_family():
        yield f"\n{family.heading}  ({family.technique})\n"
        for solution in family:
            yield f"{solution.effort:7.2f}  {solution.expression!s:<34}  {solution.idea}\n"


def _answer_lines(place: AnswerRank, among: int) -> str:
    own = place.explained
    if place.rank is None:
        standing = "It has no rank, as the solutions get nearer."
    elif place.row is None:
        standing = f"It is not listed, but its effort would put it at number {place.rank:,}."
    else:
        standing = f"It is number {place.rank:,} of {among:,}."
    return (
        f"\nYour answer: {own.expression} = {own.expression.value}\n{own.idea}\n"
        f"Effort {own.effort:.2f}, in the family {own.heading} ({own.technique}). {standing}\n"
    )


def _solved_line(solved: Solved) -> str:
    return _round_line(
        f"{' '.join(map(str, solved.tiles))} -> {solved.target}",
        solved.distance or "",
        solved.level,
        f"{solved.difficulty:.2f}",
        "" if solved.chance is None else f"{solved.chance:.1%}",
        solved.technique,
        f"{solved.easiest} = {solved.nearest}",
    )


def _with_carried(row: int | str, line: str, carried: Sequence[str]) -> str:
    if carried:
        text = "  ".join(f"{cell:<10}" for cell in carried)
        # A file's text must not break the line, or give orders to the terminal.
        printable = (
            text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
        )
        line = f"{line:<{_BEFORE_CARRIED}}  {printable}".rstrip()
    return f"{row:>6}  {line}\n"


def batch_lines(
    rows: Iterable[tuple[ListedRound, Solved | None]], carried: Sequence[str]
) -> Iterator[str]:
    yield _with_carried("Row", _ROUND_HEADINGS, carried)
    for entry, solved in rows:
        line = _solved_line(solved) if solved else f"Error: {entry.error}"
        yield _with_carried(entry.row, line, entry.carried)


def draw_lines(seed: int, rounds: Iterable[Solved]) -> Iterator[str]:
    yield f"{_ROUND_HEADINGS}\n"
    yield from (f"{_solved_line(solved)}\n" for solved in rounds)
    yield f"Seed {seed}.\n"
