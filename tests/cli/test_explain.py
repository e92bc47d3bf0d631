import csv
import io
import json
import shlex
import subprocess
import sys

import pytest

from puzzlelab.cli.main import run
from puzzlelab.cli.progress import ProgressDisplay

ROUND = "100 25 8 3 5 6 792"
SOLVED_KEYS = [
    "tiles",
    "target",
    "nearest",
    "distance",
    "easiest",
    "technique",
    "difficulty",
    "level",
]
FILE = """Club night
Level;Target;Tiles;Note
A;792;100 25 8 3 5 6;=1+1
B;5;1 x;

C;803;100 8;"a
\x1b[2Jb"
"""


@pytest.fixture
def countdown(capsys):
    def run_command(line, status=0):
        assert run(["countdown", *shlex.split(line)]) == status
        return capsys.readouterr()

    return run_command


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "rounds.csv").write_text(FILE)
    return shlex.quote(str(path))


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_explain_as_json(countdown):
    report = json.loads(countdown(f"explain {ROUND} --answer '(100-6+5)x8' --format json").out)
    assert list(report) == ["format_version", "difficulty", "level", "chance", "families", "answer"]
    assert (report["difficulty"], report["level"], report["chance"]) == (9.4, 1, 0.953)
    first = report["families"][0]
    assert {**first, "solutions": first["solutions"][0]} == {
        "heading": "800 − 8",
        "technique": "near-multiple",
        "solutions": {
            "expression": "100 * 8 - 5 - 3",
            "effort": 6.61,
            "technique": "near-multiple",
            "idea": "100 × 8 is 800, which is 8 too many. Take off 5 and 3.",
            "steps": ["100 × 8 = 800", "800 − 5 = 795", "795 − 3 = 792"],
        },
    }
    second = report["families"][1]["solutions"][0]
    assert report["answer"] == {
        "effort": second["effort"], "technique": "split-multiplication", "family": "99 × 8",
    }  # fmt: skip
    assert "answer" not in json.loads(countdown(f"explain {ROUND} --format json").out)


def test_explain_as_csv(countdown):
    line = "explain 1 1 2 8 24 --use-all --fractions --answer 8/1*(1+2) --format csv"
    assert rows_of(countdown(line).out) == [
        {
            "heading": "8 × 3",
            "expression": "8 * (2 + 1) * 1",
            "effort": "5.45",
            "technique": "factorise",
            "idea": "24 is 8 × 3. Make 3 as 2 + 1. Multiplying by 1 changes nothing.",
            "steps": "2 + 1 = 3; 8 × 3 = 24; 24 × 1 = 24",
            "difficulty": "5.45",
            "level": "1",
            "answer_effort": "5.45",
            "answer_technique": "factorise",
            "answer_family": "8 × 3",
            "chance": "",
        }
    ]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (ROUND, "100 * 8 - 5 - 3 = 792\n100 × 8 is 800, which is 8 too many. Take off 5 and 3.\n"),
        (ROUND, "Take off 5 and 3.\n  100 × 8 = 800\n"),
        (ROUND, "18 solutions in 8 families. Very easy: level 1 of 5, difficulty 9.40."),
        (ROUND, "9.40.\nContestants almost always get such a round.\n"),
        (ROUND, "\n800 − 8  (near-multiple)\n   6.61  100 * 8 - 5 - 3 "),
        (f"{ROUND} --answer (100-6+5)*8", "99 × 8 (split-multiplication). It is number 3 of 18."),
        (f"{ROUND} --answer 100*8-6-5+3", "not listed, but its effort would put it at number 2."),
        (f"{ROUND} --answer 100*8", "It has no rank"),
        ("100 8 803", "No exact solution. 3 away: 1 solution in 1 family."),
        ("3 3 8 8 24 --fractions --use-all", "8 / (3 - 8 / 3) = 24"),
    ],
)
def test_explain_as_a_table(countdown, line, said):
    assert said in countdown(f"explain {line}").out


def test_batch_as_json(countdown, file):
    out, err = countdown(f"batch {file} --format json")
    solved, bad, missed = json.loads(out)["rounds"]
    assert solved == {
        "row": 3, "tiles": [100, 25, 8, 3, 5, 6], "target": 792, "nearest": 792, "distance": 0,
        "easiest": "100 * 8 - 5 - 3", "technique": "near-multiple", "difficulty": 9.4, "level": 1,
        "chance": 0.953, "error": None, "carried": {"Level": "A", "Note": "=1+1"},
    }  # fmt: skip
    assert (bad["row"], {bad[key] for key in SOLVED_KEYS}) == (4, {None})
    assert "'x'" in bad["error"]
    assert (missed["row"], missed["nearest"], missed["distance"]) == (6, 800, 3)
    assert "1 row has an error." in err


def test_batch_as_csv_keeps_carried_text_as_text(countdown, file):
    solved, bad, _ = rows_of(countdown(f"batch {file} --format csv").out)
    assert list(solved) == ["row", *SOLVED_KEYS, "error", "Level (2)", "Note", "chance"]
    assert (solved["level"], solved["Level (2)"], solved["Note"]) == ("1", "A", "'=1+1")
    assert (bad["easiest"], bad["Level (2)"]) == ("", "B")
    assert (solved["chance"], bad["chance"]) == ("0.953", "")


def test_batch_as_a_table_has_a_line_for_each_row(countdown, file):
    header, solved, bad, missed = (
        " ".join(line.split()) for line in countdown(f"batch {file}").out.splitlines()
    )
    assert header == "Row Round Away Level Difficulty Chance Technique Easiest Level Note"
    assert (
        solved == "3 100 25 8 3 5 6 -> 792 1 9.40 95.3% near-multiple 100 * 8 - 5 - 3 = 792 A =1+1"
    )
    assert bad.startswith("4 Error: ")
    assert missed == "6 100 8 -> 803 3 1 4.63 factorise 100 * 8 = 800 C a [2Jb"


def test_batch_reads_standard_input_under_the_rules_given(countdown, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"3 3 8 8 = 24\n")))
    out, err = countdown("batch - --use-all --fractions --threads 1 --format json")
    (solved,) = json.loads(out)["rounds"]
    assert list(solved) == ["row", *SOLVED_KEYS, "chance", "error"]
    assert (solved["easiest"], solved["level"], err) == ("8 / (3 - 8 / 3)", 5, "")


def test_batch_marks_a_column_of_answers(countdown, tmp_path):
    path = tmp_path / "class.csv"
    path.write_text("Tiles,Target,Working\n100 8 5 3,792,=100*8-5\n3 4,12,\x1b?\nx,1,2\n")
    command = f"batch {shlex.quote(str(path))} --answer-in working"
    near, unreadable, bad = json.loads(countdown(f"{command} --format json").out)["rounds"]
    assert near["answer"] == {
        "legal": True, "value": 795, "distance": 3, "points": 7,
        "reason": "That makes 795, which is 3 from 792.", "technique": "near-multiple",
    }  # fmt: skip
    assert (unreadable["answer"]["points"], bad["answer"]) == (0, None)
    row = rows_of(countdown(f"{command} --format csv").out)[0]
    assert list(row)[-9:-1] == ["error", *(f"answer_{key}" for key in near["answer"]), "Working"]
    assert (row["answer_points"], row["Working"]) == ("7", "'=100*8-5")
    table = countdown(command).out
    assert "=100*8-5 7 near-multiple That makes 795" in " ".join(table.split())
    assert "\x1b" not in table


@pytest.mark.parametrize("form", ["csv", "json"])
@pytest.mark.parametrize("game", ["starter", "24"])
def test_batch_solves_a_drawn_list_under_its_own_rules(countdown, tmp_path, game, form):
    path, draw = tmp_path / "drawn", f"draw --tiles {game} --count 8 --seed 1 --format"
    path.write_text(countdown(f"{draw} {form}").out)

    def easiest(command):
        return [each["easiest"] for each in rows_of(countdown(command).out)]

    batch = f"batch {shlex.quote(str(path))} --format csv"
    assert easiest(batch) == easiest(f"{draw} csv")
    assert easiest(f"{batch} --operations {'+-' if game == '24' else '+-x/'}") != easiest(batch)


def test_batch_says_when_standard_input_is_closed(countdown, monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    assert "no standard input" in countdown("batch -", 2).err


def test_progress_counts_the_rounds_done_and_not_those_read(countdown, tmp_path, monkeypatch):
    shares = []

    def follow(_, work, share, __):
        for lot in work:
            shares.append(share(lot))
            yield lot

    monkeypatch.setattr(ProgressDisplay, "follow", follow)
    (path := tmp_path / "rounds.txt").write_text("3 4 12\n" * 8)
    countdown(f"batch {shlex.quote(str(path))} --threads 1")
    assert shares == sorted(shares)
    assert 0.25 in shares


def test_a_second_table_ends_the_json_in_order(countdown, tmp_path):
    (path := tmp_path / "two.txt").write_text("3 4 12\n" * 1300 + "Target Tiles\n12 3 4\n")
    out, err = countdown(f"batch {shlex.quote(str(path))} --format json", 2)
    assert len(json.loads(out)["rounds"]) == 1300
    assert "Row 1301 begins a second table" in err


def test_an_unclear_file_is_refused_until_a_flag_settles_it(countdown, tmp_path):
    (path := tmp_path / "hands.txt").write_text("3 3 8 8\n1 5 5 5\n")
    line = f"batch {shlex.quote(str(path))} --use-all --fractions --format json"
    assert countdown(line, 2) == (
        "",
        "puzzlelab: 'hands.txt': The columns can be read in several ways. Choose one with "
        "--tiles-in 1-4 --target 24 (3 3 8 8 = 24) or --tiles-in 1-3 --target-in 4 (3 3 8 = 8).\n",
    )
    for flags, first in (("--target 24", 24), ("--tiles-in A-C --target-in D", 8)):
        assert json.loads(countdown(f"{line} {flags}").out)["rounds"][0]["target"] == first


@pytest.mark.parametrize("form", ["csv", "json"])
def test_what_draw_writes_is_read_back(countdown, tmp_path, form):
    line = "draw --count 5 --seed 3 --format"
    (path := tmp_path / "drawn").write_text(countdown(f"{line} {form}").out)
    again = json.loads(countdown(f"batch {shlex.quote(str(path))} --format json").out)["rounds"]
    drawn = json.loads(countdown(f"{line} json").out)["rounds"]
    assert [{key: each[key] for key in (*SOLVED_KEYS, "chance")} for each in again] == drawn


def test_columns_named_as_ours_are_numbered(countdown, tmp_path):
    (path := tmp_path / "a.csv").write_text("tiles,target,level,Level,level,chance\n3 4,12,a,b,c,d")
    (row,) = rows_of(countdown(f"batch {shlex.quote(str(path))} --format csv").out)
    assert list(row.items())[-5:] == [
        ("level (3)", "a"),
        ("Level (4)", "b"),
        ("level (2)", "c"),
        ("chance (2)", "d"),
        ("chance", ""),
    ]


def test_draw_in_each_format(countdown):
    line = "draw --large 1 --level 1 --count 2 --seed 2"
    report = json.loads(countdown(f"{line} --format json").out)
    assert [list(each) for each in report["rounds"]] == [[*SOLVED_KEYS, "chance"]] * 2
    assert (report["seed"], [each["target"] for each in report["rounds"]]) == (2, [304, 516])
    rows = rows_of(countdown(f"{line} --format csv").out)
    assert [(row["tiles"], row["seed"]) for row in rows][1] == ("100 7 9 5 3 7", "2")
    assert list(rows[0]) == [*SOLVED_KEYS, "seed", "chance"]
    _, first, _, last = countdown(line).out.splitlines()
    assert (first.startswith("25 4 5 9 7 1 -> 304"), last) == (True, "Seed 2.")


def test_a_seed_that_was_picked_draws_the_same_again(countdown):
    out = countdown("draw --technique sum --format json").out
    assert (
        countdown(f"draw --technique sum --seed {json.loads(out)['seed']} --format json").out == out
    )


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (f"explain {ROUND} --answer 7*7", "no tile 7"),
        (f"explain {ROUND} --answer ''", "no expression"),
        ("batch no-such-file.csv", "no-such-file.csv"),
        ("draw --technique 937.5 --large 1", "need four large tiles"),
        ("draw --grade hard", "give --level 4"),
        ("draw --tiles starter --targets 50-60", "cannot make 50"),
        ("draw --operations x", "+-, +-* or +-*/"),
        ("draw --level 6", "from 1 to 5"),
    ],
)
def test_bad_input_gets_one_line(countdown, line, reason):
    out, err = countdown(line, 2)
    assert (out, reason in err, err.count("\n")) == ("", True, 1)


def test_solve_does_not_wait_for_what_explains():
    program = (
        "import sys; from puzzlelab.cli.main import run; run('countdown solve 3 4 7'.split());"
        "print([name for name in sys.modules if 'countdown.explain' in name or '.lists' in name])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).endswith("[]\n")


def test_house_rules_by_command(countdown):
    line = "draw --tiles 2 --large-tiles 12,37 --size 4 --targets 40-60 --operations +- --seed 1"
    rounds = json.loads(countdown(f"{line} --count 20 --format json").out)["rounds"]
    assert {(*sorted(each["tiles"])[2:], each["distance"]) for each in rounds} == {(12, 37, 0)}
    assert not [each for each in rounds if "*" in each["easiest"] or each["target"] > 60]


def test_explain_and_batch_keep_to_the_operations(countdown, tmp_path):
    (path := tmp_path / "sums.txt").write_text("9 6 3 2 = 18")
    found = countdown(f"batch {shlex.quote(str(path))} --operations +- --format json").out
    assert json.loads(found)["rounds"][0]["easiest"] == "9 + 6 + 3"
    families = json.loads(countdown("explain 9 6 3 2 18 --operations +- --format json").out)
    assert [s["expression"] for f in families["families"] for s in f["solutions"]] == ["9 + 6 + 3"]
