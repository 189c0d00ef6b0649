"""What the checker reads, what it says of the rest, and how it typesets both."""

import random
import re
import tomllib
from pathlib import Path

import pytest

from autograder.kit import derivation
from autograder.kit.notation.invalid import Invalid
from tests.kit.derivation.trying import HINGE, PENALISED, checked, posed, step, typeset
from tests.solutions.trying import marked

SPELLINGS = tomllib.loads(Path(__file__).with_name("spellings.toml").read_text("utf-8"))["answer"]
PENALTIES = "- sum_i alpha_i (y_i f_i - m_i + xi_i) - sum_i mu_i xi_i"


def test_a_right_answer_passes_however_it_is_spelt():
    verdicts = {a["text"]: step(a["to"], a["step"], a["text"]).message for a in SPELLINGS}
    assert {text: message for text, message in verdicts.items() if message} == {}


def test_latex_survives_a_string_with_no_r_in_front():
    text = "L = \frac{1}{2} w^\top w + \\sum_i \\left(C_i - \alpha_i - \\mu_i\right) \\xi_i"
    assert step(HINGE, 1, text + " - \\sum_i \alpha_i \times (y_i f_i - m_i)").is_right


@pytest.mark.parametrize(
    ("name", "number", "text", "advice"),
    [
        (HINGE, 1, f"L = w.w/2 + C sum_i xi_i {PENALTIES}", "one point's is C_i"),
        (HINGE, 1, f"L = w.w/2 + sum_i c_i xi_i {PENALTIES}", "Did you mean C_i?"),
        (HINGE, 1, "L = sum_i C_i xi_i - mu_i xi_i", "The index i is not summed"),
        (HINGE, 1, "L = sum_i y_i w.xi", "Did you mean x_i?"),
        (HINGE, 1, "L = sum_i lambda_i xi_i", "Its symbols are w, b, xi_i, mu_i, alpha_i"),
        (HINGE, 1, "first form the Lagrangian", "Words go after a #"),
        (HINGE, 1, "L = sum_k w_k^2", "takes no index"),
        (HINGE, 1, "L = alpha_1", "alpha is written alpha_i"),
        (HINGE, 1, "L = w + b", "It adds a vector and a number"),
        (HINGE, 1, "L = alpha_i^* xi_i", "Leave out the star"),
        (HINGE, 1, "L = ||w|^2", "bars do not pair up"),
        (HINGE, 1, "L = 1/0", "divides by 0"),
        (HINGE, 1, "L = D", "D has no meaning in this step"),
        (HINGE, 2, "w - sum_i alpha_i y_i x_i", "It claims nothing"),
        (HINGE, 2, "w >= 0", "Vectors have no order"),
        (HINGE, 4, "max_alpha sum_i alpha_i", "write only the objective"),
        (HINGE, 4, r"D = \sum_{i<j} K_{ij}", "Write it as sum_i or sum_ij"),
        (PENALISED, 2, "xi_i = alpha_i / 2 C", "write a/(2 b)"),
        (PENALISED, 4, "4 b^2 = sum_i(alpha_i y_i)^2", "write (sum_i u_i)^2"),
        ("slack_elimination", 1, "xi_i = 0 if y_i f_i > 1", "cannot have cases"),
    ],
)
def test_a_line_that_is_not_read_as_it_was_meant_gets_its_remedy(name, number, text, advice):
    assert advice in step(name, number, text).message


@pytest.mark.parametrize("blank", ["", " \n", "...", "  # later\n  L = ...\n"])
def test_a_stub_is_not_an_answer(blank):
    assert step(HINGE, 1, blank).message == "Not answered yet."


def test_an_exercise_is_unanswered_until_one_of_its_stubs_is_filled_in():
    stub = "\n    ...\n    "
    assert not marked("derivations", "pull_bound", [stub, stub]).answered
    assert marked("derivations", "pull_bound", [stub, "s_i <= C"]).answered


@pytest.mark.parametrize("answer", ["r = 1", 3, ["a", "b", "c"], [1, 2], {"score": "r"}])
def test_an_answer_of_the_wrong_shape_is_told_the_right_one(answer):
    with pytest.raises(Invalid, match="a list of 2 strings"):
        derivation.check(answer, posed("plane_distance")[1])


def test_a_name_lasts_into_later_steps_where_it_may_be_defined_afresh():
    first = "u = sum_i alpha_i y_i x_i\nw = u\nalpha@y = 0\nmu = C - alpha"
    assert checked(HINGE, None, first, None, "D = m@alpha - u.u/2")[-1].is_right
    assert checked(HINGE, None, first, None, "u = m@alpha\nD = u - w.w/2")[-1].fault.line is None
    assert step(HINGE, 2, f"{first}\nu = 2 w").fault.line.number == 5


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("dL/dxi_i <= w.x_i", r"\frac{\partial L}{\partial \xi_{i}} \le w \cdot x_{i}"),
        ("b = 1/2 y_i w.x_i", r"b = \frac{1}{2}\,y_{i}\,w \cdot x_{i}"),
        ("(sum_i alpha_i) b = 0", r"\left(\sum_{i} \alpha_{i}\right)\,b = 0"),
        ("sum_ij K_ij b - b = 0", r"\sum_{i,j} K_{ij}\,b - b = 0"),
        ("|b| = |w|", r"\left\lvert b \right\rvert = \left\lVert w \right\rVert"),
        ("alpha @ y = 0", r"\alpha \cdot y = 0"),
    ],
)
def test_a_line_is_typeset_as_it_was_read(text, latex):
    assert latex in typeset(HINGE, 2, text)


def test_typed_text_stays_text():
    markdown = typeset(HINGE, 1, "L = <img src=x onerror=alert(1)> [a](b) `c` *d*")
    assert re.findall(r"<[^>]*>?|[\[`]|\*d", markdown) == ["<code>", "</code>"]


def test_text_is_never_run(tmp_path):
    marker = tmp_path / "ran"
    assert step(HINGE, 1, f"L = open({str(marker)!r}, 'w').write('')").fault.kind == "syntax"
    assert not marker.exists()


@pytest.mark.parametrize(
    "text",
    [
        "w" * 10**6,
        "w = w\n" * 41,
        "L = " + "1 + " * 300,
        "w = " * 200 + "w",
        "L = " + "-" * 100 + "1",
        "L = sum_ij sum_kl K_ij K_kl",
    ],
    ids=lambda text: text[:12],
)
def test_a_step_past_a_limit_is_refused(text):
    assert step(HINGE, 1, text).fault.kind == "too large"


def test_work_is_bounded_by_count(monkeypatch):
    posed(HINGE)
    monkeypatch.setattr(derivation.values, "BUDGET", 100 * derivation.values.OVERHEAD)
    assert step(HINGE, 1, "L = L" + " + 0 b" * 40).fault.kind == "too large"


def test_a_damaged_answer_always_gets_a_verdict():
    rng = random.Random(0)
    pieces = [*"()[]{}|^*/+-.,;:<>=@'\\_\n\0#$in0²Σ", "sum_i ", "sum(", ".T", "dL/dw", "u = ", "K"]
    for _ in range(20):
        answer = rng.choice(SPELLINGS)
        words = re.findall(r"\w+|.", answer["text"], re.S)
        at = rng.randrange(len(words))
        words[at : at + rng.randrange(2)] = [rng.choice(pieces + words)]
        verdict = step(answer["to"], answer["step"], "".join(words))
        markdown = typeset(answer["to"], answer["step"], "".join(words))
        assert markdown.endswith("This step is complete.") == (not verdict.fault)
        assert len(verdict.message) < 1200
