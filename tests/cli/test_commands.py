import csv
import io
import json
import shlex

import pytest

from puzzlelab.cli.main import run
from support.countdown_figures import CENSUS
from support.set_figures import LAYOUTS_BY_SETS


@pytest.fixture
def command(capsys):
    def run_command(line, status=0):
        assert run(shlex.split(line)) == status
        return capsys.readouterr()

    return run_command


@pytest.fixture
def as_json(command):
    return lambda line, status=0: json.loads(command(f"{line} --format json", status).out)


def test_simulate_gives_the_notebooks_report(as_json, command):
    report = as_json("set simulate")
    experiments = report["experiments"]
    assert [(each["name"], each["trials"]) for each in experiments] == [
        ("opening", 100_000), ("game", 4000), ("after-no-set", 100_000),
    ]  # fmt: skip
    assert sum(experiments[1]["cards_left"].values()) == 4000
    assert as_json(f"set simulate --seed {report['seed']} --threads 1") == report
    table = command(f"set simulate --seed {report['seed']}").out
    for text in (
        "33:1",
        f"Seed {report['seed']}",
        "first pick",
        f"{experiments[0]['rows'][0]['sets']:,}",
    ):
        assert text in table


def test_infinite_and_missing_ratios_are_null(as_json):
    report = as_json("set simulate --experiment game --trials 1 --seed 1 --pick random")
    assert report["experiments"][0]["rows"][3] == {
        "size": 21, "sets": 0, "no_sets": 0, "ratio": None, "low": None, "high": None,
        "exact": None, "approximate": True,
    }  # fmt: skip
    (row,) = as_json("set simulate --experiment opening --sizes 21 --trials 1e3")["experiments"][0][
        "rows"
    ]
    assert (row["sets"], row["ratio"], row["high"], row["exact"]) == (1000, None, None, None)


def test_sizes_that_a_game_ignores_are_pointed_out(command):
    game = "set simulate --experiment game --trials 5 --seed 1"
    out, err = command(f"{game} --sizes 9")
    assert err == "puzzlelab: --sizes is ignored: a game meets 12, 15, 18 or 21 cards.\n"
    assert command(game) == (out, "")
    assert command("set simulate --trials 5 --sizes 9").err == ""


def test_find_takes_arguments_or_standard_input(as_json, monkeypatch):
    found = as_json("set find 1R=D two red striped squiggles 2G@0 3r=o")
    assert (found["cards"][1], found["sets"]) == ("2R=S", [["1R=D", "2R=S", "3R=0"]])
    monkeypatch.setattr(
        "sys.stdin", io.TextIOWrapper(io.BytesIO("\r\n".join(found["cards"]).encode("utf-16")))
    )
    assert as_json("set find") == found


def test_set_counts(as_json):
    assert as_json("set exact --cards 9")["layouts"] == LAYOUTS_BY_SETS[9]
    assert sum(as_json("set histogram --cards 12 --trials 5,000")["layouts"]) == 5000
    puzzle = as_json("set puzzle --sets 4 --seed 3")
    assert (puzzle["seed"], len(puzzle["cards"]), len(puzzle["sets"])) == (3, 12, 4)
    facts = set(as_json("set facts").values())
    assert facts >= {81, 1080, 40, 70_724_320_184_700, 220, 1_649_199_670_560, 247_615_056}


def test_solve_takes_one_argument_or_many(as_json):
    report = as_json("countdown solve 25 50 75 100 3 6 -> 952")
    assert report == as_json("countdown solve '25, 50, 75, 100, 3, 6 = 952'")
    assert (report["tiles"], report["target"]) == ([25, 50, 75, 100, 3, 6], 952)
    assert (report["distance"], report["complete"]) == (0, True)
    assert report["solutions"][0] == {"expression": "75 * 6 / 50 * (100 + 3) + 25", "value": 952}


@pytest.mark.parametrize(
    ("line", "ending"),
    [
        ("solve 5 7", "5 = 5\nNo exact solution. 1 solution, 2 away.\n"),
        ("solve 2 2 4 --limit 1", "1 solution; incomplete: stopped at the limit.\n"),
        ("solve 3 3 8 8 24 --use-all --fractions", "8 / (3 - 8 / 3) = 24\n1 solution.\n"),
        ("solve 100 10 5 105 --padded", "2 solutions.\n"),
        ("chains 0 5 -5", "0-5 = -5  (try 1)\n1 solution among 6 combinations.\n"),
        ("expressions 2 3", "2+3\n2-3\n2*3\n2/3\n3/2\n3-2\n6\n"),
        ("eval 2 - 3 x 4", "-10\n"),
        ("check '5 * 4' 5 4 25", "Legal: That makes 20, which is 5 from 25. 7 points.\n"),
        ("targets 1 2 3 --from 1e9", "0 of 1 target can be made.\n"),
        ("solve 1e6 3 = 3,000,000", "1000000 * 3 = 3000000\n1 solution.\n"),
        ("eval '7 500 + 1e3'", "8500\n"),
        ("targets 5 4 --from 19 --to 20", "1 of 2 targets can be made.\n"),
    ],
)
def test_tables_for_people(command, line, ending):
    assert command(f"countdown {line}").out.endswith(ending)


def test_the_other_countdown_reports(as_json):
    report = as_json("countdown chains 2 2 3 7")
    assert (report["combinations"], report["solutions"][3]) == (
        108,
        {"expression": "3+(2*2)", "try": 84},
    )
    assert as_json("countdown eval 7/0") == {
        "format_version": 1,
        "value": None,
        "reason": "7 ÷ 0 divides by zero.",
    }
    assert as_json(f"countdown eval {'*'.join(['1' + '0' * 99] * 50)}")["value"] == 10**4950
    verdict = as_json("countdown check 7/2 7 2 3", status=1)
    assert (verdict["legal"], verdict["value"], verdict["distance"], verdict["points"]) == (
        False,
        None,
        None,
        0,
    )
    assert as_json("countdown targets 5 4 --from 19 --to 20")["targets"] == [
        {"target": 19, "distance": 1, "tiles_needed": None},
        {"target": 20, "distance": 0, "tiles_needed": 2},
    ]
    census = as_json("countdown census")
    assert (census["solvable"], census["by_target"]["947"]) == (CENSUS["solvable"], 9017)


@pytest.mark.parametrize(
    ("line", "column", "first"),
    [
        ("set simulate --seed 8", "seed", "8"),
        ("set find 3R=0 2R=S 1R=D", "third", "1R=D"),
        ("set histogram --cards 3 --trials 1 --seed 1", "layouts", "1"),
        ("set exact --cards 3", "layouts", "84240"),
        ("set puzzle --seed 2", "seed", "2"),
        ("set facts", "value", "81"),
        ("countdown solve 2 6 3", "expression", "6 / 2"),
        ("countdown chains 2 6 3", "try", "4"),
        ("countdown eval 1-2", "value", "-1"),
        ("countdown check 6/2 2 6 3", "legal", "true"),
        ("countdown targets 100", "tiles_needed", "1"),
    ],
)
def test_csv_is_plain_and_the_table_has_the_same_figure(command, line, column, first):
    assert next(csv.DictReader(io.StringIO(command(f"{line} --format csv").out)))[column] == first
    assert first.replace("true", "Legal") in command(line).out.replace(",", "")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("set simulate --trials 0", "--trials"),
        ("set simulate --sizes 12,x", "'x'"),
        ("set simulate --experiment deal", "deal"),
        ("set find 3R=0 9Z=0", "9Z=0"),
        ("set exact --cards 16", "15"),
        ("set puzzle --sets 30", "30 sets"),
        ("countdown solve", "tiles"),
        ("countdown solve 1 -2 3", "-2"),
        ("countdown solve 1 2 3 --fraction", "--fraction"),
        ("countdown solve 1 2 3 --format xml", "xml"),
        ("countdown chains 1 2", "number of tiles"),
        ("countdown eval -3", "unary minus"),
        ("countdown check '1 +' 1 2", "missing"),
        ("countdown targets 1 2 --from 9 --to 5", "last target"),
        ("countdown census --large 25,50", "four different"),
        ("sett", "sett"),
    ],
)
def test_bad_input_is_one_line_that_names_the_cause(command, line, cause):
    out, err = command(line, status=2)
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


def test_saving_a_run_replaces_no_file_unless_forced(tmp_path, capsys):
    (path := tmp_path / "class.puzzlelab").write_text("a term's tallies")
    words = ["set", "simulate", "--trials", "10", "--save", str(path)]
    assert run(words) == 2
    assert capsys.readouterr() == (
        "",
        "puzzlelab: 'class.puzzlelab' already exists. Choose another name, or give --force to "
        "replace it.\n",
    )
    assert path.read_text() == "a term's tallies"
    assert run([*words, "--force"]) == run(["show", str(path)]) == 0
