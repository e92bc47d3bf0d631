"""Runs an exploration's long work to its end, as the Solve view does."""

from puzzlelab.common.work import result_of
from puzzlelab.countdown.puzzle import TELEVISION
from puzzlelab.countdown.solving.entry import Entry
from puzzlelab.countdown.solving.exploration import Exploration
from puzzlelab.countdown.solving.methods import DISTINCT


def explored(puzzle, rules=TELEVISION, method=DISTINCT):
    return searched(Exploration(Entry.parse(puzzle), rules, method))


def searched(model):
    model.findings = result_of(result_of(model.search(outright=True)).ranked())
    return relisted(model)


def relisted(model):
    model.listing = result_of(model.listed())
    return model


def cells(model, column):
    listing = relisted(model).listing
    return [model.findings.row(listing.entry_at(row)).cells[column] for row in range(len(listing))]
