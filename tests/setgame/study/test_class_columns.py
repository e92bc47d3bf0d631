import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlelab.common.errors import InputError
from puzzlelab.setgame.study.our_class import (
    ClassColumn,
    pasted_sheet,
    plain_class,
    read_class,
    suggested_roles,
    turned,
)


def rows(groups):
    return [(group.name, group.sets, group.no_sets) for group in groups]


def suggested(sheet):
    return read_class(sheet, suggested_roles(sheet))


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("48 2", ""),
        ("48,2", ""),
        ("48:2", ""),
        ("48\t2\r\n", ""),
        ("４８、２", ""),
        ("48 2 50", ""),
        ("Ann Lee 48 2", "Ann Lee"),
        ("Ann: 48, 2", "Ann"),
        ("Ann;48;2", "Ann"),
        ('"Lee, Ann",48,2', "Lee, Ann"),
        ("| Ann | 48 | 2 |", "Ann"),
        ("Ann\t48.0\t2.0", "Ann"),
        ("Ann - 48 - 2", "Ann"),
        ("Group 3\t48\t2\t50", "Group 3"),
        ("Red\t50\t48\t2", "Red"),
        ("<b>Ann</b>\t48\t2", "<b>Ann</b>"),
        ("All Stars\t48\t2", "All Stars"),
        ("Set experiment results\nRed 48 2", "Red"),
        ("12/03/2025\nRed 48 2", "Red"),
        ("12 March 2025\t\t\nRed\t48\t2", "Red"),
        ("No.\tName\tSet\tNo set\n7\tRed\t48\t2", "Red"),
        ("No\tName\tSet\tNo set\n7\tRed\t48\t2", "Red"),
        ("Name\tNo\tYes\nRed\t2\t48", "Red"),
        ("Group\tHands\tNo set\nRed\t50\t2", "Red"),
        ("Group Hands No set\nRed 50 2", "Red"),
        ("\ufeffName,Sets,NoSets\nAnn,48,2", "Ann"),
        ("Class 7B\n\nGroup\tNo set\tSet\nAnn\t2\t48", "Ann"),
        ("Group;Deals;No set;% no set\n3;50;2;4", "3"),
        ("Name\tDeals with a set\tDeals with no set\tTotal\nAnn\t48\t2\t50", "Ann"),
        ("| Name | Set | No set |\n|---|---|---|\n| Ann | 48 | 2 |", "Ann"),
        ("\n\nAnn 48 2\n\t\t\nTotal 48 2\n", "Ann"),
        ("Equipe\tAvec\tSans\nLéa\t48\t2", "Léa"),
        ("Groupe;Donnes;Sans set\nLéa;50;2\nTotal de la classe;50;2", "Léa"),
        ("Équipe\tAucun set\tAvec au moins un set\nLéa\t2\t48", "Léa"),
        ("Nom, pas de set, set\nLéa, 2, 48", "Léa"),
    ],
)
def test_a_plain_row_is_taken(text, name):
    assert rows(plain_class(pasted_sheet(text))) == [(name, 48, 2)]


@pytest.mark.parametrize(
    "text",
    [
        "Red\t48\t2\nBlue\t47\t3\nOverall\t95\t5",
        "Whole class\t95\t5\nRed\t48\t2\nBlue\t47\t3",
        "1\t48\t2\n2\t47\t3",
        "Group 1 48 2\nGroup 2 47 3\nSum 95 5",
    ],
)
def test_plain_rows_are_taken_without_their_sum(text):
    assert [row[1:] for row in rows(plain_class(pasted_sheet(text)))] == [(48, 2), (47, 3)]


@pytest.mark.parametrize("text", ["1,250 40", "1,250\t40", "1.250;40", "1\u202f250 40", "1250,40"])
def test_digits_may_be_grouped(text):
    assert rows(plain_class(pasted_sheet(text))) == [("", 1250, 40)]


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("Red\t48\t2\t24", [(48, 2)]),
        ("Red\t48\t2\t4.0%", [(48, 2)]),
        ("101\t48\t2\n102\t47\t3", [(48, 2), (47, 3)]),
        ("Red\t48\t2\nBlue\t50\t-", [(48, 2), (50, 0)]),
        ("Group\tSet\tNo set\nRed\t48\t2\nGroup\tNo set\tSet\nGreen\t1\t49", [(48, 2)]),
        ("7 48 2", [(48, 2)]),
        ("12 March 2025\nRed 48 2", [(48, 2)]),
        ("Group,Set,No set\n1,48,2\n2,50,", [(48, 2), (50, 0)]),
        ("Set\tNo set\n1\t48\t2", [(48, 2)]),
        ("Red\t48\t2\nBlue\t47\t3\n\t95\t5", [(48, 2), (47, 3)]),
        ("Red\t48\t2\n\t48\t2", [(48, 2)]),
        ("Red\t48\t2\nBlue\t47\t3\n7B\t95\t5\nGrey\t49\t1", [(48, 2), (47, 3), (49, 1)]),
        ("Red\t48\t2\nTotal\t95\t5", [(48, 2)]),
        ("Red\t48\t2\nBlue\t47\t3\nMean\t47.5\t2.5", [(48, 2), (47, 3)]),
        ("Red\t48\t2\nBlue\tabsent", [(48, 2)]),
        ("Group\tSet\tNo set\tTotal\nRed\t48\t2\t50\nBlue\t47\t2\t50", [(48, 2)]),
    ],
)
def test_what_is_unclear_is_asked_with_a_likely_reading(text, counts):
    sheet = pasted_sheet(text)
    assert plain_class(sheet) is None
    assert [row[1:] for row in rows(suggested(sheet).groups)] == counts


@pytest.mark.parametrize(
    "text",
    [
        "Red\t2\t48",
        "Red 48/50",
        "Red\t50\t2\nBlue\t50\t3",
        "1\t48\n2\t47",
        "Group 3 48",
        "Group\tPlayed\tStuck\nRed\t50\t2",
        "Team Played Stuck\nRed 50 2",
        "Hands dealt and hands with no set\nRed\t50\t2",
        "Group\tNo. sets\tDeals\nRed\t48\t50",
        "Group\tSet\tNo set\tSet\tNo set\nRed\t48\t2\t50\t0",
        "Ann 2 of 50 had no set",
        "Ann: 50 deals, 2 with no set",
        "Ann: deals 50, none 2",
        "Set\t48\t47\nNo set\t3\t2",
        "Red 48 2 Blue 47 3",
        "March 12 2025\nRed 48 2",
        "Room 12 3\nRed 48 2",
        "Group\tNo set\tTotal\nRed\t2\t2\nBlue\t3\t5",
        "Red 48 -2",
        "Red\t48",
        "Total 480 20",
    ],
)
def test_counts_that_could_mean_something_else_are_asked_about(text):
    assert plain_class(pasted_sheet(text)) is None


def test_a_group_that_only_looks_like_a_sum_can_be_kept():
    sheet = pasted_sheet("Red 24 1\nBlue 23 2\nGreen 47 3")
    assert rows(suggested(sheet).sums) == [("Green", 47, 3)]
    assert len(read_class(sheet, suggested_roles(sheet), find_sums=False).groups) == 3


def test_groups_may_be_columns():
    sheet = turned(pasted_sheet("Results\n\tRed\tBlue\nNo set\t2\t3\nSet\t48\t47"))
    assert rows(suggested(sheet).groups) == [("Red", 48, 2), ("Blue", 47, 3)]


@pytest.mark.parametrize(
    "roles", [{1: ClassColumn.SETS}, {1: ClassColumn.SETS, 2: ClassColumn.SETS}]
)
def test_two_different_counts_are_needed(roles):
    with pytest.raises(InputError, match="one column each for two"):
        read_class(pasted_sheet("Red 48 2"), roles)


@given(st.lists(st.sampled_from([*'0123456789 ,;:|\t\n/.-%"\0\r', "set", "no ", "of", "total"])))
def test_no_text_breaks_it(pieces):
    sheet = pasted_sheet("".join(pieces))
    for each in (sheet, turned(sheet)):
        assert all(group.tally.layouts > 0 for group in plain_class(each) or ())
