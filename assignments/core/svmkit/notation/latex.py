"""A syntax tree as LaTeX, in the form that the student gave it."""

import ast
import re
from abc import ABC, abstractmethod

from .spellings import GREEK

SUM, PRODUCT, POWER, ATOM = range(4)  # how tightly a piece of LaTeX holds together
Piece = tuple[str, int]


def escaped(words: str) -> str:
    """Text that stays text in Markdown."""
    return re.sub(r"[\\`*_<>$&\[\]~|#]", lambda found: f"&#{ord(found.group())};", words)


def letter(name: str) -> str:
    if name in GREEK.values():
        return rf"\{name}"
    return name if len(name) == 1 and name != "_" else rf"\mathrm{{{name.replace('_', '')}}}"


class Typesetter(ABC):
    @abstractmethod
    def name(self, name: str) -> str: ...

    @abstractmethod
    def names_a_vector(self, name: str) -> bool: ...

    def latex(self, node: ast.expr, tightness: int = SUM) -> str:
        latex, own = self.piece(node)
        return latex if own >= tightness else rf"\left({latex}\right)"

    def piece(self, node: ast.expr) -> Piece:
        match node:
            case ast.Constant(str(digits)):
                return digits, ATOM
            case ast.Name(name):
                return self.name(name), ATOM
            case ast.UnaryOp(op, operand):
                return _sign(op) + self.latex(operand, PRODUCT), SUM
            case ast.BinOp(left, ast.Add() | ast.Sub() as op, right):
                return f"{self.latex(left)} {_sign(op)} {self.latex(right, PRODUCT)}", SUM
            case ast.BinOp(left, ast.Mult() | ast.MatMult(), right):
                return self.product(left, right)
            case ast.Call(ast.Name("dot"), [left, right]):
                return self.product(left, right)
            case ast.BinOp(ast.UnaryOp(op, left), ast.Div(), right):
                return self.piece(ast.UnaryOp(op, ast.BinOp(left, ast.Div(), right)))
            case ast.BinOp(left, ast.Div(), right):
                return rf"\frac{{{self.latex(left)}}}{{{self.latex(right)}}}", POWER
            case ast.BinOp(left, _, right):
                return f"{self.latex(left, ATOM)}^{{{self.latex(right)}}}", POWER
            case ast.Call(ast.Name("factorial"), [operand]):
                return f"{self.latex(operand, ATOM)}!", POWER
            case ast.Call(ast.Name("norm" | "abs"), [operand]):
                bar = "Vert" if self.is_vector(operand) else "vert"
                return rf"\left\l{bar} {self.latex(operand)} \right\r{bar}", ATOM
            case ast.Call(ast.Name("sqrt"), [operand]):
                return rf"\sqrt{{{self.latex(operand)}}}", ATOM
            case ast.Call(ast.Name(name), operands):
                inside = ", ".join(map(self.latex, operands))
                return rf"\operatorname{{{name}}}\left({inside}\right)", ATOM
        raise AssertionError("the reader lets nothing else through")

    def product(self, left: ast.expr, right: ast.expr) -> Piece:
        a = self.latex(left, POWER if self.is_loose(left) else SUM)
        b = self.latex(right, PRODUCT)
        dot = b[0].isdigit() or self.is_inner_product(left, right)
        return a + (r" \cdot " if dot else r"\,") + b, SUM if a[0] in "+-" else PRODUCT

    def is_loose(self, node: ast.expr) -> bool:
        """Whether it needs brackets before another factor."""
        return isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub)

    def is_inner_product(self, left: ast.expr, right: ast.expr) -> bool:
        return self.is_vector(left) and self.is_vector(right)

    def is_vector(self, node: ast.expr) -> bool:
        match node:
            case ast.UnaryOp(_, inner) | ast.BinOp(inner, ast.Add() | ast.Sub() | ast.Div(), _):
                return self.is_vector(inner)
            case ast.BinOp(left, ast.Mult() | ast.MatMult(), right):
                return self.is_vector(left) != self.is_vector(right)
        return isinstance(node, ast.Name) and self.names_a_vector(node.id)


def _sign(op: ast.operator | ast.unaryop) -> str:
    return "-" if isinstance(op, ast.Sub | ast.USub) else "+"
