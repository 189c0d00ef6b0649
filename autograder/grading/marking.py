"""From what a notebook did to its Result: the judge's marks, and what helps to explain them."""

import re
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

import numpy as np

from ..intake.notebooks import Notebook
from ..kit.calls import Outcome
from ..kit.frozen import Exercise
from ..kit.judge import Verdicts, mark, verdicts_on
from ..kit.written import find_answer
from ..sandbox.outline import About
from ..stored import Release
from .result import Answer, Result, WrittenAnswer

MOST_WRITTEN = 50_000  # characters shown to the TA
OUT_OF_TIME = "the notebook used up its time budget before this could be run"


@dataclass
class Evidence:
    notebook: Notebook
    outcomes: dict[str, dict[int, Outcome]]
    about: dict[str, About]
    notes: list[str]
    unfinished: set[str]


def result_from(release: Release, evidence: Evidence) -> Result:
    answers = {exercise.name: _answer(exercise, evidence) for exercise in release.exercises}
    failed = {name for name, answer in answers.items() if not answer.mark.passed}
    for name in failed & evidence.about.keys():
        answers[name].mark.notes += [
            f"It calls your {other}, which also failed. Mend that first."
            for other in evidence.about[name].calls
            if other in failed
        ]
    written = {
        w.name: _written(find_answer(evidence.notebook.text, w.name)) for w in release.written
    }
    places = {note.partition("\n")[0]: note for note in reversed(evidence.notes)}
    return Result(answers=answers, written=written, notes=list(reversed(places.values())))


def digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:16]


def _answer(exercise: Exercise, evidence: Evidence) -> Answer:
    name = exercise.name
    outcomes, about = evidence.outcomes[name], evidence.about.get(name, About())
    verdicts = verdicts_on(exercise, outcomes)
    full, public = (mark(exercise, outcomes, verdicts, hidden=hidden) for hidden in (True, False))
    full.answered |= about.attempted
    public.answered |= about.attempted
    code = digest("".join(excerpt.text for excerpt in about.code))
    answer = Answer(full, code, public.passed, "")
    if name in evidence.unfinished:
        answer.unsettled = OUT_OF_TIME
    elif about.forbidden and full.score:
        answer.unsettled = f"it uses {', '.join(about.forbidden)}, which this exercise rules out"
    if not full.passed:
        full.notes += _explanations(name, about, evidence.notebook)
        if full.answered and not full.hints:
            answer.outputs = _outputs(verdicts, outcomes)
    if not public.passed:
        public.notes += _explanations(name, about, evidence.notebook)
        answer.public_feedback = public.feedback
    if not full.passed or answer.unsettled:
        answer.code = about.code
    return answer


def _explanations(name: str, about: About, notebook: Notebook) -> list[str]:
    notes = [f"Its cell has a line that is not Python:\n{error}" for error in about.errors]
    if about.variables:
        listed = ", ".join(about.variables[:8])
        notes.append(f"It reads the notebook's global {listed}. Did you mean one of its arguments?")
    defines = re.compile(rf"^[ \t]*(def +{name}\b|{name} *=[^=])", re.MULTILINE)
    notes += [
        f"Cell {number} holds a definition of {name}, but it is not a code cell, so it never ran."
        for number, source in notebook.prose
        if name in source and defines.search(source)
    ][:1]
    return notes


def _outputs(verdicts: Verdicts, outcomes: dict[int, Outcome]) -> str:
    """Errors count by their last line, so that the same error groups whatever its cell."""
    return digest(
        repr([
            (i, outcomes[i].error.rpartition("\n")[2] or _rounded(failure.form))
            for i, failure in sorted(verdicts.items())
            if failure
        ])
    )  # fmt: skip


def _rounded(value: Any, depth: int = 0) -> Any:
    """Enough of a value to tell it from others, blind to its container and to rounding error."""
    if isinstance(value, np.ndarray):
        value = value.ravel()[:50].tolist()
    if isinstance(value, dict):
        value = [value[key] for key in sorted(value)]
    if isinstance(value, list):
        return [_rounded(item, depth + 1) for item in value[:50]] if depth < 3 else None
    return f"{round(value, 8) + 0:.5g}" if isinstance(value, float) else str(value)[:100]


def _written(text: str | None) -> WrittenAnswer:
    if not text:
        return WrittenAnswer(digest(repr(text)), "", lost=text is None)
    cut = "\n\n… (cut short: see the notebook)" * (len(text) > MOST_WRITTEN)
    return WrittenAnswer(digest(" ".join(text.split())), text[:MOST_WRITTEN] + cut)
