"""Powers and functions of values. Each refuses what might not be real and defined everywhere."""

import math
from collections.abc import Callable

from sympy import Integer, Mul, S, factorint

from ..notation.invalid import Invalid, too_large
from ..notation.kinds import Kind
from .signs import is_negative, is_positive, sign
from .terms import (
    Cos,
    Exp,
    Factorial,
    Geometric,
    Group,
    Log,
    N,
    Raised,
    Sin,
    Value,
    Work,
    bits,
    coefficient,
    factors,
    terms,
)
from .text import text


def power(work: Work, base: Value, exponent: Value) -> Value:
    if not exponent.is_Rational:
        if _is_linear_in_whole_parameters(work, exponent):
            parts = [term.as_coeff_Mul() for term in terms(exponent)]
            raised = [power(work, _to_the(work, base, symbol), times) for times, symbol in parts]
            return work.times(*raised)
        if (line := linear_in_n(exponent)) is None:
            return exp(work, work.times(exponent, log(work, base)))
        ratio, first = (power(work, base, part) for part in line)
        return first if ratio == 1 else work.times(first, work.atom(Geometric, ratio, N))
    if exponent.q == 1 and exponent.p >= 0:
        return work.whole_power(base, exponent.p)
    if exponent.p < 0 and not is_positive(work, base):
        if exponent.q == 1 and is_negative(work, base):
            opposite = root(work, work.times(S.NegativeOne, base), exponent)
            return work.times(Integer(-1 if exponent.p % 2 else 1), opposite)
        raise _undefined(f"It divides by {text(base)}, which must never be 0")
    if not sign(work, base):
        raise _undefined(f"It takes a root of {text(base)}, which must never be negative")
    return root(work, base, exponent)


def is_whole(work: Work, value: Value) -> bool:
    """Whether it is sure to be 0, 1, 2, ..., as 2p + 1 is for a whole p."""
    numbers = map(coefficient, terms(value))
    is_counted = all(number.q == 1 and number.p >= 0 for number in numbers)
    return is_counted and _is_linear_in_whole_parameters(work, value)


def _is_linear_in_whole_parameters(work: Work, value: Value) -> bool:
    symbols = [term.as_coeff_Mul()[1] for term in terms(value)]
    return all(symbol == 1 or work.kinds.get(symbol) is Kind.WHOLE for symbol in symbols)


def _to_the(work: Work, base: Value, whole: Value) -> Value:
    """To the power 1, or of a whole parameter. Factor by factor, so that (ab)^p is a^p·b^p."""
    if whole == 1:
        return base

    def raised(piece: Value) -> Value:
        if is_positive(work, piece):
            return exp(work, work.times(whole, log(work, piece)))
        return work.atom(Raised, piece, whole)

    if base.is_Add:
        return work.times(*map(raised, base.primitive()))
    pieces = [(atom.args[0] if atom.func == Group else atom, own) for atom, own in factors(base)]
    powers = [power(work, raised(piece), own) for piece, own in pieces]
    return work.times(raised(coefficient(base)), *powers)


def root(work: Work, base: Value, exponent: Value) -> Value:
    """Any rational power of a base known to be ≥ 0, and to be > 0 if the power is negative."""
    if base == 0:
        return base
    number = base.primitive()[0] if base.is_Add else abs(coefficient(base))
    rest = work.times(1 / number, base)
    # (ab)^p = a^p·b^p needs both to be ≥ 0: the root of (x·z)² is not x·z.
    if rest.is_Add or coefficient(rest) != 1 or not all(sign(work, a) for a, _ in factors(rest)):
        raised = work.atom(Group, rest) ** exponent
    else:
        raised = Mul(*[atom ** (own * exponent) for atom, own in factors(rest)])
    return work.times(_number_power(work, number, exponent), raised)


def _number_power(work: Work, number: Value, exponent: Value) -> Value:
    if exponent.q == 1:
        return work.whole_power(number if exponent.p > 0 else 1 / number, abs(exponent.p))
    if bits(number) > 24:
        raise too_large()
    primes = factorint(number.p) | {p: -times for p, times in factorint(number.q).items()}
    roots = [work.atom(Group, Integer(p)) ** (times * exponent) for p, times in primes.items()]
    return work.times(S.One, *roots)


def exp(work: Work, value: Value) -> Value:
    split = [term.as_coeff_Mul() for term in terms(value)]
    return work.times(S.One, Mul(*[work.atom(Exp, rest) ** number for number, rest in split]))


def log(work: Work, value: Value) -> Value:
    if not is_positive(work, value):
        raise _undefined(f"A logarithm or a varying power of {text(value)} needs it to be positive")
    exponentials = [] if value.is_Add else [f for f in factors(value) if f[0].func == Exp]
    rest = work.times(value, *[atom**-own for atom, own in exponentials])
    exponents = [work.times(own, atom.args[0]) for atom, own in exponentials]
    return work.add(S.Zero if rest == 1 else work.atom(Log, rest), *exponents)


def hyperbolic(work: Work, value: Value, odd: bool) -> Value:
    """sinh if `odd`, else cosh."""
    up, down = exp(work, value), exp(work, work.times(S.NegativeOne, value))
    return work.times(S.Half, work.subtract(up, down) if odd else work.add(up, down))


def factorial(work: Work, value: Value) -> Value:
    line = linear_in_n(value)
    if line is None or any(part.q != 1 or part.p < 0 for part in line):
        raise _undefined(f"The factorial of {text(value)} needs it to be a whole number ≥ 0")
    if max(line) > 33:
        raise too_large()
    return work.atom(Factorial, value) if line[0] else Integer(math.factorial(value.p))


def linear_in_n(value: Value) -> tuple[Value, Value] | None:
    """The fractions (p, q), if `value` is p·n + q."""
    start, rest = value.as_coeff_Add()
    slope, unknown = rest.as_coeff_Mul()
    return (slope, start) if rest == 0 or unknown == N else None


ATOMS: dict[Value, Callable[..., Value]] = {
    Exp: exp,
    Log: log,
    Geometric: power,
    Raised: power,
    Factorial: factorial,
    Sin: lambda work, value: work.atom(Sin, value),
    Cos: lambda work, value: work.atom(Cos, value),
}


def substitute(work: Work, value: Value, values: dict[Value, Value]) -> Value:
    """Put in values for symbols. They must be values that those symbols can take together."""

    def raised(atom: Value, own: Value) -> Value:
        if atom.free_symbols.isdisjoint(values):
            return atom**own
        if atom.is_Symbol:
            return power(work, values[atom], own)
        inside = [substitute(work, argument, values) for argument in atom.args]
        if atom.func == Group:
            return root(work, inside[0], own)
        return power(work, ATOMS[atom.func](work, *inside), own)

    products = [[coefficient(t), *[raised(*f) for f in factors(t)]] for t in terms(value)]
    return work.add(*[work.times(*product) for product in products])


def _undefined(need: str) -> Invalid:
    return Invalid("undefined", f"{need}, and the checker cannot show that.")
