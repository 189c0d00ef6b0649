"""From a student's data to steps, and from text to a syntax tree. Nothing here is evaluated."""

import ast
from fractions import Fraction
from typing import Any

from ..notation.invalid import Invalid, too_large
from ..notation.reading import Grammar, tree
from ..notation.spellings import plainly, respelled
from .report import Steps

MOST_STEPS, MOST_ITEMS, MOST_TEXT = 60, 20, 8000  # in a proof, in a step, in a proof
LONGEST, DEEPEST = 300, 30  # one formula
FORM = "(name, formula, rule, what the rule needs)"
FUNCTIONS = {"dot": 2} | dict.fromkeys(
    ["exp", "log", "sqrt", "cosh", "sinh", "tanh", "cos", "sin", "factorial", "norm", "abs"], 1
)
GRAMMAR = Grammar(FUNCTIONS, DEEPEST)
SPELLINGS = [
    ("ᵀ", " "),
    (r"(?<![A-Za-z_])([xz])[ .*@]{0,5}([xz])\b", r"(\1*\2)"),  # x.z binds tighter than ^ and /
]


def read_steps(proof: Any) -> Steps:
    """The proof as tuples of text. What is not a step becomes an empty one, to fail in its turn."""
    if not isinstance(proof, list | tuple) or not proof:
        raise Invalid("form", f"The proof should be a list of steps, each {FORM}.")
    if len(proof) > MOST_STEPS:
        raise Invalid("too large", f"The proof has {len(proof)} steps. The limit is {MOST_STEPS}.")
    steps = tuple(map(_step, proof))
    if sum(len(item) for step in steps for item in step) > MOST_TEXT:
        raise Invalid("too large", f"The proof is longer than {MOST_TEXT} characters.")
    return steps


def _step(step: Any) -> tuple[str, ...]:
    if not isinstance(step, list | tuple) or not 3 <= len(step) <= MOST_ITEMS:
        return ()
    # "What the rule needs" may be grouped in brackets, or left empty.
    groups = [item if isinstance(item, list | tuple) else [item] for item in step[3:]]
    given = [item for group in groups for item in group[:MOST_ITEMS] if not _is_blank(item)]
    if len(given) > MOST_ITEMS - 3:
        return ()
    name, formula, rule, *needs = map(_text, [*step[:3], *given])
    return (name, formula, rule.lower(), *needs) if all([name, formula, rule, *needs]) else ()


def _is_blank(item: Any) -> bool:
    return item is None or (isinstance(item, str) and not item.strip())


def _text(item: Any) -> str:
    if isinstance(item, str):
        return " ".join(item[: MOST_TEXT + 1].split()) if len(item) <= MOST_TEXT else item
    if type(item) not in (int, float) or not abs(item) < 1e30:
        return ""
    simple = Fraction(item).limit_denominator(1000)  # 1/3 without quotes arrives as 0.333...
    return str(simple) if float(simple) == item else repr(item)


def parse(text: str) -> ast.expr:
    if len(text) > LONGEST:
        raise too_large()
    return tree(respelled(plainly(text), SPELLINGS), GRAMMAR, text)


def is_exponential(node: ast.expr) -> bool:
    """Whether this is e to a power that is no plain number. A step may be named e as well."""
    match node:
        case ast.BinOp(ast.Name("e"), ast.Pow(), exponent):
            return not isinstance(exponent, ast.Constant)
    return False
