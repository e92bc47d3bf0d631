"""Reads answers: an expression, or steps. The text is cut into *words*, and read in one pass."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby, islice, takewhile

from puzzlelab.common.errors import InputError, quoted
from puzzlelab.common.numerals import NUMERAL, readings
from puzzlelab.common.text import tidy
from puzzlelab.common.wording import phrase
from puzzlelab.countdown.expression import PRECEDENCE, Expression, Number, Token, number_text
from puzzlelab.countdown.notation import COURT_CARDS, not_whole
from puzzlelab.countdown.puzzle import TYPED_SIGNS

DEEPEST_BRACKETS = 100

_PLAIN_WORDS = (
    TYPED_SIGNS
    | {"🟰": "="}
    | {case(card): str(rank) for card, rank in COURT_CARDS.items() for case in (str, str.lower)}
)
_CLOSERS = {"(": ")", "[": "]"}
_WORD = re.compile(rf"{NUMERAL}|[^\W\d]+|\S|\n")
_LIST_MARK = re.compile(
    r"^(?:(?:\d++|[a-hA-H]|[ivx]{1,4})[.)] |\((?:[a-h]|[ivx]{1,4})\) |[•◦▪①-⑨] ?)(?=[\d(\[])",
    re.MULTILINE,
)
_STEP_WORDS = re.compile(
    r"(?:\b(?:step|line|[ée]tape|ligne)\s?#?|#)\d++\s?[-–—:.)]?"
    r"|\b(?:(?:and )?then|puis)\b|[-=]>|[→⇒]",
    re.IGNORECASE,
)
_FIRST_NUMBER = re.compile(r"([(\[]?)1(\s?[-–—:.)\]/°]{1,2}| (?=[\d(\[]))")
_BETWEEN_STEPS = ("\n", ";", ",")
_MOST_GROUPS = 6

Words = list[str]


@dataclass(frozen=True)
class WorkingLine:
    """An expression, and what its writer says that it comes to."""

    expression: Expression
    claim: Number | None = None
    decimals: tuple[tuple[int, str], ...] = ()
    """Each is in the expression as a division: where its three tokens start, and its text."""
    claim_text: str = ""


def parse_answer(text: str) -> list[WorkingLine]:
    """One expression, or steps: a line each, or separated by semicolons or commas."""
    if not (lines := _lines(_without_marks(_unquoted(text)))):
        raise InputError(phrase("There is no expression."))
    return lines


def parse_expression(text: str) -> Expression:
    return _Reader().working(_words(_unquoted(text))).expression


def _unquoted(text: str) -> str:
    return tidy(text).strip("\"'“”‘’`")


def _lines(text: str) -> list[WorkingLine]:
    reader = _Reader()
    return [line for step in _steps(_words(text)) for line in reader.lines(step)]


def _without_marks(text: str) -> str:
    """Take away what only numbers or parts the steps."""
    if text.startswith(("- ", "– ", "* ")) and text.count("\n") == text.count(f"\n{text[:2]}") > 0:
        text = text[2:].replace(f"\n{text[:2]}", "\n")
    return _without_numbering(_STEP_WORDS.sub(";", text))


def _without_numbering(text: str) -> str:
    """`1:`, `(1)` or `1 -` may be arithmetic. They number the steps if they count up from 1, and
    more of the results are right without them, or as many where there are several steps."""
    as_written = _LIST_MARK.sub("", text)
    if not (first := _FIRST_NUMBER.match(text)):
        return as_written
    opening, closing = map(re.escape, first.groups())
    parts = re.split(rf"(?<=[\d)\].])[\s;,]++{opening}(\d){closing}", text[first.end() :])
    steps, numbers = parts[::2], parts[1::2]
    counts_up = numbers == [str(number) for number in range(2, len(steps) + 1)]
    if not counts_up or PRECEDENCE.keys().isdisjoint(_words(steps[0])):
        return as_written
    unnumbered = _LIST_MARK.sub("", "\n".join(steps))
    gain = _right_results(unnumbered) - _right_results(as_written)
    return unnumbered if gain > 0 or (gain == 0 and numbers) else as_written


def _right_results(text: str) -> int:
    try:
        return sum(line.claim == _truth(line) for line in _lines(text))
    except InputError:
        return 0


def _words(text: str) -> Words:
    return [_PLAIN_WORDS.get(word, word) for word in _WORD.findall(text)]


def _steps(words: Words) -> Iterator[Words]:
    # A line break beside an operator is inside an expression, not between two steps.
    unwrapped = [
        word
        for before, word, after in zip([" ", *words], words, [*words[1:], " "], strict=False)
        if word != "\n" or not (before in "+-*/([" or after in "+-*/)]=")
    ]
    for between, run in groupby(unwrapped, _BETWEEN_STEPS.__contains__):
        step = list(run)
        while step and step[-1] == ".":
            step.pop()
        if step and not between:
            yield step


def _is_numeral(word: str) -> bool:
    return word[0].isdecimal()


def _operator_missing(word: str) -> InputError:
    return InputError(phrase("An operator is missing before {text}.", text=quoted(word)))


def _readings(numeral: str) -> list[Fraction]:
    if possible := readings(numeral):
        return possible
    _, *beside = numeral.split()
    raise _operator_missing(beside[0]) if beside else not_whole(numeral)


class _Reader:
    """A claim such as `7.500` means whichever reading is nearest the truth, there and later."""

    def __init__(self) -> None:
        self._settled: dict[str, Fraction] = {}

    def lines(self, step: Words) -> Iterator[WorkingLine]:
        """`1 + 2`, `= 1 + 2`, `1 + 2 = 3`, `3 = 1 + 2`, or a running `1 + 2 = 3 * 4`."""
        parts = [list(run) for equals, run in groupby(step, "=".__eq__) if not equals] or [[]]
        if len(parts) == 2 and len(parts[0]) == 1 and _is_numeral(parts[0][0]) and parts[1][1:]:
            parts.reverse()
        line = self.working(parts[0])
        for place, following in enumerate(parts[1:], 2):
            if place == len(parts) and _is_result(following, line):
                line = self._claimed(line, following)
            elif not self._restates(line, following):
                claim, following = self._carried(line, following)
                yield self._claimed(line, [claim])
                line = self.working(following)
        yield line

    def working(self, words: Words) -> WorkingLine:
        """The shunting-yard method."""
        output: list[Token] = []
        decimals: list[tuple[int, str]] = []
        waiting: list[str] = []
        depth = 0
        for word in _in_turn(words):
            if _is_numeral(word):
                number = self._settled.get(word) or _readings(word)[0]
                if number.denominator == 1:
                    output.append(number.numerator)
                else:
                    decimals.append((len(output), word))
                    output += (number.numerator, number.denominator, "/")
            elif word in _CLOSERS:
                waiting.append(word)
                depth += 1
                if depth > DEEPEST_BRACKETS:
                    raise InputError(
                        phrase("Brackets may be at most {most} levels deep.", most=DEEPEST_BRACKETS)
                    )
            else:
                if word == _BESIDE and waiting[-1:] == ["/"]:
                    raise InputError(
                        phrase("After ÷, a bracket with no sign is ambiguous: write the ×.")
                    )
                word = "*" if word == _BESIDE else word
                while waiting and PRECEDENCE.get(waiting[-1], 0) >= PRECEDENCE.get(word, 1):
                    output.append(waiting.pop())
                if word in PRECEDENCE:
                    waiting.append(word)
                elif waiting and _CLOSERS[waiting.pop()] == word:
                    depth -= 1
                else:
                    raise InputError(
                        phrase("The bracket {text} has no partner.", text=quoted(word))
                    )
        if depth:
            raise InputError(phrase("A bracket is opened and never closed."))
        return WorkingLine(Expression((*output, *reversed(waiting))), decimals=tuple(decimals))

    def _restates(self, line: WorkingLine, following: Words) -> bool:
        """As in `(1 + 2) * 4 = 3 * 4`, where the sides are equal and nothing is carried on."""
        try:
            other = self.working(following)
        except InputError:
            return False
        return _truth(other) == _truth(line) != other.expression.tokens[0]

    def _carried(self, line: WorkingLine, following: Words) -> tuple[str, Words]:
        """The claim and the next working. In `= 103,103 * 9` the comma begins a new step."""
        brackets = list(takewhile(_CLOSERS.__contains__, following))
        first, *rest = following[len(brackets) :] or brackets
        if not _is_numeral(first):
            raise _not_a_claim(following)
        marks = islice(re.finditer(r"[,\s]", first), _MOST_GROUPS)
        ways = [(first, first), *((first[: at.start()], first[at.end() :]) for at in marks)]
        ways = [way for way in ways if all(map(readings, way))] or ways[:1]
        if ways[1:]:
            truth = _truth(line)
            ways.sort(key=lambda way: min(abs(each - truth) for each in readings(way[0])))
        claim, start = ways[0]
        return claim, [*brackets, start, *rest]

    def _claimed(self, line: WorkingLine, words: Words) -> WorkingLine:
        bare = words[words[0] == "(" : len(words) - (words[-1] == ")")]
        sign = -1 if bare[:1] == ["-"] else 1
        match bare[sign < 0 :]:
            case [numeral] if _is_numeral(numeral):
                possible = _readings(numeral)
                if possible[1:]:
                    truth = sign * _truth(line)
                    possible.sort(key=lambda reading: abs(reading - truth))
                claim = self._settled[numeral] = possible[0]
                text = "".join(bare) if claim.denominator > 1 else number_text(sign * claim)
            case [top, "/", bottom] if readings(top) and any(readings(bottom)):
                claim = _whole_reading(top) / _whole_reading(bottom)
                text = number_text(sign * claim)
            case _:
                raise _not_a_claim(words)
        return WorkingLine(line.expression, sign * claim, line.decimals, text)


_BESIDE = "(×)"
"""The unwritten × of `2(5 + 4)`."""


def _in_turn(words: Words) -> Iterator[str]:
    """The words, once it is seen that numbers and operators take turns."""
    wants_number, previous = True, ""
    for word in words:
        if _is_numeral(word) or word in _CLOSERS:
            if not wants_number:
                if _is_numeral(word) and _is_numeral(previous):
                    raise _operator_missing(word)
                yield _BESIDE
            wants_number = word in _CLOSERS
        elif word not in PRECEDENCE and word not in _CLOSERS.values():
            raise InputError(
                phrase("{text} is not a number, an operator or a bracket.", text=quoted(word))
            )
        elif not wants_number:
            wants_number = word in PRECEDENCE
        elif word == "-":
            raise InputError(phrase("A number is missing before '-'. There is no unary minus."))
        else:
            raise InputError(phrase("A number is missing before {text}.", text=quoted(word)))
        yield (previous := word)
    if not words:
        raise InputError(phrase("There is no expression."))
    if wants_number:
        raise InputError(phrase("A number is missing at the end."))


def _is_result(words: Words, line: WorkingLine) -> bool:
    """Whether what follows the last `=` only says what the line makes, or goes on from it."""
    match [word for word in words if word not in "()"]:
        case [_, "/", _]:
            return _truth(line).denominator > 1
        case [_] | ["-", *_] | []:
            return True
    return False


def _whole_reading(numeral: str) -> Fraction:
    return max(readings(numeral))


def _truth(line: WorkingLine) -> Number:
    try:
        return line.expression.value
    except ZeroDivisionError:  # which the checker will point out
        return 0


def _not_a_claim(words: Words) -> InputError:
    return InputError(phrase("After '=' comes a number, not {text}.", text=quoted(" ".join(words))))
