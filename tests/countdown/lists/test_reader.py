import io
import re
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlelab.countdown import InputError, solve_file
from puzzlelab.countdown.lists.cells import attempt, round_in
from puzzlelab.countdown.lists.reader import ListOptions, is_json_list, open_rounds, unique_names
from puzzlelab.countdown.notation import split_puzzle
from puzzlelab.countdown.puzzle import Rules
from support.workbooks import xlsx

BOTH = [((25, 50, 75, 100, 3, 6), 952), ((100, 10, 9, 8, 2, 6), 840)]
A, B = "25,50,75,100,3,6", "100,10,9,8,2,6"
SA, SB = A.replace(",", " "), B.replace(",", " ")
SIX = "t1,t2,t3,t4,t5,t6"


def read(content, **options):
    data = content.encode() if isinstance(content, str) else content
    rounds = open_rounds(io.BytesIO(data), ListOptions(**options))
    return rounds, list(rounds)


def puzzles(content, **options):
    _, entries = read(content, **options)
    return [str(each.error) if each.error else (each.tiles, each.target) for each in entries]


def notes(content):
    return list(map(str, read(content)[0].notes))


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        (f"{SA} 952\n{SB} = 840", ()),
        (f"{A},952\n{B},840\n", ()),
        (f"Week 7 - {SA} target 952\nStarter 2 {SB} = 840", ()),
        (f"952: {SA}\n2) 840 = {SB}", ()),
        (f"| Tiles | Target |\n| {SA} | **952** |\n| {SB} | `840` |", ()),
        (f",0,1,2,3,4,5,target\n0,{A},952\n1,{B},840", ("column 1",)),
        ("Big ones,Little ones,Target\n25 50 75 100,3 6,952\n100,10 9 8 2 6,840", ()),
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
        (f"Kierros,Luvut,Tavoite\n1,{SA},952\n2,{SB},840", ("Kierros",)),
        (f"note,tiles,note,target\nx,{SA},y,952\n,{SB},,840", ("note", "note (2)")),
        (f"No,A,B,C,D,E,F,Target\n1,{A},952\n2,{B},840", ("No",)),
        (f"{SIX},Target,N1,N2\n{A},952,10,7\n{B},840,0,10", ("N1", "N2")),
        (f"Question,Answer\n{SA},952\n{SB},840", ()),
        (f"Question,Answer\n{SA} = 952,950\n{SB} = 840,840", ("Answer",)),
        (f"Question,Answer\n{SA} =,952\n{SB} = ?,840", ()),
        (f"Tirage;Nombre à obtenir;Résultat\n{SA};952;950\n{SB};840;838", ("Résultat",)),
        (f"Tiles,Result,Score\n{SA},952,10\n{SB},840,7", ("Score",)),
        (f"Large,Small,{SIX},Target\n4,2,{A},952\n1,5,{B},840", ("Large", "Small")),
        (f"Round,Score\n{SA} = 952,10\n{SB} = 840,7", ("Score",)),
        (f"Large numbers\n{SA} 952\n{SB} 840", ()),
        (f"12 March 2025\n{SA} 952\n{SB} 840", ()),
        (f"1,2,3,4,5,6,Tavoite\n{A},952\n{B},840", ()),
        (f"{SA} = 952,950\n{SB} = 840,838", ("column 2",)),
        ("Larges,Large,Small,Goal\n4,25 50 75 100,3 6,952\n1,100,10 9 8 2 6,840", ("Larges",)),
        (f"Large,Numbers,Target\n4,{SA},952\n1,{SB},840", ("Large",)),
        (f"Tiles,{SIX},Target\n{SA},{A},952\n{SB},{B},840", None),
        ("Large,Numbers,Target\n25 50 75 100,3 6,952\n100,10 9 8 2 6,840", ()),
        ('Big numbers,Small numbers,Target\n"25,50,75,100","3,6",952\n100,10 9 8 2 6,840', ()),
        (
            "Large 1,Large 2,Large 3,Large 4,Small 1,Small 2,Small 3,Small 4,Small 5,Target\n"
            "25,50,75,100,3,6,,,,952\n100,-,0,,10,9,8,2,6,840",
            (),
        ),
        (f"Tile A,Tile B,Tile C,Tile D,Tile E,Tile F,Goal,Ann\n{A},952,7\n{B},840,5", ("Ann",)),
        (f"First,Second,Third,Fourth,Fifth,Sixth,Target,Bo\n{A},952,7\n{B},840,5", ("Bo",)),
        (f"No 1,No 2,No 3,No 4,No 5,No 6,Target\n{A},952\n{B},840", ()),
        (f"Target,{SIX}\n952,{A}\n840,{B}", ()),
        (f"Target,Tiles\n952,{A}\n840,{B}", ()),
        (f"n1,n2,n3,n4,n5,n6,T\n{A},952\n{B},840", ()),
        (f"Date,Tiles,Target\n01-03-2024,{SA},952\n08-03-2024,{SB},840", ("Date",)),
        (f"Tiles,Target,Solution\n{SA},952,100-25-3-6\n{SB},840,", ("Solution",)),
        (f"Level,Tiles,Target\nAverage,{SA},952\nAll,{SB},840", ("Level",)),
        (f"Tiles,Target,\n{SA},952,\n{SB},840,", ()),
        (f"Tiles,Target\n{SA},952,\n{SB},840,", ()),
        (f"Tiles,Target\n{SA},952\n\nTILES,TARGET\n{SB},840", ()),
        (f"Numbers\n{SA} 952\n{SB} 840", ()),
        (f"Countdown numbers round\n{SA} 952\n{SB} 840", ()),
        (f"Series 5 Episode 12 2024\nTiles,Target\n{SA},952\n{SB},840", ()),
        (f"Puzzle 1,{SA} = 952\nPuzzle 2,{SB} = 840", ("column 1",)),
        (f"Round 1 {SA} 952\nRound 2 {SB} 840", ()),
        (f"Ann {SA} 952\nBo {SB} 840", ("column 1",)),
        (f"Ann,{A} = 952\nBo,{B} = 840", ("column 1",)),
        (f"Ann,{SA} 952\nBo,{SB} 840", ("column 1",)),
        (f"{SA} = 952,10\n{SB} = 840,7", ("column 2",)),
        (f"{A},952,1:30\n{B},840,0:45", ("column 8",)),
        (f"{A},952,12.5\n{B},840,29.1", ("column 8",)),
        (f"{A},=,952\n{B},=,840", ()),
        (f",,{A},952,\n,,{B},840,", ()),
        (f"A,{A},952\nB,{B},840", ("column 1",)),
        *(
            (f"{first} {SA}{sign} 952\n{second} {SB}{sign} 840", ())
            for first, second in map(
                str.split, ["A) B)", "a. b.", "(a) (b)", "J: K:", "i) ii)", "(1) (2)", "- -", "A B"]
            )
            for sign in ("", " =")
        ),
        (f"A) {A} = 952\nB) {B} = 840", ()),
        (f"1 - {SA} = 952\n2 - {SB} = 840", ()),
        (f'{{"nums": [{A}], "target": 952}}\n{{"target": 840, "nums": [{B}]}}', ()),
        (
            f'[{{"id": 7, "numbers": "{SA}", "goal": "952"}}, {{"numbers": [{B}], "goal": 840.0}}]',
            ("id",),
        ),
    ],
)
def test_rounds_are_read_however_they_are_laid_out(text, columns):
    assert puzzles(text) == BOTH
    assert columns is None or read(text)[0].columns == columns


def test_rows_keep_their_numbers_and_their_other_text():
    text = f'Title\n\nWho,Tiles,Target,Id\n"=A1, <b>\n""Zoë""",{SA},952,007\n\nBo,{SB},,1e3\n'
    _, (first, second) = read(text)
    assert first == (4, *BOTH[0], ('=A1, <b>\n"Zoë"', "007"), None, None)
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
        ("x,100,10,,8,2,6,840", "A tile is missing"),
        ("x,100,10,9,8,2,,840", "A tile is missing"),
        ("x,100,10,8,2,6,840,7", "out of place"),
        ("Total,25,50,75,100,3,6,952", "is a total"),
        ("Average,63,30,42,54,3,6,896", "is a total"),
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
    text = 't1;t2;t3;target\n1,250;4;;"1\u00a0254"\n3;3;8;1,000,000\n5;1 000;;5 000'
    assert puzzles(text) == [((1250, 4), 1254), ((3, 3, 8), 10**6), ((5, 1000), 5000)]


def written(content, **options):
    return [
        each if isinstance(each, str) else f"{' '.join(map(str, each[0]))} = {each[1]}"
        for each in puzzles(content, **options)
    ]


@pytest.mark.parametrize(
    ("text", "rounds"),
    [
        (
            "Large,Small 1,Small 2,Small 3,Small 4,Small 5,Target\n100,3,6,2,8,9,952",
            ["100 3 6 2 8 9 = 952"],
        ),
        ("Large number,Small numbers,Target\n75,2 5 6 1 4,458", ["75 2 5 6 1 4 = 458"]),
        (
            "Large,Small,Target\nnone,1 2 3 4 5 6,458\n50,1 2 3 4 5,459",
            ["1 2 3 4 5 6 = 458", "50 1 2 3 4 5 = 459"],
        ),
        (f"Tile 1,Tile 2,Tile 3,Tile 4,Tile 5,Tile 6,Target,T1,T2\n{A},952,10,7", [f"{SA} = 952"]),
        (
            '{"nums": [30, 100, 93], "target": 23}\n{"nums": [83, 18, 75, 2], "target": 10}',
            ["30 100 93 = 23", "83 18 75 2 = 10"],
        ),
        ('{"prompt": "Using 3, 4, 5, make 17", "nums": [3, 4, 5], "target": 17}', ["3 4 5 = 17"]),
        ("target,nums\n98,[44 19 35]\n64,[63 95 96]", ["44 19 35 = 98", "63 95 96 = 64"]),
        ("id,nums,target,ways\n7,3 4 5,17,2\n3,2 2 9,13,1", ["3 4 5 = 17", "2 2 9 = 13"]),
        (f"{SIX},t7,Target\n{A},7,952", [f"{SA} 7 = 952"]),
        (f"{SA} 7 = 952\n{SB} 1 = 840", [f"{SA} 7 = 952", f"{SB} 1 = 840"]),
        (f"{SIX},target\n{A},952\n3,3,8,8,,,24", [f"{SA} = 952", "3 3 8 8 = 24"]),
        ("3 3 8 8 24\n1 5 5 5 24", ["3 3 8 8 = 24", "1 5 5 5 = 24"]),
        ("1 2 3 4 24\n2 3 4 5 24\n3 4 5 6 24", ["1 2 3 4 = 24", "2 3 4 5 = 24", "3 4 5 6 = 24"]),
        ("3 3 8 = 8\n1 5 5 = 5", ["3 3 8 = 8", "1 5 5 = 5"]),
        ("1 2 3 4 10\n5 5 2 1 10", ["1 2 3 4 = 10", "5 5 2 1 = 10"]),
        ("3 4 5 12\n2 3 7 42\n1 2 3 6", ["3 4 5 = 12", "2 3 7 = 42", "1 2 3 = 6"]),
        ("12 37 62 87 3 6 523", ["12 37 62 87 3 6 = 523"]),
        (
            "Ann,3,3,8,8,24\nBo,1,2,3,6,24",
            ["3 3 8 8 = 24", "1 2 3 6 = 24"],
        ),
    ],
)
def test_other_plain_lists(text, rounds):
    assert written(text) == rounds


HANDS = [((3, 3, 8, 8), 24), ((1, 5, 5, 5), 24)]


@pytest.mark.parametrize(
    ("text", "flags", "rounds"),
    [
        (f"1,{A},952\n2,{B},840", "--tiles-in 2-7 --target-in 8", BOTH),
        (f"0,{A},952\n0,{B},840", "--tiles-in 2-7 --target-in 8", BOTH),
        (f"3,{A},952\n6,{B},840", "--tiles-in 2-7 --target-in 8", BOTH),
        (f"1 {SA} 952\n2 {SB} 840", "--tiles-in 2-7 --target-in 8", BOTH),
        (f"1 {SA} = 952\n2 {SB} = 840", "--tiles-in 2-7 --target-in 8", BOTH),
        (f"1,{A} = 952\n2,{B} = 840", "--tiles-in 2-7 --target-in 8", BOTH),
        (f"45352,{A},952\n45359,{B},840", "--tiles-in 2-7 --target-in 8", BOTH),
        (f"7,1,{A},952\n7,2,{B},840", "--tiles-in 3-8 --target-in 9", BOTH),
        (f"{A},952,10\n{B},840,0", "--tiles-in 1-6 --target-in 7", BOTH),
        (f"{A},952,950,7\n{B},840,838,7", "--tiles-in 1-6 --target-in 7", BOTH),
        (f"952,{A}\n840,{B}", "--tiles-in 2-7 --target-in 1", BOTH),
        (f"952 {SA}\n840 {SB}", "--tiles-in 2-7 --target-in 1", BOTH),
        (f"A) 952 {SA}\nB) 840 {SB}", "--tiles-in 2-7 --target-in 1", BOTH),
        (f"Ann,952,{A}\nBo,840,{B}", "--tiles-in 3-8 --target-in 2", BOTH),
        (f"{SA},952,953\n{SB},840,700", "--tiles-in 1 --target-in 2", BOTH),
        (f"{SA},952,10\n{SB},840,7", "--tiles-in 1 --target-in 2", BOTH),
        (f"{SA} 952,10\n{SB} 840,7", "--tiles-in 1 --target-in 1", BOTH),
        (f"Puzzle,Target\n{SA} 952,952\n{SB} 840,840", "--tiles-in 1 --target-in 1", BOTH),
        ("25,50 75 100 3 6,952\n100,10 9 8 2 6,840", "--tiles-in 1-2 --target-in 3", BOTH),
        (f"tiles,target,goal\n{SA},952,953\n{SB},840,1", "--tiles-in 1 --target-in 2", BOTH),
        (f"Tiles,Wanted,Result\n{SA},952,950\n{SB},840,838", "--tiles-in 1 --target-in 2", BOTH),
        (f"tiles,numbers,target\n{SA},{SB},952\n{SB},{SA},840", "--tiles-in 1 --target-in 3", BOTH),
        (
            f"Tiles,Target,,Tiles,Target\n{SA},952,,{SB},1\n{SB},840,,{SA},500",
            "--tiles-in 1 --target-in 2",
            BOTH,
        ),
        (
            f"xa,xb,xc,xd,xe,xf,xg,target\n7,{A},952\n5,{B},840",
            "--tiles-in 2-7 --target-in 8",
            BOTH,
        ),
        (f"Top,n1,n2,n3,n4,n5,Target\n{A},952\n{B},840", "--tiles-in 1-6 --target-in 7", BOTH),
        (f"Numbers,,,,,,,Target\n{A},7,952\n{B},5,840", "--tiles-in 1-6 --target-in 8", BOTH),
        (f"{SIX},Target\n1,{A},952\n2,{B},840", "--tiles-in 2-7 --target-in 8", BOTH),
        (f"Tiles,Target\n{A},952,10\n{B},840,7", "--tiles-in 1-6 --target-in 7", BOTH),
        ("3 3 8 8\n1 5 5 5", "--tiles-in 1-4 --target 24", HANDS),
        ("1,3,3,8,8\n2,1,5,5,5", "--tiles-in 2-5 --target 24", HANDS),
        ("1,3,3,8,8,24\n2,1,5,5,5,24", "--tiles-in 2-5 --target-in 6", HANDS),
        ("24 3 3 8 8\n24 1 5 5 5", "--tiles-in 2-5 --target-in 1", HANDS),
        ("3 3 8 8\t1\t8/(3-8/3)\n1 5 5 5\t2\tx", "--tiles-in 1 --target 24", HANDS),
        ("Rank,Puzzles,Solved\n1,3 3 8 8,99%\n2,1 5 5 5,98%", "--tiles-in 2 --target 24", HANDS),
        ("Cards,Result\n3 3 8 8,1\n1 5 5 5,1", "--tiles-in 1 --target 24", HANDS),
        ("c1,c2,c3,c4\n3,3,8,8\nA,5,5,5", "--tiles-in 1-4 --target 24", HANDS),
    ],
)
def test_an_unclear_file_is_refused_with_the_flags_that_settle_it(text, flags, rounds):
    with pytest.raises(InputError, match=re.escape(flags) + r" \(") as raised:
        read(text)
    assert "\n" not in str(raised.value)
    options = {
        name.replace("-", "_"): int(value) if name == "target" else value
        for name, value in re.findall(r"--(\S+) (\S+)", flags)
    }
    assert puzzles(text, **options) == rounds


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{A}\n{B}", "--target N"),
        (f"{SA}\n{SB}\n25 50 75 3 6", "--target N"),
        (f"{A},10\n{B},7", "--target N"),
        (f"{SA},10\n{SB},7", "--target N"),
        (f"round,{SIX}\n1,{A}\n2,{B}", "--target N"),
        (f"round,tiles\n1,{SA}\n2,{SB}", "--target N"),
        ("Numbers\n3 4 5\n7 8 90", "--target N"),
        ("Name,Week 1,Week 2,Week 3\nAnn,5,6,7", "--tiles-in"),
        (f"{SIX},Total\n{A},259\n{B},135", "--target-in"),
        ("1,3,4,500\n2,7,9,600\n3,8,2,700", "unclear"),
        ("952 25 50 75 3\n840 9 8 2 6", "unclear"),
        ("3 4 5,17,16\n2 2 9,13,12", "unclear"),
        ("Large,Small,Target\n1,5,952\n2,4,840", "unclear"),
        (f"t1,{SIX},Target\n10,{A},952", "unclear"),
        ("Round,1,2,3\nTile 1,25,9,7\nTile 2,50,10,2\nTarget,75,90,14", "unclear"),
        (f"3 {SA} = 952\n6 {SB} = 840\n9 {SB} = 841", "--tiles-in 2-7"),
        ("Top,n1,n2,Target\n50,3,4,62", "unclear"),
        ("".join(f"{n},25,3,7,7,9,952\n" for n in range(1, 7)), "unclear"),
        ("tiles,target\n", "holds no rounds"),
        ("Dear Ann,\nsee you at 5.\n", "holds no rounds"),
        ("", "holds no rounds"),
    ],
)
def test_a_file_that_is_unclear_or_unusable_gets_one_line(text, message):
    with pytest.raises(InputError, match=message) as raised:
        read(text)
    assert "\n" not in str(raised.value)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("3 3 8 8\n1 5 5 5", {"target": 24}),
        ("3 3 8 8\n1 5 5 5", {"target": 24, "tiles_in": "1"}),
        ("3 3 8 8 = 7\n1 5 5 5 = 9", {"target": 24}),
        ("3 3 8 8\t1\t8/(3-8/3)\n1 5 5 5\t1\t", {"target": 24}),
        ("Cards,Target\n3 3 8 8,10\n1 5 5 5,10", {"target": 24}),
        ("24 3 3 8 8\n24 1 5 5 5", {"target_in": "A"}),
        ("24 3 3 8 8\n24 1 5 5 5", {"tiles_in": "b:e"}),
        ("Käsi,x,Maali\n3 3 8 8,1,24\n1 5 5 5,7,24", {"tiles_in": "käsi", "target_in": " MAALI"}),
        ("No,A,B,C,D,E\n1,3,3,8,8,24\n2,1,5,5,5,24", {"tiles_in": "A-D", "target_in": "E"}),
        ("No,A,B,C,D,E\n1,3,3,8,8,24\n2,1,5,5,5,24", {"tiles_in": "2,3, 4..5", "target_in": "6"}),
        ("p-q,r,Score\n3 3,8 8,24\n1 5,5 5,24", {"tiles_in": "p-q,B", "target_in": "Score"}),
    ],
)
def test_columns_are_named_by_heading_letter_or_number(text, options):
    assert puzzles(text, **options) == HANDS
    solved = [each for _, each in solve_file(io.BytesIO(text.encode()), **options)]
    assert [(each.tiles, each.target) for each in solved] == HANDS


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"tiles_in": "A,Z"}, "no column 'z'"),
        ({"target_in": "0"}, "no column '0'"),
        ({"target_in": ""}, "no column ''"),
        ({"target_in": [1]}, "no column '.1.'"),
        ({"target_in": "1-2"}, "Give one target"),
        ({"target_in": "2", "target": 24}, "Give one target"),
        ({"target": 0}, "The target must be from 1"),
    ],
)
def test_a_bad_choice_of_columns_is_refused(options, message):
    with pytest.raises(InputError, match=message):
        read(f"{SA},952", **options)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"Round,{SIX},Target\n1,{A},952\n2,{B},840\nTotal,125,60,84,108,5,12,1792", "a total"),
        (f"Round,{SIX},Target\n1,{A},952\n2,{B},840\nYhteensä,125,60,84,108,5,12,1792", "a total"),
        (f"{A},952\n{B},840\n125,60,84,108,5,12,1792", "a total"),
        (f"{SA} = 952\n{SB} = 840\nTotal: 259 135 = 1792", "a total"),
        (
            f'{{"tiles": [{A}], "goal": 952}}\n{{"tiles": [{B}], "goal": 840}}\n{{"tiles": [1',
            "JSON",
        ),
        (f"Tiles,Target\n{SA},952\n{SB},840\n25 50 75 100 3,500", "missing or out of place"),
        (f"No,{SIX},Target\n1,{A},952\n2,{B},840\nMax,100,50,75,100,3,6,952", "a total"),
        (f"{SA} 952\n{SB} 840\nTwo large numbers", "not a whole number"),
        (f"{A},952\n{B},840\n200,62,89,114,6,16,2250", "a total"),
        (f"{A},952\n{B},840\n100,10,,8,2,6,840", "A tile is missing"),
        (f"{A},952\n{B},840\n100,10,8,2,6,840", "missing or out of place"),
        (f"{SA} 952\n{SB} 840\n{SA}", "The target is missing"),
        (f"{SA} 952\n{SB} 840\n952 {SA}", "out of place"),
        (f"Target,{SIX}\n952,{A}\n840,{B}\n500,1,2,3,4,5", "A tile is missing"),
        (
            "Large,Small,Target\n25 50 75 100,3 6,952\n100,10 9 8 2 6,840\n,1 2 3 4 5,500",
            "A tile is",
        ),
    ],
)
def test_a_last_row_that_is_no_round_is_not_solved(text, message):
    *rounds, last = puzzles(text)
    assert (rounds, message in last) == (BOTH, True)


@pytest.mark.parametrize(
    "text",
    [
        f"{SIX},Target\n{A},952\n\nTarget,{SIX}\n840,{B}",
        f"{SIX},Target\n{A},952\n\nAnn,Bo,Cy,Di,Ed,Flo,All\n10,7,5,10,7,10,149",
        f"{SIX},Target\n{A},952\nScores\nAnn,Bo,Cy,Di,Ed,Flo,All\n10,7,5,10,7,10,149",
        f"{A},952\n\n\nTarget,{SIX}\n840,{B}",
        f"{SA} 952\n\n\nTarget Tiles\n840 {SB}",
    ],
)
def test_a_second_table_ends_the_list(text):
    rounds, entries = open_rounds(io.BytesIO(text.encode())), []
    with pytest.raises(InputError, match="Row 4 begins a second table"):
        entries.extend(rounds)
    assert [(each.tiles, each.target) for each in entries if each.target] == BOTH[:1]


@pytest.mark.parametrize("date", ["01-03-2024", "1-3-24", "10/3/24", "1.3.2024", "2024-03-01"])
def test_a_date_is_never_read_as_tiles(date):
    assert attempt(round_in, date) is None
    assert puzzles(f"{date},{SA},952\n{date},{SB},840") == BOTH
    assert puzzles(f"{date}\n{SA} 952\n{SB} 840") == BOTH
    assert "not a whole number" in puzzles(f"Tiles,Target\n{SA},952\n{date},840")[1]


def test_a_title_is_noted():
    assert notes(f"tiles,target\n{SA},952") == notes(f"{A},952\n{B},840") == []
    assert notes(f"Club night\n{SA} 952") == ["Row 1 was taken for a title."]


def test_a_workbook_is_read_from_its_first_sheet_of_rounds():
    header = [None, "Date", "Target", "Tiles"]
    data = xlsx(
        Notes=[["Club rounds"], ["Kept since", 2019]],
        Scores=[["Ann", 10, 7, 15]],
        Hidden=[[1, 2, 3]],
        March=[["Title"], [], header, [None, datetime(2024, 3, 1), 952.0, *BOTH[0][0]]],
        April=[[f"{SB} = 840"]],
    )
    assert read(data)[1] == [(4, *BOTH[0], ("2024-03-01",), None, None)]
    assert notes(data) == ["Only the sheet 'March' was read, and not 'April' or 'Scores'."]
    assert puzzles(data, sheet="april") == BOTH[1:]
    with pytest.raises(InputError, match="no sheet called 'May'"):
        read(data, sheet="May")


def test_a_formula_with_no_saved_value_is_a_missing_tile():
    rows = [[*SIX.split(","), "Target"], [25, 50, 75, 100, 3, 6, 952], [1, 2, "=A3", 4, 5, 6, 500]]
    assert "A tile is missing" in puzzles(xlsx(A=rows))[1]


def test_columns_of_one_name_are_numbered():
    assert unique_names(["a", "a (2)", "a", "b", "a"]) == ("a", "a (2)", "a (3)", "b", "a (4)")


@pytest.mark.parametrize(
    ("text", "listed"),
    [
        ('{"nums": [1, 2], "target": 3}', True),
        ('{"nums": [1, 2], "target": 3}\r\n{"nums": [1', True),
        ('[\n {\n"nums": [1', True),
        ('{\n  "format_version": 1,\n  "seed": 2,\n  "rounds": [\n', True),
        ('{\n  "format_version": 1,\n  "tiles": [1, 2],\n  "solutions": [\n{"a": 1}\n]}', False),
        ('{"format": "puzzlelab", "format_version": 1}', False),
        ("1 2 3", False),
    ],
)
def test_a_list_in_json_is_told_from_a_document(tmp_path, text, listed):
    (path := tmp_path / "a.json").write_text(text)
    assert (is_json_list(path), is_json_list(tmp_path)) == (listed, False)


@given(st.lists(st.sampled_from(["1", "25", "050", "250", "0", "=", "->", "x", "1000"])), st.data())
def test_the_short_cut_agrees_with_the_parser(words, data):
    line = data.draw(st.sampled_from([" ", "  ", "\t", "\u202f", ",", ", "])).join(["1", *words])
    assert attempt(round_in, line) == attempt(split_puzzle, line)


_PIECES = [*'127,,;\t\n\n" =.e-²', "tiles", "target", "t1", "t2", "952", "25 50", "24", "large"]


@settings(max_examples=300)
@given(st.one_of(st.binary(), st.lists(st.sampled_from(_PIECES), max_size=60).map("".join)))
def test_any_file_gives_rounds_or_a_clear_error(content):
    for entry in (attempt(read, content) or (None, []))[1]:
        assert bool(entry.error) != bool(entry.tiles and entry.target)


def test_a_label_before_a_typed_round_is_never_taken_for_a_tile():
    with pytest.raises(InputError, match="--tiles-in 2-7 --target-in 8"):
        read(f"2024 {SA} = 952")
    assert puzzles(f"2024 {SA} = 952", tiles_in="1-7", target_in="8") == [
        ((2024, *BOTH[0][0]), 952)
    ]
    for label in (2, 2024):
        first, odd, _ = puzzles(f"{SA} = 952\n{label} {SB} = 840\n{SA} = 101")
        assert first == BOTH[0]
        assert odd.startswith(f"The first number, {label}, seems to be a label.")


@pytest.mark.parametrize(
    "text",
    [
        "2024 2 5 7 9 = 43\n2024 3 4 6 10 = 58",
        f"7 {SA} = 952\n7 {SB} = 840\n7 {SA} = 101",
        f"Who,Puzzle\nAnn,2024 {SA} = 952",
    ],
)
def test_a_year_or_one_number_before_every_round_is_asked_about(text):
    with pytest.raises(InputError, match="--tiles-in"):
        read(text)


def test_a_row_with_other_rules_than_the_first_is_an_error():
    text = "tiles,target,use_all,fractions,operations\n3 4,7,TRUE,FALSE,+-\n3 4,12,true,false,+-*"
    assert read(text)[0].rules == Rules(use_all=True, operations="+-")
    assert puzzles(text) == [((3, 4), 7), "This row has other rules than the first."]
