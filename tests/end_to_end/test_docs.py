import doctest
import re
from pathlib import Path

import pytest

from puzzlelab import countdown, setgame
from puzzlelab.cli.main import puzzlelab

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"


def test_the_api_examples_run():
    results = doctest.testfile(str(DOCS / "python-api.md"), module_relative=False)
    assert (results.failed, results.attempted > 0) == (0, True)


def test_every_public_name_and_command_is_documented():
    api, commands = ((DOCS / name).read_text() for name in ("python-api.md", "commands.md"))
    assert [name for name in setgame.__all__ + countdown.__all__ if f"`{name}" not in api] == []
    for group in ("set", "countdown"):
        for name, command in puzzlelab.commands[group].commands.items():
            flags = [each.opts[0] for each in command.params if each.opts[0].startswith("--")]
            assert [word for word in (f"`{name}", *flags) if word not in commands] == []


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(DOCS.glob("*.md"))], ids=lambda page: page.name
)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", page.read_text()):
        assert (page.parent / file).exists()
        if anchor:
            text = (page.parent / file).read_text().lower().replace(",", "")
            assert f"# {anchor.replace('-', ' ')}\n" in text
