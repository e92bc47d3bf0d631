import doctest
import re
from pathlib import Path

import pytest

from puzzlelab import countdown, setgame
from puzzlelab.cli.main import puzzlelab

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
README = ROOT / "README.md"
PAGES = sorted(DOCS.glob("*.md"))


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


@pytest.mark.parametrize("page", [README, *PAGES], ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES if f"(docs/{page.name})" not in README.read_text()] == []


def test_every_page_that_the_code_names_exists():
    files = [file for part in ("app", "packaging", "tests") for file in (ROOT / part).rglob("*.py")]
    named = {name for file in files for name in re.findall(r"docs/([\w-]+\.md)", file.read_text())}
    assert "commands.md" in named
    assert named - {page.name for page in PAGES} == set()
