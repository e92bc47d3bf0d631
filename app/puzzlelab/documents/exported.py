"""What can be made of JSON that a command printed or the window exported."""

from puzzlelab.countdown.puzzle import Rules
from puzzlelab.countdown.solving.methods import METHODS, Question
from puzzlelab.setgame.explore import Spread
from puzzlelab.setgame.notation import parse_cards
from puzzlelab.setgame.simulation.imported import study_of_export
from puzzlelab.storage.upgrades import Stored


def parts_of_export(export: Stored) -> dict[str, Stored]:
    """An export does not say what it is, so its keys tell."""
    if "seed" in export and export.keys() & {"experiments", "rows", "trials"}:
        return {"study": study_of_export(export).to_json()}
    if isinstance(export.get("cards"), list) and "features" not in export:  # Explore has one deck
        return {"layout": Spread.laid(parse_cards(export["cards"])).to_json()}
    if "tiles" in export and export.get("targets"):
        return _puzzle(export | export["targets"][0])
    if "tiles" in export and "target" in export:
        return _puzzle(export)
    rounds = [each for each in export.get("rounds", ()) if each["target"]]
    return _puzzle(rounds[-1]) if rounds else {}


def _puzzle(export: Stored) -> dict[str, Stored]:
    rules = Rules(bool(export.get("use_all")), bool(export.get("fractions")))
    padded = export.get("padded") and not rules.use_all  # which lists them anyway
    method = "chains" if "combinations" in export else "padded" if padded else "distinct"
    question = Question(tuple(export["tiles"]), export["target"], rules, METHODS[method])
    return {"puzzle": question.to_json()}
