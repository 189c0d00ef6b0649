"""The rules that keep a kernel positive semidefinite. Each checks its conditions, then applies."""

from collections.abc import Callable
from dataclasses import dataclass, field

from ..notation.invalid import Invalid
from . import series
from .formulas import evaluate
from .functions import is_whole, linear_in_n, power, substitute
from .reading import MOST_ITEMS
from .signs import is_negative, sign
from .terms import POINTS, XX, XZ, ZZ, N, Value, Work
from .text import text


@dataclass
class Derivation:
    """The kernels proved so far, by name, and the ways to make another."""

    work: Work = field(default_factory=Work)
    kernels: dict[str, Value] = field(default_factory=dict)

    def linear(self) -> Value:
        return XZ

    def constant(self, c: str) -> Value:
        value = self._without_points(self.value(c), "A constant")
        if not sign(self.work, value):
            if is_negative(self.work, value):
                raise Invalid("negative", f"The constant {text(value)} is negative.")
            raise Invalid("sign", f"The checker cannot show that {text(value)} is never negative.")
        return value

    def scale(self, k: str, c: str) -> Value:
        return self.work.times(self.kernels[k], self.constant(c))

    def sum(self, *ks: str) -> Value:
        return self.work.add(*(self.kernels[k] for k in ks))

    def product(self, *ks: str) -> Value:
        return self.work.times(*(self.kernels[k] for k in ks))

    def power(self, k: str, p: str) -> Value:
        kernel, exponent = self.kernels[k], self.value(p)
        if not is_whole(self.work, exponent):
            raise Invalid("power", f"The power must be 0, 1, 2, ..., but it is {text(exponent)}.")
        return power(self.work, kernel, exponent)

    def series(self, k: str, a: str, powers: str = "n") -> Value:
        kernel, names = self.kernels[k], self.kernels | {"n": N}
        coefficients = evaluate(self.work, a, names)
        if XZ in coefficients.free_symbols:
            raise Invalid("whole term", f"A coefficient may not hold x·z, but {a!r:.40} does.")
        self._without_points(coefficients, "A coefficient")
        line = linear_in_n(evaluate(self.work, powers, names))
        if not line or line[0] < 1 or line[1] < 0 or any(part.q != 1 for part in line):
            raise Invalid("power", "The powers must be whole, ≥ 0 and rising, like n or 2n + 1.")
        series.require_no_negative_coefficient(self.work, coefficients)
        return series.total(self.work, coefficients, kernel, *map(int, line))

    def sandwich(self, k: str, g: str) -> Value:
        kernel, value = self.kernels[k], self.value(g)
        if (used := value.free_symbols & POINTS) not in (set(), {XX}, {ZZ}):
            raise Invalid("two points", f"g may use one point only, but {text(value)} uses both.")
        other = substitute(self.work, value, {XX: ZZ} if XX in used else {ZZ: XX})
        return self.work.times(value, kernel, other)

    def value(self, formula: str) -> Value:
        return evaluate(self.work, formula, self.kernels)

    def _without_points(self, value: Value, what: str) -> Value:
        if value.free_symbols & POINTS:
            raise Invalid("points", f"{what} may not depend on x or z, but {text(value)} does.")
        return value


@dataclass
class Rule:
    apply: Callable[..., Value]
    counts: range  # of the things that it needs
    needs: str
    cites: int = 1  # how many of those, at most, are the names of steps


SEVERAL = range(2, MOST_ITEMS)
RULES = {
    "linear": Rule(Derivation.linear, range(1), "nothing more", cites=0),
    "constant": Rule(Derivation.constant, range(1, 2), "nothing more", cites=0),
    "scale": Rule(Derivation.scale, range(2, 3), "a step's name and a constant"),
    "sum": Rule(Derivation.sum, SEVERAL, "the names of two or more steps", cites=MOST_ITEMS),
    "product": Rule(
        Derivation.product, SEVERAL, "the names of two or more steps", cites=MOST_ITEMS
    ),
    "power": Rule(Derivation.power, range(2, 3), "a step's name and a whole number"),
    "series": Rule(
        Derivation.series, range(2, 4), "a step's name and the coefficient of its n-th power"
    ),
    "sandwich": Rule(Derivation.sandwich, range(2, 3), "a step's name and a formula for g(x)"),
}
