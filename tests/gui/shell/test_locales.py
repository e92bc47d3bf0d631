"""Whatever the window shows, it reads back, in every locale that Qt has."""

from fractions import Fraction

from PySide6.QtCore import QLocale

from puzzlelab.common import figures
from puzzlelab.common.numerals import parse_number
from puzzlelab.common.wording import use_localisation
from puzzlelab.countdown import Step, check, parse_puzzle
from puzzlelab.countdown.notation import parse_target_range
from puzzlelab.gui.shell.language import localisation_of

LOCALES = QLocale.matchingLocales(
    QLocale.Language.AnyLanguage, QLocale.Script.AnyScript, QLocale.Country.AnyCountry
)
NUMBERS = (7, 952, 1250, 12_500, 100_000, 1_000_000, 123_456_789, 10**12, -7525)
WHOLE_STEPS = (Step(100, "*", 75, 7500), Step(7500, "*", 1250, 9_375_000))
FRACTION_STEPS = (Step(1250, "/", 3, Fraction(1250, 3)), Step(Fraction(1250, 3), "*", 9, 3750))


def in_every_locale():
    assert len(LOCALES) > 600
    for locale in LOCALES:
        use_localisation(localisation_of(locale))
        yield locale.name()


def test_a_number_in_a_field():
    for name in in_every_locale():
        read = [parse_number(figures.integer(n), "It", -(10**6), 10**12) for n in NUMBERS]
        assert tuple(read) == NUMBERS, name


def test_a_target_and_a_range_of_them():
    for name in in_every_locale():
        first, last = figures.integer(1250), figures.integer(12_500)
        assert parse_puzzle(f"3 4 → {last}") == ((3, 4), 12_500), name
        assert parse_target_range(f"{first}–{last}", 10**6) == range(1250, 12_501), name


def test_steps():
    for name in in_every_locale():
        for steps, tiles, fractions in (
            (WHOLE_STEPS, [100, 75, 1250], False),
            (WHOLE_STEPS, [100, 75, 1250], True),
            (FRACTION_STEPS, [1250, 3, 9], True),
        ):
            working = "\n".join(step.text(figures.exact) for step in steps)
            assert check(working, tiles, steps[-1].result, fractions=fractions).points == 10, name


def test_figures_are_written_as_the_locale_writes_them():
    use_localisation(localisation_of(QLocale("de_DE")))
    written = [figures.integer(10**6), figures.percent(0.03231), figures.compact(2500)]
    assert written == ["1.000.000", "3,23%", "2,5k"]
