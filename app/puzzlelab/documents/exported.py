"""What can be made of JSON that a command printed or the window exported."""

from msgspec import Struct

from puzzlelab.countdown.expression import OPERATORS
from puzzlelab.countdown.puzzle import Rules
from puzzlelab.countdown.solving.methods import METHODS, SolveQuestion
from puzzlelab.setgame.explore import ExploreTable
from puzzlelab.setgame.notation import parse_cards
from puzzlelab.setgame.study.imported import study_of_export
from puzzlelab.storage.upgrades import Stored


def parts_of_export(export: Stored) -> dict[str, Struct]:
    """An export does not say what it is, so its keys tell."""
    if "seed" in export and export.keys() & {"experiments", "rows", "trials"}:
        return {"study": study_of_export(export).saved()}
    if isinstance(export.get("cards"), list) and "features" not in export:  # Explore has one deck
        return {"layout": ExploreTable.laid(parse_cards(export["cards"])).saved()}
    if "tiles" in export and export.get("targets"):
        return _puzzle(export | export["targets"][0])
    if "tiles" in export and "target" in export:
        return _puzzle(export)
    rounds = [each for each in export.get("rounds", ()) if each["target"]]
    return _puzzle(rounds[-1]) if rounds else {}


def _puzzle(export: Stored) -> dict[str, Struct]:
    rules = Rules(
        bool(export.get("use_all")),
        bool(export.get("fractions")),
        export.get("operations", OPERATORS),
    )
    padded = export.get("padded") and not rules.use_all  # which lists them anyway
    method = "chains" if "combinations" in export else "padded" if padded else "distinct"
    question = SolveQuestion(tuple(export["tiles"]), export["target"], rules, METHODS[method])
    return {"puzzle": question.saved()}
