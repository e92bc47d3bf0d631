import pytest

from puzzlelab.common.errors import InputError
from puzzlelab.common.work import result_of
from puzzlelab.countdown.explain.techniques import Technique
from puzzlelab.countdown.rounds.draw import Selection
from puzzlelab.countdown.rounds.game import game_named, preset
from puzzlelab.countdown.rounds.source import RoundSource
from puzzlelab.countdown.rounds.worksheet import CountdownWorksheet


def test_the_key_gives_the_sum_and_the_idea():
    (printed,) = result_of(CountdownWorksheet().puzzles(102, 1))
    assert printed.puzzle.tiles == (50, 6, 2, 9, 8, 1)
    assert printed.working == "50 × (8 + 6 − 1) = 650"
    assert str(printed.idea) == "Factors: 650 is 50 × 13. Make 13 as 8 + 6 − 1."


def test_a_target_that_cannot_be_made_says_so():
    worksheet = CountdownWorksheet(RoundSource(preset(24), Selection(solvable=False)))
    rounds = result_of(worksheet.puzzles(0, 12))
    missed = [not each.working.endswith("= 24") for each in rounds]
    assert any(missed)
    assert [str(each.idea).startswith("It cannot be made") for each in rounds] == missed


def test_a_technique_needs_its_tiles():
    with pytest.raises(InputError, match="need four large tiles"):
        CountdownWorksheet(RoundSource(preset(1), Selection(technique=Technique.TRICK_937)))


@pytest.mark.parametrize("game", ["2", "junior"])
def test_each_seed_gives_its_round_in_play(game):
    worksheet = CountdownWorksheet(RoundSource(preset(game))).at_level(4)
    rounds = result_of(worksheet.puzzles(7, 10))
    played = [result_of(worksheet.source.deal(0, each.seed)) for each in rounds]
    assert [each.level for each in played] == [4] * 10
    in_the_key = [(each.puzzle, each.easiest.expression) for each in rounds]
    assert in_the_key == [(each.puzzle, each.answer) for each in played]


def test_a_small_game_gives_the_rounds_that_it_has(monkeypatch):
    monkeypatch.setattr("puzzlelab.countdown.rounds.draw._MOST_REPEATS", 3)
    game = game_named("starter", size=3, targets=(29, 29))
    (only,) = result_of(CountdownWorksheet(RoundSource(game)).puzzles(0, 8))
    assert sorted(only.puzzle.tiles) == [9, 10, 10]


@pytest.mark.parametrize(
    ("game", "said"),
    [
        ("1", "Get as near the target as you can. You may add, subtract, multiply and divide. Use"),
        ("starter", "Make each target. You may add and subtract. Use each tile at most once. Each"),
        (
            "24",
            "Make each target. You may add, subtract, multiply and divide. "
            "Use every tile exactly once. Steps may give",
        ),
    ],
)
def test_a_sheet_states_the_rules_of_its_game(game, said):
    worksheet = CountdownWorksheet(RoundSource(preset(game)))
    assert " ".join(map(str, worksheet.instructions)).startswith(said)
