"""Each technique as it is taught: a name, a line about it, and a worked example."""

from dataclasses import dataclass

from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.countdown.explain.solution import Explained, explain_solution
from puzzlelab.countdown.explain.techniques import Technique
from puzzlelab.countdown.parser import parse_expression
from puzzlelab.countdown.puzzle import Puzzle, Rules


@dataclass(frozen=True)
class GuideEntry:
    name: Phrase
    description: Phrase
    working: str
    rules: Rules = Rules()  # noqa: RUF009 (it is frozen)

    @property
    def puzzle(self) -> Puzzle:
        expression = parse_expression(self.working)
        tiles = tuple(sorted(expression.tiles, reverse=True))
        return Puzzle(tiles, int(expression.value), self.rules)

    @property
    def example(self) -> Explained:
        return explain_solution(parse_expression(self.working), self.puzzle.target)


GUIDE = {
    Technique.SUM: GuideEntry(phrase("Sum"), phrase("Only add and take away."), "100 + 75 + 8"),
    Technique.SUM_OF_PARTS: GuideEntry(
        phrase("Sum of parts"),
        phrase("Get most of the way by adding, and make a missing part from other tiles."),
        "100 + 75 + 4 * 3",
    ),
    Technique.NEAR_MULTIPLE: GuideEntry(
        phrase("Near multiple"), phrase("Multiply to get near, then adjust."), "100 * 8 - 5 - 3"
    ),
    Technique.SPLIT_MULTIPLICATION: GuideEntry(
        phrase("Split multiplication"),
        phrase("Adjust a large tile before multiplying, so that the multiplier works twice."),
        "(100 + 8) * 7 + 3",
    ),
    Technique.FACTORISE: GuideEntry(
        phrase("Factors"),
        phrase("Split the target into factors, and make each."),
        "(25 + 4) * (10 + 9)",
    ),
    Technique.TWO_PRODUCTS: GuideEntry(
        phrase("Two products"),
        phrase("Make two large products, and add them or take one from the other."),
        "100 * 6 + 75 * 3 + 2",
    ),
    Technique.DIVIDE_DOWN: GuideEntry(
        phrase("Divide down"),
        phrase("Go far past the target, then divide."),
        "((100 + 6) * 75 * 3 - 50) / 25",
    ),
    Technique.FRACTION: GuideEntry(
        phrase("Through a fraction"),
        phrase("Where the rules allow it, make a fraction that a later step turns whole again."),
        "8 / (3 - 8 / 3)",
        Rules(fractions=True),
    ),
    Technique.TRICK_937: GuideEntry(
        phrase("The 937.5 trick"),
        phrase(
            "With four large tiles, adjust 75 × 25 and halve it with 100 ÷ 50, to land near 937."
        ),
        "(75 * 25 - 9) / (100 / 50) + 5",
    ),
    Technique.TRICK_200: GuideEntry(
        phrase("The 197 or 203 trick"),
        phrase("The four large tiles make 197 or 203, as (100 × 50 ± 75) ÷ 25."),
        "(100 * 50 + 75) / 25 * 4",
    ),
    Technique.TRICK_300: GuideEntry(
        phrase("The 298 or 302 trick"),
        phrase("The four large tiles make 298 or 302, as (100 × 75 ± 50) ÷ 25."),
        "(100 * 75 - 50) / 25 * 3",
    ),
    Technique.TRICK_150: GuideEntry(
        phrase("The 146 or 154 trick"),
        phrase("The four large tiles make 146 or 154, as (75 × 50 ± 100) ÷ 25."),
        "(75 * 50 + 100) / 25 * 6",
    ),
    Technique.OTHER: GuideEntry(
        phrase("Other"),
        phrase("Anything else, such as going far past the target and taking a lot away."),
        "75 * 5 - 100 - 50 - 25 - 7",
    ),
}
