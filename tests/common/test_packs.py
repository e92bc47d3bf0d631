from dataclasses import dataclass, replace

import pytest

from puzzlelab.common.errors import InputError
from puzzlelab.common.packs import Pack, usual_paper
from puzzlelab.common.roster import Group, Roster
from puzzlelab.common.work import result_of
from puzzlelab.storage.pack_files import write_together


@dataclass(frozen=True)
class Numbers:
    """A game with only so many puzzles: its seeds, plus 1,000 for each level."""

    kinds: int
    per_page: int
    listed: int = 0
    level: int | None = None

    def at_level(self, level):
        return replace(self, level=level)

    def puzzles(self, seed, count):
        first = seed + 1000 * (self.level or 0)
        for found in range(min(count, self.kinds) + 1):
            yield tuple(range(first, first + found))


MIXED = Roster((Group(2, 1, ("Ann",)), Group(1, 3), Group(1, 1, ("Bo",))))


def puzzles(pack, count=None):
    return [sheet.puzzles for sheet in result_of(pack.draw(count))]


def test_groups_share_one_run_of_numbers_and_a_level_never_repeats_itself():
    pack = Pack(Numbers(99, 2), MIXED, 10)
    assert puzzles(pack, 1) == [(1010, 1011)]
    assert puzzles(pack) == [(1010, 1011), (1012, 1013), (3010, 3011), (1014, 1015)]
    assert pack.handouts == [(1, "Ann"), (2, ""), (3, ""), (4, "Bo")]
    assert [sheet.mark for sheet in result_of(pack.draw())] == ["A", "A", "C", "A"]


def test_the_same_sheet_goes_to_all_of_a_group():
    pack = Pack(Numbers(99, 2), MIXED, 10, same=True)
    assert puzzles(pack) == [(1010, 1011), (3010, 3011), (1012, 1013)]
    assert pack.handouts == [(1, "Ann"), (1, ""), (2, ""), (3, "Bo")]


def test_a_list_is_dealt_round_the_class_or_given_whole_to_each():
    listed = Numbers(5, 2, listed=5)
    pack = Pack(listed, Roster.of(4), 0)
    assert (puzzles(pack), pack.shortfall) == ([(0, 1), (2, 3), (4,)], "")
    assert [sheet.first for sheet in result_of(pack.draw())] == [1, 3, 5]
    assert [each.sheet for each in pack.handouts] == [1, 2, 3, 1]
    whole = Pack(listed, Roster.of(2), 0, same=True)
    assert [each.sheet for each in whole.handouts] == [1, 2, 3, 1, 2, 3]
    assert Pack(listed, Roster.of(1), 0).shortfall.endswith("the list's last 3 rounds.")
    with pytest.raises(InputError, match="pages must be from 1 to 2,000, not 2,200"):
        Pack(Numbers(11, 1, listed=11), Roster.of(200), 0, same=True)


def test_puzzles_that_run_out_come_round_again_but_not_on_one_sheet():
    sheets = puzzles(Pack(Numbers(4, 3), Roster.of(20), 0))
    assert ([len(set(sheet)) for sheet in sheets], len(set(sheets)) > 5) == ([3] * 20, True)
    assert puzzles(Pack(Numbers(4, 3), Roster.of(9), 0)) == sheets[:9]
    with pytest.raises(InputError, match="Only 2 different puzzles of this kind turned up"):
        puzzles(Pack(Numbers(2, 3), Roster.of(1), 0))


@pytest.mark.parametrize(
    ("territory", "environment", "paper"),
    [
        ("CA", {}, "letter"),
        ("MX", {"LANG": "C.UTF-8"}, "letter"),
        ("LR", {}, "a4"),
        ("GB", {"LANG": "fr_CA.UTF-8"}, "letter"),
        ("US", {"LANG": "en_US.UTF-8", "LC_PAPER": "de_DE@euro"}, "a4"),
        ("GB", {"LC_ALL": "es_MX", "LC_PAPER": "en_GB"}, "letter"),
        ("GB", {"LC_ALL": "C", "LC_PAPER": "es_CL.UTF-8"}, "letter"),
    ],
)
def test_paper_is_that_of_the_territory(territory, environment, paper):
    assert usual_paper(territory, environment) == paper


def test_sheets_are_not_replaced_when_their_key_cannot_be(tmp_path):
    sheets, key = tmp_path / "sheets.pdf", tmp_path / "gone" / "key.pdf"
    sheets.write_bytes(b"old")
    with pytest.raises(FileNotFoundError) as raised:
        list(write_together({sheets: b"new", key: b"new"}))
    assert raised.value.filename == str(key)
    assert (list(tmp_path.iterdir()), sheets.read_bytes()) == ([sheets], b"old")
