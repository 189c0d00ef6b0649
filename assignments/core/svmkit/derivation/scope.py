"""The value of a formula on some samples. The syntax tree is walked, and never run."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from ..notation.invalid import Invalid
from ..notation.reading import SUM
from .lines import Claim, Definition, Side
from .samples import Samples
from .symbols import GRADIENT, as_typed, split
from .values import (
    AT,
    OUTER,
    STAR,
    Mismatch,
    Numbers,
    Value,
    Work,
    aligned,
    product,
    summed,
    transposed,
)

TOLERANCE = 1e-7
TINY = 1e-30  # the imaginary step that gives a derivative, exact to rounding


@dataclass(frozen=True)
class Comparison:
    """The two sides of a claim. Their arrays are alike, and have a row for each sample."""

    left: Value
    relation: str
    right: Value

    @property
    def excess(self) -> Numbers:
        """Zero where an equation holds, and not negative where an inequality does."""
        difference = (self.left.array - self.right.array).reshape(len(self.left.array), -1)
        return -difference if "<" in self.relation else difference

    @property
    def size(self) -> Numbers:
        return 1 + (abs(self.left.array) + abs(self.right.array)).reshape(len(self.left.array), -1)

    @property
    def is_tight(self) -> Numbers:
        return np.asarray(abs(self.excess) / self.size <= TOLERANCE)

    @property
    def is_defined(self) -> Numbers:
        return np.asarray(np.isfinite(self.excess))

    @property
    def fails(self) -> Numbers:
        """Entry by entry. Where a side is undefined, it neither fails nor holds."""
        if self.relation == "=":
            holds = self.is_tight
        elif "=" in self.relation:
            holds = self.is_tight | (self.excess > 0)
        else:
            holds = ~self.is_tight & (self.excess > 0)
        return np.asarray(~holds & self.is_defined)


@dataclass
class Scope:
    samples: Samples
    work: Work
    formulas: Mapping[str, Side] = field(default_factory=dict)  # to differentiate, by name

    def __post_init__(self) -> None:
        self._sides: dict[Side, Value] = {}
        self._defined: dict[Definition, Value] = {}
        self._names: dict[str, Value] = {}  # those that the side in hand has defined

    def compare(self, claim: Claim) -> Comparison:
        left, right = self.value(claim.left), self.value(claim.right)
        if claim.left.is_zero:
            left = right.of(np.zeros_like(right.array))
        elif claim.right.is_zero:
            right = left.of(np.zeros_like(left.array))
        left, right = aligned(left, right, "compares")
        if claim.relation != "=" and "d" in left.shape:
            raise Mismatch("Vectors have no order. Compare their norms.")
        zeros = np.zeros(
            (len(self.samples), *map(max, left.array.shape[1:], right.array.shape[1:]))
        )
        self.work.spend(zeros.size)
        return Comparison(left.of(left.array + zeros), claim.relation, left.of(right.array + zeros))

    def value(self, side: Side) -> Value:
        if side not in self._sides:
            for definition in side.definitions:
                if definition not in self._defined:
                    self._defined[definition] = self._whole(definition)
            self._sides[side] = self._alone(side)
        return self._sides[side]

    def gradient(self, function: str, variable: str) -> Value:
        nudged = self.samples.nudged(variable, TINY * 1j)
        result = Scope(nudged, self.work).value(self.formulas[function])
        if result.indices or result.shape:
            raise Mismatch(f"{function} should be one number.")
        slopes = np.broadcast_to(result.array.imag / TINY, len(nudged))
        like = self.samples.values[variable]
        return like.of(slopes.reshape(like.array.shape))

    def _alone(self, side: Side) -> Value:
        self._names = {found.name: self._defined[found] for found in side.definitions}
        return self._of(side.node)

    def _whole(self, definition: Definition) -> Value:
        """A defined name as a whole array, like a declared one."""
        value, indices = self._alone(definition.side), definition.indices
        if loose := sorted(set(value.indices) - set(indices)):
            name = as_typed(definition.name, len(indices))
            raise Mismatch(f"It defines {name} by a formula in which {loose[0]} is not summed.")
        if not indices:
            return value
        every = Value(np.ones((1, *[self.samples.points] * len(indices))), "".join(sorted(indices)))
        value = product(every, value, STAR)
        array = np.einsum(f"Z{value.indices}...->Z{indices}...", value.array)
        return Value(array, "", "n" * len(indices) + value.shape)

    def _of(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant(str(digits)):
                value = Value(np.array([float(digits)]))
            case ast.Name(name):
                symbol, indices = split(name)
                value = self._named(symbol).at(indices) if indices else self._named(symbol)
            case ast.UnaryOp(op, operand):
                value = self._of(operand)
                value = value.of(-value.array) if isinstance(op, ast.USub) else value
            case ast.BinOp(left, op, right):
                value = _combined(self._of(left), op, self._of(right))
            case ast.Call(ast.Name(name), [left, right]):
                value = _of_two(name, self._of(left), self._of(right))
            case ast.Call(ast.Name(name), [operand]):
                value = self._of_one(name, self._of(operand))
            case _:
                raise AssertionError("the reader lets nothing else through")
        self.work.spend(value.array.size)
        return value

    def _named(self, name: str) -> Value:
        count = self.samples.points
        gradient = GRADIENT.fullmatch(name)
        if gradient and gradient[1] in self.formulas and gradient[2] in self.samples.values:
            return self.gradient(gradient[1], gradient[2])
        if found := self._names.get(name) or self.samples.values.get(name):
            return found
        match name:
            case "n":
                return Value(np.array([float(count)]))
            case "ones":
                return Value(np.ones((1, count)), "", "n")
            case "delta" | "I":
                return Value(np.eye(count)[None], "", "nn")
        raise Invalid("syntax", f"{as_typed(name)} has no meaning in this step.")

    def _of_one(self, function: str, value: Value) -> Value:
        count = self.samples.points
        if function == "sum" or function.startswith(SUM):
            whole = "." * value.shape.count("n")
            return summed(value, split(function)[1] or value.indices or whole, count)
        if function == "transpose":
            return transposed(value)
        if function == "diag" and value.shape == "n":
            return Value(value.array[..., None] * np.eye(count), "", "nn")
        if (function, value.shape) in {("norm", "d"), ("abs", "d"), ("norm", "n")}:
            square = product(value, value, AT)
            return square.of(np.sqrt(square.array))
        if value.shape not in ("", "n") or function == "diag":
            raise Mismatch(f"It takes the {function} of {value.words}.")
        if function in ("norm", "abs"):
            return value.of(value.array * np.sign(value.array.real))
        apply = {"sqrt": np.sqrt, "exp": np.exp, "log": np.log}[function]
        return value.of(apply(value.array))


def _combined(a: Value, op: ast.operator, b: Value) -> Value:
    match op:
        case ast.Add() | ast.Sub():
            a, b = aligned(a, b, "adds")
            return a.of(a.array + b.array if type(op) is ast.Add else a.array - b.array)
        case ast.Mult():
            return product(a, b, STAR)
        case ast.MatMult():
            return product(a, b, AT)
        case ast.Div() if b.shape in ("", "n"):
            if (a.shape, b.shape) == ("nn", "n"):
                b = Value(b.array[:, None], "", "nn")  # as NumPy has it
            return product(a, b.of(1 / b.array), STAR)
        case ast.Div():
            raise Mismatch(f"It divides by {b.words}.")
    if a.shape == "d" and not b.shape and (b.array == 2).all():
        return product(a, a, AT)
    if a.shape not in ("", "n") or b.shape:
        raise Mismatch(f"It raises {a.words} to a power.")
    a, b = aligned(a, b, "combines")
    return a.of(a.array**b.array)


def _of_two(function: str, a: Value, b: Value) -> Value:
    if function in ("dot", "outer"):
        return product(a, b, AT if function == "dot" else OUTER)
    a, b = aligned(a, b, f"takes the {function} of")
    first = a.array.real >= b.array.real if function == "max" else a.array.real <= b.array.real
    return a.of(np.where(first, a.array, b.array))
