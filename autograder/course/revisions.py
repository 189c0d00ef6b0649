"""Which answers rest on something that `svmlab release --revise` has changed.

A mark that a TA gave before such a change goes back to them, though the student's files are the
same. Changes count from the record's first release, so undoing one brings the mark back.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from pathlib import PurePosixPath

import msgspec

from ..intake.notebooks import Notebook
from ..kit.questions import Autograded
from ..model.grade import TOTAL
from ..model.release import Release
from ..model.result import Graded, checksum, digest
from ..notebook.program import Program, texts_of

MOST_PARSED = 200_000  # characters of code; in a longer notebook, any line may matter
OF_THE_AUTHOR = ("svmkit/judge_", "svmkit/judges/")  # the rest of svmkit is svmlab's own
Files = Mapping[str, bytes]


class Revisions:
    def __init__(self, first: Release, release: Release) -> None:
        self._first, self._release = first, release
        then, now = _usable(first), _usable(release)
        self._usable = {**then, **now}
        self._changed = _changed(then, now)
        self._judging: dict[str, dict[str, str]] = {}  # by variant

    def of(self, result: Graded, read_notebook: Callable[[], Notebook | None]) -> dict[str, str]:
        """For each exercise that is affected, and then for the total, a digest of the changes."""
        if result.variant not in self._judging:
            self._judging[result.variant] = self._in_judging(result.variant)
        judging = self._judging[result.variant]
        used = self._in_use(result.answers, read_notebook()) if self._changed else {}
        found = {
            name: digest(f"{judging.get(name)} {used.get(name)}")[:8]
            for name in result.answers
            if judging.get(name) or used.get(name)
        }
        if found:
            found[TOTAL] = digest(repr(sorted(found.items())))[:8]
        return found

    def _in_judging(self, variant: str) -> dict[str, str]:
        then, now = (_judging(release, variant) for release in (self._first, self._release))
        return {name: judging for name, judging in now.items() if judging != then.get(name)}

    def _in_use(self, names: Iterable[str], notebook: Notebook | None) -> dict[str, list[str]]:
        """The changes that each answer can reach. Where that cannot be seen, it reaches all."""
        if notebook is None:
            return {name: list(self._changed.values()) for name in names}
        files = {**notebook.beside, **self._usable}

        def changes(code: str) -> list[str]:
            named = _named(code, files)
            return [change for path, change in self._changed.items() if path in named]

        code = "\n".join(source for _, source in notebook.code)
        if not (anywhere := changes(code)) or len(code) > MOST_PARSED:
            return dict.fromkeys(names, anywhere)
        program = Program(notebook.code, self._released)
        return {name: changes(_behind(name, program) or code) for name in names}

    @cached_property
    def _released(self) -> set[str]:
        return texts_of(self._release.cells)


def _behind(name: str, program: Program) -> str:
    """Empty if the answer is defined out of sight, as behind `%run`."""
    if program.given.issuperset(program.binders.get(name, ())):
        return ""
    return "\n".join(program.statements[i].source for i in program.needed([name]))


def _usable(release: Release) -> Files:
    """The data files, modules and libraries that an answer may use."""
    given = {path: data for path, data in release.kit.items() if not path.startswith("svmkit/")}
    return given | dict.fromkeys(release.settings.libraries, b"")


def _changed(then: Files, now: Files) -> dict[str, str]:
    paths = sorted(path for path in {*then, *now} if then.get(path) != now.get(path))
    return {path: f"{path} {checksum(now[path]) if path in now else 'gone'}" for path in paths}


def _judging(release: Release, variant: str) -> dict[str, str]:
    """A digest of what decides each exercise's marks. Hints and time limits are not part of it."""
    seen = release.variant(variant) if variant in release.variants else release
    modules = {p: d for p, d in {**seen.kit, **seen.judges}.items() if p.startswith(OF_THE_AUTHOR)}
    return {exercise.name: _digest(exercise, modules) for exercise in seen.exercises}


def _digest(exercise: Autograded, modules: Files) -> str:
    judges = [exercise.judge, *(law.judge for law in exercise.laws)]
    sources: dict[str, bytes] = {}
    for path in (PurePosixPath(judge.path) for judge in judges):
        beside = {p: d for p, d in modules.items() if PurePosixPath(p).parent == path.parent}
        by_name = {PurePosixPath(p).name: data for p, data in beside.items()}
        sources |= {f"{path.parent}/{name}": by_name[name] for name in _named(path.stem, by_name)}
    cases = [(case.part, case.calls, case.want, case.facts, case.law) for case in exercise.cases]
    rules = [judge.function for judge in judges], sorted(getattr(exercise, "forbids", ()))
    stated = dict(exercise.parts), cases, rules, sorted(sources.items())
    return checksum(msgspec.json.encode(stated, enc_hook=lambda array: array.tolist()))


def _named(code: str, files: Files) -> set[str]:
    """The files that this code names, and those that their own code names in turn.

    To name a folder, other than on the way to one file, is to name all that is in it.
    """
    found: set[str] = set()
    texts = [code]
    for text in texts:
        whole = [path for path in files if "/" in path and path in text]
        for path in whole:
            text = text.replace(path, "")
        words = set(re.findall(r"\w+", text))
        named = {path for path in files if words.issuperset(_words(path))}
        new = named.union(whole) - found
        found |= new
        texts += [files[path].decode(errors="replace") for path in new if path.endswith(".py")]
    return found


def _words(path: str) -> list[str]:
    """Those that code must have to reach a file by its folder, or as a module."""
    return re.findall(r"\w+", path.partition("/")[0].removesuffix(".py"))
