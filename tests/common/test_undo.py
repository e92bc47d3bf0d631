import pytest

from puzzlelab.common.undo import History


def test_moves_are_undone_and_redone_until_a_new_one_is_made():
    history = History("a")
    for state in "bbc":
        history.move_to(state)
    seen = []
    for act in (*[history.undo] * 3, *[history.redo] * 3, history.undo):
        act()
        seen.append((history.present, history.can_undo, history.can_redo))
    assert "".join(state for state, _, _ in seen) == "baabccb"
    assert (seen[2], seen[5]) == (("a", False, True), ("c", True, False))
    history.move_to("d")
    assert (history.states, history.can_redo) == (["a", "b", "d"], False)


def test_a_history_is_restored_only_to_a_position_that_it_has():
    assert History.restored("abc", 1).present == "b"
    with pytest.raises(ValueError, match="no position 3"):
        History.restored("abc", 3)
