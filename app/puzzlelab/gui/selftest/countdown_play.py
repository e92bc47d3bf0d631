"""Works Countdown's Play through its controls."""

from PySide6.QtTest import QTest

from puzzlelab.countdown.play.match import Mode
from puzzlelab.gui.countdown.play.view import CountdownPlayView
from puzzlelab.gui.selftest.hands import Snap, click, expect, settle


def check(view: CountdownPlayView, snap: Snap) -> None:
    _train(view, snap)
    _match(view, snap)
    _coach(view, snap)
    click(view.pages.button)
    page = view.pages.page
    expect(page and page.progress and page.progress.headlines, "Progress to have its figures")
    snap("progress")
    click(view.pages.button)

    view.paste("25 50 75 100 3 6 = 952")
    settle(view)
    places, signs = view.stage.places, view.stage.signs
    for piece in (places[3], signs["+"], places[4]):
        click(piece)
    snap("thinking")
    QTest.keyClicks(view.desk.editor, "; 103 x 75 x 6 / 50 + 25")
    _go_on(view)
    review = view.area.review.review
    expect(review and review.celebrate and review.way, "an exact answer to be celebrated")


def _go_on(view: CountdownPlayView) -> None:
    click(view.area.first)
    settle(view)


def _train(view: CountdownPlayView, snap: Snap) -> None:
    settle(view)
    review = view.area.review.review
    expect(review and review.way and view.area.review.isVisible(), "a worked example")
    snap("example")
    _go_on(view)
    view.give_up()
    settle(view)
    expect(view.desk.afterword.isVisible(), "an idea that was missed to be brought back")


def _match(view: CountdownPlayView, snap: Snap) -> None:
    click(view.setup.mode.buttons[Mode.MATCH])
    settle(view)
    for _ in range(5):
        _go_on(view)
        if attempt := view.match.attempt:
            view.desk.editor.setPlainText(str(attempt.round.easiest))
        _go_on(view)
    _go_on(view)
    expect(view.match.closed and view.match.score == (50, 50), "a summary of five exact answers")
    expect(view.match.standing, "the computer to have played")
    snap("summary")


def _coach(view: CountdownPlayView, snap: Snap) -> None:
    view.paste("75 4 10 6 6 = 282")
    settle(view)
    click(view.desk.hint_button)
    settle(view)
    expect(view.area.hint.words.toPlainText(), "a hint")
    view.desk.editor.setPlainText("75 × 4 − 10 − 6")
    expect(view.area.first.text().endswith("284"), "the nearest number to be the one handed in")
    _go_on(view)
    review = view.area.review.review
    expect(review and "(75 − 6) × 4 + 6 = 282" in review.lines, "the smallest repair")
    snap("repair")
