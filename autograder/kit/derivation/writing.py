"""A checked step as Markdown, with each line in the form that the student gave it."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ..notation.invalid import Invalid
from ..notation.kinds import Kind
from ..notation.latex import ATOM, POWER, PRODUCT, Piece, Typesetter, escaped, letter
from ..notation.reading import SUM
from .checker import Checked
from .keys import FEWEST
from .lines import Definition, Line, Statement
from .problems import Goal
from .results import conditions_in
from .solving import System
from .symbols import GRADIENT, Symbol, split
from .trials import Standing, Trial
from .values import Work

RELATIONS = {"<=": r"\le", ">=": r"\ge", "<": r"\lt", ">": r"\gt", "=": "="}
NAMES = {"eps": r"\varepsilon", "ones": r"\mathbf{1}"}


def as_markdown(checked: Checked) -> str:
    paragraphs = [f"**Step {checked.step.number + 1}: {escaped(checked.step.name)}**"]
    work = Work()
    for line, standing in zip(checked.lines, checked.standings, strict=True):
        mark, remark = _verdict(checked, line, standing, work)
        paragraphs.append(
            f"{mark} **{line.number}.** &ensp; {_typeset(checked, line)} &emsp; {remark}"
        )
    if checked.fault:
        ending = "  \n".join(map(escaped, checked.message.splitlines()))
    elif checked.builds_on:
        earlier = escaped(" and ".join(checked.builds_on))
        ending = f"This follows from your own {earlier}, so it earns its points. "
        ending += "It is not right for the problem itself: mend the earlier slip first."
    else:
        ending = "This step is complete."
    return "\n\n".join([*paragraphs, ending])


def _verdict(checked: Checked, line: Line, standing: Standing, work: Work) -> tuple[str, str]:
    if line in checked.own:
        return "↳", "*follows from your own earlier step*"
    if standing is Standing.UNREAD:
        return "✗", "*cannot be checked*"
    if standing is Standing.HOLDS:
        new = [escaped(said.defines) for said in line.statements if said.defines]
        return "✓", f"*defines {', '.join(new)}*" if new else ""
    if _follows_from_above(checked, line, work):
        return "↳", "*follows from your slip above*"
    return "✗", "*does not follow*"


def _follows_from_above(checked: Checked, line: Line, work: Work) -> bool:
    """Whether a false line holds wherever the false ones above it do."""
    step, above = checked.step, checked.lines[: line.number - 1]
    false = [a for a, s in zip(above, checked.standings, strict=False) if s is Standing.FALSE]
    statements = [said for earlier in false for said in earlier.statements]
    own = list(line.statements)
    claims = [claim for said in statements for claim in said.claims]
    if step.goal is Goal.CONDITIONS:
        claims = conditions_in(step, statements) or claims
        own = [Statement((c.left, c.right), (c.relation,)) for c in conditions_in(step, own)]
    if not claims or not own:
        return False
    trial = Trial(step, checked.key)
    trial.work = work
    try:
        with np.errstate(all="ignore"):
            samples, arrived = System(claims, work).settled(checked.key.inside[-1], step.order)
            return arrived.sum() >= FEWEST and all(trial.holds(s, [samples[arrived]]) for s in own)
    except Invalid:
        return False


def _typeset(checked: Checked, line: Line) -> str:
    if line.refusal:
        return escaped(f"{line.text:.200}")
    chains = [_chain(said, checked.step.problem.symbols) for said in line.statements]
    return r"$\displaystyle " + r", \qquad ".join(chains) + "$"


def _chain(statement: Statement, symbols: Mapping[str, Symbol]) -> str:
    if not statement.sides:
        return r"\text{no condition}"
    definitions = {found.name: found for side in statement.sides for found in side.definitions}
    sides = [_Lines(symbols, definitions).latex(side.node) for side in statement.sides]
    links = [
        f" {RELATIONS[r]} {side}" for r, side in zip(statement.relations, sides[1:], strict=True)
    ]
    if statement.carried:
        return r"\quad" + "".join(links[statement.carried - 1 :])
    return sides[0] + "".join(links)


@dataclass
class _Lines(Typesetter):
    symbols: Mapping[str, Symbol]
    definitions: Mapping[str, Definition]

    def __post_init__(self) -> None:
        self._vectors = {name for name, s in self.symbols.items() if s.kind is Kind.VECTOR}
        for name, found in self.definitions.items():
            if self.is_vector(found.side.node):
                self._vectors.add(name)

    def name(self, name: str) -> str:
        symbol, indices = split(name)
        below = f"_{{{indices}}}" if indices else ""
        if gradient := GRADIENT.fullmatch(symbol):
            return (
                rf"\frac{{\partial {letter(gradient[1])}}}{{\partial {letter(gradient[2])}{below}}}"
            )
        return NAMES.get(symbol, letter(symbol)) + below

    def names_a_vector(self, name: str) -> bool:
        return split(name)[0] in self._vectors

    def piece(self, node: ast.expr) -> Piece:
        match node:
            case ast.Call(ast.Name(name), [operand]) if _is_sum(node):
                return (
                    rf"\sum_{{{','.join(split(name)[1])}}} {self.latex(operand, PRODUCT)}",
                    PRODUCT,
                )
            case ast.Call(ast.Name("transpose"), [operand]):
                return rf"{self.latex(operand, ATOM)}^{{\top}}", POWER
            case ast.BinOp(left, ast.MatMult(), right) if self._are_arrays(left, right):
                return rf"{self._factor(left)} \cdot {self.latex(right, POWER)}", PRODUCT
            case ast.Call(ast.Name("dot"), [left, right]) if self._are_arrays(left, right):
                return rf"{self._factor(left)} \cdot {self.latex(right, POWER)}", PRODUCT
        return super().piece(node)

    def _factor(self, node: ast.expr) -> str:
        return self.latex(node, POWER if self.is_loose(node) else 0)

    def _are_arrays(self, left: ast.expr, right: ast.expr) -> bool:
        return not _is_transposed(left) and not super().is_inner_product(left, right)

    def is_loose(self, node: ast.expr) -> bool:
        """A factor after a sum would seem to stand inside it."""
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult | ast.MatMult):
            return _is_sum(node.right)
        return _is_sum(node) or super().is_loose(node)

    def is_inner_product(self, left: ast.expr, right: ast.expr) -> bool:
        return not _is_transposed(left) and super().is_inner_product(left, right)

    def is_vector(self, node: ast.expr) -> bool:
        if isinstance(node, ast.Call) and (_is_sum(node) or _is_transposed(node)):
            return self.is_vector(node.args[0])
        return super().is_vector(node)


def _is_sum(node: ast.expr) -> bool:
    return _called(node) == "sum" or _called(node).startswith(SUM)


def _is_transposed(node: ast.expr) -> bool:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult):
        return _is_transposed(node.right)
    return _called(node) == "transpose"


def _called(node: ast.expr) -> str:
    return node.func.id if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else ""
