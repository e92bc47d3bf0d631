"""The counts here are those that release fd0ea16 showed for the same text."""

import pytest

from puzzlelab.storage.upgrades import DOCUMENTS


def read(text):
    upgraded = DOCUMENTS.upgraded({"study": {"class": {"text": text}}}, 1)
    groups = upgraded["study"]["class"]["groups"]
    return [(row["name"], row["sets"], row["no_sets"]) for row in groups]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("48 2", ""),
        ("48,2", ""),
        ("48:2", ""),
        ("48\t2\r\n", ""),
        ("４８、２", ""),
        ("48 2 50", ""),
        ("7 48 2", "7"),
        ("Ann 48 2", "Ann"),
        ("Ann: 48, 2", "Ann"),
        ("Ann;48;2", "Ann"),
        ("Ann set=48 none=2", "Ann"),
        ("Ann: 48 sets; 2 no sets", "Ann"),
        ("Ann,48,2", "Ann"),
        ('"Ann",48,2', "Ann"),
        ("| Ann | 48 | 2 |", "Ann"),
        ("Ann & Bo\t48\t2", "Ann & Bo"),
        ("Ann\t48.0\t2.0", "Ann"),
        ("Ann\t48\t2\t4.0%", "Ann"),
        ("Ann - 48 - 2", "Ann"),
        ("Group 3: 48 2", "Group 3"),
        ("Group 3\t48\t2\t50", "Group 3"),
        ("Team Set 48 2", "Team Set"),
        ("<b>Ann</b>\t48\t2", "<b>Ann</b>"),
        ("Ann: 48 sets, 2 no sets", "Ann"),
        ("Ann: 2 without, 48 with", "Ann"),
        ("Ann: no set 2, set 48", "Ann"),
        ("Ann: 50 deals, 2 with no set", "Ann"),
        ("Ann 2 of 50 had no set", "Ann"),
        ("Ann 48/50 with a set", "Ann"),
        ("\ufeffName,Sets,NoSets\nAnn,48,2", "Ann"),
        ("Group\tNo set\tSet\nAnn\t2\t48", "Ann"),
        ("Group no set set\nAnn 2 48", "Ann"),
        ("Group;Deals;No set;% no set\n3;50;2;4", "3"),
        ("Name\tDeals with a set\tDeals with no set\tTotal\nAnn\t48\t2\t50", "Ann"),
        ("Name\t12 cards: set\t12 cards: no set\nAnn\t48\t2", "Ann"),
        ("| Name | Set | No set |\n|---|---|---|\n| Ann | 48 | 2 |", "Ann"),
        ("Equipe\tAvec\tSans\nAnn\t48\t2", "Ann"),
        ("Groupe;Donnes;Sans set\nLéa;50;2\nTotal de la classe;50;2", "Léa"),
        ("Léa 2 sur 50 sans set", "Léa"),
        ("\n\nAnn 48 2\n\t\t\nTotal 48 2\n", "Ann"),
    ],
)
def test_a_row_as_people_write_it(text, name):
    assert read(text) == [(name, 48, 2)]


@pytest.mark.parametrize("text", ["1,250 40", "1,250\t40", "1.250;40", "1\u202f250 40", "1250,40"])
def test_digits_may_be_grouped(text):
    assert read(text) == [("", 1250, 40)]


@pytest.mark.parametrize(
    "line",
    ["Bo", "Bo 48", "Group 3 48", "Bo 48.5 2", "Bo 48 -2", "Bo 0 0", "Bo 2/50", "Bo 1e9 2",
     "Bo 60 of 50 had no set"],
)  # fmt: skip
def test_a_line_that_was_left_out_keeps_its_text(line):
    assert read(f"Ann 48 2\n{line}\nCy 30 0") == [("Ann", 48, 2), (line, None, None), ("Cy", 30, 0)]


def test_a_miscount_is_kept_as_it_was_shown():
    assert read("Red\t48\t2\nOverall\t48\t2") == [("Red", 48, 2), ("Overall", 48, 2)]
    assert read("Set experiment results\nRed 48 2") == [
        ("Set experiment results", None, None),
        ("Red 48", 2, 0),
    ]


def test_text_past_the_limits_is_kept_and_not_counted():
    assert read("29 1\n" * 101) == [("", 29, 1)] * 100 + [("29 1", None, None)]
    assert read("29 1\n" * 3000) == [(" ".join(["29 1"] * 3000), None, None)]
