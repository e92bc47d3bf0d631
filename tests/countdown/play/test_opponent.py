import math
from collections import Counter
from dataclasses import replace
from itertools import islice

import pytest

from puzzlelab.common.seeds import Dice
from puzzlelab.common.work import result_of
from puzzlelab.countdown.checker import judge
from puzzlelab.countdown.explain.ranking import search_and_rank
from puzzlelab.countdown.parser import parse_expression
from puzzlelab.countdown.play.attempt import Attempt
from puzzlelab.countdown.play.opponent import HeadToHead, Opponent, Reply, Strength
from puzzlelab.countdown.play.rating import round_rating
from puzzlelab.countdown.puzzle import GAME_24, Puzzle, Rules
from puzzlelab.countdown.rounds.game import Game, preset
from puzzlelab.countdown.rounds.round import prepare_round
from puzzlelab.storage.values import plain, typed

PERFECT, HOPELESS = 20_000, -20_000


def round_of(*puzzle):
    return result_of(prepare_round(Puzzle(*puzzle)))


def reply_to(dealt, rating, seed=1):
    return result_of(Opponent(rating, seed).reply(dealt))


def saying(working):
    return Reply(parse_expression(working) if working else None)


@pytest.fixture(scope="module")
def dealt():
    return round_of((100, 8, 5, 3), 792)


def test_the_strengths_suit_the_game():
    def ratings(game):
        return [Opponent.of(each, game, 1234, 1).rating for each in Strength]

    assert ratings(preset(2)) == [1300, 1600, 2000, 1234]
    assert ratings(preset("junior")) == [750, 1050, 1450, 1234]


@pytest.mark.parametrize(("above", "share"), [(-400, 1 / 11), (0, 1 / 2), (400, 10 / 11)])
def test_it_gets_a_round_with_the_chance_of_its_rating(above, share):
    hand = round_of((7, 3, 4, 2), 24, GAME_24)
    replies = [reply_to(hand, round_rating(hand) + above, seed) for seed in range(200)]
    numbers = Counter(reply.number for reply in replies)
    assert set(numbers) == {24, None}
    assert numbers[24] / 200 == pytest.approx(share, abs=0.07)


def test_it_takes_each_solution_as_often_as_people_do():
    dealt = round_of((100, 8, 5, 3, 1), 792)
    ranking = result_of(search_and_rank(dealt.puzzle))
    weights = {
        str(ranking.expression(row)): math.exp(-ranking.effort[row]) for row in ranking.order
    }
    taken = Counter(str(reply_to(dealt, PERFECT, seed).working) for seed in range(200))
    assert len(taken) > 1
    for working, weight in weights.items():
        assert taken[working] / 200 == pytest.approx(weight / sum(weights.values()), abs=0.08)


def test_a_weaker_opponent_settles_for_easier_numbers_and_then_for_none():
    hard = round_of((100, 75, 50, 25, 6, 3), 952)
    replies = [reply_to(hard, rating) for rating in range(4000, -1, -250)]
    distances = [reply.distance(hard) for reply in replies if reply.working]
    assert distances == sorted(distances)
    assert list(dict.fromkeys(reply.number for reply in replies)) == [952, 953, 950, None]


@pytest.mark.parametrize(("target", "number"), [(403, 400), (410, 400), (411, None), (3, 4)])
def test_out_of_reach_it_declares_only_what_would_score(target, number):
    assert reply_to(round_of((100, 4), target), PERFECT).number == number


@pytest.mark.parametrize(
    "game",
    [
        *map(preset, ("mix", "24", "junior", "starter")),
        Game(size=5, rules=Rules(use_all=True)),
        Game(size=5, rules=Rules(fractions=True)),
        Game(rules=Rules(operations="+-*")),
    ],
)
def test_its_working_is_legal_and_scores(game):
    puzzles = (Puzzle(*drawn, game.rules) for drawn in game.draws(Dice("test", 1)))
    rounds = (result_of(prepare_round(puzzle, game.scoring)) for puzzle in puzzles)
    for dealt in islice((each for each in rounds if not each.distance), 3):
        replies = [reply_to(dealt, round_rating(dealt) + above) for above in (PERFECT, 0, -300)]
        assert replies[0].number == dealt.puzzle.target
        for reply in (each for each in replies if each.working):
            verdict = judge("\n".join(reply.steps) or str(reply.number), dealt.puzzle, game.scoring)
            assert (verdict.legal, verdict.value) == (True, reply.number)
            assert verdict.points
        assert reply_to(dealt, HOPELESS) == Reply()


def test_beyond_six_tiles_it_goes_by_the_rating_that_the_player_is_held_to():
    long = round_of((100, 9, 8, 7, 5, 3, 2), 812)

    def successes(level):
        dealt = replace(long, drawn_level=level)
        return [reply_to(dealt, round_rating(dealt), seed).number == 812 for seed in range(6)]

    assert successes(1) == successes(5)
    assert set(successes(1)) == {True, False}


def test_a_saved_opponent_replies_alike_and_a_saved_reply_is_checked(dealt):
    opponent = Opponent.of(Strength.STRONG, preset(1), 1300, 2**64 - 1)
    reply = result_of(opponent.reply(dealt))
    assert result_of(typed(plain(opponent), Opponent).reply(dealt)) == reply
    assert typed(plain(reply), Reply) == reply
    reply.check(dealt)
    for working in ("100 * 9", "100 / 8"):
        with pytest.raises(ValueError, match="working from the tiles"):
            saying(working).check(dealt)


@pytest.mark.parametrize(
    ("working", "words", "steps"),
    [
        ("100 * 8 - 8", "The computer gets 792 exactly.", ["100 × 8 = 800", "800 − 8 = 792"]),
        ("100 * 8", "The computer declares 800, which is 8 away.", ["100 × 8 = 800"]),
        ("", "The computer has nothing to declare.", []),
    ],
)
def test_it_says_what_it_did(dealt, working, words, steps):
    assert (str(saying(working).declaration(dealt)), saying(working).steps) == (words, steps)


@pytest.mark.parametrize(
    ("own", "theirs", "points", "words"),
    [
        ("100*8-5-3", "100*8-5", (10, 0), "You score 10, and the computer nothing."),
        ("100*8-3", "100*8-5", (0, 7), "The computer scores 7, and you nothing."),
        ("100*8", "100*8", (5, 5), "You both score 5."),
        ("100*8", "", (5, 0), "You score 5, and the computer nothing."),
        ("", "100*8", (0, 5), "The computer scores 5, and you nothing."),
        ("100*5", "", (0, 0), "Neither of you scores."),
    ],
)
def test_only_the_nearer_scores(dealt, own, theirs, points, words):
    attempt = Attempt(dealt, None)
    attempt.go_on()
    attempt.working.write(own)
    attempt.go_on() if own else attempt.give_up()
    scored = HeadToHead.of(attempt, saying(theirs))
    assert (scored, str(scored.after_round())) == (points, words)


def test_a_match_is_won_lost_or_drawn():
    rounds = [HeadToHead(10, 0), HeadToHead(0, 10), HeadToHead(0, 7)]
    totals = [HeadToHead.total(rounds[:count]) for count in (1, 2, 3)]
    assert [str(each.after_match()) for each in totals] == [
        "You win, by 10 to 0.",
        "A draw, at 10 each.",
        "The computer wins, by 17 to 10.",
    ]
    assert str(totals[-1].so_far()) == "You 10, computer 17"
