"""The line under the count of solutions."""

from puzzlelab.common.wording import Phrase, nphrase, phrase
from puzzlelab.countdown.explain.difficulty import LEVEL_NAMES
from puzzlelab.countdown.solving.exploration import Exploration


def aside(model: Exploration, *, ranking: bool) -> Phrase | None:
    """What else must be known to read the list rightly."""
    if model.findings is None:
        return None
    if model.is_stale:
        tiles = " ".join(map(str, model.question.tiles))
        return phrase(
            "Press Enter to solve. These are for {tiles} → {target}.",
            tiles=tiles,
            target=model.question.target,
        )
    if ranking:
        return phrase("Ranking them, easiest first…")
    if model.sieve and model.listing is not None:
        count = len(model.listing)
        if model.sieve.is_a_family:
            return nphrase("{count:n} in this family.", "{count:n} in this family.", count)
        if not count:
            return phrase("None passes the filter.")
        return nphrase("{count:n} passes the filter.", "{count:n} pass the filter.", count)
    ranked = model.ranking
    if ranked and ranked.search.distance:
        return phrase("Getting that near: {level}.", level=LEVEL_NAMES[ranked.level])
    if folded := len(model.findings) - len(ranked.order) if ranked else 0:
        return nphrase(
            "{count:n} trivial variant is left out.",
            "{count:n} trivial variants are left out.",
            folded,
        )
    return None
