import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlelab.setgame.simulation.class_tallies import parse_class


def read(text):
    parsed = parse_class(text)
    return [(g.name, g.sets, g.no_sets) for g in parsed.groups], list(map(str, parsed.problems))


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
        ("\n\nAnn 48 2\n\t\t\nTotal 48 2\n", "Ann"),
    ],
)
def test_a_row_as_people_write_it(text, name):
    assert read(text) == ([(name, 48, 2)], [])


@pytest.mark.parametrize("text", ["1,250 40", "1,250\t40", "1.250;40", "1\u202f250 40", "1250,40"])
def test_digits_may_be_grouped(text):
    assert read(text) == ([("", 1250, 40)], [])


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("Bo", "two whole counts"),
        ("Bo 48", "two whole counts"),
        ("Group 3 48", "two whole counts"),
        ("Bo 48.5 2", "two whole counts"),
        ("Bo 48 -2", "must be from 0"),
        ("Bo 0 0", "no deals"),
        ("Bo 2/50", "must say which it counts"),
        ("Bo 60 of 50 had no set", "do not add up to 50"),
        ("Bo 1e9 2", "must be from 0"),
    ],
)
def test_a_row_that_makes_no_sense_is_named_and_the_others_are_kept(row, reason):
    groups, (problem,) = read(f"Ann 48 2\n{row}\nCy 30 0")
    assert groups == [("Ann", 48, 2), ("Cy", 30, 0)]
    assert (problem[:8], reason in problem) == ("Line 2: ", True)


def test_a_class_has_at_most_a_hundred_groups():
    groups, problems = read("29 1\n" * 101)
    assert (len(groups), len(problems)) == (100, 1)
    assert "longer than" in read("29 1\n" * 3000)[1][0]


@given(st.lists(st.sampled_from([*'0123456789 ,;:|\t\n/.-%"\0\r', "set", "no ", "of", "total"])))
def test_no_text_breaks_it(pieces):
    assert all(group.tally.layouts > 0 for group in parse_class("".join(pieces)).groups)
