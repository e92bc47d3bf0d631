"""Set's results as JSON and CSV, each with what is needed to repeat it."""

import math
from collections.abc import Sequence

from puzzlelab.common.report import Record, Report, finite
from puzzlelab.setgame.cards import Card, find_sets
from puzzlelab.setgame.facts import deck_facts, layout_count
from puzzlelab.setgame.simulation.counts import GameCounts
from puzzlelab.setgame.simulation.runs import Result
from puzzlelab.setgame.simulation.tally import Tally

_TALLY_COLUMNS = ("size", "sets", "no_sets", "ratio", "low", "high", "exact", "approximate")


def _tally_record(tally: Tally) -> Record:
    low, high = tally.interval or (None, None)
    ratios = map(finite, (tally.ratio, low, high, tally.exact))
    values = (tally.size, tally.sets, tally.no_sets, *ratios, tally.approximate)
    return dict(zip(_TALLY_COLUMNS, values, strict=True))


def _experiment_record(result: Result) -> dict[str, object]:
    return {
        "name": result.experiment.name,
        "trials": result.trials,
        **result.experiment.details(result.counts, result.turns),
        "rows": [_tally_record(tally) for tally in result.tallies],
    }


def simulation_report(seed: int, results: Sequence[Result]) -> Report:
    records = [
        {**_experiment_record(result), "experiment": result.experiment.name, "seed": seed}
        | dict(_tally_record(tally))
        for result in results
        for tally in result.tallies
    ]
    return Report.of(
        {"seed": seed, "experiments": [_experiment_record(result) for result in results]},
        ("experiment", "pick", "seed", "trials", *_TALLY_COLUMNS, "cards_left"),
        records,
    )


def _games_report(seed: int, columns: Sequence[str], rows: list[Record]) -> Report:
    fields = {"seed": seed, "rows": rows}
    return Report.of(fields, ("pick", "seed", "games", *columns), rows)


def _game_parameters(result: Result) -> dict[str, object]:
    pick = result.experiment.to_json()["pick"]
    return {"pick": pick, "seed": result.seed, "games": result.trials}


def turns_report(seed: int, games: Sequence[Result]) -> Report:
    """Layouts of 12 cards by turn, and by how they arose."""
    rows: list[Record] = [
        _game_parameters(result)
        | {"turn": turn, "origin": origin, "sets": tally.sets, "no_sets": tally.no_sets}
        for result in games
        for turn, origins in enumerate(GameCounts(result.counts).turns, 1)
        for origin, tally in (("dealt", origins.dealt), ("shrunk", origins.shrunk))
        if tally.layouts
    ]
    return _games_report(seed, ("turn", "origin", "sets", "no_sets"), rows)


def endings_report(seed: int, games: Sequence[Result]) -> Report:
    rows: list[Record] = [
        _game_parameters(result) | {"cards_left": left, "endings": endings}
        for result in games
        for left, endings in result.experiment.cards_left(result.counts).items()
    ]
    return _games_report(seed, ("cards_left", "endings"), rows)


def histogram_report(cards: int, layouts: Sequence[int], **parameters: object) -> Report:
    known = {"cards": cards, **parameters}
    records = [known | {"sets": sets, "layouts": count} for sets, count in enumerate(layouts)]
    return Report.of(known | {"layouts": list(layouts)}, (*known, "sets", "layouts"), records)


def layout_report(layout: Sequence[Card], **parameters: object) -> Report:
    cards = [str(card) for card in layout]
    sets = [[str(card) for card in triple] for triple in find_sets(layout)]
    places = ("first", "second", "third")
    known = {**parameters, "cards": cards}
    records = [known | dict(zip(places, triple, strict=True)) for triple in sets]
    return Report.of(known | {"sets": sets}, (*places, *known), records)


def facts_report(twelve: Sequence[int], six: Sequence[int]) -> Report:
    """The deck's counts, given the exact counts for layouts of twelve and of six cards."""
    deck = deck_facts()
    facts = {
        "cards": deck.cards,
        "sets": deck.sets,
        "sets_per_card": deck.sets_per_card,
        **{f"sets_differing_in_{kind}": sets for kind, sets in deck.sets_by_differences.items()},
        "layouts_of_12": layout_count(12),
        "triples_in_12": math.comb(12, 3),
        "layouts_of_12_with_6_sets": twelve[6],
        "set_free_layouts_of_12": twelve[0],
        "set_free_layouts_of_6": six[0],
    }
    records = [{"fact": name, "value": value} for name, value in facts.items()]
    return Report.of(facts, ("fact", "value"), records)
