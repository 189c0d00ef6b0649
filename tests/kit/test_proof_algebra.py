"""The checker's algebra, against floating-point arithmetic at real points."""

import math
import random
from itertools import product

import numpy as np
import pytest

from autograder.kit.notation.invalid import Invalid
from autograder.kit.proof.formulas import evaluate
from autograder.kit.proof.parameters import declared
from autograder.kit.proof.rules import Derivation
from autograder.kit.proof.signs import Sign, sign
from autograder.kit.proof.terms import Work

# gamma, x, z: with zeros, ties and both signs of x·z
PLACES = [
    (0.3, [0.5, -1], [1, 0.75]),
    (1.0, [0, 0], [1, 0]),
    (2.0, [0.5, 0.5], [0.5, 0.5]),
    (0.5, [1, 0], [-1, 0]),
]
OPERATIONS = {
    "Add": lambda *values: math.fsum(values),
    "Mul": lambda *values: math.prod(values),
    "Pow": math.pow,
    "Group": lambda value: max(value, 0),
    "Exp": math.exp,
    "Log": math.log,
    "Cos": math.cos,
}


def symbols_at(gamma, x, z):
    x, z = np.array(x), np.array(z)
    return {"gamma": gamma, "xz": float(x @ z), "xx": float(x @ x), "zz": float(z @ z)}


def numerically(value, at):
    if value.is_Atom:
        return at[value.name] if value.is_Symbol else float(value)
    return OPERATIONS[value.func.__name__](*(numerically(part, at) for part in value.args))


LEAVES = {
    "gamma": lambda at: at["gamma"],
    "x.z": lambda at: at["xz"],
    "|x|": lambda at: math.sqrt(at["xx"]),
    "z.z": lambda at: at["zz"],
    "|x - z|": lambda at: math.sqrt(at["xx"] + at["zz"] - 2 * at["xz"]),
    "1": lambda at: 1,
    "2": lambda at: 2,
    "-0.5": lambda at: -0.5,
}
FORMS = {
    "({}) + ({})": lambda a, b: a + b,
    "({}) - ({})": lambda a, b: a - b,
    "({}) * ({})": lambda a, b: a * b,
    "({}) / ({})": lambda a, b: a / b,
    "({}) ^ ({})": math.pow,
    "({})^2": lambda a: a * a,
    "sqrt({})": math.sqrt,
    "abs({})": abs,
    "exp({})": math.exp,
    "log({})": math.log,
    "cos({})": math.cos,
    "tanh({})": math.tanh,
}


def random_formula(rng, depth):
    """Its text, and a function that computes it."""
    if not depth or rng.random() < 0.2:
        return rng.choice(list(LEAVES.items()))
    form, function = rng.choice(list(FORMS.items()))
    texts, parts = zip(
        *(random_formula(rng, depth - 1) for _ in range(form.count("{}"))), strict=True
    )
    return form.format(*texts), lambda at: function(*(part(at) for part in parts))


def test_an_accepted_formula_is_defined_and_has_its_value_and_sign(count=500):
    rng, accepted = random.Random(0), 0
    for _ in range(count):
        (formula, function), work = random_formula(rng, 3), Work()
        try:
            value = evaluate(work, formula, {})
            shown = sign(work, value)
        except Invalid:
            continue
        accepted += 1
        for at in (symbols_at(*place) for place in PLACES):
            want = function(at)
            assert numerically(value, at) == pytest.approx(want, rel=1e-9, abs=1e-6), formula
            assert shown != Sign.POSITIVE or want > 0, formula
            assert shown != Sign.NOT_NEGATIVE or want >= -1e-12, formula
    assert accepted > count / 2


def test_a_series_sums_to_the_limit_of_its_partial_sums():
    summed = 0
    for degree, stride, shift, (step, start) in product(
        range(3), range(3), range(3), [(1, 0), (1, 2), (2, 3)]
    ):
        derivation = Derivation()
        # Without a factorial, only a bounded kernel will do.
        kernel = derivation.value("(x.z)^2" if stride else "exp(-|x - z|^2)/5")
        derivation.kernels["k"] = kernel
        a = f"n^{degree} * 2^n * gamma / ({stride}n + {shift})!"
        try:
            total = derivation.series("k", a, f"{step}n + {start}")
        except Invalid as invalid:
            assert invalid.kind == "undefined" and shift * step > start * stride  # divides by k
            continue
        summed += 1
        for at in (symbols_at(*place) for place in PLACES):
            k = numerically(kernel, at)
            want = sum(
                n**degree * 2**n * k ** (step * n + start) / math.factorial(stride * n + shift)
                for n in range(60)
            )
            assert numerically(total, at) == pytest.approx(at["gamma"] * want, abs=1e-9), a
    assert summed > 60


def test_a_power_of_a_whole_parameter_has_its_value_and_sign(monkeypatch):
    monkeypatch.setitem(OPERATIONS, "Raised", math.pow)
    parameters = declared({"gamma": "positive", "c": "not negative", "t": "number", "p": "whole"})
    bases = ["xz", "-2*xz*gamma", "2*xz + 2*c", "c", "t", "t*t/gamma", "sqrt(xx)", "1/(1 + c)", "0"]
    accepted = 0
    for base, exponent in product(bases, ["p", "2*p + 1", "p/2", "-p", "p - 1"]):
        formula, work = f"({base})**({exponent})", Work(parameters)
        try:
            value = evaluate(work, formula, {})
        except Invalid:
            continue
        accepted += 1
        for place, c, t, p in product(PLACES, [0, 1.5], [-2, 0], [0, 1, 2]):
            at = symbols_at(*place) | {"c": c, "t": t, "p": p}
            want = eval(formula, {"sqrt": math.sqrt}, at)
            assert numerically(value, at) == pytest.approx(want), formula
            assert sign(work, value) <= int(want >= 0) + int(want > 0), formula
    assert accepted >= 20
