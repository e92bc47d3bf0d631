import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlelab.common.errors import InputError
from puzzlelab.countdown.notation import parse_puzzle
from puzzlelab.countdown.solving.entry import TARGET, FieldError, TypedPuzzle, is_puzzle
from puzzlelab.countdown.solving.model import SolveModel

FAMOUS = TypedPuzzle.of((25, 50, 75, 100, 3, 6), 952)


def typed(keys, place=0, entry=FAMOUS):
    """As a field does it: the first key replaces the number, and so does the first after a move."""
    text = ""
    for key in keys:
        entry = entry.typed(place, text := text + key)
        if entry.cursor != place or entry.texts[place] != text:
            place, text = entry.cursor, ""
    return entry


def asked(entry):
    model = SolveModel(FAMOUS)
    model.entry = entry
    model.ask()
    return model.question.tiles, model.question.target


@pytest.mark.parametrize(
    "line",
    [
        "1 3 7 10 25 50 765",
        "1, 3, 7, 10, 25, 50 -> 765",
        "1 2 3 4 5 6 7 8 = 999",
        "1, 2, 3, 4, 5, 6, 7, 8 999 ",
        "1 2 3 4 5 6 7 8 9 10 11 ",
        "3 3 8 8 24",
        "3  3 8 8 => 24",
        "12 1 2=4",
        "12 1 2: 4",
        "12 1 2→4",
        "12,1,2=4",
        "12,1,2,4",
        "12 1,2,4",
        "A 5 J K = 24",
        "a 5 j q 24",
        "3、8、8、9=24",
        "1e6 2 3 = 1e6",
        "5 7 = 1,000,000",
        "R06: 100, 10, 9, 8, 2, 6. Target: 840.",
        "Round 6: 100 10 9 8 2 6 = 840",
        "Target: 840 Numbers: 100 10 9 8 2 6",
    ],
)
def test_a_line_typed_straight_through_is_read_as_the_commands_read_it(line):
    assert asked(typed(line)) == parse_puzzle(line)


@given(st.lists(st.integers(1, 40), min_size=2, max_size=11), st.sampled_from([" ", ", ", "; "]))
def test_any_round_replaces_the_last_however_many_tiles_it_has(numbers, gap):
    assert asked(typed(gap.join(map(str, numbers)))) == (tuple(numbers[:-1]), numbers[-1])


@given(st.text("0123456789 ,.=:->AKxe", max_size=30), st.sampled_from([0, 2, 5, TARGET]))
def test_any_keys_give_a_puzzle_or_a_message_about_a_field_on_screen(keys, place):
    model = SolveModel(FAMOUS)
    model.entry = typed(keys, place)
    try:
        model.ask()
    except FieldError as error:
        places = [error.place]
    else:
        places = [model.entry.cursor]
    assert TARGET <= places[0] < len(model.entry.tiles) <= 10


@pytest.mark.parametrize(
    ("text", "tile"),
    [("1,250", 1250), ("12,500", 12_500), ("1.250", 1250), ("1\u202f250", 1250), ("1e6", 10**6)],
)
@pytest.mark.parametrize("place", [0, 3])
def test_a_grouped_number_is_one_tile(text, tile, place):
    tiles = [25, 50, 75, 100, 3, 6]
    tiles[place] = tile
    assert not is_puzzle(text, place)
    assert asked(typed(text, place)) == (tuple(tiles), 952)
    assert asked(typed(f"{text} 7 {text} 9")) == ((tile, 7, tile), 9)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2.5", "not '2.5'"),
        ("2,5", "not '2,5'"),
        ("<i>", "'<i>'"),
        ("-4", "not -4"),
        ("1,250,125", "not 1,250,125"),
    ],
)
def test_what_is_no_tile_is_named_with_its_place(text, cause):
    with pytest.raises(FieldError, match=cause) as raised:
        asked(typed(text, 2))
    assert raised.value.place == 2


def test_one_number_is_no_puzzle():
    with pytest.raises(InputError, match="one number"):
        TypedPuzzle.parse("1,250")


def test_an_edit_that_does_not_start_a_round_leaves_the_other_fields():
    assert typed("7 8 ", 1).texts == ["25", "7", "8", "100", "3", "6", "952"]
    assert typed("  9").texts == ["25", "50", "9", "100", "3", "6", "952"]
    assert typed("=24").texts == ["25", "50", "75", "100", "3", "6", "24"]
    assert typed("7=24", 2).texts == ["25", "50", "7", "24"]
    assert asked(typed("1 000", TARGET)) == ((25, 50, 75, 100, 3, 6), 1000)


def test_a_blank_tile_does_not_count_and_a_blank_target_is_missed():
    assert asked(FAMOUS.edited(1, "")) == ((25, 75, 100, 3, 6), 952)
    with pytest.raises(FieldError, match="target is missing") as raised:
        asked(FAMOUS.edited(TARGET, ""))
    assert raised.value.place == TARGET


def test_spaces_separate_in_a_tile_where_no_tile_is_so_large():
    assert [is_puzzle("25 100 952", place) for place in (0, TARGET)] == [True, False]
