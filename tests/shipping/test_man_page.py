from datetime import date

from man_page import man_page


def test_every_command_is_there_with_its_options():
    page = man_page(date(2026, 1, 2)).replace("\\&", "").replace("\\-", "-")
    sections = {part.split(" [")[0]: part for part in page.split("\n.SS\n")[1:]}
    assert {"puzzlelab open", "puzzlelab set simulate", "puzzlelab countdown solve"} <= {*sections}
    assert "\\fB--screenshots DIR\\fR\nSave a picture" in sections["puzzlelab selftest"]
    assert page.isascii()
