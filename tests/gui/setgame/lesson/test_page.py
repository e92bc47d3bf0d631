"""The lesson in the real window: its keys, its clicks, and what reaches the screen."""

from functools import partial
from itertools import combinations, cycle
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication, QWidget

from puzzlelab.gui.plotting.items import series_colour
from puzzlelab.gui.setgame.lesson.page import LessonPage
from puzzlelab.gui.setgame.marks import IN_SET, PICKED, WRONG
from puzzlelab.gui.shell.worker import Job
from puzzlelab.gui.widgets.theme import appearance
from puzzlelab.setgame.cards import find_sets
from puzzlelab.setgame.lesson.lesson import Lesson
from puzzlelab.setgame.lesson.measurements import measure_games
from puzzlelab.setgame.lesson.screen import Topic
from support.hands import click, click_at, click_card, press, settle, until
from support.histories import store_game
from support.lessons import PLACES, SEED, ReadyLesson, measurements


@pytest.fixture(autouse=True)
def quick_simulation(monkeypatch):
    monkeypatch.setattr(Lesson, "measuring", ReadyLesson.measuring)


def opened(window, name="ask_the_rule", *, motion=False):
    appearance().motion = motion
    lesson = Lesson(SEED)
    lesson.go_to(*PLACES[name])
    page = window.open_page("lesson")
    page.load_game(lesson.saved())
    settle(window)
    return page


@pytest.fixture(autouse=True)
def usual_appearance(qapp):
    yield
    appearance().motion = True
    appearance().set_zoom(1)


def key(name, *modifier):
    press(QApplication.focusWidget(), name, *modifier)


def place(page):
    return page.lesson.step, page.lesson.part


def painted_text(stage):
    """Each piece of text that the stage paints, with its size in pixels."""
    buffer, picture = QBuffer(), QSvgGenerator()
    picture.setOutputDevice(buffer)
    with QPainter(picture) as painter:
        stage.draw(painter)
    texts = ElementTree.fromstring(buffer.data().data()).findall(".//{*}text")
    return [(text.text, float(text.get("font-size"))) for text in texts]


def coloured(widget, topic):
    """Where the widget has a pixel of the colour that Simulate's plots give this topic."""
    image, wanted = (
        widget.grab().toImage(),
        series_colour([Topic.FRESH, Topic.PLAYED].index(topic)).rgb(),
    )
    return lambda x, y: image.pixel(round(x), round(y)) == wanted


def test_a_clicker_alone_gets_through_the_lesson_and_back(window):
    page, places = opened(window), list(PLACES.values())
    on, back = cycle(("PageDown", "Right", "Down", "Space")), cycle(("PageUp", "Left", "Up"))
    for expected in [*places[1:], places[-1]]:
        key(next(on))
        assert place(page) == expected
        assert page.headline.text() == page.lesson.screen.headline != "Counting…"
        assert page.text.text() == page.lesson.screen.text
    for expected in reversed(places[:-1]):
        key(next(back))
        assert place(page) == expected
    key("Escape")
    assert window.view.isVisible()


def test_the_clicker_works_on_a_full_screen_which_escape_leaves_first(window):
    page = opened(window)
    window.toggle_presentation()
    until(lambda: window.presenting)
    key("PageDown")
    key("Escape")
    assert (place(page), window.isFullScreen(), window.page) == ((0, 1), False, page)


def test_a_window_that_was_closed_in_a_lesson_opens_on_it(launch):
    opened(window := launch(), "guess_how_often")
    key("Right")
    window.close()
    assert place(launch().page) == (1, 1)


def test_the_buttons_move_too_and_leave_the_keys_working(window):
    page = opened(window)
    assert not page.back.isEnabled()
    click(page.onward)
    click(page.onward)
    click(page.back)
    key("Space")
    assert place(page) == (0, 2)
    click(page.steps[3])
    assert place(page) == (3, 0)
    assert [step.isChecked() for step in page.steps] == [False] * 3 + [True] + [False] * 2
    page.close_button.setFocus()
    key("Right")
    assert place(page) == (3, 1)
    key("6")
    for _ in range(4):
        click(page.onward)
    assert (page.onward.text(), page.finish.isVisible()) == ("Finish", False)
    click(page.onward)
    assert window.view.isVisible()


@pytest.mark.parametrize("finish", [lambda page: click(page.finish), lambda page: key("Escape")])
def test_the_lesson_ends_on_the_answer_and_offers_its_extension(window, finish):
    page = opened(window, "say_why")
    assert not page.finish.isVisible()
    key("PageDown")
    assert page.headline.text() == "A game is played with leftovers"
    assert page.onward.text() == "Go further"
    key("PageDown")
    assert [step.text() for step in page.steps if step.isChecked()] == ["6 Extension"]
    key("PageUp")
    finish(page)
    assert window.view.isVisible()
    assert window.open_page("lesson").lesson.at_start


def test_cards_are_picked_by_mouse_or_keys_and_checked(window):
    page = opened(window, "find_one")
    table = page.stage.tables[0]
    a, b, c = find_sets(table.cards)[0]
    other = next(card for card in table.cards if card not in (a, b, c))
    for card in (a, b, other):
        click_card(table, card)
    assert table.marks == dict.fromkeys((a, b, other), WRONG)
    assert "✕" in dict(painted_text(page.stage))
    for card in (other, c):
        click_card(table, card)
    assert table.marks == dict.fromkeys((a, b, c), IN_SET)
    assert [text for text, _ in painted_text(page.stage)].count("✓") == 4
    key("Right")
    key("Left")
    for name in ("Tab", "Right", "Space"):
        key(name)
    assert table.marks in ({table.cards[0]: PICKED}, dict.fromkeys((b, c), PICKED))
    key("PageDown")
    key("Right")
    assert place(page) == (1, 0)


def test_a_guess_is_made_by_click_or_letter_and_is_answered(window):
    page = opened(window, "guess_how_often")
    options = page.stage.options
    click(options[0])
    click(options[0])
    assert [option.isChecked() for option in options] == [True, False, False, False, False]
    key("D")
    key("B", Qt.KeyboardModifier.AltModifier)
    assert [option.text() for option in options if option.isChecked()] == ["1 in 100"]
    assert [text for text, _ in painted_text(options[3])] == ["D", "1 in 100"]  # and no tick
    for _ in range(5):
        key("Space")
        assert {"Your guess", "1 in 100", "1 in 34"} <= set(dict(painted_text(page.stage)))
    assert page.aside.text() == "You said “1 in 100”. The best answer was “1 in 30”."


def test_crosses_are_where_no_set_was_and_a_dot_shows_its_cards(window):
    page = opened(window, "deal_a_hundred")
    field, dots = page.stage.dots, measurements().deal_dots
    pitch, inked = (field.centre_of(1) - field.centre_of(0)).x(), coloured(field, Topic.FRESH)
    crosses = [
        inked(field.centre_of(n).x() + 0.3 * pitch, field.centre_of(n).y()) for n in range(100)
    ]
    assert crosses == [not dot.sets for dot in dots[:100]]
    key("Right")
    click_at(field, field.centre_of(738))
    assert page.stage.tables[0].cards == dots[738].places(SEED).cards
    for name in ("Tab", "Right", "Up"):
        key(name)
    assert page.stage.tables[0].cards == dots[729].places(SEED).cards


def test_the_bar_for_games_is_twice_as_long_as_that_for_fresh_deals(window):
    stage = opened(window, "play_result").stage
    lengths = []
    for topic in (Topic.FRESH, Topic.PLAYED):
        inked, rows = coloured(stage, topic), range(stage.height() // 2, stage.height(), 4)
        lines = ("".join(" #"[inked(x, y)] for x in range(stage.width())) for y in rows)
        lengths.append(max(len(run) for line in lines for run in line.split()))
    assert lengths[1] / lengths[0] == pytest.approx(0.06252 / 0.0323, rel=0.03)


def test_the_heaps_have_as_many_crosses_as_they_say(window):
    stage = opened(window, "often_none").stage
    points = [(x, y) for x in range(stage.width()) for y in range(50, 3 * stage.height() // 4, 2)]
    fresh, left = (coloured(stage, topic) for topic in (Topic.FRESH, Topic.PLAYED))
    areas = sum(fresh(*point) for point in points), sum(left(*point) for point in points)
    assert areas[0] / areas[1] == pytest.approx(30 / 48, abs=0.04)


def test_a_set_is_taken_by_click_or_letter(window):
    page = opened(window, "guess_what_is_left")
    table, (x, y, z) = page.stage.tables[0], page.stage.sets
    sets = find_sets(table.cards)
    click(y)
    assert table.marks == dict.fromkeys(sets[1], IN_SET)
    key("PageDown")
    assert [text for text, _ in painted_text(x)] == ["X", "gone", "Broken"]
    assert (find_sets(table.cards), z.text()) == ([sets[2]], "Still a set")
    key("X")
    assert (find_sets(table.cards), x.isChecked(), y.isChecked()) == ([], True, False)


def test_other_cards_can_be_tried(window):
    page, seen = opened(window, "fewer_sets"), set()
    for _ in range(3):
        seen |= {table.cards for table in page.stage.tables[:2]}
        click(page.again)
    assert len(seen) == 6
    key("Right")
    assert not page.again.isVisible()


def test_a_screen_reader_gets_the_cards_the_guesses_and_the_findings(reader, window):
    page = opened(window, "guess_in_play")
    assert len(reader.names(page.stage.tables[0])) == 12
    assert reader.names(page.stage)[1:] == ["A, Less often", "B, Just as often", "C, More often"]
    page.stage.options[2].toggle()  # as a reader does, with no click
    for _ in range(3):
        key("Right")
    said = reader.heard()[-1].splitlines()
    assert said[0] == "In a game, you get stuck about twice as often"
    assert said[-2] == "1 in 16 layouts in a game have no set"
    assert said[-1] == "You said “More often”. Well done!"
    assert reader.names(page.stage)[-2:] == ["Fresh deal, 1 in 31", "During a game, 1 in 16"]


def test_the_sum_is_written_out(window):
    texts = [text for text, _ in painted_text(opened(window, "add_up").stage)]
    assert [text for text in texts if len(text) <= 2] == ["1", "44", "17", "62", "+", "+", "="]


def test_the_game_plays_by_itself_only_on_its_screen_and_if_things_may_move(window):
    page = opened(window, "guess_in_play", motion=True)
    page.beat.setInterval(1)
    until(lambda: page.stage.tables[0].places.new)
    key("Right")
    assert not page.beat.isActive()
    appearance().motion = False
    key("Left")
    assert not page.beat.isActive()


def test_an_unfinished_lesson_comes_back_even_after_a_restart(launch):
    window = launch()
    opened(window, "guess_how_often")
    for name in ("B", "Right", "Escape"):
        key(name)
    window.close()
    window = launch()
    page = window.open_page("lesson")
    settle(window)
    assert (page.lesson.seed, place(page)) == (SEED, (1, 1))
    assert "1 in 10" in dict(painted_text(page.stage))
    click(page.restart)
    assert (page.lesson.seed != SEED, place(page)) == (True, (0, 0))
    for name in ("6", "Right", "Right", "Right", "Right", "Escape"):
        key(name)
    page = window.open_page("lesson")
    assert page.lesson.at_start


@pytest.mark.parametrize("stored", ["{", "[]"])
def test_a_damaged_stored_lesson_starts_afresh(window, stored):
    store_game("lesson", stored)
    page = window.open_page("lesson")
    assert page.headline.text() == "What makes three cards a set?"


@pytest.mark.parametrize(
    ("size", "zoom", "language"),
    [
        ((900, 520), 1, "en"),
        ((900, 520), 1, "fr"),
        ((900, 520), 3, "en"),
        ((1024, 768), 0.7, "en"),
        ((1920, 1080), 1, "en"),
    ],
)
def test_every_screen_fits_and_its_figures_can_be_read_from_the_back(launch, size, zoom, language):
    window = launch(size)
    window.change_language(language)
    page = opened(window)
    appearance().set_zoom(zoom)
    for _ in PLACES:
        key("B")  # "1 in 10" makes the longest bar, with the least room for its label
        screen, texts = page.lesson.screen, painted_text(page.stage)
        for choice in (each for each in page.stage.sets + page.stage.options if each.isVisible()):
            texts += painted_text(choice)
            assert choice.text() in {"", *dict(texts)}
        for parent in (page, page.stage):
            children = parent.findChildren(
                QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly
            )
            boxes = [
                child.geometry().adjusted(1, 1, -1, -1) for child in children if child.isVisible()
            ]
            assert all(parent.rect().contains(box) for box in boxes)
            assert not any(a.intersects(b) for a, b in combinations(boxes, 2))
        for label in (page.headline, page.text, page.aside):
            room, wrapped = QRectF(label.rect()), Qt.TextFlag.TextWordWrap
            needed = QFontMetricsF(label.font()).boundingRect(room, wrapped, label.text())
            assert needed.height() <= label.height()
        wanted = [cards.caption for cards in screen.cards if cards.caption]
        wanted += [text for heap in screen.heaps for text in (heap.title, *heap.notes)]
        wanted += [
            text
            for bar in (screen.bars.bars if screen.bars else ())
            for text in (bar.label, bar.text)
        ]
        wanted += [figure.caption for figure in screen.figures]
        # A font that lacks the narrow space borrows it, and so paints the text in pieces.
        whole = "".join(text for text, _ in texts)
        split = {text for text in wanted if "\u202f" in text and text in whole}
        assert set(wanted) <= set(dict(texts)) | split
        captions = [cards.caption for cards in screen.cards if cards.caption]
        assert [text for text, _ in texts if text in captions] == captions
        tables = [table.places for table in page.stage.tables if table.isVisible()]
        assert tables == [cards.places for cards in screen.cards]
        assert all(pixels >= min(zoom, 1) * window.height() / 48 for _, pixels in texts)
        for figure in screen.figures:
            font = QFont(QApplication.font())
            font.setPixelSize(int(max(pixels for text, pixels in texts if text == figure.text)))
            assert QFontMetricsF(font).capHeight() >= window.height() / 12
        key("Right")


def test_text_follows_the_window_and_the_zoom(launch):
    window = launch((1024, 640))
    page = opened(window, "find_one")
    usual = page.text.font().pixelSize()
    appearance().set_zoom(1.2)
    assert page.text.font().pixelSize() == pytest.approx(1.2 * usual, abs=2)
    appearance().set_zoom(1)
    window.resize(2048, 1280)
    until(lambda: page.width() == 2048)
    assert page.text.font().pixelSize() == pytest.approx(2 * usual, abs=2)


def test_show_me_why_opens_a_lesson_that_runs_its_own_simulation(window, monkeypatch):
    monkeypatch.undo()
    monkeypatch.setattr(
        "puzzlelab.setgame.lesson.lesson.measure_games", partial(measure_games, games=6000)
    )
    click(window.view.lesson_button)
    page = window.findChild(LessonPage)
    page.lesson.go_to(*PLACES["play_result"])
    settle(window)
    assert page.text.text().startswith("The computer played 6,000 games")
    key("Escape")
    click(window.view.lesson_button)
    assert window.findChildren(LessonPage)[-1].job.running
    key("Escape")
    assert not any(job.running for job in window.centralWidget().findChildren(Job))
    assert not window.findChildren(LessonPage)[-1].job.running
