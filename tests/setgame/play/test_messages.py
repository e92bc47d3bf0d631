"""What a player of Set reads: during a game, at its end and in Progress."""

from datetime import date

import pytest

from puzzlelab.common.errors import InputError
from puzzlelab.setgame import parse_cards
from puzzlelab.setgame.play.deals import KINDS, Deal
from puzzlelab.setgame.play.game import BestTimeResult, SetGame, summary
from puzzlelab.setgame.play.progress import set_progress
from puzzlelab.setgame.play.puzzles import make_puzzle
from puzzlelab.setgame.variants import USUAL
from support.histories import entry, new_history
from support.set_figures import SET_FREE_15

PUZZLE = Deal("puzzle", 1, make_puzzle(12, 2, seed=1).cards)


def started(deal):
    game = SetGame(deal)
    game.want_calls(True)
    game.start()
    return game


def take(game):
    for card in game.table.sets_to_find[0]:
        game.pick(card)


def read(message):
    return str(message.text), message.tone


def counts(game):
    return str(game.table.score), str(game.table.remaining)


def refusal(function, *arguments):
    with pytest.raises(InputError) as caught:
        function(*arguments)
    return str(caught.value)


def test_each_kind_says_its_aim():
    differ = "Take ten sets. The cards of each differ in"
    assert {kind: str(Deal.of_kind(kind, 1).aim) for kind in KINDS if kind != "daily"} == {
        "game": "Take sets until the deck runs out.",
        "beginner": "For beginners: take sets from the 27 solid cards.",
        "five": "Take sets from 243 cards.",
        "superset": "Take SuperSets.",
        "sprint": "Take ten sets against the clock.",
        "puzzle": "Find every set. A card may be in several.",
        "race": "Call “Set!”, then pick. A set wins a point, and a wrong call costs one.",
        "sprint 1": f"{differ} 1 feature.",
        **{f"sprint {count}": f"{differ} {count} features." for count in (2, 3, 4)},
    }
    assert read(SetGame(PUZZLE).message()) == (f"{PUZZLE.aim} {USUAL.definition}", "muted")


@pytest.mark.parametrize(
    ("deal", "before", "after"),
    [
        (Deal("game", 1), ("0 sets", "69 cards in the deck"), ("1 set", "66 cards in the deck")),
        (Deal("sprint", 1), ("0 of 10", "10 sets to find"), ("1 of 10", "9 sets to find")),
        (PUZZLE, ("0 of 2", "2 sets to find"), ("1 of 2", "1 set to find")),
    ],
)
def test_a_set_counts_and_can_be_undone(deal, before, after):
    game = started(deal)
    how = "Click three cards that make a set, or type their letters."
    assert (counts(game), read(game.message())) == (before, (how, "muted"))
    take(game)
    assert (counts(game), read(game.message())) == (after, ("A set!", "good"))
    game.undo()
    assert (counts(game), read(game.message())) == (before, ("Undone.", "muted"))
    game.redo()
    assert (counts(game), read(game.message())) == (after, ("Redone.", "muted"))
    assert len(game.found_on_show) == 1
    game.pause()
    assert len(game.found_on_show) == (deal is not PUZZLE)


@pytest.mark.parametrize(("mode", "name"), [("game", "set"), ("superset", "SuperSet")])
def test_a_wrong_call_of_no_set_is_a_mistake(mode, name):
    game = started(Deal(mode, 1))
    game.call_no_set()
    said = f"There is a {name} here. Look again, or ask for a hint."
    assert (read(game.message()), game.mistakes) == ((said, "error"), 1)


@pytest.mark.parametrize("deal", [Deal("sprint", 1), PUZZLE])
def test_no_set_cannot_be_called_where_one_is_promised(deal):
    game = started(deal)
    game.call_no_set()
    assert (game.mistakes, game.touched) == (0, False)


def test_a_table_with_no_set():
    game = started(Deal.from_cards(parse_cards(SET_FREE_15), "game"))
    game.hint()
    game.hint()
    assert (read(game.message()), game.hints) == (("There is no set here.", ""), 1)
    game.call_no_set()
    assert read(game.message()) == ("Right: there was no set. Here are three more cards.", "good")


def test_hints_mark_one_more_card_each_time():
    game, superset, said = started(Deal("game", 1)), started(Deal("superset", 1)), []
    assert read(superset.message()) == ("Pick two pairs that need the same third card.", "muted")
    for each in (game, game, game, superset, superset):
        each.hint()
        said.append(str(each.message().text))
    assert said == [
        "Hint: the marked card, three green open ovals, is in a set here.",
        "Hint: work out the third card. Number: three and three, so three. "
        "Colour: green and purple, so red. Shading: open and solid, so striped. "
        "Shape: an oval and a squiggle, so a diamond.",
        "Hint: the third card is marked too: three red striped diamonds.",
        "Hint: the marked card is in a SuperSet here.",
        "Hint: the marked cards are in one SuperSet here.",
    ]


def test_moves_against_the_rules_are_refused():
    game = started(Deal("sprint", 1))
    table = game.table
    (first, second, _), absent = table.sets_to_find[0], table.deck[0]
    assert refusal(table.take, (first, second, second)) == "Pick 3 different cards."
    assert refusal(table.take, (first, second, absent)) == f"The card {absent} is not on the table."
    assert refusal(PUZZLE.table().call_no_set) == "There is a set still to find."
    for _ in range(10):
        take(game)
    assert refusal(game.table.take, game.table.sets_to_find[0]) == "The sprint is over."


@pytest.mark.parametrize(
    ("cards", "sets", "said"),
    [
        (2, 0, "The number of cards must be from 3 to 21, not 2."),
        (12, -1, "The number of sets must be from 0 to 1,080, not -1."),
        (3, 2, "No layout of 3 cards holds exactly 2 sets."),
        (21, 0, "No layout of 21 cards holds exactly 0 sets."),
    ],
)
def test_a_puzzle_that_cannot_be_is_refused(cards, sets, said):
    assert refusal(make_puzzle, cards, sets) == said


def test_an_export_has_what_repeats_the_deal():
    def exported(deal):
        fields = dict(started(deal).report().fields())
        return [fields.get(key) for key in ("mode", "seed", "differing", "opening")]

    assert exported(Deal.of_kind("sprint 3", 7)) == ["sprint", 7, 3, None]
    given = Deal.from_cards(PUZZLE.opening, "puzzle")
    assert exported(given) == ["puzzle", None, None, list(map(str, given.opening))]


def test_the_last_word_on_a_game():
    one = "Finished! 1 set, with 1 hint and 2 mistakes."
    two = "Finished! 2 sets, 4.5 seconds each, with 0 hints and 1 mistake."
    assert read(summary(USUAL, 1, 9, 1, 2)) == (one, "good")
    assert read(summary(USUAL, 2, 9, 0, 1)) == (two, "good")


@pytest.mark.parametrize(
    ("best", "void", "said", "tone"),
    [
        (None, None, "Your first record: now there is a time to beat.", "good"),
        (67.39, None, "Level with your best.", "good"),
        (67.4, None, "A new best! 0.1 seconds faster than 1:07.4.", "good"),
        (67.299, None, "0.1 seconds behind your best, 1:07.2.", ""),
        (9, "helped", "Helped by a hint, so it sets no record. Your best is 0:09.0.", "muted"),
        (None, "given", "You chose the cards, so it sets no record.", "muted"),
        (None, "seen", "You have played this deal before, so it sets no record.", "muted"),
        (None, "again", "Only your first finish of this deal is kept.", "muted"),
        (None, "unread", "Your history cannot be read, so this is compared with no best.", "muted"),
    ],
)
def test_a_time_is_set_against_the_best(best, void, said, tone):
    assert read(BestTimeResult(best, void).message(67.3)) == (said, tone)


def progress_after(**finish):
    history = new_history()
    history.record(entry(game="set", **finish))
    return set_progress(history, date(2026, 3, 1))


@pytest.mark.parametrize(
    ("mode", "contest", "label", "measure"),
    [
        ("beginner", "beginner", "Best, 3 features", "Seconds for a set, 3 features"),
        ("five", "five", "Best, 5 features", "Seconds for a set, 5 features"),
        ("superset", "superset", "Best SuperSet", "Seconds for a SuperSet"),
        ("sprint 1", "sprint 1", "Best, 1 feature differs", "Seconds for a set"),
        ("puzzle", "puzzle 1", "Best puzzle, 1 set", "Seconds for a set"),
    ],
)
def test_progress_names_the_contest_played_last(mode, contest, label, measure):
    shown = progress_after(mode=mode, results={contest: 61.5}, measure=4)
    assert [(str(label), str(figure)) for figure, label in shown.headlines] == [
        ("Daily streak", "0 days"),
        ("Best sprint", ""),
        ("Best game", ""),
        ("Best puzzle, 6 sets", ""),
        (label, "1:01.5"),
    ]
    assert (str(shown.trend.title), shown.trend.y) == (measure, [4])


@pytest.mark.parametrize(
    ("sets", "figure", "lengths", "weakest"),
    [(29, "none yet", [0.25, 1, 0, 0], None), (30, "never found", [0.2, 0.8, 1, 1], 3)],
)
def test_a_kind_of_set_is_overlooked_only_after_thirty(sets, figure, lengths, weakest):
    found = [[2, 8]] + (sets - 1) * [[1, 2]]
    shown = progress_after(mode="game", details={"differing_and_seconds": found})
    ((title, spots),) = [(str(each.title), each.spots) for each in shown.breakdowns]
    assert title == "Your mean time for each kind of set"
    assert (shown.weakest and shown.weakest.key) == weakest
    assert [(str(spot.label), str(spot.figure)) for spot in spots] == [
        ("1 feature differs", "2.0 s"),
        ("2 features differ", "8.0 s"),
        ("3 features differ", figure),
        ("4 features differ", figure),
    ]
    assert [spot.length for spot in spots] == lengths
