from collections import Counter
from dataclasses import replace
from datetime import timedelta
from statistics import fmean

import pytest

from puzzlelab.common.work import result_of
from puzzlelab.countdown import Technique
from puzzlelab.countdown.checker import judge
from puzzlelab.countdown.play.rating import TELEVISION, chance, round_rating
from puzzlelab.countdown.play.training import Trainee, Trainer, worked_example
from puzzlelab.countdown.rounds.draw import Selection, draw
from puzzlelab.countdown.rounds.game import Game, preset
from puzzlelab.countdown.rounds.source import RoundSource
from support.player import Player, hundreds
from support.trainees import TODAY, entry, outcome, rounds, simulate

NEAR, SPLIT = Technique.NEAR_MULTIPLE, Technique.SPLIT_MULTIPLICATION


def test_simulated_players_get_seven_in_ten_and_their_weakness_is_found():
    ratings, named = [], []
    for skill in (1200, 1600, 2000):
        players = [outcome(simulate(skill, NEAR, 600, skill + each)) for each in range(4)]
        assert 0.6 <= fmean(share for share, _, _ in players) <= 0.8
        ratings.append(fmean(rating for _, rating, _ in players))
        named += [weakness for _, _, weakness in players]
    assert ratings == sorted(ratings)
    assert set(named) <= {NEAR, None}
    assert named.count(NEAR) >= 9


def test_rounds_lean_to_the_weakness_once_its_technique_is_open():
    entries = simulate(1800, SPLIT, 600, 1)
    splits = [each.details["technique"] == SPLIT for each in entries]
    assert sum(each.unaided for each in entries[: splits.index(True)]) >= 4
    assert fmean(splits[20:]) >= 0.4


@pytest.mark.parametrize(
    ("results", "weak"),
    [
        ([(NEAR, 1200, False)] * 20, None),
        ([(NEAR, 1200, True), (SPLIT, 1200, False)], None),
        ([(NEAR, 900, True), (SPLIT, 2200, False)] * 8, None),
        ([(NEAR, 1200, True), (Technique.SUM, 1200, True), (SPLIT, 1200, False)] * 5, SPLIT),
    ],
)
def test_a_weakness_is_named_only_when_it_can_be_told_from_the_others(results, weak):
    assert Trainee([entry(*each) for each in results]).weakness(TELEVISION) is weak


def test_a_missed_idea_is_due_soon_and_then_after_longer_gaps():
    entries, others = [entry(NEAR, 1200, False)], [entry(Technique.SUM, 900, True)] * 2
    assert Trainee(entries + others[:1]).due(TELEVISION, TODAY) == []
    entries += others
    assert str(Trainee(entries).advice(TELEVISION, TODAY).words) == "Due for review: Near multiple"
    days = []
    for day in range(60):
        today = TODAY + timedelta(day)
        if NEAR in Trainee(entries).due(TELEVISION, today):
            days.append(day)
        entries.append(entry(NEAR, 1200, True, today))
    assert days == [0, 1, 4, 11, 32]


def test_what_was_just_missed_comes_before_a_new_technique():
    advice = Trainee([entry(NEAR, 1200, False)]).advice(TELEVISION, TODAY)
    assert str(advice.words) == "Due for review: Near multiple"


def test_sums_are_not_next_for_a_player_who_is_past_them():
    advised = [Trainee(each).advice(TELEVISION, TODAY) for each in ([], [entry(NEAR, 1200, True)])]
    assert [str(each.words) for each in advised] == [
        "Next to learn: Sum",
        "Next to learn: Sum of parts",
    ]


def test_a_review_has_new_numbers():
    trainer, entries = Trainer(), [entry(Technique.SUM, 900, True)] * 2
    missed = trainer.choose(Trainee([]), Game(), rounds()[:300], TODAY).as_round(Game())
    entries.insert(0, entry(missed.technique, 1600, False, puzzle=str(missed.puzzle)))
    review = trainer.choose(Trainee(entries), Game(), rounds()[:300], TODAY).as_round(Game())
    assert (review.technique, review.puzzle != missed.puzzle) == (missed.technique, True)


@pytest.mark.parametrize("key", ["1", "24", "junior", "starter"])
def test_the_first_round_is_about_seven_in_ten_and_its_seed_gives_it_again(key):
    game, trainee = preset(key), Trainee([])
    drawn = result_of(Trainer().next_round(trainee, game, 5, TODAY))
    rating = trainee.ratings.of(TELEVISION if key == "1" else key).points
    assert 0.5 < chance(rating, round_rating(drawn)) < 0.85
    assert result_of(RoundSource(game).deal(0, drawn.seed)) == drawn


def test_a_trainee_catches_up_with_any_number_of_rounds_or_a_cleared_history():
    player = Player()
    trainee = Trainee.of(player.history)
    for some in ((2,), (3, 4), range(5, 12)):
        for times in some:
            player.play(hundreds(times))
        trainee = trainee.caught_up(player.history)
        assert trainee.ratings.of(TELEVISION).played == times - 1
    player.history.clear()
    assert trainee.caught_up(player.history).ratings.of(TELEVISION) == (1300, 0, 0)


@pytest.mark.parametrize("game", [preset(key) for key in ("0", "24", "junior", "starter")])
def test_a_worked_example_is_another_round_of_the_game_with_the_same_technique(game):
    drawn = {each.solved.technique: each for each in result_of(draw(game, Selection(), 0, 4))}
    for technique, each in drawn.items():
        own = each.as_round(game)
        example = result_of(worked_example(own, game))
        puzzle, (low, high) = example.puzzle, game.targets
        assert Counter(puzzle.tiles) <= Counter(game.small_tiles + game.large_tiles)
        assert low <= puzzle.target <= high
        assert judge(str(example.answer), replace(puzzle, rules=game.rules)).distance == 0
        assert (example.explained.technique, example.answer != own.answer) == (technique, True)
