import pytest

from puzzlelab.setgame import find_sets, is_set, make_puzzle, parse_cards
from puzzlelab.setgame.play.puzzles import Puzzle
from puzzlelab.setgame.play.sheets import exercise


def test_answers_are_the_letters_of_the_cards():
    cards = parse_cards("1R@0 1GOS 2R@0 2GOS 3R@0")
    sheet = exercise(3, Puzzle(7, cards, tuple(find_sets(cards))))
    assert (sheet.seed, str(sheet.task), sheet.answers) == (7, "3. Find 1 set", ("ACE",))
    assert sheet.cards == dict(zip("ABCDE", cards, strict=True))


@pytest.mark.parametrize(("sets", "task"), [(0, "1. Is there a set?"), (14, "1. Find 14 sets")])
def test_every_answer_is_a_set(sets, task):
    sheet = exercise(1, make_puzzle(12, sets, seed=1))
    assert (str(sheet.task), len(set(sheet.answers))) == (task, sets)
    assert all(is_set(*map(sheet.cards.get, answer)) for answer in sheet.answers)
