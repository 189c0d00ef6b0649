"""Proofs about kernels whose author has declared their parameters."""

import pytest

from autograder.kit import proof
from tests.manual.pages import DOCS

SYMBOLS = {"p": "whole", "c": "not negative", "sigma": "positive", "t": "number"}
DOT, OFFSET = ("dot", "x.z", "linear"), ("offset", "c", "constant")
AFFINE = [DOT, OFFSET, ("affine", "x.z + c", "sum", "dot", "offset")]
POLYNOMIAL = [*AFFINE, ("poly", "(x.z + c)^p", "power", "affine", "p")]
GAUSSIAN = "exp(-|x - z|^2 / (2 sigma^2))"
BY_WIDTH = [
    DOT,
    ("coupled", "exp(x.z / σ²)", "series", "dot", "1 / (sigma^(2n) n!)"),
    ("rbf", GAUSSIAN, "sandwich", "coupled", r"\exp(-\frac{|x|^2}{2\sigma^2})"),
]


@pytest.mark.parametrize(
    ("steps", "goal"),
    [
        (POLYNOMIAL, "(c + <x, z>)^p"),
        (BY_WIDTH, GAUSSIAN),
        ([*POLYNOMIAL, ("more", "poly affine", "product", "poly", "affine")], "(x.z + c)^(p + 1)"),
        ([*AFFINE, ("odd", "affine (affine^p)^2", "power", "affine", "2p + 1")], None),
        ([*POLYNOMIAL, ("wide", "(2 x.z + 2 c)^p", "scale", "poly", "2^p")], None),
        ([*BY_WIDTH[:2], ("many", "exp(p x.z / sigma^2)", "power", "coupled", "p")], None),
        ([DOT, ("a", "dot^p", "power", "dot", "p")], None),
        ([("square", "t^2", "constant"), ("power", "c^p + p", "constant")], None),
    ],
)
def test_a_proof_holds_for_every_value_of_its_parameters(steps, goal):
    assert proof.check(steps, goal, SYMBOLS).problem == ""


@pytest.mark.parametrize(
    ("step", "kind"),
    [
        (("k", "affine^sigma", "power", "affine", "sigma"), "power"),
        (("k", "affine^c", "power", "affine", "c"), "power"),
        (("k", "affine^(p - 1)", "power", "affine", "p - 1"), "power"),
        (("k", "affine^(p/2)", "power", "affine", "p/2"), "power"),
        (("k", "(x.z)^p + c^p", "power", "affine", "p"), "wrong power"),
        (("k", "t", "constant"), "sign"),
        (("k", "t^p", "constant"), "sign"),
        (("k", "(-1)^p", "constant"), "sign"),
        (("k", "p - 1", "constant"), "sign"),
        (("k", "1/c", "constant"), "undefined"),
        (("k", "c^(-p)", "constant"), "undefined"),
        (("k", "sqrt(t^2) - t + t^3", "constant"), "sign"),
        (("k", "gamma", "constant"), "syntax"),
    ],
)
def test_a_step_that_fails_for_some_value_is_refused(step, kind):
    report = proof.check([*AFFINE, step], symbols=SYMBOLS)
    assert report.problem.startswith("Step 4 ")
    assert report.kind == kind


def test_the_verdict_depends_on_the_declared_kind():
    assert proof.check([OFFSET], symbols={"c": "positive"}).problem == ""
    assert proof.check([OFFSET], symbols={"c": "number"}).kind == "sign"


def test_the_typeset_proof_starts_from_its_parameters():
    text = proof.typeset(POLYNOMIAL, "(x.z + c)^p", {"c": "not negative", "p": "whole"})
    assert r"Fix any $c \ge 0$, any whole number $p$ and any dimension." in text
    assert text.endswith("∎")


@pytest.mark.parametrize("symbols", [{"x": "positive"}, {"n": "whole"}, {"c": "vector"}])
def test_a_bad_declaration_is_the_authors_error(symbols):
    with pytest.raises(ValueError, match="symbol"):
        proof.check([DOT], symbols=symbols)


def test_the_manuals_example_prints_what_it_shows(capsys):
    code, shown, *_ = DOCS["proofs"].blocks()
    exec(code.text, {})
    assert capsys.readouterr().out == shown.text.partition("\n")[2]  # below the command
