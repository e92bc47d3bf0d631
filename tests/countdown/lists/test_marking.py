import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlelab.countdown import InputError, solve_file
from puzzlelab.countdown.lists.marking import mark
from puzzlelab.countdown.puzzle import GAME_24, Puzzle, Rules

ROUND = Puzzle((100, 25, 8, 3, 5, 6), 792)
HAND = Puzzle((3, 3, 8, 8), 24, GAME_24)
JUNIOR = Puzzle((2, 5, 7, 9), 19, Rules(operations="+-*"))


@pytest.mark.parametrize(
    ("answer", "puzzle", "points", "reason"),
    [
        ("100 x 8 - 5 - 3", ROUND, 10, "That makes 792 exactly."),
        ("1. 100×8=800\r\n2. 800−5=795", ROUND, 7, "That makes 795, which is 3 from 792."),
        ("100*8=800-5-3=792 ✓", ROUND, 10, "That makes 792 exactly."),
        ("100*8=792", ROUND, 0, "100 × 8 is 800, not 792."),
        (" \n", ROUND, 0, "No answer was given."),
        ("= 792.", ROUND, 0, "That is only a number, with no working."),
        ("100", Puzzle((100, 3), 101), 0, "That is only a number, with no working."),
        ("(100*8", ROUND, 0, "It cannot be read. A bracket is opened and never closed."),
        ("8/3=8/3; 3-8/3=1/3; 8/(1/3)", HAND, 10, "That makes 24 exactly."),
        ("8+8+3+3", HAND, 0, "That makes 22, which is 2 from 24."),
        ("9+5", JUNIOR, 0, "That makes 14, which is 5 from 19."),
        ("9*2", JUNIOR, 5, "That makes 18, which is 1 from 19."),
    ],
)
def test_an_answer_gets_its_points_and_the_reason(answer, puzzle, points, reason):
    verdict, technique = mark(answer, puzzle)
    assert (verdict.points, verdict.reason) == (points, reason)
    assert (technique is not None) == verdict.legal


@given(st.lists(st.sampled_from([*"38+-*/()=\n. ", "8/3", "1/3", "24", "0"])).map("".join))
def test_any_text_is_marked(text):
    verdict, _ = mark(text, HAND)
    assert verdict.points == (10 if verdict.value == 24 else 0)


def marked(text, **options):
    rows = solve_file(io.BytesIO(text.encode()), **options)
    return [(entry.target, entry.answer and entry.answer.verdict.points) for entry, _ in rows]


@pytest.mark.parametrize("column", ["answer", "C", "3"])
def test_a_column_of_answers_is_never_taken_for_the_targets(column):
    text = "Tiles,Make,Answer\n100 8 5 3,792,790\n3 x,12,3*4\n3 4,12,3*4\n9 7,63,61\n"
    assert marked(text, answer_in=column) == [(792, 0), (None, None), (12, 10), (63, 0)]


@pytest.mark.parametrize("options", [{"answer_in": "C-D"}, {"answer_in": "B", "target_in": "B"}])
def test_the_answers_are_one_column_of_their_own(options):
    with pytest.raises(InputError, match="one column of answers"):
        marked("Tiles,Target,Ann,Bo\n3 4,12,3*4,3+4\n", **options)
