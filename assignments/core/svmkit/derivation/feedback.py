"""What a student is told. It shows numbers and their own lines, and never the answer."""

from collections.abc import Collection, Sequence

import numpy as np

from ..notation.kinds import Kind
from .lines import Claim, Side, Statement, names_in
from .problems import Goal, Step
from .results import conditions_in
from .samples import Samples
from .scope import Comparison
from .symbols import as_typed, split
from .values import Mismatch, Numbers

TOO_WEAK = (
    "Every line holds, but together they say too little. Is a condition that holds for each "
    "point, or for each coordinate, given only in a sum or a norm?"
)
NO_CONDITION = "Every line holds, but none is an answer. If there is no condition, write none."
MIRRORED = {"=": "=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}


def counterexample(step: Step, claim: Claim, samples: Samples, comparison: Comparison) -> str:
    k, numbers = _simplest(step, samples, np.asarray(comparison.fails.any(axis=1)), claim.symbols)
    left, right = comparison.left, comparison.right
    entry = np.unravel_index(comparison.fails[k].argmax(), left.array.shape[1:])
    indices = left.indices or "ij"[: len(left.shape.replace("d", ""))]
    at = entry[: len(indices)]
    a, b = _written(left.array[k][at]), _written(right.array[k][at])
    where = " and ".join(f"{index} = {n + 1}" for index, n in zip(indices, at, strict=True))
    reading = f"{a} {claim.relation} {b}"
    if name := _lone(claim.left):
        reading = f"{name} {claim.relation} {b}, but {name} is {a}"
    elif name := _lone(claim.right):
        reading = f"{name} {MIRRORED[claim.relation]} {a}, but {name} is {b}"
    there = f"There, for {where}," if where else "There"
    return f"Take {numbers}. {there} it says that {reading}.{_unsummed(step, claim, comparison)}"


def let_in(
    step: Step, said: Sequence[Statement], samples: Samples, labels: Sequence[str], which: Numbers
) -> str:
    label = labels[int(which.argmax())]
    _, numbers = _simplest(step, samples, which & (np.array(labels) == label), ())
    message = f"Every line holds, but something is missing. They allow {numbers}"
    message += f", where {label} fails."
    if new := [statement.defines for statement in said if statement.defines]:
        message += f" The problem has no {new[0]}, so your line only defines it."
    if any(s.sides and not s.defines and not conditions_in(step, [s]) for s in said):
        message += f" {_what_counts(step)}"
    return message


def _what_counts(step: Step) -> str:
    if step.sets_gradients:
        return "A derivative counts once you have worked it out and set it to 0."
    return f"Only what you say without {_listed(step, step.asked.without, 'or')} counts."


def not_eliminated(step: Step, names: Collection[str]) -> str:
    held = _listed(step, names, "and") or "a derivative"
    return f"Every line holds, but your last formula for {step.asked.subject} still has {held}."


def stray_line(step: Step, strays: Collection[str]) -> str:
    return (
        f"Every line holds, but one with {_listed(step, strays, 'or')} is not a condition that "
        "this step asks for. Take it out, or put it after a # if it is only a remark."
    )


def no_formula(step: Step) -> str:
    relation = "<=" if step.goal is Goal.BOUND else "="
    without = f", without {_listed(step, step.asked.without, 'or')}" if step.asked.without else ""
    wanted = f"{step.asked.subject} {relation} …{without}"
    return f"Every line holds, but this step should end with {wanted}."


def mismatch(step: Step, statement: Statement, error: Mismatch) -> str:
    return f"{error}{_without_an_index(step, statement.sides)}"


def _without_an_index(step: Step, sides: Sequence[Side]) -> str:
    symbols = step.problem.symbols
    bare = [name for side in sides for name in names_in(side.node) if name in symbols]
    if not (name := next((name for name in bare if symbols[name].indices), "")):
        return ""
    typed = as_typed(name, symbols[name].indices)
    note = f" {name} stands for the whole array, and one point's is {typed}."
    if name[-1] == "i" and name[:-1] in symbols:
        note += f" Did you mean {name[:-1]}_i?"
    return note


def _unsummed(step: Step, claim: Claim, comparison: Comparison) -> str:
    """For an equation between one thing, such as L, and a thing for each point."""
    symbols = step.problem.symbols
    names = [side.name for side in (claim.left, claim.right) if side.name in symbols]
    is_one_thing = any(
        not symbols[name].indices and symbols[name].kind is not Kind.POSITIVE for name in names
    )
    if claim.relation != "=" or not is_one_thing:
        return ""
    if comparison.left.is_whole_array:
        return _without_an_index(step, [claim.left, claim.right])
    if not (indices := comparison.left.indices):
        return ""
    return f" The index {indices[0]} is not summed. A sum reaches only to the next + or -."


def _simplest(
    step: Step, samples: Samples, which: Numbers, mentioned: Collection[str]
) -> tuple[int, str]:
    """Of these samples, the one that is shortest to write out."""
    problem = step.problem
    left_out = {name for name in problem.subjects if name not in mentioned} & set(step.hidden)
    if step.subject:
        left_out.add(step.subject.name)
    names = [name for name in problem.symbols if name in samples.values and name not in left_out]
    written = {
        k: ", ".join(_assigned(samples, name, k) for name in names)
        for k in np.flatnonzero(which).tolist()
    }
    return min(written.items(), key=lambda pair: len(pair[1]))


def _assigned(samples: Samples, name: str, k: int) -> str:
    value = samples.values[name]
    if value.shape == "nd":
        return ", ".join(
            f"{name}_{i + 1} = {_written(row)}" for i, row in enumerate(value.array[k])
        )
    return f"{name} = {_written(value.array[k])}"


def _written(numbers: Numbers) -> str:
    if numbers.ndim:
        return f"({', '.join(map(_written, numbers))})"
    return f"{round(float(numbers), 9) + 0.0:.7g}"


def _lone(side: Side) -> str:
    """As it is typed, if the side is one name."""
    if not side.name:
        return ""
    indices = split(next(names_in(side.node)))[1]
    return f"{as_typed(side.name)}_{indices}" if indices else as_typed(side.name)


def _listed(step: Step, names: Collection[str], joiner: str) -> str:
    symbols = step.problem.symbols
    typed = [as_typed(name, symbol.indices) for name, symbol in symbols.items() if name in names]
    return f" {joiner} ".join(filter(None, [", ".join(typed[:-1]), *typed[-1:]]))
