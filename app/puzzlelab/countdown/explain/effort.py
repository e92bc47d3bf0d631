"""What a step costs a person, in hundredths of a unit of effort."""

from puzzlelab.countdown.expression import Number


def pieces(number: Number) -> int:
    if number.denominator != 1:
        return 1
    digits = str(number).rstrip("0")
    return 1 if digits in ("", "11", "12", "25", "75") else len(digits.replace("0", ""))


def step_effort(left: Number, sign: str, right: Number, result: Number) -> int:
    effort = {"+": 60, "-": 80, "*": 90, "/": 150}[sign]
    if sign in "*/":
        one, other = (left, right) if sign == "*" else (right, result)
        if 1 in (one, other):
            return 30
        if not {one, other} & {10, 100}:
            effort += 130 * (pieces(one) * pieces(other) - 1)
        effort += 100 * (max(left, result) > 1000)
    return effort + 300 * (result.denominator != 1)


SPARE = 30
