"""A checked proof as Markdown, with each formula in the form that the student gave it."""

import ast
import re
from dataclasses import dataclass

from ..notation.invalid import Invalid
from ..notation.kinds import Kind
from ..notation.latex import POWER, Piece, Typesetter, escaped, letter
from .parameters import Parameters
from .reading import is_exponential, parse
from .report import Report

RANGES = {
    Kind.POSITIVE: "${} > 0$",
    Kind.NOT_NEGATIVE: r"${} \ge 0$",
    Kind.WHOLE: "whole number ${}$",
    Kind.NUMBER: "number ${}$",
}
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


def as_markdown(report: Report, parameters: Parameters, *, has_goal: bool) -> str:
    if not report.lines:
        return escaped(report.problem)
    names = {name: letter(name) for name, _ in parameters}
    ranges = [f"any {RANGES[kind].format(letter(name))}" for name, kind in parameters]
    fixed = " and ".join(filter(None, [", ".join(ranges), "any dimension"]))
    paragraphs = [f"**Proof.** Fix {fixed}."]
    labels: dict[str, str] = {}
    for number, line in enumerate(report.lines, 1):
        label = f"k_{{{number}}}"
        try:
            formula = _latex(line.step[1], labels | names) if line.step else ""
            claim = rf"$\displaystyle {label} = {formula}$" if formula else ""
        except Invalid:
            claim = ""
        if line.problem:
            verdict = f"**This step fails.** {escaped(line.problem)}"
            paragraphs.append(f"✗ **{number}.** {claim} &emsp; {verdict}")
        else:
            reason = _reason(line.step, labels, names)
            paragraphs.append(f"✓ **{number}.** {claim} is a kernel. {reason}")
            labels[line.step[0]] = label
    if any(line.problem for line in report.lines):
        ending = "The proof is not complete."
    elif report.problem:
        ending = f"The proof is not complete. {escaped(report.problem)}"
    elif has_goal:
        ending = f"So ${label}$, which is the goal, is PSD. ∎"
    else:
        ending = f"Every step holds, so ${label}$ is PSD."
    return "\n\n".join([*paragraphs, ending])


def _reason(step: tuple[str, ...], labels: dict[str, str], parameters: dict[str, str]) -> str:
    rule, needs = step[2], step[3:]
    if rule in ("linear", "constant"):
        return REASONS[rule]
    if rule in ("sum", "product"):
        *others, last = (f"${labels[name]}$" for name in needs)
        return REASONS[rule].format(all=f"{', '.join(others)} and {last}")
    formulas = [_latex(formula, labels | parameters) for formula in needs[1:]]
    point = "z" if re.search(r"\bz\b", formulas[0]) else "x"
    return REASONS[rule].format(*formulas, "n", k=labels[needs[0]], point=point)


def _latex(formula: str, names: dict[str, str]) -> str:
    return _Steps(names).latex(parse(formula))


@dataclass
class _Steps(Typesetter):
    labels: dict[str, str]  # of the valid steps and the parameters, by name

    def name(self, name: str) -> str:
        is_notation = name in ("x", "z", "n")
        return letter(name) if is_notation else self.labels.get(name, letter(name))

    def names_a_vector(self, name: str) -> bool:
        return name in ("x", "z")

    def piece(self, node: ast.expr) -> Piece:
        if isinstance(node, ast.BinOp) and is_exponential(node):
            return f"e^{{{self.latex(node.right)}}}", POWER
        return super().piece(node)
