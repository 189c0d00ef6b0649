"""Check one step. If it fails, it is tried again from the student's own earlier results."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..notation.invalid import Invalid
from ..notation.kinds import Kind
from ..notation.spellings import GROUP
from .keys import Key, KeyMaker
from .lines import Line, Reader
from .probes import Fault
from .problems import Goal, Step
from .results import Result, formulas_of
from .trials import Standing, Trial, Verdict

UNANSWERED = Fault("blank", "Not answered yet.")
ANOTHER_PROBLEM = "answers a different problem from yours"
NO_RESULT = "has no result that can be read"
TOO_FAR = "is too far from an answer"


@dataclass(frozen=True, kw_only=True)
class Checked:
    """One step of one answer."""

    step: Step
    key: Key  # against which it was judged
    reader: Reader  # with the names that its lines and earlier ones define
    lines: Sequence[Line] = ()
    standings: Sequence[Standing] = ()
    fault: Fault | None = None
    result: Result | None = None
    builds_on: Sequence[str] = ()  # the student's own wrong steps, from which it was marked
    own: Sequence[Line] = ()  # the lines that hold only because of those
    unfit: str = ""  # why no later step can be marked from it
    fingerprint: Sequence[float] = ()  # of its result, if that is wrong

    @property
    def is_right(self) -> bool:
        return not self.fault and not self.builds_on

    @property
    def heading(self) -> str:
        """Names the first line at fault, if it is a line that is."""
        if not self.fault or not self.fault.line:
            return ""
        if self.fault.kind != "false":
            return f"Line {self.fault.line.number} cannot be checked"
        source = f" from your own {' and '.join(self.builds_on)}" if self.builds_on else ""
        return f"Line {self.fault.line.number} does not follow{source}"

    @property
    def message(self) -> str:
        if not (fault := self.fault):
            return ""
        quoted = f"{self.heading}: {fault.line.text:.200}\n" if fault.line else ""
        return quoted + fault.message


def check_step(step: Step, key: Key, text: str, earlier: Sequence[Checked]) -> Checked:
    reader = earlier[-1].reader.fork() if earlier else step.problem.reader()
    blank = Checked(step=step, key=key, reader=reader)
    try:
        if not (lines := step.read(text, reader)):
            return replace(blank, fault=UNANSWERED, unfit="is not answered")
        with np.errstate(all="ignore"):
            return _tried(replace(blank, lines=lines), earlier)
    except Invalid as invalid:
        return replace(blank, fault=Fault(invalid.kind, str(invalid)), unfit=NO_RESULT)


def _tried(checked: Checked, earlier: Sequence[Checked]) -> Checked:
    step, key = checked.step, checked.key
    verdict = Trial(step, key).verdict(checked.lines)
    checked = _with_verdict(verdict, checked)
    used = [other for other in earlier if other.step.name in step.asked.uses]
    if checked.fault and not all(other.is_right for other in used):
        checked = _followed_through(checked, verdict, used)
    return _with_advice(_as_a_start(checked, key)) if checked.fault else checked


def _with_verdict(verdict: Verdict, checked: Checked) -> Checked:
    return replace(checked, standings=verdict.standings, fault=verdict.fault, result=verdict.result)


def _followed_through(checked: Checked, first: Verdict, used: Sequence[Checked]) -> Checked:
    """The second verdict counts if the lines get further under it."""
    if unfit := next((earlier for earlier in used if earlier.unfit), None):
        is_blank = unfit.fault is UNANSWERED
        return checked if is_blank else _unbuilt(checked, unfit.step.name, unfit.unfit)
    slips = [earlier.step.name for earlier in used if not earlier.is_right]
    step, results = checked.step, [earlier.result for earlier in used if earlier.result]
    premises = [*step.given, *(premise for result in results for premise in result.premises)]
    formulas = formulas_of(step.problem, results)
    # What a step allows besides is slow to sample, and matters only to an inequality.
    relations = {r for line in checked.lines for said in line.statements for r in said.relations}
    allows = step.allows if relations - {"="} else ()
    try:
        key = KeyMaker(step, premises, formulas, np.random.default_rng(0)).key(allows)
        second = Trial(step, key).verdict(checked.lines, excused=first.true)
        passed = None if second.fault else second.result
        if passed and _is_a_rivals(passed, checked.key):
            return _noting(checked, f"This step {ANOTHER_PROBLEM}.")
        is_trivial = not second.fault and not _is_near(second.result, checked.key)
    except Invalid as invalid:
        why = "contradicts what is given" if invalid.kind == "no samples" else "is too involved"
        return _unbuilt(checked, " and ".join(slips), why)
    if is_trivial:
        return _unbuilt(checked, " and ".join(slips), "leaves too little to derive")
    if _reach(second) <= _reach(first):
        return checked
    changed = zip(checked.lines, first.standings, second.standings, strict=True)
    return replace(
        _with_verdict(second, checked),
        key=key,
        builds_on=slips,
        own=[line for line, before, after in changed if before != after == Standing.HOLDS],
    )


def _reach(verdict: Verdict) -> int:
    if not verdict.fault:
        return len(verdict.standings) + 2
    return verdict.fault.line.number if verdict.fault.line else len(verdict.standings) + 1


def _is_near(result: Result | None, key: Key) -> bool:
    """A slip may lose one symbol. A trivial start loses more, or is left with one."""
    return result is not None and result.breadth(key) >= max(key.breadth - 1, min(key.breadth, 2))


def _is_a_rivals(result: Result, key: Key) -> bool:
    own = result.fingerprint(key) if key.rivals else []
    return any(np.allclose(own, rival) for rival in key.rivals)


def _as_a_start(checked: Checked, key: Key) -> Checked:
    """Whether later steps may be marked from this wrong one."""
    if not (result := checked.result):
        return replace(checked, unfit=NO_RESULT)
    try:
        checked = replace(checked, fingerprint=result.fingerprint(key))
        if _is_a_rivals(result, key):
            return replace(checked, unfit=ANOTHER_PROBLEM)
        has_its_equations = checked.step.goal is not Goal.CONDITIONS or result.rank(key) == key.rank
        is_fit = has_its_equations and _is_near(result, key)
    except Invalid:
        is_fit = False
    return checked if is_fit else replace(checked, unfit=TOO_FAR)


def _with_advice(checked: Checked) -> Checked:
    """If the first false line would hold with the brackets that its writer left out, say so."""
    step, fault = checked.step, checked.fault
    if not fault or fault.kind != "false" or not (line := fault.line):
        return checked
    positive = "|".join(name for name, s in step.problem.symbols.items() if s.kind is Kind.POSITIVE)
    rereadings = {
        (rf"/\s*(\d+\s*\*?\s*(?:{positive})(?:_\w|\[\w\])?)", r"/(\1)"): (
            "a/2 b is read as (a/2) b. To divide by both, write a/(2 b)."
        ),
        (rf"((?:sum|Σ)_\w\s*{GROUP})(?=\s*(?:\^|\*\*|²))", r"(\1)"): (
            "sum_i (u_i)^2 is read as a sum of squares. To square a sum, write (sum_i u_i)^2."
        ),
    }
    for (pattern, brackets), advice in rereadings.items():
        if (text := re.sub(pattern, brackets, line.text)) != line.text:
            again = checked.reader.fork().lines(text, step.subject)
            if Trial(step, checked.key).verdict(again).standings == [Standing.HOLDS]:
                return _noting(checked, advice)
    return checked


def _unbuilt(checked: Checked, earlier: str, why: str) -> Checked:
    return _noting(checked, f"This step cannot be marked from your own {earlier}, which {why}.")


def _noting(checked: Checked, note: str) -> Checked:
    assert checked.fault
    fault = replace(checked.fault, message=f"{checked.fault.message}\n{note}")
    return replace(checked, fault=fault)
