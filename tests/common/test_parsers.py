"""What holds for every parser. The examples are seeded, in conftest.py."""

from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlelab.common.errors import InputError
from puzzlelab.common.numerals import parse_number
from puzzlelab.countdown import Expression, check, parse_puzzle
from puzzlelab.countdown.expression import pretty
from puzzlelab.countdown.notation import parse_numbers, parse_target_range
from puzzlelab.countdown.parser import parse_expression
from puzzlelab.countdown.search.chains import evaluate
from puzzlelab.setgame import DECK, parse_cards
from puzzlelab.setgame.notation import parse_sizes

PARSERS = {
    "number": partial(parse_number, name="It", low=-5, high=10**9),
    "numbers": parse_numbers,
    "puzzle": parse_puzzle,
    "range": partial(parse_target_range, most=1000),
    "answer": partial(check, tiles=[1, 2, 3], target=6, fractions=True),
    "eval": evaluate,
    "cards": parse_cards,
    "sizes": parse_sizes,
}
PIECES = [
    *"0123 +-*/x÷()[]=,.;:>'\n\u202f\u066c\u066b²½aKe#_",
    *("000", "250", "1e6", "target", "tiles", "R06", "to", "..", "3R=0", "red", "two", "ovals"),
]


@pytest.mark.parametrize("name", PARSERS)
@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join) | st.text(max_size=8))
def test_any_text_is_read_or_refused_in_one_line(name, text):
    reason = "read"
    try:
        PARSERS[name](text)
    except InputError as error:
        reason = str(error)
    assert reason.isprintable()


@pytest.mark.parametrize(
    "piece", [" ", "\n ", "-", "=", "1 ", "1,", "=1,", "(", "1:", "target ", ". "]
)
def test_no_parser_retraces_its_steps(piece, monkeypatch):
    """Nothing is timed: at this length, a parser that did would run for many minutes."""
    monkeypatch.setattr("puzzlelab.common.text.LONGEST_INPUT", 10**6)
    length = 200_000 if piece.isspace() or len(piece) == 1 else 5000
    for name in ("number", "puzzle", "range", "answer", "cards", "sizes"):
        with pytest.raises(InputError):
            PARSERS[name](f"1+1={piece * length}x")


@given(
    st.lists(st.integers(1, 10**6), min_size=1, max_size=10),
    st.integers(1, 10**9),
    st.sampled_from([" ", ", ", ";", "\t", "\r\n", "、 ", " | "]),
    st.sampled_from([" = ", "->", ": ", ". Target: ", " → "]),
    st.sampled_from(["", "Numbers: ", "R06: "]),
)
def test_a_written_puzzle_is_read_back(tiles, target, between, before_target, label):
    text = f"{label}{between.join(map(str, tiles))}{before_target}{target:,}"
    assert parse_puzzle(text) == (tuple(tiles), target)


tokens = st.recursive(
    st.integers(0, 10**7).map(lambda number: (number,)),
    lambda inner: st.builds(
        lambda a, b, sign: (*a, *b, sign), inner, inner, st.sampled_from("+-*/")
    ),
    max_leaves=8,
)


@given(tokens.map(Expression))
def test_a_written_expression_is_read_back(expression):
    for text in (str(expression), pretty(str(expression)), str(expression).replace(" ", "")):
        assert parse_expression(text) == expression


@given(
    st.lists(st.sampled_from(DECK), unique=True), st.sampled_from([" ", ",", "\n", "; "]), st.data()
)
def test_written_cards_are_read_back(cards, between, data):
    forms = st.sampled_from([str, lambda card: card.name(), lambda card: str(card).lower()])
    assert parse_cards(between.join(data.draw(forms)(card) for card in cards)) == tuple(cards)


@given(st.sets(st.integers(3, 21), min_size=1), st.sampled_from([" ", ",", ", "]))
def test_written_sizes_are_read_back(sizes, between):
    assert parse_sizes(between.join(map(str, sizes))) == tuple(sorted(sizes))
