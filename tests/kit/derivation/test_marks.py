"""Wrong marks in either direction: near misses, slips that are followed through, false starts."""

import tomllib
from collections import Counter
from pathlib import Path

import pytest

from tests.kit.derivation.trying import (
    HINGE,
    PENALISED,
    SQUARED,
    TUBE,
    checked,
    posed,
    step,
    typeset,
)
from tests.solutions.trying import lab, marked

IN_W, BALANCE = "w = sum_i alpha_i y_i x_i", "sum_i alpha_i y_i = 0"
QUADRATIC = "sum_ij alpha_i alpha_j y_i y_j K_ij"
COST, MARGINS = "sum_i C_i xi_i", "sum_i alpha_i (y_i f_i - m_i + xi_i)"
NEAR_MISSES = [
    (HINGE, 1, "L = L", "unfinished"),
    (HINGE, 1, "alpha_i >= 0", "unfinished"),
    (HINGE, 1, f"L = w.w/2 + {COST} - {MARGINS} - mu@xi + 1e-4", "false"),
    (SQUARED, 1, "L = w.w/2 + b^2 + sum_i C_i xi_i^2", "false"),  # true wherever it is feasible
    (HINGE, 2, "dL/dw = 0\ndL/db = 0\ndL/dxi_i = 0", "incomplete"),
    (HINGE, 2, f"dL/dw = w - sum_i alpha_i y_i x_i\n{BALANCE}\nmu = C - alpha", "incomplete"),
    (HINGE, 2, f"{IN_W}\ndL/db = sum_i alpha_i y_i\n{BALANCE}\nmu = C - alpha", "false"),
    (HINGE, 2, f"{IN_W}\n{BALANCE}\nsum_i (C_i - alpha_i - mu_i) = 0", "too weak"),
    (
        HINGE,
        2,
        f"w.w = {QUADRATIC}\n|w| = sqrt({QUADRATIC})\n{BALANCE}\nmu = C - alpha",
        "too weak",
    ),
    (HINGE, 2, f"{IN_W}\n{BALANCE}\nbeta_i = C_i - alpha_i", "incomplete"),
    (HINGE, 2, f"{IN_W}\n{BALANCE}\nmu = C - alpha\nxi_i = 0", "false"),
    (HINGE, 3, f"0 <= alpha_i <= 1.001 C_i\n{BALANCE}", "incomplete"),
    (HINGE, 3, f"0 <= alpha_i <= 0.999 C_i\n{BALANCE}", "false"),
    (HINGE, 3, f"0 < alpha_i <= C_i\n{BALANCE}", "false"),
    (HINGE, 3, f"0 <= alpha_i < C_i\n{BALANCE}", "false"),
    (HINGE, 3, f"alpha_i >= 0\nsum_i alpha_i <= sum_i C_i\n{BALANCE}", "incomplete"),
    (HINGE, 3, f"alpha_i, mu_i >= 0\nalpha_i + mu_i = C_i\n{BALANCE}", "incomplete"),
    (HINGE, 3, "0 <= alpha_i <= C_i\nsum_i alpha_i y_i >= 0", "incomplete"),
    (HINGE, 3, f"0 <= alpha_i <= C_i\n{BALANCE}\ny_i f_i >= m_i - xi_i", "false"),
    (HINGE, 3, "none", "incomplete"),
    (PENALISED, 3, "0 <= alpha_i <= 20 C", "false"),
    (PENALISED, 3, "2 b = sum_i alpha_i y_i\nalpha_i >= 0", "not eliminated"),
    (PENALISED, 3, "xi_i >= 0", "incomplete"),
    (SQUARED, 3, "0 = 0", "unfinished"),
    (TUBE, 3, "0 <= alpha_i, beta_i <= C\nsum(alpha - beta) = 0", "incomplete"),
    (TUBE, 3, "0 <= alpha_i, beta_i <= C/2\nsum(alpha - beta) = 0", "false"),
    (TUBE, 3, "0 <= alpha_i + beta_i <= C\nsum(alpha - beta) = 0", "incomplete"),
    (HINGE, 4, "D = L", "unfinished"),
    (HINGE, 4, f"D = w.w/2 + {COST}", "false"),
    (HINGE, 4, f"D = w.w/2 + {COST} - {MARGINS} - mu@xi", "not eliminated"),
    (HINGE, 4, "u = w\nD = m@alpha - u.u/2", "not eliminated"),
    (HINGE, 4, f"W = sum_i alpha_i - {QUADRATIC}/2", "false"),
    (HINGE, 4, f"D = m@alpha + w.w/2\nD = m@alpha - {QUADRATIC}/2", "false"),
    (TUBE, 4, "D = sum_i (y_i^3 (alpha_i - beta_i) - eps_i (alpha_i + beta_i)) - w.w/2", "false"),
    ("plane_distance", 1, "w.x + b = b + x.w", "unfinished"),
    ("plane_distance", 2, "r = w.(x - p)/|w|", "not eliminated"),
    ("slack_elimination", 1, "xi_i >= max(0, 1 - y_i f_i)", "unfinished"),
    ("slack_elimination", 1, "xi_i <= max(0, 1 - y_i f_i) = max(1 - y_i f_i, 0)", "unfinished"),
    ("pull_bound", 2, "s_i <= 2 C |x_i|", "not least"),
    ("pull_bound", 2, "s_i = C |x_i|", "false"),
    ("pull_bound", 2, "C |x_i| >= 0", "unfinished"),
]


@pytest.mark.parametrize(("name", "number", "text", "kind"), NEAR_MISSES)
def test_a_near_miss_earns_nothing(name, number, text, kind):
    assert step(name, number, text).fault.kind == kind


def test_feedback_holds_no_formula_but_the_students_own():
    for name, number, text, _ in NEAR_MISSES:
        said = step(name, number, text).message.splitlines()[-1]
        assert "sum_" not in said
        assert "|" not in said


def test_the_first_false_line_is_named_with_numbers_on_which_it_fails():
    message = step("plane_distance", 2, "r |w| = w.x + b\nr = w.x + b\nr = 2").message
    assert message.startswith("Line 2 does not follow: r = w.x + b\nTake ")
    numbers = eval(f"dict({message.partition('Take ')[2].partition('. There')[0]})")
    (w1, w2), (x1, x2) = numbers["w"], numbers["x"]
    score = w1 * x1 + w2 * x2 + numbers["b"]
    assert message.endswith(f"r = {score:g}, but r is {score / (w1**2 + w2**2) ** 0.5:g}.")


def test_a_line_that_follows_from_a_slip_in_its_own_step_is_shown_so():
    text = "dL/dw = w + sum_i alpha_i y_i x_i = 0\nw = -sum_i alpha_i y_i x_i\nb = 0\nb = b"
    assert [row[0] for row in typeset(HINGE, 2, text).split("\n\n")[1:5]] == list("✗↳✗✓")
    text = "w.x + b = r w.w\n= r |w|^2"
    assert [row[0] for row in typeset("plane_distance", 1, text).split("\n\n")[1:3]] == list("✗↳")


@pytest.mark.parametrize(
    ("steps", "hints"),
    [
        ({"size": "s_j = y_j norm(alpha_j x_j)"}, ["label_kept"]),
        ({"size": "s_i = 2 norm(alpha_i y_i x_i)"}, []),
        ({"bound": "alpha_i <= C\nC >= s_i"}, ["bounds_the_multiplier"]),
        ({"bound": "s_i <= C/2"}, []),
    ],
)
def test_a_hint_goes_to_the_mistake_in_any_form_and_to_nothing_else(steps, hints):
    answer = posed("pull_bound")[0].replacing(steps)
    assert list(marked("derivations", "pull_bound", answer).hints) == hints


def test_a_dual_that_keeps_w_is_told_from_one_that_keeps_a_slack():
    with_w = step(HINGE, 4, "D = m@alpha - w.w/2").fault
    with_xi = step(HINGE, 4, f"D = m@alpha - {QUADRATIC}/2 + xi@(C - alpha - mu)").fault
    assert (with_w.signature, with_xi.signature) == (["w"], ["mu", "xi"])


def earned(name, *texts):
    """For each step: x for nothing, o for its points from the student's own slip, and + else."""
    return "".join("x" if s.fault else "o" if s.builds_on else "+" for s in checked(name, *texts))


@pytest.mark.parametrize(
    ("name", "texts", "marks"),
    [
        (
            HINGE,
            [
                f"L = w.w + {COST} - {MARGINS} - mu@xi",
                f"2 {IN_W}\n{BALANCE}\nmu = C - alpha",
                None,
                f"D = m@alpha - {QUADRATIC}/4",
            ],
            "xo+o",
        ),
        (
            HINGE,
            [
                f"L = w.w/2 + {COST} - {MARGINS} + mu@xi",
                f"{IN_W}\n{BALANCE}\nC_i - alpha_i + mu_i = 0 => alpha_i >= C_i",
                f"alpha_i >= C_i\n{BALANCE}",
                None,
            ],
            "xoo+",
        ),
        (
            SQUARED,
            [
                "L = w.w/2 + b^2 + C@xi^2 + sum_i alpha_i (y_i f_i - m + xi_i)",
                "w = -X.T @ (alpha*y)\n2b = -alpha@y\n2 C xi = -alpha",
                "none",
                f"D = -m sum(alpha) - {QUADRATIC}/2 - (alpha@y)^2/4 - sum(alpha^2/C)/4",
            ],
            "xo+o",
        ),
        (  # a slip in rearranging a right line
            HINGE,
            [
                None,
                f"{IN_W}\nw = -sum_i alpha_i y_i x_i\n{BALANCE}\nmu = C - alpha",
                None,
                f"D = m@alpha + 3/2 {QUADRATIC}",
            ],
            "+x+o",
        ),
        (  # a second slip is charged too
            HINGE,
            [
                None,
                f"{IN_W}\n{BALANCE}\nmu = 2 C - alpha",
                f"0 <= alpha_i <= 3 C_i\n{BALANCE}",
                None,
            ],
            "+xx+",
        ),
        (HINGE, ["", None, None, None], "x+++"),
        ("plane_distance", ["w.x + b = r |w|^2", "r = (w.x + b)/w.w"], "xo"),
        ("pull_bound", ["s_i = alpha_i x_i.x_i", "s_i <= C x_i.x_i"], "xo"),
    ],
)
def test_a_slip_is_charged_once(name, texts, marks):
    assert earned(name, *texts) == marks


@pytest.mark.parametrize(
    ("name", "texts", "marks"),
    [
        (HINGE, ["L = 0", "0 = 0", "alpha_i >= 0", "D = 0"], "xxxx"),
        (HINGE, ["L = w.w/2 + 0 (b + C@xi + m@alpha + mu@y)", "w = 0", "alpha >= 0", "0"], "xxxx"),
        (
            HINGE,
            [
                "L = w.w + b^2 + sum_i (xi_i^2 + alpha_i + y_i + x_i.x_i + C_i + m_i)",
                "w = 0, b = 0, xi_i = 0",
                "alpha_i >= 0",
                "D = sum_i (alpha_i + y_i + x_i.x_i + C_i + m_i)",
            ],
            "xxxx",
        ),
        (HINGE, [None, "w = 0, b = 0, mu_i = 0", "alpha_i >= 0", "D = m@alpha"], "+xxx"),
        ("plane_distance", ["w.x + b = r", "r = w.x + b"], "xx"),
        ("slack_elimination", ["xi_i = 0", "P = w.w/2"], "xx"),
    ],
)
def test_a_trivial_start_earns_nothing(name, texts, marks):
    assert earned(name, *texts) == marks


def test_a_textbooks_derivation_is_not_followed_through():
    textbook = [
        "L = w.w/2 + C sum_i xi_i^2 - sum_i alpha_i (y_i f_i - 1 + xi_i)",
        f"{IN_W}\n{BALANCE}\nxi_i = alpha_i/(2 C)",
        f"alpha_i >= 0\n{BALANCE}",
        f"D = sum_i alpha_i - {QUADRATIC}/2 - sum_i alpha_i^2/(4 C)",
    ]
    assert earned(PENALISED, *textbook) == "xxxx"
    assert "answers a different problem" in checked(PENALISED, *textbook)[-1].message


def test_a_slip_of_ones_own_does_not_bring_another_svms_next_step_its_points():
    lagrangian = "L = w.w/2 + C sum_i xi_i^2 - sum_i alpha_i (y_i f_i - m_i + xi_i) + 1"
    assert earned(PENALISED, lagrangian, f"{IN_W}\n{BALANCE}\nxi_i = alpha_i/(2 C)") == "xx"


def test_another_svms_derivation_is_not_followed_through_even_from_a_mended_lagrangian():
    for member, version in list(lab("derivations").versions.items())[::2]:
        theirs = version.exercises["my_derivation"].replacing({})
        marks = earned(PENALISED, *theirs) + earned(PENALISED, None, *theirs[1:])
        assert "o" not in marks, member


def test_answers_written_from_the_notebook_alone_get_the_marks_that_their_writer_gave():
    answers = tomllib.loads(Path(__file__).with_name("written.toml").read_text("utf-8"))["answer"]
    assert Counter(answer["right"] for answer in answers) == {True: 100, False: 100}
    for answer in answers:
        verdict = step(answer.get("svm", answer["exercise"]), answer["step"], answer["text"])
        assert verdict.is_right == answer["right"], answer
