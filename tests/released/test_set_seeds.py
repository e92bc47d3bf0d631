"""A seed gives the same cards in every release."""

from puzzlelab.setgame import make_puzzle
from puzzlelab.setgame.cards import layout_text
from puzzlelab.setgame.play.deals import Deal
from support.release import pinned


def test_a_seed_gives_the_puzzle_that_it_did():
    for key, released in pinned("set_puzzles").items():
        cards, sets, seed = map(int, key.split())
        assert layout_text(make_puzzle(cards, sets, seed=seed).cards) == released


def test_a_seed_gives_the_whole_game_that_it_did():
    for key, released in pinned("set_games").items():
        mode, seed = key.split()
        table = Deal(mode, int(seed)).table()
        assert layout_text(table.layout + table.deck) == released
