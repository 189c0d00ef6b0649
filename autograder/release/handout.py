"""The files that go beside the student's notebook."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from ..kit.edition import Edition
from ..kit.libraries import distribution
from ..kit.questions import Autograded, SecretValue
from ..templating import render
from .assignment import Assignment
from .lab import PACKAGE

ALWAYS = [
    "hypothesis", "ipylab", "ipywidgets", "jupyterlab", "matplotlib", "numpy", "scikit-learn",
    "scipy", "sympy",
]  # fmt: skip
OUR_NAME = re.compile(r"\bautograder\.kit\b|\bautograder(?=\.(?:authoring|notebook)\b)")


def as_student_code(source: str) -> str:
    """Authors import from the installed svmlab, and students from their download."""
    return OUR_NAME.sub("svmkit", source)


@cache
def kit_modules() -> dict[str, bytes]:
    return {
        f"{target}/{path.relative_to(PACKAGE / folder).as_posix()}": student_module(path)
        for folder, target in (("kit", "svmkit"), ("notebook", "svmkit/notebook"))
        for path in (PACKAGE / folder).rglob("*.py")
    }


def student_module(path: Path) -> bytes:
    return as_student_code(path.read_text(encoding="utf-8")).encode()


def lab_files(assignment: Assignment) -> dict[str, bytes]:
    """The pictures and data."""
    return {
        name: data if name.startswith("files/") else as_student_code(data.decode()).encode()
        for name, data in assignment.files.items()
    }


def handouts_in(kit: Mapping[str, bytes]) -> dict[str, bytes]:
    return {
        name: data
        for name, data in kit.items()
        if name.startswith("files/") or ("/" not in name and name.endswith("pictures.py"))
    }


def edition_files(
    assignment: Assignment,
    exercises: Sequence[Autograded],
    *,
    cells: Iterable[str],
    prompts: dict[str, list[str]],
    versions: Mapping[str, Sequence[Autograded]],
    release_id: str,
) -> dict[str, bytes]:
    """The public half of the release, what to install, and how."""
    settings = assignment.settings
    seconds = settings.limits.call_seconds
    every = [each for e in exercises for each in versions.get(e.name, [e])]
    edition = Edition(
        lab=assignment.name,
        release=release_id,
        exercises={e.name: _public(e, seconds) for e in exercises},
        hidden={e.label: sum(not case.public for case in e.cases) for e in every},
        written=[question.name for question in assignment.written],
        libraries=list(settings.libraries),
        statement_seconds=settings.limits.statement_seconds,
        cells=list(cells),
        files=list(lab_files(assignment)),
        variants=settings.variants,
        prompts=prompts,
        versions={name: [_public(e, seconds) for e in own] for name, own in versions.items()},
    )
    needed = sorted({*map(distribution, settings.libraries), *ALWAYS})
    readme = render("notebook/README.md", lab=assignment.name, title=assignment.title)
    return {
        "README.md": f"{readme}\n".encode(),
        f"svmkit/{assignment.name}.json": edition.encoded(),
        "requirements.txt": "".join(f"{name}\n" for name in needed).encode(),
    }


def _public(exercise: Autograded, call_seconds: float | None) -> Autograded:
    shown = [i for i, case in enumerate(exercise.cases) if case.public]
    public = replace(exercise.keeping_cases(shown), seconds=call_seconds or exercise.seconds)
    if isinstance(public, SecretValue):
        return replace(public, judge=public.form, mistakes=[])
    return public
