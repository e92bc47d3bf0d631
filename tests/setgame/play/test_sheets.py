import pytest

from puzzlelab.common.errors import InputError
from puzzlelab.common.seeds import LARGEST_SEED
from puzzlelab.common.work import result_of
from puzzlelab.setgame import make_puzzle, parse_cards
from puzzlelab.setgame.play.deals import Deal
from puzzlelab.setgame.play.sheets import LetteredPuzzle, SetWorksheet, level_name
from puzzlelab.setgame.variants import USUAL


def test_answers_are_the_letters_of_the_cards():
    cards = parse_cards("1R@0 1GOS 2R@0 2GOS 3R@0")
    puzzle = LetteredPuzzle(7, USUAL, cards)
    assert (str(puzzle.task(3)), puzzle.answers) == ("3. Find 1 set", ("ACE",))
    assert puzzle.cards == dict(zip("ABCDE", cards, strict=True))


@pytest.mark.parametrize(
    ("sets", "task", "in_the_key"),
    [
        (0, "1. Is there a set?", "Puzzle with 0 sets"),
        (14, "1. Find 14 sets", "Puzzle with 14 sets"),
    ],
)
def test_a_puzzle_is_that_of_its_seed(sets, task, in_the_key):
    worksheet = SetWorksheet(sets=sets)
    (puzzle,) = result_of(worksheet.puzzles(1, 1))
    assert puzzle.layout == make_puzzle(12, sets, seed=1).cards
    assert (str(puzzle.task(1)), str(worksheet.description)) == (task, in_the_key)
    assert len(set(puzzle.answers)) == sets


@pytest.mark.parametrize(
    ("mode", "task"),
    [("beginner", "1. Find 3 sets"), ("five", "1. Find 1 set"), ("superset", "1. Find 1 SuperSet")],
)
def test_any_other_mode_has_the_first_layout_of_that_game(mode, task):
    (puzzle,) = result_of(SetWorksheet(mode).puzzles(100, 1))
    assert (puzzle.layout, str(puzzle.task(1))) == (Deal(mode, 100).table().layout, task)
    for answer in puzzle.answers:
        assert puzzle.variant.is_set([puzzle.cards[letter] for letter in answer])


def test_seeds_count_up_and_come_round():
    puzzles = result_of(SetWorksheet("beginner").puzzles(LARGEST_SEED, 3))
    assert [each.seed for each in puzzles] == [LARGEST_SEED, 0, 1]


@pytest.mark.parametrize(
    ("level", "name", "title", "in_the_key"),
    [
        (1, "Level 1: 3 features", "Set", "3 features"),
        (2, "Level 2: 3 sets", "Set", "Puzzle with 3 sets"),
        (3, "Level 3: 6 sets", "Set", "Puzzle with 6 sets"),
        (4, "Level 4: 5 features", "Set", "5 features"),
        (5, "Level 5: SuperSet", "SuperSet", "SuperSet"),
    ],
)
def test_each_level_has_its_sheet(level, name, title, in_the_key):
    sheet = SetWorksheet(per_page=2).at_level(level)
    assert list(map(str, (level_name(level), sheet.title, sheet.description))) == [
        name,
        title,
        in_the_key,
    ]
    assert (sheet.level, sheet.per_page, sheet.listed, sheet.details) == (level, 2, 0, "")
    border = "The border is the plain, dotted or wavy line round the symbols."
    assert list(map(str, sheet.instructions)) == [
        *[str(USUAL.definition)] * (level == 5),
        str(sheet.variant.definition),
        *[border] * (level == 4),
        "A card may be used more than once. Write the letters of each answer.",
    ]


def test_a_layout_without_a_superset_asks_whether_it_has_one():
    puzzle = LetteredPuzzle(7, SetWorksheet("superset").variant, parse_cards("1R@0 1GOS 2R@0"))
    assert str(puzzle.task(2)) == "2. Is there a SuperSet?"


@pytest.mark.parametrize(
    ("choice", "said"),
    [
        ({"mode": "snap"}, "The mode is beginner, puzzle, five or superset, not 'snap'."),
        ({"sets": 15}, "The number of sets must be from 0 to 14, not 15."),
        ({"per_page": 0}, "The number of puzzles must be from 1 to 3, not 0."),
    ],
)
def test_a_sheet_that_cannot_be_is_refused(choice, said):
    with pytest.raises(InputError) as caught:
        SetWorksheet(**choice)
    assert str(caught.value) == said
