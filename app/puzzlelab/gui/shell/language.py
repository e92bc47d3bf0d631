"""The window's language, and its way of writing numbers."""

from functools import cache
from gettext import GNUTranslations, NullTranslations

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from puzzlelab.common.wording import PLAIN, Localisation, phrase, use_localisation
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.widgets.theme import RESOURCES

SYSTEM, ENGLISH = "system", "en"
_FOLDER = RESOURCES / "translations"


@cache
def languages() -> tuple[str, ...]:
    return (ENGLISH, *sorted(path.stem for path in _FOLDER.glob("*.mo")))


def chosen_language(settings: Settings) -> str:
    return settings.get("language", SYSTEM, languages().__contains__)


def own_name(language: str) -> str:
    return "English" if language == ENGLISH else QLocale(language).nativeLanguageName().capitalize()


def language_of(locale: QLocale) -> str:
    """The first of its languages that there are words for, whatever the country."""
    wanted = (name.partition("-")[0] for name in locale.uiLanguages())
    return next((language for language in wanted if language in languages()), ENGLISH)


@cache
def _catalogue(language: str) -> NullTranslations:
    if language == ENGLISH:
        return NullTranslations()
    with (_FOLDER / f"{language}.mo").open("rb") as file:
        return GNUTranslations(file)


def localisation_of(locale: QLocale, language: str | None = None) -> Localisation:
    catalogue = _catalogue(language or language_of(locale))

    def number(value: float, places: int) -> str:
        if isinstance(value, int) and not places:
            return locale.toString(value) if abs(value) < 2**63 else PLAIN.number(value, 0)
        return locale.toString(float(value), "f", places)

    # Qt has the sign, but not the space that some languages put before it.
    percent = phrase("{number}{percent_sign}", number="", percent_sign=locale.percent())
    return Localisation(
        catalogue, number, locale.decimalPoint(), percent.said_in(Localisation(catalogue))
    )


def _locale_for(choice: str, system: QLocale) -> QLocale:
    """A chosen language brings its own numbers, unless the system has a country's for it."""
    if system.language() == QLocale.Language.C:  # which would not group digits
        system = QLocale("en_GB")
    if choice == SYSTEM or system.language() == QLocale(choice).language():
        return system
    return QLocale("en_GB" if choice == ENGLISH else choice)


@cache
def _qt_words() -> QTranslator:
    return QTranslator(QCoreApplication.instance())


def speak(choice: str) -> None:
    """From now on. What is on screen already stays as it is."""
    system = QLocale.system()
    language = language_of(system) if choice == SYSTEM else choice
    locale = _locale_for(choice, system)
    QLocale.setDefault(locale)
    use_localisation(localisation_of(locale, language))
    QCoreApplication.removeTranslator(_qt_words())
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if language != ENGLISH and _qt_words().load(f"qtbase_{language}", folder):
        QCoreApplication.installTranslator(_qt_words())
