"""The steps of a release, in order."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

from ..course.deadlines import Deadlines
from ..errors import UserError, unknown
from ..kit.plain import plain
from ..settings import Settings
from ..stored import Release, Written
from .audit import Audit, audit, audit_notebooks
from .edition import as_student_code, kit_files
from .freeze import question, value_of
from .lab import Lab, authors_error
from .leaks import find_leaks
from .markup import Question, fence, read_master
from .master import Notebooks, make_notebooks

T = TypeVar("T")


@dataclass
class Draft:
    """A release that has been audited and scanned, and not yet written."""

    release: Release
    notebooks: Notebooks
    audits: list[Audit]
    leaks: list[str] = field(default_factory=list)

    @property
    def errors(self) -> list[str]:
        unfair = [f"{a.exercise.name}: {error}" for a in self.audits for error in a.errors]
        return unfair + [f"Leak: {leak}." for leak in self.leaks]


def draft(lab: Lab, seed: int | None = None, settings: Settings | None = None) -> Draft:
    settings = settings or Settings()
    Deadlines.of(settings)  # a bad date stops the release now, and not the grading later
    seed = secrets.randbits(63) if seed is None else seed
    items = read_master(lab)
    questions = _chosen([item for item in items if isinstance(item, Question)], settings)
    audits = [
        audit_exercise(lab, q.name, seed, settings.points.get(q.name))
        for q in questions
        if not q.written_points
    ]
    written = [
        Written(q.name, settings.points.get(q.name, q.written_points), *_texts(q))
        for q in questions
        if q.written_points
    ]
    exercises = [report.exercise for report in audits]
    title = settings.title or _title(items[0]) or lab.name
    release = Release(lab.name, title, seed, settings, exercises, written, [], {})
    drawn = {
        e.name: (question(e).note, as_typed(plain(value_of(e, lab.exercises[e.name].reference))))
        for e in exercises
        if e.format_judge and question(e).note
    }
    for item in items:
        for cell in item.cells if isinstance(item, Question) else [item]:
            cell.source = as_student_code(cell.source)
    notebooks = make_notebooks(items, release, drawn)
    for report in audits:
        _blaming(lab, report.exercise.name, audit_notebooks, report, notebooks)
    release.kit = kit_files(lab, release)
    return Draft(release, notebooks, audits, find_leaks(lab, release, notebooks))


def audit_exercise(lab: Lab, name: str, seed: int, points: float | None = None) -> Audit:
    return _blaming(lab, name, audit, lab.exercises[name], seed, points)


def _blaming(lab: Lab, name: str, step: Callable[..., T], *args: Any) -> T:
    """Run a step that calls an author's code, and show its errors as theirs."""
    try:
        return step(*args)
    except UserError:
        raise
    except Exception as error:
        tip = "\nA judge raises Wrong, and does not assert." * isinstance(error, AssertionError)
        raise UserError(f"{name} has a fault.\n{authors_error(error, lab.folder)}{tip}") from error


def _chosen(questions: list[Question], settings: Settings) -> list[Question]:
    names = [q.name for q in questions]
    mentioned = [*(settings.exercises or ()), *settings.drop, *settings.points]
    if problems := [unknown("exercise", name, names) for name in mentioned if name not in names]:
        raise UserError("\n".join(problems))
    wanted = set(names if settings.exercises is None else settings.exercises) - set(settings.drop)
    chosen = [q for q in questions if q.name in wanted]
    if all(q.written_points for q in chosen):
        raise UserError("A release needs at least one autograded exercise.")
    return chosen


def _texts(written: Question) -> list[str]:
    """The Markdown of its prompt, and of its model answer."""
    texts: list[list[str]] = [[]]
    for cell in written.cells:
        if fence(cell).endswith("SOLUTION"):
            texts.append([])
        elif cell.cell_type == "markdown":
            texts[-1].append(cell.source)
    return ["\n\n".join(sources) for sources in [*texts, []][:2]]


def _title(first: Any) -> str:
    line = "" if isinstance(first, Question) else first.source.partition("\n")[0]
    return line[2:].strip() if line.startswith("# ") else ""


def as_typed(value: Any) -> Any:
    """A plain value as a person would type it."""
    if isinstance(value, list | np.ndarray):
        return [as_typed(item) for item in value]
    return round(float(value), 10) + 0 if isinstance(value, float | np.number) else value
