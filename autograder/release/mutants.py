"""Audit an exercise's cases with mutants: right answers with one small edit each."""

import multiprocessing
import signal
from collections.abc import Iterator
from contextlib import chdir
from dataclasses import dataclass, field
from itertools import islice
from multiprocessing.pool import Pool
from pathlib import Path

import nbformat

from ..kit.laws import drawing
from ..kit.plain import encode, size
from ..kit.pointing.bench import Attempt, Bench
from ..kit.pointing.edits import Size
from ..kit.pointing.referee import Referee
from ..kit.questions import Autograded, Frozen, FunctionQuestion
from ..kit.runs.fast import FastRun
from ..kit.runs.seeding import fixed_entropy
from ..notebook.program import Program
from .freeze import freeze
from .lab import Lab, load_lab
from .made_up import source_of, sources_of
from .models import model_sources

SECONDS = 300  # for one exercise, should steps fail to bound it
MOST_STEPS = 300_000  # of an unedited answer on one case
STEPS_IN_ALL = 2_000_000  # of one answer's mutants
FRESH = 3  # draws of each law, for each other seed
SLOWER = 2  # times the steps of its answer, beyond which a mutant is taken never to end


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
    unfinished: list[str] = field(default_factory=list)  # answers whose mutants met only some cases
    timed_out: bool = False

    @property
    def warnings(self) -> Iterator[str]:
        if self.timed_out:
            yield f"its mutants were stopped after {SECONDS} s, so nothing is known of them"
        if self.missed:
            yield f"{len(self.missed)} wrong mutant(s) get full marks"
        if self.hidden_only:
            yield f"only hidden cases catch {len(self.hidden_only)} mutant(s)"


@dataclass(frozen=True)
class _Draw:
    number: int  # among the cases of its seed, which fixes its random numbers
    case: Frozen
    origin: str = ""  # empty for the release's own


class MutantAuditor:
    """Works in a second process, since a mutant can hang or crash a library."""

    def __init__(self) -> None:
        self._pool: Pool | None = None

    def audit(self, lab: Lab, name: str, seed: int, draws: int) -> Mutants:
        self._pool = self._pool or multiprocessing.get_context("spawn").Pool(1)
        try:
            return self._pool.apply_async(_afresh, (lab.folder, name, seed, draws)).get(SECONDS)
        except multiprocessing.TimeoutError:
            self.close()
            return Mutants(timed_out=True)

    def close(self) -> None:
        if self._pool:
            self._pool.terminate()
            self._pool = None


def _afresh(folder: Path, name: str, seed: int, draws: int) -> Mutants:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    lab = load_lab(str(folder)).dealt(seed)
    lab.exercises[name].mistakes.clear()  # or each seed would run them all, for nothing
    with chdir(folder):
        return audit_mutants(lab, freeze(lab, name, seed).question, seed, draws)


def audit_mutants(lab: Lab, question: Autograded, seed: int, draws: int) -> Mutants:
    mutants, referee = Mutants(), Referee(question)
    if not isinstance(question, FunctionQuestion):
        return mutants
    cases = [_Draw(i, case) for i, case in enumerate(question.cases)]
    cases += sorted(_wide(lab, question, seed, draws), key=lambda draw: size(draw.case.calls))
    with fixed_entropy():
        for label, source in _right_answers(lab, question).items():
            _try_mutants(label, _bench(question.name, source), referee, cases, mutants)
    return mutants


def _wide(lab: Lab, question: Autograded, seed: int, draws: int) -> Iterator[_Draw]:
    """The cases of other seeds, and fresh draws of the laws."""
    for law in question.laws:
        for case in islice(drawing.draws(question, law, seed), FRESH * draws):
            yield _Draw(0, case, f"a draw of the law {law.name}")
    known = {encode(case.calls) for case in question.cases}
    for other in range(seed + 1, seed + 1 + draws):
        for i, case in enumerate(freeze(lab, question.name, other).question.keeping_laws(()).cases):
            if encode(case.calls) not in known:
                yield _Draw(i, case, f"case {i + 1} of seed {other}")


def _right_answers(lab: Lab, question: Autograded) -> dict[str, str]:
    declared = lab.exercises[question.name]
    master = nbformat.read(lab.master, 4)
    for cell in master.cells:
        cell.source = lab.version.filled(cell.source)
    model = model_sources(master, [question])[question.name]
    sources = {"the notebook's solution": model or source_of(question, declared.reference)}
    return sources | sources_of(question, declared.rights)


def _bench(name: str, source: str) -> Bench:
    run = _Trusted(Program([(1, source)]), [name], libraries=())
    run.load({})
    return Bench(run, name)


class _Trusted(FastRun):
    def permits(self, module: str) -> bool:
        return True


def _try_mutants(
    label: str, bench: Bench, referee: Referee, cases: list[_Draw], mutants: Mutants
) -> None:
    sizes = (Size.SWAP, Size.NAME)
    alive = [number for kind in sizes for number, _ in bench.edits(kind, reached_only=False)]
    mutants.count += len(alive)
    taken = -referee.steps
    for met, draw in enumerate(cases):
        case, survivors = draw.case, []
        if not alive:
            return
        (right,) = bench.attempt(Attempt([None], draw.number, case.calls, MOST_STEPS, MOST_STEPS))
        taken += right.steps
        if not right.cut_short and referee.objection(case, right.value):
            continue  # the audit of that seed would report it
        steps = SLOWER * right.steps + 1000
        for number in alive:
            if right.cut_short or taken + referee.steps > STEPS_IN_ALL:
                mutants.unfinished.append(f"{label} ({met} of {len(cases)} cases)")
                return
            (tried,) = bench.attempt(Attempt([number], draw.number, case.calls, steps, steps))
            taken += tried.steps
            if not (objection := referee.objection(case, tried.value)):
                survivors.append(number)
            elif not tried.cut_short and (draw.origin or not case.public):
                mutant = Mutant(
                    answer=label,
                    before=bench.pointer(number).text.strip(),
                    after=bench.edited_line(number),
                    caught_by=f"{_describe(draw)}: {objection:.160}",
                )
                (mutants.missed if draw.origin else mutants.hidden_only).append(mutant)
        alive = survivors


def _describe(draw: _Draw) -> str:
    note = f" ({draw.case.note})" if draw.case.note else ""
    return f"{draw.origin or f'case {draw.number + 1}'}{note}"
