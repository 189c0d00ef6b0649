"""The value of a formula. x and z are vectors, so they count only inside products and norms."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from sympy import Rational, S

from ..notation.invalid import Invalid, too_large
from . import functions
from .reading import is_exponential, parse
from .terms import XX, XZ, ZZ, Cos, Sin, Value, Work


@dataclass
class Vector:
    """self.x times x, plus self.z times z."""

    x: Value
    z: Value


BUILT_IN = {"x": Vector(S.One, S.Zero), "z": Vector(S.Zero, S.One)}


def evaluate(work: Work, formula: str, names: Mapping[str, Value]) -> Value:
    parameters = {symbol.name: symbol for symbol in work.kinds}
    return _scalar(_Formula(work, {**names, **parameters, **BUILT_IN}).value(parse(formula)))


@dataclass
class _Formula:
    work: Work
    names: Mapping[str, Value]

    def value(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant(str(digits)):
                return self.work.add(_number(digits))
            case ast.Name(name) if name in self.names:
                return self.names[name]
            case ast.Name("e"):
                return self.call("exp", S.One)
            case ast.BinOp(_, op, right) if is_exponential(node):
                return self.combine(self.call("exp", S.One), op, self.value(right))
            case ast.UnaryOp(op, operand):
                one = S.NegativeOne if isinstance(op, ast.USub) else S.One
                return self.times(one, self.value(operand))
            case ast.BinOp(left, op, right):
                return self.combine(self.value(left), op, self.value(right))
            case ast.Call(ast.Name("dot"), [left, right]):
                return self.times(self.value(left), self.value(right))
            case ast.Call(ast.Name(name), [operand]):
                return self.call(name, self.value(operand))
        known = ", ".join(["x", "z", *map(str, self.work.kinds)])
        raise Invalid(
            "syntax",
            f"The name {ast.unparse(node):.40} means nothing here. A formula may use {known}, "
            "the names of valid earlier steps, and in a series' coefficients and powers, n.",
        )

    def combine(self, a: Value, op: ast.operator, b: Value) -> Value:
        match op:
            case ast.Add():
                return self.add(a, b)
            case ast.Sub():
                return self.add(a, self.times(S.NegativeOne, b))
            case ast.Mult() | ast.MatMult():
                return self.times(a, b)
            case ast.Div():
                return self.times(a, functions.power(self.work, _scalar(b), S.NegativeOne))
        if isinstance(a, Vector) and _scalar(b) == 2:
            return self.times(a, a)
        return functions.power(self.work, _scalar(a), _scalar(b))

    def add(self, a: Value, b: Value) -> Value:
        if isinstance(a, Vector) and isinstance(b, Vector):
            return Vector(self.work.add(a.x, b.x), self.work.add(a.z, b.z))
        return self.work.add(_scalar(a), _scalar(b))

    def times(self, a: Value, b: Value) -> Value:
        if isinstance(a, Vector) and isinstance(b, Vector):
            pairs = [(a.x, b.x, XX), (a.x, b.z, XZ), (a.z, b.x, XZ), (a.z, b.z, ZZ)]
            return self.work.add(*[self.work.times(*pair) for pair in pairs if 0 not in pair])
        if isinstance(b, Vector):
            a, b = b, a
        if isinstance(a, Vector):
            return Vector(self.work.times(a.x, b), self.work.times(a.z, b))
        return self.work.times(a, b)

    def call(self, name: str, value: Value) -> Value:
        work = self.work
        if name in ("norm", "abs"):
            return functions.root(work, self.times(value, value), S.Half)
        value = _scalar(value)
        match name:
            case "sqrt":
                return functions.power(work, value, S.Half)
            case "sinh" | "cosh":
                return functions.hyperbolic(work, value, odd=name == "sinh")
            case "tanh":
                return self.combine(self.call("sinh", value), ast.Div(), self.call("cosh", value))
            case "sin" | "cos":
                return work.atom(Sin if name == "sin" else Cos, value)
            case "exp":
                return functions.exp(work, value)
            case "log":
                return functions.log(work, value)
        return functions.factorial(work, value)


def _number(digits: str) -> Value:
    if abs(int(digits.lower().partition("e")[2] or 0)) > 40:
        raise too_large()
    return Rational(*Fraction(digits).as_integer_ratio())


def _scalar(value: Value) -> Value:
    if isinstance(value, Vector):
        raise Invalid(
            "syntax", "x and z are vectors. Make numbers of them, as in x.z, |x|^2 or |x - z|^2."
        )
    return value
