import io
import os
import struct
from datetime import datetime

import pytest

from puzzlelab.common.errors import InputError
from puzzlelab.storage import tables
from puzzlelab.storage.tables import column_letter, read_sheets, text_sheet
from puzzlelab.storage.workbook_sizes import workbook_fits
from support.workbooks import ods, parts_of, xlsx, zipped


def sheets(content, encoding=None):
    data = content.encode() if isinstance(content, str) else content
    return read_sheets(io.BytesIO(data), encoding)


def cells(content, encoding=None):
    return {row.number: row.cells for row in sheets(content, encoding)[0].rows()}


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_any_encoding_and_line_end(encoding, end):
    data = f"who\tsum{end}Zoë\t3 × 4{end}".encode(encoding)
    assert cells(data) == {1: ["who", "sum"], 2: ["Zoë", "3 × 4"]}


@pytest.mark.parametrize("mark", "\u00ad\u200b\u200e\u2060\x1b")
def test_an_invisible_mark_does_not_garble_short_text(mark):
    assert cells(f"é{mark}a,1") == {1: [f"é{mark}a", "1"]}


def test_an_encoding_can_be_chosen():
    assert cells("Яна;1".encode("cp1251"), "cp1251") == {1: ["Яна", "1"]}
    with pytest.raises(InputError, match="no encoding called 'hex'"):
        cells("1", "hex")


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("Title, 2024\n\na;b\n1,5;2", {1: ["Title, 2024"], 3: ["a", "b"], 4: ["1,5", "2"]}),
        ("sep=~\na~b,c", {2: ["a", "b,c"]}),
        ('a, "b,\n""c"""\n,\n1,2', {1: ["a", 'b,\n"c"'], 3: ["1", "2"]}),
        ('a,b\n"c,d\ne,f\n"g",h', {1: ["a", "b"], 2: ["c,d"], 3: ["e", "f"], 4: ["g", "h"]}),
        ("a|b\n\ufeffa|b\n\x1a", {1: ["a", "b"], 2: ["a", "b"]}),
        ('{"a": [1, 2]}\n\n{"b": 2.0}', {0: ["a", "b"], 1: ["[1, 2]", ""], 3: ["", "2"]}),
        ('{"a": 1}\n{"a": ', {0: ["a"], 1: ["1"], 2: ['{"a":']}),
        ('[\n{"a": null, "b": "\\ud800"}\n]', {0: ["a", "b"], 1: ["", "?"]}),
        ('{"seed": 1, "rounds": [{"a": 1}]}', {0: ["a"], 1: ["1"]}),
        ("", {}),
    ],
)
def test_text_is_split_into_numbered_rows(text, rows):
    assert cells(text) == rows


def test_spaces_can_divide_a_table_too():
    (row,) = text_sheet("Red  [48, 2] 1\u00a0250").in_words().head
    assert row.cells == ["Red", "48", "2", "1\u00a0250"]


def test_columns_are_lettered_as_in_a_spreadsheet():
    assert list(map(column_letter, [0, 25, 26, 701, 702])) == ["A", "Z", "AA", "ZZ", "AAA"]


def test_a_workbook_gives_its_visible_sheets_with_each_cell_in_its_place():
    march = {"B3": datetime(2024, 3, 1), "C3": 952.0000000000001, "C5": " x "}
    data = xlsx(March=march, Hidden=[[1]], Empty=[])
    assert [(each.name, len(each.head)) for each in sheets(data)] == [("March", 2), ("Empty", 0)]
    assert cells(data) == {3: ["", "2024-03-01", "952"], 5: ["", "", "x"]}


def test_an_ods_workbook_may_end_in_a_million_empty_rows():
    data = ods((1, -5), (2, 3, -1, 8, -16381), (1048573, -16384))
    assert cells(data) == {2: ["3", "", "8"], 3: ["3", "", "8"]}


def _with_long_cell():
    parts = parts_of(xlsx(A=[["long"]]))
    return zipped({name: xml.replace(b"long", b"x" * 10**6) for name, xml in parts.items()})


def _with_a_text_in_every_cell():
    return zipped(
        {
            "xl/sharedStrings.xml": f"<sst><si><t>{'x' * 32_000}</t></si></sst>",
            "xl/worksheets/sheet1.xml": '<c t="s"><v>0</v></c>' * 40_000,
        }
    )


@pytest.mark.parametrize(
    "make",
    [
        lambda: xlsx(A={"A1": 1, "Z1000000": 1}),
        lambda: xlsx(A={"A1": 1, "C1000000": 1}, B={"A1": 1, "C1000000": 1}),
        lambda: ods((1, 3), (10**6, -80), (1, -80, 3)),
        lambda: ods((10**6, 1, 2, 3, 4, 5)),
        lambda: b"\xd0\xcf\x11\xe0" + struct.pack("<HHIIHHH", 0x200, 14, 0, 65536, 0, 256, 0),
        _with_long_cell,
        _with_a_text_in_every_cell,
        lambda: "1," * 60_000,
        lambda: "\n" * 2**20 + "1",
        lambda: "".join(f'{{"{key}": 1}}\n' for key in range(2001)),
    ],
)
def test_a_small_file_that_would_fill_the_memory_is_refused(make):
    with pytest.raises(InputError, match="'-' is too large: the limits are"):
        sheets(make())


def test_the_limit_on_rows_is_exact(monkeypatch):
    monkeypatch.setattr(tables, "MOST_ROWS", 200)
    assert len(cells("1 2 3\n" * 200)) == 200
    with pytest.raises(InputError, match="too large"):
        cells("1 2 3\n" * 201)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"%PDF-1.4\n1 0 obj", "neither text nor a workbook"),
        (b"<html>1,2", "neither text nor a workbook"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\0\0\0\1\0\x08\x06\0\0\0", "neither text nor"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "damaged, has a password"),
        (b"PK\x03\x04 and no more", "damaged"),
        (zipped({"word/document.xml": "<a/>"}), "no workbook"),
        (b'[{"a": 1}, {"a"', "damaged or cut short"),
    ],
    ids=range(7),
)
def test_what_is_no_table_is_refused(content, message):
    with pytest.raises(InputError, match=message):
        sheets(content)


def test_a_workbook_that_is_cut_inside_is_refused():
    parts = parts_of(xlsx(A=[[1, 2, 3]] * 900))
    with pytest.raises(InputError, match="damaged"):
        sheets(zipped({name: xml[:50_000] for name, xml in parts.items()}))


def test_a_file_is_named_when_it_cannot_be_read(tmp_path):
    with (tmp_path / "big.csv").open("wb") as big:
        big.truncate(tables.MOST_BYTES + 1)
    for name, message in (("no.csv", "Could not read 'no.csv'"), ("big.csv", "'big.csv' is too")):
        with pytest.raises(InputError, match=message):
            read_sheets(tmp_path / name)


def test_a_workbook_can_come_through_a_pipe():
    reading, writing = os.pipe()
    with os.fdopen(writing, "wb") as feed:
        feed.write(ods((1, 3, 8)))
    with os.fdopen(reading, "rb", buffering=0) as pipe:
        assert read_sheets(pipe)[0].head[0].cells == ["3", "8"]


@pytest.mark.parametrize(
    ("source", "encoding", "said"),
    [
        (io.StringIO("1"), None, "Give a file's path, or a stream of bytes."),
        (7, None, "Give a file's path, or a stream of bytes."),
        ("no.csv", None, "Could not read 'no.csv': No such file or directory."),
        (io.BytesIO(b"1"), "runes", "There is no encoding called 'runes'."),
        (io.BytesIO(b"{\\RTF1"), None, "'-' is neither text nor a workbook."),
        (io.BytesIO(b'[{"a"'), None, "'-' is damaged or cut short."),
        (io.BytesIO(b"PK\x03\x04"), None, "'-' is damaged, has a password, or is no workbook."),
        (
            io.BytesIO(b"1" * 100_001),
            None,
            "'-' is too large: the limits are 50 MB, 1,048,576 rows, 4,000,000 cells with the "
            "empty ones between them, and 100,000 characters in a row.",
        ),
    ],
    ids=range(8),
)
def test_a_refusal_names_the_file_and_the_cause(source, encoding, said):
    with pytest.raises(InputError) as caught:
        read_sheets(source, encoding)
    assert str(caught.value) == said


def test_a_row_may_be_as_long_as_the_limit():
    assert cells("1" * 100_000) == {1: ["1" * 100_000]}


def test_a_byte_that_the_chosen_encoding_lacks_spoils_only_its_cell():
    assert cells(b"\xe9,1", "utf-8") == {1: ["\ufffd", "1"]}


def test_json_keeps_its_letters_and_one_object_is_one_row():
    assert cells('{"who": ["Zoé"], "n": 1}') == {0: ["who", "n"], 1: ['["Zoé"]', "1"]}


def test_many_short_texts_that_cells_share_are_not_too_large():
    texts = f"<sst>{'<si><t>Ann</t></si>' * 5000}</sst>"
    sheet = '<c t="s"><v>0</v></c>' * 40_000
    data = zipped({"xl/sharedStrings.xml": texts, "xl/worksheets/sheet1.xml": sheet})
    assert workbook_fits(data, tables.MOST_CELLS, tables.LONGEST_LINE)
