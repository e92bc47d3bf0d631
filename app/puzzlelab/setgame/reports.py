"""Set's results as JSON and CSV, each with what is needed to repeat it."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import asdict

from puzzlelab.common.report import DataReport, Record, finite
from puzzlelab.common.work import result_of
from puzzlelab.setgame.cards import Card
from puzzlelab.setgame.facts import deck_facts, layout_count
from puzzlelab.setgame.simulation.counts import GameCounts
from puzzlelab.setgame.simulation.exact import exact_counts, most_exact_cards
from puzzlelab.setgame.simulation.experiments import TableSizeExperiment
from puzzlelab.setgame.simulation.runs import Result
from puzzlelab.setgame.simulation.tally import Tally
from puzzlelab.setgame.variants import USUAL, Variant

_TALLY_COLUMNS = ("size", "sets", "no_sets", "ratio", "low", "high", "exact", "approximate")


def _deck_and_rule(variant: Variant) -> dict[str, object]:
    """A report's keys for a variant's deck and rule. The usual game has none."""
    return {} if variant.has_usual_sets else {"features": variant.features, "rule": variant.rule}


def _variant_columns(results: Iterable[Result]) -> tuple[str, ...]:
    return tuple({key: None for result in results for key in result.variant.record})


def _tally_record(tally: Tally) -> Record:
    low, high = tally.interval or (None, None)
    ratios = map(finite, (tally.ratio, low, high, tally.exact))
    values = (tally.size, tally.sets, tally.no_sets, *ratios, tally.approximate)
    return dict(zip(_TALLY_COLUMNS, values, strict=True))


def _experiment_record(result: Result) -> dict[str, object]:
    return {
        "name": result.experiment.name,
        **result.variant.record,
        "trials": result.trials,
        **result.experiment.details(result.counts, result.turns),
        "rows": [_tally_record(tally) for tally in result.tallies],
    }


def simulation_report(seed: int, results: Sequence[Result]) -> DataReport:
    records = [
        {**_experiment_record(result), "experiment": result.experiment.name, "seed": seed}
        | asdict(result.variant)
        | dict(_tally_record(tally))
        for result in results
        for tally in result.tallies
    ]
    variant = _variant_columns(results)
    return DataReport.of(
        {"seed": seed, "experiments": [_experiment_record(result) for result in results]},
        ("experiment", "pick", "seed", "trials", *_TALLY_COLUMNS, "cards_left", *variant),
        records,
    )


def _games_report(
    seed: int, games: Sequence[Result], columns: Sequence[str], rows: list[Record]
) -> DataReport:
    fields = {"seed": seed, "rows": rows}
    return DataReport.of(
        fields, ("pick", "seed", "games", *columns, *_variant_columns(games)), rows
    )


def _game_parameters(result: Result) -> dict[str, object]:
    pick = result.experiment.parameters["pick"]
    return {"pick": pick, "seed": result.seed, "games": result.trials} | result.variant.record


def turns_report(seed: int, games: Sequence[Result]) -> DataReport:
    """Layouts of the table size by turn, and by how they arose."""
    rows: list[Record] = [
        _game_parameters(result)
        | {"turn": turn, "origin": origin, "sets": tally.sets, "no_sets": tally.no_sets}
        for result in games
        for turn, origins in enumerate(GameCounts(result.counts, result.variant).turns, 1)
        for origin, tally in (("dealt", origins.dealt), ("shrunk", origins.shrunk))
        if tally.layouts
    ]
    return _games_report(seed, games, ("turn", "origin", "sets", "no_sets"), rows)


def endings_report(seed: int, games: Sequence[Result]) -> DataReport:
    rows: list[Record] = [
        _game_parameters(result) | {"cards_left": left, "endings": endings}
        for result in games
        for left, endings in result.experiment.cards_left(result.counts).items()
    ]
    return _games_report(seed, games, ("cards_left", "endings"), rows)


def by_table_report(result: Result) -> DataReport:
    """For each table size, the fresh deals and then the layouts met in play."""
    assert isinstance(result.experiment, TableSizeExperiment)
    known = _game_parameters(result) | asdict(result.variant)
    rows: list[Record] = [
        known | {"met": met, **_tally_record(tally)}
        for point in result.experiment.points(result.counts)
        for met, tally in (("fresh", point.fresh), ("in play", point.in_play))
    ]
    return DataReport.of(
        {"seed": result.seed, "rows": rows}, (*known, "met", *_TALLY_COLUMNS), rows
    )


def histogram_report(
    cards: int, layouts: Sequence[int], variant: Variant = USUAL, **parameters: object
) -> DataReport:
    known = {"cards": cards, **parameters, **_deck_and_rule(variant)}
    records = [known | {"sets": sets, "layouts": count} for sets, count in enumerate(layouts)]
    return DataReport.of(known | {"layouts": list(layouts)}, (*known, "sets", "layouts"), records)


def layout_report(
    layout: Sequence[Card], variant: Variant = USUAL, **parameters: object
) -> DataReport:
    found = variant.find_sets(layout)
    sets = [[str(card) for card in group] for group in found]
    places = ["first", "second", "third", "fourth"][: variant.set_size]
    known = {**parameters, **_deck_and_rule(variant), "cards": [str(card) for card in layout]}
    fields = known | {"sets": sets}
    records = [known | dict(zip(places, group, strict=True)) for group in sets]
    if variant.is_superset:
        places.append("missing")
        fields["missing"] = missing = [str(variant.missing_card(group)) for group in found]
        records = [
            record | {"missing": card} for record, card in zip(records, missing, strict=True)
        ]
    return DataReport.of(fields, (*places, *known), records)


def facts_report(variant: Variant, threads: int | None = None) -> DataReport:
    """The deck's counts, and those of its usual table as far as they can be counted."""
    deck, table = deck_facts(variant), variant.table
    counted = min(table, most_exact_cards(variant))

    def layouts(cards: int) -> tuple[int, ...]:
        work = exact_counts(cards, threads=threads, features=variant.features, rule=variant.rule)
        return result_of(work).layouts

    by_sets, groups = layouts(counted), "fours" if variant.is_superset else "triples"
    facts = _deck_and_rule(variant) | {
        "cards": deck.cards,
        "sets": deck.sets,
        "sets_per_card": deck.sets_per_card,
        **{f"sets_differing_in_{kind}": sets for kind, sets in deck.sets_by_differences.items()},
        f"layouts_of_{table}": layout_count(table, variant),
        f"{groups}_in_{table}": math.comb(table, variant.set_size),
        # Six in twelve is the daily puzzle.
        **({"layouts_of_12_with_6_sets": by_sets[6]} if variant == USUAL else {}),
        f"set_free_layouts_of_{counted}": by_sets[0],
        "set_free_layouts_of_6": layouts(6)[0],
    }
    records = [{"fact": name, "value": value} for name, value in facts.items()]
    return DataReport.of(facts, ("fact", "value"), records)
