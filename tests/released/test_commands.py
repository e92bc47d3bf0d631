"""What docs/commands.md promises. Tables are for people, and may change."""

import json
import shlex

import pytest

from puzzlelab.cli.main import puzzlelab, run
from support.release import SAMPLED, WORDED, assert_csv_kept, assert_json_kept, pinned


@pytest.mark.parametrize(("line", "flags"), pinned("flags").items())
def test_every_command_still_takes_its_flags(line, flags):
    command = puzzlelab
    for word in line.split()[1:]:
        command = command.commands[word]
    assert set(flags) <= {flag for each in command.params for flag in each.opts}


@pytest.mark.parametrize("line", pinned("commands"))
def test_every_command_still_prints_what_it_did(line, capsys):
    released = pinned("commands")[line]
    assert run(shlex.split(line)) == released["status"]
    output = capsys.readouterr().out
    free = SAMPLED if line.startswith(("set simulate", "set histogram")) else WORDED
    if line.endswith("json"):
        assert_json_kept(json.loads(output), released["output"], free)
    elif line.endswith("csv"):
        assert_csv_kept(output, released["output"], free)
    else:
        assert output == released["output"]
