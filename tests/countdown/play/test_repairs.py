import pytest

from puzzlelab.common.work import result_of
from puzzlelab.countdown.play.coach import debrief
from puzzlelab.countdown.puzzle import Puzzle


@pytest.mark.parametrize(
    ("tiles", "target", "text", "advice"),
    [
        ("75 4 3", 75, "75*4", "Do not multiply by the 4."),
        ("75 4 3", 100, "75*4", "Divide it all by the 3."),
        ("75 4 3", 297, "75*4", "Subtract the 3 at the end."),
        ("75 4 3", 312, "75*4", "Add the 3 to the 75 before multiplying."),
        ("75 4 3", 303, "75*4-3", "Add the 3 instead of subtracting it."),
        ("75 4 3", 297, "(75-3)*4", "Take the 3 off after multiplying, not before."),
        ("100 8 2", 58, "100+8", "Divide the 100 by the 2 first."),
        ("100 8 2", 98, "100+8", "Subtract the 2 instead of adding the 8."),
        ("100 8 2", 100, "100+8", "Do not add the 8."),
        ("100 8 2", 216, "100+8", "Multiply it all by the 2."),
        ("100 8 8", 164, "100+8+8", "Put the 8 and the other 8 together, and add 8 × 8."),
        ("100 4 2", 100, "100/4", "Do not divide by the 4."),
        ("100 4 2", 400, "100/4", "Multiply by the 4 instead of dividing."),
        ("100 4", 25, "100*4", "Divide by the 4 instead of multiplying."),
        ("100 4 6", 10, "100/4", "Add the 6 to the 4 before dividing."),
        ("100 4 8", 23, "100/4", "Subtract the 8 from the 100 before dividing."),
        ("100 4 8", 27, "100/4+8", "Add the 8 before dividing: (100 + 8) ÷ 4."),
        ("100 4 8", 23, "100/4-8", "Take the 8 off before dividing: (100 − 8) ÷ 4."),
        ("100 4 8", 33, "(100+8)/4", "Add the 8 after dividing, not before."),
        ("100 4 8", 17, "(100-8)/4", "Take the 8 off after dividing, not before."),
        ("100 4 6 2", 13, "100/4", "Make 12 as 6 × 2, and subtract it at the end."),
        ("100 4 6 2", 24, "100/4", "Make 4 as 6 − 2, and subtract it from the 100 first."),
        ("100 7 6 5", 177, "100+7", "Make 11 as 6 + 5, and multiply the 7 by it first."),
        ("100 37 3 2", 57, "100+37", "Make 5 as 3 + 2, and divide the 100 by it first."),
        ("100 2 17 19 23", 546, "100*2", "Make 346 as 19 × 17 + 23, and add it at the end."),
        ("75 4 3 2", 75, "75-4*3", "Do not subtract 4 × 3."),
        ("75 4 3", 75, "75*(4+3)", "Do not multiply by (4 + 3)."),
    ],
)
def test_one_edit_mends_a_miss_with_any_sign(tiles, target, text, advice):
    repair = result_of(debrief(Puzzle(tuple(map(int, tiles.split())), target), text)).repair
    assert (repair.expression.value, str(repair.advice)) == (target, advice)


def test_a_tile_that_is_taken_out_is_not_brought_back():
    repair = result_of(debrief(Puzzle((75, 4, 10, 8, 2), 316), "75*4+10-8")).repair
    assert str(repair.advice) == "Add the 8 instead of subtracting it. Subtract the 2 at the end."
