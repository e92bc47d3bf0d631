"""Reads expressions, and answers written as steps."""

import re
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from puzzlelab.common.errors import InputError, quoted
from puzzlelab.common.text import tidy, whole
from puzzlelab.countdown.expression import PRECEDENCE, Expression, Number, Token

DEEPEST_BRACKETS = 100

_SIGNS = str.maketrans(
    dict.fromkeys("xX×·⋅∙•∗✕✖", "*") | dict.fromkeys("÷:∕⁄", "/") | dict.fromkeys("−–—‐‑", "-")
)
_CLOSERS = {"(": ")", "[": "]"}
_TOKEN = re.compile(r"\d[\d.,]*|[^\W\d]+|\S")
_GROUPED = re.compile(r"[1-9]\d{0,2}(,\d{3})+")
_NUMBER = r"\d+(?:,\d{3})*"
_CLAIM = re.compile(rf"\s*\(?\s*(-?)\s*({_NUMBER})\s*(?:/\s*(0*[1-9]\d*))?\s*\)?\s*")
_COMMA_AFTER_CLAIM = re.compile(r"(=\s*\d+),(?=\d+ *[^\d\s;,.=][^=\r\n;]*=)")
_BETWEEN_STEPS = re.compile(r"[\r\n;]|,(?!\d)")
# A line break beside an operator is inside an expression, not between two steps.
_WRAP = re.compile(r"(?<=[-+*/(\[])\s*\n|\n(?=\s*[-+*/)\]=])")
_LIST_MARK = re.compile(r"^[ \t]*(\d+[.)]|•)[ \t]+(?=[\d(\[])", re.MULTILINE)


@dataclass(frozen=True)
class Line:
    """An expression, and what its writer says that it comes to."""

    expression: Expression
    claim: Number | None = None


def _plain_signs(text: str) -> str:
    # A word keeps its x, so that a message can quote it as typed.
    return re.sub(r"[^\W\d]{2,}|.", lambda m: m[0] if m[0][1:] else m[0].translate(_SIGNS), text)


def parse_expression(text: str) -> Expression:
    """The shunting-yard method, on text whose signs are already plain."""
    output: list[Token] = []
    waiting: list[str] = []
    depth, wants_number = 0, True
    for token in _TOKEN.findall(text):
        if token[0].isdecimal() or token in _CLOSERS:
            if not wants_number:
                raise InputError(f"An operator is missing before {quoted(token)}.")
            if token in _CLOSERS:
                waiting.append(token)
                depth += 1
                if depth > DEEPEST_BRACKETS:
                    raise InputError(f"Brackets may be at most {DEEPEST_BRACKETS} levels deep.")
            else:
                output.append(_number(token))
                wants_number = False
        elif token not in PRECEDENCE and token not in _CLOSERS.values():
            raise InputError(f"{quoted(token)} is not a number, an operator or a bracket.")
        elif wants_number:
            hint = " There is no unary minus." if token == "-" else ""
            raise InputError(f"A number is missing before {quoted(token)}.{hint}")
        else:
            while waiting and PRECEDENCE.get(waiting[-1], 0) >= PRECEDENCE.get(token, 1):
                output.append(waiting.pop())
            if token in PRECEDENCE:
                waiting.append(token)
                wants_number = True
            elif waiting and _CLOSERS[waiting.pop()] == token:
                depth -= 1
            else:
                raise InputError(f"The bracket {quoted(token)} has no partner.")
    if wants_number:
        raise InputError(
            "A number is missing at the end." if waiting else "There is no expression."
        )
    if depth:
        raise InputError("A bracket is opened and never closed.")
    return Expression((*output, *reversed(waiting)))


def _number(token: str) -> int:
    if not token.isdecimal() and not _GROUPED.fullmatch(token):
        raise InputError(f"{quoted(token)} is not a whole number.")
    return whole(token.replace(",", ""))


def _claim(text: str) -> Number:
    match = _CLAIM.fullmatch(text)
    if not match:
        raise InputError(f"After '=' comes a number, not {quoted(text.strip())}.")
    minus, top, bottom = match.groups()
    number = Fraction(_number(top), whole(bottom or "1"))
    return -number if minus else number


def _parse_line(text: str) -> list[Line]:
    """`1 + 2`, `1 + 2 = 3`, `3 = 1 + 2`, or a running `1 + 2 = 3 * 4 = 12`."""
    parts = text.removesuffix("=").split("=")
    if len(parts) == 1:
        return [Line(parse_expression(parts[0]))]
    if len(parts) == 2 and parts[0].strip().isdecimal() and not parts[1].strip().isdecimal():
        parts.reverse()
    lines = []
    for index, (working, following) in enumerate(pairwise(parts), 2):
        carried = re.match(rf"\s*{_NUMBER}", following) if index < len(parts) else None
        lines.append(Line(parse_expression(working), _claim(carried[0] if carried else following)))
    return lines


def parse_answer(text: str) -> list[Line]:
    """One expression, or steps: a line each, or separated by semicolons or commas."""
    text = _LIST_MARK.sub("", tidy(text).strip("\"'“”‘’`"))
    text = _WRAP.sub(" ", _plain_signs(text))
    lines = []
    for written in _BETWEEN_STEPS.split(_COMMA_AFTER_CLAIM.sub(r"\1;", text)):
        if written := written.strip().rstrip("."):
            lines += _parse_line(written)
    if not lines:
        raise InputError("There is no expression.")
    return lines
