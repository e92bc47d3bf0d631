"""A study's plan and lens in the settings, from one launch to the next."""

from functools import partial

from puzzlelab.common.errors import InputError
from puzzlelab.common.seeds import parse_optional_seed
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.setgame.cards import FEWEST_CARDS
from puzzlelab.setgame.notation import parse_sizes
from puzzlelab.setgame.simulation.counts import game_sizes
from puzzlelab.setgame.simulation.plan import (
    PACES,
    PLOT_NAMES,
    Lens,
    Plan,
    parse_trials,
    seed_text,
    sizes_text,
)
from puzzlelab.setgame.simulation.repeats import FEWEST_DEALS, MOST_DEALS
from puzzlelab.setgame.simulation.study import Study
from puzzlelab.setgame.variants import USUAL, Variant


def _variant(settings: Settings) -> Variant:
    try:
        return Variant.from_json(
            {key: settings.get(key, usual) for key, usual in USUAL.to_json().items()}
        )
    except InputError:
        return USUAL


def recall(settings: Settings) -> Study:
    variant = _variant(settings)
    usual_plan, usual_lens = (
        Plan().of_variant(variant),
        Lens(size=variant.table, cards=variant.table),
    )
    is_size = range(FEWEST_CARDS, max(variant.most_cards, *game_sizes(variant)) + 1).__contains__
    read_sizes = partial(parse_sizes, most=variant.most_cards)
    plan = Plan(
        parse_optional_seed(settings.get("seed", "", parse_optional_seed)),
        parse_trials(settings.get("trials", str(usual_plan.trials), parse_trials)),
        read_sizes(settings.get("sizes", sizes_text(usual_plan.sizes), read_sizes)),
        frozenset(key for key in usual_plan.offered if settings.get(key, key in usual_plan.ticked)),
        settings.get("pace", usual_plan.pace, PACES.__contains__),
        variant,
    )
    lens = Lens(
        settings.get("plot", usual_lens.plot, PLOT_NAMES.__contains__),
        settings.get("size", usual_lens.size, is_size),
        settings.get("cards", usual_lens.cards, is_size),
        settings.get("as_chance", usual_lens.as_chance),
        settings.get("hide_answers", usual_lens.hide_answers),
        settings.get("source", usual_lens.source),
        settings.get("deals", usual_lens.deals, range(FEWEST_DEALS, MOST_DEALS + 1).__contains__),
    )
    return Study(plan, lens)


def remember(settings: Settings, study: Study) -> None:
    plan = study.plan
    texts = {"seed": seed_text(plan.seed), "trials": str(plan.trials)}
    choices = {"sizes": sizes_text(plan.sizes), "pace": plan.pace, **plan.variant.to_json()}
    ticks = {key: key in plan.ticked for key in plan.offered}
    lens = {key: value for key, value in study.lens.to_json().items() if key != "batch"}
    for key, value in {**texts, **choices, **ticks, **lens}.items():
        settings.put(key, value)
