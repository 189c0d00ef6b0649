"""From a student's data to steps, and from text to a syntax tree. Nothing here is evaluated."""

import ast
import re
from fractions import Fraction
from typing import Any

from .report import Invalid, Steps, too_large

MOST_STEPS, MOST_ITEMS, MOST_TEXT = 60, 20, 8000  # in a proof, in a step, in a proof
LONGEST, DEEPEST = 300, 30  # one formula
FORM = "(name, formula, rule, what the rule needs)"
FUNCTIONS = {"dot": 2} | dict.fromkeys(
    ["exp", "log", "sqrt", "cosh", "sinh", "tanh", "cos", "sin", "factorial", "norm", "abs"], 1
)
OPERATORS = (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.Pow, ast.UAdd, ast.USub)

CHARACTERS = str.maketrans(
    {"γ": " gamma ", "²": "^2 ", "³": "^3 ", "ⁿ": "^n ", "½": "(1/2)", "ᵀ": " ", "√": " sqrt"}
    | dict(zip("−–·⋅∙•×@∥⟨⟩{}", "--******‖<>()", strict=True))
)
SPELLINGS = [
    (r"\b(?:np|numpy|math|sp|sympy)\.(?:linalg\.)?", ""),
    (r"\\cdot|\\times", "*"),
    (r"\.T\b|\^T|\^\\top|\\left|\\right|'", " "),
    (r"\\\|", "‖"),
    (r"\\(?=[a-z])", " "),
    (r"<([^<>]+)>", r" dot(\1)"),
    (r"(\|\||\||‖)([^|‖]+)\1", r" norm(\2)"),
    (r"\.dot\(([xz])\)", r".\1"),
    (r"\.dot\(", "*("),
    (r"(?<![A-Za-z_])([xz])[ .*]{0,5}([xz])\b", r"(\1*\2)"),  # x.z binds tighter than ^ and /
]
TOKEN = re.compile(
    r"(?P<number>(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)|(?P<name>[A-Za-z_]\w*)|\*\*|\S", re.ASCII
)
SYMBOLS = {"^": "**", ".": "*", "!": ".factorial"} | {s: s for s in [*"+-*/(),", "**"]}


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
    """A tree of arithmetic alone. A number is kept as its digits, and n! as n.factorial."""
    if len(text) > LONGEST:
        raise too_large()
    try:
        tree = ast.parse(_as_python(text), mode="eval").body
        _require_arithmetic(tree, 0)
    except (SyntaxError, MemoryError, RecursionError):  # the parser's limits on nesting
        raise Invalid("syntax", f"{text!r:.80} cannot be read as a formula.") from None
    return tree


def is_exponential(node: ast.expr) -> bool:
    """Whether this is e to a power that is no plain number. A step may be named e as well."""
    match node:
        case ast.BinOp(ast.Name("e"), ast.Pow(), exponent):
            return not isinstance(exponent, ast.Constant)
    return False


def _as_python(text: str) -> str:
    text = text.translate(CHARACTERS)
    for pattern, replacement in SPELLINGS:
        text = re.sub(pattern, replacement, text)
    words, previous, after_operand = [], "", False
    for match in TOKEN.finditer(text):
        token, kind = match.group(), match.lastgroup
        if not kind and token not in SYMBOLS:
            raise Invalid("syntax", f"A formula cannot hold {token!r} there.")
        if after_operand and (kind or (token == "(" and previous not in FUNCTIONS)):
            words.append("*")
        words.append(repr(token) if kind == "number" else SYMBOLS.get(token, token))
        previous, after_operand = token, bool(kind) or token in ")!"
    return " ".join(words)


def _require_arithmetic(node: ast.expr, depth: int) -> None:
    if depth > DEEPEST:
        raise too_large()
    match node:
        case ast.Name() | ast.Constant(str()):
            children = []
        case ast.BinOp(left, op, right) if isinstance(op, OPERATORS):
            children = [left, right]
        case ast.UnaryOp(op, operand) if isinstance(op, OPERATORS):
            children = [operand]
        case ast.Attribute(operand, "factorial"):
            children = [operand]
        case ast.Call(ast.Name(name), args, []) if FUNCTIONS.get(name) == len(args):
            children = args
        case _:
            raise SyntaxError
    for child in children:
        _require_arithmetic(child, depth + 1)
