"""Every word of a printed worksheet, against the rounds that it was made from."""

import io

import pytest
from pypdf import PdfReader

from puzzlelab.common.work import result_of
from puzzlelab.countdown.play.match import Setup
from puzzlelab.countdown.play.rounds import Game, Grade
from puzzlelab.countdown.play.worksheet import worksheet_of
from puzzlelab.gui.countdown.play.worksheet import countdown_worksheet


def squeezed(*parts):
    return "".join("".join(map(str, parts)).split())


@pytest.mark.parametrize("game", [Game.TWO_LARGE, Game.TWENTY_FOUR])
def test_each_answer_is_printed_with_all_its_steps(qapp, game):
    export = countdown_worksheet(Setup(game, Grade.SOLVABLE, worksheet_rounds=3), 7)
    rounds = result_of(export.prepare())
    pdf = PdfReader(io.BytesIO(b"".join(export.content(rounds))))
    questions, answers = (squeezed(page.extract_text()) for page in pdf.pages)
    sheet = worksheet_of(game, rounds)
    asked, answered = [sheet.title, sheet.rules], [sheet.answers_title, sheet.answers_note]
    for number, (drawn, question) in enumerate(zip(rounds, sheet.questions, strict=True), 1):
        seed, target = f"seed {6 + number}", drawn.puzzle.target
        assert len(question.steps) == len(drawn.simplest.tiles) - 1
        assert question.steps[-1].endswith(f"= {target}")
        asked += [f"Round {number}", seed, *drawn.puzzle.tiles, target]
        answered += [f"{number}. Target {target}", seed, question.answer, *question.steps]
    assert questions == squeezed("Name:", "_" * 28, *asked)
    assert answers == squeezed(*answered)
