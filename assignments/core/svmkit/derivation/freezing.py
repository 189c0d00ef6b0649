"""Make each step's key from the author's answers. Only a release does this."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from ..notation.invalid import Invalid
from .keys import Key, KeyMaker
from .lines import Claim, Line
from .problems import Goal, Problem, Step
from .results import Result, formulas_of
from .trials import Trial


def keys_of(
    problem: Problem,
    answers: Sequence[str],
    rivals: Sequence[Sequence[str]],
    rng: np.random.Generator,
) -> list[Key]:
    reader = problem.reader()
    keys: list[Key] = []
    results: list[Result] = []
    for step, answer in zip(problem.steps, answers, strict=True):
        try:
            with np.errstate(all="ignore"):
                key, result = _key(step, step.read(answer, reader), results, rng)
                if any(step in later.used for later in problem.steps):
                    texts = dict.fromkeys(rival[step.number] for rival in rivals)
                    key = replace(key, rivals=_fingerprints(result, texts, key))
        except Invalid as invalid:
            raise ValueError(f"the step {step.name!r}: {invalid}") from None
        keys.append(key)
        results.append(result)
    return keys


def _key(
    step: Step, lines: Sequence[Line], earlier: Sequence[Result], rng: np.random.Generator
) -> tuple[Key, Result]:
    known = [
        result
        for result in earlier
        if result.step.asked.stated
        or (result.step in step.used and result.step.goal is not Goal.FORMULA)
    ]
    if step.asked.stated:
        known.append(_statement(step, lines))
    premises = [*step.problem.premises(step.problem.given), *step.given]
    premises += [premise for result in known for premise in result.premises]
    formulas = formulas_of(step.problem, known)
    key = KeyMaker(step, premises, formulas, rng).key(step.allows)
    if (step.allows and not key.allowed) or (step.attained and not key.attained):
        raise Invalid("no samples", "No numbers could be found that fit `allows` or `attained`.")
    verdict = Trial(step, key).verdict(lines)
    if fault := verdict.fault:
        place = f"In {fault.line.text!r}: " if fault.line else ""
        advice = " If nothing given fixes its subject, add stated=True." if step.subject else ""
        raise Invalid(fault.kind, f"its own answer fails. {place}{fault.message}{advice}")
    assert verdict.result
    return replace(key, breadth=verdict.result.breadth(key)), verdict.result


def _statement(step: Step, lines: Sequence[Line]) -> Result:
    """What the answer says that its subject is, where nothing given does."""
    for line in reversed(lines):
        if line.refusal:
            raise Invalid(line.refusal.kind, f"In {line.text!r}: {line.refusal}")
        for said in reversed(line.statements):
            is_equation = set(said.relations) == {"="}
            if is_equation and step.subject and said.sides[0].name == step.subject.name:
                return Result(step, [Claim(said.sides[0], "=", said.sides[-1])])
    subject = step.asked.subject
    raise Invalid("unfinished", f"it is `stated`, so its answer needs a line {subject} = …")


def _fingerprints(right: Result, texts: Iterable[str], key: Key) -> list[list[float]]:
    """Of those texts that can be read in this problem's symbols, and are wrong for it."""
    step, own, found = right.step, right.fingerprint(key), []
    for text in texts:
        lines = step.read(text, step.problem.reader())
        if result := Trial(step, key).verdict(lines).result:
            found.append(result.fingerprint(key))
    return [numbers for numbers in sorted(found) if not np.allclose(numbers, own)]
