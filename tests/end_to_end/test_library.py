"""The public functions, given what programs really give them."""

import pickle
import subprocess
import sys

import numpy as np
import pytest

from puzzlelab import countdown, setgame
from puzzlelab.countdown import result_of, solve
from puzzlelab.setgame import Card, InputError

FAMOUS = [25, 50, 75, 100, 3, 6]


@pytest.mark.parametrize("kind", [np.uint8, np.int16, np.uint32, np.int64, np.uint64])
def test_numpy_integers_give_what_python_s_do(kind):
    tiles, target = np.array(FAMOUS, kind), kind(203)
    assert result_of(solve(tiles, target, limit=kind(99))) == result_of(
        solve(FAMOUS, 203, limit=99)
    )
    assert countdown.check("100 + 75 + 25", tiles, target).reason == (
        "That makes 200, which is 3 from 203."
    )
    for work in (
        lambda given: countdown.target_map(given, range(900, 960)),
        lambda given: countdown.solve_chains(given[:4], 250),
    ):
        assert result_of(work(tiles)) == result_of(work(FAMOUS))
    assert type(Card(*np.array([2, 1, 0, 2], kind)).number) is int


def test_cards_may_be_given_as_text_or_as_features():
    codes = ["3R=0", "2R=S", "1R=D"]
    cards = setgame.parse_cards(codes)
    assert cards == setgame.parse_cards(cards) == ((2, 0, 2, 0), (1, 0, 2, 1), (0, 0, 2, 2))
    for layout in (codes, " ".join(codes), np.array(cards), iter(cards)):
        assert setgame.find_sets(layout) == [cards]
    assert setgame.is_set(*codes)
    assert setgame.third_card("three red striped ovals", (1, 0, 2, 1)) == cards[2]
    assert pickle.loads(pickle.dumps(cards[0])).name() == "three red striped ovals"


def test_an_answer_may_be_a_number_or_a_solution():
    assert countdown.check(100, FAMOUS, 103).points == 7
    assert countdown.check(952, FAMOUS, 952).reason == "There is no tile 952."
    assert countdown.check(result_of(solve(FAMOUS, 952)).solutions[0], FAMOUS, 952).points == 10


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Card(-1, 0, 0, 0), "from 0 to 2, not -1"),
        (lambda: setgame.DECK[0]._replace(shape=3), "not 3"),
        (lambda: setgame.find_sets(12), "must be a list"),
        (lambda: setgame.is_set(1, 2, 3), "'1' is not one card"),
        (lambda: setgame.parse_cards(None), "must be a list"),
        (lambda: countdown.parse_puzzle([1, 2, 3]), "Give text"),
        (lambda: countdown.check(None, FAMOUS, 952), "Give text"),
        (lambda: solve("25 50", 75), "must be a list"),
        (lambda: solve(25, 75), "must be a list"),
        (lambda: solve(FAMOUS, "952"), "target must be a whole number"),
        (lambda: solve(np.array([2.5]), 5), "2.5"),
        (lambda: countdown.target_map(FAMOUS, [1, 2]), "as a range"),
        (lambda: countdown.target_map(FAMOUS, range(5)), "first target"),
    ],
)
def test_a_wrong_type_is_an_input_error(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_results_are_equal_only_if_they_are_the_same():
    searches = [result_of(solve(FAMOUS, target)) for target in (952, 952, 953)]
    assert searches[0] == searches[1] != searches[2]
    assert len({*searches}) == 2
    found = result_of(solve(FAMOUS, 600)).solutions
    assert found != found.simplest_first()
    maps = [result_of(countdown.target_map(tiles)) for tiles in (FAMOUS, FAMOUS, FAMOUS[1:])]
    assert maps[0] == maps[1] != maps[2]


def test_of_two_nearest_values_any_number_of_threads_gives_what_one_does():
    """The release gave this value on one thread, and either on two."""
    tiles, target = [57, 25, 38, 37, 14, 34, 28, 33], 48_887_538
    nearest = {result_of(solve(tiles, target, threads=n)).nearest for n in (1, *[2, 5, 8] * 5)}
    assert nearest == {48887580}


@pytest.mark.parametrize(
    ("leave", "status"), [("break", 0), ("raise SystemExit(3)", 3), ("1 / 0", 1)]
)
def test_a_script_that_leaves_a_big_search_exits(leave, status):
    script = (
        "from puzzlelab.countdown import solve\n"
        "work = solve(range(1, 11), 100, use_all=True)\n"
        "for search in work:\n"
        f"    if search.solutions: {leave}\n"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert (done.returncode, done.stderr.count(b"Traceback")) == (status, status == 1)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces this limit")
def test_running_out_of_memory_is_one_line():
    command = ["sh", "-c", 'ulimit -v 300000; exec "$@"', "sh", sys.executable, "-m", "puzzlelab"]
    hungry = ["countdown", "solve", "43 47 53 59 61 67 71 73 79 83 100"]
    done = subprocess.run([*command, *hungry], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (
        1,
        "puzzlelab: There is not enough memory for this. Close other programs, and try again.\n",
    )
