"""A value in normal form, written as a student would type it."""

from sympy import Add

from .terms import XX, XZ, ZZ, Exp, Geometric, Group, Raised, Value, coefficient, factors, terms

LONGEST = 200


def text(value: Value) -> str:
    written = " + ".join(map(_term, terms(value))).replace("+ -", "- ")
    return written if len(written) <= LONGEST else written[:LONGEST] + "…"


def _term(term: Value) -> str:
    number, others = coefficient(term), [f for f in factors(term) if f[0].func != Exp]
    above = [_factor(atom, power) for atom, power in others if power.p > 0]
    below = [_factor(atom, -power) for atom, power in others if power.p < 0]
    if exponents := [power * atom.args[0] for atom, power in factors(term) if atom.func == Exp]:
        above.append(f"exp({text(Add(*exponents))})")
    if abs(number.p) != 1 or not above:
        above.insert(0, str(abs(number.p)))
    if number.q != 1:
        below.insert(0, str(number.q))
    return ("-" if number.p < 0 else "") + "/".join(["*".join(above), *below])


def _factor(atom: Value, power: Value) -> str:
    if atom in (XX, ZZ):
        base, power = "|x|" if atom == XX else "|z|", 2 * power
    elif atom.is_Symbol:
        base = str(atom) if atom != XZ else "x.z" if power == 1 else "(x.z)"
    elif atom.func in (Geometric, Raised):
        base = f"({text(atom.args[0])})^{atom.args[1]}"
        base = base if power == 1 else f"({base})"
    else:
        base = f"{'' if atom.func == Group else atom.name.lower()}({text(atom.args[0])})"
    if power == 1:
        return base
    return f"{base}^{power}" if power.q == 1 else f"{base}^({power})"
