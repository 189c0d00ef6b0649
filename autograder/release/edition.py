"""The files that go beside the student's notebook."""

from dataclasses import replace
from pathlib import Path

from .. import authoring, kit
from ..kit.frozen import Exercise
from ..kit.plain import encode
from ..stored import Release, exercise_fields
from .lab import Lab

DISTRIBUTIONS = {"sklearn": "scikit-learn"}
ALWAYS = ["ipywidgets", "jupyterlab", "matplotlib", "numpy", "scikit-learn", "scipy", "sympy"]


def kit_files(lab: Lab, release: Release) -> dict[str, bytes]:
    source = Path(kit.__file__).parent
    files = {
        f"svmkit/{p.relative_to(source).as_posix()}": p.read_bytes() for p in source.rglob("*.py")
    }
    for path in lab.folder.glob("*pictures.py"):
        files[path.name] = as_student_code(path.read_text(encoding="utf-8")).encode()
    for path in (lab.folder / "files").rglob("[!.]*"):
        if path.is_file() and not {"__pycache__", ".ipynb_checkpoints"} & set(path.parts):
            files[path.relative_to(lab.folder).as_posix()] = path.read_bytes()
    public = {
        "exercises": [
            exercise_fields(_public(e, lab.exercises[e.name])) for e in release.exercises
        ],
        "hidden": {e.name: sum(not case.public for case in e.cases) for e in release.exercises},
        "libraries": list(release.settings.libraries),
        "written": [written.name for written in release.written],
    }
    files[f"svmkit/{lab.name}.json"] = encode(public)
    needed = distributions(release) | {*ALWAYS}
    files["requirements.txt"] = "".join(f"{name}\n" for name in sorted(needed)).encode()
    return dict(sorted(files.items()))


def distributions(release: Release) -> set[str]:
    """The permitted libraries, by the names that pip knows."""
    return {DISTRIBUTIONS.get(name, name) for name in release.settings.libraries}


def as_student_code(source: str) -> str:
    """Authors import the kit from the installed svmlab, and students from their download."""
    return source.replace("autograder.kit", "svmkit")


def _public(exercise: Exercise, declared: authoring.Exercise) -> Exercise:
    shown = [i for i, case in enumerate(exercise.cases) if case.public]
    mistakes = [replace(m, forms=[m.forms[i] for i in shown]) for m in exercise.mistakes]
    return replace(
        exercise,
        cases=[exercise.cases[i] for i in shown],
        judge=exercise.format_judge or exercise.judge,
        mistakes=[] if exercise.format_judge else mistakes,
        seconds=declared.seconds,  # the measured limit may be higher, and varies by machine
    )
