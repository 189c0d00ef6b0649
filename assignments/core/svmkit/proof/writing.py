"""A checked proof as Markdown, with each formula in the form that the student gave it."""

import ast
import re

from .reading import is_exponential, parse
from .report import Invalid, Report

SUM, PRODUCT, POWER, ATOM = range(4)  # how tightly a piece of LaTeX holds together
REASONS = {
    "linear": "It is the linear kernel.",
    "constant": "It is a constant that is not negative.",
    "scale": r"It is ${k}$ times the constant ${0} \ge 0$.",
    "sum": "It is the sum of the kernels {all}.",
    "product": "It is the product of the kernels {all}.",
    "power": "It is ${k}^{{{0}}}$, a whole power of a kernel.",
    "series": r"It is $\sum_{{n=0}}^{{\infty}} a_n\,{k}^{{{1}}}$ with $a_n = {0} \ge 0$, "
    "and this series converges for all $x$ and $z$.",
    "sandwich": r"It is $g(x)\,{k}\,g(z)$, where $g({point}) = {0}$.",
}


def as_markdown(report: Report, *, has_goal: bool) -> str:
    if not report.lines:
        return _escaped(report.problem)
    names: dict[str, str] = {}
    paragraphs = [r"**Proof.** Fix any $\gamma > 0$ and any dimension."]
    for number, line in enumerate(report.lines, 1):
        label = f"k_{{{number}}}"
        try:
            claim = rf"$\displaystyle {label} = {_latex(line.step[1], names)}$" if line.step else ""
        except Invalid:
            claim = ""
        if line.problem:
            verdict = f"**This step fails.** {_escaped(line.problem)}"
            paragraphs.append(f"✗ **{number}.** {claim} &emsp; {verdict}")
        else:
            reason = _reason(line.step, names)
            paragraphs.append(f"✓ **{number}.** {claim} is a kernel. {reason}")
            names[line.step[0]] = label
    if any(line.problem for line in report.lines):
        ending = "The proof is not complete."
    elif report.problem:
        ending = f"The proof is not complete. {_escaped(report.problem)}"
    elif has_goal:
        ending = f"So ${label}$, which is the goal, is PSD. ∎"
    else:
        ending = f"Every step holds, so ${label}$ is PSD."
    return "\n\n".join([*paragraphs, ending])


def _reason(step: tuple[str, ...], names: dict[str, str]) -> str:
    rule, needs = step[2], step[3:]
    if rule in ("linear", "constant"):
        return REASONS[rule]
    if rule in ("sum", "product"):
        *others, last = (f"${names[name]}$" for name in needs)
        return REASONS[rule].format(all=f"{', '.join(others)} and {last}")
    formulas = [_latex(formula, names) for formula in needs[1:]]
    point = "z" if re.search(r"\bz\b", formulas[0]) else "x"
    return REASONS[rule].format(*formulas, "n", k=names[needs[0]], point=point)


def _escaped(words: str) -> str:
    return re.sub(r"[\\`*_<>$&\[\]~]", lambda found: f"&#{ord(found.group())};", words)


def _latex(formula: str, names: dict[str, str]) -> str:
    fixed = {"gamma": r"\gamma"} | {c: c for c in "xzn"}
    return _piece(parse(formula), {"e": "e"} | names | fixed)[0]


def _piece(node: ast.expr, names: dict[str, str]) -> tuple[str, int]:
    def held(child: ast.expr, tightness: int = SUM) -> str:
        latex, own = _piece(child, names)
        return latex if own >= tightness else rf"\left({latex}\right)"

    match node:
        case ast.Constant(str(digits)):
            return digits, ATOM
        case ast.Name(name):
            return names.get(name) or rf"\mathrm{{{name.replace('_', '')}}}", ATOM
        case ast.UnaryOp(op, operand):
            return "+-"[isinstance(op, ast.USub)] + held(operand, PRODUCT), SUM
        case ast.BinOp(left, ast.Add() | ast.Sub() as op, right):
            return f"{held(left)} {'+-'[isinstance(op, ast.Sub)]} {held(right, PRODUCT)}", SUM
        case ast.BinOp(left, ast.Mult(), right) | ast.Call(ast.Name("dot"), [left, right]):
            loose = isinstance(left, ast.BinOp) and isinstance(left.op, ast.Add | ast.Sub)
            a, b = held(left, PRODUCT if loose else SUM), held(right, PRODUCT)
            dot = b[0].isdigit() or (_is_vector(left) and _is_vector(right))
            return a + (r" \cdot " if dot else r"\,") + b, SUM if a[0] in "+-" else PRODUCT
        case ast.BinOp(left, ast.Div(), right):
            return rf"\frac{{{held(left)}}}{{{held(right)}}}", POWER
        case ast.BinOp(left, _, right):
            base = "e" if is_exponential(node) else held(left, ATOM)
            return f"{base}^{{{held(right)}}}", POWER
        case ast.Attribute(operand) | ast.Call(ast.Name("factorial"), [operand]):
            return f"{held(operand, ATOM)}!", POWER
        case ast.Call(ast.Name("norm" | "abs"), [operand]):
            return rf"\lVert {held(operand)} \rVert", ATOM
        case ast.Call(ast.Name("sqrt"), [operand]):
            return rf"\sqrt{{{held(operand)}}}", ATOM
        case ast.Call(ast.Name(name), [operand]):
            return rf"\{name}\left({held(operand)}\right)", ATOM
    raise AssertionError("parse lets nothing else through")


def _is_vector(node: ast.expr) -> bool:
    match node:
        case ast.UnaryOp(_, inner) | ast.BinOp(inner, ast.Add() | ast.Sub() | ast.Div(), _):
            return _is_vector(inner)
        case ast.BinOp(left, ast.Mult(), right):
            return _is_vector(left) != _is_vector(right)
    return isinstance(node, ast.Name) and node.id in ("x", "z")
