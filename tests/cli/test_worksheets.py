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
        answers += f"Sheet{sheet + 1}Puzzlewith6sets" * (not place)
        answers += f"{place + 1}.{''.join(sets)}seed{seed}"
    assert answers in key
    assert "Page1of1" in key
    for number, page in enumerate(pages(tmp_path / "a.pdf")):
        assert f"Name:Date:Sheet{number + 1}" in page
        assert re.findall(r"\d{3}", page) == ["100"]


def test_countdown_keeps_its_sums_and_ideas_for_the_key(run):
    run("countdown worksheet --pupils 2 --rounds 2 --seed 100 --out a.pdf --paper A4")
    first, second = pages("a.pdf")
    assert "Round110098865245Round27548179398" in first
    assert ("Sheet2" in second, "=" in first + second) == (True, False)
    assert (
        "Sheet21large·Anylevel1.50×(8+6−1)=6505062981→650seed102Factors:650is50×13."
        in pages("a-key.pdf")[0]
    )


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
        ("--out a.pdf --groups 1:2 --sets 2", "so leave out --sets."),
        ("--out a.pdf --groups 1:2 --pupils 3", "The groups have 2 pupils, but --pupils is 3."),
        ("--out a.pdf --groups 1:2 --names old-key.pdf", "The number of names is 1, but"),
        ("--out old-key.pdf --names old-key.pdf", "The pack would replace old-key.pdf"),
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


def test_a_mixed_class_has_one_run_of_numbers_and_only_the_key_names_the_levels(run):
    Path("names.txt").write_text("Name\nAnn\n<b>Bo\nCy\n", encoding="utf-8")
    flags = "--groups 1:2,5:1 --names names.txt --tiles starter --rounds 1 --seed 700"
    run(f"countdown worksheet {flags} --out a.pdf")
    sheets, (key,) = pages("a.pdf"), pages("a-key.pdf")
    for number, (page, name, mark) in enumerate(
        zip(sheets, ["Ann", "<b>Bo", "Cy"], "AAE", strict=True), 1
    ):
        assert page.startswith(
            f"CountdownName:{name}Date:Sheet{number}Makeeachtarget.Youmayaddandsubtract."
        )
        assert page.endswith(f"pack700·{mark}")
        assert not re.search("easy|hard|Level|Starter|seed", page)
    assert "Sheet2·<b>BoStarter·Level1:Veryeasy·A" in key
    assert "Sheet3·CyStarter·Level5:Veryhard·E" in key
    assert re.findall(r"seed(\d{3})", key) == ["700", "701", "700"]


def test_levels_beside_the_names_make_the_groups_in_set(run):
    Path("7b.csv").write_text("Name,Level\nAnn,superset\nBo,2\nCy,1\n", encoding="utf-8")
    run("set worksheet --names 7b.csv --puzzles 1 --seed 100 --out a.pdf")
    headings = re.findall(r"Sheet\d·(.*?)·", pages("a-key.pdf")[0])
    assert headings == ["Cy3features", "BoPuzzlewith3sets", "AnnSuperSet"]
    assert "Find3sets" in pages("a.pdf")[1]


def test_a_list_is_printed_whole_under_its_rules_and_its_faulty_rows_are_named(run, capsys):
    rows = "3 4 5 = 17\n1 2 x = 9\n3 4 5 = 12\n7 y = 7\n1 2 3 4 5 6 7 8 = 36\n"
    Path("club.txt").write_text(rows, encoding="utf-8")
    run("countdown worksheet --from club.txt --rounds 2 --use-all --operations +- --out a.pdf")
    said = capsys.readouterr()
    assert said.out == "Sheets: a.pdf (2 pages)\nKey: a-key.pdf\n"
    assert re.findall(r"Row (\d) is left out", said.err) == ["2", "4"]
    (first, second), (key,) = pages("a.pdf"), pages("a-key.pdf")
    assert "Youmayaddandsubtract.Useeverytileexactlyonce." in first
    assert ("Round134517Round234512" in first, "Round31234567836" in second) == (True, True)
    assert ("=12345→17Itcannotbemadeexactly" in key, "2rowscannotbeused" in key) == (True, True)
    run("countdown worksheet --from club.txt --rounds 2 --pupils 1 --out b.pdf")
    assert capsys.readouterr().err.endswith("no room for the list's last round.\n")


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ("--from a.txt --level 2", "--level is for rounds that are drawn"),
        ("--target 24", "--target goes with --from FILE."),
        ("--groups 1:2 --level 2", "so leave out --level."),
        ("--tiles 2 --technique fraction", "need Fractions"),
    ],
)
def test_options_that_do_not_go_together(run, flags, reason):
    with pytest.raises(ValueError, match=re.escape(reason)):
        run(f"countdown worksheet --out a.pdf {flags}")
