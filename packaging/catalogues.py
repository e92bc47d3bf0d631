"""Keeps the catalogues of translations in step with the source. See docs/architecture.md."""

import ast
import re
import sys
from collections.abc import Iterator
from gettext import c2py
from io import BytesIO
from pathlib import Path
from string import Formatter
from typing import Any

import click
from babel.messages import Catalog, pofile

from compile_catalogues import FOLDER
from puzzlelab.common.wording import forms_of

SOURCE = Path(__file__).parents[1] / "app" / "puzzlelab"

_ARGUMENTS = {
    "phrase": ("text",),
    "tr": ("text",),
    "nphrase": ("text", "plural"),
    "ntr": ("text", "plural"),
    "phrase_as": ("context", "text"),
}
_HEADER = r"""msgid ""
msgstr ""
"Project-Id-Version: Puzzle Lab\n"
"Language: {0.locale}\n"
"Plural-Forms: {0.plural_forms}\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=utf-8\n"
"Content-Transfer-Encoding: 8bit\n"

"""
"""Babel's own has dates, which would change at every update."""
_TAG = re.compile(r"</?\w+[^<>]*>")


def _calls(path: Path) -> Iterator[dict[str, str]]:
    tree = ast.parse(path.read_text(encoding="utf-8"))
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if names := _ARGUMENTS.get(getattr(call.func, "id", "")):
            yield dict(zip(names, map(ast.literal_eval, call.args), strict=False))


def gathered(source: Path) -> Any:
    """Every template, with the files that use it."""
    template = Catalog()
    for path in sorted(source.rglob("*.py"), key=Path.as_posix):
        for call in _calls(path):
            text = (call["text"], call["plural"]) if "plural" in call else call["text"]
            place = (path.relative_to(source).as_posix(), None)
            template.add(text, locations=[place], context=call.get("context"))
    return template


def _texts(value: Any) -> tuple[str, ...]:
    return tuple(value) if isinstance(value, list | tuple) else (value or "",)


def _messages(catalogue: Any) -> dict[tuple[str | None, tuple[str, ...]], Any]:
    return {(each.context, _texts(each.id)): each for each in catalogue if each.id}


def read(path: Path) -> Any:
    """A language that has no file yet has an empty catalogue."""
    text = path.read_bytes() if path.exists() else b""
    return pofile.read_po(BytesIO(text), locale=path.stem, abort_invalid=True)


def write(catalogue: Any, path: Path) -> None:
    for message in catalogue:
        message.flags &= {"fuzzy"}  # Babel takes the % of '95% sure' for a format
    body = BytesIO()
    pofile.write_po(body, catalogue, width=100, omit_header=True, include_lineno=False)
    text = _HEADER.format(catalogue) + body.getvalue().decode().rstrip() + "\n"
    path.write_text(text, encoding="utf-8", newline="\n")


def updated(catalogue: Any, template: Any) -> Any:
    """With new templates added, and those that have gone taken out."""
    known = _messages(catalogue)
    fresh = Catalog(locale=catalogue.locale)
    for key, wanted in _messages(template).items():
        empty = ("",) * fresh.num_plurals if wanted.pluralizable else ""
        message = fresh.add(wanted.id, empty, wanted.locations, context=wanted.context)
        if old := known.get(key):
            message.string, message.flags = old.string, old.flags
            message.user_comments = old.user_comments
    return fresh


def _blanks(text: str) -> set[str]:
    """Each with its format, but without the form that it asks for."""
    fields = [
        (name, spec or "") for _, name, spec, _ in Formatter().parse(text) if name is not None
    ]
    return {f"{name}:{spec.partition('@')[0]}".rstrip(":") for name, spec in fields}


def _faults_of(message: Any, plurals: int, forms: set[str]) -> Iterator[str]:
    english, translations = _texts(message.id), _texts(message.string)
    if not all(translations):
        yield "is not translated"
        return
    if message.fuzzy:
        yield "is fuzzy"
    if len(translations) != (plurals if message.pluralizable else 1):
        yield "has the wrong number of plurals"
    for index, translation in enumerate(translations):
        allowed = set().union(*map(_blanks, english))
        needed = _blanks(english[min(index, len(english) - 1)])
        for text in forms_of(translation).values():
            try:
                blanks = _blanks(text)
            except ValueError:
                yield "has an unmatched brace"
                continue
            if wrong := (needed - blanks) | (blanks - allowed):
                yield f"differs in its blanks: {', '.join(sorted(wrong))}"
            if unknown := set(re.findall(r"@(\w*)}", text)) - forms:
                yield f"asks for a form that nothing has: {', '.join(sorted(unknown))}"
            if sorted(_TAG.findall(text)) != sorted(_TAG.findall(english[0])):
                yield "differs in its markup"


def faults(catalogue: Any, template: Any) -> list[str]:
    have, wanted = _messages(catalogue), _messages(template)
    translations = (text for message in have.values() for text in _texts(message.string))
    forms = {form for text in translations for form in forms_of(text)}
    found = [(key, "is not in the catalogue") for key in wanted if key not in have]
    for key, message in have.items():
        if key in wanted:
            found += [(key, fault) for fault in _faults_of(message, catalogue.num_plurals, forms)]
        else:
            found.append((key, "is no longer in the source"))
    return [f"{english[0]!r} {fault}" for (_, english), fault in dict.fromkeys(found)]


def _has_its_plurals(path: Path) -> bool:
    """Whether the rule in its header is the language's own."""
    usual = Catalog(locale=path.stem)
    stated = re.search(r"nplurals=(\d+); plural=([^;]+)", path.read_text(encoding="utf-8"))
    if not stated or int(stated[1]) != usual.num_plurals:
        return False
    rule, usual_rule = c2py(stated[2]), c2py(usual.plural_expr)
    return all(rule(count) == usual_rule(count) for count in (*range(200), 10**6))


@click.command()
@click.argument("languages", nargs=-1)
@click.option("--check", is_flag=True, help="Change nothing, and fail on any fault.")
def main(languages: tuple[str, ...], check: bool) -> None:
    """Update the catalogues, or begin those of LANGUAGES, and list what is left to do."""
    template, failed = gathered(SOURCE), False
    for path in [FOLDER / f"{code}.po" for code in languages] or sorted(FOLDER.glob("*.po")):
        if not check:
            write(updated(read(path), template), path)
        if _has_its_plurals(path):
            found = faults(read(path), template)
        else:
            found = ["its header has the wrong rule for plurals"]
        for fault in found:
            click.echo(f"{path.name}: {fault}")
        click.echo(f"{path.name}: {len(template)} messages, {len(found)} faults")
        failed |= bool(found)
    sys.exit(check and failed)


if __name__ == "__main__":
    main()
