"""`puzzlelab set worksheet` and `puzzlelab countdown worksheet`.

Each imports Qt when it runs, so that no other command waits for that.
"""

import os
from collections.abc import Mapping
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from puzzlelab.cli.draw import GAME_KEYS, chosen_rounds, round_options
from puzzlelab.cli.output import Number, say
from puzzlelab.cli.progress import ProgressDisplay
from puzzlelab.cli.puzzle_options import Command, fractions_option, list_options, use_all_option
from puzzlelab.common.errors import InputError
from puzzlelab.common.packs import Pack, Paper, Worksheet, pages_of_list
from puzzlelab.common.report import without_controls
from puzzlelab.common.roster import (
    LEVEL_WORDS,
    MOST_PUPILS,
    USUAL_PUPILS,
    Group,
    Roster,
    read_groups,
)
from puzzlelab.common.seeds import LARGEST_SEED, seed_or_new
from puzzlelab.common.wording import nphrase
from puzzlelab.common.work import result_of
from puzzlelab.storage.pack_files import check_places, key_beside, write_together

if TYPE_CHECKING:
    from puzzlelab.countdown.rounds.source import Playlist, RoundSource
    from puzzlelab.gui.packs.pages import Part, PuzzlePainter


_FILE = click.Path(readable=False, path_type=Path)
_LARGEST = 10**9
"""The worksheets know the true limits, and have better words for them."""
_DRAWING = ("tiles", "large_tiles", "size", "targets", "level", "technique", "grade")
_READING = ("encoding", "sheet", "tiles_in", "target_in", "target")
_RULES = ("use_all", "fractions", "operations")


def _pack_options(command: Command) -> Command:
    options = (
        click.option(
            "--pupils",
            type=Number(1, MOST_PUPILS),
            help=f"Up to {MOST_PUPILS}, with a page each.  [default: {USUAL_PUPILS}, or the names]",
        ),
        click.option(
            "--groups",
            metavar="LEVEL:PUPILS,...",
            multiple=True,
            help="For a mixed class, with levels from 1 to 5: 1:10,3:12,5:8.",
        ),
        click.option(
            "--names",
            type=_FILE,
            metavar="FILE",
            help="One a line, CSV or a workbook. They fill the groups in order, or a column "
            "headed Level makes the groups.",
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
        click.option("--same", is_flag=True, help="Give every pupil of a group the same sheet."),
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
    """Make a class pack: a page of puzzles for each pupil, and a key.

    The levels of --groups are 1: beginner; 2: puzzle with 3 sets; 3: puzzle with 6; 4: five;
    5: superset.
    """
    from puzzlelab.gui.packs.set_sheets import SetPuzzlePainter
    from puzzlelab.gui.setgame.painter import STANDARD
    from puzzlelab.setgame.play.puzzles import DEFAULT_SETS
    from puzzlelab.setgame.play.sheets import SET_LEVEL_WORDS, SetWorksheet

    if sets is not None and mode != "puzzle":
        raise InputError(f"--sets goes with --mode puzzle, not with --mode {mode}.")
    worksheet = SetWorksheet(mode, DEFAULT_SETS if sets is None else sets, puzzles)
    roster = _roster(options, worksheet, _given("mode", "sets"), SET_LEVEL_WORDS)
    _make(worksheet, roster, SetPuzzlePainter(STANDARD if colour else None), **options)


@click.command("worksheet")
@_pack_options
@click.option(
    "--tiles",
    "--large",
    type=GAME_KEYS,
    help="So many large, or another game.  [default: 1, or as a technique needs]",
)
@round_options
@click.option(
    "--rounds", type=Number(0, _LARGEST), default=8, help="On a page, 1 to 12.  [default: 8]"
)
@click.option(
    "--from",
    "file",
    type=_FILE,
    metavar="FILE",
    help="Print a list of rounds, as batch reads one, in place of drawing them.",
)
@list_options
@use_all_option
@fractions_option
def countdown_worksheet(file: Path | None, rounds: int, **options: Any) -> None:
    """Make a class pack: a page of rounds for each pupil, and a key with their ideas."""
    from puzzlelab.countdown.rounds.source import RoundSource
    from puzzlelab.countdown.rounds.worksheet import CountdownWorksheet
    from puzzlelab.gui.packs.countdown_sheets import RoundPainter

    drawing, reading, rules = (
        {name: options.pop(name) for name in names} for names in (_DRAWING, _READING, _RULES)
    )
    if file and (flags := _given(*drawing)):
        raise InputError(f"{flags[0]} is for rounds that are drawn, and not for those of --from.")
    if not file and (flags := _given(*reading)):
        raise InputError(f"{flags[0]} goes with --from FILE.")
    if file:
        source = RoundSource(playlist=_playlist(file, reading, rules))
    else:
        source = _drawn_source(**drawing, **rules)
    worksheet = CountdownWorksheet(source, rounds)
    roster = _roster(options, worksheet, _given("level", "file"), LEVEL_WORDS)
    _make(worksheet, roster, RoundPainter(), **options)


def _given(*names: str) -> list[str]:
    """The flags of those of the options that are on the command line."""
    context = click.get_current_context()
    typed = [
        name for name in names if context.get_parameter_source(name) is ParameterSource.COMMANDLINE
    ]
    return [each.opts[0] for each in context.command.params if each.name in typed]


def _drawn_source(
    tiles: str | None, use_all: bool, fractions: bool, **options: Any
) -> "RoundSource":
    """With no tiles named, a technique that television's rules lack gets the 24 game."""
    from puzzlelab.countdown.rounds.source import RoundSource

    def source(usual: str) -> RoundSource:
        game, selection = chosen_rounds(tiles, usual, **options)
        own = game.rules
        rules = replace(own, use_all=use_all or own.use_all, fractions=fractions or own.fractions)
        return RoundSource(game.adjusted(rules=rules), selection)

    usual = source("1")
    if tiles is None and usual.selection.why_never(usual.game):
        hands = source("24")
        return usual if hands.selection.why_never(hands.game) else hands
    return usual


def _playlist(file: Path, reading: dict[str, Any], rules: dict[str, Any]) -> "Playlist":
    """Each row that cannot be used is named on standard error."""
    from puzzlelab.countdown.lists.reader import ListOptions, open_rounds
    from puzzlelab.countdown.rounds.source import MOST_LISTED, read_playlist

    rounds = open_rounds(file, ListOptions(**reading))
    playlist = result_of(read_playlist(rounds))
    assert playlist
    faults = (f"Row {each.row} is left out: {each.error}" for each in rounds if each.error)
    _warn(*map(str, rounds.notes), *islice(faults, playlist.faults))
    if len(playlist.puzzles) == MOST_LISTED:
        _warn(f"No more than {MOST_LISTED} rounds are taken from one list.")
    puzzles = playlist.puzzles
    if _given(*rules):
        chosen = rounds.rules_with(rules["use_all"], rules["fractions"], rules["operations"])
        puzzles = tuple(replace(each, rules=chosen) for each in puzzles)
    return replace(playlist, name=file.name, puzzles=puzzles)


def _warn(*lines: str) -> None:
    for line in filter(None, lines):
        click.echo(without_controls(line), err=True)


def _roster(
    options: dict[str, Any],
    worksheet: Worksheet[Any],
    one_level: list[str],
    words: Mapping[str, int],
) -> Roster:
    """Take the options that describe the class. `one_level` has any flags that rule out groups."""
    from puzzlelab.storage.names import names_in_file

    count, groups, file = (options.pop(name) for name in ("pupils", "groups", "names"))
    pupils = names_in_file(file) if file else []
    if groups:
        if one_level:
            raise InputError(f"--groups gives each group its level, so leave out {one_level[0]}.")
        roster = read_groups(",".join(groups), words)
        roster = roster.filled(pupils, words) if pupils else roster
    elif not one_level and any(each.level for each in pupils):
        roster = Roster().with_names(0, pupils, words)
    else:
        names = Group().named(pupils).names
        whole_list = min(pages_of_list(worksheet), MOST_PUPILS)
        usual = USUAL_PUPILS if options["same"] else whole_list or USUAL_PUPILS
        return Roster((Group(count or len(names) or usual, None, names),))
    if count not in (None, roster.pupils):
        raise InputError(f"The groups have {roster.pupils} pupils, but --pupils is {count}.")
    return roster


def _make(
    worksheet: Worksheet[Any],
    roster: Roster,
    puzzle_painter: "PuzzlePainter[Any]",
    seed: int | None,
    out: Path,
    key: Path | None,
    same: bool,
    paper: str | None,
) -> None:
    from puzzlelab.gui.packs.pages import PackPages, local_paper, start_qt

    if Path("-") in (out, key):
        raise InputError("A class pack goes to files, and not to standard output. Name them.")
    places: dict[Part, Path] = {"sheets": out, "key": key or key_beside(out)}
    check_places(*places.values())
    given = click.get_current_context().params
    for read in filter(None, (given["names"], given.get("file"))):
        if any(place.exists() and place.samefile(read) for place in places.values()):
            raise InputError(f"The pack would replace {read}, from which it is made.")
    if not key and os.path.lexists(places["key"]):
        if os.path.lexists(out):
            raise InputError(
                f"{out} and {places['key']} exist. Choose another --out, or name the key with "
                "--key to replace both."
            )
        raise InputError(f"{places['key']} exists. Name it with --key to replace it.")
    start_qt()
    pack = Pack(worksheet, roster, seed_or_new(seed), same)
    pages = PackPages(pack, puzzle_painter, Paper(paper) if paper else local_paper())
    sheets = ProgressDisplay().finish(pack.draw(), lambda sheets: len(sheets) / pack.sheet_count)
    contents: dict[Path, bytes] = {}
    ProgressDisplay().finish(pages.pdfs(sheets, places, contents), lambda share: share)
    result_of(write_together(contents))
    count = nphrase("{count:n} page", "{count:n} pages", len(pack.handouts))
    _warn(pack.shortfall)
    seeds = [] if worksheet.listed else [f"Seed {pack.seed}"]
    say(*seeds, f"Sheets: {out} ({count})", f"Key: {places['key']}")
