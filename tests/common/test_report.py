import csv

import pytest

from puzzlelab.cli.output import say, table
from puzzlelab.common.report import DataReport, InTurn


def written(text):
    """As a heading, a cell and an item of a list."""
    heading, cell, item = csv.reader(
        DataReport.of({}, [text], [{text: text}, {text: [text]}]).csv()
    )
    assert heading == cell == item
    return cell[0]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-A1", "@SUM(A1)", "\t=1", " =1", "\n=1"])
def test_a_formula_gets_an_apostrophe(text):
    assert written(text) == f"'{text}"


@pytest.mark.parametrize("control", "\0\a\b\x0b\x0c\r\x0e\x1b\x7f\x85\x9b\u202e")
def test_a_control_character_becomes_a_space(control, capsys):
    assert written(f"a{control}[2J") == "a [2J"
    assert written(f"{control}=1+1") == "' =1+1"
    say(f"a{control}b")
    table([f"c{control}d"], [[f"e{control}f"]])
    line, heading, _, row = capsys.readouterr().out.splitlines()
    assert (line, heading.strip(), row.strip()) == ("a b", "c d", "e f")


def test_other_text_is_kept():
    assert written("Zoé\u00a0👩\u200d🏫\tone\r\ntwo") == "Zoé\u00a0👩\u200d🏫\tone\ntwo"


def test_a_decimal_comma_brings_semicolons_and_changes_only_numbers():
    record = {
        "a": -0.25,
        "b": 1250,
        "c": "St. Ann, 1.5",
        "d": "x;y",
        "e": [1.5, 2],
        "f": InTurn([None, 0.5]),
    }
    assert list(DataReport.of({}, list(record), [record]).csv(decimal_comma=True)) == [
        "a;b;c;d;e;f\n",
        '-0,25;1250;St. Ann, 1.5;"x;y";1,5 2;"; 0,5"\n',
    ]
