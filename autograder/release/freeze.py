"""Generate an exercise's cases once, with the reference's answers and each mistake's outputs."""

import inspect
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any

import numpy as np

from ..declarations import Answer, Exercise
from ..errors import UserError, unknown
from ..kit.cases import Case, frozen
from ..kit.libraries import picture_modules
from ..kit.plain import plain, size
from ..kit.questions import (
    Autograded,
    Frozen,
    FunctionQuestion,
    Mistake,
    SecretValue,
    ValueQuestion,
)
from .judges import ship
from .lab import Lab
from .laws import with_laws
from .trials import TimedTrial, try_function


@dataclass(frozen=True, kw_only=True)
class FrozenExercise:
    question: Autograded
    mistakes: dict[str, TimedTrial]
    public_modules: dict[str, bytes]  # of the judge that students get, and of the laws
    secret_modules: dict[str, bytes]


def freeze(lab: Lab, name: str, seed: int, points: float | None = None) -> FrozenExercise:
    declared = lab.exercises[name]
    judge = ship(declared.judge_function, lab, name)
    member = lab.version.member if name in lab.version.exercises else ""
    # So that one member's public cases are not another's hidden ones.
    own_seed = f"{seed} {member}" if member else str(seed)
    fields: dict[str, Any] = {
        "name": name,
        "member": member,
        "parts": _parts(declared, points),
        "cases": _cases(declared, own_seed),
        "judge": judge.judge,
        "seconds": declared.seconds,
    }
    question: Autograded
    public, secret = judge.modules, {}
    if declared.format_function:
        form = ship(declared.format_function, lab, f"{name}_form")
        question = SecretValue(**fields, form=form.judge)
        public, secret = form.modules, judge.modules
    elif isinstance(declared, Answer) or not fields["cases"][0].calls:
        question = ValueQuestion(**fields)
    else:
        # A picture may wrap a ready-made SVM, so no answer may lean on them.
        pictures = picture_modules(path.name for path in lab.handouts)
        question = FunctionQuestion(**fields, forbids=declared.forbids + pictures)
    question, law_modules = with_laws(question, lab, seed)
    trials = {key: try_function(question, m.function) for key, m in declared.mistakes.items()}
    question = replace(question, mistakes=_mistakes(declared, trials))
    return FrozenExercise(
        question=question,
        mistakes={key: replace(trial, question=question) for key, trial in trials.items()},
        public_modules=public | law_modules,
        secret_modules=secret,
    )


def _parts(declared: Exercise, points: float | None) -> dict[str, float]:
    """Other `points` are shared in the declared proportions, or equally for a warm-up."""
    if points is None:
        return {part: float(worth) for part, worth in declared.parts.items()}
    shares = declared.parts if any(declared.parts.values()) else dict.fromkeys(declared.parts, 1.0)
    scale = points / sum(shares.values())
    return {part: share * scale for part, share in shares.items()}


def _cases(declared: Exercise, seed: str) -> list[Frozen]:
    # A hash, so that public cases say nothing of the seed and exercises do not share draws.
    rng = np.random.default_rng(list(sha256(f"{seed} {declared.name}".encode()).digest()))
    cases = [_frozen(declared, case) for case in declared.generator(rng)]
    cases.sort(key=lambda case: (not case.public, size(case.calls)))
    if declared.format_function:
        hidden = [replace(case, public=False) for case in cases]
        form = Frozen(part="", public=True, calls=[], facts=declared.format_facts)
        cases = [replace(form, part=part) for part in declared.parts] + hidden
    for part, worth in declared.parts.items():
        if not worth >= 0 or not any(case.part == part and case.public for case in cases):
            problem = f"{declared.name}: {part!r} needs 0 or more points, and a public case."
            if isinstance(declared, Answer):
                problem += " For a secret answer, add @exercise.format."
            raise UserError(problem)
    return cases


def _frozen(declared: Exercise, given: Case) -> Frozen:
    part = given.part or next(iter(declared.parts))
    if part not in declared.parts:
        raise UserError(f"{declared.name}: {unknown('part', part, declared.parts)}")
    case = frozen(given, part, list(inspect.signature(declared.reference).parameters))
    if not declared.keep_result:
        return case
    results = [declared.reference(*args) for args in plain(case.calls) or [[case]]]
    return replace(case, want=plain(results if len(results) > 1 else results[0]))


def _mistakes(declared: Exercise, trials: dict[str, TimedTrial]) -> list[Mistake]:
    return [
        Mistake(
            name=name,
            hint=known.hint,
            forms=[plain(f.form) if f else None for f in trials[name].verdicts.values()],
            by_pattern=known.by_pattern,
        )
        for name, known in declared.mistakes.items()
    ]
