import ast
from fractions import Fraction
from gettext import NullTranslations
from pathlib import Path
from string import Formatter

import pytest

import puzzlelab
from puzzlelab.common import figures
from puzzlelab.common.errors import InputError
from puzzlelab.common.wording import Localisation, nphrase, ntr, phrase, tr, use_localisation


class Backwards(NullTranslations):
    def gettext(self, message):
        return {"{a} before {b}": "{b} after {a}", "{others} and {last}": "{others} et {last}"}[
            message
        ]

    def ngettext(self, singular, plural, count):
        return singular if count < 2 else plural


def test_blanks_take_numbers_lists_and_other_phrases():
    sets = nphrase("{count:n} set", "{count:n} sets", 1080)
    said = phrase("{a}; {b:n}; {c:or}; {d}", a=sets, b=Fraction(1250, 3), c="xyz", d="{a}")
    assert str(said) == "1,080 sets; 1,250/3; x, y or z; {a}"
    assert [ntr("{count} set", "{count} sets", n) for n in range(3)] == [
        "0 sets",
        "1 set",
        "2 sets",
    ]


def test_a_localisation_changes_what_is_shown_and_not_what_is_printed():
    use_localisation(Localisation(Backwards()))
    error = InputError(phrase("{a} before {b}", a=1, b=2))
    assert (error.shown(), str(error)) == ("2 after 1", "1 before 2")
    assert ntr("{count} set", "{count} sets", 0) == "0 set"
    assert tr("{a} before {b}", a="x", b="y") == "y after x"


@pytest.mark.parametrize(
    ("write", "number", "text"),
    [
        (figures.significant, 29.958, "30.0"),
        (figures.significant, 2741.09, "2,741"),
        (figures.percent, 0.00036, "0.0360%"),
        (figures.round_percent, 0.07, "7%"),
        (figures.plain, 0.1 + 0.2, "0.3"),
        (figures.plain, 0.00001, "0.00001"),
        (figures.compact, 999, "999"),
        (figures.compact, 12_500, "12.5k"),
        (figures.compact, 10**9, "1G"),
    ],
)
def test_figures(write, number, text):
    assert write(number) == text


def test_every_template_is_a_literal_whose_blanks_are_all_given():
    checked, faults = 0, []
    for path in Path(puzzlelab.__file__).parent.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            name = isinstance(call, ast.Call) and getattr(call.func, "id", "")
            if name not in ("tr", "phrase", "ntr", "nphrase", "phrase_as"):
                continue
            checked += 1
            given = {each.arg for each in call.keywords} | ({"count"} if name[0] == "n" else set())
            for template in call.args[: 1 if name in ("tr", "phrase") else 2]:
                if not isinstance(template, ast.Constant):
                    faults.append((path.name, call.lineno, "not a literal"))
                    continue
                blanks = {blank for _, blank, _, _ in Formatter().parse(template.value) if blank}
                if None not in given and not blanks <= given:
                    faults.append((path.name, call.lineno, blanks - given))
    assert (faults, checked > 100) == ([], True)
