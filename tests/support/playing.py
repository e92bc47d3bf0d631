"""Playing Countdown in the window."""

from puzzlelab.common.clock import Clock
from support.hands import choose, click, enter, settle


def begin(play, puzzle="25 50 75 100 3 6 = 952"):
    enter(play.setup.entry, puzzle)
    settle(play)


def push(play, keys):
    for key in keys.split():
        click(
            play.stage.signs.get(key)
            or next(p for p in play.stage.places if p.text() == key and p.isVisible())
        )


def own_clock(play):
    now = [0]
    play.match.attempt.clock = Clock(lambda: now[0])
    play.match.attempt.clock.start()
    return now


def hints(play, count):
    for _ in range(count):
        click(play.desk.hint_button)
        settle(play)
    return play.area.hint.words.toPlainText().splitlines()


def act(play):
    click(play.first)
    settle(play)


def answer(play, text=None):
    """With no text, the easiest solution."""
    play.desk.editor.setPlainText(text or str(play.match.attempt.round.easiest))
    act(play)


def select(play, box, label):
    assert box.isVisible()
    box.setCurrentIndex([box.itemText(index) for index in range(box.count())].index(label))
    settle(play)


def turn_to(play, mode):
    click(play.setup.mode.buttons[mode])
    settle(play)


def play_alone(play):
    turn_to(play, "match")
    select(play, play.setup.opponent, "No opponent")


def pick_game(picker, label):
    picker.menu.fill()
    choose(picker.game, label)
    settle(picker)
