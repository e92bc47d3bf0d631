"""What each screen says and shows, and what a class can do on it."""

import re
from dataclasses import replace

import pytest

from puzzlelab.common.wording import Localisation, use_localisation
from puzzlelab.setgame.cards import find_sets, is_set
from puzzlelab.setgame.lesson.examples import Examples
from puzzlelab.setgame.lesson.lesson import STEPS, Lesson
from puzzlelab.setgame.lesson.measurements import Dot, Measure
from puzzlelab.setgame.lesson.screen import Topic
from puzzlelab.storage.values import DAMAGE
from support.lessons import PLACES, SEED, ReadyLesson, known, measurements
from support.stored import as_json, from_json, reopened

FRESH, PLAYED, PLAIN = Topic.FRESH, Topic.PLAYED, Topic.PLAIN


@pytest.fixture
def lesson():
    return ReadyLesson()


def figures(screen):
    return [(figure.text, figure.caption, figure.topic) for figure in screen.figures]


def bars(screen):
    return [(bar.label, round(bar.share, 3), bar.text, bar.topic) for bar in screen.bars.bars]


def with_estimate(lesson, key, value):
    lesson.learn(replace(measurements(), estimates={**measurements().estimates, key: known(value)}))


def test_moving_on_visits_every_screen_of_six_steps_and_stops_at_the_ends(lesson):
    lesson.move(-1)
    assert lesson.at_start
    visited = [(lesson.step, lesson.part)]
    while not lesson.at_end:
        lesson.move(1)
        visited.append((lesson.step, lesson.part))
    lesson.move(1)
    assert lesson.at_end
    assert visited == list(PLACES.values())
    assert len(STEPS) == 6


@pytest.mark.parametrize("name", PLACES)
def test_a_screen_has_two_short_lines_and_no_jargon(lesson, name):
    screen = lesson.at(name)
    assert len(screen.headline) <= 45
    assert [len(line) <= 75 for line in screen.text.splitlines()] == [True, True]
    assert not re.search("odds|booklet|trial|ratio|NoSet|seed|:1", screen.headline + screen.text)


def test_thousands_are_written_in_the_user_s_own_way(lesson):
    use_localisation(Localisation(number=lambda number, places: f"{number:_.{places}f}"))
    said = "".join(repr(lesson.at(name)) for name in PLACES)
    assert "1_000" in said
    assert ",000" not in said


@pytest.mark.parametrize("step", range(6))
def test_each_step_asks_before_it_tells(lesson, step):
    lesson.go_to(step)
    assert lesson.screen.text.endswith("?")


def test_the_rule_is_shown_on_a_set_and_on_a_near_miss(lesson):
    assert lesson.at("ask_the_rule").judged == ((), ())
    screen = lesson.at("tell_the_rule")
    assert screen.judged == tuple(cards.places.cards for cards in screen.cards)
    said = [(cards.caption, is_set(*cards.places.cards)) for cards in screen.cards]
    assert said == [("This is a set", True), ("This is not a set", False)]


def test_finding_a_set(lesson):
    cards = lesson.at("find_one").cards[0].places.cards
    a, b, c = find_sets(cards)[0]
    other = next(card for card in cards if card not in (a, b, c))
    said = []
    for card in (a, b, other, other, c):
        lesson.pick(card)
        said.append(lesson.screen.headline)
    asked = "Can you find a set?"
    assert said == [asked, asked, "Not quite", asked, "Yes, that is a set!"]
    shown = lesson.at("show_one")
    assert is_set(*shown.cards[0].marked)
    assert shown.judged == (shown.cards[0].marked,) != ((a, b, c),)
    assert f"hold {len(find_sets(cards))} sets" in shown.text
    lesson.pick(a)  # no cards are picked on this screen
    assert lesson.at("find_one").cards[0].marked == (a, b, c)
    lesson.pick(other)
    assert lesson.screen.cards[0].marked == (other,)


@pytest.mark.parametrize(
    ("name", "deals"),
    [("deal_once", 1), ("deal_ten", 10), ("deal_a_hundred", 100), ("deal_a_thousand", 1000)],
)
def test_dealing_counts_the_dots_and_keeps_the_guess_and_the_claim(lesson, name, deals):
    lesson.at("guess_how_often")
    lesson.choose(3)
    screen = lesson.at(name)
    assert screen.dots.dots == measurements().deal_dots[:deals]
    none = sum(not find_sets(dot.places(SEED).cards) for dot in screen.dots.dots)
    among = f"out of {deals:,} {'deal' if deals == 1 else 'deals'} had no set"
    assert figures(screen) == [(str(none), among, FRESH)]
    assert bars(screen) == [
        ("Your guess", 0.01, "1 in 100, or 10 in 1,000" if deals == 1000 else "1 in 100", PLAIN),
        (
            "The rule book says",
            0.029,
            "1 in 34, or 29 in 1,000" if deals == 1000 else "1 in 34",
            PLAIN,
        ),
        ("Fresh deal", none / deals, f"{none} in {deals:,}", FRESH),
    ]


@pytest.mark.parametrize(("sets", "said"), [(0, "holds no set, so"), (2, "holds a set, so")])
def test_the_first_deal_is_described_as_it_fell(lesson, sets, said):
    lesson.learn(replace(measurements(), deal_dots=(Dot(0, None, sets),)))
    assert lesson.at("deal_once").text.startswith(f"This deal {said}")


@pytest.mark.parametrize("name", ["deal_a_thousand", "play_a_thousand"])
def test_a_dot_shows_its_cards(lesson, name):
    screen = lesson.at(name)
    assert screen.cards[0].caption.endswith(": no set")
    assert not find_sets(screen.cards[0].places.cards)
    index, dot = next((n, dot) for n, dot in enumerate(screen.dots.dots) if dot.sets == 3)
    lesson.look_at(index)
    lesson.look_at(1000)
    (cards,) = lesson.screen.cards
    where = f"Deal {index + 1}" if dot.turn is None else f"Game 1, turn {dot.turn + 1}"
    assert (cards.caption, lesson.screen.dots.chosen) == (f"{where}: 3 sets", index)
    assert cards.places.cards == dot.places(SEED).cards
    assert cards.marked in find_sets(dot.places(SEED).cards)
    lesson.look_at(999)
    lesson.move(-1)
    assert lesson.screen.dots.chosen < 100


def test_from_one_turn_s_dot_to_the_next_nine_cards_stay_put(lesson):
    dots = lesson.at("play_one_game").dots.dots
    index = next(n for n, dot in enumerate(dots) if n and dot.sets)
    seen = []
    for dot in (index, index + 1):
        lesson.look_at(dot)
        seen.append(lesson.screen.cards[0].places.spots)
    assert sum(a is not None and a == b for a, b in zip(*seen, strict=True)) == 9


@pytest.mark.parametrize(("guess", "full"), [(0, 1 / 3), (4, 0.1)])
def test_the_bars_make_room_for_a_wild_guess(lesson, guess, full):
    lesson.at("guess_how_often")
    lesson.choose(guess)
    assert lesson.at("play_result").bars.full == full


def test_the_long_run_of_deals(lesson):
    screen = lesson.at("fresh_result")
    assert screen.text == (
        "In 2,000,000 deals, 32 in every 1,000 had no set, which is 3.2%.\n"
        "So the rule book is not far out."
    )
    assert figures(screen) == [("1 in 31", "fresh deals have no set", FRESH)]
    assert [bar[0] for bar in bars(screen)] == ["The rule book says", "Fresh deal"]
    with_estimate(lesson, Measure.NO_SET_FRESH, 0.04)
    assert lesson.screen.text.endswith("That is not what the rule book says.")


def test_the_game_that_plays_by_itself_takes_sets_and_leaves_the_rest_in_place(lesson):
    first = lesson.at("guess_in_play")
    for _ in range(22):
        (before,) = lesson.screen.cards
        lesson.play_on()
        (after,) = lesson.screen.cards
        lesson.play_on()
        pairs = zip(before.places.spots, after.places.spots, strict=True)
        changed = {old: new for old, new in pairs if old != new}
        assert is_set(*before.marked)
        assert (set(changed), set(changed.values())) == (set(before.marked), after.places.new)
    assert lesson.screen == first


def test_playing_counts_again(lesson):
    assert {dot.trial for dot in lesson.at("play_one_game").dots.dots} == {0}
    screen = lesson.at("play_a_thousand")
    played, dealt = (
        [dot.sets for dot in dots].count(0)
        for dots in (measurements().turn_dots, measurements().deal_dots)
    )
    assert figures(screen) == [(str(played), "out of 1,000 layouts had no set", PLAYED)]
    assert f"fresh deals got {dealt} crosses" in screen.text
    assert bars(screen)[1:] == [
        ("Fresh deal", 0.032, "1 in 31", FRESH),
        ("During a game", played / 1000, f"{played} in 1,000", PLAYED),
    ]


@pytest.mark.parametrize("name", ["play_result", "say_why", "tell_why"])
def test_the_two_headline_figures(lesson, name):
    assert figures(lesson.at(name)) == [
        ("1 in 31", "fresh deals have no set", FRESH),
        ("1 in 15", "layouts in a game have no set", PLAYED),
    ]


def test_twice_as_often_is_said_only_if_it_was_found(lesson):
    screen = lesson.at("play_result")
    assert screen.headline == "In a game, you get stuck twice as often"
    assert "In 100,000 games, 66 layouts in 1,000 had no set, instead of 32." in screen.text
    assert bars(screen)[-1] == ("During a game", 0.066, "1 in 15", PLAYED)
    with_estimate(lesson, Measure.NO_SET_IN_PLAY, 0.0775)
    assert lesson.screen.headline == "In a game, you get stuck 2.4 times as often"


@pytest.mark.parametrize("seed", range(15))
def test_the_examples_are_what_the_sentences_say_for_any_seed(seed):
    examples = Examples(seed)
    assert (len(examples.without_a_set), find_sets(examples.without_a_set)) == (12, [])
    move = examples.spoiling_move
    broken = [[move.before.spots[place] for place in places] for places in move.broken]
    assert set(map(frozenset, find_sets(move.before.cards))) == set(
        map(frozenset, [move.taken, *broken])
    )
    gaps = [[move.left.spots[place] is None for place in places] for places in move.broken]
    assert gaps == [[True, False, False]] * 2
    assert (len(move.left.cards), find_sets(move.left.cards)) == (9, [])
    assert set(move.refilled.cards) - move.refilled.new == set(move.left.cards)
    counts = [(len(each.cards), bool(find_sets(each.cards))) for each in examples.stuck_twice]
    assert counts == [(12, False), (15, True), (12, False)]


def test_taking_a_set_breaks_the_others(lesson):
    (before,) = lesson.at("guess_what_is_left").cards
    assert before.joined == tuple(find_sets(before.places.cards))
    screen = lesson.at("take_the_set")
    assert set(screen.cards[0].places.cards) == set(before.places.cards) - set(before.marked)
    assert len(screen.cards[0].broken) == 2
    assert figures(screen) == [("0", "sets in the nine leftovers", PLAYED)]


def test_leftovers_lie_beside_fresh_cards_with_their_sets_drawn_in(lesson):
    asked = lesson.at("guess_which_nine").cards
    assert [(cards.caption, cards.joined) for cards in asked] == [
        ("Nine fresh cards", ()),
        ("Nine leftovers", ()),
    ]
    screen = lesson.at("fewer_sets")
    assert [cards.places for cards in screen.cards] == [cards.places for cards in asked]
    assert [cards.caption for cards in screen.cards] == [
        "These fresh cards: 1 set",
        "These leftovers: no set",
    ]
    assert figures(screen) == [
        ("1.06", "sets in nine fresh cards, on average", FRESH),
        ("0.67", "sets in nine leftovers, on average", PLAYED),
    ]
    totals = [0, 0]
    for _ in range(150):
        lesson.deal_again()
        for side, cards in enumerate(lesson.screen.cards):
            assert len(cards.places.cards) == 9
            assert cards.joined == tuple(find_sets(cards.places.cards))
            totals[side] += len(cards.joined) / 150
    assert totals == pytest.approx([1.06, 0.67], abs=0.18)


def test_how_often_nine_cards_hold_no_set(lesson):
    screen = lesson.at("often_none")
    assert figures(screen) == [
        ("30%", "of fresh nines have no set", FRESH),
        ("50%", "of leftover nines have no set", PLAYED),
    ]
    assert [(heap.title, heap.layouts, heap.no_sets) for heap in screen.heaps] == [
        ("Nine fresh cards, 100 times", 100, 30),
        ("Nine leftovers, 100 times", 100, 50),
    ]


def test_refilled_layouts_are_bad_and_those_left_from_fifteen_are_worse(lesson):
    rows = [
        ("Fresh deal", 0.032, "3.2%", FRESH),
        ("9 left + 3 new", 0.051, "5.1%", PLAYED),
        ("12 left from 15", pytest.approx(0.3, abs=0.004), "30%", PLAYED),
    ]
    refill, worse = lesson.at("refill"), lesson.at("worse_still")
    assert (bars(refill), figures(refill)) == (
        rows[:2],
        [("5.1%", "of such layouts have no set", PLAYED)],
    )
    assert (bars(worse), figures(worse)) == (rows, [("30%", "of such layouts have no set", PLAYED)])
    assert all(each.bars.full == each.bars.bars[-1].share for each in (refill, worse))
    assert len(refill.cards[0].places.new) == 3
    (fifteen,) = lesson.at("guess_from_fifteen").cards
    assert is_set(*fifteen.marked)
    assert set(fifteen.places.cards) - set(fifteen.marked) == set(worse.cards[0].places.cards)
    assert figures(lesson.at("get_stuck")) == [("0", "sets in these 12 cards", PLAYED)]


def test_the_three_parts_add_up_to_the_figure_of_step_3(lesson):
    assert [heap.no_sets for heap in lesson.at("guess_which_kind").heaps] == [0, 0, 0, 0]
    screen = lesson.at("add_up")
    assert [(heap.title, *heap.notes, heap.layouts, heap.no_sets) for heap in screen.heaps] == [
        ("Opening deal", "44 layouts", "3.2% have no set", 44, 1),
        ("9 left + 3 new", "893 layouts", "5.1% have no set", 893, 46),
        ("12 left from 15", "63 layouts", "30% have no set", 63, 19),
        ("All together", "1,000 layouts", "6.6% have no set", 66, 66),
    ]
    assert [heap.topic for heap in screen.heaps] == [FRESH, PLAYED, PLAYED, PLAYED]
    assert [figure.text for figure in screen.figures] == ["1", "46", "19", "66"]
    assert screen.headline == "Together: 66 in 1,000, which is 1 in 15"
    assert "only 32 crosses" in screen.text
    with_estimate(lesson, Measure.NO_SET_IN_PLAY, 0.0667)
    *parts, total = (int(figure.text) for figure in lesson.screen.figures)
    assert sum(parts) == total == 67
    assert "67 layouts in 1,000" in lesson.at("play_result").text


def test_the_story_is_one_turn_in_order(lesson):
    told = [
        (cards.caption, len(cards.places.cards), len(cards.marked), len(cards.places.new))
        for cards in lesson.at("tell_why").cards
    ]
    assert told == [
        ("Sets get taken", 12, 3, 0),
        ("Leftovers stay", 9, 0, 0),
        ("Only three are new", 12, 0, 3),
    ]


@pytest.mark.parametrize(
    ("asks", "tells", "best"),
    [
        ("guess_how_often", "fresh_result", "1 in 30"),
        ("guess_in_play", "play_result", "More often"),
        ("guess_what_is_left", "take_the_set", "no set"),
        ("guess_which_nine", "fewer_sets", "Fresh cards"),
        ("guess_from_fifteen", "worse_still", "30%"),
        ("guess_which_kind", "add_up", "9 left + 3 new"),
    ],
)
def test_each_guess_is_answered(lesson, asks, tells, best):
    assert lesson.at(tells).aside == ""
    options = lesson.at(asks).question.options
    assert best in options
    for index, option in enumerate(options):
        lesson.at(asks)
        lesson.choose(index)
        lesson.choose(len(options))
        assert lesson.guess == index
        verdict = "Well done!" if option == best else f"The best answer was “{best}”."
        assert lesson.at(tells).aside == f"You said “{option}”. {verdict}"


def test_nothing_is_claimed_until_the_simulation_bears_it_out(lesson):
    early = Lesson(SEED)
    assert early.screen.headline == "What makes three cards a set?"
    early.go_to(*PLACES["fewer_sets"])
    assert (early.screen.headline, early.screen.figures) == ("Counting…", ())
    with_estimate(lesson, Measure.SETS_IN_LEFTOVERS, 1.2)
    assert lesson.at("fewer_sets").headline == "Counting…"


def test_a_lesson_comes_back_from_json(lesson):
    lesson.pick(lesson.at("find_one").cards[0].places.cards[4])
    lesson.at("guess_how_often")
    lesson.choose(1)
    lesson.at("fewer_sets")
    lesson.deal_again()
    again = reopened(lesson)
    assert again.screen == lesson.screen
    assert all(again.at(name) == lesson.at(name) for name in PLACES)


@pytest.mark.parametrize(
    "damage",
    [
        {"seed": None},
        {"seed": -1},
        {"step": 6},
        {"part": "0"},
        {"guesses": []},
        {"guesses": {"how-often": 1.5}},
        {"picked": "nonsense"},
        {"picked": 3},
        {"pair": -1},
    ],
)
def test_a_damaged_lesson_is_refused(lesson, damage):
    with pytest.raises(DAMAGE):
        from_json(Lesson, {**as_json(lesson), **damage})
