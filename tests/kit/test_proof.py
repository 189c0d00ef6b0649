"""Proofs as students write them: valid ones pass, and others fail at the right step."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.formats.release3 import exercise_fields
from autograder.kit import proof
from autograder.kit.plain import encode
from tests.solutions.trying import frozen, marked

RBF = "exp(-gamma*|x - z|^2)"
A = ("a", "x.z", "linear")
B = ("b", "2*gamma*x.z", "scale", "a", "2*gamma")
C = ("c", "exp(2*gamma*x.z)", "series", "b", "1/n!")
D = ("d", RBF, "sandwich", "c", "exp(-gamma*|x|^2)")
ONE = ("one", 1, "constant")


def to_c(*rest):
    return ("c", "exp(2*gamma*x.z)", *rest)


VALID = {
    "scale, then exp": [A, B, C, D],
    "one series": [A, to_c("series", "a", "2^n gamma^n / n!"), D],
    "squared": [
        A,
        ("h", "e^(gamma x.z)", "series", "a", "gamma^n/n!"),
        to_c("product", "h", "h"),
        D,
    ],
    "thirds, cubed": [
        A,
        ("t", "2 gamma a / 3", "scale", "a", "2gamma/3"),
        ("h", "exp(t)", "series", "t", "1/n!"),
        to_c("power", "h", 3),
        D,
    ],
    "cosh and sinh": [
        A,
        B,
        ("even", "cosh(b)", "series", "b", "(1 + (-1)^n)/(2 n!)"),
        ("odd", "sinh(b)", "series", "b", "1/(2n+1)!", "2n+1"),
        to_c("sum", "even", "odd"),
        D,
    ],
    "cosh as a series in the square": [
        A,
        B,
        ("square", "b^2", "power", "b", 2),
        ("even", "cosh(b)", "series", "square", "1/(2n)!"),
        ("odd", "sinh(b)", "series", "a", "(2 gamma)^(2n+1)/(2n+1)!", "2n+1"),
        to_c("sum", "odd", "even"),
        D,
    ],
    "one plus the tail": [
        A,
        B,
        ONE,
        ("tail", "exp(b) - 1", "series", "b", "1/(n+1)!", "n+1"),
        to_c("sum", "one", "tail"),
        D,
    ],
    "coefficients that cancel": [A, B, to_c("series", "b", "(n+1)/(n+1)!"), D],
    "the sandwich as a kernel of its own": [
        A,
        B,
        C,
        ONE,
        ("g", "exp(-gamma*|x|^2) * exp(-gamma*|z|^2)", "sandwich", "one", "exp(-gamma*z.z)"),
        ("d", "g * c", "product", "g", "c"),
    ],
    "normalised": [A, B, C, ("d", RBF, "sandwich", "c", "1/sqrt(exp(2 gamma x.x))")],
    "g is negative": [A, B, C, ("d", RBF, "sandwich", "c", "-exp(-gamma x.x)")],
    "a constant g": [A, ("b", "2 gamma a", "sandwich", "a", "sqrt(2 gamma)"), C, D],
    "through 1 + x.z": [
        A,
        ONE,
        ("affine", "1 + x.z", "sum", "a", "one"),
        ("big", "exp(2 gamma (1 + x.z))", "series", "affine", "(2 gamma)^n/n!"),
        to_c("scale", "big", "exp(-2 gamma)"),
        D,
    ],
    "unused steps": [
        A,
        ("u", "(gamma - 1)^2 x.z", "scale", "a", "(gamma - 1)^2"),
        ("v", "cos(|x|) cos(|z|) x.z", "sandwich", "a", "cos(|x|)"),
        B,
        C,
        ("w", "exp(exp(b))", "series", "c", "1/n!"),
        ("p", "a^0", "power", "a", 0),
        D,
    ],
    "a geometric series in a bounded kernel": [
        A,
        B,
        C,
        D,
        ("q", "2/(2 - d)", "series", "d", "1/2^n"),
        ("again", RBF, "scale", "d", 1.0),
    ],
    "numbers for names": [
        [1, "x.z", "Linear"],
        [2, "x.z/3", "scale", 1, 1 / 3],
        [3, "exp(2*gamma*x.z)", "series", 2, "(6*gamma)**n/factorial(n)"],
        [4, RBF, "sandwich", 3, "exp(-gamma*|x|^2)"],
    ],
}


@pytest.mark.parametrize("name", VALID)
def test_valid_proofs_get_full_marks(name):
    mark = marked("kernels", "rbf_proof", VALID[name])
    assert mark.passed, mark.feedback
    assert proof.typeset(VALID[name]).count("✓") == len(VALID[name])


@pytest.mark.parametrize(
    "spelling",
    [
        "exp(-γ‖x − z‖²)",
        "e^(-gamma ||x-z||^2)",
        "np.exp(-gamma * np.linalg.norm(x - z)**2)",
        "exp(-gamma * (x - z) @ (x - z))",
        "exp(-gamma * (x-z).T @ (x-z))",
        "exp(-gamma*(z - x).dot(z - x))",
        "exp(-gamma <x-z, x-z>)",
        "exp(-gamma*(dot(x,x) - 2x^Tz + z'z))",
        "exp(-γ|x|²)·exp(2γx·z)·exp(-γ|z|²)",
        "c / exp(gamma*(|x|^2 + |z|^2))",
        "exp(-0.5*|x - z|^2)^(2*gamma)",
        r"e^{-\gamma \|x - z\|^2}",
    ],
)
def test_the_usual_spellings_are_read(spelling):
    assert proof.check([A, B, C, ("d", spelling, *D[2:])], RBF).problem == ""


# The proof, its first failing step, why it fails, and its score.
INVALID = [
    ([A, ("b", "-gamma*x.z", "scale", "a", "-gamma"), C, D], 2, "negative", 0),
    ([A, B, ("c", "cos(b)", "series", "b", "(-1)^n/(2n)!", "2n"), D], 3, "negative", 0),
    ([A, B, ("c", "(7 - b) exp(b)", "series", "b", "(7 - n)/n!"), D], 3, "negative", 0),
    ([A, B, ("c", "(500 - b) exp(b)", "series", "b", "(500 - n)/n!"), D], 3, "sign", 0),
    ([A, ("b", "(1 - gamma) a", "scale", "a", "1 - gamma")], 2, "sign", 0),
    ([A, ("b", "a", "scale", "a", "(gamma - 1)^2 - 1/1000")], 2, "sign", 0),
    ([A, ("b", "1/(1 - x.z)", "series", "a", 1)], 2, "diverges", 0),
    ([A, ("b", "1/(1 - x.z/1000)", "series", "a", "1/1000^n")], 2, "diverges", 0),
    ([A, ("b", "exp(x.z)", "series", "a", "n!")], 2, "diverges", 0),
    ([A, ("b", "-log(1 - a)", "series", "a", "1/(n+1)", "n+1")], 2, "diverges", 0),
    ([ONE, ("b", "1/(1 - gamma)", "series", "one", "gamma^n")], 2, "diverges", 0),
    ([A, B, C, D, ("q", "1/(1 - d)", "series", "d", 1)], 5, "diverges", 3),
    ([A, ("b", "exp(x.z)", "series", "a", "1/n!^2")], 2, "unknown series", 0),
    ([A, to_c("series", "a", "1/n!"), D], 2, "wrong series", 0),
    ([A, B, to_c("series", "b", "1/n!", "n+1"), D], 3, "wrong series", 0),
    ([A, B, to_c("series", "b", "1/n!", "n/2"), D], 3, "power", 0),
    ([A, B, to_c("series", "b", "1/(n-1)!"), D], 3, "undefined", 0),
    ([A, B, to_c("series", "b", "|x|^n/n!"), D], 3, "points", 0),
    ([A, ("c", "exp(gamma*x.z)", "series", "a", "gamma^n/n!"), D], 3, "wrong sandwich", 2),
    ([A, B, C, ("d", RBF, "sandwich", "c", "exp(-gamma*|x|^2/2)")], 4, "wrong sandwich", 3),
    ([A, B, C, ("d", "exp(-gamma*|x - z|)", *D[2:])], 4, "wrong sandwich", 3),
    ([("d", RBF, "assume")], 1, "unproved", 0),
    ([("d", RBF, "linear")], 1, "wrong linear", 0),
    ([("d", RBF, "constant")], 1, "points", 0),
    ([("d", RBF, "scale", "d", 1)], 1, "unproved", 0),
    ([("d", RBF, "power", "f", 1), ("f", RBF, "power", "d", 1)], 1, "unproved", 0),
    ([A, B, D, C], 3, "unproved", 3),
    ([ONE, ("d", RBF, "scale", "one", RBF)], 2, "points", 0),
    ([ONE, ("d", RBF, "sandwich", "one", "exp(-gamma*|x - z|^2/2)")], 2, "two points", 0),
    ([A, ("b", "a/(|x||z|)", "sandwich", "a", "1/|x|")], 2, "undefined", 0),
    ([A, ("b", "-a", "sandwich", "a", "sqrt(-1)")], 2, "undefined", 0),
    ([A, ("b", "a", "sandwich", "a", "log(x.x)")], 2, "undefined", 0),
    ([A, ("b", "a", "sandwich", "a", "(gamma - 1)/(gamma - 1)")], 2, "undefined", 0),
    ([A, ("b", "sqrt(a^2)", "scale", "a", 1)], 2, "wrong scale", 0),
    ([A, B, C, ("d", "1/c", "power", "c", -1)], 4, "power", 3),
    ([A, B, C, ("d", "sqrt(c)", "power", "c", 0.5)], 4, "power", 3),
    ([A, ("u", "-a", "scale", "a", -1), B, C, D], 2, "negative", 3),
    ([A, ("a", "2a", "scale", "a", 2)], 2, "form", 0),
    ([A, ("b", "2a", "scale", "a")], 2, "form", 0),
    ([A, None, B, C], 2, "form", 3),
    ([("a", "x", "linear")], 1, "syntax", 0),
    ([("a", "x.z + n - n", "linear")], 1, "syntax", 0),
    ([("a", "print('hello')", "constant")], 1, "syntax", 0),
    ([("a", "[1][0] if 1 else 2", "constant")], 1, "syntax", 0),
]


@pytest.mark.parametrize(("steps", "number", "kind", "score"), INVALID)
def test_invalid_proofs_fail_at_the_right_step(steps, number, kind, score):
    report = proof.check(steps, RBF)
    assert report.problem.startswith(f"Step {number} ")
    assert report.kind == kind
    assert marked("kernels", "rbf_proof", steps).score == score
    assert f"✗ **{number}.**" in proof.typeset(steps)


@pytest.mark.parametrize(
    ("steps", "score"),
    [
        ([A, B], 0),
        ([A, ("s", "sinh(a)", "series", "a", "1/(2n+1)!", "2n+1")], 0),
        ([A, ("c", "exp(x.z)", "series", "a", "1/n!")], 2),
        ([A, B, C], 3),
        ([A, B, C, ("d", "exp(-gamma |x-z|^2) * 4", "sandwich", "c", "2 exp(-gamma x.x)")], 3),
        ([A, B, C, D, ("twice", "2d", "scale", "d", 2)], 3),
    ],
)
def test_valid_steps_that_end_elsewhere_keep_their_milestones(steps, score):
    assert proof.check(steps).problem == ""
    assert marked("kernels", "rbf_proof", steps).score == score


# Slips of the hand, and the remedy that each must be told, with no hint about the reasoning.
SLIPS = [
    ([A, ("b", "2*gamma*x.z", "scael", "a", "2*gamma")], "Did you mean 'scale'?"),
    ([("dot", "x.z", "linear"), ("b", "2*x.z", "scale", "dott", 2)], "Did you mean 'dot'?"),
    ([A, ("b", "2*gamma*x.z", "scale", "x.z", "2*gamma")], "Cite a step by its first item"),
    ([A, ("b", "2*gamma*x.z", "scale", "2*gamma", "a")], "in that order"),
    ([A, ("b", "scale", "2*gamma*x.z", "a", "2*gamma")], "should be the third item"),
    ([A, ("b", "2*gamma*x.zscale", "a", "2*gamma")], "comma missing before 'scale'"),
    ([("dot", "x.z", "linear"), ("b", "2*x.z", "scaledot", 2)], "with a comma after it"),
    ([A, ("b", "2*gamma*x.z", "scale", "a2*gamma")], "Check the commas"),
    ([("a", "x.zlinear")], "with commas between"),
    ([A, B, to_c("exponential", "b")], "the rules are"),
]


@pytest.mark.parametrize(("steps", "remedy"), SLIPS)
def test_a_slip_is_told_its_remedy_and_not_that_it_assumes_something(steps, remedy):
    mark = marked("kernels", "rbf_proof", steps)
    assert remedy in mark.findings
    assert not mark.hints


@pytest.mark.parametrize(
    ("steps", "mistake"),
    [
        ([("d", RBF, "assume")], "assumes_the_conclusion"),
        ([A, B, D, C], "assumes_the_conclusion"),
        ([("b", "2*gamma*x.z", "linear")], "more_than_linear"),
        ([A, B, to_c("series", "b", "b^n/n!"), D], "term_for_coefficient"),
        ([A, to_c("series", "a", "(2 gamma x.z)^n/n!"), D], "term_for_coefficient"),
    ],
)
def test_a_gap_in_the_reasoning_is_named(steps, mistake):
    assert list(marked("kernels", "rbf_proof", steps).hints) == [mistake]


@pytest.mark.parametrize("nothing", ["", " ", None, ()])
def test_what_a_rule_needs_may_be_left_empty_or_grouped(nothing):
    steps = [(*A, nothing), (*B[:3], B[3:]), C, D]
    assert marked("kernels", "rbf_proof", steps).passed


def test_only_a_proof_that_reaches_its_goal_is_closed():
    assert proof.typeset([A, B, C, D], RBF).endswith("∎")
    assert "not complete" in proof.typeset([A, B, C], RBF)
    assert "∎" not in proof.typeset([A, B, C], RBF) + proof.typeset([A, B, C])


def test_the_frozen_exercise_holds_no_step_of_the_proof():
    stored = encode(exercise_fields(frozen("kernels", "rbf_proof"))).decode().replace(" ", "")
    assert not any(piece in stored for piece in ("2*gamma", "1/n!", "|x|^2"))


ENORMOUS = [
    "9^9^9^9^9",
    "2^(10^30)",
    "(10^30)!",
    "33!!!!",
    "9" * 299,
    "1e999999999",
    "sqrt(2^127 - 1)",
    "(1 + gamma)^(10^20)",
    "(1 + gamma + |x| + |z| + x.z + e)^60",
    "(" * 140 + "1" + ")" * 140 + "/0",
    "-" * 298 + "1",
    "exp(" * 59 + "9" + ")" * 59,
    "sinh(" * 25 + "9" + ")" * 25,
    "tanh(" * 25 + "gamma" + ")" * 25,
    "1/(1+" * 40 + "gamma" + ")" * 40,
    "+".join(f"1/(gamma+e+{i})" for i in range(12)) + "-1",
    "x" * 10**6,
]


@pytest.mark.parametrize("formula", ENORMOUS, ids=lambda formula: formula[:20])
def test_enormous_formulas_are_refused_quickly(formula):
    proof.check([A])  # imports sympy
    start = time.thread_time()
    assert proof.check([(str(i), formula, "constant") for i in range(20)]).problem
    assert time.thread_time() - start < 2


@pytest.mark.parametrize(
    "steps",
    [
        [A] * 10**5,
        [A, ("b", "a", "power", "a", 10**400)],
        [A, ("b", "a", "series", "a", "n^(10^20)/n!")],
        [A, ("b", "a", "series", "a", "1/n!", "10^20 n + 10^20")],
        [A, ("b", "a", "series", "a", "(n + gamma + 1)^4 (gamma + 1)^n/(n + 30)!")],
        [("k0", "x.z", "linear")]
        + [(f"k{i + 1}", f"exp(k{i})", "series", f"k{i}", "1/n!") for i in range(59)],
        [("k0", "1 + gamma", "constant")]
        + [(f"k{i + 1}", f"k{i}^2", "product", f"k{i}", f"k{i}") for i in range(59)],
    ],
)
def test_enormous_proofs_are_refused_quickly(steps):
    proof.check([A])
    start = time.thread_time()
    assert proof.check(steps, RBF).problem
    assert time.thread_time() - start < 2


PIECES = st.sampled_from(
    [*"()|!^*/+-.,<>'\\ \0γ²09xznabe", "**", "exp(", "sqrt(", "gamma", "x.z", "None", "not ", "1e9"]
)
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=6,
)


@st.composite
def damaged(draw):
    steps = [list(step) for step in draw(st.sampled_from(list(VALID.values())))]
    for _ in range(draw(st.integers(1, 3))):
        step = draw(st.sampled_from(steps))
        i = draw(st.integers(0, len(step) - 1))
        harm = draw(st.sampled_from(["typo", "typo", "typo", "junk", "borrow", "grow", "move"]))
        if harm == "typo":
            text = str(step[i])
            at = draw(st.integers(0, len(text)))
            step[i] = text[:at] + draw(PIECES) + text[at + draw(st.integers(0, 1)) :]
        elif harm == "junk":
            step[i] = draw(JUNK)
        elif harm == "borrow":
            step[i] = draw(st.sampled_from(draw(st.sampled_from(steps))))
        elif harm == "grow":
            step.append(step[i])
        else:
            steps.insert(draw(st.integers(0, len(steps))), steps.pop(steps.index(step)))
    return steps


@settings(max_examples=250, derandomize=True, deadline=None, database=None)
@given(damaged() | JUNK)
def test_a_damaged_proof_always_gets_a_verdict(steps):
    report = proof.check(steps, RBF)
    failed = [number for number, line in enumerate(report.lines, 1) if line.problem]
    if failed:
        assert report.problem.startswith(f"Step {failed[0]} ")
    elif not report.lines:
        assert report.problem.startswith("The proof")
    assert bool(report.problem) == bool(report.kind)
    assert len(report.problem) < 1000
    assert proof.typeset(steps).count("**This step fails.**") == len(failed)


def test_threads_share_one_check_of_one_proof():
    steps = [("only here", "x.z", "linear"), A, B, C, D]
    with ThreadPoolExecutor(4) as pool:
        reports = list(pool.map(lambda _: proof.check([list(s) for s in steps], RBF), range(8)))
    assert all(report is reports[0] and not report.problem for report in reports)


def test_sympy_waits_for_the_first_proof():
    code = "import sys, autograder.kit.proof as p; p.check(None); print('sympy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


@pytest.mark.parametrize("last", ["e * exp(-gamma(x.x + z.z))", "e^(-gamma x.x) e e^(-gamma z.z)"])
def test_a_step_may_be_named_e(last):
    steps = [A, B, ("e", "e^b", "series", "b", "1/n!"), ("d", last, "sandwich", "e", D[-1])]
    assert marked("kernels", "rbf_proof", steps).passed
    assert "k_{3}" in proof.typeset(steps).partition("k_{4} =")[2].partition("$")[0]


def test_a_whole_power_of_a_step_named_e_is_not_the_constant():
    steps = [("e", "x.z", "linear"), ("square", "e^2", "power", "e", 2)]
    assert not proof.check(steps, "(x.z)^2").problem
    assert proof.check([steps[0], ("c", "e^2", "constant")], "exp(2)").problem
