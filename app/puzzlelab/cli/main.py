"""The top command, and the one place that turns errors into exit statuses."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from puzzlelab import __version__
from puzzlelab.cli.groups import Commands
from puzzlelab.cli.streams import drop_output, prepare_streams, reader_has_gone
from puzzlelab.common.errors import OUT_OF_MEMORY, InputError

FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130

_COMMANDS = {
    "open": "documents:open_file",
    "show": "documents:show_file",
    "history": "history:history",
    "set": "setgame:setgame",
    "countdown": "countdown:countdown",
}


@click.group(
    commands=Commands(_COMMANDS),
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="Puzzle Lab", message="%(prog)s %(version)s")
@click.pass_context
def puzzlelab(context: click.Context) -> None:
    """Simulate, solve and play Set and Countdown. With no command, open the window."""
    if context.invoked_subcommand is None:
        from puzzlelab.cli.documents import open_file

        context.invoke(open_file, file=None)


@puzzlelab.command()
@click.option(
    "--screenshots",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Save a picture of every view in this folder.",
)
@click.pass_context
def selftest(context: click.Context, screenshots: Path | None) -> None:
    """Open the window, work every view through its controls, and check the results."""
    from puzzlelab.gui.selftest.runner import run_selftest

    context.exit(run_selftest(screenshots))


def run(arguments: Sequence[str]) -> int:
    """Run a command and give its exit status."""
    sys.set_int_max_str_digits(0)  # `eval` may print 10,000 digits; its input is bounded
    prepare_streams()
    try:
        status = puzzlelab.main(
            arguments, "puzzlelab", standalone_mode=False, windows_expand_args=False
        )
        return status if isinstance(status, int) else 0
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message(), err=True)
        return BAD_INPUT
    except click.ClickException as error:
        return _complain(error.format_message(), BAD_INPUT)
    except InputError as error:
        return _complain(str(error), BAD_INPUT)
    except (click.Abort, KeyboardInterrupt):
        return INTERRUPTED
    except MemoryError:
        return _complain(str(OUT_OF_MEMORY), FAILED)
    except OSError as error:
        gone = reader_has_gone(error)
        drop_output()
        if gone:
            return 0
        return _complain(
            f"Cannot write {error.filename or 'the output'}: {error.strerror}.", FAILED
        )


def _complain(message: str, status: int) -> int:
    click.echo(f"puzzlelab: {' '.join(message.split())}", err=True)
    return status
