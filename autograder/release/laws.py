"""Find an exercise's laws in its lab's `laws/` folder, and freeze some draws of each."""

import inspect
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from difflib import get_close_matches
from importlib import import_module
from itertools import islice
from pathlib import Path
from textwrap import indent
from typing import Any

from ..declarations import Exercise
from ..errors import UserError, unknown
from ..formats.carried import mount
from ..kit.plain import encode, size
from ..kit.questions import Autograded, Frozen, FunctionQuestion, Judge, Law
from .handout import kit_modules
from .judges import refuse_the_reference, whole
from .lab import Lab
from .trials import try_function

TRIAL_DRAWS = 10  # of each law, that the audit tries each right answer on


def with_laws(question: Autograded, lab: Lab, seed: int) -> tuple[Autograded, dict[str, bytes]]:
    """The question with its laws and their frozen draws, and the modules that hold those laws."""
    paths = {path.stem: path for path in sorted((lab.folder / "laws").glob("[!_.]*.py"))}
    if not (own := paths.get(question.name)):
        # A deleted exercise may leave its laws behind, but a misspelt file must not go unnoticed.
        strays = paths.keys() - lab.exercises.keys()
        if near := get_close_matches(question.name, strays, n=1, cutoff=0.85):
            raise UserError(f"{paths[near[0]]}: {unknown('exercise', near[0], lab.exercises)}")
        return question, {}
    if not isinstance(question, FunctionQuestion):
        raise UserError(f"{own}: only a function can have laws, and {question.name} is a value.")
    modules = _modules(lab, own)
    laws = list(_laws(question, own, mount(kit_modules() | modules), _package(lab)))
    drawn = [case for law in laws for case in _frozen_draws(question, law, seed)]
    public = [case for case in question.cases if case.public]
    hidden = [case for case in question.cases if not case.public]
    return replace(question, laws=laws, cases=[*public, *drawn, *hidden]), modules


def false_alarms(declared: Exercise, question: Autograded) -> Iterator[str]:
    """Students' checks draw afresh, so a law must hold of right answers beyond its frozen draws."""
    from ..kit.laws.drawing import draws

    for law in question.laws:
        cases = list(islice(draws(question, law, "audit"), TRIAL_DRAWS))
        trial = replace(question, parts={law.part: 1}, cases=cases, mistakes=[])
        for right in (declared.reference, *declared.rights):
            if not (mark := try_function(trial, right).mark()).passed:
                yield f"{right.__name__} fails on a fresh draw:\n{indent(mark.feedback, '  ')}"


def _package(lab: Lab) -> list[str]:
    """It is laid out as the lab's folder is, so that relative imports work."""
    return ["judges", lab.name.replace("-", "_"), "_with_laws"]


def _modules(lab: Lab, path: Path) -> dict[str, bytes]:
    sources = whole(path)
    refuse_the_reference(sources.values(), str(path), "Build each case around its answer.")
    modules = {}
    for file, source in sources.items():
        if file.parent not in (lab.folder / "laws", lab.folder / "judges"):
            raise UserError(f"{path}: of the lab's files, a law can import only laws/ and judges/.")
        packages = ["svmkit", *_package(lab), file.parent.name]
        for depth in range(2, len(packages) + 1):
            modules["/".join([*packages[:depth], "__init__.py"])] = b""
        modules["/".join([*packages, file.name])] = source
    return modules


def _laws(question: Autograded, path: Path, kit: str, package: list[str]) -> Iterator[Law]:
    module = ".".join([*package, "laws", path.stem])
    with _without_hypothesis(path):
        names = vars(import_module(f"{kit}.{module}"))
    kind = import_module(f"{kit}.laws.stating").StatedLaw
    stated = {name: value for name, value in names.items() if isinstance(value, kind)}
    if not stated:
        raise UserError(f"{path} states no law. Put @law(cases) above a judge.")
    for name, law in stated.items():
        part = law.part or next(iter(question.parts))
        if part not in question.parts:
            raise UserError(f"{path}: {unknown('part', part, question.parts)}")
        if not (statement := inspect.getdoc(law.judge)):
            raise UserError(f"{path}: {name} needs a docstring, which states the law to students.")
        if law.frozen < 1:
            raise UserError(f"{path}: {name} needs at least one frozen draw.")
        yield Law(
            name=name.replace("_", " "),
            statement=" ".join(statement.split()),
            part=part,
            judge=Judge(kit, module, name),
        )


@contextmanager
def _without_hypothesis(path: Path) -> Iterator[None]:
    """Load a file as grading will, and as a student who lacks Hypothesis does."""
    import_module("hypothesis")
    modules: dict[str, Any] = sys.modules
    held = {name: modules[name] for name in list(modules) if name.split(".")[0] == "hypothesis"}
    modules.update(dict.fromkeys(held))
    try:
        yield
    except ModuleNotFoundError as error:
        if not str(error.name).startswith("hypothesis"):
            raise
        raise UserError(
            f"{path} uses Hypothesis as it loads, and grading runs without it. Import `st` from "
            "autograder.authoring, and build strategies inside the function that draws."
        ) from None
    finally:
        modules.update(held)


def _frozen_draws(question: Autograded, law: Law, seed: int) -> list[Frozen]:
    from ..kit.laws.drawing import draws

    count = law.judge.target.frozen
    distinct: dict[bytes, Frozen] = {}
    # A string seeds through a hash, so public draws say nothing of the release's seed.
    for case in islice(draws(question, law, f"{seed} {question.name} {law.name}"), 20 * count):
        if not case.calls:
            raise UserError(f"{question.name}: the law {law.name} draws a case with no arguments.")
        distinct[encode(case.calls)] = case
        if len(distinct) == count:
            break
    return sorted(distinct.values(), key=lambda case: size(case.calls))
