"""`puzzlelab countdown ...`"""

import click

from puzzlelab.cli.groups import Commands

_COMMANDS = {
    "solve": "solve:solve",
    "explain": "explain:explain",
    "batch": "explain:batch",
    "draw": "draw:draw",
    "chains": "arithmetic:chains",
    "expressions": "arithmetic:expressions",
    "eval": "arithmetic:evaluate",
    "check": "arithmetic:check",
    "targets": "arithmetic:targets",
    "census": "arithmetic:census",
    "worksheet": "worksheets:countdown_worksheet",
}


@click.group(commands=Commands(_COMMANDS))
def countdown() -> None:
    """The Countdown numbers round."""
