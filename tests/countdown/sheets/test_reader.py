import io
import os
import zipfile
from datetime import datetime

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlelab.countdown import InputError, parse_puzzle
from puzzlelab.countdown.notation import parse_numbers
from puzzlelab.countdown.sheets import open_rounds
from puzzlelab.countdown.sheets.cells import puzzle_in, tiles_in
from puzzlelab.countdown.sheets.columns import attempt

BOTH = [((25, 50, 75, 100, 3, 6), 952), ((100, 10, 9, 8, 2, 6), 840)]
A, B = "25,50,75,100,3,6", "100,10,9,8,2,6"
SA, SB = A.replace(",", " "), B.replace(",", " ")
SIX = "t1,t2,t3,t4,t5,t6"


def read(content, **options):
    data = content.encode() if isinstance(content, str) else content
    with open_rounds(io.BytesIO(data), **options) as rounds:
        return rounds, list(rounds)


def puzzles(content, **options):
    _, entries = read(content, **options)
    return [str(each.error) if each.error else (each.tiles, each.target) for each in entries]


def notes(content):
    return list(map(str, read(content)[0].notes))


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        page = book.create_sheet(name)
        page.sheet_state = "hidden" if name == "Hidden" else "visible"
        for row in rows:
            page.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        (f"{SA} 952\n{SB} = 840", ()),
        (f"{A},952\n{B},840\n", ()),
        ("25, 50, 75, 100, 3, 6 -> 952\n100, 10, 9, 8, 2, 6 = 840", ()),
        (f"{A},952\n{SB} -> 840", ()),
        (f"```\n# from the club\n{SA} 952\n\n  \n{SB} 840\n```", ()),
        (f"Club night, 5 March 2024\n{SA} 952\n{SB} 840", ()),
        (f"tiles,target\n{SA},952\n{SB},840", ()),
        (f"tiles,target\n{A},952\n{B},840", ()),
        (f"Tiles Target\n{SA} 952\n{SB} 840", ()),
        (f'TARGET ,Numbers\n952,"{A}"\n840, "{B}"', ()),
        (f"Zahlen;Ziel\n{A};952\n{B};840", ()),
        (f"no.,tiles,target\n1,{A.replace(',', ';')},952\n2,{B.replace(',', ';')},840", ("no.",)),
        (f"sep=~\ntiles~target\n{SA}~952\n{SB}~840", ()),
        (f"Series 5,,\nTotal,2,\n,,\nRound,Tiles,Target\n1,{SA},952\n,,\n2,{SB},840", ("Round",)),
        (f"Number,{SIX},Target (3 digits),Large\n7,{A},952,4\n9,{B},840,1", ("Number", "Large")),
        (f"Round,Numbers,,,,,,Target\n1,{A},952\n2,{B},840", ("Round",)),
        (f"Round,Tiles,,,,,,Target\n,{SIX},\n1,{A},952\n2,{B},840", ("Round",)),
        ("Large,Small,Goal\n25 50 75 100,3 6,952\n100,10 9 8 2 6,840", ()),
        (f"a,b,c,d,e,f,target,score\n{A},952,10\n{B},840,7", ("score",)),
        (f"#,1,2,3,4,5,6,Target\n1,{A},952\n2,{B},840", ("#",)),
        (f"round t1 t2 t3 t4 t5 t6 target\n1 {SA} 952\n2 {SB} 840", ("round",)),
        (f"id,puzzle\n7,{SA} = 952\n3,{SB} 840", ("id",)),
        (f"tiles,target\n{SA},952\n\ufefftiles,target\n{SB},840", ()),
        (f"{SIX},target\n25.0,50,75,1e2,3,6,9.52E+02\n１００,10,9,8,2,6.00,840", ()),
        (f"tiles;target\n{SA};952,00\n{SB};840,0", ()),
        ("R05: 25, 50, 75, 100, 3, 6. Target: 952.\nR06: 100, 10, 9, 8, 2, 6. Target: 840.", ()),
        ("1. 25, 50, 75, 100, 3, 6, 952\n2. 100, 10, 9, 8, 2, 6, 840", ()),
        (f"[{A}], 952\n[{B}], 840", ()),
        (f"Round 1,{A},952\nRound 2,{B},840", ("column 1",)),
        (f"round tiles target\n1 {SA} 952\n2 {SB} 840", ("round",)),
        (f"target tiles\n952 {SA}\n840 {SB}", ()),
        (f"| Tiles | Target |\n|---|--:|\n| {SA} | 952 |\n| {SB} | 840 |", ()),
        ("The tiles drawn,The target\n25-50-75-100-3-6,952\n100/10/9/8/2/6,840", ()),
        (f"Heats,1,2,3\ntiles,target\n{SA},952\n{SB},840", ()),
        (f"{SA},952\n{SB},840", ()),
        (f"952\t{SA}\n840\t{SB}", ()),
        (f"Ann,2024-03-01 12:30,{A},952\nBo,01/04/2024,{B},840", ("column 1", "column 2")),
        (f"1,{SA} = 952\n2,{SB} = 840", ("column 1",)),
        (f"1,{SA},952\n2,{SB},840", ("column 1",)),
        (f"1,{A},952\n2,{B},840", ("column 1",)),
        (f"952,{A}\n840,{B}", ()),
        (f"45352,{A},952\n45359,{B},840", ("column 1",)),
        (f"Kierros,Luvut,Tavoite\n1,{SA},952\n2,{SB},840", ("Kierros",)),
        (f"note,tiles,note,target\nx,{SA},y,952\n,{SB},,840", ("note", "note (2)")),
    ],
)
def test_rounds_are_read_however_they_are_laid_out(text, columns):
    assert puzzles(text) == BOTH
    assert read(text)[0].columns == columns


def test_rows_keep_their_numbers_and_their_other_text():
    text = f'Title\n\nWho,Tiles,Target,Id\n"=A1, <b>\n""Zoë""",{SA},952,007\n\nBo,{SB},,1e3\n'
    _, (first, second) = read(text)
    assert first == (4, *BOTH[0], ('=A1, <b>\n"Zoë"', "007"), None)
    assert second[:4] == (6, (), None, ("Bo", "1e3"))
    assert str(second.error) == "The target is missing."


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("x,1,2,3,4,5,six,952", "A tile must be a whole number, not 'six'."),
        ("x,1,2,3,4,5,0,952", "A tile must be from 1 to 1,000,000, not 0."),
        ("x,1,2,3,4,5,2.5,952", "A tile must be a whole number, not '2.5'."),
        ("x,,,,,,,952", "The tiles are missing."),
        ("x,1,2,3", "The target is missing."),
        ("x,1,2,3,4,5,6,1.250", "'1.250' is ambiguous"),
        ("x,1,2,3,4,5,6,1,250", "more cells than the table's 8 columns"),
        ('"x,1,2,3,4,5,6,952', "The tiles are missing."),
        ("1," * 60_000, "This row is too long."),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_row_gets_its_error_and_the_rest_are_read(row, message):
    first, bad, last = puzzles(f'who,{SIX},target\nAnn,{A},952\n{row}\n"Bo",{B},840\n')
    assert [first, last] == BOTH
    assert message in bad


def test_typed_lines_may_differ_in_every_way():
    text = "25 50 x 952\n3,3,8,8,24\n1, 2, 3 = 6\nhello\n2,3,5,7,9,25,50,100,9473\n5,5,10\n"
    found = puzzles(text)
    assert [type(each) for each in (found.pop(3), found.pop(0))] == [str, str]
    eight = (2, 3, 5, 7, 9, 25, 50, 100)
    assert found == [((3, 3, 8, 8), 24), ((1, 2, 3), 6), (eight, 9473), ((5, 5), 10)]


def test_cards_and_grouped_targets_are_not_cut_at_their_commas():
    assert puzzles("A,5,j,K,24\n3,3,8,8,24")[0] == ((1, 5, 11, 13), 24)
    assert puzzles("100 75 25 1 = 7,525\n1 2 3 = 1,000") == [
        ((100, 75, 25, 1), 7525),
        ((1, 2, 3), 1000),
    ]


def test_without_a_header_a_tile_is_not_taken_for_a_missing_target():
    found = puzzles(f"{A},952\n{A},\n3,3,8,8,24,,\n{B},840\n{B},840")
    assert found[1:3] == ["The target is missing.", ((3, 3, 8, 8), 24)]


def test_a_cell_holds_one_number_where_its_heading_says_so():
    text = 't1;t2;t3;target\n1,250;4;;"1\u00a0254"\n3;3;8;1,000,000'
    assert puzzles(text) == [((1250, 4), 1254), ((3, 3, 8), 10**6)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"tiles,target,goal\n{SA},952,953", "could be 'target' or 'goal'"),
        (f"{SA},952,953\n{SB},840,700", "could be 'column 2' or 'column 3'"),
        (f"tiles,numbers,target\n{SA},{SB},952", "which of 'tiles' and 'numbers' hold tiles"),
        (f"xa,xb,xc,xd,xe,xf,xg,target\n{A},7,952\n{B},5,840", "ambiguous which of 'xa'"),
        ("1,3,4,500\n2,7,9,600\n3,8,2,700", "ambiguous which of 'column 1'"),
        ("".join(f"{n},25,3,7,7,9,952\n" for n in range(1, 7)), "ambiguous which of"),
        (f"round,{SIX}\n1,{A}\n2,{B}", "No column holds the target"),
        (f"round,tiles\n1,{SA}\n2,{SB}", "No column holds the target"),
        ("tiles,target\n", "holds no rounds"),
        ("Dear Ann,\nsee you at 5.\n", "holds no rounds"),
        ("", "holds no rounds"),
        ('{"rounds": [1, 2, 3]}', "not plain text"),
        (b"%PDF-1.4\n1 0 obj", "not plain text"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\0\0\0\1\0\x08\x06\0\0\0", "not plain text"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old .xls"),
        (b"PK\x03\x04 and no more", "damaged or cut short"),
    ],
)
def test_a_file_that_is_ambiguous_or_unusable_gets_one_line(text, message):
    with pytest.raises(InputError) as raised:
        read(text)
    assert message in str(raised.value)
    assert "\n" not in str(raised.value)


def test_whatever_was_inferred_is_said():
    assert notes(f"tiles,target\n{SA},952") == notes(f"{A},952\n{B},840") == []
    assert notes(f"Club night\n{SA} 952") == ["Row 1 was taken for a title."]
    assert "the target from 'column 6'" in notes(f"{A}\n{B}")[0]
    assert "numbers that count up" in notes(f"1 {SA} 952\n2 {SB} 840\n3 {SB} 841")[0]
    (note,) = notes(f"1,{SA},952\n2,{SB},840")
    assert note.startswith("The tiles were read from 'column 2', and the target from 'column 3'.")


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_any_encoding_and_line_end(encoding, end):
    rounds, entries = read(f"tiles\ttarget\twho{end}{SA}\t952\tZoë{end}".encode(encoding))
    assert entries == [(2, *BOTH[0], ("Zoë",), None)]
    assert ["cp1252" in str(note) for note in rounds.notes] == [True] * (encoding == "cp1252")


def test_an_encoding_can_be_chosen():
    data = f"кто;Числа;Цель\nЯна;{SA};952".encode("cp1251")
    assert read(data, encoding="cp1251")[1] == [(2, *BOTH[0], ("Яна",), None)]
    with pytest.raises(InputError, match="no encoding called 'hex'"):
        read(data, encoding="hex")


def test_a_workbook_is_read_from_its_first_sheet_of_rounds():
    header = [None, "Date", "Target", "Tiles"]
    data = workbook(
        Notes=[["Club rounds"], ["Kept since", 2019]],
        Hidden=[[1, 2, 3]],
        March=[["Title"], [], header, [None, datetime(2024, 3, 1), 952.0, *BOTH[0][0]]],
        April=[[f"{SB} = 840"]],
    )
    assert read(data)[1] == [(4, *BOTH[0], ("2024-03-01",), None)]
    assert notes(data) == ["Only the sheet 'March' was read, and not 'April'."]
    assert puzzles(data, sheet="april") == BOTH[1:]
    with pytest.raises(InputError, match="no sheet called 'May'"):
        read(data, sheet="May")


def test_a_workbook_that_is_cut_inside_or_is_something_else():
    whole, cut, other = (
        zipfile.ZipFile(io.BytesIO(workbook(A=[[1, 2, 3]] * 900))),
        *(io.BytesIO() for _ in range(2)),
    )
    with zipfile.ZipFile(cut, "w") as archive:
        for name in whole.namelist():
            archive.writestr(name, whole.read(name)[: 50_000 if "sheet1" in name else None])
    with zipfile.ZipFile(other, "w") as archive:
        archive.writestr("content.xml", "")
    for file, message in ((cut, "damaged or cut short"), (other, r"not an \.xlsx workbook")):
        with pytest.raises(InputError, match=message):
            read(file.getvalue())


def test_a_file_is_named_when_it_cannot_be_read(tmp_path):
    with (tmp_path / "big.csv").open("wb") as big:
        big.truncate(500 * 10**6 + 1)
    for name, message in (("no.csv", "Could not read 'no.csv'"), ("big.csv", "'big.csv' is too")):
        with pytest.raises(InputError, match=message), open_rounds(tmp_path / name):
            pass


def test_the_limit_on_rows_is_exact(monkeypatch):
    monkeypatch.setattr("puzzlelab.storage.sheets.MOST_ROWS", 200)
    assert len(puzzles("1 2 3\n" * 200)) == 200
    with pytest.raises(InputError, match="too large"):
        read("1 2 3\n" * 201)


def test_it_streams_and_knows_its_share():
    with open_rounds(io.BytesIO(f"{SA} 952\n".encode() * 10_000)) as rounds:
        shares = [rounds.share for _ in rounds]
    assert (shares[0] < 0.1, 0.45 < shares[5000] < 0.55, shares[-1]) == (True, True, 1)


def test_a_pipe_gives_rounds_before_it_ends():
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as pipe, os.fdopen(writing, "wb", buffering=0) as feed:
        feed.write(f"{SA} 952\n".encode() * 150)
        with open_rounds(pipe) as rounds:
            assert (next(iter(rounds)).target, rounds.share) == (952, None)


@given(st.lists(st.sampled_from(["1", "25", "050", "250", "0", "=", "->", "x", "1000"])), st.data())
def test_the_short_cut_agrees_with_the_parser(words, data):
    line = data.draw(st.sampled_from([" ", "  ", "\t", "\u202f", ",", ", "])).join(words)
    assert attempt(tiles_in, line) == attempt(parse_numbers, line)
    assert attempt(puzzle_in, line) == attempt(parse_puzzle, line)


_PIECES = [*'127,,;\t\n\n" =.e-²', "tiles", "target", "t1", "t2", "952", "25 50", "24", "large"]


@settings(max_examples=300)
@given(st.one_of(st.binary(), st.lists(st.sampled_from(_PIECES), max_size=60).map("".join)))
def test_any_file_gives_rounds_or_a_clear_error(content):
    for entry in (attempt(read, content) or (None, []))[1]:
        assert bool(entry.error) != bool(entry.tiles and entry.target)
