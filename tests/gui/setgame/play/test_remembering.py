from dataclasses import replace
from datetime import date, timedelta

from puzzlelab.common.work import result_of
from puzzlelab.gui.shell.history import play_history
from puzzlelab.setgame.play.deals import deal_daily
from puzzlelab.setgame.play.game import SetGame
from puzzlelab.setgame.play.tables import differing
from puzzlelab.storage.history.entries import Entry, Outcome
from support.fit import cut_off
from support.hands import click, press, settle
from support.set_play import choose_kind, take_sets


def begin(play, kind, sets):
    choose_kind(play, kind)
    click(play.side.pause_button)
    take_sets(play, sets)


def test_a_game_of_every_kind_survives_a_restart(launch, tmp_path):
    first = launch(sessions=tmp_path)
    play, left = first.open("set/play"), {}
    for kind in ("beginner", "sprint", "sprint 2", "puzzle", "daily"):
        begin(play, kind, 1)
        left[kind] = (play.game.id, play.game.table, "Paused")
    first.open("set/explore")
    assert first.close()
    play = launch(sessions=tmp_path).open("set/play")
    for kind, state in left.items():
        choose_kind(play, kind)
        assert (play.game.id, play.game.table, play.cards.notice) == state


def test_a_sprint_ends_in_a_summary_and_is_kept_once(launch, tmp_path):
    window = launch((900, 520), sessions=tmp_path)
    play = window.open("set/play")
    begin(play, "sprint", 10)
    settle(play)
    assert (play.summary.isVisible(), play.cards.isVisible(), cut_off(window)) == (True, False, [])
    assert play.summary.standing.text().startswith("Your first record")
    assert tuple(cards for cards, _ in play.summary.laps.laps) == play.game.table.found
    click(play.side.cards_button)
    assert (play.summary.isVisible(), play.cards.isVisible()) == (False, True)
    play.undo()
    for kind in ("puzzle", "sprint"):
        choose_kind(play, kind)
    side = play.side
    assert (play.summary.isVisible(), play_history().count()) == (True, 1)
    assert (side.undo_button.isVisible(), side.clock.isVisible()) == (False, False)
    play_history().clear()
    assert window.close()
    play = launch(sessions=tmp_path).view
    assert (play.summary.isVisible(), play_history().count()) == (True, 0)


def test_progress_pauses_play_and_one_click_practises_the_weakest(window):
    play = window.open("set/play")
    times = [[1, 2]] * 5 + [[3, 9]] * 5
    details = {"differing_and_seconds": times}
    play_history().record(Entry("1", "set", "game", "", Outcome.SOLVED, 55, details=details))
    begin(play, "sprint", 1)
    sprint = play.game
    click(play.pages.button)
    press(play.pages.button, "P")
    assert (sprint.stage, window.menus.actions["Undo"].isEnabled()) == ("paused", False)
    assert play.pages.page.practise_button.text() == "Practise: 3 features differ"
    click(play.pages.page.practise_button)
    assert (play.game.stage, play.cards.hasFocus(), play.side.score.text()) == (
        "playing",
        True,
        "0 of 10",
    )
    assert set(map(differing, play.game.table.sets_to_find)) == {3}
    choose_kind(play, "sprint")
    assert play.game is sprint


def test_undo_brings_back_a_game_that_new_replaced(window):
    play = window.open("set/play")
    begin(play, "sprint", 1)
    left, seed = play.game, play.setup.dealt_seed.text()
    click(play.setup.new_button)
    click(play.side.undo_button)
    assert (play.game, play.setup.dealt_seed.text()) == (left, seed)
    click(play.setup.new_button)
    press(play.cards, "Q")
    press(play.cards, "Backspace")
    assert not play.side.undo_button.isEnabled()


def test_yesterdays_daily_puzzle_stays_only_while_it_is_in_play(window):
    play, today = window.open("set/play"), date.today()
    choose_kind(play, "daily")
    old = SetGame(replace(result_of(deal_daily(today)), day=today - timedelta(1)))
    play.load_game(old.saved())
    window.open("set/explore")
    window.open("set/play")
    assert (play.game.id, play.setup.new_button.isVisible()) == (old.id, True)
    click(play.side.pause_button)
    take_sets(play, 6)
    window.open("set/explore")
    settle(window.open("set/play"))
    assert (play.game.deal.day, play.setup.new_button.isVisible()) == (today, False)


def test_whatever_is_said_of_a_card_follows_the_palette(window):
    play = window.open("set/play")
    play.paste("1R@0 2R@0 3R@0 1G@0")
    press(play.cards, "I")
    play.paste("1R@0 1R@0")
    window.menus.actions["Colour-blind cards"].trigger()
    for said in (play.message.text(), play.problem.text(), next(play.cards.parts()).name):
        assert "one orange solid oval" in said
