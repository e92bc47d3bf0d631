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
def test_a_screen_has_two_short_lines_no_jargon_and_one_form_of_a_chance(lesson, name):
    screen = lesson.at(name)
    assert len(screen.headline) <= 45
    assert [len(line) <= 75 for line in screen.text.splitlines()] == [True, True]
    assert not re.search("odds|booklet|trial|ratio|NoSet|seed|:1", screen.headline + screen.text)
    assert not re.search(r"%|\bout of|in every|([02-9]|\d1) in \d", repr(screen))


def test_thousands_are_written_in_the_user_s_own_way(lesson):
    use_localisation(Localisation(number=lambda number, places: f"{number:_.{places}f}"))
    said = "".join(repr(lesson.at(name)) for name in PLACES)
    assert "1_000" in said
    assert ",000" not in said


@pytest.mark.parametrize("step", range(6))
def test_each_step_asks_before_it_tells(lesson, step):
    lesson.go_to(step)
    assert "?" in lesson.screen.text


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
    assert figures(screen) == [(str(none), "deals had no set", FRESH)]
    counted = {1: "never so far", 10: "never so far", 100: "1 in 33", 1000: "1 in 42"}[deals]
    assert bars(screen) == [
        ("Your guess", 0.01, "1 in 100", PLAIN),
        ("The rule book says", 0.029, "1 in 34", PLAIN),
        (f"After {deals:,} {'deal' if deals == 1 else 'deals'}", none / deals, counted, FRESH),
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
    assert lesson.at("deal_ten").bars.full == full


def test_the_long_run_of_deals(lesson):
    screen = lesson.at("fresh_result")
    assert screen.text == (
        "After 2,000,000 deals, the answer has settled at 1 in 31.\n"
        "So the rule book is not far out."
    )
    assert figures(screen) == [("1 in 31", "fresh deals have no set", FRESH)]
    assert [bar[0] for bar in bars(screen)] == ["The rule book says", "Fresh deal"]
    with_estimate(lesson, Measure.NO_SET_FRESH, 0.035)
    assert lesson.screen.headline == "Counting…"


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
    assert [dot.sets for dot in screen.dots.dots].count(0) == 49
    assert figures(screen) == [("49", "layouts had no set", PLAYED)]
    assert "about 32 crosses" in screen.text
    assert bars(screen) == [
        ("Fresh deal", 0.032, "1 in 31", FRESH),
        ("After 1,000 layouts", 0.049, "1 in 20", PLAYED),
    ]


@pytest.mark.parametrize("name", ["play_result", "say_why", "tell_why"])
def test_the_two_headline_figures(lesson, name):
    assert figures(lesson.at(name)) == [
        ("1 in 31", "fresh deals have no set", FRESH),
        ("1 in 16", "layouts in a game have no set", PLAYED),
    ]


def test_twice_as_often_is_said_only_if_it_was_found(lesson):
    screen = lesson.at("play_result")
    assert screen.headline == "In a game, you get stuck about twice as often"
    assert "played 100,000 games" in screen.text
    assert bars(screen)[-1] == ("During a game", 0.062, "1 in 16", PLAYED)
    with_estimate(lesson, Measure.NO_SET_IN_PLAY, 0.0775)
    assert lesson.screen.headline == "Counting…"


@pytest.mark.parametrize("seed", range(15))
def test_the_examples_are_what_the_sentences_say_for_any_seed(seed):
    examples = Examples(seed)
    assert (len(examples.without_a_set), find_sets(examples.without_a_set)) == (12, [])
    moves = examples.three_moves
    assert [move.taken for move in moves] == find_sets(moves[0].before.cards)
    assert [len(find_sets(move.left.cards)) for move in moves] == [0, 1, 1]
    for move in moves:
        assert set(move.left.cards) == set(move.before.cards) - set(move.taken)
        assert set(move.refilled.cards) - move.refilled.new == set(move.left.cards)
        assert len(move.refilled.cards) == 12
    counts = [(len(each.cards), bool(find_sets(each.cards))) for each in examples.stuck_twice]
    assert counts == [(12, False), (15, True), (12, False)]


@pytest.mark.parametrize(
    ("taking", "notes", "left"),
    [
        (0, [("Taken", 3), ("Broken", 2), ("Broken", 2)], ("0", "sets are left")),
        (1, [("Broken", 2), ("Taken", 3), ("Still a set", 3)], ("1", "set is left")),
        (2, [("Broken", 2), ("Still a set", 3), ("Taken", 3)], ("1", "set is left")),
    ],
)
def test_any_of_three_sets_can_be_taken(lesson, taking, notes, left):
    lesson.at("guess_what_is_left")
    lesson.take(taking)
    lesson.take(3)
    (before,), offered = lesson.screen.cards, lesson.screen.offered
    assert [each.places.cards for each in offered] == find_sets(before.places.cards)
    assert [each.places.cards for each in offered if each.chosen] == [before.marked]
    assert f"take set {'XYZ'[taking]}," in lesson.screen.text
    screen = lesson.at("take_the_set")
    assert set(screen.cards[0].places.cards) == set(before.places.cards) - set(before.marked)
    assert [(each.note, len(each.places.cards)) for each in screen.offered] == notes
    assert figures(screen) == [(*left, PLAYED)]


def test_a_guess_is_judged_only_by_the_set_that_it_was_about(lesson):
    lesson.at("guess_what_is_left")
    lesson.choose(0)
    assert lesson.at("take_the_set").aside.startswith("You said “no set”. Well done!")
    lesson.take(1)
    assert "You said" not in lesson.screen.aside


def test_leftovers_lie_beside_fresh_cards_with_their_sets_laid_out(lesson):
    asked = lesson.at("guess_which_nine").cards
    assert [(cards.caption, cards.sets) for cards in asked] == [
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
        ("0.72", "sets in nine leftovers, on average", PLAYED),
    ]
    totals = [0, 0]
    for _ in range(150):
        lesson.deal_again()
        for side, cards in enumerate(lesson.screen.cards):
            assert len(cards.places.cards) == 9
            assert cards.sets == tuple(find_sets(cards.places.cards))
            totals[side] += len(cards.sets) / 150
    assert totals == pytest.approx([1.06, 0.72], abs=0.18)


def test_how_often_nine_cards_hold_no_set(lesson):
    screen = lesson.at("often_none")
    assert figures(screen) == [
        ("1 in 3", "groups hold no set, roughly", FRESH),
        ("1 in 2", "groups hold no set, roughly", PLAYED),
    ]
    assert [(heap.title, heap.layouts, heap.no_sets) for heap in screen.heaps] == [
        ("Nine fresh cards, 100 times", 100, 30),
        ("Nine leftovers, 100 times", 100, 48),
    ]


def test_refilled_layouts_are_bad_and_those_left_from_fifteen_are_worse(lesson):
    rows = [
        ("Fresh deal", 0.032, "1 in 31", FRESH),
        ("9 left + 3 new", 0.049, "1 in 20", PLAYED),
        ("12 left from 15", pytest.approx(0.2825, abs=0.004), "1 in 3.5", PLAYED),
    ]
    refill, worse = lesson.at("refill"), lesson.at("worse_still")
    assert (bars(refill), figures(refill)) == (
        rows[:2],
        [("1 in 20", "such layouts have no set", PLAYED)],
    )
    assert (bars(worse), figures(worse)) == (
        rows,
        [("1 in 3.5", "such layouts have no set", PLAYED)],
    )
    assert all(each.bars.full == each.bars.bars[-1].share for each in (refill, worse))
    assert len(refill.cards[0].places.new) == 3
    (fifteen,) = lesson.at("guess_from_fifteen").cards
    assert is_set(*fifteen.marked)
    assert set(fifteen.places.cards) - set(fifteen.marked) == set(worse.cards[0].places.cards)
    gap = [bar.text for bar in lesson.at("get_stuck").bars.bars]
    assert gap == ["1 in 31", "1 in 20", "1 in 16"]


def test_the_three_parts_add_up_to_the_figure_of_step_3(lesson):
    assert [heap.no_sets for heap in lesson.at("guess_which_kind").heaps] == [0, 0, 0, 0]
    screen = lesson.at("add_up")
    assert [(heap.title, *heap.notes, heap.layouts, heap.no_sets) for heap in screen.heaps] == [
        ("Opening deal", "44 layouts", "No set: 1 in 31", 44, 1),
        ("9 left + 3 new", "897 layouts", "No set: 1 in 20", 897, 44),
        ("12 left from 15", "59 layouts", "No set: 1 in 3.5", 59, 17),
        ("All together", "1,000 layouts", "No set: 1 in 16", 62, 62),
    ]
    assert [heap.topic for heap in screen.heaps] == [FRESH, PLAYED, PLAYED, PLAYED]
    assert [figure.text for figure in screen.figures] == ["1", "44", "17", "62"]
    assert screen.headline == "Together, they make 1 in 16"
    assert "only 32 crosses" in screen.text
    with_estimate(lesson, Measure.NO_SET_IN_PLAY, 0.0627)
    *parts, total = (int(figure.text) for figure in lesson.screen.figures)
    assert sum(parts) == total == 63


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
        ("guess_from_fifteen", "worse_still", "1 in 3"),
        ("guess_which_kind", "add_up", "9 left + 3 new"),
    ],
)
def test_each_guess_is_answered(lesson, asks, tells, best):
    assert "You said" not in lesson.at(tells).aside
    options = lesson.at(asks).question.options
    assert best in options
    for index, option in enumerate(options):
        lesson.at(asks)
        lesson.choose(index)
        lesson.choose(len(options))
        assert lesson.guess == index
        verdict = "Well done!" if option == best else f"The best answer was “{best}”."
        assert lesson.at(tells).aside.splitlines()[0] == f"You said “{option}”. {verdict}"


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
    lesson.at("take_the_set")
    lesson.take(2)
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
        {"taking": 3},
    ],
)
def test_a_damaged_lesson_is_refused(lesson, damage):
    with pytest.raises(DAMAGE):
        from_json(Lesson, {**as_json(lesson), **damage})
