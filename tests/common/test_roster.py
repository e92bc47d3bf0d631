import pytest

from puzzlelab.common.errors import InputError
from puzzlelab.common.roster import Group, Pupil, Roster, read_groups


@pytest.mark.parametrize(
    "text",
    [
        "1:10,3:12,5:8",
        " 1: 10, 3 : 12, 5:8, ",
        "1=10;3=12;5=8",
        "1:10 3:12 5:8",
        "Level 1: 10 pupils, L3:12, niveau 5:8",
        "very-easy:10,Medium:12,very hard:8",
        "１：１０，3:12，5:8",
    ],
)
def test_groups_as_they_are_typed(text):
    assert read_groups(text).groups == (Group(10, 1), Group(12, 3), Group(8, 5))


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("10:1", "A level is from 1 to 5, not '10'"),
        ("1:10,12", "LEVEL:PUPILS.* not '12'"),
        ("1:2.5", "LEVEL:PUPILS"),
        ("", "LEVEL:PUPILS"),
        ("1:0", "pupils must be from 1 to 200, not 0"),
        ("1:150,2:51", "not 201"),
    ],
)
def test_groups_that_are_refused(text, why):
    with pytest.raises(InputError, match=why):
        read_groups(text)


def test_names_fill_the_groups_in_order_or_by_their_own_levels():
    roster = read_groups("1:1,3:2")
    in_order = roster.filled([Pupil("Ann"), Pupil("Sam"), Pupil("Sam")])
    assert in_order.groups == (Group(1, 1, ("Ann",)), Group(2, 3, ("Sam", "Sam")))
    assert roster.filled([Pupil("Sam", "3"), Pupil("Ann", "1"), Pupil("Sam", "L3")]) == in_order
    with pytest.raises(InputError, match="names is 1, but the number of pupils is 3"):
        roster.filled([Pupil("Ann")])
    with pytest.raises(InputError, match="do not make these groups"):
        roster.filled([Pupil("Ann", "1")] * 3)
    with pytest.raises(InputError, match="'Bo': A level is from 1 to 5, not ''"):
        roster.with_names(0, [Pupil("Ann", "1"), Pupil("Bo")])


def test_dividing_and_merging_lose_no_pupil():
    whole = Roster((Group(30, None, ("Ann", "Bo")),))
    divided = whole.with_another_group()
    assert divided.groups == (Group(15, 2, ("Ann", "Bo")), Group(15, 4))
    assert divided.without(0) == divided.without(1) == whole


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("Bo ann", ("Sam", "Sam", "Cy")),
        ("Bo Di Di", ("Ann", "Sam", "Sam", "Cy")),
        ("Bo Sam", ("Ann", "Sam", "Cy")),
        ("Sam Sam Sam", ("Ann", "Cy")),
    ],
)
def test_a_name_that_is_new_to_a_group_moves_one_pupil_there(typed, first):
    roster = Roster((Group(6, 2, ("Ann", "Sam", "Sam", "Cy")), Group(1, 4, ("Bo",))))
    names = tuple(typed.split())
    moved = roster.with_names(1, list(map(Pupil, names)))
    assert moved.groups == (Group(len(first) + 2, 2, first), Group(len(names), 4, names))
    assert moved.with_names(1, list(map(Pupil, names))) == moved


def test_a_group_that_everyone_leaves_is_gone():
    roster = Roster((Group(1, 2, ("Ann",)), Group(1, 4)))
    assert roster.with_names(1, [Pupil("Ann")]).groups == (Group(1, 4, ("Ann",)),)
