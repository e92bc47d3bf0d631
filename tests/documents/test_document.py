import json
import shlex
from copy import deepcopy
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlelab.cli.main import run
from puzzlelab.common.errors import InputError
from puzzlelab.common.work import result_of
from puzzlelab.countdown.puzzle import Rules
from puzzlelab.countdown.solving.methods import METHODS, SolveQuestion
from puzzlelab.documents.contents import DocumentContents
from puzzlelab.documents.document import PARTS, Document, document_of, read_document
from puzzlelab.setgame import DECK, simulate
from puzzlelab.setgame.explore import ExploreTable
from puzzlelab.setgame.study.our_class import ClassGroup
from puzzlelab.setgame.study.plan import StudyPlan
from puzzlelab.setgame.study.study import Study
from support.release import assert_json_kept, pinned


def run_on(study, trials):
    study.change(
        StudyPlan(study.plan.seed, trials, study.plan.sizes, study.plan.ticked, "full"),
        study.options,
    )
    study.start()
    study.keep(result_of(study.work()))
    study.pause()
    return study


def whole_document(study, cards=DECK[:4], question=None):
    question = question or SolveQuestion((3, 3, 8, 8), 24)
    parts = {"study": study, "layout": ExploreTable.laid(tuple(cards)), "puzzle": question}
    return Document({name: model.saved() for name, model in parts.items()}, "set/explore")


@cache
def sample():
    study = run_on(Study(StudyPlan(seed=5)), 30)
    study.keep_run()
    study.enter_class((ClassGroup("Ann", 18, 2), ClassGroup("Bo")))
    return json.loads(b"".join(whole_document(study).pieces()))


@pytest.fixture
def command(capsys):
    def run_command(line, status=0):
        assert run(shlex.split(line.replace("\\", "/"))) == status
        return capsys.readouterr()

    return run_command


questions = st.builds(
    SolveQuestion,
    st.lists(st.integers(1, 100), min_size=2, max_size=7).map(tuple),
    st.integers(1, 10**9),
    st.builds(Rules, st.booleans(), st.booleans()),
    st.sampled_from(list(METHODS.values())),
)
plans = st.builds(
    StudyPlan,
    st.integers(0, 2**64 - 1),
    st.integers(1, 400),
    st.sets(st.integers(3, 21), min_size=1, max_size=3).map(sorted).map(tuple),
    st.frozensets(st.sampled_from(list(StudyPlan().offered)), min_size=1),
)


@settings(max_examples=25)
@given(
    plans, st.integers(0, 30), st.text(), st.lists(st.sampled_from(DECK), unique=True), questions
)
def test_a_document_opens_as_it_was_saved(tmp_path_factory, plan, steps, name, cards, question):
    study = run_on(Study(plan), plan.trials)
    study.comparisons.edit(study.keep_run().number, name, shown=bool(steps % 2))
    study.reset()
    study.step(steps)
    path = tmp_path_factory.getbasetemp() / "round-trip.puzzlelab"
    result_of(whole_document(study, cards, question).write(path))

    opened = read_document(path)
    again, spread, asked = (
        model.restored(opened.parts[part])
        for part, model in zip(PARTS, (Study, ExploreTable, SolveQuestion), strict=True)
    )
    assert (opened.view, spread.entered, asked) == ("set/explore", tuple(cards), question)
    assert (again.plan, again.run.all_results) == (study.plan, study.run.all_results)
    assert [(kept.name, kept.shown, kept.results) for kept in again.comparisons.runs] == [
        (kept.name, kept.shown, kept.results) for kept in study.comparisons.runs
    ]


def test_a_saved_run_is_shown_as_the_command_gave_it_and_can_be_run_on(command, tmp_path):
    path = tmp_path / "run.puzzlelab"
    printed = command(
        f"set simulate --seed 4 --trials 3000 --pick random --save {path} --format json"
    )
    assert json.loads(command(f"show {path} --format json").out)["runs"] == [
        json.loads(printed.out)
    ]
    table = command("set simulate --seed 4 --trials 3000 --pick random").out
    assert command(f"show {path}").out == f"The current run\n{table}\n"
    study = run_on(Study.restored(read_document(path).parts["study"]), 10_000)
    assert study.run.all_results[0] == result_of(simulate("opening", 10_000, seed=4))


def test_tallies_come_from_the_file_and_not_from_the_seed():
    stored = deepcopy(sample())
    stored["study"]["runs"][0]["seed"] += 1
    (_, shown), _ = result_of(DocumentContents.of(document_of(stored))).runs
    assert shown[0].tallies == result_of(simulate("opening", 30, seed=5)).tallies


def test_show_prints_every_part(command, tmp_path):
    path = tmp_path / "all.puzzlelab"
    path.write_text(json.dumps(sample()), encoding="utf-16")
    shown = json.loads(command(f"show {path} --format json").out)
    assert [each.get("name") for each in shown["runs"]] == [None, "Run 1"]
    assert shown["class"] == [{"name": "Ann", "sets": 18, "no_sets": 2}]
    assert (shown["layout"]["sets"], shown["puzzle"]["target"]) == ([["1R@0", "1R@S", "1R@D"]], 24)
    assert command(f"show {path}").out.endswith(
        "Class group Ann: 18 with a set, 2 without\nLayout: 1R@0 1R@S 1R@D 1RO0\n"
        "1 set in 4 cards\n1R@0 1R@S 1R@D\nPuzzle: 3 3 8 8 -> 24 (distinct)\n"
    )
    assert (
        command(f"show {path} --format csv")
        .out.splitlines()[-1]
        .startswith("Run 1,game,first,5,2,21,")
    )


EXPORTS = {name: each for name, each in pinned("exports").items() if name.endswith("json")} | {
    line: each["output"] for line, each in pinned("commands").items() if line.endswith("json")
}


def exported(start):
    export = next(each for name, each in EXPORTS.items() if name.startswith(start))
    return export, result_of(DocumentContents.of(document_of(export)))


@pytest.mark.parametrize(
    "start", ["simulate odds", "set simulate --seed", "set simulate --experiment game"]
)
def test_a_run_that_the_release_exported_opens_with_its_tallies(start):
    export, contents = exported(start)
    (opened,) = json.loads("".join(contents.report().json()))["runs"]
    assert_json_kept(opened, export)


@pytest.mark.parametrize(
    "start", ["set game", "set puzzle", "explore", "set find", "set puzzle --seed"]
)
def test_a_layout_that_the_release_exported_opens(start):
    export, contents = exported(start)
    assert list(map(str, contents.layout)) == export["cards"]


@pytest.mark.parametrize(
    ("start", "tiles", "target", "fractions", "method"),
    [
        ("solve: Solutions", (3, 4, 6, 8), 24, True, "distinct"),
        ("solve: Target map", (3, 4, 6, 8), 20, True, "distinct"),
        ("chains", (3, 4, 6, 8), 24, False, "chains"),
        ("rounds", (25, 100, 75, 8, 1, 1), 130, False, "distinct"),
        ("countdown solve 100 10", (100, 10, 5), 105, False, "padded"),
    ],
)
def test_a_puzzle_that_the_release_exported_opens(start, tiles, target, fractions, method):
    rules = Rules(fractions, fractions)
    assert exported(start)[1].puzzle == SolveQuestion(tiles, target, rules, METHODS[method])


def test_every_other_export_opens_or_says_that_it_holds_nothing():
    empty = set()
    for name, export in EXPORTS.items():
        try:
            document_of(export)
        except InputError as error:
            empty.add((" ".join(name.split()[:2]), str(error)))
    names = (
        "simulate histogram:",
        "set exact",
        "set facts",
        "countdown eval",
        "countdown check",
        "countdown census",
    )
    assert empty == {(name, "it holds no run, layout or puzzle") for name in names}


def test_an_export_too_large_to_read_still_gives_its_puzzle(command, tmp_path, monkeypatch):
    path = tmp_path / "solutions.json"
    path.write_text(command("countdown solve 1 3 7 10 25 50 765 --format json").out)
    monkeypatch.setattr("puzzlelab.storage.json_files.MOST_BYTES", 500)
    assert read_document(path).parts["puzzle"].target == 765


def changed(**keys):
    return lambda text: json.dumps(json.loads(text) | keys)


@pytest.mark.parametrize("verb", ["show", "open"])
@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: "", "it is empty"),
        (lambda text: text[:900], "it is cut short"),
        (lambda text: text.replace(":", "", 1), "it is damaged at line 1"),
        (lambda text: text.replace("5", "NaN", 1), "it is damaged"),
        (lambda text: text.replace("5", "5" * 5000, 1), "it is damaged"),
        (lambda text: '{"a":' + "[" * 10**5, "it is damaged"),
        (lambda text: "\x89PNG", "it is not a Puzzle Lab file"),
        (lambda text: '{"name": "left-pad"}', "it is not a Puzzle Lab file"),
        (lambda text: text + " " * 2**25, "it is larger than 32 MB"),
        (changed(format_version=9), "a newer Puzzle Lab wrote it, in format 9"),
        (changed(format_version="1"), "its format_version is damaged"),
        (changed(study=[]), "its study is damaged"),
        (changed(layout={"cards": "9Z"}), "its layout is damaged"),
        (changed(puzzle=None), "its puzzle is damaged"),
    ],
)
def test_a_bad_file_gets_one_line_with_its_name_and_the_cause(
    command, tmp_path, verb, spoil, cause
):
    path = tmp_path / "bad.puzzlelab"
    path.write_text(spoil(json.dumps(sample())), encoding="utf-8")
    assert command(f"{verb} {path}", 2) == (
        "",
        f"puzzlelab: Cannot open 'bad.puzzlelab': {cause}.\n",
    )


def test_what_is_no_file_or_holds_no_rounds_is_refused(command, tmp_path):
    (tmp_path / "notes.txt").write_text("Dear Ann,\nhere is nothing.")
    for name, cause in (
        ("gone.puzzlelab", "No such file"),
        (".", "not a file"),
        ("notes.txt", "notes.txt"),
    ):
        assert cause in command(f"open {tmp_path / name}", 2).err


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        keys = value if isinstance(value, dict) else range(min(2, len(value)))
        for key in keys:
            yield from places(value[key], (*path, key))


GONE = object()
JUNK = (
    GONE,
    None,
    True,
    -1,
    0,
    1,
    22,
    0.5,
    1e300,
    2**63,
    10**30,
    "",
    "<b>\ud800",
    [],
    [0],
    {},
    {"a": 1},
)


def test_the_reader_refuses_or_survives_any_value_in_any_place():
    """Whatever it accepts must also be fit to print and to run on."""
    accepted = refused = 0
    for *parents, key in list(places(sample()))[1:]:
        for junk in JUNK[(accepted + refused) % 3 :: 3]:
            stored = holder = json.loads(json.dumps(sample()))
            for parent in parents:
                holder = holder[parent]
            holder.pop(key) if junk is GONE else holder.__setitem__(key, junk)
            try:
                document = document_of(stored)
            except InputError:
                refused += 1
                continue
            accepted += 1
            assert json.loads("".join(result_of(DocumentContents.of(document)).report().json()))
            if "study" in document.parts:
                Study.restored(document.parts["study"]).step()
    assert min(accepted, refused) > 100
