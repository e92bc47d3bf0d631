import re
from itertools import combinations

import pytest
from pypdf import PdfReader

from puzzlelab.gui.setgame.play import worksheet
from puzzlelab.setgame import is_set, make_puzzle
from support.hands import export


def printed(window, tmp_path, count, sets):
    setup = window.open("set/play").setup
    setup.seed.setText("0")
    setup.count.setValue(count)
    setup.sets.setValue(sets)
    path = export(window, "Set worksheet as PDF", tmp_path / "sheet.pdf")
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


@pytest.mark.parametrize("sets", [6, 9])
def test_the_letters_on_the_answer_page_name_the_sets_on_the_sheet(
    window, tmp_path, monkeypatch, sets
):
    drawn = []
    monkeypatch.setattr(
        worksheet, "draw_card", lambda _, box, card, *a, **k: drawn.append((card, box))
    )
    *pages, key = printed(window, tmp_path, 4, sets)
    puzzles = [make_puzzle(12, sets, seed=seed).cards for seed in range(4)]
    assert [card for card, _ in drawn] == [card for cards in puzzles for card in cards]
    corners = [(box.x(), box.y()) for _, box in drawn[:12]]
    assert corners == sorted(corners)
    assert " ".join(pages).count("____ ____ ____") == 4 * sets
    tasks = re.findall(r"(\d)\. Find (\d) sets ?seed (\d)(.*?)____", " ".join(pages))
    answers = re.findall(r"Puzzle (\d) ?seed (\d)((?: ?[A-L]{3})+)", key)
    for seed, (cards, task, answer) in enumerate(zip(puzzles, tasks, answers, strict=True)):
        lettered = dict(zip("ABCDEFGHIJKL", cards, strict=True))
        assert task[:3] == (str(seed + 1), str(sets), str(seed))
        assert re.findall(r"([A-L]) ?([a-z]+)", task[3]) == [
            (letter, ("red", "green", "purple")[card.colour]) for letter, card in lettered.items()
        ]
        assert answer[:2] == (str(seed + 1), str(seed))
        assert answer[2].split() == [
            "".join(three)
            for three in combinations(lettered, 3)
            if is_set(*map(lettered.get, three))
        ]


def test_a_puzzle_with_no_set_says_so_only_in_its_answer(window, tmp_path):
    page, key = printed(window, tmp_path, 1, 0)
    assert ("1. Is there a set?" in page, "No set" in page, "No set" in key) == (True, False, True)
