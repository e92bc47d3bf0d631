from dataclasses import dataclass

import pytest

from puzzlelab.common.errors import InputError
from puzzlelab.common.packs import Pack, usual_paper
from puzzlelab.common.seeds import LARGEST_SEED
from puzzlelab.common.work import result_of
from puzzlelab.storage.pack_files import write_together


@dataclass
class Remainder:
    seed: int
    identity: int


@dataclass
class Remainders:
    """A game that has only so many puzzles, each of which comes up twice running."""

    kinds: int
    per_page: int

    def draw(self, seed):
        yield None
        yield Remainder(seed, seed // 2 % self.kinds)


def seeds(pack):
    return [[each.seed for each in sheet.exercises] for sheet in result_of(pack.draw())]


def test_seeds_count_up_from_the_first_and_pass_over_repeats():
    assert seeds(Pack(Remainders(99, 2), 2, 100)) == [[100, 102], [104, 106]]
    assert seeds(Pack(Remainders(99, 2), 30, 100, same=True)) == [[100, 102]]
    assert seeds(Pack(Remainders(99, 2), 1, LARGEST_SEED)) == [[LARGEST_SEED, 0]]


def test_puzzles_that_run_out_come_round_again_but_not_on_one_sheet():
    sheets = result_of(Pack(Remainders(4, 3), 20, 0).draw())
    assert [len({each.identity for each in sheet.exercises}) for sheet in sheets] == [3] * 20
    with pytest.raises(InputError, match="Only 2 different puzzles of this kind turned up"):
        seeds(Pack(Remainders(2, 3), 1, 0))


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
