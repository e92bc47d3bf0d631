"""`puzzlelab countdown draw`, and the options by which it and `worksheet` describe a game."""

from typing import TYPE_CHECKING, Any

import click

from puzzlelab.cli.output import Number, format_option, show, threads_option, write
from puzzlelab.cli.progress import ProgressDisplay
from puzzlelab.cli.puzzle_options import Command
from puzzlelab.common.errors import InputError
from puzzlelab.common.seeds import LARGEST_SEED, seed_or_new
from puzzlelab.countdown.puzzle import LARGE_TILES
from puzzlelab.countdown.rounds.game import (
    PRESETS,
    SIZES,
    Game,
    game_named,
    one_game,
    read_large_tiles,
    read_targets,
)

if TYPE_CHECKING:
    from puzzlelab.countdown.rounds.draw import Selection

GAME_KEYS = click.Choice(list(PRESETS), case_sensitive=False)
_GRADES_AS_LEVELS = {"easy": 2, "medium": 3, "hard": 4}

_ROUND_OPTIONS = (
    click.option("--large-tiles", metavar="TILES", help="In place of the game's: 12,37,62,87."),
    click.option("--size", type=Number(SIZES[0], SIZES[-1]), help="Tiles in a round, 3 to 8."),
    click.option("--targets", metavar="LOW-HIGH", help="In place of the game's: 20-60."),
    click.option("--operations", metavar="SIGNS", help="'+-', '+-*' or '+-*/'."),
    click.option("--level", type=Number(1, 5), help="From 1, very easy, to 5, very hard."),
    click.option("--technique", metavar="KEY", help="Of the easiest solution, such as factorise."),
    click.option(
        "--grade",
        metavar="any|solvable",
        default="solvable",
        help="any: also rounds with no exact answer.  [default: solvable]",
    ),
)


def round_options(command: Command) -> Command:
    """They are the last arguments of `chosen_rounds`."""
    for option in reversed(_ROUND_OPTIONS):
        command = option(command)
    return command


def chosen_rounds(
    key: object,
    usual: str,
    *,
    large_tiles: str | None,
    size: int | None,
    targets: str | None,
    operations: str | None,
    level: int | None,
    technique: str | None,
    grade: str,
) -> tuple[Game, "Selection"]:
    """With no key, the usual preset gets the large tiles that a technique needs."""
    from puzzlelab.countdown.rounds.draw import Selection, technique_named

    if (grade := grade.casefold()) not in ("any", "solvable"):
        instead = f"--level {_GRADES_AS_LEVELS.get(grade, '1 to 5')}"
        raise InputError(f"--grade is any or solvable. For how hard, give {instead}.")
    drill = None if technique is None else technique_named(technique)
    selection = Selection(level, drill, grade == "solvable")
    game = game_named(
        usual if key is None else key,
        None if large_tiles is None else read_large_tiles(large_tiles),
        size,
        None if targets is None else read_targets(targets),
        operations,
    )
    return selection.suited(game) if key is None else game, selection


@click.command()
@click.option("--tiles", type=GAME_KEYS, help="So many large, or another game.  [default: mix]")
@click.option("--large", type=Number(0, len(LARGE_TILES)), help="The same as --tiles 0 to 4.")
@click.option("--french", is_flag=True, help="The same as --tiles french.")
@round_options
@click.option("--count", type=Number(1, 100_000), default=1, show_default=True)
@click.option("--seed", type=Number(0, LARGEST_SEED), help="To draw the same rounds again.")
@format_option
@threads_option
def draw(
    tiles: str | None,
    large: int | None,
    french: bool,
    count: int,
    seed: int | None,
    form: str,
    threads: int | None,
    **options: Any,
) -> None:
    """Draw rounds of any game, by level or technique."""
    from puzzlelab.cli.listings import draw_lines
    from puzzlelab.countdown.explain.reports import draw_report
    from puzzlelab.countdown.rounds import draw

    game, selection = chosen_rounds(one_game(tiles, large, french=french), "mix", **options)
    chosen = seed_or_new(seed)
    work = draw.draw(game, selection, chosen, count, threads)
    rounds = [
        each.solved for each in ProgressDisplay().finish(work, lambda so_far: len(so_far) / count)
    ]
    show(form, draw_report(chosen, rounds, game.rules), lambda: write(draw_lines(chosen, rounds)))
