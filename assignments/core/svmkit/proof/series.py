"""Σ a(n)·k^(step·n + start) over n ≥ 0: the sign of every coefficient, convergence, and the sum.

There is no search. Each term of a(n) must be c·nᵈ·rⁿ, perhaps over (n + q)! or (2n + q)!, and
each of those has a closed form.
"""

from dataclasses import dataclass
from math import comb

from sympy import Integer, Mul, Rational, S, Symbol

from ..notation.invalid import Invalid
from .functions import exp, factorial, hyperbolic, linear_in_n, power, substitute
from .signs import is_negative, is_positive, sign
from .terms import XX, XZ, ZZ, Factorial, Geometric, N, Value, Work, coefficient, factors, terms
from .text import text

ONE_BY_ONE = 12  # coefficients, before the rest are taken together
HIGHEST_DEGREE = 4
K = Symbol("k")  # the kernel, while divisions by it may still cancel between terms


def require_no_negative_coefficient(work: Work, a: Value) -> None:
    if sign(work, a):
        return
    # Even and odd n are taken apart, which settles (-1)^n.
    for n in [*map(Integer, range(ONE_BY_ONE)), 2 * N + ONE_BY_ONE, 2 * N + ONE_BY_ONE + 1]:
        value = substitute(work, a, {N: n})
        if not sign(work, value):
            if n.is_Integer and is_negative(work, value):
                raise Invalid("negative", f"The coefficient for n = {n} is {text(value)} < 0.")
            raise Invalid("sign", "The checker cannot show that every coefficient is ≥ 0.")


@dataclass
class Term:
    """constant · n^degree · ratio^n / (stride·n + shift)!"""

    constant: Value
    degree: int = 0
    ratio: Value = S.One
    stride: int = 0
    shift: int = 0


def total(work: Work, a: Value, kernel: Value, step: int, start: int) -> Value:
    parts = [_recognised(work, term) for term in terms(a) if term != 0]
    if any(part.stride == 2 for part in parts) and step % 2:
        kernel, step, start = _square_root(work, kernel), 2 * step, 2 * start
    sums = [
        work.times(part.constant, K**start, _exponential(work, part, step))
        if part.stride
        else work.times(part.constant, K**start, _geometric(work, part, kernel, step))
        for part in parts
    ]
    return substitute(work, work.add(*sums), {K: kernel})


def _recognised(work: Work, term: Value) -> Term:
    part = Term(coefficient(term))
    for atom, own in factors(term):
        line = linear_in_n(atom.args[0]) if atom.func == Factorial else None
        if N not in atom.free_symbols:
            part.constant = work.times(part.constant, atom**own)
        elif atom == N and own.q == 1 and own.p <= HIGHEST_DEGREE:
            part.degree = own.p
        elif atom.func == Geometric and N not in atom.args[0].free_symbols:
            part.ratio = work.times(part.ratio, power(work, atom.args[0], own))
        elif line and line[0] <= 2 and own == -1 and not part.stride:
            part.stride, part.shift = map(int, line)
        else:
            shrinks = any(atom.func == Factorial and own.p < 0 for atom, own in factors(term))
            raise Invalid(
                "unknown series" if shrinks else "diverges",
                f"The checker cannot {'sum' if shrinks else 'show convergence of'} a series with "
                f"the coefficients {text(term)}. It knows polynomials in n, times a constant to "
                "the power n, over at most one factorial of n or 2n plus a whole number.",
            )
    return part


def _exponential(work: Work, part: Term, step: int) -> Value:
    """The series converges everywhere, since the factorial outgrows the rest."""
    stride, reach = part.stride, step // part.stride
    scale = power(work, part.ratio, Rational(1, stride))
    w = work.times(scale, K**reach)

    def summed(degree: int, shift: int) -> Value:
        """Σ n^degree · w^(stride·n) / (stride·n + shift)!, where 1/(-1)! and the like are 0."""
        if degree:  # write one n as ((stride·n + shift) - shift) / stride
            excess = work.times(Integer(shift), summed(degree - 1, shift))
            difference = work.subtract(summed(degree - 1, shift - 1), excess)
            return work.times(Rational(1, stride), difference)
        whole = exp(work, w) if stride == 1 else hyperbolic(work, w, odd=bool(shift % 2))
        skipped = [
            work.times(-1 / factorial(work, Integer(m)), work.whole_power(w, m))
            for m in range(shift % stride, shift, stride)
        ]
        over = power(work, scale, Integer(-shift)), K ** (-shift * reach)
        return work.times(work.add(whole, *skipped), *over)

    return summed(part.degree, part.shift)


def _geometric(work: Work, part: Term, kernel: Value, step: int) -> Value:
    """Σ n^degree · uⁿ, which converges just where |u| < 1."""
    u = work.times(part.ratio, work.whole_power(kernel, step))
    # A kernel has k(x, z)² ≤ k(x, x)·k(z, z), so a bound at z = x holds everywhere.
    diagonal = substitute(work, u, {XZ: XX, ZZ: XX})
    if not all(is_positive(work, f(S.One, diagonal)) for f in (work.subtract, work.add)):
        raise Invalid(
            "diverges",
            f"The series diverges wherever {text(u)} is 1 or more in size, and the checker "
            "finds nothing that keeps it below 1 for all points and parameters.",
        )
    gap = work.subtract(S.One, u)
    work.positive.add(gap.primitive()[1])
    sums = [power(work, gap, S.NegativeOne)]
    for degree in range(1, part.degree + 1):  # from (n + 1)^degree, by the binomial theorem
        lower = [work.times(Integer(comb(degree, j)), sums[j]) for j in range(degree)]
        sums.append(work.times(u, sums[0], work.add(*lower)))
    return sums[-1]


def _square_root(work: Work, kernel: Value) -> Value:
    """Either root will do, since only its even powers are summed."""
    if kernel.is_Add or not all(own % 2 == 0 or sign(work, a) for a, own in factors(kernel)):
        return power(work, kernel, S.Half)
    halved = Mul(*[atom ** (own / 2) for atom, own in factors(kernel)])
    return work.times(power(work, coefficient(kernel), S.Half), halved)
