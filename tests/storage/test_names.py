import openpyxl
import pytest

from puzzlelab.common.errors import InputError
from puzzlelab.common.roster import Pupil
from puzzlelab.storage.names import names_as_text, names_in_file, names_in_text


@pytest.mark.parametrize(
    "text",
    [
        "Zoé Lee\r\n\r\nBo Kim\n",
        "Zoé Lee，Bo Kim",
        "Name\nZoé Lee\nBo Kim",
        "Class 7B\nPupil name:\n1. Zoé Lee\n2. Bo Kim",
        "1\tZoé\tLee\n2\tBo\tKim",
        "Zoé,Lee\nBo,Kim",
        "\tStudent\tAge\n1\tZoé Lee\t11\n2\tBo Kim\t12",
        "Pupils\nSurname,First name,Email\nLee,Zoé,z@example.org\nKim,Bo,",
        "last_name,first_name\nLee,Zoé\nKim,Bo",
        "Nom;Prénom;Classe\nLee;Zoé;6e\nKim;Bo;6e\n;;",
        "Full name,First name,Surname\nZoé Lee,Zoé,Lee\nBo Kim,Bo,Kim",
        "Name,Preferred first name\nZoé Lee,Zoé\nBo Kim,Bo",
    ],
)
def test_names_as_they_are_pasted(text):
    assert names_in_text(text) == [Pupil("Zoé Lee"), Pupil("Bo Kim")]


@pytest.mark.parametrize("text", ['Name\n"Lee, Ann"\n"Kim, Bo"', "Name\nLee, Ann\nKim, Bo"])
def test_a_comma_may_stand_in_a_name(text):
    assert names_in_text(text) == [Pupil("Lee, Ann"), Pupil("Kim, Bo")]


@pytest.mark.parametrize("text", ["Ann\t3\nBo\t1", "Ann\tLee\tRed\nBo\tKim\tBlue"])
def test_columns_without_headings_are_not_guessed(text):
    with pytest.raises(InputError, match="unclear which cells of row 1"):
        names_in_text(text)


@pytest.mark.parametrize(
    "pupils", [[], [Pupil("Lee, Ann")], [Pupil("Name"), Pupil('"Bo"')], [Pupil("Ann", "3")]]
)
def test_names_come_back_from_their_text(pupils):
    assert names_in_text(names_as_text(pupils)) == pupils


def test_names_in_files(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Autumn term"])
    sheet = book.create_sheet("7B")
    for row in (["Name", "Level"], ["Zoé", 3]):
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    (tmp_path / "a.csv").write_bytes("Élève;Niveau\r\nZoé;3\r\n".encode("cp1252"))
    (tmp_path / "empty.txt").write_text("Name\n", encoding="utf-8")
    for name in ("a.xlsx", "a.csv"):
        assert names_in_file(tmp_path / name) == [Pupil("Zoé", "3")]
    with pytest.raises(InputError, match=r"'empty\.txt' holds no names"):
        names_in_file(tmp_path / "empty.txt")


@pytest.mark.parametrize(
    "text",
    ["- Ann\n• Bo", "1) Ann\n2) Bo", "1.\tAnn\n2.\tBo", "Ann；Bo", "Ann، Bo", "Team\nAnn\nBo"],
)
def test_bullets_numbers_and_separators_are_no_part_of_a_name(text):
    assert names_in_text(text) == [Pupil("Ann"), Pupil("Bo")]


def test_further_down_a_heading_word_is_a_name():
    assert names_in_text("Ann\nChild\nLevel") == [Pupil("Ann"), Pupil("Child"), Pupil("Level")]


def test_a_refusal_names_the_file_and_the_cause(tmp_path):
    def refusal(text):
        (tmp_path / "7B.txt").write_text(text, encoding="utf-8")
        with pytest.raises(InputError) as caught:
            names_in_file(tmp_path / "7B.txt")
        return str(caught.value)

    assert refusal("") == "'7B.txt' holds no names."
    assert refusal("A\n" * 10_001) == "'7B.txt': There are more than 10,000 rows of names."
    assert refusal("Ann\tLee\nBo\tbo@example.org") == (
        "'7B.txt': It is unclear which cells of row 2 are the name. "
        "Put the heading Name above the names, and Level above any levels."
    )
