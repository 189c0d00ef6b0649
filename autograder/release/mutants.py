"""Audit an exercise's cases with mutants: right answers with one small edit each."""

from collections.abc import Iterator
from contextlib import chdir
from dataclasses import dataclass, field

import nbformat

from ..kit.judge import verdict
from ..kit.outcomes import Returned
from ..kit.pointing.bench import Attempt, Bench
from ..kit.pointing.edits import Size
from ..kit.questions import Autograded, Frozen, FunctionQuestion
from ..kit.runs.fast import FastRun
from ..kit.runs.seeding import fixed_entropy
from ..notebook.program import Program
from .freeze import freeze
from .lab import Lab
from .made_up import source_of
from .models import model_sources

MOST_STEPS = 300_000  # of an unedited answer on one case
STEPS_IN_ALL = 4_000_000  # of one answer's mutants
SLOWER = 4  # times the steps of its answer, beyond which a mutant is taken never to end


@dataclass(frozen=True, kw_only=True)
class Mutant:
    answer: str
    before: str
    after: str
    caught_by: str


@dataclass
class Mutants:
    count: int = 0
    missed: list[Mutant] = field(default_factory=list)  # wrong, yet they pass every frozen case
    hidden_only: list[Mutant] = field(default_factory=list)
    unfinished: list[str] = field(default_factory=list)  # answers too slow to try every mutant of

    @property
    def warnings(self) -> Iterator[str]:
        if self.missed:
            yield f"{len(self.missed)} wrong mutant(s) get full marks"
        if self.hidden_only:
            yield f"only hidden cases catch {len(self.hidden_only)} mutant(s)"


@dataclass(frozen=True)
class _Draw:
    number: int  # among the cases of its seed, which fixes its random numbers
    case: Frozen
    seed: int | None  # None for the release's own


def audit_mutants(lab: Lab, question: Autograded, seed: int, draws: int) -> Mutants:
    """The wide draws are the cases of `draws` other seeds."""
    mutants = Mutants()
    if not isinstance(question, FunctionQuestion):
        return mutants
    with chdir(lab.folder):
        cases = [_Draw(i, case, None) for i, case in enumerate(question.cases)]
        for other in range(seed + 1, seed + 1 + draws):
            drawn = freeze(lab, question.name, other).question.cases
            cases += [_Draw(i, case, other) for i, case in enumerate(drawn)]
        with fixed_entropy():
            for label, source in _right_answers(lab, question).items():
                _try_mutants(label, _bench(question.name, source), question, cases, mutants)
    return mutants


def _right_answers(lab: Lab, question: Autograded) -> dict[str, str]:
    declared = lab.exercises[question.name]
    model = model_sources(nbformat.read(lab.master, 4), [question])[question.name]
    sources = {"the notebook's solution": model or source_of(question, declared.reference)}
    return sources | {right.__name__: source_of(question, right) for right in declared.rights}


def _bench(name: str, source: str) -> Bench:
    run = _Trusted(Program([(1, source)]), [name], libraries=())
    run.load({})
    return Bench(run, name)


class _Trusted(FastRun):
    def permits(self, module: str) -> bool:
        return True


def _try_mutants(
    label: str, bench: Bench, question: Autograded, cases: list[_Draw], mutants: Mutants
) -> None:
    alive = bench.edits(Size.SWAP, reached_only=False)
    mutants.count += len(alive)
    left = STEPS_IN_ALL
    for draw in cases:
        case = draw.case
        if not alive:
            return
        if left <= 0:
            mutants.unfinished.append(label)
            return
        (right,) = bench.attempt(Attempt([None], draw.number, case.calls, MOST_STEPS, MOST_STEPS))
        if verdict(question, case, Returned(right.value)):
            continue  # too slow to count its steps here
        steps = SLOWER * right.steps + 1000
        results = bench.attempt(Attempt([*alive], draw.number, case.calls, steps, left))
        left -= sum(tried.steps for tried in results)
        survivors = []
        for number, tried in zip(alive, results, strict=False):
            failure = verdict(question, case, Returned(tried.value))
            if not failure:
                survivors.append(number)
            elif not tried.cut_short and (draw.seed is not None or not case.public):
                why = "it raises an error." if tried.value is None else failure.message
                mutant = Mutant(
                    answer=label,
                    before=bench.pointer(number).text.strip(),
                    after=bench.edited_line(number),
                    caught_by=f"{_describe(draw)}: {why:.160}",
                )
                (mutants.hidden_only if draw.seed is None else mutants.missed).append(mutant)
        alive = survivors


def _describe(draw: _Draw) -> str:
    seed = "" if draw.seed is None else f" of seed {draw.seed}"
    note = f" ({draw.case.note})" if draw.case.note else ""
    return f"case {draw.number + 1}{seed}{note}"
