import pytest

from puzzlelab.common.errors import InputError
from puzzlelab.storage.pack_files import check_places, key_beside, write_together


def test_the_key_lies_beside_the_sheets_and_trying_leaves_nothing(tmp_path):
    sheets = tmp_path / "7B.pdf"
    check_places(sheets, key := key_beside(sheets))
    assert (key, list(tmp_path.iterdir())) == (tmp_path / "7B-key.pdf", [])


def test_places_that_will_not_do_are_named(tmp_path):
    sheets, same = tmp_path / "7B.pdf", tmp_path / "7b.pdf"
    with pytest.raises(InputError) as one_file:
        check_places(sheets, same)
    assert str(one_file.value) == f"The sheets and the key need a file each, but both are {same}."
    with pytest.raises(IsADirectoryError) as folder:
        check_places(sheets, tmp_path)
    assert (folder.value.filename, folder.value.strerror) == (str(tmp_path), "Is a directory")


def test_the_sheets_stay_as_they_were_unless_the_key_is_written_too(tmp_path):
    sheets, key, lost = (tmp_path / name for name in ("a.pdf", "key.pdf", "gone/key.pdf"))
    list(write_together({sheets: b"old", key: b"old key"}))
    with pytest.raises(FileNotFoundError) as caught:
        list(write_together({sheets: b"new", lost: b"new key"}))
    assert caught.value.filename == str(lost)
    assert {each: each.read_bytes() for each in tmp_path.iterdir()} == {
        sheets: b"old",
        key: b"old key",
    }
