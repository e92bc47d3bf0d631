"""Puts small faults into the source, one at a time, and counts those that the tests catch.

The faults are mutmut's. Its own runner cannot change a property, a decorated function or a
constant, so here each mutant is a copy of the package with one file rewritten.
"""

import compileall
import difflib
import hashlib
import json
import os
import random
import resource
import shutil
import signal
import subprocess
import sys
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import libcst as cst
from coverage import CoverageData
from libcst import matchers
from libcst.metadata import MetadataWrapper, PositionProvider
from mutmut.mutation.mutators import code_removing_operators, mutation_operators

ROOT = Path(__file__).resolve().parents[1]
PACKAGE = Path("app", "puzzlelab")
SURVEYS = ROOT / "build" / "mutation" / "surveys"
NOT_COPIED = (".*", "__pycache__", "build", "dist")
WINDOW_TESTS = ("tests/gui/", "tests/end_to_end/")
TIMEOUT = "a timeout"
# One mutant of each string is enough.
OPERATORS = [each for each in mutation_operators if each[1] not in ("string.lower", "string.upper")]


@dataclass(frozen=True)
class Mutant:
    path: Path
    module: cst.Module
    old: cst.CSTNode
    new: cst.CSTNode
    lines: range
    """The tests that reach it are those that run any of these. Empty outside a function."""
    uses: frozenset[int]
    """For a constant, the lines of its file that name it."""

    def code(self):
        return self.module.deep_replace(self.old, self.new).code

    def diff(self):
        before, after = self.module.code.splitlines(True), self.code().splitlines(True)
        return "".join(difflib.unified_diff(before, after, str(self.path), str(self.path), n=2))


def mutants_of(path):
    wrapper = MetadataWrapper(cst.parse_module((ROOT / path).read_text(encoding="utf-8")))
    places = wrapper.resolve(PositionProvider)

    def lines_of(node):
        return range(places[node].start.line, places[node].end.line + 1)

    named_at = defaultdict(set)
    for name in matchers.findall(wrapper.module, matchers.Name()):
        named_at[name.value].add(places[name].start.line)

    def uses_of(assignment):
        targets = getattr(assignment, "targets", None) or [assignment]
        names = (n for each in targets for n in matchers.findall(each.target, matchers.Name()))
        return frozenset(line for name in names for line in named_at[name.value])

    def within(node, lines, uses):
        if isinstance(node, cst.Annotation | cst.Decorator):
            return
        if isinstance(node, cst.FunctionDef):
            lines = lines_of(node.body)
        elif lines and isinstance(node, cst.BaseStatement):
            lines = lines_of(node)
        elif not lines and isinstance(node, cst.Assign | cst.AnnAssign):
            uses = uses_of(node)
        for kind, _, operator in OPERATORS:
            # Outside a function, None for a whole value would mostly hit aliases of types.
            if isinstance(node, kind) and (lines or operator not in code_removing_operators):
                for new in operator(node):
                    yield Mutant(path, wrapper.module, node, new, lines, uses)
        for child in node.children:
            yield from within(child, lines, uses)

    return within(wrapper.module, range(0), frozenset())


def pytest(project, app, *arguments, cpu_seconds=None):
    """Its status and output. The limit is in processor time, which a busy machine does not use."""
    search_path = os.pathsep.join(filter(None, [str(app), os.environ.get("PYTHONPATH")]))
    with (
        TemporaryDirectory() as folder,
        Path(folder, "output").open("w+", errors="replace") as output,
        subprocess.Popen(
            [
                sys.executable,
                "-m",
                "pytest",
                "-q",
                "--tb=line",
                f"--basetemp={folder}/t",
                *arguments,
            ],
            cwd=project,
            env=os.environ | {"PYTHONPATH": search_path, "PYTHONDONTWRITEBYTECODE": ""},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        ) as process,
    ):
        try:
            if cpu_seconds:
                resource.prlimit(process.pid, resource.RLIMIT_CORE, (0, 0))
                resource.prlimit(process.pid, resource.RLIMIT_CPU, (cpu_seconds, cpu_seconds + 5))
            status = process.wait()
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
        output.seek(0)
        return status, output.read()


class Survey:
    """Which tests run each line, and how long each takes. It is kept until the code changes."""

    def __init__(self, project, paths, tests, jobs):
        digest = hashlib.sha256(repr((paths, tests)).encode())
        for file in sorted(project.rglob("*.py")):
            digest.update(file.read_bytes())
        kept = SURVEYS / f"{digest.hexdigest()}.json"
        if not kept.exists():
            click.echo("Running the tests once, to see which lines each reaches", err=True)
            SURVEYS.mkdir(parents=True, exist_ok=True)
            kept.write_text(json.dumps(self._measure(project, paths, tests, jobs)))
        self.seconds, self.failing, self._contexts = json.loads(kept.read_text())

    @staticmethod
    def _measure(project, paths, tests, jobs):
        (project / ".coveragerc").write_text(
            "[run]\ncore = ctrace\ndisable_warnings = no-data-collected\n"
            f"include = {','.join(map(str, paths))}\n"
        )
        status, output = pytest(
            project, project / "app", f"--numprocesses={jobs}", "--dist=loadfile", "--cov",
            "--cov-context=test", "--cov-report=", "--report-log=reports.jsonl", *tests,
        )  # fmt: skip
        if status not in (0, 1):
            raise click.ClickException(f"The tests did not run:\n{output}")
        seconds, failing = Counter(), set()
        for report in map(json.loads, (project / "reports.jsonl").read_text().splitlines()):
            if report["$report_type"] == "TestReport":
                seconds[report["nodeid"]] += report["duration"]
                if report["outcome"] == "failed":
                    failing.add(report["nodeid"])
        data = CoverageData(project / ".coverage")
        data.read()
        contexts = {str(path): data.contexts_by_lineno(str(project / path)) for path in paths}
        return {t: s for t, s in seconds.items() if t not in failing}, sorted(failing), contexts

    def reaching(self, mutant):
        """The passing tests that may notice it, the likeliest and quickest first."""
        by_line = self._contexts[str(mutant.path)]
        contexts = {each for line in mutant.lines for each in by_line.get(str(line), ())}
        direct = set(map(named_test, contexts))
        # A fixture may be made once for all the tests of its file.
        shared = tuple({file_of(each) for each in contexts if each.endswith("|setup")})
        folder = Path("tests", mutant.path.parent.relative_to(PACKAGE)).as_posix() + "/"
        using, lines_run = set(), Counter()
        if not mutant.lines or "" in contexts:  # it runs on import
            using = {
                named_test(each) for line in mutant.uses for each in by_line.get(str(line), ())
            }
            lines_run.update(named_test(each) for line in by_line.values() for each in line)
            direct, shared = set(lines_run), (folder,)

        def order(test):
            likelihood = test not in using, test not in direct, not test.startswith(folder)
            seconds_for_a_line = self.seconds[test] / (lines_run[test] or 1)
            return test.startswith(WINDOW_TESTS), likelihood, seconds_for_a_line

        return sorted((t for t in self.seconds if t in direct or t.startswith(shared)), key=order)


def named_test(context):
    return context.rpartition("|")[0]


def file_of(test):
    return test.partition("::")[0]


def batches(tests):
    """A few files at a time, since pytest imports all that it is given before it runs any."""
    by_file = defaultdict(list)
    for test in tests:
        by_file[file_of(test)].append(test)
    files = list(by_file.values())
    for some in (files[:3], files[3:]):
        if some:
            yield [test for file in some for test in file]


def cause_of(status, output):
    """Why a run of the tests failed, or None if it passed."""
    failures = [line for line in output.splitlines() if line.startswith(("FAILED", "ERROR"))]
    if status == 0:
        return None
    if status == -signal.SIGXCPU or "from pytest-timeout" in output:
        return TIMEOUT
    if any(line.startswith("ERROR: not found") for line in failures):
        return "a change in the tests' parameters"
    return failures[-1].partition(" - ")[0] if failures else "a crash"


def catcher(mutant, tests, project, survey):
    """What caught the mutant, or None."""
    with TemporaryDirectory(dir=project.parent) as folder:
        app, listing = Path(folder, "app"), Path(folder, "tests.txt")
        shutil.copytree(project / "app", app, copy_function=os.link)
        file = Path(folder, mutant.path)
        file.unlink()
        file.write_text(mutant.code(), encoding="utf-8")
        for batch in batches(tests):
            listing.write_text("\n".join(batch), encoding="utf-8")
            limit = round(20 + 3 * sum(survey.seconds[test] for test in batch))
            run = partial(pytest, project, app, "--exitfirst", f"@{listing}", cpu_seconds=limit)
            cause = cause_of(*run())
            # A window's test waits by the clock, so a busy machine alone can fail it once.
            if cause and any(folder in cause for folder in WINDOW_TESTS):
                cause = cause_of(*run())
            if cause:
                return cause
    return None


def source_files(paths):
    files = {file for path in paths for file in ([path] if path.is_file() else path.rglob("*.py"))}
    for file in files:
        if file.suffix != ".py" or not file.is_relative_to(ROOT / PACKAGE):
            raise click.UsageError(f"{file} is not a Python file in {PACKAGE}.")
    return sorted(file.relative_to(ROOT) for file in files)


@click.command(context_settings={"show_default": True})
@click.argument(
    "paths", nargs=-1, required=True, type=click.Path(True, resolve_path=True, path_type=Path)
)
@click.option("--sample", type=click.IntRange(1), help="Try only this many mutants, at random.")
@click.option("--seed", default=0, help="Chooses the sample.")
@click.option("--tests", multiple=True, default=["tests"], help="Use only the tests in here.")
@click.option("--seconds", default=10.0, help="The most tests for one mutant, by their time.")
@click.option("--jobs", default=os.cpu_count(), help="Mutants to try at once.")
def main(paths, sample, seed, tests, seconds, jobs):
    """Mutate the files and folders at PATHS, and show the mutants that no test catches."""
    files = source_files(paths)
    mutants = [mutant for file in files for mutant in mutants_of(file)]
    if not mutants:
        raise click.UsageError("There is nothing to mutate there.")
    total = len(mutants)
    if sample and sample < total:
        mutants = [mutants[i] for i in sorted(random.Random(seed).sample(range(total), sample))]

    with TemporaryDirectory() as folder:
        project = Path(folder, "project").resolve()
        shutil.copytree(ROOT, project, ignore=shutil.ignore_patterns(*NOT_COPIED))
        compileall.compile_dir(project / "app", quiet=1)
        survey = Survey(project, files, tests, jobs)
        for test in survey.failing:
            click.echo(f"Left out, as it fails with no mutant: {test}")

        def attempt(mutant):
            reaching = survey.reaching(mutant)
            starts = accumulate((survey.seconds[test] for test in reaching), initial=0)
            chosen = [test for test, at in zip(reaching, starts, strict=False) if at <= seconds]
            if cause := catcher(mutant, chosen, project, survey):
                click.echo(f"Caught in {mutant.path}: {cause}", err=True)
            else:
                tried = f"{len(chosen)} of the {len(reaching)} tests that reach it"
                click.echo(f"\nSurvived {tried}:\n{mutant.diff()}")
            return cause

        with ThreadPoolExecutor(jobs) as pool:
            causes = list(filter(None, pool.map(attempt, mutants)))
    share = len(causes) / len(mutants)
    click.echo(f"Caught {len(causes)} of {len(mutants)} mutants ({share:.1%}), drawn from {total}")
    click.echo(f"Caught by a timeout: {causes.count(TIMEOUT)}")


if __name__ == "__main__":
    main()
