"""Runs an exploration's long work to its end, as the Solve view does."""

from puzzlelab.common.work import result_of
from puzzlelab.countdown.puzzle import TELEVISION
from puzzlelab.countdown.solving.entry import TypedPuzzle
from puzzlelab.countdown.solving.methods import DISTINCT
from puzzlelab.countdown.solving.model import SolveModel


def explored(puzzle, rules=TELEVISION, method=DISTINCT):
    return searched(SolveModel(TypedPuzzle.parse(puzzle), rules, method))


def searched(model):
    model.results = result_of(result_of(model.search(outright=True)).ranked())
    return relisted(model)


def relisted(model):
    model.listing = result_of(model.listed())
    return model


def cells(model, column):
    listing = relisted(model).listing
    return [model.results.row(listing.entry_at(row)).cells[column] for row in range(len(listing))]
