import pytest

from puzzlelab.common.errors import InputError
from puzzlelab.setgame.study.our_class import (
    ClassGroup,
    OurClass,
    names_a_sum,
    with_cells,
    with_rows,
)
from puzzlelab.storage.values import typed

ANN, BO = ClassGroup("Ann", 48, 2), ClassGroup("Bo", 30, 0)


def test_only_whole_rows_with_deals_are_counted():
    partial = (ClassGroup("Cy", 9), ClassGroup("Di", None, 1), ClassGroup("Ed", 0, 0))
    assert OurClass((ANN, *partial, BO)).counted == (ANN, BO)


@pytest.mark.parametrize("name", ["TOTAL:", "Class", "All 5 groups", "Sum (Monday)", "Sous-total"])
def test_a_sum_is_known_by_its_name(name):
    assert names_a_sum(name)


@pytest.mark.parametrize("name", ["", "All Stars", "Total Recall", "Class 7", "Sumi"])
def test_a_group_may_have_a_name_like_a_sum(name):
    assert not names_a_sum(name)


def test_pasted_rows_go_over_those_from_a_line_down():
    pasted = (ClassGroup("", 1, 1), ClassGroup("Cy", 2, 2))
    assert with_rows((ANN, BO), 1, pasted) == (ANN, ClassGroup("Bo", 1, 1), pasted[1])
    assert with_rows((ANN, BO), 0, pasted[1:]) == (pasted[1], BO)


def test_more_rows_than_the_limit_can_be_changed_but_not_added_to():
    groups = (ANN,) * 101
    assert with_cells(groups, {(100, 2): "3"})[100] == ClassGroup("Ann", 48, 3)
    with pytest.raises(InputError, match="not 102"):
        with_cells(groups, {(101, 0): "Bo"})


@pytest.mark.parametrize("group", [{"name": "a\x1b"}, {"name": "\ud800"}, {"sets": -1}])
def test_a_damaged_group_is_refused(group):
    with pytest.raises(ValueError, match="groups"):
        typed({"groups": [group]}, OurClass)
