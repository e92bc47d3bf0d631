"""`puzzlelab set worksheet` and `puzzlelab countdown worksheet`.

Each imports Qt when it runs, so that no other command waits for that.
"""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from puzzlelab.cli.output import Number, say
from puzzlelab.cli.progress import Watch
from puzzlelab.common.errors import InputError
from puzzlelab.common.packs import MOST_PUPILS, USUAL_PUPILS, Pack, Paper, Recipe
from puzzlelab.common.seeds import LARGEST_SEED, seed_or_new
from puzzlelab.common.wording import nphrase
from puzzlelab.common.work import result_of
from puzzlelab.storage.pack_files import check_places, key_beside, write_together

if TYPE_CHECKING:
    from puzzlelab.gui.packs.pages import Design, Part

Command = TypeVar("Command", bound=Callable[..., None])

_FILE = click.Path(readable=False, path_type=Path)
_LARGEST = 10**9
"""The recipes know the true limits, and have better words for them."""


def _pack_options(command: Command) -> Command:
    options = (
        click.option(
            "--pupils",
            type=Number(1, MOST_PUPILS),
            default=USUAL_PUPILS,
            show_default=True,
            help=f"Up to {MOST_PUPILS}, with a page each.",
        ),
        click.option(
            "--seed",
            type=Number(0, LARGEST_SEED),
            help="Of the first puzzle.  [default: a new one, printed]",
        ),
        click.option("--out", type=_FILE, metavar="FILE", required=True, help="The sheets' PDF."),
        click.option(
            "--key",
            type=_FILE,
            metavar="FILE",
            help="The key's PDF.  [default: NAME-key.pdf beside the sheets, if that is free]",
        ),
        click.option("--same", is_flag=True, help="Give every pupil the same sheet."),
        click.option(
            "--paper",
            type=click.Choice([paper.value for paper in Paper], case_sensitive=False),
            help="[default: the locale's]",
        ),
    )
    for option in reversed(options):
        command = option(command)
    return command


@click.command("worksheet")
@_pack_options
@click.option(
    "--mode",
    type=click.Choice(["beginner", "puzzle", "five", "superset"], case_sensitive=False),
    default="puzzle",
    show_default=True,
    help="puzzle: 12 cards with so many --sets. The others print the first layout of a game, with "
    "whatever it has to find. beginner: cards with 3 features. five: 5 features. superset: groups "
    "of four cards, two pairs that the same card would make into sets.",
)
@click.option("--sets", type=Number(0, _LARGEST), help="In each puzzle, 0 to 14.  [default: 6]")
@click.option(
    "--puzzles", type=Number(0, _LARGEST), default=3, help="On a page, 1 to 3.  [default: 3]"
)
@click.option("--colour", "--color", is_flag=True, help="In place of the black-and-white deck.")
def set_worksheet(mode: Any, sets: int | None, puzzles: int, colour: bool, **options: Any) -> None:
    """Make a class pack: a page of puzzles for each pupil, and a key."""
    from puzzlelab.gui.packs.set_design import SetDesign
    from puzzlelab.gui.setgame.painter import STANDARD
    from puzzlelab.setgame.play.puzzles import DEFAULT_SETS
    from puzzlelab.setgame.play.sheets import SetRecipe

    if sets is not None and mode != "puzzle":
        raise InputError(f"--sets goes with --mode puzzle, not with --mode {mode}.")
    recipe = SetRecipe(mode, DEFAULT_SETS if sets is None else sets, puzzles)
    _make(recipe, SetDesign(recipe, STANDARD if colour else None), **options)


@click.command("worksheet")
@_pack_options
@click.option("--level", type=Number(0, _LARGEST), help="1 to 5.  [default: any solvable round]")
@click.option("--technique", metavar="KEY", help="Of the easiest solution, such as factorise.")
@click.option(
    "--grade",
    type=click.Choice(["any", "solvable", "easy", "medium", "hard"], case_sensitive=False),
    default="solvable",
    help="By the tiles that a round needs, in place of a level.",
)
@click.option(
    "--tiles",
    "--large",
    type=click.Choice(["0", "1", "2", "3", "4", "french", "24"], case_sensitive=False),
    help="So many large, the French draw or the 24 game.  [default: 1, or as a technique needs]",
)
@click.option(
    "--rounds", type=Number(0, _LARGEST), default=8, help="On a page, 1 to 12.  [default: 8]"
)
def countdown_worksheet(
    level: int | None,
    technique: str | None,
    grade: str,
    tiles: str | None,
    rounds: int,
    **options: Any,
) -> None:
    """Make a class pack: a page of rounds for each pupil, and a key with their ideas."""
    from puzzlelab.countdown.explain.draws import technique_named
    from puzzlelab.countdown.play.rounds import Game, Grade
    from puzzlelab.countdown.play.selection import Selection
    from puzzlelab.countdown.play.worksheet import CountdownRecipe
    from puzzlelab.gui.packs.countdown_design import CountdownDesign

    drill = None if technique is None else technique_named(technique)
    selection = Selection(Grade(grade), level, drill)
    game = Game(tiles) if tiles else selection.game_for(Game.ONE_LARGE)
    recipe = CountdownRecipe(game, selection, rounds)
    _make(recipe, CountdownDesign(recipe), **options)


def _make(
    recipe: Recipe[Any],
    design: "Design[Any]",
    pupils: int,
    seed: int | None,
    out: Path,
    key: Path | None,
    same: bool,
    paper: str | None,
) -> None:
    from puzzlelab.gui.packs.headless import start_qt
    from puzzlelab.gui.packs.pages import Pages, local_paper

    if Path("-") in (out, key):
        raise InputError("A class pack goes to files, and not to standard output. Name them.")
    places: dict[Part, Path] = {"sheets": out, "key": key or key_beside(out)}
    check_places(*places.values())
    if not key and os.path.lexists(places["key"]):
        if os.path.lexists(out):
            raise InputError(
                f"{out} and {places['key']} exist. Choose another --out, or name the key with "
                "--key to replace both."
            )
        raise InputError(f"{places['key']} exists. Name it with --key to replace it.")
    start_qt()
    pack = Pack(recipe, pupils, seed_or_new(seed), same)
    pages = Pages(pack, design, Paper(paper) if paper else local_paper())
    sheets = Watch().finish(pack.draw(), lambda sheets: len(sheets) / pack.sheet_count)
    contents: dict[Path, bytes] = {}
    Watch().finish(pages.pdfs(sheets, places, contents), lambda share: share)
    result_of(write_together(contents))
    count = nphrase("{count:n} page", "{count:n} pages", pupils)
    say(f"Seed {pack.seed}", f"Sheets: {out} ({count})", f"Key: {places['key']}")
