"""Cards named in French, and typed in it."""

import unicodedata

import pytest

from puzzlelab.common.errors import InputError
from puzzlelab.common.wording import use_localisation
from puzzlelab.setgame import parse_cards
from puzzlelab.setgame.cards import WORDS, deck_of, layout_text
from puzzlelab.setgame.features import card_phrase, check_features, not_a_set
from puzzlelab.setgame.notation import parse_sizes

COLOUR_BLIND = (WORDS[0], ("orange", "blue", "black"), *WORDS[2:])


@pytest.fixture
def french():
    from PySide6.QtCore import QLocale

    from puzzlelab.gui.shell.language import localisation_of

    use_localisation(localisation_of(QLocale("fr_FR")))


def cards(text):
    return parse_cards(text, features=len(text.split()[0]))


@pytest.mark.parametrize(
    ("code", "words", "name"),
    [
        ("2R@D", WORDS, "deux losanges rouges pleins"),
        ("1G=S", WORDS, "une vague verte hachurée"),
        ("3P@S", WORDS, "trois vagues violettes pleines"),
        ("1PO0", WORDS, "un ovale violet vide"),
        ("2R=S", COLOUR_BLIND, "deux vagues orange hachurées"),
        ("3GO0W", COLOUR_BLIND, "trois ovales bleus vides à bord ondulé"),
    ],
)
def test_names_agree(french, code, words, name):
    assert card_phrase(*cards(code), words).shown() == name


@pytest.mark.parametrize("words", [WORDS, COLOUR_BLIND])
@pytest.mark.parametrize("features", [2, 3, 4, 5])
def test_every_name_is_read_back_in_any_case_and_without_accents(french, features, words):
    deck = deck_of(features)[::2]
    names = " et ".join(card_phrase(card, words).shown() for card in deck)
    apart = unicodedata.normalize("NFD", names)
    for text in (names, names.upper(), apart, apart.encode("ascii", "ignore").decode()):
        assert parse_cards(text, words, features=features) == deck


def test_other_ways_to_type_them():
    typed = "« 2 vagues mauves rayées », un losange creux verte; a red solid oval 3R=0"
    assert layout_text(parse_cards(typed)) == "2P=S 1GOD 1R@0 3R=0"
    bordered = "1 ovale rouge plein avec une bordure en pointillés"
    assert layout_text(parse_cards(bordered, features=5)) == "1R@0D"
    assert parse_sizes("9 à 11") == (9, 10, 11)


def test_reasons_agree(french):
    assert not_a_set(cards("1R@0P 1G@0D 2G=SD")).shown() == (
        "Ce n’est pas un set\xa0: deux cartes ont un symbole et une en a deux\u202f; deux cartes "
        "sont vertes et une est rouge\u202f; deux cartes sont pleines et une est hachurée\u202f; "
        "deux cartes ont des ovales et une des vagues\u202f; deux cartes ont un bord pointillé et "
        "une un bord uni."
    )
    assert [check.reason.shown() for check in check_features(cards("2P@SW 2POSW 2P=SW"))] == [
        "deux symboles partout",
        "violet partout",
        "tous différents",
        "que des vagues",
        "ondulé partout",
    ]
    columns = check_features(cards("1R@0 2G@S 3P@D"))
    assert [(check.title.shown("short"), check.reason.shown("short")) for check in columns] == [
        ("Nombre", "différent"),
        ("Couleur", "différente"),
        ("Remplissage", "plein"),
        ("Forme", "différente"),
    ]


def test_an_error_is_shown_in_french_and_printed_in_english(french):
    with pytest.raises(InputError) as caught:
        parse_cards("deux vagues")
    assert caught.value.shown() == "«\xa0deux vagues\xa0» n’a pas de couleur ou de remplissage."
    assert str(caught.value) == "'deux vagues' has no colour or shading."
