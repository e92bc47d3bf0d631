"""`--operations`, from the command line to a document."""

import json

import pytest

from puzzlelab.cli.main import run
from puzzlelab.countdown.puzzle import Rules
from puzzlelab.documents.exported import parts_of_export


@pytest.fixture
def printed(capsys):
    def run_command(line):
        assert run(["countdown", *line.split()]) == 0
        return capsys.readouterr().out

    return run_command


def test_solve_lists_only_what_the_operations_make(printed):
    assert printed("solve 8 2 5 20 --operations +-x --format csv").splitlines() == [
        "expression,value,tiles,target,use_all,fractions,padded,limit,nearest,distance,"
        "provisional,complete,operations",
        "8 * 2 + 5,21,8 2 5,20,false,false,false,1000000,21,1,false,true,'+-*",
    ]


def test_targets_takes_the_minus_first(printed):
    table = printed("targets 8 2 --from 4 --to 6 --operations -+ --format csv")
    assert table.splitlines() == [
        "target,distance,tiles_needed,tiles,use_all,fractions,complete,operations",
        "4,2,,8 2,false,false,true,'+-",
        "5,1,,8 2,false,false,true,'+-",
        "6,0,2,8 2,false,false,true,'+-",
    ]


def test_check_names_the_barred_sign(capsys):
    assert run(["countdown", "check", "8 / 2", "8 2 4", "--operations", "+ − ×"]) == 1
    assert capsys.readouterr().out == (
        "Illegal: 8 ÷ 2 uses ÷, and this round allows only +, − and ×. 0 points.\n"
    )


def test_other_operations_are_refused(capsys):
    assert run(["countdown", "solve", "8 2 4", "--operations", "+/"]) == 2
    assert "The choice of operations is +-, +-* or +-*/, not '+/'." in capsys.readouterr().err


@pytest.mark.parametrize("line", ["solve 8 2 5 20", "targets 8 2 5"])
def test_an_export_opens_with_its_operations(printed, line):
    export = json.loads(printed(f"{line} --operations +-x --format json"))
    assert parts_of_export(export)["puzzle"].rules == Rules(operations="+-*")
