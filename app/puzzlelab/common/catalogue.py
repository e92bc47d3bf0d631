"""A language's translations, read straight from its .po file.

That takes a few milliseconds, so there is no compiled copy to build or to go stale.
"""

import re
from ast import literal_eval
from collections.abc import Iterator
from gettext import NullTranslations, c2py

_FIELD = re.compile(r'^(msg\S+) "(.*)"$', re.MULTILINE)
_FUZZY = re.compile(r"^#,.*\bfuzzy\b", re.MULTILINE)
_PLURAL_RULE = re.compile(r"\bplural=([^;\n]+)")


def _entries(text: str) -> Iterator[dict[str, str]]:
    for entry in text.replace('"\n"', "").split("\n\n"):
        fields = {
            name: literal_eval(f'"{value}"') if "\\" in value else value
            for name, value in _FIELD.findall(entry)
        }
        if fields and not (fields["msgid"] and _FUZZY.search(entry)):
            yield fields


class Catalogue(NullTranslations):
    """Whatever is missing or fuzzy stays in English."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self._entries = {(each.get("msgctxt"), each["msgid"]): each for each in _entries(text)}
        rule = _PLURAL_RULE.search(self._entries.pop((None, ""))["msgstr"])
        self._plural = c2py(rule[1] if rule else "n != 1")

    def _find(self, context: str | None, message: str, plural: int = 0) -> str | None:
        entry = self._entries.get((context, message), {})
        return entry.get("msgstr") or entry.get(f"msgstr[{plural}]")

    def gettext(self, message: str) -> str:
        return self._find(None, message) or message

    def pgettext(self, context: str, message: str) -> str:
        return self._find(context, message) or message

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return self._find(None, msgid1, self._plural(abs(n))) or super().ngettext(msgid1, msgid2, n)
