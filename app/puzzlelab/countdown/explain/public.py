"""What `puzzlelab.countdown` offers from this package. docs/python-api.md describes it."""

from collections.abc import Iterable, Iterator
from contextlib import closing

from puzzlelab.common.errors import InputError, quoted
from puzzlelab.common.seeds import seed_or_new
from puzzlelab.common.wording import phrase
from puzzlelab.common.work import result_of
from puzzlelab.countdown.explain.answers import place_answer, read_working
from puzzlelab.countdown.explain.batch import Question, Solved, solve_entries, solve_in_turn
from puzzlelab.countdown.explain.draws import drawing
from puzzlelab.countdown.explain.explanation import Explanation
from puzzlelab.countdown.explain.ranking import Ranking, search_and_rank
from puzzlelab.countdown.explain.techniques import Technique
from puzzlelab.countdown.puzzle import Puzzle, Rules, check_target, check_tiles
from puzzlelab.countdown.sheets import ListedRound, open_rounds
from puzzlelab.storage.sheets import Source

__all__ = [
    "Explanation",
    "Solved",
    "Technique",
    "draw_rounds",
    "explain_puzzle",
    "solve_file",
    "solve_rounds",
]


def explain_puzzle(
    tiles: Iterable[int],
    target: int,
    *,
    answer: str | None = None,
    use_all: bool = False,
    fractions: bool = False,
    threads: int | None = None,
) -> Explanation:
    """Rank a puzzle's solutions by effort and group them by idea. Place an answer among them."""
    puzzle = Puzzle.of(tiles, target, use_all, fractions)
    if answer is not None:
        read_working(answer, puzzle)  # to refuse it before a long search
    ranking = result_of(search_and_rank(puzzle, threads))
    assert isinstance(ranking, Ranking)
    return Explanation(ranking, None if answer is None else place_answer(answer, ranking))


def solve_rounds(
    rounds: Iterable[tuple[Iterable[int], int]],
    *,
    use_all: bool = False,
    fractions: bool = False,
    threads: int | None = None,
) -> Iterator[Solved]:
    """Give the easiest solution and the difficulty of each pair of tiles and target, in turn."""
    rules = Rules(bool(use_all), bool(fractions))
    with closing(solve_in_turn(map(_checked, rounds), rules, threads)) as work:
        for lot in work:
            yield from lot


def _checked(pair: tuple[Iterable[int], int]) -> Question:
    try:
        tiles, target = pair
    except (TypeError, ValueError):
        raise InputError(
            phrase("A round is its tiles and its target, not {text}.", text=quoted(str(pair)))
        ) from None
    return check_tiles(tiles), check_target(target)


def solve_file(
    source: Source,
    *,
    use_all: bool = False,
    fractions: bool = False,
    encoding: str | None = None,
    sheet: str | None = None,
    threads: int | None = None,
) -> Iterator[tuple[ListedRound, Solved | None]]:
    """Give each row of a file of rounds, with its solution unless it has an error."""
    rules = Rules(bool(use_all), bool(fractions))
    with (
        open_rounds(source, encoding=encoding, sheet=sheet) as rounds,
        closing(solve_entries(rounds, rules, threads)) as work,
    ):
        for lot in work:
            yield from lot


def draw_rounds(
    count: int = 1,
    *,
    large: int | None = None,
    level: int | None = None,
    technique: str | None = None,
    french: bool = False,
    seed: int | None = None,
    threads: int | None = None,
) -> list[Solved]:
    """Draw television rounds, perhaps of one level, or whose easiest solution has a technique."""
    work = drawing(seed_or_new(seed), count, large, level, technique, threads, french=french)
    return list(result_of(work))
