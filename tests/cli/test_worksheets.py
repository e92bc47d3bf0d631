import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from pypdf import PdfReader

from puzzlelab.setgame import find_sets, make_puzzle


@pytest.fixture
def run(qapp, tmp_path, monkeypatch):
    from puzzlelab.cli.main import puzzlelab

    monkeypatch.chdir(tmp_path)
    return lambda line: puzzlelab.main(line.split(), standalone_mode=False)


def pages(path):
    return ["".join(page.extract_text().split()) for page in PdfReader(path).pages]


def test_it_needs_no_display_and_takes_the_paper_of_the_locale(tmp_path):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "LC_ALL")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    line = "set worksheet --pupils 2 --seed 100 --out a.pdf --key b.pdf"
    done = subprocess.run(
        [sys.executable, "-m", "puzzlelab", *line.split()],
        cwd=tmp_path,
        env=environment | {"QT_QPA_PLATFORM": "xcb", "LC_PAPER": "en_CA.UTF-8"},
        capture_output=True,
        text=True,
    )
    assert (done.stdout, done.stderr) == ("Seed 100\nSheets: a.pdf (2 pages)\nKey: b.pdf\n", "")
    assert list(PdfReader(tmp_path / "a.pdf").pages[0].mediabox) == [0, 0, 612, 792]
    (key,) = pages(tmp_path / "b.pdf")
    answers = ""
    for seed in range(100, 106):
        cards = make_puzzle(seed=seed).cards
        sets = ("ABCDEFGHIJKL"[cards.index(card)] for three in find_sets(cards) for card in three)
        sheet, place = divmod(seed - 100, 3)
        answers += f"Sheet{sheet + 1}" * (not place) + f"{place + 1}.{''.join(sets)}"
    assert answers in key
    assert "Page1of1" in key
    for number, page in enumerate(pages(tmp_path / "a.pdf")):
        assert f"Name:Sheet{number + 1}" in page
        assert re.findall(r"seed(\d+)", page) == [str(100 + 3 * number + n) for n in range(3)]


def test_countdown_keeps_its_sums_and_ideas_for_the_key(run):
    run("countdown worksheet --pupils 2 --rounds 2 --seed 100 --out a.pdf --paper A4")
    first, second = pages("a.pdf")
    assert "Round1seed10010098865245Round2seed1017548179398" in first
    assert ("Sheet2" in second, "=" in first + second) == (True, False)
    assert "Sheet21.50×(8+6−1)=6505062981→650Factors:650is13×50." in pages("a-key.pdf")[0]


def test_the_same_sheet_has_one_entry_in_the_key(run):
    run(
        "countdown worksheet --pupils 3 --rounds 1 --technique fraction --seed 3 --same --out a.pdf"
    )
    sheets, (key,) = pages("a.pdf"), pages("a-key.pdf")
    assert (len(sheets), len(set(sheets)), key.count("Sheet")) == (3, 1, 1)
    assert "Throughafraction" in key


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ("--out a.pdf --key ./a.pdf", "The sheets and the key need a file each"),
        ("--out old.pdf", "old-key.pdf exists. Name it with --key to replace it."),
        ("--out a.pdf --key gone/b.pdf", f"No such file or directory: {str(Path('gone/b.pdf'))!r}"),
        ("--out -", "A class pack goes to files"),
        ("--out .", "Is a directory: '.'"),
        ("--out a.pdf --pupils 201", "--pupils must be from 1 to 200, not 201."),
        ("--out a.pdf --sets 15", "The number of sets must be from 0 to 14, not 15."),
        ("--out a.pdf --mode five --sets 2", "--sets goes with --mode puzzle"),
    ],
)
def test_what_cannot_be_done_is_named_and_nothing_is_written(run, tmp_path, flags, reason):
    (tmp_path / "old-key.pdf").write_text("mine")
    with pytest.raises((ValueError, OSError), match=re.escape(reason)):
        run(f"set worksheet {flags}")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_pack_is_not_replaced_unasked_and_one_with_no_set_has_boxes_to_tick(run):
    run("set worksheet --pupils 1 --sets 0 --out a.pdf")
    assert pages("a.pdf")[0].count("NoYes:") == 3
    with pytest.raises(ValueError, match=r"a\.pdf and a-key\.pdf exist"):
        run("set worksheet --out a.pdf")
