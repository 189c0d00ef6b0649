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
from .probes import Probe
from .problems import Goal
from .results import conditions_in
from .solving import System
from .symbols import GRADIENT, Symbol, split
from .trials import Standing
from .values import Work

HOLDS, FOLLOWS, FAILS = "✓", "↳", "✗"
RELATIONS = {"<=": r"\le", ">=": r"\ge", "<": r"\lt", ">": r"\gt", "=": "="}
NAMES = {"eps": r"\varepsilon", "ones": r"\mathbf{1}"}


def as_markdown(checked: Checked) -> str:
    paragraphs = [f"**Step {checked.step.number + 1}: {escaped(checked.step.name)}**"]
    work, mark = Work(), HOLDS
    for line, standing in zip(checked.lines, checked.standings, strict=True):
        continues_a_slip = mark != HOLDS and any(said.carried for said in line.statements[:1])
        if continues_a_slip and standing is Standing.HOLDS:
            mark, remark = FOLLOWS, "*follows from the line above*"
        else:
            mark, remark = _verdict(checked, line, standing, work)
        formula = _typeset(checked, line)
        paragraphs.append(f"{mark} **{line.number}.** &ensp; {formula} &emsp; {remark}")
    return "\n\n".join([*paragraphs, _ending(checked)])


def _ending(checked: Checked) -> str:
    if checked.fault:
        heading = [f"**{escaped(checked.heading)}.**"] if checked.heading else []
        return "  \n".join([*heading, *map(escaped, checked.fault.message.splitlines())])
    if checked.builds_on:
        earlier = escaped(" and ".join(checked.builds_on))
        return (
            f"This follows from your own {earlier}, so it earns its points. "
            "It will change when you mend the earlier slip."
        )
    return "This step is complete."


def _verdict(checked: Checked, line: Line, standing: Standing, work: Work) -> tuple[str, str]:
    if line in checked.own:
        return FOLLOWS, "*follows from your own earlier step*"
    if standing is Standing.UNREAD:
        return FAILS, "*cannot be checked*"
    if standing is Standing.HOLDS:
        new = [escaped(said.defines) for said in line.statements if said.defines]
        return HOLDS, f"*defines {', '.join(new)}*" if new else ""
    if _follows_from_above(checked, line, work):
        return FOLLOWS, "*follows from your slip above*"
    return FAILS, "*does not follow*"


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
    probe = Probe(work)
    try:
        with np.errstate(all="ignore"):
            samples, arrived = System(claims, work).settled(checked.key.inside[-1], step.order)
            return arrived.sum() >= FEWEST and all(probe.holds(s, [samples[arrived]]) for s in own)
    except Invalid:
        return False


def _typeset(checked: Checked, line: Line) -> str:
    if line.refusal:
        return f"<code>{escaped(line.text[:200])}</code>"  # which MathJax leaves alone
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
            function, variable = map(letter, gradient.groups())
            return rf"\frac{{\partial {function}}}{{\partial {variable}{below}}}"
        if symbol in self._vectors and self._is_whole_array(name):
            return letter(symbol.upper())
        return NAMES.get(symbol, letter(symbol)) + below

    def names_a_vector(self, name: str) -> bool:
        return split(name)[0] in self._vectors

    def piece(self, node: ast.expr) -> Piece:
        match node:
            case ast.Call(ast.Name(name), [operand]) if _is_sum(node):
                indices = ",".join(split(name)[1])
                return rf"\sum_{{{indices}}} {self.latex(operand, PRODUCT)}", PRODUCT
            case ast.Call(ast.Name("transpose"), [operand]):
                return rf"{self.latex(operand, ATOM)}^{{\top}}", POWER
            case ast.Call(ast.Name("norm"), [ast.Name(name)]) if self._is_whole_array(name):
                return rf"\lVert {self.name(name)} \rVert", ATOM
            case ast.BinOp(left, ast.MatMult(), right) if _is_transposed(left):
                return rf"{self._factor(left)}\,{self.latex(right, POWER)}", PRODUCT
            case ast.BinOp(left, ast.MatMult(), right) if self._are_arrays(left, right):
                return rf"{self._factor(left)} \cdot {self.latex(right, POWER)}", PRODUCT
            case ast.Call(ast.Name("dot"), [left, right]) if self._are_arrays(left, right):
                return rf"{self._factor(left)} \cdot {self.latex(right, POWER)}", PRODUCT
        return super().piece(node)

    def _is_whole_array(self, name: str) -> bool:
        return name in self.symbols and self.symbols[name].indices > 0

    def _factor(self, node: ast.expr) -> str:
        return self.latex(node, POWER) if self.is_loose(node) else self.latex(node)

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
