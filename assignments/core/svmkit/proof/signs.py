"""What can be shown of a value's sign, for all points, all parameters and all n = 0, 1, 2, ..."""

from enum import IntEnum

from sympy import Poly, S

from ..notation.kinds import Kind
from .terms import (
    XX,
    ZZ,
    Exp,
    Factorial,
    Geometric,
    Group,
    N,
    Raised,
    Value,
    Work,
    bits,
    coefficient,
    factors,
    terms,
)


class Sign(IntEnum):
    UNKNOWN = 0
    NOT_NEGATIVE = 1
    POSITIVE = 2


def sign(work: Work, value: Value) -> Sign:
    if value.is_Add and value.primitive()[1] in work.positive:
        return Sign.POSITIVE
    if found := _term_by_term(work, value):
        return found
    cleared = work.cleared(value)
    return _term_by_term(work, cleared) or _of_polynomial(work, cleared)


def is_positive(work: Work, value: Value) -> bool:
    return sign(work, value) == Sign.POSITIVE


def is_negative(work: Work, value: Value) -> bool:
    return is_positive(work, work.times(S.NegativeOne, value))


def _term_by_term(work: Work, value: Value) -> Sign:
    work.spend(work.size(value))
    signs = [_of_term(work, term) for term in terms(value)]
    return max(signs) if all(signs) else Sign.UNKNOWN


def _of_term(work: Work, term: Value) -> Sign:
    if coefficient(term).p <= 0:
        return Sign.NOT_NEGATIVE if term == 0 else Sign.UNKNOWN
    return min((_of_factor(work, *factor) for factor in factors(term)), default=Sign.POSITIVE)


def _of_factor(work: Work, atom: Value, power: Value) -> Sign:
    is_always_positive = work.kinds.get(atom) is Kind.POSITIVE or atom.func in (Exp, Factorial)
    if is_always_positive or (atom.func == Group and power.p < 0):
        return Sign.POSITIVE
    inside = sign(work, atom.args[0]) if atom.func in (Group, Geometric, Raised) else Sign.UNKNOWN
    if atom in _never_negative(work) or atom.func == Group or (power.q == 1 and power.p % 2 == 0):
        return max(inside, Sign.NOT_NEGATIVE)
    return inside


def _never_negative(work: Work) -> set[Value]:
    return {XX, ZZ, N, *(symbol for symbol, kind in work.kinds.items() if kind is not Kind.NUMBER)}


def _of_polynomial(work: Work, value: Value) -> Sign:
    """A small polynomial in one unknown ≥ 0, such as (gamma - 1)², by counting its roots."""
    powers = [factor for term in terms(value) for factor in factors(term)]
    unknowns = {atom for atom, _ in powers}
    if not value.is_Add or len(unknowns) != 1 or not unknowns <= _never_negative(work):
        return Sign.UNKNOWN
    if any(power not in range(7) for _, power in powers):
        return Sign.UNKNOWN
    if any(bits(coefficient(term)) > 32 for term in terms(value)):
        return Sign.UNKNOWN
    work.spend(500)
    polynomial = Poly(value, *unknowns)
    parts = polynomial.sqf_list()[1]
    repeats = [times for part, times in parts if part.count_roots(0) > int(part.eval(0) == 0)]
    if polynomial.LC() < 0 or any(times % 2 for times in repeats):
        return Sign.UNKNOWN
    can_be_zero = work.kinds.get(unknowns.pop()) is not Kind.POSITIVE
    vanishes = repeats or (polynomial.eval(0) == 0 and can_be_zero)
    return Sign.NOT_NEGATIVE if vanishes else Sign.POSITIVE
