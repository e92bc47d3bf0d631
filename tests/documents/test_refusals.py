import pytest

from puzzlelab.common.errors import InputError
from puzzlelab.documents.document import is_document, read_document

OURS = '{"format": "Puzzle Lab document", "format_version": '


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"format_version": 1, "tiles": 3, "target": 9}', "it is a damaged export"),
        ('{"format_version": 1}', "it holds no run, layout or puzzle"),
        ('{"format_version": 0}', "it is not a Puzzle Lab file"),
        (OURS + "0}", "its format_version is damaged"),
        (OURS + "99}", "a newer Puzzle Lab wrote it, in format 99"),
        (OURS + '1, "unsaved": 3}', "it is damaged"),
        (OURS + '1, "study": 3}', "its study is damaged"),
        (OURS + '1, "layout": 3}', "its layout is damaged"),
        (OURS + '1, "puzzle": 3}', "its puzzle is damaged"),
        (OURS + "\n,}", "it is damaged at line 2"),
    ],
)
def test_the_whole_sentence(tmp_path, text, cause):
    (file := tmp_path / "a.json").write_text(text, encoding="utf-8")
    with pytest.raises(InputError) as caught:
        read_document(file)
    assert str(caught.value) == f"Cannot open 'a.json': {cause}."


@pytest.mark.parametrize(
    ("name", "text", "meant"),
    [("a.JSON", "", True), ("a.puzzlelab", "", True), ("a.txt", " {", True), ("a.txt", "1", False)],
)
def test_a_document_is_told_by_its_name_or_its_start(tmp_path, name, text, meant):
    (file := tmp_path / name).write_text(text, encoding="utf-8")
    assert is_document(file) is meant
