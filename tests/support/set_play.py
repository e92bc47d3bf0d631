"""Working Set's Play view."""

from support.hands import click, click_card, settle


def choose_kind(play, kind):
    boxes = {mode: box for mode, box in play.setup.kinds.items() if box.findData(kind) >= 0}
    click(play.setup.mode.buttons[next(iter(boxes), kind)])
    for box in boxes.values():
        box.setCurrentIndex(box.findData(kind))
    settle(play)


def take_sets(play, count):
    for _ in range(count):
        for card in play.game.table.sets_to_find[0]:
            click_card(play.cards, card)
