"""The check of the catalogues finds each kind of fault, and gettext reads what was written."""

import os
import re
from gettext import GNUTranslations

import pytest
from click.testing import CliRunner

import catalogues as tool
from compile_catalogues import compile_catalogues

SOURCE = """
tr("Take {card}", card=phrase("green"))
ntr("{count:n} set", "{count:n} sets", 2)
phrase_as("an animation", "<b>Play</b>")
"""
SOUND = """msgid ""
msgstr "Plural-Forms: nplurals=3; plural=(n < 2 ? 0 : n % 1000000 ? 2 : 1);\\n"

msgid "Take {card}"
msgstr "Prenez {card:@f}"

msgid "green"
msgstr "vert|f=verte"

msgid "{count:n} set"
msgid_plural "{count:n} sets"
msgstr[0] "{count:n} set"
msgstr[1] "{count:n} de sets"
msgstr[2] "{count:n} sets"

msgctxt "an animation"
msgid "<b>Play</b>"
msgstr "<b>Lire</b>"
"""


@pytest.fixture
def command(tmp_path, monkeypatch):
    for name in ("SOURCE", "FOLDER"):
        monkeypatch.setattr(tool, name, tmp_path)
    (tmp_path / "words.py").write_text(SOURCE)
    (tmp_path / "fr.po").write_text(SOUND)
    return lambda *arguments: CliRunner().invoke(tool.main, arguments, catch_exceptions=False)


@pytest.mark.parametrize(
    ("sound", "broken", "fault"),
    [
        ("Prenez {card:@f}", "", "'Take {card}' is not translated"),
        ('msgid "green"', '#, fuzzy\nmsgid "green"', "'green' is fuzzy"),
        ('msgid "green"', 'msgid "red"', "'green' is not in the catalogue"),
        ('msgid "green"', 'msgid "red"', "'red' is no longer in the source"),
        ('msgid_plural "{count:n} sets"', 'msgid_plural "sets"', "is not in the catalogue"),
        ("{card:@f}", "{carte}", "differs in its blanks: card, carte"),
        ("{count:n} de", "{count} de", "differs in its blanks: count, count:n"),
        ("f=verte", "f={card}", "'green' differs in its blanks: card"),
        ("{card:@f}", "{card", "has an unmatched brace"),
        ("@f", "@m", "asks for a form that nothing has: m"),
        ('msgstr[2] "{count:n} sets"', "", "'{count:n} set' is not translated"),
        ("nplurals=3", "nplurals=2", "plurals"),
        ("n < 2", "n == 1", "plurals"),
        ("Lire</b>", "Lire", "differs in its markup"),
    ],
)
def test_a_fault_fails_the_check(command, tmp_path, sound, broken, fault):
    assert command("--check").exit_code == 0
    (tmp_path / "fr.po").write_text(SOUND.replace(sound, broken))
    done = command("--check")
    assert done.exit_code == 1
    assert fault in done.output


def test_an_update_keeps_translations_and_does_not_churn(command, tmp_path):
    (tmp_path / "words.py").write_text(SOURCE + 'tr("New")')
    assert "'New' is not translated\nfr.po: 5 messages, 1 faults" in command().output
    first = (tmp_path / "fr.po").read_bytes()
    (tmp_path / "words.py").write_text("\n\n" + SOURCE + 'tr("New")')
    command()
    assert (tmp_path / "fr.po").read_bytes() == first


def test_a_new_language_has_its_own_plurals(command, tmp_path):
    assert "de.po: 4 messages, 4 faults" in command("de").output
    assert "nplurals=2" in (tmp_path / "de.po").read_text()


def compiled_french(folder):
    compile_catalogues(folder)
    with (folder / "fr.mo").open("rb") as file:
        return GNUTranslations(file)


def test_what_is_fuzzy_or_missing_stays_in_english(tmp_path):
    text = SOUND.replace('msgid "green"', '#, fuzzy\nmsgid "green"')
    (tmp_path / "fr.po").write_text(text.replace("Prenez {card:@f}", ""))
    french = compiled_french(tmp_path)
    assert [french.gettext("green"), french.gettext("Take {card}")] == ["green", "Take {card}"]
    assert french.ngettext("a", "b", 0) == "b"
    assert french.pgettext("an animation", "<b>Play</b>") == "<b>Lire</b>"


def test_the_compiled_catalogue_follows_its_source_even_to_an_older_one(tmp_path):
    source = tmp_path / "fr.po"
    source.write_text(SOUND)
    assert compiled_french(tmp_path).gettext("green") == "vert|f=verte"
    source.write_text(SOUND.replace("vert|f=verte", "émeraude"), encoding="utf-8")
    os.utime(source, (10**9, 10**9))
    assert compiled_french(tmp_path).gettext("green") == "émeraude"
    source.unlink()
    compile_catalogues(tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_the_french_is_compiled_whole_and_has_french_typography():
    ours, read = compiled_french(tool.FOLDER), []
    for message in filter(lambda each: each.id and each.string, tool.read(tool.FOLDER / "fr.po")):
        if message.pluralizable:
            said = tuple(ours.ngettext(*message.id, count) for count in (0, 10**6, 2))
            assert said == message.string or not any(message.string)
            read += message.string
        else:
            key = (message.context, message.id)
            said = ours.pgettext(*key) if message.context else ours.gettext(message.id)
            assert said == message.string
            read.append(message.string)
    assert len(read) > 1000
    assert [text for text in read if re.search(r"'| [:;!?»%]|« |\w[;!?]", text)] == []
