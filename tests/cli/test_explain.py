import csv
import io
import json
import shlex
import subprocess
import sys

import pytest

from puzzlelab.cli.main import run
from puzzlelab.cli.progress import Watch
from puzzlelab.storage import sheets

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
    assert list(report) == ["format_version", "difficulty", "level", "families", "answer"]
    assert (report["difficulty"], report["level"]) == (5.52, 1)
    first = report["families"][0]
    assert {**first, "solutions": first["solutions"][0]} == {
        "heading": "800 − 8",
        "technique": "near-multiple",
        "solutions": {
            "expression": "100 * 8 - 5 - 3",
            "effort": 6.01,
            "technique": "near-multiple",
            "idea": "800 is near. Take off 5 and 3.",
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
            "heading": "3 × 8",
            "expression": "8 * (2 + 1) * 1",
            "effort": "4.25",
            "technique": "factorise",
            "idea": "24 is 3 × 8. Make 3 from other tiles. What is left over changes nothing.",
            "steps": "2 + 1 = 3; 8 × 3 = 24; 24 × 1 = 24",
            "difficulty": "4.25",
            "level": "1",
            "answer_effort": "4.25",
            "answer_technique": "factorise",
            "answer_family": "3 × 8",
        }
    ]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (ROUND, "100 * 8 - 5 - 3 = 792\n800 is near. Take off 5 and 3.\n  100 × 8 = 800\n"),
        (ROUND, "18 solutions in 8 families. Very easy: level 1 of 5, difficulty 5.52."),
        (ROUND, "\n800 − 8  (near-multiple)\n   6.01  100 * 8 - 5 - 3 "),
        (f"{ROUND} --answer (100-6+5)*8", "99 × 8 (split-multiplication). It is number 3 of 18."),
        (f"{ROUND} --answer 100*8-6-5+3", "not listed, but its effort would put it at number 3."),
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
        "easiest": "100 * 8 - 5 - 3", "technique": "near-multiple", "difficulty": 5.52, "level": 1,
        "error": None, "carried": {"Level": "A", "Note": "=1+1"},
    }  # fmt: skip
    assert (bad["row"], {bad[key] for key in SOLVED_KEYS}) == (4, {None})
    assert "'x'" in bad["error"]
    assert (missed["row"], missed["nearest"], missed["distance"]) == (6, 800, 3)
    assert "1 row has an error." in err


def test_batch_as_csv_keeps_carried_text_as_text(countdown, file):
    solved, bad, _ = rows_of(countdown(f"batch {file} --format csv").out)
    assert list(solved) == ["row", *SOLVED_KEYS, "error", "Level (2)", "Note"]
    assert (solved["level"], solved["Level (2)"], solved["Note"]) == ("1", "A", "'=1+1")
    assert (bad["easiest"], bad["Level (2)"]) == ("", "B")


def test_batch_as_a_table_has_a_line_for_each_row(countdown, file):
    header, solved, bad, missed = (
        " ".join(line.split()) for line in countdown(f"batch {file}").out.splitlines()
    )
    assert header == "Row Round Away Level Difficulty Technique Easiest Level Note"
    assert solved == "3 100 25 8 3 5 6 -> 792 1 5.52 near-multiple 100 * 8 - 5 - 3 = 792 A =1+1"
    assert bad.startswith("4 Error: ")
    assert missed == "6 100 8 -> 803 3 1 2.52 factorise 100 * 8 = 800 C a [2Jb"


def test_batch_reads_standard_input_under_the_rules_given(countdown, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"3 3 8 8 = 24\n")))
    out, err = countdown("batch - --use-all --fractions --threads 1 --format json")
    (solved,) = json.loads(out)["rounds"]
    assert list(solved) == ["row", *SOLVED_KEYS, "error"]
    assert (solved["easiest"], solved["level"], err) == ("8 / (3 - 8 / 3)", 5, "")


def test_batch_says_when_standard_input_is_closed(countdown, monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    assert "no standard input" in countdown("batch -", 2).err


def test_progress_counts_the_rounds_done_and_not_those_read(countdown, tmp_path, monkeypatch):
    shares = []

    def follow(_, work, share, __):
        for lot in work:
            shares.append(share(lot))
            yield lot

    monkeypatch.setattr(Watch, "follow", follow)
    (path := tmp_path / "rounds.txt").write_text("3 4 12\n" * 8)
    countdown(f"batch {shlex.quote(str(path))} --threads 1")
    assert shares == sorted(shares)
    assert 0.25 in shares


def test_a_file_past_the_limit_still_ends_its_json(countdown, tmp_path, monkeypatch):
    monkeypatch.setattr(sheets, "MOST_ROWS", 1200)
    (path := tmp_path / "long.txt").write_text("3 4 12\n" * 1300)
    out, err = countdown(f"batch {shlex.quote(str(path))} --format json", 2)
    assert len(json.loads(out)["rounds"]) == pytest.approx(1200, abs=1)
    assert "long.txt" in err


def test_draw_in_each_format(countdown):
    line = "draw --large 1 --level 1 --count 2 --seed 2"
    report = json.loads(countdown(f"{line} --format json").out)
    assert [list(each) for each in report["rounds"]] == [SOLVED_KEYS] * 2
    assert (report["seed"], [each["target"] for each in report["rounds"]]) == (2, [605, 599])
    rows = rows_of(countdown(f"{line} --format csv").out)
    assert [(row["tiles"], row["seed"]) for row in rows][1] == ("100 1 7 2 3 9", "2")
    _, first, _, last = countdown(line).out.splitlines()
    assert (first.startswith("75 5 8 3 6 8 -> 605"), last) == (True, "Seed 2.")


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
        ("draw --technique 937.5 --large 1", "needs four large tiles"),
        ("draw --level 6", "from 1 to 5"),
    ],
)
def test_bad_input_gets_one_line(countdown, line, reason):
    out, err = countdown(line, 2)
    assert (out, reason in err, err.count("\n")) == ("", True, 1)


def test_solve_does_not_wait_for_what_explains():
    program = (
        "import sys; from puzzlelab.cli.main import run; run('countdown solve 3 4 7'.split());"
        "print([name for name in sys.modules if 'countdown.explain' in name or 'sheets' in name])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).endswith("[]\n")
