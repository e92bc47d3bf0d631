"""The man page, written from the commands themselves."""

import inspect
from collections.abc import Iterator
from datetime import date

import click

from puzzlelab import __version__
from puzzlelab.cli.main import puzzlelab

_SIGNS = {"\\": r"\e", "-": r"\-", "'": r"\(aq", "`": r"\(ga", "^": r"\(ha", "~": r"\(ti"}


def _text(words: str) -> str:
    """Escaped so that it prints as it stands, and an example can be pasted into a shell."""
    signs = (_SIGNS.get(c, c) if c.isascii() else rf"\[u{ord(c):04X}]" for c in words)
    return "\n".join(rf"\&{line}" for line in "".join(signs).splitlines())


def _description(command: click.Command) -> Iterator[str]:
    for paragraph in inspect.cleandoc(command.help or "").partition("\f")[0].split("\n\n"):
        if paragraph.startswith("\b\n"):  # click's mark for lines that are not to be filled
            yield from (".PP", ".EX", _text(paragraph[2:]), ".EE")
        else:
            yield from (".PP", _text(" ".join(paragraph.split())))


def _options(context: click.Context) -> Iterator[str]:
    for parameter in context.command.params:
        if isinstance(parameter, click.Option) and (record := parameter.get_help_record(context)):
            yield from (".TP", rf"\fB{_text(record[0])}\fR", _text(record[1]))


def _commands(parent: click.Context) -> Iterator[str]:
    group = parent.command
    if not isinstance(group, click.Group):
        return
    for name in group.list_commands(parent):
        command = group.get_command(parent, name)
        if command is None or command.hidden:
            continue
        context = click.Context(command, parent, name)
        usage = [context.command_path, *command.collect_usage_pieces(context)]
        yield from (".SS", _text(" ".join(usage)))
        yield from _description(command)
        yield from _options(context)
        yield from _commands(context)


def man_page(day: date) -> str:
    top = click.Context(puzzlelab, info_name="puzzlelab")
    lines = [
        f'.TH PUZZLELAB 1 {day} "Puzzle Lab {__version__}" "User Commands"',
        ".nh",
        ".ad l",
        ".SH NAME",
        r"puzzlelab \- simulate, solve and play Set and the Countdown numbers round",
        ".SH SYNOPSIS",
        ".B puzzlelab",
        _text(" ".join(puzzlelab.collect_usage_pieces(top))),
        ".SH DESCRIPTION",
        *_description(puzzlelab),
        ".SH OPTIONS",
        ".TP",
        r"\fB\-h, \-\-help\fR",
        "Show the help of any command, and exit.",
        *_options(top),
        ".SH COMMANDS",
        *_commands(top),
    ]
    return "\n".join(lines) + "\n"
