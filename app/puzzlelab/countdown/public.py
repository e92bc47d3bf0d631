"""The public functions that explain and draw rounds. docs/python-api.md describes it."""

from collections.abc import Iterable, Iterator
from contextlib import closing

from puzzlelab.common.errors import InputError, quoted
from puzzlelab.common.seeds import seed_or_new
from puzzlelab.common.wording import phrase
from puzzlelab.common.work import result_of
from puzzlelab.countdown.explain.answers import place_answer, read_working
from puzzlelab.countdown.explain.batch import Question, Solved, solve_in_turn
from puzzlelab.countdown.explain.explanation import Explanation
from puzzlelab.countdown.explain.ranking import Ranking, search_and_rank
from puzzlelab.countdown.explain.techniques import Technique
from puzzlelab.countdown.expression import OPERATORS
from puzzlelab.countdown.lists.batch import solve_entries
from puzzlelab.countdown.lists.reader import ListedRound, ListOptions, open_rounds
from puzzlelab.countdown.puzzle import Puzzle, Rules, check_target, check_tiles
from puzzlelab.countdown.rounds.draw import Selection, draw, technique_named
from puzzlelab.countdown.rounds.game import game_named, one_game
from puzzlelab.storage.tables import Source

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
    operations: str = OPERATORS,
    threads: int | None = None,
) -> Explanation:
    """Rank a puzzle's solutions by effort and group them by idea. Place an answer among them."""
    puzzle = Puzzle.of(tiles, target, use_all, fractions, operations)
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
    operations: str = OPERATORS,
    threads: int | None = None,
) -> Iterator[Solved]:
    """Give the easiest solution and the difficulty of each pair of tiles and target, in turn."""
    rules = Rules.of(use_all, fractions, operations)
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
    operations: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    tiles_in: str | None = None,
    target_in: str | None = None,
    target: int | None = None,
    answer_in: str | None = None,
    threads: int | None = None,
) -> Iterator[tuple[ListedRound, Solved | None]]:
    """Give each row of a file of rounds, with its solution unless it has an error."""
    options = ListOptions(encoding, sheet, tiles_in, target_in, target, answer_in)
    rounds = open_rounds(source, options)
    rules = rounds.rules_with(use_all, fractions, operations)
    with closing(solve_entries(rounds, rules, threads, rounds.answer_at)) as work:
        for lot in work:
            yield from lot


def draw_rounds(
    count: int = 1,
    *,
    large: int | None = None,
    level: int | None = None,
    technique: str | None = None,
    french: bool = False,
    tiles: int | str | None = None,
    large_tiles: Iterable[int] | None = None,
    size: int | None = None,
    targets: tuple[int, int] | None = None,
    operations: str | None = None,
    solvable: bool = True,
    seed: int | None = None,
    threads: int | None = None,
) -> list[Solved]:
    """Draw a game's rounds, perhaps of one level, or whose easiest solution has a technique."""
    selection = Selection(
        level, None if technique is None else technique_named(technique), solvable
    )
    key = one_game(tiles, large, french=french)
    game = game_named("mix" if key is None else key, large_tiles, size, targets, operations)
    game = selection.suited(game) if key is None else game
    drawn = result_of(draw(game, selection, seed_or_new(seed), count, threads))
    return [each.solved for each in drawn]
