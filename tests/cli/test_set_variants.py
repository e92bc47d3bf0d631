import csv
import io
import json
import shlex
import subprocess
import sys

import pytest

from puzzlelab.cli.main import run
from support.set_figures import NINE_OF_THREE_FEATURES_BY_SETS


@pytest.fixture
def command(capsys):
    def run_command(line, status=0):
        assert run(["set", *shlex.split(line)]) == status
        return capsys.readouterr()

    return run_command


def as_json(command, line):
    return json.loads(command(f"{line} --format json").out)


def as_rows(command, line):
    return list(csv.DictReader(io.StringIO(command(f"{line} --format csv").out)))


def test_a_simulation_carries_what_repeats_it(command):
    report = as_json(command, "simulate --features 3 --rule SuperSet --table 5 --trials 800")
    opening, game, _ = report["experiments"]
    assert [row["size"] for row in opening["rows"]] == [5, 8]
    assert (game["trials"], list(game["cards_left"])) == (100, ["3", "7"])
    flags = " ".join(f"--{key} {game[key]}" for key in ("features", "rule", "table"))
    line = f"simulate {flags} --trials 800 --seed {report['seed']}"
    assert as_json(command, line) == report
    said = {(row["features"], row["rule"], row["table"]) for row in as_rows(command, line)}
    assert said == {("3", "superset", "5")}
    text = command(line).out
    assert "SuperSet, 3 features, 5 cards" in text
    assert "booklet" not in text


@pytest.mark.parametrize(
    "line", ["simulate --seed 1", "histogram --seed 1", "exact --cards 5", "find 1R@0 2R@0 3R@0"]
)
def test_asking_for_the_usual_game_changes_nothing(command, line):
    usual = as_json(command, line)
    assert as_json(command, f"{line} --features 4 --rule set") == usual
    assert "features" not in json.dumps(usual)


def test_sizes_that_a_game_ignores_are_noted(command):
    note = command("simulate --experiment game --trials 5 --sizes 9 --rule superset").err
    assert "a game meets 8 or 11 cards" in note


def test_counts_default_to_the_variants_table_as_far_as_they_can(command):
    three = as_json(command, "exact --features 3")
    assert (three["cards"], three["features"], three["rule"]) == (9, 3, "set")
    assert three["layouts"] == NINE_OF_THREE_FEATURES_BY_SETS
    assert as_json(command, "exact --features 5")["cards"] == 7
    dealt = as_json(command, "histogram --features 5 --trials 50")
    assert (dealt["cards"], dealt["features"], sum(dealt["layouts"])) == (15, 5, 50)
    text = command("exact --rule superset --cards 4").out
    assert "SuperSet with 4 features: All 1,663,740 layouts of 4 cards" in text
    assert "Mean: 0.0380 SuperSets" in text


def test_a_superset_is_found_with_its_missing_card(command):
    cards = ["1R@0W", "3G@0P", "2R@0W", "3P@0D"]
    line = f"find {' '.join(cards)} 1G=SP --features 5 --rule superset"
    found = as_json(command, line)
    assert (found["sets"], found["missing"], found["features"]) == ([cards], ["3R@0W"], 5)
    (row,) = as_rows(command, line)
    assert (row["fourth"], row["missing"], row["rule"]) == ("3P@0D", "3R@0W", "superset")
    assert command(line).out == f"1 SuperSet in 5 cards\n{' '.join(cards)}  missing 3R@0W\n"
    assert command("find 1R 2R 3R --features 2 --rule superset").out == "No SuperSet in 3 cards\n"


def test_facts_are_the_variants(command):
    five, superset = (as_json(command, f"facts {x}") for x in ("--features 5", "--rule superset"))
    assert (five["cards"], five["sets"], five["sets_per_card"]) == (243, 9801, 121)
    assert (five["triples_in_15"], five["set_free_layouts_of_7"]) == (455, 7836333723504)
    assert (superset["rule"], superset["sets"], superset["fours_in_8"]) == ("superset", 63180, 70)
    assert superset["set_free_layouts_of_8"] == 750578400
    assert as_json(command, "facts --features 2")["set_free_layouts_of_4"] == 54


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("simulate --features 6", "--features must be from 2 to 5"),
        ("simulate --rule ultra", "ultra"),
        ("simulate --features 2 --table 12", "--table must be from 3 to 8"),
        ("simulate --features 2 --sizes 12", "from 3 to 9"),
        ("histogram --features 5 --cards 47", "--cards must be from 3 to 46"),
        ("exact --features 5 --cards 8", "Set with 5 features, --cards must be from 3 to 7"),
        ("exact --rule superset --cards 10", "from 3 to 9"),
        ("find 1R@0 --features 5", "has no border"),
    ],
)
def test_what_a_variant_cannot_do_is_refused_in_one_line(command, line, cause):
    (error,) = command(line, 2).err.splitlines()
    assert cause in error


def test_a_run_is_still_printed_if_it_cannot_be_saved(command, tmp_path):
    line, path = "simulate --seed 1 --trials 100 --format csv", tmp_path / "no" / "run.puzzlelab"
    program = [sys.executable, "-m", "puzzlelab", "set", *line.split(), "--save", path]
    failed = subprocess.run(program, capture_output=True, text=True)
    assert (failed.returncode, failed.stdout) == (1, command(line).out)
    assert f"Cannot write {path}" in failed.stderr
