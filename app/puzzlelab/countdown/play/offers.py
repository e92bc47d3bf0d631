"""A working's *offer* is the number on its rack that will count, with how it was made."""

from puzzlelab.countdown.explain.answers import as_one_expression
from puzzlelab.countdown.expression import Expression, Number
from puzzlelab.countdown.parser import Line, parse_answer
from puzzlelab.countdown.play.checker import Rack, judge
from puzzlelab.countdown.puzzle import Puzzle


def number_offered(rack: Rack, puzzle: Puzzle, declared: int | None = None) -> Number | None:
    """The declared one, or the nearest to the target, and of equals the last line's."""
    if rack.value is None or puzzle.rules.use_all:
        return rack.value
    scoring = [n for n in (rack.value, *rack.places) if n and n > 0 and n.denominator == 1]
    return min(scoring, key=lambda n: (n != declared, abs(n - puzzle.target)), default=rack.value)


def answer_offered(text: str, puzzle: Puzzle, declared: int | None = None) -> str:
    """Working that ends in the offer. Text that cannot be read raises InputError."""
    if not judge(text, puzzle).legal:
        return text
    lines, rack = parse_answer(text), Rack(puzzle)
    for line in lines:
        rack.work(line)
    number = number_offered(rack, puzzle, declared)
    if number is None or number == rack.value:
        return text
    return str(as_one_expression([*lines, Line(Expression((int(number),)))], puzzle))
