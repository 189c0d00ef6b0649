"""Go through the steps in order. One that fails proves nothing, and the rest are still tried."""

from ..notation.invalid import Invalid
from .formulas import evaluate
from .parameters import Parameters
from .reading import FORM
from .report import Line, Report, Steps
from .rules import RULES, Derivation
from .slips import require_cited, unknown_rule
from .terms import XZ, Exp, Value, Work, factors
from .text import text


def check_steps(steps: Steps, goal: str | None, parameters: Parameters) -> Report:
    derivation, lines = Derivation(Work(parameters)), []
    for i, step in enumerate(steps):
        try:
            kernel = _derived(derivation, steps, i)
        except Invalid as invalid:
            lines.append(Line(step, str(invalid), invalid.kind))
        else:
            derivation.kernels[step[0]] = kernel
            lines.append(Line(step))
    problem, kind = _first_problem(lines)
    if goal is None:
        return Report(tuple(lines), problem, kind)
    target = evaluate(Work(parameters), goal, {})
    kernels = list(derivation.kernels.values())
    if not problem:
        problem, kind = _distance(Work(parameters), kernels, target, goal)
    couplings = [_coupling(kernel) for kernel in kernels if not kernel.is_Add]
    exponential = any(c and all(atom.func == Exp for atom, _ in c) for c in couplings)
    coupled = _coupling(target) in couplings
    return Report(tuple(lines), problem, kind, exponential or not problem, coupled or not problem)


def _derived(derivation: Derivation, steps: Steps, i: int) -> Value:
    if not (step := steps[i]):
        raise Invalid("form", f"A step should be {FORM}, strings and numbers with commas between.")
    name, formula, rule_name, *needs = step
    if any(earlier[:1] == (name,) for earlier in steps[:i]):
        raise Invalid("form", "An earlier step has the same name.")
    if rule_name not in RULES:
        raise unknown_rule(step)
    rule = RULES[rule_name]
    if rule_name == "constant":
        needs = needs or [formula]
    if len(needs) not in rule.counts:
        raise Invalid("form", f"After {rule_name!r} should come {rule.needs}. Check the commas.")
    require_cited(rule_name, needs, derivation.kernels, [other[0] for other in steps if other])
    # The rule goes first: a divergent series is better news than that its sum divides by 0.
    result = rule.apply(derivation, *needs)
    claim = derivation.value(formula)
    if not derivation.work.same(result, claim):
        raise Invalid(
            f"wrong {rule_name}",
            f"The rule {rule_name!r} gives {text(result)}, but your formula is {text(claim)}.",
        )
    return claim


def _first_problem(lines: list[Line]) -> tuple[str, str]:
    for number, line in enumerate(lines, 1):
        if line.problem:
            name = f" ({line.step[0]!r:.40})" if line.step else ""
            return f"Step {number}{name} fails. {line.problem}", line.kind
    return "", ""


def _distance(work: Work, kernels: list[Value], target: Value, goal: str) -> tuple[str, str]:
    """What is left to do, when every step holds."""
    try:
        if work.same(kernels[-1], target):
            return "", ""
    except Invalid as invalid:
        return f"Step {len(kernels)} cannot be compared with the goal. {invalid}", invalid.kind
    if target in kernels:
        return f"Step {kernels.index(target) + 1} is the goal. End the proof there.", "overshot"
    return (
        f"Every step holds, but the last comes to {text(kernels[-1])}, and the goal is {goal}.",
        "unfinished",
    )


def _coupling(term: Value) -> set[tuple[Value, Value]]:
    """The factors that involve x·z."""
    return {factor for factor in factors(term) if XZ in factor[0].free_symbols}
