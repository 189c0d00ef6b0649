"""The normal form of a formula: a sum of terms, each a fraction times rational powers of atoms.

sympy adds and multiplies the terms. To it every atom is an unknown, with no assumptions, so it
never starts a search or a numerical evaluation, and each operation is paid for before it is done.
"""

from typing import Any

from sympy import Add, Function, Mul, S, Symbol, symbols

from ..notation.invalid import too_large
from .parameters import DEFAULT, Parameters

Value = Any  # a sympy expression in normal form

XZ, XX, ZZ, N = symbols("xz xx zz n")
POINTS = {XZ, XX, ZZ}  # x·z, ‖x‖² and ‖z‖²
Exp = Function("Exp")  # of one term, whose coefficient has become the power of this atom
Group = Function("Group")  # its argument, known to be ≥ 0, kept whole under a root or a division
Geometric = Function("Geometric")  # its first argument to the power of its second, which is n
Raised = Function("Raised")  # the same, where the second is a whole parameter
Factorial, Log, Sin, Cos = map(Function, ["Factorial", "Log", "Sin", "Cos"])

BUDGET = 40_000  # nodes handled, for a whole proof
LARGEST_VALUE, LARGEST_ATOM = 1500, 100  # nodes
MOST_BITS = 128


def terms(value: Value) -> tuple[Value, ...]:
    return tuple(Add.make_args(value))


def coefficient(term: Value) -> Value:
    return term.as_coeff_Mul()[0]


def factors(term: Value) -> list[tuple[Value, Value]]:
    """Each atom of a term, with its power."""
    return [factor.as_base_exp() for factor in Mul.make_args(term) if not factor.is_Rational]


def bits(number: Value) -> int:
    return int(max(abs(number.p), number.q)).bit_length()


class Work:
    """Arithmetic in normal form, on a budget. It is counted, not timed, so verdicts repeat."""

    def __init__(self, parameters: Parameters = DEFAULT) -> None:
        self.kinds = {Symbol(name): kind for name, kind in parameters}
        self.budget = BUDGET
        self.positive: set[Value] = set()  # sums that a rule has shown to be > 0 everywhere
        self._sizes: dict[Value, int] = {}

    def spend(self, cost: int) -> None:
        self.budget -= cost
        if self.budget < 0:
            raise too_large()

    def size(self, value: Value) -> int:
        if value not in self._sizes:
            if value.is_Rational and bits(value) > MOST_BITS:
                raise too_large()
            self._sizes[value] = 1 + sum(map(self.size, value.args))
        return self._sizes[value]

    def atom(self, kind: Value, *arguments: Value) -> Value:
        if sum(map(self.size, arguments)) > LARGEST_ATOM:
            raise too_large()
        self.spend(10)
        return kind(*arguments)

    def add(self, *values: Value) -> Value:
        self.spend(sum(map(self.size, values)))
        if self.size(total := Add(*values)) > LARGEST_VALUE:
            raise too_large()
        return total

    def subtract(self, a: Value, b: Value) -> Value:
        return self.add(a, self.times(S.NegativeOne, b))

    def times(self, product: Value, *values: Value) -> Value:
        for value in values:
            left, right = terms(product), terms(value)
            self.spend(len(right) * self.size(product) + len(left) * self.size(value))
            product = self.add(*[self._ungrouped(s * t) for s in left for t in right])
        return product

    def whole_power(self, value: Value, power: int) -> Value:
        if not value.is_Add:
            if (bits(coefficient(value)) - 1) * power > MOST_BITS:
                raise too_large()
            raised = Mul(*[atom ** (own * power) for atom, own in factors(value)])
            return self.times(coefficient(value) ** power, raised)
        result = S.One
        for _ in range(power):  # the budget ends a long one
            result = self.times(result, value)
        return result

    def cleared(self, value: Value) -> Value:
        """`value` times its denominators. They are positive, so this has the same sign."""
        while True:
            below = [f for t in terms(value) for f in factors(t) if f[0].func == Group and f[1] < 0]
            if not below:
                return value
            group, power = min(below, key=lambda factor: factor[1])
            value = self.times(value, group ** -(power.p // power.q))

    def same(self, a: Value, b: Value) -> bool:
        return bool(a == b or self.cleared(self.subtract(a, b)) == 0)

    def _ungrouped(self, term: Value) -> Value:
        """Multiply out whole powers of groups, as in √2·√2 and ‖x - z‖²."""
        for atom, power in factors(term):
            if atom.func == Group:
                inside, whole = atom.args[0], power.p // power.q
                if whole > 0 or (whole and inside.is_Rational):
                    base = inside if whole > 0 else 1 / inside
                    return self.times(term * atom**-whole, self.whole_power(base, abs(whole)))
        return term
